//! A lap under way: whether it counts, and how it stands against the rival.

use super::course::{Course, GateCrossing};
use super::gate::{Crossing, GateState, Role};
use super::gate_order::{GateOrder, LapFault, LapOutcome};
use super::leg::DrivenLeg;
use super::moment::Moment;
use crate::ghost::{GapTracker, Ghost};
use nalgebra::Vector3;

/// How far past a checkpoint, in the rival's time, another line through it may seem to be.
const BEYOND_SECONDS: f64 = 1.0;
/// A crossing within this many times the start gate's size is close beside it.
const BESIDE: f32 = 3.0;
/// A circuit with no checkpoint must lead this far from the line: as a share of the gate's shorter
/// side, and as a share of how far the rival went.
const SHARE_OF_GATE: f32 = 0.7;
const SHARE_OF_RIVAL: f32 = 0.5;
/// The rival's route is read at this many even steps of time.
const RIVAL_STEPS: u32 = 64;

/// A checkpoint that was passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The lap time, in seconds.
    pub time: f64,
    /// The split's time less the rival's.
    pub gap: Option<f64>,
}

/// A lap under way.
#[derive(Debug)]
pub struct LapProgress {
    start: GateState,
    order: GateOrder,
    leg: DrivenLeg,
    /// Where the racer crossed the line, and where it is now.
    first_position: Vector3<f32>,
    position: Vector3<f32>,
    /// The furthest that it has been from there, in metres.
    reach: f32,
    rival: Option<(Ghost, GapTracker)>,
    gap: Option<f64>,
}

impl LapProgress {
    /// Begins where the racer passed `start`.
    pub fn new(start: GateState, at_gate: Moment, rival: Option<&Ghost>) -> Self {
        let mut lap = Self {
            start,
            order: GateOrder::default(),
            leg: DrivenLeg::new(start, at_gate),
            first_position: at_gate.position(),
            position: at_gate.position(),
            reach: 0.0,
            rival: None,
            gap: None,
        };
        lap.set_rival(rival, 0.0);
        lap
    }

    /// Seconds behind the rival. There is none while the racer is well beyond a checkpoint that is
    /// still due, or behind the start of a circuit: by its place alone it would seem far ahead.
    pub fn gap(&self) -> Option<f64> {
        self.gap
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

    /// Notes that a gate was crossed.
    pub fn cross(
        &mut self,
        crossed: &GateCrossing,
        at_gate: Moment,
        course: &Course,
    ) -> LapOutcome {
        let gate = crossed.gate;
        let forwards = crossed.crossing.forwards;
        if forwards && self.leg.is_off_route() {
            if gate.role != Role::Start && !self.order.has_passed(gate.id) {
                return LapOutcome::Fault(LapFault::SkippedGround);
            }
            if gate.id == self.leg.gate().id {
                self.leg.rejoin();
            }
            return LapOutcome::None;
        }
        let in_use = course.in_use().map(|gate| (gate.id, gate.role));
        match self.order.cross((gate.id, gate.role), forwards, in_use) {
            LapOutcome::Split => {
                self.leg = DrivenLeg::new(gate, at_gate);
                LapOutcome::Split
            }
            LapOutcome::Finished if !self.has_gone_round(&gate) => {
                LapOutcome::Fault(LapFault::NotRound)
            }
            outcome => outcome,
        }
    }

    /// Takes the racer's next position, `elapsed` into the lap.
    pub fn follow(&mut self, elapsed: f64, now: &Moment, course: &Course) {
        let ahead = course
            .in_use()
            .filter(|gate| gate.role != Role::Start && !self.order.has_passed(gate.id));
        self.leg.follow(now, |point| {
            let next = ahead
                .clone()
                .map(|gate| (gate.role, gate.local(point).norm()));
            let next = next.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            next.map_or(0.0, |(_, distance)| distance)
        });
        self.follow_start_line(now);
        let due = self.rival_split(self.order.checkpoints_passed(), course);
        if let Some((_, tracker)) = &mut self.rival {
            let gap = tracker.update(elapsed, now.position());
            let is_beyond = due.is_some_and(|due| elapsed - gap > due + BEYOND_SECONDS);
            self.gap = (!is_beyond).then_some(gap);
        }
    }

    /// The split of the checkpoint that has just counted, `time` into the lap.
    pub fn split(&mut self, time: f64, course: &Course) -> Split {
        let index = self.order.checkpoints_passed().saturating_sub(1);
        let theirs = self.rival_split(index, course);
        if let (Some((_, tracker)), Some(theirs)) = (&mut self.rival, theirs) {
            tracker.anchor(time, theirs);
        }
        let gap = theirs.map(|theirs| time - theirs);
        Split { time, gap }
    }

    fn follow_start_line(&mut self, now: &Moment) {
        let from = self.start.local(self.position);
        let to = self.start.local(now.position());
        self.position = now.position();
        if now.teleported {
            if to.z > 0.0 && !self.leg.is_off_route() {
                self.order.return_to_course();
            }
            return;
        }
        self.reach = self.reach.max((self.position - self.first_position).norm());
        if Crossing::find(from, to, self.start.size).is_none() {
            if let Some(beside) = Crossing::find(from, to, self.start.size * BESIDE) {
                self.order.pass_beside_start(beside.forwards);
            }
        }
    }

    /// With one gate, nothing but its size tells a lap from a turn round the gate's post.
    fn has_gone_round(&self, finish: &GateState) -> bool {
        if finish.id != self.start.id || self.order.checkpoints_passed() > 0 {
            return true;
        }
        self.reach >= SHARE_OF_GATE * finish.size.min()
            && self.reach >= SHARE_OF_RIVAL * self.rival_reach()
    }

    /// Zero unless the rival drove a circuit from this line. A fall would make it seem to go far.
    fn rival_reach(&self) -> f32 {
        let Some((rival, _)) = &self.rival else {
            return 0.0;
        };
        let distance_at = |step: u32| {
            let time = rival.duration() * f64::from(step) / f64::from(RIVAL_STEPS);
            (rival.position_at(time) - self.first_position).norm()
        };
        let is_at_line = |step: u32| distance_at(step) <= self.start.size.norm();
        if !rival.cuts().is_empty() || !is_at_line(0) || !is_at_line(RIVAL_STEPS) {
            return 0.0;
        }
        (0..RIVAL_STEPS).map(distance_at).fold(0.0, f32::max)
    }

    /// The rival's time at a checkpoint. Splits taken at other checkpoints than the course's say
    /// nothing about these.
    fn rival_split(&self, index: usize, course: &Course) -> Option<f64> {
        let splits = self.rival.as_ref()?.0.splits();
        let fits = splits.len() == course.checkpoint_count();
        splits.get(index).copied().filter(|_| fits)
    }
}
