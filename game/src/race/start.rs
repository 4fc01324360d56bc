//! Where the racer starts: holding it there whatever controls it, and taking it back for Retry.

use super::{
    context::RaceContext,
    hold::Hold,
    level_start::{starting_pose, LevelStart},
    racers::{add_racer, racer},
};
use crate::world::teleport_joined;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit_core::Pose;

/// The pose of the racer's body, in the course's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(crate) struct StartPlace {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

#[derive(Default)]
pub(crate) struct RaceStart {
    /// `None` until there has been a target.
    pub place: Option<StartPlace>,
    /// `None` until there has been a course too.
    pub level: Option<LevelStart>,
    /// Until the first try is under way, a teleport chooses where the racer starts.
    is_fixed: bool,
    /// The one that the scene has been told of.
    racer: Handle<Node>,
}

impl RaceStart {
    /// Both are `None` unless a saved game had them.
    pub fn new(place: Option<StartPlace>, level: Option<LevelStart>) -> Self {
        Self {
            is_fixed: place.is_some(),
            place,
            level,
            racer: Handle::NONE,
        }
    }

    /// Notes the start, and holds the racer there during a countdown.
    pub(super) fn update(&mut self, teleported: bool, has_course: bool, context: &mut RaceContext) {
        let racer = racer(context);
        let is_held = context.race.is_counting_down();
        if self.place.is_none() || (teleported && is_held && !self.is_fixed) {
            self.place = StartPlace::of(racer, context);
            if let Some(level) = &mut self.level {
                level.forget_parts_of(racer, context.graph);
            }
        }
        if has_course && context.graph.is_valid_handle(racer) {
            if self.level.is_none() {
                self.level = Some(LevelStart::remember(racer, context));
            }
            if std::mem::replace(&mut self.racer, racer) != racer {
                add_racer(context.graph, racer);
            }
        }
        if let Some(place) = self.place.filter(|_| is_held) {
            Hold::MayLand.pin(place.pose(context), context);
        }
    }

    /// The first try is under way.
    pub(super) fn fix(&mut self) {
        self.is_fixed = true;
    }

    /// Puts the racer and the level back.
    pub fn retry(&mut self, context: &mut RaceContext) {
        self.fix();
        let racer = racer(context);
        if let Some(place) = self.place {
            let pose = place.pose(context);
            teleport_joined(context.graph, racer, &pose);
        }
        if let Some(level) = &self.level {
            level.restore(racer, context);
        }
    }
}

impl StartPlace {
    pub(super) fn of(racer: Handle<Node>, context: &RaceContext) -> Option<Self> {
        let pose = starting_pose(context.graph, racer)?;
        Some(Self {
            position: pose.translation.vector - context.origin,
            rotation: pose.rotation,
        })
    }

    pub(super) fn pose(&self, context: &RaceContext) -> Pose {
        Pose::from_parts((self.position + context.origin).into(), self.rotation)
    }
}
