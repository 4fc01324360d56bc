//! A platform's progress along its route, and the commands that change it.

use super::{go_to_trip::GoToTrip, plan::Ending, route::Route, timetable::PathPosition};
use crate::Pose;
use std::f64::consts::TAU;

/// Of a tick that holds more cycles than this, only the last so many are reported.
const MAX_CYCLES: f64 = 1024.0;

/// Something that happened during [`Playhead::advance`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    /// The platform reached the waypoint with this index.
    Waypoint(usize),
    /// The platform came to rest, and stays so until it is told otherwise.
    Finished,
    /// The platform jumped from one end of the path to the other.
    Jumped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// At the start, not yet started.
    Waiting,
    /// Following the timetable.
    Running,
    /// Going to a waypoint.
    Called(GoToTrip),
    /// Going back to the start, to wait there.
    Homing(GoToTrip),
    /// At the end of its run, or at the waypoint it was called to.
    Parked,
}

/// Where a platform is on a route, and what it is doing. Every method must be given the same
/// route; a [`Bookmark`](super::Bookmark) carries the place over to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub(super) task: Task,
    pub(super) paused: bool,
    /// Time runs backwards.
    pub(super) reversed: bool,
    /// Seconds into the cycle.
    pub(super) phase: f64,
    pub(super) clock: f64,
    pub(super) spin_angle: f64,
}

impl Playhead {
    /// At the start, waiting for [`Playhead::start`].
    pub fn new(route: &Route) -> Self {
        Self {
            task: Task::Waiting,
            paused: false,
            reversed: false,
            phase: route.timetable.start,
            clock: 0.0,
            spin_angle: 0.0,
        }
    }

    /// The platform's pose.
    pub fn pose(&self, route: &Route) -> Pose {
        route.pose(self.station(route), self.spin_angle)
    }

    /// The time at which [`Route::pose_at`] has the platform at this place. While it answers a
    /// call, which is off the timetable, the time at which it was called.
    pub fn time(&self) -> f64 {
        self.clock
    }

    /// Whether the platform stands at the start and has not been started.
    pub fn is_waiting(&self) -> bool {
        self.task == Task::Waiting
    }

    /// Whether the platform was paused and has not been started since.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// How a spin or a conveyor runs: 1 as set, -1 backwards, and 0 not at all.
    pub fn direction(&self) -> f32 {
        if self.paused || self.is_waiting() {
            0.0
        } else if self.reversed {
            -1.0
        } else {
            1.0
        }
    }

    /// Sets off, or carries on after a pause. From the end of a single passage, it goes back.
    pub fn start(&mut self, route: &Route) {
        let was_paused = std::mem::take(&mut self.paused);
        match self.task {
            Task::Waiting => {}
            Task::Parked if !self.is_at_end(route) => {}
            Task::Parked if route.plan.looped => {
                self.phase = if self.reversed {
                    route.timetable.period
                } else {
                    0.0
                };
                self.set_clock(route);
            }
            Task::Parked => self.reversed = !self.reversed,
            Task::Homing(trip) if !was_paused => self.rejoin(route, trip.station(route), true),
            _ => return,
        }
        self.task = Task::Running;
    }

    /// Holds the platform where it is, spin and all.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Turns the platform back the way it came. One that has finished sets off again.
    pub fn reverse(&mut self, route: &Route) {
        match self.task {
            Task::Called(trip) | Task::Homing(trip) => {
                self.rejoin(route, trip.station(route), !trip.forward());
            }
            _ => self.reversed = !self.reversed,
        }
        if !self.is_waiting() {
            self.task = Task::Running;
        }
    }

    /// Turns back from something in the way. One that was going to a waypoint, or home, goes back
    /// only to the waypoint behind it, and then tries again.
    pub fn back_off(&mut self, route: &Route) {
        match &mut self.task {
            Task::Called(trip) | Task::Homing(trip) => trip.back_off(route),
            _ => self.reverse(route),
        }
    }

    /// Sends the platform by the quicker way to a waypoint, with no waits, to stop there. Returns false if
    /// there is no such waypoint.
    pub fn go_to(&mut self, route: &Route, waypoint: usize) -> bool {
        let exists = waypoint < route.plan.waypoints.len();
        if exists {
            let on_its_way = matches!(self.task, Task::Called(trip)
                if route.waypoint_at(trip.retry.unwrap_or(trip.to)) == waypoint);
            if !on_its_way {
                self.task = Task::Called(self.trip_to(route, waypoint as f64));
            }
            self.paused = false;
        }
        exists
    }

    /// Sends the platform back to where it started, to wait there.
    pub fn go_home(&mut self, route: &Route) {
        if !matches!(self.task, Task::Waiting | Task::Homing(_)) {
            let home = route.timetable.station_at(route.timetable.start);
            self.task = Task::Homing(self.trip_to(route, home));
        }
    }

    /// Puts the platform where [`Route::pose_at`] has it at `time`. One that had set off runs on from there.
    pub fn seek(&mut self, route: &Route, time: f64) {
        if time.is_finite() {
            self.phase = route.cycle_time(time);
            self.clock = time;
            self.spin_angle = (route.spin_rate * time) % TAU;
            if !self.is_waiting() {
                self.task = Task::Running;
            }
        }
    }

    /// How many seconds the platform is behind where [`Route::pose_at`] has it at `time`, by the
    /// shorter way round its cycle: negative if it is ahead. Zero unless it is running forwards
    /// through a cycle that repeats.
    pub fn lag_behind(&self, route: &Route, time: f64) -> f64 {
        let period = route.period();
        let repeats = period > 0.0 && !(route.travels() && route.plan.ending == Ending::Stop);
        if !repeats || self.task != Task::Running || self.paused || self.reversed {
            return 0.0;
        }
        (time - self.clock + period / 2.0).rem_euclid(period) - period / 2.0
    }

