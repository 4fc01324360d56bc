//! The path of a blend from one view to another: straight, or bent round what lies between them.

use crate::{
    camera::{
        easing::{decay, lerp, wrap_angle},
        tuning,
    },
    geometry::{yaw_of, yaw_rotation, CapsuleSweep, CollisionWorld, Rotation, Vec3},
};

/// A path is checked as this many straight pieces.
const PIECES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Bend {
    /// From the middle of the straight path to the middle of this one.
    offset: Vec3,
    /// From 0 for a curve to 1 for a corner.
    sharpness: f32,
}

impl Bend {
    fn curve(offset: Vec3) -> Self {
        Self {
            offset,
            sharpness: 0.0,
        }
    }

    fn corner(offset: Vec3) -> Self {
        Self {
            offset,
            sharpness: 1.0,
        }
    }

    fn point(&self, [from, to]: [Vec3; 2], fraction: f32) -> Vec3 {
        let curve = 4.0 * fraction * (1.0 - fraction);
        let corner = 1.0 - (2.0 * fraction - 1.0).abs();
        from.lerp(&to, fraction) + self.offset * lerp(curve, corner, self.sharpness)
    }
}

/// What one blend remembers of its path.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::camera) struct Detour {
    bend: Bend,
    /// The bend that `bend` is changing to. `None` until there has been a search.
    goal: Option<Bend>,
    /// The change of yaw, kept so that a half turn does not change sides on the way.
    turn: f32,
}

impl Detour {
    pub fn position(&self, ends: [Vec3; 2], fraction: f32) -> Vec3 {
        self.bend.point(ends, fraction)
    }

    /// Interpolates the yaw and the tilt separately, which keeps the horizon level.
    pub fn rotation(&mut self, [from, to]: [Rotation; 2], fraction: f32) -> Rotation {
        if from == to {
            return to;
        }
        let from_yaw = yaw_of(&from);
        let to_yaw = yaw_of(&to);
        self.turn += wrap_angle(to_yaw - from_yaw - self.turn);
        let from_tilt = yaw_rotation(-from_yaw) * from;
        let to_tilt = yaw_rotation(-to_yaw) * to;
        let tilt = from_tilt.try_slerp(&to_tilt, fraction, 1e-6);
        yaw_rotation(from_yaw + self.turn * fraction) * tilt.unwrap_or(to_tilt)
    }

    /// Keeps the path clear from `fraction` on, for a sphere of `radius`. Views of one target can
    /// always be joined by way of `pivot`, the free space at the target. False if there is no path.
    pub fn search(
        &mut self,
        world: &mut dyn CollisionWorld,
        ends: [Vec3; 2],
        fraction: f32,
        pivot: Vec3,
        radius: f32,
        dt: f32,
    ) -> bool {
        let first_piece = (fraction * PIECES as f32) as usize;
        let is_clear = |bend: &Bend| {
            let at = |piece: usize| bend.point(ends, piece as f32 / PIECES as f32);
            (first_piece..PIECES).all(|piece| {
                let sweep = CapsuleSweep::sphere(at(piece), at(piece + 1), radius);
                world.sweep(&sweep).is_none()
            })
        };
        let mut candidates = self.goal.into_iter().chain(bends(ends, pivot));
        let Some(goal) = candidates.find(is_clear) else {
            return false;
        };
        let present = if self.goal.is_some() { self.bend } else { goal };
        let left = decay(tuning::DETOUR_CHANGE_RATE, dt);
        self.bend = Bend {
            offset: goal.offset.lerp(&present.offset, left),
            sharpness: lerp(goal.sharpness, present.sharpness, left),
        };
        self.goal = Some(goal);
        true
    }
}

/// The gentlest first: straight; towards the target, over the top and round either side; and last,
/// by way of the target itself.
fn bends([from, to]: [Vec3; 2], pivot: Vec3) -> impl Iterator<Item = Bend> {
    let inwards = pivot - from.lerp(&to, 0.5);
    let up = Vec3::y() * (to - from).norm();
    let side = (to - from).cross(&Vec3::y());
    let curves = tuning::DETOUR_BENDS
        .into_iter()
        .flat_map(move |size| [inwards, up, side, -side].map(|way| Bend::curve(way * size)));
    let [.., widest] = tuning::DETOUR_BENDS;
    let by_the_target = [
        Bend::curve(inwards),
        Bend::corner(inwards * widest),
        Bend::corner(inwards),
    ];
    std::iter::once(Bend::default())
        .chain(curves)
        .chain(by_the_target)
}
