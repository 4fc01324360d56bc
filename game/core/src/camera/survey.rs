//! The arc and its tried places, for drawing.

use super::{
    arm::{ArcAngles, Arm},
    avoid::Avoidance,
    prediction::{Clearance, Prediction},
    search::arc_lifts,
    surroundings::Surroundings,
    tuning::Tuning,
    vector::Vec3,
};

/// One of the places that the camera tries.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TriedPlace {
    /// In world space.
    pub position: Vec3,
    /// Whether the camera's sphere has a clear way from the target to here.
    pub sees_target: bool,
}

/// What a camera finds around a target that stands still. All points are in world space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The point that is watched: the target's origin plus the look offset.
    pub focus: Vec3,
    /// A line from home to straight above.
    pub arc: Vec<Vec3>,
    /// From home to straight above.
    pub places: Vec<TriedPlace>,
    /// Where the camera would settle.
    pub chosen: Vec3,
}

impl Survey {
    pub(super) fn of(arm: Arm, tuning: &Tuning, world: &mut impl Surroundings) -> Self {
        let clearance = Clearance::around(world, arm.focus, tuning.radius);
        let prediction = Prediction::new(&clearance, arm, arm, 0.0);
        let at = |lift: f32| ArcAngles { lift, swing: 0.0 };
        let mut avoidance = Avoidance::default();
        if tuning.avoid {
            avoidance.snap(world, &prediction, tuning);
        }
        let tried = |lift: f32| TriedPlace {
            position: prediction.now.end(at(lift)),
            sees_target: prediction.reach(world, at(lift), 0.0) >= 1.0,
        };
        let finest = arc_lifts(arm.home, *Tuning::PLACES.end());
        Self {
            focus: arm.focus,
            arc: finest.map(|lift| prediction.now.end(at(lift))).collect(),
            places: arc_lifts(arm.home, tuning.places).map(tried).collect(),
            chosen: avoidance.position(&prediction.now),
        }
    }
}
