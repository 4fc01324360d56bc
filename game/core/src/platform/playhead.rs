//! A platform's progress along its route, and the commands that change it.

use super::{
    bookmark::Bookmark, go_to_trip::GoToTrip, plan::Ending, route::Route, timetable::PathPosition,
};
use crate::Pose;
use std::f64::consts::TAU;

/// Of a tick that holds more cycles than this, only the last so many are reported.
const MOST_CYCLES: f64 = 1024.0;

/// Something that happened during [`Playhead::advance`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Milestone {
    /// It reached the waypoint with this index.
    Waypoint(usize),
    /// It came to rest, and stays so until it is told otherwise.
    Finished,
    /// It jumped from one end of the path to the other.
    Jumped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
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
/// route; a [`Bookmark`] carries the place over to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    task: Task,
    paused: bool,
    /// Time runs backwards.
    reversed: bool,
    /// Seconds into the cycle.
    phase: f64,
    clock: f64,
    spin_angle: f64,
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
    #[inline]
    pub fn pose(&self, route: &Route) -> Pose {
        route.pose(self.station(route), self.spin_angle)
    }

    /// The time at which [`Route::pose_at`] has the platform at this place. While it answers a
    /// call, which is off the timetable, the time at which it was called.
    pub fn time(&self) -> f64 {
        self.clock
    }

    /// Whether it stands at the start and has not been started.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.task == Task::Waiting
    }

    /// Whether it was paused and has not been started since.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// How a spin or a conveyor runs: 1 as set, -1 backwards, and 0 not at all.
    #[inline]
    pub fn direction(&self) -> f32 {
        match (self.paused || self.is_waiting(), self.reversed) {
            (true, _) => 0.0,
            (false, true) => -1.0,
            (false, false) => 1.0,
        }
    }

    /// Sets off, or carries on after a pause. From the end of a single passage, it goes back.
    pub fn start(&mut self, route: &Route) {
        let was_paused = std::mem::take(&mut self.paused);
        match self.task {
            Task::Waiting => {}
            Task::Parked if !self.is_at_end(route) => {}
            Task::Parked if route.plan.looped => {
                self.phase = route.timetable.period * f64::from(self.reversed);
                self.set_clock(route);
            }
            Task::Parked => self.reversed = !self.reversed,
            Task::Homing(trip) if !was_paused => self.rejoin(route, trip.station(route), true),
            _ => return,
        }
        self.task = Task::Running;
    }

    /// Holds it where it is, spin and all.
    pub fn pause(&mut self) {
        self.paused = true;
    }

    /// Turns it back the way it came. One that has finished sets off again.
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

    /// Sends it by the quicker way to a waypoint, with no waits, to stop there. Returns false if
    /// there is no such waypoint.
    pub fn go_to(&mut self, route: &Route, waypoint: usize) -> bool {
        let exists = waypoint < route.plan.stops.len();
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

    /// Sends it back to where it started, to wait there.
    pub fn go_home(&mut self, route: &Route) {
        if !matches!(self.task, Task::Waiting | Task::Homing(_)) {
            let home = route.timetable.station_at(route.timetable.start);
            self.task = Task::Homing(self.trip_to(route, home));
        }
    }

    /// Puts it where [`Route::pose_at`] has it at `time`. One that had set off runs on from there.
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
        let mut left = match dt > period * MOST_CYCLES {
            true => period * MOST_CYCLES + dt % period,
            false => dt,
        };
        let mut wrapped = false;
        loop {
            let before = self.phase;
            let room = if self.reversed {
                before
            } else {
                period - before
            };
            self.phase = match self.reversed {
                true => (before - left).max(0.0),
                false if left >= room => period,
                false => before + left,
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
            let forward = match route.plan.looped {
                true => !self.reversed,
                false => trip.forward() || route.plan.ending == Ending::Restart,
            };
            self.rejoin(route, trip.station(route), forward);
            self.task = Task::Parked;
        }
        report(Milestone::Finished);
    }

    /// Whether a single passage has no further to go in the present direction.
    #[inline]
    fn is_at_end(&self, route: &Route) -> bool {
        let table = &route.timetable;
        route.plan.ending == Ending::Stop
            && match (self.reversed, table.hops.first()) {
                (true, Some(first)) => self.phase <= first.depart,
                _ => self.phase >= table.period,
            }
    }

    #[inline]
    fn station(&self, route: &Route) -> f64 {
        match &self.task {
            Task::Called(trip) | Task::Homing(trip) => trip.station(route),
            _ => route.timetable.station_at(self.phase),
        }
    }

    fn trip_to(&self, route: &Route, target: f64) -> GoToTrip {
        let spot = route.timetable.spot_at(self.phase);
        let heading = match self.task {
            _ if self.paused => None,
            Task::Called(trip) | Task::Homing(trip) => Some(trip.forward()),
            Task::Running if spot.station.fract() != 0.0 => Some(spot.forward != self.reversed),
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

    fn set_clock(&mut self, route: &Route) {
        self.clock = self.phase - route.timetable.start;
    }
}

impl Playhead {
    /// Notes the place.
    pub fn bookmark(&self, route: &Route) -> Bookmark {
        let (task, trip) = match self.task {
            Task::Waiting => (0, None),
            Task::Running => (1, None),
            Task::Called(trip) => (2, Some(trip)),
            Task::Homing(trip) => (3, Some(trip)),
            Task::Parked => (4, None),
        };
        Bookmark {
            task,
            paused: self.paused,
            reversed: self.reversed,
            spot: route.timetable.spot_at(self.phase),
            clock: self.clock,
            spin_angle: self.spin_angle,
            trip: trip.map_or([0.0; 3], |trip| [trip.from, trip.at, trip.to]),
            flying_start: trip.is_some_and(|trip| trip.flying_start),
            retry: trip.and_then(|trip| trip.retry),
        }
    }

    /// Takes up a noted place, on the same route or on one with other settings.
    pub fn resume(route: &Route, bookmark: &Bookmark) -> Self {
        let table = &route.timetable;
        let trip = || {
            let last = table.segment_count() as f64;
            let lap = if route.plan.looped { last } else { 0.0 };
            let on_path = |station: f64| station.clamp(-lap, last + lap);
            let mut trip =
                GoToTrip::resume(route, bookmark.trip.map(on_path), bookmark.flying_start);
            trip.retry = bookmark.retry.map(on_path);
            trip
        };
        let mut playhead = Self {
            task: match bookmark.task {
                0 => Task::Waiting,
                2 => Task::Called(trip()),
                3 => Task::Homing(trip()),
                4 => Task::Parked,
                _ => Task::Running,
            },
            paused: bookmark.paused,
            reversed: bookmark.reversed,
            phase: table.time_at(bookmark.spot),
            clock: bookmark.clock,
            spin_angle: bookmark.spin_angle,
        };
        if playhead.is_waiting() && playhead.clock == 0.0 {
            playhead.phase = table.start;
        }
        if route.travels() && (route.cycle_time(playhead.clock) - playhead.phase).abs() > 1e-6 {
            playhead.set_clock(route);
        }
        playhead
    }
}
