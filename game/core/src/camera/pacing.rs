//! When and how briskly the camera moves between places.
//!
//! Accelerations are in home distances per second squared, so they suit a camera at any distance.

use super::ease::Pace;

/// For a move that nothing hurries, away from home.
pub(super) const STEADY: Pace = Pace {
    acceleration: 4.0,
    rate: 14.0,
};

/// The most that any move asks for. Beyond it a cut is easier on the eye.
const MOST_ACCELERATION: f32 = 18.0;

/// For regaining distance.
pub(super) const BRISK: Pace = Pace {
    acceleration: 9.0,
    rate: 20.0,
};

/// For going home at the designer's `rate`.
pub(super) fn homeward(rate: f32) -> Pace {
    Pace {
        acceleration: (1.3 * rate).max(2.0),
        rate,
    }
}

/// Covers `gap` before the place is blocked in `seconds`, as far as that is bearable.
pub(super) fn to_cover(gap: f32, seconds: f32) -> Pace {
    /// The target stays in view a little after the camera's sphere is blocked.
    const GRACE_SECONDS: f32 = 0.12;
    let acceleration = 4.0 * gap.abs() / (seconds + GRACE_SECONDS).powi(2);
    Pace {
        acceleration: acceleration.clamp(STEADY.acceleration, MOST_ACCELERATION),
        rate: 25.0,
    }
}

/// A goal that gives way at once to a greater need, and to a lesser one only after a while.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeldGoal {
    pub goal: f32,
    unneeded_seconds: f32,
}

impl HeldGoal {
    pub fn update(&mut self, needed: f32, still_works: bool, seconds: f32, hold: f32) {
        const GROWTH: f32 = 0.005;
        const SLACK: f32 = 0.03;
        let releasing = self.unneeded_seconds > hold;
        let outwards = needed.abs() > self.goal.abs() + GROWTH || needed * self.goal < 0.0;
        if self.goal == 0.0 || (!still_works && (outwards || !releasing)) {
            (self.goal, self.unneeded_seconds) = (needed, 0.0);
        } else if releasing {
            self.goal = needed;
        } else if needed != 0.0 && (needed - self.goal).abs() < SLACK {
            self.unneeded_seconds = 0.0;
        } else {
            self.unneeded_seconds += seconds;
        }
    }
}
