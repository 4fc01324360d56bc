//! Which way a camera that faces its target looks.

use crate::{
    camera::{
        easing::{damp, smoothstep, soft_cap, trail, wrap_angle},
        framing::{FramedView, Home},
        settings::RigSettings,
        target::TrackedTarget,
        tuning,
    },
    geometry::{yaw_rotation, Rotation, Vec3},
};

/// Only following eases the aim. Climbing and orbiting are aimed exactly, or a quick climb would
/// lose the target off the edge of the screen.
///
/// The lags are in the turning frame of the offset: the view already trails a bend at the offset's
/// rate, and trailing it twice would hide the way ahead.
#[derive(Clone, Debug, Default)]
pub(super) struct Aim {
    last_position_lag: Vec3,
    /// From the focus to the point that is aimed at: what the aim has yet to make up for.
    lag: Vec3,
    /// The look-ahead, in world space.
    lead: Vec3,
    /// The last rotation, and home then.
    last: Option<(Rotation, Home)>,
}

impl Aim {
    /// The rotation of a camera at `position`. `yaw` is kept if it looks straight down.
    pub fn update(
        &mut self,
        position: Vec3,
        yaw: f32,
        target: &TrackedTarget,
        framed: &FramedView,
        settings: &RigSettings,
    ) -> Rotation {
        if target.is_cut {
            *self = Self::default();
        } else if framed.is_new {
            self.last = None;
        }
        let arm = &framed.arm;
        let off_target = self.lag_and_lead(target, framed, settings);
        // The dead zone shrinks as the camera comes closer, or it would take the target off screen.
        let to_focus = arm.focus - position;
        let dead_zone_offset = target.dead_zone_offset * (to_focus.norm() / arm.length).min(1.0);
        let wanted = look_along(to_focus + dead_zone_offset, off_target, yaw);
        self.limit_turn(wanted, arm.home, target.motion.dt)
    }

    /// How far from the focus the camera aims, in distances to the focus.
    fn lag_and_lead(
        &mut self,
        target: &TrackedTarget,
        framed: &FramedView,
        settings: &RigSettings,
    ) -> Vec3 {
        let dt = target.motion.dt;
        let frame = yaw_rotation(framed.turn);
        let position_lag = frame.inverse() * (framed.arm.lag - target.dead_zone_offset);
        let change = position_lag - self.last_position_lag;
        self.last_position_lag = position_lag;
        self.lag = trail(self.lag, -change, settings.aim_rate, dt);

        let mut lead = target.motion.velocity * settings.look_ahead;
        if settings.hold_height {
            lead.y = 0.0;
        }
        self.lead = damp(self.lead, lead, settings.aim_rate, dt);

        let length = framed.arm.length;
        let max_lag = tuning::MAX_AIM_LAG + framed.jump_lag / length;
        let max_lag = max_lag.min(tuning::MAX_AIM_LAG_AFTER_JUMP);
        frame * soft_cap(self.lag / length, max_lag)
            + soft_cap(self.lead / length, tuning::MAX_AIM_LEAD)
    }

    /// Turns towards `wanted`, no faster than is easy to watch, unless `home` itself turns faster.
    fn limit_turn(&mut self, wanted: Rotation, home: Home, dt: f32) -> Rotation {
        let mut rotation = wanted;
        if let Some((last, last_home)) = self.last {
            let orbited =
                wrap_angle(home.yaw - last_home.yaw).abs() + (home.pitch - last_home.pitch).abs();
            let max = (tuning::MAX_TURN_SPEED * dt).max(tuning::TURN_SPEED_OVER_ORBIT * orbited);
            let turn = (wanted * last.inverse()).scaled_axis();
            if turn.norm() > max {
                rotation = Rotation::from_scaled_axis(turn.cap_magnitude(max)) * last;
            }
        }
        self.last = Some((rotation, home));
        rotation
    }
}

/// Looks along `direction`, bent by `off_target`. `yaw` is kept if that is straight down.
fn look_along(direction: Vec3, off_target: Vec3, yaw: f32) -> Rotation {
    let about = |axis: Vec3, angle: f32| Rotation::from_scaled_axis(axis * angle);
    let heading = about(Vec3::y(), yaw);
    let direction = direction.try_normalize(1e-4).unwrap_or(heading * Vec3::z());
    let look = heading.inverse() * (direction + off_target).normalize();

    // Panning keeps the horizon level, but spins a view that looks straight down. There the camera
    // leans instead.
    let levelness = smoothstep((look.z - tuning::PAN_START) / tuning::PAN_RANGE);
    let pan = about(Vec3::y(), levelness * look.x.atan2(look.z));
    let look = pan.inverse() * look;
    let tilt = about(Vec3::x(), (-look.y).atan2(look.z));
    let lean = about(Vec3::y(), look.x.clamp(-1.0, 1.0).asin());
    heading * pan * tilt * lean
}
