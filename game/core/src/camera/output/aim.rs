//! Which way the camera looks.

use super::{
    arm::Home,
    ease::{decay, smoothstep, soft_cap, trail, wrap},
    tuning::Tuning,
    vector::{yawed, Rotation, Vec3},
};
use nalgebra::UnitQuaternion;

// In distances to the target. Together they keep it on screen. A miss shows less of the way ahead,
// so it is at its widest only after a short jump, which would otherwise snap the view.
const MOST_MISS: f32 = 0.14;
const MOST_JOLTED_MISS: f32 = 0.25;
const MOST_LEAD: f32 = 0.35;

/// Only following eases the aim. Climbing and orbiting are aimed exactly, or a quick climb would
/// lose the target off the edge of the screen.
#[derive(Clone, Debug, Default)]
pub(super) struct Aim {
    /// The offset's turn. `last_lag` and `miss` are in its frame: the view already trails a bend at
    /// the offset's rate, and trailing it twice would hide the way ahead.
    frame: Rotation,
    last_lag: Vec3,
    /// From the focus to the point that is aimed at: the lag that the aim has yet to make up for.
    miss: Vec3,
    lead: Vec3,
    /// The last rotation, and the yaw and pitch of home then.
    last: Option<(UnitQuaternion<f32>, [f32; 2])>,
}

impl Aim {
    /// In radians a second. A faster turn looks like a cut.
    const MOST_TURN_SPEED: f32 = 8.0;

    /// `turn` is how far the offset has turned after the target.
    pub fn advance(&mut self, lag: Vec3, turn: f32, velocity: Vec3, tuning: &Tuning, seconds: f32) {
        self.frame = yawed(turn);
        let lag = self.frame.inverse() * lag;
        let change = lag - std::mem::replace(&mut self.last_lag, lag);
        self.miss = trail(self.miss, -change, tuning.aim_rate, seconds);
        let mut lead = velocity * tuning.look_ahead;
        lead.y *= f32::from(!tuning.hold_height);
        self.lead = lead.lerp(&self.lead, decay(tuning.aim_rate, seconds));
    }

    /// The next turn is a cut.
    pub fn allow_any_turn(&mut self) {
        self.last = None;
    }

    /// Turns towards `wanted`, no faster than is easy to watch, unless `home` itself turns faster.
    pub fn turn_to(
        &mut self,
        wanted: UnitQuaternion<f32>,
        home: Home,
        seconds: f32,
    ) -> UnitQuaternion<f32> {
        let rotation = self.last.map_or(wanted, |(last, [yaw, pitch])| {
            let asked = wrap(home.yaw - yaw).abs() + (home.pitch - pitch).abs();
            let most = (Self::MOST_TURN_SPEED * seconds).max(1.1 * asked);
            let turn = (wanted * last.inverse()).scaled_axis();
            if turn.norm() <= most {
                return wanted;
            }
            UnitQuaternion::from_scaled_axis(turn.cap_magnitude(most)) * last
        });
        self.last = Some((rotation, [home.yaw, home.pitch]));
        rotation
    }

    /// Looks along `to_focus`. `yaw` is the heading to keep when that is straight down, and
    /// `length` the camera's full distance. `jolt` is how many metres it trails because of jumps.
    pub fn rotation(
        &self,
        to_focus: Vec3,
        yaw: f32,
        length: f32,
        jolt: f32,
    ) -> UnitQuaternion<f32> {
        let most_miss = (MOST_MISS + jolt / length).min(MOST_JOLTED_MISS);
        let miss = self.frame * soft_cap(self.miss / length, most_miss);
        let aside = miss + soft_cap(self.lead / length, MOST_LEAD);
        let heading = about(Vec3::y(), yaw);
        let towards = to_focus.try_normalize(1e-4).unwrap_or(heading * Vec3::z());
        let look = heading.inverse() * (towards + aside).normalize();

        // Turning about the vertical keeps the horizon level, but spins when looking straight
        // down. There the camera leans instead.
        let levelness = smoothstep((look.z - 0.1) / 0.35);
        let pan = about(Vec3::y(), levelness * look.x.atan2(look.z));
        let look = pan.inverse() * look;
        let tilt = about(Vec3::x(), (-look.y).atan2(look.z));
        let lean = about(Vec3::y(), look.x.clamp(-1.0, 1.0).asin());
        heading * pan * tilt * lean
    }
}

fn about(axis: Vec3, angle: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_scaled_axis(axis * angle)
}
