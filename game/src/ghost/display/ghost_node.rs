//! The node that shows one ghost, with its parts and its colour.

use super::{copy::GhostCopy, tint::Tint};
use crate::ghost::{
    context::GhostContext,
    parts::{PartsChoice, PartsPlayer, PlayedOn, SpriteSheets, VisualParts},
    settings::Facing,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::ghost::parts::MovingParts;
use std::sync::Arc;

pub(super) enum GhostNode {
    /// The user's own ghost node, and the ghost look if it wears that.
    Own(Handle<Node>, Option<Box<Tint>>),
    Copy(GhostCopy),
}

impl GhostNode {
    /// `own` must exist.
    pub fn own(own: Handle<Node>, context: &mut GhostContext) -> Self {
        context.graph[own].set_visibility(true);
        let tint = context.settings.ghosts.tint_own.then(|| {
            let below = context.graph.traverse_handle_iter(own).collect::<Vec<_>>();
            Box::new(Tint::apply(below.into_iter(), context.graph))
        });
        Self::Own(own, tint)
    }

    pub fn handle(&self) -> Handle<Node> {
        match self {
            Self::Own(node, _) => *node,
            Self::Copy(copy) => copy.root,
        }
    }

    pub fn is_tinted(&self) -> bool {
        !matches!(self, Self::Own(_, None))
    }

    /// A solid copy stands for the racer itself, so it turns as that did.
    pub fn faces_travel(&self, context: &GhostContext) -> bool {
        let is_solid = matches!(self, Self::Copy(copy) if copy.is_solid());
        *context.settings.ghosts.facing == Facing::Travel && !is_solid
    }

    pub fn paint(&mut self, color: Color, graph: &mut Graph) {
        match self {
            Self::Own(_, None) => {}
            Self::Own(_, Some(tint)) => tint.paint(color, graph),
            Self::Copy(copy) => copy.paint(color, graph),
        }
    }

    /// Also returns the names of the recorded parts that it lacks.
    pub fn bind_parts(
        &mut self,
        recorded: &Arc<MovingParts>,
        sheets: &mut SpriteSheets,
        context: &mut GhostContext,
    ) -> (PartsPlayer, Vec<String>) {
        let swaps_sheets = self.is_tinted();
        let faces_travel = self.faces_travel(context);
        let own_model;
        let (model, nodes, is_own) = match self {
            Self::Own(own, _) => {
                own_model = VisualParts::of(context.graph, *own, PartsChoice::default());
                (&own_model, &own_model.nodes[..], true)
            }
            Self::Copy(copy) => {
                copy.is_posed = true;
                (&*copy.model, &copy.nodes[..], false)
            }
        };
        let on = PlayedOn {
            model,
            nodes,
            is_own,
            swaps_sheets,
            faces_travel,
        };
        PartsPlayer::bind(recorded, on, sheets, context.resources, context.graph)
    }

    /// Hides the node. The user's gets its own looks back, and a see-through copy is returned. A solid
    /// one is left to run out its lifetime, by when no camera follows it.
    pub fn release(self, graph: &mut Graph) -> Option<GhostCopy> {
        match self {
            Self::Own(node, tint) => {
                hide(node, graph);
                if let Some(tint) = tint {
                    tint.remove(graph);
                }
                None
            }
            Self::Copy(mut copy) => {
                copy.paint(Color::TRANSPARENT, graph);
                (!copy.is_solid()).then_some(copy)
            }
        }
    }
}

pub(super) fn hide(node: Handle<Node>, graph: &mut Graph) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.set_visibility(false);
    }
}
