//! The signed distance from a body to what lies in one direction.

use crate::engine::{self, Physics, Solid, Sweep};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// A surface that meets a push less squarely than this cosine deflects it instead of stopping it.
pub(super) const HEAD_ON: f32 = 0.7;
/// Metres by which a swept shape is shrunk. The first misses the floor that the body slides on. A
/// sweep that starts inside something tells neither how deep nor which way, so the next is tried.
const SKINS: [f32; 3] = [0.02, 0.1, 0.35];
/// A sweep that hits within this many metres started inside.
const INSIDE: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// What is on its far side.
    pub body: Handle<Node>,
    /// Out of that body.
    pub normal: Vector3<f32>,
    /// Metres along the normal. Negative where the two overlap.
    pub width: f32,
}

/// The narrowest gap to a body that `accepts` allows. It finds any that is head-on and narrower
/// than `reach`, and perhaps a wider one.
pub(super) fn measure(
    graph: &Graph,
    physics: &'static dyn Physics,
    body: Handle<Node>,
    direction: Vector3<f32>,
    reach: f32,
    accepts: &dyn Fn(Handle<Node>) -> bool,
) -> Option<Gap> {
    let from_collider = |solid: Solid| {
        let start = engine::collider_pose(graph, solid.collider)?;
        let whole = solid.shape?;
        let mut gap = None;
        for skin in SKINS {
            let shape = whole.shrunk(skin);
            let inset = |way: &Vector3<f32>| {
                let local = start.rotation.inverse() * way;
                whole.reach(&local) - shape.reach(&local)
            };
            let sweep = Sweep {
                shape,
                start,
                travel: direction * (reach + inset(&direction)) / HEAD_ON,
                solid,
            };
            // A 3D sweep may miss what it should hit, so a miss is tried again too.
            let Some(touch) = physics.sweep(graph, &sweep, accepts) else {
                continue;
            };
            gap = Some(Gap {
                body: touch.body,
                normal: touch.normal,
                width: -touch.normal.dot(&direction) * touch.distance - inset(&touch.normal),
            });
            if touch.distance > INSIDE {
                break;
            }
        }
        gap
    };
    physics
        .solids(graph, body)
        .filter_map(from_collider)
        .min_by(|a, b| a.width.total_cmp(&b.width))
}
