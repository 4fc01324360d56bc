//! Turns world points into places in the viewport.

use fyrox::core::algebra::{Matrix4, Vector2, Vector3, Vector4};

/// Lines are cut a little outside the viewport, so that their thickness does not show the cut.
const BORDER: f32 = 1.1;

/// What the editor's camera sees. Places are in UI units, from the viewport's top left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub view_projection: Matrix4<f32>,
    pub size: Vector2<f32>,
}

impl Viewport {
    /// `None` for a point that is out of sight.
    pub fn point(&self, point: Vector3<f32>) -> Option<Vector2<f32>> {
        let clip = self.view_projection * point.push(1.0);
        let inside = margins(clip).iter().all(|&margin| margin >= 0.0);
        inside.then(|| self.place(clip))
    }

    /// The part of a line that is in sight.
    pub fn line(&self, ends: [Vector3<f32>; 2]) -> Option<[Vector2<f32>; 2]> {
        let [from, to] = ends.map(|end| self.view_projection * end.push(1.0));
        let mut enter = 0.0_f32;
        let mut leave = 1.0_f32;
        for (before, after) in margins(from).into_iter().zip(margins(to)) {
            match (before >= 0.0, after >= 0.0) {
                (true, true) => {}
                (false, false) => return None,
                (false, true) => enter = enter.max(before / (before - after)),
                (true, false) => leave = leave.min(before / (before - after)),
            }
        }
        let places = [enter, leave].map(|share| self.place(from.lerp(&to, share)));
        (enter < leave && (places[1] - places[0]).norm().is_finite()).then_some(places)
    }

    fn place(&self, clip: Vector4<f32>) -> Vector2<f32> {
        Vector2::new(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w).component_mul(&self.size) / 2.0
    }
}

/// How far inside the near plane and each side a point is.
fn margins(clip: Vector4<f32>) -> [f32; 5] {
    let side = BORDER * clip.w;
    [
        clip.w + clip.z,
        side + clip.x,
        side - clip.x,
        side + clip.y,
        side - clip.y,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::FRAC_PI_2;

    /// Looks down -Z.
    fn view() -> Viewport {
        Viewport {
            view_projection: Matrix4::new_perspective(1.0, FRAC_PI_2, 0.1, 100.0),
            size: Vector2::new(200.0, 200.0),
        }
    }

    #[test]
    fn only_points_in_sight_have_a_place() {
        let place = view().point(Vector3::new(1.0, 1.0, -2.0)).unwrap();
        assert!((place - Vector2::new(150.0, 50.0)).norm() < 1e-3);
        assert_eq!(view().point(Vector3::new(1.0, 1.0, 2.0)), None);
        assert_eq!(view().point(Vector3::new(9.0, 0.0, -2.0)), None);
        assert_eq!(view().point(Vector3::repeat(f32::NAN)), None);
    }

    #[test]
    fn a_line_that_passes_the_camera_leaves_by_the_nearer_side() {
        let ends = [Vector3::new(1.0, 0.0, -4.0), Vector3::new(1.0, 0.0, 4.0)];
        let [from, to] = view().line(ends).unwrap();
        assert!((from - Vector2::new(125.0, 100.0)).norm() < 1e-3);
        assert!((to - Vector2::new(210.0, 100.0)).norm() < 1e-2);
        assert_eq!(view().line([ends[1], 2.0 * ends[1]]), None);
        assert_eq!(view().line([ends[0], Vector3::repeat(f32::NAN)]), None);
    }
}
