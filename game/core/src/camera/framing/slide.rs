//! A camera that keeps its rotation, and follows by sliding.

use super::lag::Lag;
use crate::{
    camera::{
        easing::{damp, soft_cap},
        settings::RigSettings,
        shots::ShotBounds,
        target::TrackedTarget,
        tuning,
        view::View,
    },
    geometry::{yaw_of, Vec3},
};

#[derive(Clone, Debug, Default)]
pub(super) struct Slide {
    /// The look-ahead.
    lead: Vec3,
    /// From where the camera would rest to where it is, bounds aside.
    departure: Vec3,
}

impl Slide {
    pub fn departure(&self) -> Vec3 {
        self.departure
    }

    /// The camera's position. `rest` is its view of a target that has always stood at `focus`.
    pub fn update(
        &mut self,
        target: &TrackedTarget,
        rest: &View,
        focus: Vec3,
        bounds: &ShotBounds,
        lag: &mut Lag,
        settings: &RigSettings,
    ) -> Vec3 {
        let motion = &target.motion;
        let last_lead = self.lead;
        self.look_ahead(target, rest, focus, settings);
        let moved = motion.moved + self.lead - last_lead;

        // The camera trails a goal that is inside the bounds, and so comes to a gentle stop at
        // them.
        let followed_point = focus + target.dead_zone_offset;
        let inside = |position: Vec3| bounds.clamp_view(&rest.at(position), followed_point);
        let unbounded = rest.position() + target.dead_zone_offset + self.lead;
        let correction = |back: Vec3| inside(unbounded - back) - (unbounded - back);
        let now = correction(Vec3::zeros());
        let before_move = correction(moved);
        let before_jump = correction(moved + motion.jumped);
        lag.update(
            moved + now - before_move,
            motion.jumped + before_move - before_jump,
            yaw_of(&rest.pose.rotation),
            settings,
            motion.dt,
        );
        let travel_lag = lag.of_travel(settings);
        self.departure = target.dead_zone_offset + self.lead + travel_lag;

        let lagging = rest.at(unbounded + now + travel_lag);
        // Keeping the target on the screen must not take the view out of the bounds.
        inside(keep_on_screen(&lagging, rest, focus) + lag.of_jumps())
    }

    fn look_ahead(
        &mut self,
        target: &TrackedTarget,
        rest: &View,
        focus: Vec3,
        settings: &RigSettings,
    ) {
        let mut velocity = target.motion.velocity;
        if !settings.is_height_ground {
            velocity.y = 0.0;
        }
        let depth = rest.local(focus).z;
        let max = tuning::MAX_SLIDE_LEAD * rest.lens.half_view(depth).x.max(1e-3);
        let goal = soft_cap(velocity * settings.look_ahead, max);
        self.lead = damp(self.lead, goal, settings.aim_rate, target.motion.dt);
    }
}

/// The position nearest to that of `view` which has `focus` well inside the picture, or no further
/// out than it is in the view `rest`.
fn keep_on_screen(view: &View, rest: &View, focus: Vec3) -> Vec3 {
    let seen = view.local(focus);
    let half = view.lens.half_view(seen.z);
    let as_placed = rest.local(focus).xy().abs().inf(&half);
    let max = (half * tuning::MAX_OFF_CENTRE).sup(&as_placed);
    let excess = seen.xy() - seen.xy().sup(&-max).inf(&max);
    view.position() + view.pose.rotation * excess.push(0.0)
}
