//! A lap under way: whether it counts.

use super::course::{Course, GateCrossing};
use super::gate::{Crossing, GateState, Role};
use super::gate_order::{GateOrder, LapFault, LapOutcome};
use super::leg::DrivenLeg;
use super::moment::Moment;
use super::rival_gap::CheckpointIndex;
use crate::ghost::Ghost;
use nalgebra::Vector3;

/// A crossing within this many times the start gate's size is close beside it.
const BESIDE: f32 = 3.0;
/// A circuit with no checkpoint must lead this far from the line: as a share of the gate's shorter
/// side, and as a share of how far a known lap went.
const SHARE_OF_GATE: f32 = 0.7;
const SHARE_OF_KNOWN_LAP: f32 = 0.5;
/// A known lap's route is read at this many even steps of time.
const ROUTE_STEPS: u32 = 64;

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
    /// A lap that shows how far round the course goes. Never a friend's, which may go anywhere.
    pub known_lap: Option<Ghost>,
}

impl LapProgress {
    /// Begins where the racer passed `start`.
    pub fn new(start: GateState, at_gate: Moment, known_lap: Option<Ghost>) -> Self {
        Self {
            start,
            order: GateOrder::default(),
            leg: DrivenLeg::new(start, at_gate),
            first_position: at_gate.position(),
            position: at_gate.position(),
            reach: 0.0,
            known_lap,
        }
    }

    /// The checkpoint that comes next. After the last, its index is their count.
    pub fn due(&self, course: &Course) -> CheckpointIndex {
        CheckpointIndex {
            index: self.order.checkpoints_passed(),
            count: course.checkpoint_count(),
        }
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

    /// Takes the racer's next position.
    pub fn follow(&mut self, now: &Moment, course: &Course) {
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
            && self.reach >= SHARE_OF_KNOWN_LAP * self.known_reach()
    }

    /// Zero unless the known lap is a circuit from this line. A fall would make it seem to go far.
    fn known_reach(&self) -> f32 {
        let Some(lap) = &self.known_lap else {
            return 0.0;
        };
        let distance_at = |step: u32| {
            let time = lap.duration() * f64::from(step) / f64::from(ROUTE_STEPS);
            (lap.position_at(time) - self.first_position).norm()
        };
        let is_at_line = |step: u32| distance_at(step) <= self.start.size.norm();
        if !lap.cuts().is_empty() || !is_at_line(0) || !is_at_line(ROUTE_STEPS) {
            return 0.0;
        }
        (0..ROUTE_STEPS).map(distance_at).fold(0.0, f32::max)
    }
}
