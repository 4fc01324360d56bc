//! Final collision clamp: keeps the camera out of colliders, and never moves it through one.

use crate::{
    camera::{easing::decay, framing::Clearance, tuning},
    geometry::{free_fraction, has_line_of_sight, slide_sphere, CollisionWorld, Vec3},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Clamped {
    /// The camera may be here, and sees the target.
    Free(Vec3),
    /// The camera has to stop here, at this fraction of the way out.
    Shortened(Vec3, f32),
    /// The camera may be here, but the target is hidden.
    Hidden(Vec3),
    /// The camera cannot get there from where it was.
    CutOff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct CollisionClamp {
    /// The camera's position at the last tick.
    last: Vec3,
    /// How far sliding along an obstacle has held the camera back.
    drag: Vec3,
}

impl CollisionClamp {
    /// Starts again as near to `planned` as can be reached from the target. Returns that position,
    /// and its fraction of the way out.
    pub fn cut(
        &mut self,
        world: &mut dyn CollisionWorld,
        clearance: &Clearance,
        planned: Vec3,
    ) -> (Vec3, f32) {
        let fraction = free_fraction(world, clearance.pivot, planned, clearance.radius);
        self.rest_at(clearance.pivot.lerp(&planned, fraction));
        (self.last, fraction)
    }

    /// Takes a position that is known to be clear.
    pub fn rest_at(&mut self, position: Vec3) {
        self.last = position;
        self.drag = Vec3::zeros();
    }

    pub fn shift_origin(&mut self, shift: Vec3) {
        self.last += shift;
    }

    pub fn update(
        &mut self,
        world: &mut dyn CollisionWorld,
        clearance: &Clearance,
        planned: Vec3,
        dt: f32,
    ) -> Clamped {
        let radius = clearance.radius;
        self.drag *= decay(tuning::WALL_DRAG_RATE, dt);
        let wanted = planned + self.drag;
        let fraction = free_fraction(world, clearance.pivot, wanted, radius);
        if fraction >= 1.0 {
            self.last = wanted;
            return Clamped::Free(wanted);
        }
        let position = if free_fraction(world, self.last, wanted, radius) >= 1.0 {
            wanted
        } else {
            let nearer = clearance.pivot.lerp(&wanted, fraction);
            if (nearer - wanted).norm() <= tuning::MAX_INSTANT_PULL_IN * radius {
                self.drag *= fraction;
                self.last = nearer;
                return Clamped::Shortened(nearer, fraction);
            }
            match slide_sphere(world, self.last, wanted, radius) {
                Some(slid) if (slid - planned).norm() < tuning::MAX_WALL_DRAG * radius => slid,
                _ => return Clamped::CutOff,
            }
        };
        self.last = position;
        self.drag = position - planned;
        if has_line_of_sight(world, position, clearance.sight_point) {
            Clamped::Free(position)
        } else {
            Clamped::Hidden(position)
        }
    }
}

/// Thin things do not steer the camera, but its lens steps round them. The step is across the
/// view and within the sphere that was checked, so it changes neither distance nor safety.
pub(super) fn sidestep_thin(
    world: &mut dyn CollisionWorld,
    clearance: &Clearance,
    position: Vec3,
) -> Vec3 {
    const STEPS: usize = 8;
    let lens = clearance.radius / tuning::LENS_RADII;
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
    (1..=STEPS)
        .map(|step| (clearance.radius - lens) * step as f32 / STEPS as f32)
        .flat_map(|length| [across, -across, up, -up].map(|way| position + way * length))
        .find(|aside| !world.touches_thin(*aside, lens))
        .unwrap_or(position)
}
