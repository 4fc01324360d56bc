//! The broad phase of the crush check: which bodies lie just ahead of a deck. With none, which is
//! usual, this is all that the check costs.

use super::{look_ahead, GRAZING};
use crate::{
    engine::{self, ColliderBounds},
    platform::deck::Deck,
};
use fyrox::{
    core::{
        algebra::{Translation3, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{platform::DeckMotion, Pose};

/// Calls `found`, perhaps more than once, with each body that `motion` may push.
pub(super) fn bodies_ahead(
    graph: &Graph,
    deck: &Deck,
    motion: &DeckMotion,
    found: &mut dyn FnMut(Handle<Node>),
) {
    for part in deck.parts() {
        let dimension = part.physics.dimension();
        for solid in part.physics.solids(graph, part.body) {
            let local = graph[solid.collider].local_transform();
            let offset = Pose::from_parts((**local.position()).into(), **local.rotation());
            let pose = part.pose(&motion.from) * offset;
            // Contacts are a step late, but cover every shape.
            part.physics
                .contacts(graph, solid.collider, &mut |contact| {
                    let point = pose.translation.vector + pose.rotation * contact.point;
                    let shift = motion.shift_at(point);
                    if -contact.normal.dot(&shift) > shift.norm() * GRAZING {
                        found(contact.body);
                    }
                });
            let Some(bounds) = ColliderBounds::of(graph, &solid) else {
                continue;
            };
            let pose = pose * Translation3::from(bounds.centre);
            boxes_ahead(&pose, &bounds, motion, &mut |centre, half| {
                let pose = pose * Translation3::from(centre);
                engine::bodies_near_box(graph, dimension, &pose, half, solid.groups, found);
            });
        }
    }
}

/// Calls `search` with the centre and half size of each box to look in, in the space of `pose`.
/// For a box collider those are slabs on its leading faces, which leave out a ferry's riders.
fn boxes_ahead(
    pose: &Pose,
    bounds: &ColliderBounds,
    motion: &DeckMotion,
    search: &mut dyn FnMut(Vector3<f32>, Vector3<f32>),
) {
    let to_local = pose.rotation.inverse();
    let origin = pose.translation.vector;
    let shift = to_local * motion.shift_at(origin);
    // How much further than the centre a turn takes any corner, along each axis.
    let mut swing = Vector3::zeros();
    if motion.turns() {
        for axis in 0..3 {
            let arm = pose.rotation * Vector3::ith(axis, bounds.half[axis]);
            swing += (to_local * motion.shift_at(origin + arm) - shift).abs();
        }
    }
    let fastest = (shift.abs() + swing).max();
    if !bounds.is_filled {
        let half = bounds.half.add_scalar(look_ahead(fastest));
        return search(Vector3::zeros(), half);
    }
    for axis in 0..3 {
        for side in [-1.0, 1.0] {
            let advance = shift[axis] * side + swing[axis];
            if advance > fastest * GRAZING {
                let mut half = bounds.half + shift.abs() + swing;
                half[axis] = look_ahead(advance) / 2.0;
                let centre = Vector3::ith(axis, side * (bounds.half[axis] + half[axis]));
                search(centre, half);
            }
        }
    }
}
