//! A lap under way, measured against the rival.

use super::events::Notice;
use crate::ghost::{GapTracker, Ghost};
use crate::race::{
    Course, DrivenLeg, GateCrossing, GateId, GateState, Lap, LapOutcome, Moment, Role,
};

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
    leg: DrivenLeg,
    passed: usize,
    rival: Option<(Ghost, GapTracker)>,
    pub gap: Option<f64>,
}

impl ActiveLap {
    pub fn new(start: GateState, at_gate: Moment, rival: Option<&Ghost>) -> Self {
        let mut lap = Self {
            lap: Lap::default(),
            leg: DrivenLeg::new(start, at_gate),
            passed: 0,
            rival: None,
            gap: None,
        };
        lap.set_rival(rival, 0.0);
        lap
    }

    /// The gap is sought from level with `rival`, `elapsed` into the lap.
    pub fn set_rival(&mut self, rival: Option<&Ghost>, elapsed: f64) {
        if rival == self.rival.as_ref().map(|(ghost, _)| ghost) {
            return;
        }
        self.gap = None;
        self.rival = rival.map(|ghost| {
            let mut tracker = GapTracker::new(ghost.clone());
            tracker.anchor(elapsed, elapsed);
            (ghost.clone(), tracker)
        });
    }

    /// The error says why a gate that should have counted did not.
    pub fn cross(
        &mut self,
        crossed: &GateCrossing,
        at_gate: Moment,
        course: &Course,
    ) -> Result<LapOutcome, Notice> {
        let (gate, forwards) = (crossed.gate, crossed.crossing.forwards);
        if forwards && self.leg.is_off_route() {
            if gate.role == Role::Start || self.lap.has_passed(gate.id) {
                if gate.id == self.leg.gate().id {
                    self.leg.rejoin();
                }
                return Ok(LapOutcome::None);
            }
            return Err(Notice::SkippedGround);
        }
        let in_use = course.in_use().map(|gate| (gate.id, gate.role));
        match self.lap.cross((gate.id, gate.role), forwards, in_use) {
            LapOutcome::Missed => Err(Notice::MissedCheckpoint),
            LapOutcome::Void if gate.role == Role::StartFinish && !self.lap.has_only_rocked() => {
                Err(Notice::MissedCheckpoint)
            }
            LapOutcome::Split => {
                self.leg = DrivenLeg::new(gate, at_gate);
                Ok(LapOutcome::Split)
            }
            outcome => Ok(outcome),
        }
    }

    /// There is no gap while the racer is well beyond a checkpoint that is still due, or behind the
    /// start of a circuit: by its place alone it would seem far ahead.
    pub fn follow(&mut self, elapsed: f64, now: &Moment, course: &Course) {
        let ahead = course
            .in_use()
            .filter(|gate| gate.role != Role::Start && !self.lap.has_passed(gate.id));
        self.leg.follow(now, |point| {
            let next = ahead
                .clone()
                .map(|gate| (gate.role, gate.local(point).norm()));
            let next = next.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            next.map_or(0.0, |(_, distance)| distance)
        });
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
