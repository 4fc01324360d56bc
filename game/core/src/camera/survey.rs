//! The arc and its tried places, for drawing.

use super::{
    arm::{Arm, Place},
    avoid::Avoidance,
    outlook::{Outlook, Room},
    search::arc_lifts,
    Surroundings, Tuning, Vec3,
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
        let room = Room::around(world, arm.focus, tuning.radius);
        let outlook = Outlook::new(&room, arm, arm, 0.0);
        let at = |lift: f32| Place { lift, swing: 0.0 };
        let mut avoidance = Avoidance::default();
        if tuning.avoid {
            avoidance.snap(world, &outlook, tuning);
        }
        let tried = |lift: f32| TriedPlace {
            position: outlook.now.end(at(lift)),
            sees_target: outlook.reach(world, at(lift), 0.0) >= 1.0,
        };
        let finest = arc_lifts(arm.home, *Tuning::PLACES.end());
        Self {
            focus: arm.focus,
            arc: finest.map(|lift| outlook.now.end(at(lift))).collect(),
            places: arc_lifts(arm.home, tuning.places).map(tried).collect(),
            chosen: avoidance.position(&outlook.now),
        }
    }
}
