//! Keeps the front end of each trail behind its target, which is drawn between two ticks.
//!
//! Each vertex holds its distance along the trail, and the shader draws nothing beyond the head's.

use crate::world::{system, with_system, SceneSystem, SystemContext};
use fyrox::{material::MaterialResource, scene::graph::Graph};

/// The trails that have grown in this tick, each with its head's distance before and after.
#[derive(Debug, Default)]
struct TrailHeads(Vec<(MaterialResource, [f32; 2])>);

impl SceneSystem for TrailHeads {
    fn before_scripts(&mut self, _: &mut SystemContext) {
        for (material, [_, to]) in self.0.drain(..) {
            set_head(&material, to);
        }
    }
}

/// Moves a trail's head in this tick. The distances are in metres along the trail.
pub(super) fn move_head(graph: &mut Graph, material: &MaterialResource, from: f32, to: f32) {
    set_head(material, to);
    with_system(graph, |heads: &mut TrailHeads, _| {
        heads.0.push((material.clone(), [from, to]));
    });
}

/// Has each head drawn `fraction` of the way along its move in the last tick.
pub(crate) fn draw_trails(graph: &Graph, fraction: f32) {
    let heads = system::<TrailHeads>(graph).into_iter();
    for (material, [from, to]) in heads.flat_map(|heads| &heads.0) {
        set_head(material, from + (to - from) * fraction);
    }
}

fn set_head(material: &MaterialResource, distance: f32) {
    material.data_ref().set_property("headDistance", distance);
}
