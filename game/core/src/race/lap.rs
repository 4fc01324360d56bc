use super::gate::Role;

/// What a crossing means for the lap under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LapOutcome {
    /// Nothing changes.
    None,
    /// The checkpoint that was due has been passed.
    Split,
    /// An earlier checkpoint is still due. The racer can turn back for it.
    Missed,
    /// The lap is complete.
    Finished,
    /// The racer is back at the start without a complete lap.
    Void,
}

/// A lap under way. `Id` tells gates apart.
#[derive(Clone, Debug)]
pub struct Lap<Id> {
    passed: Vec<Id>,
    backed_over_line: bool,
}

impl<Id> Default for Lap<Id> {
    fn default() -> Self {
        Self {
            passed: Vec::new(),
            backed_over_line: false,
        }
    }
}

impl<Id: Copy + PartialEq> Lap<Id> {
    /// Whether this checkpoint has counted.
    pub fn has_passed(&self, gate: Id) -> bool {
        self.passed.contains(&gate)
    }

    /// With no checkpoints, rocking over the line would otherwise be an unbeatable lap.
    pub fn has_only_rocked(&self) -> bool {
        self.backed_over_line && self.passed.is_empty()
    }

    /// Notes that `gate` was crossed. `course` lists every gate that is in use now, so gates may
    /// come and go during a lap. Checkpoints that share a number are all due, in any order.
    pub fn cross(
        &mut self,
        (gate, role): (Id, Role),
        forwards: bool,
        course: impl IntoIterator<Item = (Id, Role)>,
    ) -> LapOutcome {
        if !forwards {
            self.backed_over_line |= role == Role::StartFinish;
            return LapOutcome::None;
        }
        let due = course
            .into_iter()
            .filter_map(|(id, role)| match role {
                Role::Checkpoint(order) if !self.passed.contains(&id) => Some(order),
                _ => None,
            })
            .min();
        let rocked = self.has_only_rocked();
        match role {
            Role::Checkpoint(_) if self.passed.contains(&gate) => LapOutcome::None,
            Role::Checkpoint(order) if due == Some(order) => {
                self.passed.push(gate);
                LapOutcome::Split
            }
            Role::Finish if due.is_none() => LapOutcome::Finished,
            Role::Checkpoint(_) | Role::Finish => LapOutcome::Missed,
            Role::StartFinish if due.is_none() && !rocked => LapOutcome::Finished,
            Role::StartFinish | Role::Start => LapOutcome::Void,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{LapOutcome::*, Role::*, *};

    /// Crosses the gates at these positions of `course`, counted from 1; negative is backwards.
    fn drive(course: &[Role], route: &[i32]) -> Vec<LapOutcome> {
        let mut lap = Lap::default();
        let cross = |&step: &i32| {
            let id = step.unsigned_abs() as usize - 1;
            lap.cross(
                (id, course[id]),
                step > 0,
                course.iter().copied().enumerate(),
            )
        };
        route.iter().map(cross).collect()
    }

    #[test]
    fn checkpoints_count_once_and_in_order() {
        let course = [Checkpoint(5), Checkpoint(20), Finish];
        assert_eq!(
            drive(&course, &[2, -1, 1, 1, 3, 2, -3, 3]),
            [Missed, None, Split, None, Missed, Split, None, Finished]
        );
    }

    #[test]
    fn checkpoints_that_share_a_number_are_all_due() {
        let course = [Checkpoint(1), Checkpoint(1), Finish];
        assert_eq!(
            drive(&course, &[2, 3, 1, 3]),
            [Split, Missed, Split, Finished]
        );
    }

    #[test]
    fn the_start_voids_an_incomplete_lap() {
        assert_eq!(drive(&[Start, Finish], &[1]), [Void]);
        assert_eq!(drive(&[StartFinish, Checkpoint(1)], &[1]), [Void]);
    }

    #[test]
    fn rocking_over_the_line_is_no_lap() {
        assert_eq!(drive(&[StartFinish], &[1]), [Finished]);
        assert_eq!(drive(&[StartFinish], &[-1, 1]), [None, Void]);
        let course = [StartFinish, Checkpoint(1)];
        assert_eq!(drive(&course, &[2, -1, 1]), [Split, None, Finished]);
    }
}
