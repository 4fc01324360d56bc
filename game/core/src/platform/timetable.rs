//! When the platform leaves and reaches each waypoint during one cycle.
//!
//! A place on the path is a *station*: a segment's index plus the share of it that lies behind.
//! Stations do not depend on speed, so they survive a change of settings.

use super::{
    motion::rotation_vector,
    path::{interpolate, Path},
    plan::{Ending, Plan, TurnRule},
    ramp::Ramp,
};

/// One passage along one segment. The gaps between hops are the waits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub depart: f64,
    pub arrive: f64,
    pub segment: usize,
    /// Towards the higher station.
    pub forward: bool,
    /// The run, from standstill to standstill, that this hop is part of.
    ramp: Ramp,
    run_start: f64,
    /// The run's progress when this hop begins, and what this hop adds to it.
    lead: f64,
    span: f64,
}

impl Hop {
    /// The station reached after `share` of the hop.
    pub fn station(&self, share: f64) -> f64 {
        self.segment as f64 + if self.forward { share } else { 1.0 - share }
    }

    fn share(&self, time: f64) -> f64 {
        if time >= self.arrive {
            1.0
        } else if time <= self.depart {
            0.0
        } else {
            ((self.ramp.progress(time - self.run_start) - self.lead) / self.span).clamp(0.0, 1.0)
        }
    }
}

/// A moment of the cycle, in terms that still make sense under another timetable.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PathPosition {
    pub station: f64,
    /// The timetable is heading for higher stations.
    pub forward: bool,
    /// Seconds to the next departure.
    pub wait_left: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Timetable {
    pub hops: Vec<Hop>,
    pub period: f64,
    /// The time in the cycle at which the platform starts.
    pub start: f64,
    /// There and back, so that each segment has two hops.
    pub two_way: bool,
    /// Seconds at full speed to the start of each segment, and then to the end of the last.
    marks: Vec<f64>,
}

impl Timetable {
    pub fn new(plan: &Plan, path: &Path) -> Self {
        let segments = plan.segment_count();
        let mut marks = vec![0.0];
        for segment in 0..segments {
            marks.push(marks[segment] + seconds_at_full_speed(plan, path, segment));
        }
        let two_way = !plan.looped && plan.ending == Ending::KeepGoing;
        let mut table = Self {
            hops: Vec::new(),
            period: 0.0,
            start: 0.0,
            two_way,
            marks,
        };
        let endless = plan.looped && plan.ending != Ending::Stop;
        let first_halt = plan
            .waypoints
            .iter()
            .position(|waypoint| waypoint.wait > 0.0);
        // The cycle begins at a standstill, so that no run is cut in two by its end.
        let first = first_halt.filter(|_| endless).unwrap_or(0);
        let ease = match first_halt {
            None if endless => 0.0,
            _ => f64::from(plan.ease),
        };
        let outward: Vec<usize> = (first..segments).chain(0..first.min(segments)).collect();
        table.add_passage(plan, &outward, true, ease);
        if two_way {
            let homeward: Vec<usize> = (0..segments).rev().collect();
            table.add_passage(plan, &homeward, false, ease);
        } else if plan.ending == Ending::Restart && !plan.looped && segments > 0 {
            table.period += f64::from(plan.waypoints[segments].wait);
        }
        if first > 0 {
            table.start = table.hops[segments - first].depart;
        }
        table.start += f64::from(plan.start_offset) * table.period;
        table.start = table.wrap(plan, table.start);
        table
    }

    fn add_passage(&mut self, plan: &Plan, segments: &[usize], forward: bool, ease: f64) {
        let wait_before = |segment: usize| {
            let departure = if forward { segment } else { segment + 1 };
            plan.waypoints[departure].wait
        };
        for run in segments.chunk_by(|_, &next| wait_before(next) == 0.0) {
            let span = |segment: usize| self.marks[segment + 1] - self.marks[segment];
            let ramp = Ramp::new(run.iter().copied().map(span).sum(), ease, ease);
            let run_start = self.period + f64::from(wait_before(run[0]));
            let mut lead = 0.0;
            for &segment in run {
                let span = span(segment);
                self.period = run_start + ramp.time(lead + span);
                self.hops.push(Hop {
                    depart: run_start + ramp.time(lead),
                    arrive: self.period,
                    segment,
                    forward,
                    ramp,
                    run_start,
                    lead,
                    span,
                });
                lead += span;
            }
        }
    }

    /// Brings any time into the cycle.
    pub fn wrap(&self, plan: &Plan, time: f64) -> f64 {
        if self.period == 0.0 || !time.is_finite() {
            0.0
        } else if plan.ending == Ending::Stop {
            time.clamp(0.0, self.period)
        } else {
            time.rem_euclid(self.period)
        }
    }

    /// The hop under way at `time`, or else the next, or else the last.
    fn hop_at(&self, time: f64) -> Option<&Hop> {
        let finished = self.hops.partition_point(|hop| hop.arrive <= time);
        self.hops.get(finished).or(self.hops.last())
    }

