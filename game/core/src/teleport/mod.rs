//! Tells a teleport from fast motion.
//!
//! [`is_teleport`] is the rule for whatever must act in this tick, and a [`TeleportDetector`]
//! applies it to one moving thing. A recording can wait for later samples, so it uses `delayed`.

mod delayed;

pub(crate) use delayed::DelayedDetector;

use nalgebra::Vector3;

/// Metres that anything may move at once, as a character does when it steps up.
const FREE_MOVE: f32 = 0.25;
/// Metres a second by which a game may change a velocity in one tick.
const SUDDEN_SPEED: f32 = 40.0;

/// Whether no start, stop or bounce explains a `step` that took `seconds`. `expected` are the steps
/// that its known velocities would have made. Any part of one is motion, since it may hit a wall.
pub fn is_teleport(step: Vector3<f32>, expected: &[Vector3<f32>], seconds: f32) -> bool {
    let tolerance = FREE_MOVE + SUDDEN_SPEED * seconds;
    let explains = |whole: &Vector3<f32>| {
        let share = step.dot(whole) / whole.norm_squared().max(f32::EPSILON);
        (step - whole * share.clamp(0.0, 1.0)).norm() <= tolerance
    };
    step.norm() > tolerance && !expected.iter().any(explains)
}

/// Judges each step of one thing by the step before, since what a script moves has no velocity.
#[derive(Clone, Copy, Debug, Default)]
pub struct TeleportDetector {
    /// The velocity of the last step. A teleport counts, so that a second one like it is motion.
    last_velocity: Vector3<f32>,
    was_teleport: bool,
}

impl TeleportDetector {
    /// The part of `step` that was a teleport, if any was. `velocity` is that of a dynamic body,
    /// and zero for anything else.
    pub fn jump_in(
        &mut self,
        step: Vector3<f32>,
        velocity: Vector3<f32>,
        seconds: f32,
    ) -> Option<Vector3<f32>> {
        let expected = self.last_velocity * seconds;
        let jump = if self.was_teleport {
            step
        } else {
            step - expected
        };
        self.was_teleport = is_teleport(step, &[expected, velocity * seconds], seconds);
        if seconds > 0.0 {
            self.last_velocity = step / seconds;
        }
        self.was_teleport.then_some(jump)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The jump in each step along X, at 60 Hz.
    fn jumps(steps: &[f32]) -> Vec<f32> {
        let mut detector = TeleportDetector::default();
        let mut jump = |step: f32| {
            let found = detector.jump_in(Vector3::x() * step, Vector3::zeros(), 1.0 / 60.0);
            found.map_or(0.0, |jump| (jump.x * 100.0).round() / 100.0)
        };
        steps.iter().map(|&step| jump(step)).collect()
    }

    #[test]
    fn a_jump_is_measured_apart_from_the_motion_round_it() {
        assert_eq!(jumps(&[0.5, 50.5, 0.5, -9.5]), [0.0, 50.0, 0.0, -10.0]);
    }

    #[test]
    fn speed_that_is_kept_up_or_cut_short_is_motion() {
        assert_eq!(jumps(&[8.0, 8.0, 8.5, 4.0, 0.0]), [8.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn a_body_may_go_as_fast_as_its_velocity_says() {
        let mut detector = TeleportDetector::default();
        let velocity = Vector3::x() * 600.0;
        assert_eq!(
            detector.jump_in(velocity / 60.0, velocity, 1.0 / 60.0),
            None
        );
    }
}
