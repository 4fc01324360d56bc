//! A playhead in terms that outlive its route: for saved games, and for changes of settings.

use super::{
    go_to_trip::GoToTrip,
    playhead::{Playhead, Task},
    route::Route,
    timetable::PathPosition,
};

/// What a playhead is doing and where, whatever the speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    /// The playhead's task, by its saved number.
    task: u8,
    paused: bool,
    reversed: bool,
    position: PathPosition,
    clock: f64,
    spin_angle: f64,
    /// Where a trip began, is and ends.
    trip: [f64; 3],
    flying_start: bool,
    /// Where a trip that is backing off will go next.
    retry: Option<f64>,
}

impl Bookmark {
    /// The form that is saved. Later versions only append to it.
    pub fn to_numbers(&self) -> Vec<f64> {
        let [from, at, to] = self.trip;
        vec![
            self.task.into(),
            self.paused.into(),
            self.reversed.into(),
            self.position.station,
            self.position.forward.into(),
            self.position.wait_left,
            self.clock,
            self.spin_angle,
            from,
            at,
            to,
            self.flying_start.into(),
            self.retry.is_some().into(),
            self.retry.unwrap_or_default(),
        ]
    }

    /// Reads the saved form. A number that is missing or not finite counts as zero.
    pub fn from_numbers(numbers: &[f64]) -> Self {
        let number = |index: usize| {
            let finite = numbers.get(index).filter(|value| value.is_finite());
            finite.copied().unwrap_or_default()
        };
        let flag = |index: usize| number(index) != 0.0;
        Self {
            task: number(0) as u8,
            paused: flag(1),
            reversed: flag(2),
            position: PathPosition {
                station: number(3),
                forward: flag(4),
                wait_left: number(5).max(0.0),
            },
            clock: number(6),
            spin_angle: number(7),
            trip: [number(8), number(9), number(10)],
            flying_start: flag(11),
            retry: flag(12).then(|| number(13)),
        }
    }
}

impl Playhead {
    /// Notes what the platform is doing, and where.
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
            position: route.timetable.position_at(self.phase),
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
            phase: table.time_at(bookmark.position),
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
