//! A lap under way, measured against the rival.

use crate::ghost::{GapTracker, Ghost};
use crate::race::{Course, GateCrossing, GateId, Lap, LapOutcome, Moment};

/// How far past a checkpoint, in the rival's time, another line through it may seem to be.
const BEYOND_SECONDS: f64 = 1.0;

/// A checkpoint that was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The lap time, in seconds.
    pub time: f64,
    /// That time less the rival's.
    pub gap: Option<f64>,
}

#[derive(Debug)]
pub(super) struct ActiveLap {
    lap: Lap<GateId>,
    passed: usize,
    rival: Option<(Ghost, GapTracker)>,
    pub gap: Option<f64>,
}

impl ActiveLap {
    pub fn new(rival: Option<&Ghost>) -> Self {
        Self {
            lap: Lap::default(),
            passed: 0,
            rival: rival.map(|ghost| (ghost.clone(), GapTracker::new(ghost.clone()))),
            gap: None,
        }
    }

    pub fn cross(&mut self, crossed: &GateCrossing, course: &Course) -> LapOutcome {
        let in_use = course.in_use().map(|gate| (gate.id, gate.role));
        let gate = (crossed.gate.id, crossed.gate.role);
        self.lap.cross(gate, crossed.crossing.forwards, in_use)
    }

    /// There is no gap while the racer is well beyond a checkpoint that is still due, or behind the
    /// start of a circuit: by its place alone it would seem far ahead.
    pub fn follow(&mut self, elapsed: f64, now: &Moment, course: &Course) {
        let due = self.rival_split(course).unwrap_or(f64::INFINITY);
        if let Some((_, tracker)) = &mut self.rival {
            let gap = tracker.update(elapsed, now.pose.translation.vector);
            self.gap = (elapsed - gap <= due + BEYOND_SECONDS).then_some(gap);
        }
    }

    /// Notes that the checkpoint that was due is passed, `time` into the lap.
    pub fn split(&mut self, time: f64, course: &Course) -> Split {
        let theirs = self.rival_split(course);
        self.passed += 1;
        if let (Some((_, tracker)), Some(theirs)) = (&mut self.rival, theirs) {
            tracker.anchor(time, theirs);
        }
        let gap = theirs.map(|theirs| time - theirs);
        Split { time, gap }
    }

    /// The rival's time at the checkpoint that is due. Splits taken at other checkpoints than the
    /// course's say nothing about these.
    fn rival_split(&self, course: &Course) -> Option<f64> {
        let splits = self.rival.as_ref()?.0.splits();
        let fits = splits.len() == course.checkpoint_count();
        splits.get(self.passed).copied().filter(|_| fits)
    }
}
