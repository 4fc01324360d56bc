//! The last word on position: outside geometry, and never through a wall.

use super::{
    clearance::Clearance,
    ease::decay,
    surroundings::{push_clear, sees, Surroundings},
    sweep::RodSweep,
    vector::Vec3,
};

/// The share of its radius by which the camera stops short of a touch.
const SKIN: f32 = 0.02;
/// In radii: the most that it is brought in at once, and the most that sliding may hold it back.
const MOST_SHORTENING: f32 = 0.8;
const MOST_DRAG: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Clamped {
    /// The camera may be here, and sees the target.
    Free(Vec3),
    /// It has to stop here, at this share of the way out.
    Shortened(Vec3, f32),
    /// It may be here, but the target is hidden.
    Hidden(Vec3),
    /// It cannot get there from where it was.
    CutOff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CollisionClamp {
    last: Vec3,
    /// How far sliding along an obstacle has held the camera back.
    drag: Vec3,
}

impl CollisionClamp {
    const DRAG_RATE: f32 = 6.0;

    /// Starts again as near to `wanted` as can be reached from the target.
    pub fn cut(
        &mut self,
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        wanted: Vec3,
    ) -> (Vec3, f32) {
        let share = free_share(world, clearance.pivot, wanted, clearance.radius);
        self.rest_at(clearance.pivot.lerp(&wanted, share));
        (self.last, share)
    }

    /// Takes a position that is known to be clear.
    pub fn rest_at(&mut self, position: Vec3) {
        (self.last, self.drag) = (position, Vec3::zeros());
    }

    pub fn shift(&mut self, by: Vec3) {
        self.last += by;
    }

    pub fn check(
        &mut self,
        world: &mut dyn Surroundings,
        clearance: &Clearance,
        undragged: Vec3,
        seconds: f32,
    ) -> Clamped {
        self.drag *= decay(Self::DRAG_RATE, seconds);
        let wanted = undragged + self.drag;
        let share = free_share(world, clearance.pivot, wanted, clearance.radius);
        if share >= 1.0 {
            self.last = wanted;
            return Clamped::Free(wanted);
        }
        let position = if free_share(world, self.last, wanted, clearance.radius) >= 1.0 {
            wanted
        } else {
            let nearer = clearance.pivot.lerp(&wanted, share);
            if (nearer - wanted).norm() <= MOST_SHORTENING * clearance.radius {
                self.drag *= share;
                self.last = nearer;
                return Clamped::Shortened(nearer, share);
            }
            match slide_sphere(world, self.last, wanted, clearance.radius) {
                Some(slid) if (slid - undragged).norm() < MOST_DRAG * clearance.radius => slid,
                _ => return Clamped::CutOff,
            }
        };
        (self.last, self.drag) = (position, position - undragged);
        if sees(world, position, clearance.mark) {
            Clamped::Free(position)
        } else {
            Clamped::Hidden(position)
        }
    }
}

/// The share of the way that a sphere can go, less a skin if it is stopped.
fn free_share(world: &mut dyn Surroundings, from: Vec3, to: Vec3, radius: f32) -> f32 {
    let skin = SKIN * radius / (to - from).norm().max(1e-6);
    let hit = world.sweep(&RodSweep::sphere(from, to, radius));
    hit.map_or(1.0, |hit| (hit.fraction - skin).max(0.0))
}

/// Moves a sphere towards `to`, along whatever it meets. `None` if something has engulfed it.
pub(super) fn slide_sphere(
    world: &mut dyn Surroundings,
    from: Vec3,
    to: Vec3,
    radius: f32,
) -> Option<Vec3> {
    let mut position = push_clear(world, from, radius * (1.0 + SKIN))?.point;
    if (position - from).norm() > radius {
        return None;
    }
    let mut remaining = to - position;
    for _ in 0..3 {
        let Some(hit) = world.sweep(&RodSweep::sphere(position, position + remaining, radius))
        else {
            return Some(position + remaining);
        };
        let skin = SKIN * radius / remaining.norm().max(1e-6);
        let share = (hit.fraction - skin).max(0.0);
        position += remaining * share;
        remaining *= 1.0 - share;
        remaining -= hit.normal * (1.01 * remaining.dot(&hit.normal).min(0.0));
    }
    Some(position)
}

/// Thin things do not steer the camera, but its lens steps round them. The step is across the
/// view and within the sphere that was checked, so it changes neither distance nor safety.
pub(super) fn sidestep_thin(
    world: &mut dyn Surroundings,
    clearance: &Clearance,
    position: Vec3,
) -> Vec3 {
    const STEPS: usize = 8;
    let lens = clearance.radius / 6.0;
    if !world.touches_thin(position, lens) {
        return position;
    }
    let outwards = (position - clearance.pivot)
        .try_normalize(1e-6)
        .unwrap_or(Vec3::y());
    let across = outwards
        .cross(&Vec3::y())
        .try_normalize(1e-3)
        .unwrap_or(Vec3::x());
    let up = across.cross(&outwards);
    let lengths = (1..=STEPS).map(|step| (clearance.radius - lens) * step as f32 / STEPS as f32);
    lengths
        .flat_map(|length| [across, -across, up, -up].map(|way| position + way * length))
        .find(|aside| !world.touches_thin(*aside, lens))
        .unwrap_or(position)
}
