//! Plays a recording's parts on the nodes that show a ghost.

use super::{
    node_state::{frame_of, material_of, set_frame, set_imported_transform, set_number},
    sheets::SpriteSheets,
    visual_parts::VisualParts,
};
use crate::engine::is_within;
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::ghost::parts::{
    match_numbers, match_parts, Appearance, LocalTransform, MovingParts, PartsReplay, SpriteFrame,
};
use std::sync::Arc;

/// The model that a recording is played on.
#[derive(Clone, Copy)]
pub(in crate::ghost) struct PlayedOn<'a> {
    pub model: &'a VisualParts,
    /// The node that shows each of its parts.
    pub nodes: &'a [Handle<Node>],
    /// Whether the nodes are the user's, and so are changed as little as possible.
    pub is_own: bool,
    /// Whether their materials are the ghost's alone, so that their sheets may be swapped.
    pub swaps_sheets: bool,
    /// Whether the ghost faces its way of travel, whichever way the model was turned.
    pub faces_travel: bool,
}

struct BoundPart {
    part: usize,
    node: Handle<Node>,
    /// An index among the recording's numbers, and one among the node's.
    numbers: Vec<(usize, usize)>,
    /// For a part that carries the whole of a ghost that faces its way of travel.
    keeps_facing: bool,
    /// What was last written to the node.
    placed: Option<LocalTransform>,
    shown: Option<Appearance>,
}

pub(in crate::ghost) struct PartsPlayer {
    replay: PartsReplay,
    /// After the first posing, only the parts that change.
    bound: Vec<BoundPart>,
    is_own: bool,
    swaps_sheets: bool,
    has_posed: bool,
    /// A target that was hidden all along, as in a first-person game, still has a ghost.
    root_visibility_changes: bool,
}

impl PartsPlayer {
    /// Also returns the names of the recorded parts that the model lacks.
    pub fn bind(
        recorded: &Arc<MovingParts>,
        on: PlayedOn,
        sheets: &mut SpriteSheets,
        resources: &ResourceManager,
        graph: &mut Graph,
    ) -> (Self, Vec<String>) {
        let parts = recorded.parts();
        let found = match_parts(parts, &on.model.parts);
        let trunk = on.faces_travel.then(|| trunk_length(on.model));
        let mut bound = Vec::new();
        let mut missing = Vec::new();
        let mut first_number = 0;
        let mut is_needed = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            let is_carried = part.parent > 0 && is_needed[part.parent];
            is_needed.push(!on.is_own || recorded.changes(index) || is_carried);
            let numbers_from = first_number;
            first_number += part.numbers.len();
            let Some(place) = found[index].filter(|_| is_needed[index]) else {
                missing.extend(is_needed[index].then(|| part.name.clone()));
                continue;
            };
            let node = on.nodes[place];
            if let Some(parent) = found[part.parent].filter(|_| index > 0 && !on.is_own) {
                relink(graph, node, on.nodes[parent]);
            }
            for frame in recorded.appearances(index).filter_map(|look| look.sprite) {
                sheets.prepare(frame.sheet, resources);
            }
            let numbers = match_numbers(part, &on.model.parts[place]);
            bound.push(BoundPart {
                part: index,
                node,
                numbers: numbers
                    .map(|(from, to)| (numbers_from + from, to))
                    .collect(),
                keeps_facing: trunk.is_some_and(|length| place < length),
                placed: None,
                shown: None,
            });
        }
        // The user's own ghost may well be another model altogether.
        if on.is_own && found[1..].iter().all(Option::is_none) {
            missing.clear();
        }
        let replay = PartsReplay::new(recorded.clone());
        let is_hidden_at_first = replay.appearance(0).hidden;
        let player = Self {
            replay,
            bound,
            is_own: on.is_own,
            swaps_sheets: on.swaps_sheets,
            has_posed: false,
            root_visibility_changes: (recorded.appearances(0))
                .any(|look| look.hidden != is_hidden_at_first),
        };
        (player, missing)
    }

    /// Whether the whole target was hidden at the time last posed.
    pub fn is_hidden(&self) -> bool {
        self.root_visibility_changes && self.replay.appearance(0).hidden
    }

    pub fn pose(&mut self, time: f64, sheets: &SpriteSheets, graph: &mut Graph) {
        self.replay.seek(time);
        for bound in &mut self.bound {
            let local = self.replay.transform(bound.part);
            // Every write costs the engine a message. But the user's own node may have other
            // writers.
            let has_moved = bound.placed.replace(local) != Some(local) || self.is_own;
            if has_moved && bound.part == 0 {
                bound.scale_root(local.scale, graph);
            }
            let Ok(node) = graph.try_get_node_mut(bound.node) else {
                continue;
            };
            if has_moved && bound.part > 0 {
                bound.place(local, node, self.is_own);
            }
            for &(from, to) in &bound.numbers {
                set_number(node, to, self.replay.numbers()[from]);
            }
            let appearance = self.replay.appearance(bound.part);
            if bound.shown.replace(appearance) != Some(appearance) {
                bound.show(appearance, node, self.swaps_sheets.then_some(sheets));
            }
        }
        if !self.has_posed {
            self.has_posed = true;
            let recorded = self.replay.recorded();
            self.bound.retain(|bound| recorded.changes(bound.part));
        }
    }
}

impl BoundPart {
    fn scale_root(&self, recorded: Vector3<f32>, graph: &mut Graph) {
        let Ok(parent) = graph.try_get_node(self.node).map(|node| node.parent()) else {
            return;
        };
        let scale = if self.keeps_facing {
            recorded.abs()
        } else {
            recorded
        };
        let scale = scale.component_div(&graph.global_scale(parent));
        if scale.sum().is_finite() && **graph[self.node].local_transform().scale() != scale {
            graph[self.node].local_transform_mut().set_scale(scale);
        }
    }

    fn place(&self, mut local: LocalTransform, node: &mut Node, is_own: bool) {
        if self.keeps_facing {
            local.scale = local.scale.abs();
            let transform = node.local_transform_mut();
            transform
                .set_position(local.position)
                .set_scale(local.scale);
        } else if is_own {
            set_imported_transform(node, &local);
        } else {
            node.local_transform_mut()
                .set_position(local.position)
                .set_rotation(local.rotation)
                .set_scale(local.scale);
        }
    }

    fn show(&self, appearance: Appearance, node: &mut Node, sheets: Option<&SpriteSheets>) {
        if self.part > 0 && node.visibility() == appearance.hidden {
            node.set_visibility(!appearance.hidden);
        }
        let (Some(frame), Some(old)) = (appearance.sprite, frame_of(node)) else {
            return;
        };
        let flip_x = if self.keeps_facing {
            old.flip_x
        } else {
            frame.flip_x
        };
        set_frame(node, &SpriteFrame { flip_x, ..frame });
        if let Some((sheets, material)) = sheets.zip(material_of(node)) {
            sheets.show(frame.sheet, material);
        }
    }
}

/// How many of the first parts form a chain that carries all the others.
fn trunk_length(model: &VisualParts) -> usize {
    let children = |parent: usize| model.parts[1..].iter().filter(move |p| p.parent == parent);
    let is_link = |&index: &usize| children(index).count() == 1 && !model.drawn.contains(&index);
    1 + (0..model.parts.len()).take_while(is_link).count()
}

/// A part may have had another parent when it was recorded, as a sword that has since been drawn.
fn relink(graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
    let has_moved = graph.try_get_node(node).is_ok_and(|n| n.parent() != parent);
    if has_moved && graph.is_valid_handle(parent) && !is_within(graph, parent, node) {
        graph.link_nodes(node, parent);
    }
}
