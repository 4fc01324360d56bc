//! A trip that leaves the timetable to go straight to one place, as a lift does when called.

use super::{ramp::Ramp, route::Route};

/// Stations here are not wrapped: on a loop they may lie before the start or after the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GoToTrip {
    pub from: f64,
    pub to: f64,
    pub at: f64,
    /// The platform was already moving this way, so it does not ease in.
    pub flying_start: bool,
    /// The goal to try again, while the platform backs off from something in its way.
    pub retry: Option<f64>,
    ramp: Ramp,
    clock: f64,
}

impl GoToTrip {
    /// `heading` is whether the platform now moves towards higher stations, if it moves at all.
    pub fn new(route: &Route, from: f64, target: f64, heading: Option<bool>) -> Self {
        let table = &route.timetable;
        let lap = if route.plan.looped {
            table.segment_count() as f64
        } else {
            0.0
        };
        let seconds_to = |to: f64| (table.mark(to) - table.mark(from)).abs();
        let mut to = target;
        for other_way in [target + lap, target - lap] {
            if seconds_to(other_way) < seconds_to(to) {
                to = other_way;
            }
        }
        Self::resume(route, [from, from, to], heading == Some(to > from))
    }

    pub fn resume(route: &Route, [from, at, to]: [f64; 3], flying_start: bool) -> Self {
        let seconds_to = |to: f64| (route.timetable.mark(to) - route.timetable.mark(from)).abs();
        let ease = f64::from(route.plan.ease);
        let ramp = Ramp::new(seconds_to(to), if flying_start { 0.0 } else { ease }, ease);
        Self {
            from,
            to,
            at,
            flying_start,
            retry: None,
            ramp,
            clock: ramp.time(seconds_to(at)),
        }
    }

    /// Heads for the waypoint behind. A trip that was backing off already heads for its goal again.
    pub fn back_off(&mut self, route: &Route) {
        let (to, retry) = match self.retry {
            Some(goal) => (goal, None),
            None if self.forward() => (self.at.floor(), Some(self.to)),
            None => (self.at.ceil(), Some(self.to)),
        };
        *self = Self {
            retry,
            ..Self::resume(route, [self.at, self.at, to], false)
        };
    }

    pub fn forward(&self) -> bool {
        self.to > self.from
    }

    /// Calls `passed` with each waypoint reached, and returns whether the trip is over.
    pub fn advance(&mut self, route: &Route, dt: f64, mut passed: impl FnMut(usize)) -> bool {
        self.clock += dt;
        let over = self.clock >= self.ramp.duration();
        let sign = if self.forward() { 1.0 } else { -1.0 };
        let before = self.at;
        self.at = if over {
            self.to
        } else {
            let mark = route.timetable.mark(self.from) + sign * self.ramp.progress(self.clock);
            // Rounding must not move it back over a waypoint, nor on to its goal too soon.
            let reached = route.timetable.station_of_mark(mark) * sign;
            sign * reached.min(self.to * sign - 1e-9).max(before * sign)
        };
        let first = (before * sign).floor() as i64 + 1;
        let last = (self.at * sign).floor() as i64;
        for station in first..=last {
            passed(route.waypoint_at(station as f64 * sign));
        }
        if over && self.retry.is_some() {
            self.back_off(route);
            return false;
        }
        over
    }

    /// The platform's station, wrapped on to the path.
    pub fn station(&self, route: &Route) -> f64 {
        let segments = route.timetable.segment_count() as f64;
        if route.plan.looped && segments > 0.0 {
            self.at.rem_euclid(segments)
        } else {
            self.at.clamp(0.0, segments)
        }
    }
}
