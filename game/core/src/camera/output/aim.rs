//! Which way a camera that faces its target looks.

use crate::{
    camera::{
        easing::{damp, decay, lerp, smoothstep, soft_cap, trail, wrap_angle},
        framing::{ArcAngles, FramedView, Home},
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
    /// How far the view is the player's choice, from 0 to 1.
    chosen: f32,
    /// The last rotation, and home then.
    last: Option<(Rotation, Home)>,
}

impl Aim {
    /// The rotation of a camera at `position`, which is on the arc at `angles` or pulled in from there.
    pub fn update(
        &mut self,
        position: Vec3,
        angles: ArcAngles,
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
        let to_focus = self.line_of_sight(position, angles, framed, target.motion.dt);
        let dead_zone_offset = target.dead_zone_offset * (to_focus.norm() / arm.length).min(1.0);
        let wanted = look_along(to_focus + dead_zone_offset, off_target, arm.yaw(angles));
        self.limit_turn(wanted, arm.home, target.motion.dt)
    }

    /// From the camera to the focus. A chosen view looks along its arm instead: a wall may hold it
    /// back from its place, or press it right up to the pivot, and neither must turn it.
    fn line_of_sight(
        &mut self,
        position: Vec3,
        angles: ArcAngles,
        framed: &FramedView,
        dt: f32,
    ) -> Vec3 {
        let arm = &framed.arm;
        let to_focus = arm.focus - position;
        let goal = if framed.is_orbited { 1.0 } else { 0.0 };
        let left = if framed.is_new {
            0.0
        } else {
            decay(tuning::CHOSEN_AIM_RATE, dt)
        };
        self.chosen = lerp(goal, self.chosen, left);
        if self.chosen < 1e-4 {
            return to_focus;
        }
        let along_arm = (arm.focus - arm.end(angles)) * (to_focus.norm() / arm.length).max(0.01);
        to_focus.lerp(&along_arm, self.chosen)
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
        self.lag = if framed.is_orbited {
            // An aim that trails by as much as the position keeps the direction that was chosen.
            damp(self.lag + change, position_lag, settings.aim_rate, dt)
        } else {
            trail(self.lag, -change, settings.aim_rate, dt)
        };
        self.last_position_lag = position_lag;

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
