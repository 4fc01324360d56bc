//! Where the target is heading, and how long each place will keep it in view.

use super::{
    arm::{ArcAngles, Arm},
    surroundings::{push_clear, RodSweep, Surroundings},
    vector::Vec3,
};

// Each stage keeps a little further from walls than the next, so that none trips the next one.
const PIVOT_MARGIN: f32 = 1.3;
const TRAVEL_MARGIN: f32 = 1.22;
const SEARCH_MARGIN: f32 = 1.15;

/// The free space at the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clearance {
    /// The focus, moved clear of what it touches: an origin is often on the floor.
    pub pivot: Vec3,
    /// The camera's radius, or less in a gap too narrow for it.
    pub radius: f32,
    /// The point whose visibility counts: the focus, just off any surface that it lies on.
    pub mark: Vec3,
    /// Whether the focus is inside an obstacle, and so hidden from everywhere.
    pub is_buried: bool,
}

impl Clearance {
    pub fn around(world: &mut impl Surroundings, focus: Vec3, radius: f32) -> Self {
        /// A point this near to a surface lies on it.
        const ON_SURFACE: f32 = 0.05;
        // A surface with no inside cannot tell which side a point that lies in it belongs to.
        let start = focus + Vec3::y() * (0.02 * radius);
        let mut clearance = Self {
            pivot: focus,
            radius,
            mark: focus,
            is_buried: false,
        };
        for share in [1.0, 0.7, 0.5, 0.3, 0.15] {
            clearance.radius = share * radius;
            let Some(cleared) = push_clear(world, start, clearance.radius * PIVOT_MARGIN) else {
                continue;
            };
            if cleared.pushes == 0 {
                break;
            }
            let depth = (-cleared.first_distance).max(0.0);
            let mark = start + (cleared.point - start).cap_magnitude(depth + ON_SURFACE / 2.0);
            // One surface may have pushed it through another.
            if cleared.pushes == 1 || depth > 0.0 || sees(world, cleared.point, mark) {
                (clearance.pivot, clearance.mark) = (cleared.point, mark);
                clearance.is_buried = depth > ON_SURFACE;
                break;
            }
        }
        clearance
    }

    /// How far the target will get at `velocity`, sliding along what it meets, and in what time.
    pub fn travel(
        &self,
        world: &mut impl Surroundings,
        focus: Vec3,
        velocity: Vec3,
        seconds: f32,
    ) -> (Vec3, f32) {
        /// Slower motion is fidgeting, and the camera's radius is warning enough for it.
        const IDLE_SPEED: f32 = 0.4;
        let speed = velocity.norm();
        if speed <= IDLE_SPEED || seconds <= 0.0 {
            return (Vec3::zeros(), seconds);
        }
        let mut travel = velocity * seconds * ((speed - IDLE_SPEED) / IDLE_SPEED).min(1.0);
        let mut first_hit = |travel: Vec3| {
            world.sweep(&RodSweep {
                seconds: [0.0, seconds],
                ..RodSweep::sphere(self.pivot, self.pivot + travel, self.radius * TRAVEL_MARGIN)
            })
        };
        if let Some(away) = (self.pivot - focus).try_normalize(1e-6) {
            travel -= away * travel.dot(&away).min(0.0);
        } else if let Some(hit) = first_hit(travel) {
            let blocked = travel.dot(&hit.normal).min(0.0) * (1.0 - hit.fraction);
            travel -= hit.normal * (blocked - 0.03 * self.radius);
        } else {
            return (travel, seconds);
        }
        let share = first_hit(travel).map_or(1.0, |hit| hit.fraction);
        (travel * share, seconds * share)
    }
}

pub(super) fn sees(world: &mut impl Surroundings, eye: Vec3, mark: Vec3) -> bool {
    world.sweep(&RodSweep::sphere(mark, eye, 0.0)).is_none()
}

/// The arc as it is now, and as it will be `seconds` from now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prediction {
    pub now: Arm,
    pub soon: Arm,
    pub seconds: f32,
    pub radius: f32,
}

impl Prediction {
    pub fn new(clearance: &Clearance, mut now: Arm, mut soon: Arm, seconds: f32) -> Self {
        now.pivot = clearance.pivot;
        soon.pivot = clearance.pivot + (soon.focus - now.focus);
        Self {
            now,
            soon,
            seconds,
            radius: clearance.radius * SEARCH_MARGIN,
        }
    }

    /// The share of the prediction for which `place`, at no more than `length`, stays clear: 0 if it
    /// is blocked now, 1 if it lasts.
    pub fn clear_for(&self, world: &mut impl Surroundings, place: ArcAngles, length: f32) -> f32 {
        let sweep = self.rod(place, length);
        world.sweep(&sweep).map_or(1.0, |hit| hit.fraction)
    }

    /// Whether `place`, at no more than `length`, stays clear for the first `share` of the prediction.
    pub fn stays_clear(
        &self,
        world: &mut impl Surroundings,
        place: ArcAngles,
        length: f32,
        share: f32,
    ) -> bool {
        let mut sweep = self.rod(place, length);
        sweep.to = sweep.ends_at(share);
        sweep.seconds[1] *= share;
        world.sweep(&sweep).is_none()
    }

    /// The share of the way to `place` that is free, at `share` of the prediction.
    pub fn reach(&self, world: &mut impl Surroundings, place: ArcAngles, share: f32) -> f32 {
        let [pivot, end] = self.rod(place, f32::INFINITY).ends_at(share);
        let sweep = RodSweep {
            seconds: [share * self.seconds; 2],
            ..RodSweep::sphere(pivot, end, self.radius)
        };
        world.sweep(&sweep).map_or(1.0, |hit| hit.fraction)
    }

    /// The share of the prediction that `seconds` are.
    pub fn share_of(&self, seconds: f32) -> f32 {
        (seconds / self.seconds.max(1e-3)).min(1.0)
    }

    fn rod(&self, place: ArcAngles, length: f32) -> RodSweep {
        let ends = |arm: &Arm| [arm.pivot, arm.point(place, length)];
        RodSweep {
            from: ends(&self.now),
            to: ends(&self.soon),
            radius: self.radius,
            seconds: [0.0, self.seconds],
        }
    }
}
