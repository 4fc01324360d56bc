//! The arc and its tried places, for drawing.

use super::{
    arm::{ArcAngles, Arm},
    avoid::Avoidance,
    clearance::Clearance,
    plan::arc_lifts,
    prediction::Prediction,
    surroundings::Surroundings,
    tuning::{Tracking, Tuning},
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
    /// A line from home to the top of the climb. Empty for a camera that slides.
    pub arc: Vec<Vec3>,
    /// From home to the top of the climb.
    pub places: Vec<TriedPlace>,
    /// Where the camera would settle.
    pub chosen: Vec3,
}

impl Survey {
    pub(super) fn of(arm: Arm, tuning: &Tuning, world: &mut dyn Surroundings) -> Self {
        if tuning.tracking == Tracking::Slide {
            return Self {
                focus: arm.focus,
                arc: Vec::new(),
                places: Vec::new(),
                chosen: arm.end(ArcAngles::default()),
            };
        }
        let clearance = Clearance::around(world, arm.focus, tuning.radius);
        let prediction = Prediction::still(&clearance, arm);
        let at = ArcAngles::lifted;
        let mut avoidance = Avoidance::default();
        if tuning.avoid {
            avoidance.snap(world, &prediction, tuning);
        }
        let tried = |lift: f32| TriedPlace {
            position: prediction.now().end(at(lift)),
            sees_target: prediction.reach_now(world, at(lift)) >= 1.0,
        };
        let finest = arc_lifts(arm.home, tuning, *Tuning::PLACES.end());
        Self {
            focus: arm.focus,
            arc: finest.map(|lift| prediction.now().end(at(lift))).collect(),
            places: arc_lifts(arm.home, tuning, tuning.places)
                .map(tried)
                .collect(),
            chosen: avoidance.position(prediction.now()),
        }
    }
}
