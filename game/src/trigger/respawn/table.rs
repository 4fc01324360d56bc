//! Each body's start and respawn point.

use super::passage::Passage;
use crate::{
    engine::{pose_in_world, world_pose},
    world::{
        is_gate, pin_body, placement, AnchoredPose, Origin, SceneSystem, SystemContext, World,
    },
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(in crate::trigger) struct RespawnPoint {
    pub node: Handle<Node>,
    /// Where the body went through, if the node is a gate.
    pub passage: Option<Passage>,
    /// A race set it, and it is lost with the race when a game is saved.
    pub is_of_race: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
struct BodyRecord {
    start: AnchoredPose,
    point: Option<RespawnPoint>,
    point_at_race_start: Option<RespawnPoint>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::trigger) struct RespawnTable {
    /// Counts its changes. A trigger that was disabled saves an older table than the others.
    pub version: u64,
    /// How far the origin has shifted, over all saved games.
    origin: Vector3<f32>,
    bodies: FxHashMap<Handle<Node>, BodyRecord>,
}

/// One body's record, as version 0.1 saved it.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::trigger) struct OldRespawnPoints {
    body: Handle<Node>,
    /// Its start, in the space of `parent`.
    parent: Handle<Node>,
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    point: Handle<Node>,
}

/// The scene's table, and the respawns of this tick.
#[derive(Debug, Default)]
pub(in crate::trigger) struct Respawns {
    table: Arc<RespawnTable>,
    origin: Origin,
    updated_in: Option<u64>,
    /// A body's own script may undo its respawn later in the tick, so these are put back again.
    pub(super) pinned: Vec<(Handle<Node>, Pose)>,
}

impl Respawns {
    /// Takes over from a saved game.
    pub fn load(&mut self, graph: &Graph, table: Arc<RespawnTable>, old: &[OldRespawnPoints]) {
        self.table = table;
        self.origin = crate::world::origin(graph);
        let table = self.edit();
        for record in table.bodies.values_mut() {
            record.point.take_if(|point| point.is_of_race);
        }
        for old in old {
            if let Some(record) = old.upgrade(graph, table.origin) {
                table.bodies.insert(old.body, record);
            }
        }
    }

    /// Brings the table up to date, once a tick, and returns it.
    pub fn update(&mut self, graph: &Graph, tick: u64) -> Arc<RespawnTable> {
        let is_new_tick = self.updated_in.replace(tick) != Some(tick);
        if let Some(world) = World::of(graph).filter(|_| is_new_tick) {
            let shift = self.origin.catch_up(world.origin());
            if shift != Vector3::zeros() {
                self.edit().origin += shift;
            }
            let is_gone = |&body: &Handle<Node>| !graph.is_valid_handle(body);
            if self.table.bodies.keys().any(is_gone) {
                self.edit().bodies.retain(|body, _| !is_gone(body));
            }
            for body in world.bodies.moving() {
                self.record(graph, body);
            }
        }
        self.table.clone()
    }

    pub fn remember_points(&mut self) {
        for record in self.edit().bodies.values_mut() {
            record.point_at_race_start = record.point;
        }
    }

    pub fn restore_points(&mut self, is_exempt: impl Fn(Handle<Node>) -> bool) {
        for (&body, record) in &mut self.edit().bodies {
            if !is_exempt(body) {
                record.point = record.point_at_race_start;
            }
        }
    }

    pub(super) fn set_point(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        point: Option<RespawnPoint>,
    ) {
        if let Some(record) = self.record(graph, body).filter(|it| it.point != point) {
            let record = BodyRecord { point, ..record };
            self.edit().bodies.insert(body, record);
        }
    }

    pub(super) fn start_and_point(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
    ) -> Option<(Pose, Option<RespawnPoint>)> {
        let record = self.record(graph, body)?;
        Some((record.start.pose(graph, self.table.origin), record.point))
    }

    /// Makes one if the body has none.
    fn record(&mut self, graph: &Graph, body: Handle<Node>) -> Option<BodyRecord> {
        if let Some(known) = self.table.bodies.get(&body) {
            return Some(*known);
        }
        let parent = graph.try_get_node(body).ok()?.parent();
        let placed = placement(graph, body).map(|placed| placed.pose);
        let pose = placed.or_else(|| world_pose(graph, body))?;
        let record = BodyRecord {
            start: AnchoredPose::new(graph, parent, &pose, self.table.origin)?,
            ..BodyRecord::default()
        };
        self.edit().bodies.insert(body, record);
        Some(record)
    }

    fn edit(&mut self) -> &mut RespawnTable {
        let table = Arc::make_mut(&mut self.table);
        table.version = table.version.saturating_add(1);
        table
    }
}

impl SceneSystem for Respawns {
    fn after_scripts(&mut self, context: &mut SystemContext) {
        for (body, pose) in self.pinned.drain(..) {
            pin_body(&mut context.scene.graph, body, &pose);
        }
    }
}

impl OldRespawnPoints {
    fn upgrade(&self, graph: &Graph, origin: Vector3<f32>) -> Option<BodyRecord> {
        let local = Pose::from_parts(self.position.into(), self.rotation);
        let pose = pose_in_world(graph, self.parent, &local).unwrap_or(local);
        let point = graph.try_get_node(self.point).ok();
        let point = point
            .filter(|node| !is_gate(node))
            .map(|node| RespawnPoint {
                node: node.handle(),
                ..RespawnPoint::default()
            });
        Some(BodyRecord {
            start: AnchoredPose::new(graph, self.parent, &pose, origin)?,
            point,
            point_at_race_start: None,
        })
    }
}
