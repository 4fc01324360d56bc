//! How much the view takes in: the shots' zoom, the fit of a group, and the widening with speed.

use crate::{
    camera::{
        easing::{decay, lerp, smoothstep},
        settings::{Fit, RigSettings},
        target::TrackedTarget,
        tuning,
        view::{Lens, View},
    },
    geometry::Vec3,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Zoom {
    /// The multiple that shows every member of a group. `None` after a cut.
    group_fit: Option<f32>,
    /// What speed adds to the field of view, in radians.
    speed_fov: f32,
}

impl Zoom {
    /// The multiple of the offset, and the lens. `rest` is the view at the shots' `zoom`, of a
    /// target at the origin, and `departure` is how far the camera is from there.
    pub fn update(
        &mut self,
        target: &TrackedTarget,
        zoom: f32,
        rest: &View,
        departure: Vec3,
        settings: &RigSettings,
    ) -> (f32, Lens) {
        self.follow_speed(target, settings);
        let goal = group_fit(target.spread, rest, departure, settings);
        let fit = self.ease_group_fit(goal, target);
        let (zoom, lens) = if settings.lens.is_orthographic {
            (zoom * fit, rest.lens.zoomed(fit))
        } else {
            match settings.fit {
                Fit::Distance => (zoom * fit, rest.lens),
                Fit::Zoom => (zoom, rest.lens.zoomed(fit)),
            }
        };
        (zoom, lens.widened(self.speed_fov * settings.motion_effects))
    }

    fn follow_speed(&mut self, target: &TrackedTarget, settings: &RigSettings) {
        let speed = smoothstep(target.motion.velocity.norm() / settings.full_speed);
        let left = if target.is_cut {
            0.0
        } else {
            decay(tuning::SPEED_FOV_RATE, target.motion.dt)
        };
        self.speed_fov = lerp(settings.speed_fov * speed, self.speed_fov, left);
    }

    fn ease_group_fit(&mut self, goal: f32, target: &TrackedTarget) -> f32 {
        let present = self.group_fit.filter(|_| !target.is_cut).unwrap_or(goal);
        let rate = if goal > present {
            tuning::GROUP_ZOOM_OUT_RATE
        } else {
            tuning::GROUP_ZOOM_IN_RATE
        };
        let fit = lerp(goal, present, decay(rate, target.motion.dt));
        *self.group_fit.insert(fit)
    }
}

/// The multiple of the distance, or of the view's size, that shows every point of `spread`.
fn group_fit(spread: &[Vec3], rest: &View, departure: Vec3, settings: &RigSettings) -> f32 {
    if spread.len() < 2 {
        return 1.0;
    }
    let [min, max] = settings.group_zoom_limits;
    spread
        .iter()
        .map(|point| zoom_to_show(point - departure, rest, settings))
        .fold(min, f32::max)
        .min(max)
}

fn zoom_to_show(point: Vec3, rest: &View, settings: &RigSettings) -> f32 {
    let centre = rest.local(Vec3::zeros());
    let point = rest.local(point) - centre;
    let slope = rest.lens.half_view(1.0);
    let for_edge = |(axis, side): (usize, f32)| {
        let extent = side * point[axis] + settings.group_margin;
        let placed = side * centre[axis];
        let needed;
        let given;
        if rest.lens.is_orthographic {
            needed = extent;
            given = slope[axis] - placed;
        } else if settings.fit == Fit::Zoom {
            needed = extent + placed;
            given = slope[axis] * (centre.z + point.z);
        } else {
            needed = extent - slope[axis] * point.z;
            given = slope[axis] * centre.z - placed;
        }
        needed / given.max(1e-3)
    };
    let edges = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)];
    edges.into_iter().map(for_edge).fold(0.0, f32::max)
}
