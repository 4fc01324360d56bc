//! Physics queries about bodies that the engine has yet to create.
//!
//! A new collider takes up to two ticks to exist. An extra update of the scene would hurry it, but
//! would also apply the game's queued impulses early, and restart its sounds. So copies of the
//! bodies are put in a graph of their own, and the scene borrows that graph's physics.

use super::{
    dimension::Dimension,
    hierarchy::{is_enabled_now, lineage},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::Base,
        collider::{Collider, ColliderShape},
        dim2::collider::{Collider as Collider2d, ColliderShape as ColliderShape2d},
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
    },
};
use std::mem::swap;

/// Copies of some of a scene's bodies, under the same handles, with their contacts found.
#[derive(Debug, Default)]
pub(crate) struct PhysicsPreview {
    copies: Graph,
}

impl PhysicsPreview {
    /// Copies the enabled bodies that `is_wanted` accepts, as they are placed now. Earlier copies
    /// stay, and are not made again. The scene is left as it was.
    pub(crate) fn update(&mut self, graph: &mut Graph, is_wanted: impl Fn(&Node) -> bool) {
        let copies = &mut self.copies;
        copy_nodes(graph, &nodes_to_copy(graph, is_wanted), copies);
        copies.physics.gravity = graph.physics.gravity.clone();
        copies.physics2d.gravity = graph.physics2d.gravity.clone();
        copies.physics.integration_parameters = graph.physics.integration_parameters.clone();
        copies.physics2d.integration_parameters = graph.physics2d.integration_parameters.clone();
        // A collider that precedes its body in the graph is created only by the second pass.
        for steps in [false, true] {
            let switches = GraphUpdateSwitches {
                physics: steps,
                physics2d: steps,
                physics_dt: false,
                node_overrides: Some(Default::default()),
                ..Default::default()
            };
            copies.update(Vector2::repeat(1.0), 0.0, switches);
        }
    }

    /// The copies, in which a cast finds what it will find in the scene.
    pub(crate) fn graph(&self) -> &Graph {
        &self.copies
    }

    /// Lends the scene the preview's physics, so that casts and contacts answer for the copies.
    /// `ask` must teleport nothing, and ask for the contacts only of what was copied.
    pub(crate) fn lend<R>(&mut self, graph: &mut Graph, ask: impl FnOnce(&mut Graph) -> R) -> R {
        self.swap_physics(graph);
        let answer = ask(graph);
        self.swap_physics(graph);
        answer
    }

    fn swap_physics(&mut self, graph: &mut Graph) {
        swap(&mut graph.physics, &mut self.copies.physics);
        swap(&mut graph.physics2d, &mut self.copies.physics2d);
        // A collider node holds its handle into physics in a private field.
        for (handle, copy) in self.copies.pair_iter_mut() {
            if let Some(original) = graph
                .try_get_node_mut(handle)
                .ok()
                .filter(|_| is_collider(copy))
            {
                swap(original, copy);
                swap(base_of(original), base_of(copy));
            }
        }
    }
}

/// The wanted bodies, their colliders, what those are made from, and the ancestors of them all.
fn nodes_to_copy(graph: &Graph, is_wanted: impl Fn(&Node) -> bool) -> Vec<Handle<Node>> {
    let mut physical = Vec::new();
    for (handle, body) in graph.pair_iter() {
        if Dimension::of_body(body).is_none() || !is_wanted(body) || !is_enabled_now(graph, handle)
        {
            continue;
        }
        physical.push(handle);
        for &child in body.children() {
            if is_collider(&graph[child]) && graph[child].is_enabled() {
                physical.push(child);
                physical.extend(shape_sources(&graph[child]));
            }
        }
    }
    let with_ancestors = physical.into_iter().flat_map(|node| lineage(graph, node));
    let mut handles: Vec<Handle<Node>> = with_ancestors.map(|node| node.handle()).collect();
    // The first node to be added becomes the root. A graph is filled fastest in the order of its slots.
    handles.sort_by_key(|&handle| (handle != graph.get_root(), handle.index()));
    handles.dedup();
    handles
}

fn copy_nodes(graph: &mut Graph, handles: &[Handle<Node>], copies: &mut Graph) {
    let is_outdated = |copy: &Handle<Node>| {
        !(graph.is_valid_handle(*copy) && is_enabled_now(graph, *copy))
            && *copy != copies.get_root()
    };
    let outdated: Vec<Handle<Node>> = copies
        .pair_iter()
        .map(|(copy, _)| copy)
        .filter(is_outdated)
        .collect();
    for copy in outdated {
        if copies.is_valid_handle(copy) {
            copies.remove_node(copy);
        }
    }
    for &handle in handles {
        if !copies.is_valid_handle(copies.handle_from_index(handle.index())) {
            copies.add_node_at_handle(copy_without_base(&mut graph[handle]), handle);
        }
    }
    for &handle in handles {
        if !copies.is_valid_handle(handle) {
            continue;
        }
        copies[handle].set_local_transform(graph[handle].local_transform().clone());
        let parent = graph[handle].parent();
        let is_root = handle == copies.get_root();
        if !is_root && copies.is_valid_handle(parent) && copies[handle].parent() != parent {
            copies.link_nodes(handle, parent);
        }
    }
}

/// The base holds the game's scripts, which must not be cloned and dropped.
fn copy_without_base(node: &mut Node) -> Node {
    let base = std::mem::take(base_of(node));
    let copy = node.clone();
    *base_of(node) = base;
    copy
}

fn base_of(node: &mut Node) -> &mut Base {
    node
}

pub(super) fn is_collider(node: &Node) -> bool {
    node.is_collider() || node.is_collider2d()
}

/// The meshes, terrains and tile maps that a collider's shape is made from.
fn shape_sources(collider: &Node) -> Vec<Handle<Node>> {
    if let Some(collider) = collider.cast::<Collider>() {
        return match collider.shape() {
            ColliderShape::Trimesh(shape) => shape.sources.iter().map(|it| it.0).collect(),
            ColliderShape::Heightfield(shape) => vec![shape.geometry_source.0],
            ColliderShape::Polyhedron(shape) => vec![shape.geometry_source.0],
            _ => Vec::new(),
        };
    }
    match collider.cast::<Collider2d>().map(Collider2d::shape) {
        Some(ColliderShape2d::TileMap(shape)) => vec![shape.tile_map.0],
        _ => Vec::new(),
    }
}
