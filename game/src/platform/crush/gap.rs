//! The signed distance from a body to what lies in one direction.

use crate::engine::{self, Physics, Solid, Sweep};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// A surface that meets a push less squarely than this cosine deflects it instead of stopping it.
pub(super) const HEAD_ON: f32 = 0.7;
/// Metres by which a swept shape is shrunk. The first misses the floor that the body slides on.
/// The next is tried after any result but a clean hit: a sweep that starts inside something does not
/// tell how deep, and a 3D one that starts very near may miss, or give a slanted normal.
const SKINS: [f32; 3] = [0.02, 0.1, 0.35];
/// A sweep that hits within this many metres started inside.
const INSIDE: f32 = 1e-4;
/// Two cosines that differ by less than this are of the same surface.
const SAME_FACING: f32 = 0.05;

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
        let mut best_facing = f32::MIN;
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
            let Some(touch) = physics.sweep(graph, &sweep, accepts) else {
                continue;
            };
            let facing = -touch.normal.dot(&direction);
            if facing < best_facing - SAME_FACING {
                continue;
            }
            best_facing = facing;
            gap = Some(Gap {
                body: touch.body,
                normal: touch.normal,
                width: facing * touch.distance - inset(&touch.normal),
            });
            if touch.distance > INSIDE && facing >= HEAD_ON {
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
