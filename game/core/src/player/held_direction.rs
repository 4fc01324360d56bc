//! Turns a direction on the screen into one in the world, and keeps it while the control is held.
//!
//! A view that swings behind the player, or cuts to face back, would otherwise turn the player, who
//! would turn the view again. So each of the two axes keeps the view that it was first pushed in.

use super::Vector;
use crate::geometry::{yaw_rotation, Vec2};
use std::f32::consts::{PI, TAU};

/// rad. A stick that turns by less is trembling, and not steering.
const MIN_STEER: f32 = 5f32.to_radians();
/// rad. Steering brings a held axis back in line with a view that has turned by no more than this.
/// It covers a view that has followed a diagonal, and leaves out a cut to the side.
const MAX_REALIGNED: f32 = 60f32.to_radians();

/// What a player's movement controls mean in the world.
#[derive(Clone, Debug, Default)]
pub struct HeldDirection {
    /// The controls at the last update.
    last_push: Vec2,
    /// The controls when they last steered.
    steered_push: Vec2,
    /// For each axis, the yaw of the view that it goes by.
    yaws: [f32; 2],
}

impl HeldDirection {
    /// The level direction that `push` asks for: its x is to the left of the screen, and its y is
    /// ahead. The view faces `view_yaw`, and the player has turned it by `hand_turn` since the last
    /// call. That turn, and no other, turns what is held.
    pub fn update(&mut self, push: Vec2, view_yaw: f32, hand_turn: f32) -> Vector {
        let steer = self.steer(push);
        for (axis, yaw) in self.yaws.iter_mut().enumerate() {
            let is_held = push[axis] * self.last_push[axis] > 0.0;
            let gap = (*yaw + hand_turn - view_yaw + PI).rem_euclid(TAU) - PI;
            let kept = if !is_held {
                0.0
            } else if gap.abs() <= MAX_REALIGNED {
                gap - gap.clamp(-steer, steer)
            } else {
                gap
            };
            *yaw = view_yaw + kept;
        }
        self.last_push = push;
        let leftward = yaw_rotation(self.yaws[0]) * Vector::x() * push.x;
        let ahead = yaw_rotation(self.yaws[1]) * Vector::z() * push.y;
        // Two keys that have come to mean opposite ways cancel, as left and right do.
        let length = push.norm();
        let way = (leftward + ahead).try_normalize(0.1 * length);
        way.unwrap_or_default() * length.min(1.0)
    }

    /// The angle by which the controls have just turned, tremor aside.
    fn steer(&mut self, push: Vec2) -> f32 {
        let angle = push.angle(&self.steered_push);
        if angle < MIN_STEER && self.last_push != Vec2::zeros() {
            return 0.0;
        }
        self.steered_push = push;
        angle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is the push to the left and ahead, and the view's yaw in degrees. Returns the yaw
    /// of the last direction, in whole degrees.
    fn yaw_after(steps: &[(f32, f32, f32)]) -> f32 {
        let mut held = HeldDirection::default();
        let mut way = Vector::zeros();
        for &(left, ahead, view) in steps {
            way = held.update(Vec2::new(left, ahead), view.to_radians(), 0.0);
        }
        way.x.atan2(way.z).to_degrees().round()
    }

    #[test]
    fn a_held_key_keeps_its_way_and_a_new_press_goes_by_the_new_view() {
        assert_eq!(yaw_after(&[(0.0, 1.0, 10.0), (0.0, 1.0, 170.0)]), 10.0);
        let pressed_again = [(0.0, 1.0, 10.0), (0.0, 0.0, 170.0), (0.0, 1.0, 170.0)];
        assert_eq!(yaw_after(&pressed_again), 170.0);
        // The view faces back, so its left is the world's right.
        let left_added = [(0.0, 1.0, 0.0), (0.0, 1.0, 180.0), (1.0, 1.0, 180.0)];
        assert_eq!(yaw_after(&left_added), -45.0);
    }

    #[test]
    fn a_view_that_followed_a_diagonal_is_ahead_once_the_side_key_is_up() {
        let steps = [(1.0, 1.0, 0.0), (1.0, 1.0, 40.0), (0.0, 1.0, 40.0)];
        assert_eq!(yaw_after(&steps), 40.0);
    }

    #[test]
    fn a_trembling_stick_keeps_its_way() {
        for view in [45.0, 90.0, 180.0] {
            let tremor =
                |tick: usize| (if tick.is_multiple_of(2) { 0.02 } else { -0.02 }, 0.6, view);
            let mut steps = vec![(0.0, 0.6, 0.0)];
            steps.extend((0..100).map(tremor));
            assert!(yaw_after(&steps).abs() <= 2.0, "{view}°");
        }
    }

    #[test]
    fn a_stick_keeps_its_length() {
        let mut held = HeldDirection::default();
        held.update(Vec2::new(0.0, 0.4), 0.0, 0.0);
        let way = held.update(Vec2::new(0.3, 0.4), 2.0, 0.0);
        assert!((way.norm() - 0.5).abs() < 1e-6);
    }
}
