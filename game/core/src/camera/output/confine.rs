//! The final clamp to the bounds. Framing aims inside them, but avoidance, a blend or a shake may
//! have left them since. Each camera goes through one of these two functions, once.

use crate::{
    camera::{framing::FramedView, settings::RigSettings, target::TrackedTarget, view::View},
    geometry::{slide_sphere, CollisionWorld, Vec2, Vec3},
};

/// For a camera that faces its target: the camera itself stays inside.
pub(super) fn confine_camera(
    view: View,
    framed: &FramedView,
    settings: &RigSettings,
    world: &mut dyn CollisionWorld,
) -> View {
    if !settings.avoids_obstacles() {
        // Nothing has moved the camera off the arc, which is inside.
        return view;
    }
    let inside = framed.bounds.clamp_point(view.position());
    view.at(move_among_walls(view.position(), inside, framed, world))
}

/// For a camera that slides: the edges of its picture stay inside, and on whole pixels if the
/// designer asked for that. `clear` is a position nearby that is outside walls.
pub(super) fn confine_picture(
    view: View,
    clear: Vec3,
    target: &TrackedTarget,
    framed: &FramedView,
    settings: &RigSettings,
    world: &mut dyn CollisionWorld,
) -> View {
    let followed_point = framed.arm.focus + target.dead_zone_offset;
    let clamp = |position: Vec3| framed.bounds.clamp_view(&view.at(position), followed_point);
    let inside = view.at(clamp(view.position()));
    if settings.avoids_obstacles() {
        view.at(move_among_walls(clear, inside.position(), framed, world))
    } else if settings.pixel_snap {
        view.at(snap_to_pixels(&inside, clamp))
    } else {
        inside
    }
}

/// Where a wall leaves no way to `to`, the wall wins.
fn move_among_walls(
    from: Vec3,
    to: Vec3,
    framed: &FramedView,
    world: &mut dyn CollisionWorld,
) -> Vec3 {
    if (to - from).norm() <= 1e-4 {
        return from;
    }
    slide_sphere(world, from, to, framed.clearance.radius).unwrap_or(from)
}

/// The nearest position at which the edges of an orthographic view lie on whole pixels, so that
/// sprites do not shimmer as it scrolls. Staying where `clamp` allows comes first.
fn snap_to_pixels(view: &View, clamp: impl Fn(Vec3) -> Vec3) -> Vec3 {
    let Some([width, height]) = view.lens.pixels.filter(|_| view.lens.is_orthographic) else {
        return view.position();
    };
    let half = view.lens.half_view(0.0);
    let pixel = Vec2::new(half.x / width as f32, half.y / height as f32) * 2.0;
    let corner = (half - view.local(Vec3::zeros()).xy()).component_div(&pixel);
    let candidate = |[right, up]: [f32; 2]| {
        let whole = corner.map(f32::floor) + Vec2::new(right, up);
        let step = (whole - corner).component_mul(&pixel);
        let position = view.position() + view.pose.rotation * step.push(0.0);
        let inside = clamp(position);
        let cost = 1e3 * (inside - position).abs().sum() + step.norm();
        (cost, inside)
    };
    let candidates = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].map(candidate);
    let best = candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(view.position(), |(_, position)| position)
}
