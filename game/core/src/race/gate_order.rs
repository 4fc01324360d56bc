//! The order in which a lap must pass its gates, and the way that it must go.

use super::gate::{GateId, Role};

/// Why a gate that the racer went through did not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LapFault {
    /// An earlier checkpoint is still due. The racer can turn back for it.
    MissedCheckpoint,
    /// The gate was reached from ground that a teleport had skipped to.
    SkippedGround,
    /// The racer got there without going round the course.
    NotRound,
}

/// What a crossing means for the lap under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LapOutcome {
    /// Nothing changes.
    None,
    /// The checkpoint that was due has been passed.
    Split,
    /// The lap is complete.
    Finished,
    /// The gate did not count.
    Fault(LapFault),
}

/// Which side of the start line the racer is on, as a lap sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Side {
    #[default]
    OnCourse,
    /// The racer has backed through the start, so the end of the course is a short way off.
    Behind,
    /// The racer has come round and missed the gate, so backing through is only a second try.
    Overshot,
}

/// The gates that a lap under way has passed.
#[derive(Clone, Debug, Default)]
pub(super) struct GateOrder {
    passed: Vec<GateId>,
    side: Side,
    /// The gates that were crossed backwards from behind the start.
    reversed: Vec<GateId>,
}

impl GateOrder {
    /// Whether this checkpoint has counted.
    pub fn has_passed(&self, gate: GateId) -> bool {
        self.passed.contains(&gate)
    }

    pub fn checkpoints_passed(&self) -> usize {
        self.passed.len()
    }

    /// Notes that the racer crossed the start line close beside its gate.
    pub fn pass_beside_start(&mut self, forwards: bool) {
        match (self.side, forwards) {
            (Side::OnCourse, true) => self.side = Side::Overshot,
            (Side::Behind, true) | (Side::Overshot, false) => self.return_to_course(),
            _ => {}
        }
    }

    /// Notes that the racer is on ground that the lap has driven forwards.
    pub fn return_to_course(&mut self) {
        self.side = Side::OnCourse;
        self.reversed.clear();
    }

    pub fn is_behind_start(&self) -> bool {
        self.side == Side::Behind
    }

    /// Notes that `gate` was crossed. `course` lists every gate that is in use now, so gates may
    /// come and go during a lap. Checkpoints that share a number are all due, in any order.
    pub fn cross(
        &mut self,
        (gate, role): (GateId, Role),
        forwards: bool,
        course: impl IntoIterator<Item = (GateId, Role)>,
    ) -> LapOutcome {
        if !forwards {
            self.cross_backwards(gate, role);
            return LapOutcome::None;
        }
        if role == Role::Start || self.has_passed(gate) {
            return LapOutcome::None;
        }
        // A course may lead back past its own start, but then it meets its later gates from the front.
        if self.is_behind_start() && (self.passed.is_empty() || self.reversed.contains(&gate)) {
            let has_only_rocked = role == Role::StartFinish && self.passed.is_empty();
            return if has_only_rocked {
                LapOutcome::None
            } else {
                LapOutcome::Fault(LapFault::NotRound)
            };
        }
        let unpassed = course.into_iter().filter(|(id, _)| !self.has_passed(*id));
        let due = unpassed
            .map(|(_, role)| role)
            .filter(|role| role.is_checkpoint())
            .min();
        match due {
            None if !role.is_checkpoint() => LapOutcome::Finished,
            Some(due) if due == role => {
                self.passed.push(gate);
                self.return_to_course();
                LapOutcome::Split
            }
            _ => LapOutcome::Fault(LapFault::MissedCheckpoint),
        }
    }

    fn cross_backwards(&mut self, gate: GateId, role: Role) {
        if role.begins_a_lap() {
            self.side = match self.side {
                Side::Overshot => Side::OnCourse,
                _ => Side::Behind,
            };
        }
        if self.is_behind_start() && !self.reversed.contains(&gate) {
            self.reversed.push(gate);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{LapOutcome::*, Role::*, *};

    const MISSED: LapOutcome = Fault(LapFault::MissedCheckpoint);
    const NOT_ROUND: LapOutcome = Fault(LapFault::NotRound);

    /// Crosses the gates at these positions of `course`, counted from 1; negative is backwards.
    fn drive(course: &[Role], route: &[i32]) -> Vec<LapOutcome> {
        let mut order = GateOrder::default();
        let gates: Vec<(GateId, Role)> = (1..).map(GateId).zip(course.iter().copied()).collect();
        let cross = |&step: &i32| {
            let gate = gates[step.unsigned_abs() as usize - 1];
            order.cross(gate, step > 0, gates.clone())
        };
        route.iter().map(cross).collect()
    }

    #[test]
    fn checkpoints_count_once_and_in_order() {
        let course = [Checkpoint(5), Checkpoint(20), Finish];
        assert_eq!(
            drive(&course, &[2, -1, 1, 1, 3, 2, -3, 3]),
            [MISSED, None, Split, None, MISSED, Split, None, Finished]
        );
    }

    #[test]
    fn checkpoints_that_share_a_number_are_all_due() {
        let course = [Checkpoint(1), Checkpoint(1), Finish];
        assert_eq!(
            drive(&course, &[2, 3, 1, 3]),
            [Split, MISSED, Split, Finished]
        );
    }

    #[test]
    fn the_start_finishes_no_incomplete_lap() {
        assert_eq!(drive(&[Start, Finish], &[1]), [None]);
        assert_eq!(drive(&[StartFinish, Checkpoint(1)], &[1]), [MISSED]);
    }

    #[test]
    fn backing_over_the_line_is_no_way_to_the_finish() {
        assert_eq!(drive(&[StartFinish], &[1]), [Finished]);
        assert_eq!(drive(&[StartFinish], &[-1, 1]), [None, None]);
        let ring = [StartFinish, Checkpoint(1)];
        assert_eq!(drive(&ring, &[2, -1, 1]), [Split, None, NOT_ROUND]);
        assert_eq!(drive(&ring, &[-1, -2, 2]), [None, None, NOT_ROUND]);
        assert_eq!(
            drive(&[Start, Finish], &[-1, -2, 2]),
            [None, None, NOT_ROUND]
        );
    }

    #[test]
    fn a_course_may_lead_back_through_its_start() {
        let out_and_back = [Start, Checkpoint(1), Finish];
        assert_eq!(drive(&out_and_back, &[2, -1, 3]), [Split, None, Finished]);
        let hairpins = [StartFinish, Checkpoint(1), Checkpoint(2)];
        assert_eq!(
            drive(&hairpins, &[2, -1, 3, 1]),
            [Split, None, Split, Finished]
        );
    }
}
