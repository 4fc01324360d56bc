//! Where the racer starts: holding it there whatever controls it, and taking it back for Retry.

use super::{
    context::RaceContext,
    level_start::{starting_pose, LevelStart},
    racers::add_racer,
};
use crate::{
    engine::{body_gravity, lineage, world_pose, Physics},
    world::{is_carrier, is_dynamic_body, is_moving_body, pin_body, teleport_joined},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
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

    /// Notes the start, and holds the racer there during a countdown. Call it when every pose is
    /// final, before the target is sampled. `has_course` is false for a mere recorder or player.
    pub fn update(&mut self, teleported: bool, has_course: bool, context: &mut RaceContext) {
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
            hold(racer, place.pose(context), context.graph);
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
    fn of(racer: Handle<Node>, context: &RaceContext) -> Option<Self> {
        let pose = starting_pose(context.graph, racer)?;
        Some(Self {
            position: pose.translation.vector - context.origin,
            rotation: pose.rotation,
        })
    }

    fn pose(&self, context: &RaceContext) -> Pose {
        Pose::from_parts((self.position + context.origin).into(), self.rotation)
    }
}

/// The moving body that the target is part of, or else the target.
pub(super) fn racer(context: &RaceContext) -> Handle<Node> {
    let mut own = lineage(context.graph, context.target).take_while(|link| !is_carrier(link));
    let body = own.find(|link| is_moving_body(link));
    body.map_or(context.target, |body| body.handle())
}

/// Keeps the racer at `start`, though a body that was placed above the ground can land.
fn hold(racer: Handle<Node>, mut start: Pose, graph: &mut Graph) {
    let Some(now) = world_pose(graph, racer) else {
        return;
    };
    let offset = now.translation.vector - start.translation.vector;
    start.translation.vector += fall(graph, racer, offset);
    pin_body(graph, racer, &start);
}

/// Takes away the velocity of the racer's bodies, but for that of a fall.
pub(super) fn brake(context: &mut RaceContext) {
    let racer = racer(context);
    let graph = &mut *context.graph;
    if !graph.is_valid_handle(racer) {
        return;
    }
    for node in graph.traverse_handle_iter(racer).collect::<Vec<_>>() {
        if let Some((physics, body)) = <dyn Physics>::of(&graph[node]) {
            let kept = fall(graph, node, body.velocity);
            physics.set_velocity(&mut graph[node], kept);
            physics.set_spin(&mut graph[node], Vector3::zeros());
        }
    }
}

/// The part of `motion` that goes the way that gravity pulls this node, if it does.
fn fall(graph: &Graph, node: Handle<Node>, motion: Vector3<f32>) -> Vector3<f32> {
    let is_dynamic = is_dynamic_body(&graph[node]);
    let (gravity, _) = body_gravity(graph, &graph[node]);
    let down = gravity.try_normalize(1e-6).filter(|_| is_dynamic);
    down.map_or_else(Vector3::zeros, |down| down * motion.dot(&down).max(0.0))
}
