//! A copy of the target's looks in the scene: see-through, or for a replay, solid.

use super::{
    lookalike::copy_looks,
    tint::{unshare_pictures, Tint},
};
use crate::{
    engine::{keep_alive, omit_from_saves},
    ghost::{context::GhostContext, parts::VisualParts},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

pub(super) struct GhostCopy {
    pub root: Handle<Node>,
    /// What it is a copy of, and the node that shows each part of that.
    pub model: Arc<VisualParts>,
    pub nodes: Box<[Handle<Node>]>,
    /// Whether a recording has moved its parts from where the original's were.
    pub is_posed: bool,
    color: Color,
    /// `None` for a solid copy.
    tint: Option<Box<Tint>>,
}

impl GhostCopy {
    /// A see-through copy, which is hidden until it is painted.
    pub fn build(model: &Arc<VisualParts>, context: &mut GhostContext) -> Self {
        let nodes = copy_looks(model, context.graph);
        let tint = Tint::apply(nodes.iter().copied(), context.graph);
        Self::of(model, nodes, Some(Box::new(tint)), context)
    }

    /// A copy in the original's own looks. Painting only shows or hides it.
    pub fn build_solid(model: &Arc<VisualParts>, context: &mut GhostContext) -> Self {
        let nodes = copy_looks(model, context.graph);
        unshare_pictures(&nodes, context.graph);
        Self::of(model, nodes, None, context)
    }

    pub fn is_solid(&self) -> bool {
        self.tint.is_none()
    }

    fn of(
        model: &Arc<VisualParts>,
        nodes: Vec<Handle<Node>>,
        tint: Option<Box<Tint>>,
        context: &mut GhostContext,
    ) -> Self {
        let root = nodes[0];
        let node = &mut context.graph[root];
        node.set_name("Ghost");
        node.set_visibility(false);
        keep_alive(node, context.dt);
        omit_from_saves(context.graph, root);
        Self {
            root,
            model: model.clone(),
            nodes: nodes.into(),
            is_posed: false,
            color: Color::TRANSPARENT,
            tint,
        }
    }

    /// The copy, unless it is out of date, when it is deleted. One that has been posed suits only
    /// a recording that `has_parts`. Any copy will do once the original is gone.
    pub fn kept_for(
        self,
        model: &Arc<VisualParts>,
        has_parts: bool,
        graph: &mut Graph,
    ) -> Option<Self> {
        let suits = self.model == *model && (has_parts || !self.is_posed);
        if !suits && graph.is_valid_handle(model.origin()) && graph.is_valid_handle(self.root) {
            graph.remove_node(self.root);
        }
        graph.is_valid_handle(self.root).then_some(self)
    }

    /// Keeps the copy alive for one more tick. Returns false if it has been deleted.
    pub fn renew(&self, context: &mut GhostContext) -> bool {
        let root = context.graph.try_get_node_mut(self.root);
        root.map(|root| keep_alive(root, context.dt)).is_ok()
    }

    pub fn paint(&mut self, color: Color, graph: &mut Graph) {
        if std::mem::replace(&mut self.color, color) == color {
            return;
        }
        if let Ok(root) = graph.try_get_node_mut(self.root) {
            // Left visible at no alpha, it would be drawn for nothing.
            if root.visibility() != (color.a > 0) {
                root.set_visibility(color.a > 0);
            }
        }
        if let Some(tint) = &mut self.tint {
            tint.paint(color, graph);
        }
    }
}