    /// Moves on by `dt` seconds, and reports what happened on the way, in order.
    pub fn advance(&mut self, route: &Route, dt: f32, mut report: impl FnMut(Milestone)) {
        if self.paused || self.is_waiting() || !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        let dt = f64::from(dt);
        let signed = if self.reversed { -dt } else { dt };
        if route.spin_rate > 0.0 {
            self.spin_angle = (self.spin_angle + route.spin_rate * signed) % TAU;
        }
        match self.task {
            Task::Called(ref mut trip) | Task::Homing(ref mut trip) => {
                let dt = if route.travels() {
                    dt * route.pace
                } else {
                    0.0
                };
                if trip.advance(route, dt, |index| report(Milestone::Waypoint(index))) {
                    let trip = *trip;
                    self.end_trip(route, &trip, &mut report);
                }
            }
            Task::Running if route.travels() => {
                let table = &route.timetable;
                let dt = table.paced(self.phase, self.reversed, dt, route.pace);
                self.clock += dt.copysign(signed);
                self.follow_timetable(route, dt, &mut report);
            }
            _ => {
                // Parked anywhere else, it has stepped out of the timetable, so its clock stops.
                if !route.travels() || self.is_at_end(route) {
                    self.clock += signed;
                }
            }
        }
    }

    fn follow_timetable(&mut self, route: &Route, dt: f64, report: &mut impl FnMut(Milestone)) {
        let period = route.timetable.period;
        let mut left = if dt > period * MAX_CYCLES {
            period * MAX_CYCLES + dt % period
        } else {
            dt
        };
        let mut wrapped = false;
        loop {
            let before = self.phase;
            let room = if self.reversed {
                before
            } else {
                period - before
            };
            self.phase = if self.reversed {
                (before - left).max(0.0)
            } else if left >= room {
                period
            } else {
                before + left
            };
            self.report_waypoints(route, before, wrapped, report);
            if self.is_at_end(route) {
                self.task = Task::Parked;
                return report(Milestone::Finished);
            }
            if left < room {
                return;
            }
            left -= room;
            wrapped = true;
            self.phase = if self.reversed { period } else { 0.0 };
            if route.plan.ending == Ending::Restart && !route.plan.looped {
                let last = route.timetable.segment_count();
                report(Milestone::Jumped);
                report(Milestone::Waypoint(if self.reversed { last } else { 0 }));
            }
        }
    }

    /// `wrapped` counts hops of no length that lie exactly at `before`.
    fn report_waypoints(
        &self,
        route: &Route,
        before: f64,
        wrapped: bool,
        report: &mut impl FnMut(Milestone),
    ) {
        let hops = route.timetable.hops.as_slice();
        let mut reached = |station: f64| report(Milestone::Waypoint(route.waypoint_at(station)));
        if self.reversed {
            let ahead = &hops[..hops.partition_point(|hop| wrapped || hop.depart < before)];
            let passed = ahead
                .iter()
                .rev()
                .take_while(|hop| hop.depart >= self.phase);
            passed.for_each(|hop| reached(hop.station(0.0)));
        } else {
            let ahead = &hops[hops.partition_point(|hop| !wrapped && hop.arrive <= before)..];
            let passed = ahead.iter().take_while(|hop| hop.arrive <= self.phase);
            passed.for_each(|hop| reached(hop.station(1.0)));
        }
    }

    fn end_trip(&mut self, route: &Route, trip: &GoToTrip, report: &mut impl FnMut(Milestone)) {
        if let Task::Homing(_) = self.task {
            *self = Self {
                spin_angle: self.spin_angle,
                ..Self::new(route)
            };
        } else {
            if trip.from == trip.to {
                // A call to where it already stands still gets its answer.
                report(Milestone::Waypoint(route.waypoint_at(trip.to)));
            }
            let forward = if route.plan.looped {
                !self.reversed
            } else {
                trip.forward() || route.plan.ending == Ending::Restart
            };
            self.rejoin(route, trip.station(route), forward);
            self.task = Task::Parked;
        }
        report(Milestone::Finished);
    }

    /// Whether a single passage has no further to go in the present direction.
    fn is_at_end(&self, route: &Route) -> bool {
        let table = &route.timetable;
        if route.plan.ending != Ending::Stop {
            return false;
        }
        match table.hops.first() {
            Some(first) if self.reversed => self.phase <= first.depart,
            _ => self.phase >= table.period,
        }
    }

    fn station(&self, route: &Route) -> f64 {
        match &self.task {
            Task::Called(trip) | Task::Homing(trip) => trip.station(route),
            _ => route.timetable.station_at(self.phase),
        }
    }

    fn trip_to(&self, route: &Route, target: f64) -> GoToTrip {
        let position = route.timetable.position_at(self.phase);
        let heading = match self.task {
            _ if self.paused => None,
            Task::Called(trip) | Task::Homing(trip) => Some(trip.forward()),
            Task::Running if position.station.fract() != 0.0 => {
                Some(position.forward != self.reversed)
            }
            _ => None,
        };
        GoToTrip::new(route, self.station(route), target, heading)
    }

    /// Takes up the timetable at `station`, heading for higher stations or for lower ones.
    fn rejoin(&mut self, route: &Route, station: f64, forward: bool) {
        self.reversed = !forward && !route.timetable.two_way;
        self.phase = route.timetable.time_at(PathPosition {
            station,
            forward,
            wait_left: 0.0,
        });
        self.set_clock(route);
    }

    pub(super) fn set_clock(&mut self, route: &Route) {
        self.clock = self.phase - route.timetable.start;
    }
}
