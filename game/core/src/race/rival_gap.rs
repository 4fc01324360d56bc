//! How a lap or a race stands against its rival.

use crate::ghost::{GapTracker, Ghost};
use nalgebra::Vector3;

/// How far past a checkpoint, in the rival's time, another line through it may seem to be.
const BEYOND_SECONDS: f64 = 1.0;

/// A checkpoint that was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The lap time, in seconds.
    pub time: f64,
    /// Seconds behind the rival there.
    pub gap: Option<f64>,
}

/// One of a lap's checkpoints.
#[derive(Clone, Copy, Debug)]
pub struct CheckpointIndex {
    /// How many come before it.
    pub index: usize,
    /// How many the course has.
    pub count: usize,
}

/// The gap to one rival. Times are the lap's if the rival is a lap, and the race's if it is a race.
#[derive(Debug)]
pub struct RivalGap {
    rival: Ghost,
    tracker: GapTracker,
    /// How many laps of the race have counted. `None` if the rival is a single lap.
    laps_done: Option<usize>,
    seconds: Option<f64>,
}

impl RivalGap {
    /// The gap is sought from level with `rival`, `elapsed` into the lap or the race. `laps_done` is
    /// `None` if the rival is a single lap.
    pub fn new(rival: Ghost, laps_done: Option<usize>, elapsed: f64) -> Self {
        let mut gap = Self {
            tracker: GapTracker::new(rival.clone()),
            rival,
            laps_done,
            seconds: None,
        };
        gap.keep_to_lap();
        gap.tracker.anchor(elapsed, elapsed);
        gap
    }

    /// Whether the rival is a whole race.
    pub fn is_race(&self) -> bool {
        self.laps_done.is_some()
    }

    /// Seconds behind the rival. There is none while the racer is well beyond a checkpoint that is
    /// still due, or behind the start of a circuit: by its place alone it would seem far ahead.
    pub fn seconds(&self) -> Option<f64> {
        self.seconds
    }

    /// Takes the racer's next position. `due` is `None` on the way to the start line.
    pub fn follow(&mut self, time: f64, position: Vector3<f32>, due: Option<CheckpointIndex>) {
        let gap = self.tracker.update(time, position);
        let due = due.and_then(|due| self.time_at(due));
        let is_beyond = due.is_some_and(|due| time - gap > due + BEYOND_SECONDS);
        self.seconds = (!is_beyond).then_some(gap);
    }

    /// The gap at a checkpoint that has just counted.
    pub fn split(&mut self, time: f64, passed: CheckpointIndex) -> Option<f64> {
        let Some(theirs) = self.time_at(passed) else {
            // Races of earlier releases hold no checkpoint times, so their routes must tell.
            return self.seconds.filter(|_| self.is_race());
        };
        self.tracker.anchor(time, theirs);
        Some(time - theirs)
    }

    /// A lap of the race begins, on a course of this many checkpoints. It may be a second try at it.
    pub fn begin_lap(&mut self, time: f64, checkpoints: usize) {
        if let Some(laps_done) = self.laps_done {
            let start = self.gate_times(checkpoints).map(|times| times[0]);
            let theirs = start.unwrap_or(self.time_after(laps_done));
            self.tracker.anchor(time, theirs);
        }
    }

    /// A lap of the race has counted. After the last, the gap is the result.
    pub fn end_lap(&mut self, time: f64, is_last: bool) {
        let Some(laps_done) = self.laps_done.map(|laps| laps + 1) else {
            return;
        };
        let theirs = if is_last {
            self.rival.duration()
        } else {
            self.time_after(laps_done)
        };
        self.laps_done = Some(laps_done);
        self.keep_to_lap();
        self.tracker.anchor(time, theirs);
        self.seconds = Some(time - theirs);
    }

    /// A race passes each place once a lap, and only the same lap's passage is a fair comparison.
    fn keep_to_lap(&mut self) {
        if let Some(laps_done) = self.laps_done {
            let from = self.time_after(laps_done);
            let to = self.time_after(laps_done + 1);
            self.tracker.confine(from, to);
        }
    }

    /// The rival's race time after this many laps.
    fn time_after(&self, laps: usize) -> f64 {
        laps.checked_sub(1).map_or(0.0, |index| {
            let end = self.rival.splits().get(index);
            end.copied().unwrap_or(self.rival.duration())
        })
    }

    /// The rival's time at a checkpoint. Splits taken at other checkpoints than the course's say
    /// nothing about these.
    fn time_at(&self, checkpoint: CheckpointIndex) -> Option<f64> {
        let splits = if self.is_race() {
            &self.gate_times(checkpoint.count)?[1..]
        } else {
            self.rival.splits()
        };
        let fits = splits.len() == checkpoint.count;
        splits.get(checkpoint.index).copied().filter(|_| fits)
    }

    /// When the rival began the lap that is under way, and passed each of its checkpoints.
    fn gate_times(&self, checkpoints: usize) -> Option<&[f64]> {
        let times = self.rival.gate_times_by_lap().nth(self.laps_done?)?;
        (times.len() == checkpoints + 1).then_some(times)
    }
}
