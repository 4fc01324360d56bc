//! Keeps a camera, or the edges of its view, inside a box.

use super::{bounds::Bounds, lens::View, vector::Vec3};
use crate::Pose;

/// A view does not cross the faces of a box that it looks along more nearly than this cosine.
const LEAST_CROSSING: f32 = 0.2;

/// A box, or part of a blend from no box to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Confinement {
    bounds: Bounds,
    /// The share of the way into the box that the camera is brought.
    strength: f32,
}

impl Confinement {
    pub const NONE: Self = Self {
        bounds: Bounds::EMPTY,
        strength: 0.0,
    };

    pub fn new(bounds: Option<Bounds>) -> Self {
        bounds.map_or(Self::NONE, |bounds| Self {
            bounds,
            strength: 1.0,
        })
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        let (kept, gained) = (self.strength * (1.0 - share), other.strength * share);
        let (from, to) = (self.bounds, other.bounds);
        let bounds = if gained <= 0.0 || from == to {
            from
        } else if kept <= 0.0 {
            to
        } else {
            let share = gained / (kept + gained);
            Bounds {
                low: from.low.lerp(&to.low, share),
                high: from.high.lerp(&to.high, share),
            }
        };
        let strength = self.strength + (other.strength - self.strength) * share;
        Self { bounds, strength }
    }

    /// The nearest place to `point` that is inside.
    #[inline]
    pub fn of_point(&self, point: Vec3) -> Vec3 {
        if self.strength <= 0.0 {
            return point;
        }
        let inside = point.sup(&self.bounds.low).inf(&self.bounds.high);
        point + (inside - point) * self.strength
    }

    /// The nearest position from which `view` shows nothing beyond the box, or that centres a box
    /// which is too small. The view is measured in the plane of the box that is nearest to `focus`.
    /// A view that reaches the horizon has no edge there, so then the camera itself is kept inside.
    pub fn of_view(&self, view: &View, focus: Vec3) -> Vec3 {
        let mut position = view.position();
        if self.strength <= 0.0 {
            return position;
        }
        let Bounds { low, high } = self.bounds;
        let normal = self.normal_axis(view);
        let level = focus[normal].min(high[normal]).max(low[normal]);
        let Some(seen) = footprint(view, normal, level - position[normal]) else {
            return self.of_point(position);
        };
        for axis in (0..3).filter(|axis| *axis != normal) {
            let (least, most) = (low[axis] - seen.low[axis], high[axis] - seen.high[axis]);
            let inside = if least <= most {
                position[axis].clamp(least, most)
            } else {
                (least + most) / 2.0
            };
            position[axis] = inside + (position[axis] - inside) * (1.0 - self.strength);
        }
        position
    }

    /// The thinnest way through the box, among those that the view looks along: depth for a
    /// side-scroller, and height for a view from above.
    fn normal_axis(&self, view: &View) -> usize {
        let (ahead, size) = (view.pose.rotation * Vec3::z(), self.bounds.size());
        let crossed = [1, 2, 0].into_iter();
        (crossed.filter(|axis| ahead[*axis].abs() > LEAST_CROSSING))
            .min_by(|a, b| size[*a].total_cmp(&size[*b]))
            .unwrap_or(2)
    }
}

/// Around what the camera sees of a plane that is `away` along the axis `normal`, relative to the
/// camera.
fn footprint(view: &View, normal: usize, away: f32) -> Option<Bounds> {
    let pose = Pose::from_parts(Vec3::zeros().into(), view.pose.rotation);
    let (mut corners, further) = (view.lens.corners(&pose, 0.0), view.lens.corners(&pose, 1.0));
    for (corner, further) in corners.iter_mut().zip(further) {
        let way = match view.lens.is_orthographic {
            true => pose.rotation * Vec3::z(),
            false => further,
        };
        let distance = (away - corner[normal]) / way[normal];
        if !distance.is_finite() || (distance < 0.0 && !view.lens.is_orthographic) {
            return None;
        }
        *corner += way * distance;
    }
    Some(Bounds::around(&corners, 0.0))
}