    /// The timetable's seconds that pass in `dt`, from `time`, if hops go at `pace` and waits at 1.
    pub fn paced(&self, mut time: f64, reversed: bool, mut dt: f64, pace: f64) -> f64 {
        if pace == 1.0 {
            return dt;
        }
        let mut passed = 0.0;
        // A tick that is longer than a cycle has no waits worth keeping.
        for _ in 0..2 * self.hops.len() + 2 {
            let (end, is_hop) = self.stretch_from(time, reversed);
            let rate = if is_hop { pace } else { 1.0 };
            let length = (end - time).abs();
            if dt * rate <= length {
                return passed + dt * rate;
            }
            passed += length;
            dt -= length / rate;
            time = if reversed && end <= 0.0 {
                self.period
            } else if !reversed && end >= self.period {
                0.0
            } else {
                end
            };
        }
        passed + dt * pace
    }

    /// When the hop or the wait that is under way at `time` ends, and whether it is a hop.
    fn stretch_from(&self, time: f64, reversed: bool) -> (f64, bool) {
        if reversed {
            let begun = self.hops.partition_point(|hop| hop.depart < time);
            return match self.hops[..begun].last() {
                Some(hop) if time <= hop.arrive => (hop.depart, true),
                hop => (hop.map_or(0.0, |hop| hop.arrive), false),
            };
        }
        match self.hop_at(time).filter(|hop| time < hop.arrive) {
            Some(hop) if time >= hop.depart => (hop.arrive, true),
            hop => (hop.map_or(self.period, |hop| hop.depart), false),
        }
    }

    pub fn station_at(&self, time: f64) -> f64 {
        self.hop_at(time)
            .map_or(0.0, |hop| hop.station(hop.share(time)))
    }

    pub fn position_at(&self, time: f64) -> PathPosition {
        self.hop_at(time)
            .map_or(PathPosition::default(), |hop| PathPosition {
                station: hop.station(hop.share(time)),
                forward: hop.forward,
                wait_left: if time >= hop.arrive {
                    self.period - time
                } else {
                    (hop.depart - time).max(0.0)
                },
            })
    }

    /// The time in the cycle that best matches `position`.
    pub fn time_at(&self, position: PathPosition) -> f64 {
        let Some(last) = self.hops.last() else {
            return 0.0;
        };
        let segments = self.segment_count();
        let station = position.station.clamp(0.0, segments as f64);
        let forward = position.forward || !self.two_way;
        let (index, share) = if forward {
            let segment = station as usize;
            let first = self.hops[0].segment;
            // Only a loop's cycle can begin past segment 0, and there the end is the start.
            let index = if segment == segments && first == 0 {
                segments
            } else {
                (segment + segments - first) % segments
            };
            (index, station.fract())
        } else {
            let whole = station.ceil();
            (2 * segments - whole as usize, whole - station)
        };
        let Some(hop) = self.hops.get(index) else {
            return (self.period - position.wait_left).max(last.arrive);
        };
        if share > 0.0 {
            return hop.run_start + hop.ramp.time(hop.lead + hop.span * share);
        }
        let arrived = index.checked_sub(1).map_or(0.0, |i| self.hops[i].arrive);
        (hop.depart - position.wait_left).max(arrived)
    }

    pub fn segment_count(&self) -> usize {
        self.marks.len() - 1
    }

    /// Seconds at full speed from station zero. Stations outside a loop count whole laps.
    pub fn mark(&self, station: f64) -> f64 {
        let segments = self.segment_count();
        let laps = (station / segments.max(1) as f64).floor();
        laps * self.marks[segments] + interpolate(&self.marks, station - laps * segments as f64)
    }

    /// The inverse of `mark`, on a path that takes some time.
    pub fn station_of_mark(&self, mark: f64) -> f64 {
        let segments = self.segment_count();
        let laps = (mark / self.marks[segments]).floor();
        let within = mark - laps * self.marks[segments];
        let after = self.marks.partition_point(|&start| start <= within).max(1);
        let share = self.marks.get(after).map_or(0.0, |end| {
            let start = self.marks[after - 1];
            ((within - start) / (end - start)).max(0.0)
        });
        laps * segments as f64 + (after - 1) as f64 + share
    }
}

fn seconds_at_full_speed(plan: &Plan, path: &Path, segment: usize) -> f64 {
    let (from, to) = plan.ends(segment);
    // A halted platform keeps a timetable, and so its place, but its clock does not run.
    let speed = if plan.speed > 0.0 { plan.speed } else { 1.0 };
    let travel = (path.knots[segment + 1] - path.knots[segment]) / f64::from(speed);
    let turn = match plan.facing {
        TurnRule::Waypoints { turn_speed } if turn_speed > 0.0 => {
            let angle = rotation_vector(&(from.rotation.inverse() * to.rotation)).norm();
            f64::from(angle) / f64::from(turn_speed)
        }
        _ => 0.0,
    };
    travel.max(turn) / f64::from(from.speed_factor)
}
