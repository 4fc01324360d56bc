//! Changes where a node is drawn, and nothing else.
//!
//! The renderer reads each node's cached global transform, which has no setter. The engine's own
//! refresh of it teleports bodies, rebinds joints and moves sounds. Reflection reaches the cache.

use fyrox::{
    core::{algebra::Matrix4, reflect::Reflect},
    scene::{
        base::Base,
        graph::{Graph, NodePool},
        mesh::Mesh,
        node::{Node, NodeTrait, SyncContext},
    },
};
use std::cell::{Cell, RefCell};

/// Caches `transform` as the node's global one. It must be put back before the next tick.
pub(crate) fn set_drawn_transform(node: &Node, transform: &Matrix4<f32>) {
    let base: &Base = node;
    base.field("global_transform", &mut |field| {
        let Some(field) = field else {
            return;
        };
        field.as_any(&mut |value| {
            if let Some(cache) = value.downcast_ref::<Cell<Matrix4<f32>>>() {
                cache.set(*transform);
            }
        });
    });
    if let Some(mesh) = node.cast::<Mesh>() {
        move_bounds(mesh, transform);
    }
}

/// A mesh keeps the AABB by which it is culled. That of a skinned mesh also holds its bones, which
/// the engine reads from a pool that is private, so it stays as it is.
fn move_bounds(mesh: &Mesh, transform: &Matrix4<f32>) {
    if is_skinned(mesh) {
        return;
    }
    thread_local!(static UNUSED: RefCell<Graph> = RefCell::default());
    UNUSED.with_borrow_mut(|unused| {
        let mut context = SyncContext {
            nodes: &NodePool::new(),
            physics: &mut unused.physics,
            physics2d: &mut unused.physics2d,
            sound_context: &mut unused.sound_context,
            switches: None,
        };
        mesh.on_global_transform_changed(transform, &mut context);
    });
}

/// Whether bones, and not its own transform, say where the mesh is drawn.
pub(crate) fn is_skinned(mesh: &Mesh) -> bool {
    mesh.surfaces().iter().any(|it| !it.bones().is_empty())
}
