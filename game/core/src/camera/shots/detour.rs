//! The way from one view to another: straight, or bent round what lies between them.

use super::{
    ease::{decay, wrap},
    surroundings::Surroundings,
    sweep::RodSweep,
    vector::{yaw_of, yawed, Rotation, Vec3},
};

/// The rate at which a bend changes, when the ends have moved and the old one is blocked.
const BEND_RATE: f32 = 8.0;
/// A way is checked as this many straight pieces.
const PIECES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
struct Bend {
    /// From the middle of the straight way to the middle of this one.
    aside: Vec3,
    /// From 0 for a curve to 1 for a corner.
    sharpness: f32,
}

impl Bend {
    fn point(&self, [from, to]: [Vec3; 2], share: f32) -> Vec3 {
        let (curve, corner) = (4.0 * share * (1.0 - share), 1.0 - (2.0 * share - 1.0).abs());
        from.lerp(&to, share) + self.aside * (curve + (corner - curve) * self.sharpness)
    }
}

/// What one blend remembers of its way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detour {
    /// The bend in use, and the one that it is changing to. `None` until there has been a search.
    bends: Option<[Bend; 2]>,
    /// The turn about the vertical, so that a half turn does not change sides on the way.
    turn: f32,
}

impl Detour {
    pub fn position(&self, ends: [Vec3; 2], share: f32) -> Vec3 {
        self.bends.unwrap_or_default()[0].point(ends, share)
    }

    /// Turns about the vertical and tilts separately, which keeps the horizon level.
    pub fn rotation(&mut self, [from, to]: [Rotation; 2], share: f32) -> Rotation {
        if from == to {
            return to;
        }
        let (first, last) = (yaw_of(&from), yaw_of(&to));
        self.turn += wrap(last - first - self.turn);
        let (from, to) = (yawed(-first) * from, yawed(-last) * to);
        let tilt = from.try_slerp(&to, share, 1e-6).unwrap_or(to);
        yawed(first + self.turn * share) * tilt
    }

    /// Keeps the way clear from `share` on, for a sphere of `radius`. Views of one target can
    /// always be joined by way of `pivot`, the free space at it. False if there is no way.
    pub fn search(
        &mut self,
        world: &mut dyn Surroundings,
        ends: [Vec3; 2],
        share: f32,
        (pivot, radius): (Vec3, f32),
        seconds: f32,
    ) -> bool {
        let is_clear = |bend: &Bend| {
            let at = |piece: usize| bend.point(ends, piece as f32 / PIECES as f32);
            ((share * PIECES as f32) as usize..PIECES).all(|piece| {
                (world.sweep(&RodSweep::sphere(at(piece), at(piece + 1), radius))).is_none()
            })
        };
        let mut candidates = (self.bends.map(|it| it[1]).into_iter()).chain(bends(ends, pivot));
        let Some(goal) = candidates.find(is_clear) else {
            return false;
        };
        let (present, left) = (
            self.bends.map_or(goal, |it| it[0]),
            decay(BEND_RATE, seconds),
        );
        let present = Bend {
            aside: goal.aside.lerp(&present.aside, left),
            sharpness: goal.sharpness + (present.sharpness - goal.sharpness) * left,
        };
        self.bends = Some([present, goal]);
        true
    }
}

/// The gentlest first: towards the target, over the top, and round either side.
fn bends([from, to]: [Vec3; 2], pivot: Vec3) -> impl Iterator<Item = Bend> {
    let (inwards, length) = (pivot - from.lerp(&to, 0.5), (to - from).norm());
    let side = (to - from).cross(&Vec3::y());
    let curves = [0.25, 0.5, 0.8].into_iter().flat_map(move |share| {
        [inwards, Vec3::y() * length, side, -side].map(|way| (way * share, 0.0))
    });
    let through = [(inwards, 0.0), (inwards * 0.8, 1.0), (inwards, 1.0)];
    ([(Vec3::zeros(), 0.0)]
        .into_iter()
        .chain(curves)
        .chain(through))
    .map(|(aside, sharpness)| Bend { aside, sharpness })
}
