//! Where each body was placed, before physics first moved it.
//!
//! Physics steps before a new scene's scripts start, and goes on while they wait for a resource. The
//! plugin does not wait, so it notes the placements, and the scene's first script takes them over.

use super::{bodies::is_moving_body, facts::World, origin::Origin};
use crate::engine::{pose_before_step, world_pose, Physics};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    plugin::PluginContainer,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
};
use motionkit_core::{teleport::is_teleport, Pose};

/// How a body began, in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub pose: Pose,
    pub velocity: Vector3<f32>,
    pub spin: Vector3<f32>,
}

/// Where a body that is not static was placed, or where the game put it in its first tick. `None`
/// until a script calls `begin_tick`, and while a system runs, which has [`World::placement`].
pub(crate) fn placement(graph: &Graph, body: Handle<Node>) -> Option<Placement> {
    World::of(graph)?.placement(body)
}

impl World {
    /// See [`placement`]. It is moved with the origin.
    pub(crate) fn placement(&self, body: Handle<Node>) -> Option<Placement> {
        let mut placement = *self.placements.placed.get(&body)?;
        placement.pose.translation.vector += self.origin().offset();
        Some(placement)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Placements {
    /// Relative to the origin.
    placed: FxHashMap<Handle<Node>, Placement>,
    /// The bodies that the game may yet put elsewhere, as each was last seen.
    unsettled: FxHashMap<Handle<Node>, Placement>,
}

impl Placements {
    /// Takes in a body that is new, or one that has been deleted.
    pub(super) fn note(&mut self, graph: &Graph, body: Handle<Node>, origin: Origin) {
        if !graph.is_valid_handle(body) {
            self.placed.remove(&body);
        } else if let Some(now) = read(graph, body).filter(|_| !self.placed.contains_key(&body)) {
            self.unsettled.insert(body, now);
            self.place(body, before_step(graph, body, now), origin);
        }
    }

    /// Takes in the game's moves of the new bodies. Physics has taken a step of `seconds` since the
    /// last call, or none if that is zero.
    pub(super) fn follow_game(&mut self, graph: &Graph, seconds: f32, origin: Origin) {
        for (body, last) in std::mem::take(&mut self.unsettled) {
            let Some(now) = read(graph, body) else {
                continue;
            };
            let step = now.pose.translation.vector - last.pose.translation.vector;
            let was_moved = if seconds > 0.0 {
                let expected = [last.velocity * seconds, now.velocity * seconds];
                is_teleport(step, &expected, seconds)
            } else {
                now.pose != last.pose
            };
            if was_moved {
                self.place(body, before_step(graph, body, now), origin);
            }
            self.unsettled.insert(body, now);
        }
    }

    /// Call as a tick of the scripts ends.
    pub(super) fn settle(&mut self) {
        self.unsettled = FxHashMap::default();
    }

    fn place(&mut self, body: Handle<Node>, mut placement: Placement, origin: Origin) {
        placement.pose.translation.vector -= origin.offset();
        self.placed.insert(body, placement);
    }
}

fn read(graph: &Graph, body: Handle<Node>) -> Option<Placement> {
    let (_, state) = <dyn Physics>::of(graph.try_get_node(body).ok()?)?;
    Some(Placement {
        pose: world_pose(graph, body)?,
        velocity: state.velocity,
        spin: state.spin,
    })
}

/// `now`, less the one step that physics may have taken already, and the fall that it began.
fn before_step(graph: &Graph, body: Handle<Node>, mut now: Placement) -> Placement {
    let physics = <dyn Physics>::of(&graph[body]).map(|(physics, _)| physics);
    if let (Some(pose), Some(physics)) = (pose_before_step(graph, body), physics) {
        let up = physics.up(graph);
        now.pose = pose;
        now.velocity -= up * now.velocity.dot(&up).min(0.0);
    }
    now
}

/// The plugin's placements, for each scene in which none of our scripts has started.
#[derive(Clone, Debug, Default, Reflect)]
pub(crate) struct EarlyPlacements {
    /// `None` once they have been taken over.
    #[reflect(hidden)]
    scenes: FxHashMap<Handle<Scene>, Option<Placements>>,
    #[reflect(hidden)]
    last_dt: f32,
}

impl EarlyPlacements {
    /// Call in each of the plugin's updates. It first calls `welcome` with each scene that is new.
    pub(crate) fn update(&mut self, scenes: &mut SceneContainer, dt: f32, welcome: fn(&mut Graph)) {
        self.scenes
            .retain(|&scene, _| scenes.is_valid_handle(scene));
        let last_dt = std::mem::replace(&mut self.last_dt, dt);
        let origin = Origin::default();
        for (handle, scene) in scenes.pair_iter_mut() {
            let graph = &mut scene.graph;
            if World::of(graph).is_some() {
                self.scenes.insert(handle, None);
            } else if let Some(known) = self.scenes.get_mut(&handle) {
                if let Some(placements) = known {
                    placements.follow_game(graph, last_dt, origin);
                }
            } else {
                welcome(graph);
                let mut placements = Placements::default();
                for body in graph.linear_iter().filter(|node| is_moving_body(node)) {
                    placements.note(graph, body.handle(), origin);
                }
                self.scenes.insert(handle, Some(placements));
            }
        }
    }

    /// Takes a scene's placements from the plugin, if it has been added. This floor does not know
    /// the plugin's type, so the field is found by reflection.
    pub(super) fn take(plugins: &mut [PluginContainer], scene: Handle<Scene>) -> Placements {
        let mut found = None;
        for plugin in plugins {
            (**plugin).fields_mut(&mut |fields| {
                for field in fields {
                    let value = (*field.value).field_value_as_any_mut();
                    if let Some(early) = value.downcast_mut::<Self>() {
                        let taken = early.scenes.get_mut(&scene).and_then(Option::take);
                        found = found.take().or(taken);
                    }
                }
            });
        }
        found.unwrap_or_default()
    }
}
