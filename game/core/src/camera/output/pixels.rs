//! Puts an orthographic view on whole pixels, so that sprites do not shimmer as it scrolls.

use super::{
    confine::Confinement,
    lens::View,
    vector::{Vec2, Vec3},
};

/// The nearest position at which the edges of `view` lie on whole pixels. Bounds come first.
pub(super) fn snapped(view: &View, confinement: &Confinement, focus: Vec3) -> Vec3 {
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
        let confined = confinement.of_view(&view.at(position), focus);
        (
            1e3 * (confined - position).abs().sum() + step.norm(),
            confined,
        )
    };
    let candidates = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].map(candidate);
    let best = candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(view.position(), |(_, position)| position)
}
