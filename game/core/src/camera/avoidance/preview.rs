//! The arc and its tried places, for drawing.

use super::{plan::ArcPlan, prediction::Prediction, search::arc_lifts};
use crate::{
    camera::{
        framing::{ArcAngles, Arm, Clearance},
        settings::{RigSettings, Tracking},
    },
    geometry::{CollisionWorld, Vec3},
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
pub struct ArcPreview {
    /// The point that is watched: the target's origin plus the look offset.
    pub focus: Vec3,
    /// A line from home to the top of the climb. Empty for a camera that slides.
    pub points: Vec<Vec3>,
    /// From home to the top of the climb.
    pub places: Vec<TriedPlace>,
    /// Where the camera would settle.
    pub chosen: Vec3,
}

impl ArcPreview {
    pub(in crate::camera) fn new(
        arm: Arm,
        settings: &RigSettings,
        world: &mut dyn CollisionWorld,
    ) -> Self {
        if settings.tracking == Tracking::Slide {
            return Self {
                focus: arm.focus,
                points: Vec::new(),
                places: Vec::new(),
                chosen: arm.end(ArcAngles::HOME),
            };
        }
        let clearance = Clearance::around(world, arm.focus, settings.radius);
        let prediction = Prediction::still(&clearance, arm);
        let mut plan = ArcPlan::default();
        if settings.avoid {
            plan.cut(world, &prediction, settings);
        }
        let arm = prediction.now();
        let along_arc = |count: usize| arc_lifts(arm.home, settings, count).map(ArcAngles::lifted);
        let points = along_arc(*RigSettings::PLACES.end()).map(|angles| arm.end(angles));
        let places = along_arc(settings.places).map(|angles| TriedPlace {
            position: arm.end(angles),
            sees_target: prediction.is_clear(world, angles),
        });
        Self {
            focus: arm.focus,
            points: points.collect(),
            places: places.collect(),
            chosen: plan.position(arm),
        }
    }
}
