//! Fixed views, and the blends between them and the view that follows.

use crate::{
    camera::{
        easing::{damp, lerp, soft_cap, trail},
        framing::FramedView,
        settings::RigSettings,
        shots::{Shot, ShotStack},
        target::TrackedTarget,
        tuning,
        view::{Lens, View},
    },
    geometry::{look_rotation, slide_sphere, yaw_of, CollisionWorld, Vec3},
};

/// The view of the shots that follow, and what it was made from.
pub(super) struct Following<'a> {
    pub view: View,
    pub target: &'a TrackedTarget<'a>,
    pub framed: &'a FramedView,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FixedViews {
    /// From the followed point to the point that a turning view aims at.
    aim_lag: Vec3,
    /// The look-ahead.
    lead: Vec3,
    /// The camera's position at the last tick. `None` after a cut.
    last_position: Option<Vec3>,
}

impl FixedViews {
    pub fn shift_origin(&mut self, shift: Vec3) {
        self.last_position = self.last_position.map(|position| position + shift);
    }

    /// The view of all the shots together. `None` if they all follow.
    pub fn update(
        &mut self,
        shots: &mut ShotStack,
        following: &Following,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> Option<View> {
        if following.framed.is_new || !shots.has_fixed_view() {
            *self = Self::default();
        }
        if !shots.has_fixed_view() {
            self.last_position = Some(following.view.position());
            return None;
        }
        let motion = &following.target.motion;
        let rate = settings.aim_rate;
        self.aim_lag = trail(self.aim_lag, motion.moved + motion.jumped, rate, motion.dt);
        self.lead = damp(
            self.lead,
            motion.velocity * settings.look_ahead,
            rate,
            motion.dt,
        );

        let blended = self.blend(shots, following, settings, world);
        let view = blended.unwrap_or_else(|| {
            shots.finish_blends();
            self.view_of(&shots.layers[0].shot, following, settings)
        });
        self.last_position = Some(view.position());
        Some(view)
    }

    /// `None` if walls leave no way through.
    fn blend(
        &self,
        shots: &mut ShotStack,
        following: &Following,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> Option<View> {
        let avoids_walls = settings.avoids_obstacles() && shots.layers.len() > 1;
        let dt = following.target.motion.dt;
        let pivot = following.framed.clearance.pivot;
        let mut radius = following.framed.clearance.radius;
        let mut view = self.view_of(&shots.layers[0].shot, following, settings);
        for layer in &mut shots.layers[1..] {
            let next = self.view_of(&layer.shot, following, settings);
            let weight = layer.weight();
            let ends = [view.position(), next.position()];
            if avoids_walls && ends[0] != ends[1] {
                for end in ends {
                    let room = world.nearest(end, radius).map_or(radius, |it| it.distance);
                    radius = (tuning::BLEND_SEARCH_RADIUS * room).max(0.01);
                }
                if !layer.detour.search(world, ends, weight, pivot, radius, dt) {
                    return None;
                }
            }
            let rotations = [view.pose.rotation, next.pose.rotation];
            view.pose.rotation = layer.detour.rotation(rotations, weight);
            view.lens.size = lerp(view.lens.size, next.lens.size, weight);
            view = view.at(layer.detour.position(ends, weight));
        }
        let Some(last) = self.last_position.filter(|_| avoids_walls) else {
            return Some(view);
        };
        let radius = tuning::BLEND_MOVE_RADIUS * radius;
        let reached = slide_sphere(world, last, view.position(), radius)?;
        let held_back = (reached - view.position()).norm();
        (held_back <= tuning::MAX_BLEND_HELD_BACK).then(|| view.at(reached))
    }

    fn view_of(&self, shot: &Shot, following: &Following, settings: &RigSettings) -> View {
        let Some(fixed) = shot.fixed else {
            return following.view;
        };
        let lens = Lens {
            size: fixed.size.unwrap_or(settings.lens.size) * shot.zoom,
            ..settings.lens
        };
        let mut pose = fixed.pose;
        if fixed.turns && !lens.is_orthographic {
            let to_focus = following.framed.arm.focus - pose.translation.vector;
            let half_view = lens.half_view(to_focus.norm()).min().max(1e-3);
            let off_target = following.target.dead_zone_offset + self.aim_lag + self.lead;
            let off_target = soft_cap(off_target, tuning::MAX_FIXED_AIM_OFFSET * half_view);
            pose.rotation = look_rotation(to_focus + off_target, yaw_of(&pose.rotation));
        }
        View { pose, lens }
    }
}
