//! A see-through copy in the scene, and its colour.

use super::visual_parts::{Tint, VisualParts};
use crate::{
    ghost::context::GhostContext,
    scene::{keep_alive, omit_from_saves},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, sprite::Sprite},
};

pub(super) struct GhostCopy {
    pub root: Handle<Node>,
    color: Color,
    tints: Vec<Tint>,
    visual_parts: Box<VisualParts>,
}

impl GhostCopy {
    /// Hidden until it is painted.
    pub fn build(visual_parts: &VisualParts, tick: &mut GhostContext) -> Self {
        let (root, tints) = visual_parts.copy(tick.graph);
        let node = &mut tick.graph[root];
        node.set_name("Ghost");
        node.set_visibility(false);
        keep_alive(node, tick.dt);
        omit_from_saves(tick.graph, root);
        Self {
            root,
            color: Color::TRANSPARENT,
            tints,
            visual_parts: Box::new(visual_parts.clone()),
        }
    }

    /// Deletes a copy that is out of date. Any copy will do once the original is gone.
    pub fn keep_if_like(&self, visual_parts: &VisualParts, graph: &mut Graph) -> bool {
        let is_like =
            *self.visual_parts == *visual_parts || !graph.is_valid_handle(visual_parts.origin);
        if !is_like && graph.is_valid_handle(self.root) {
            graph.remove_node(self.root);
        }
        graph.is_valid_handle(self.root)
    }

    /// Keeps it for one more tick. Returns false if it has been deleted.
    pub fn renew(&self, tick: &mut GhostContext) -> bool {
        let root = tick.graph.try_get_node_mut(self.root);
        root.map(|root| keep_alive(root, tick.dt)).is_ok()
    }

    pub fn paint(&mut self, color: Color, graph: &mut Graph) {
        if std::mem::replace(&mut self.color, color) == color {
            return;
        }
        if let Ok(root) = graph.try_get_node_mut(self.root) {
            // Left visible at no alpha, it would still hide see-through things behind it.
            if root.visibility() != (color.a > 0) {
                root.set_visibility(color.a > 0);
            }
        }
        // These shaders take their colour as linear, and the inspector's is not.
        let color = color.srgb_to_linear();
        for tint in &self.tints {
            match tint {
                Tint::Material(material, brightness) => {
                    let shaded = Color::BLACK.lerp(color, 0.15 + 0.85 * brightness);
                    let shaded = shaded.with_new_alpha(color.a);
                    material.data_ref().set_property("diffuseColor", shaded);
                }
                Tint::Picture(handle) => {
                    let Ok(node) = graph.try_get_node_mut(*handle) else {
                        continue;
                    };
                    if let Some(rectangle) = node.cast_mut::<Rectangle>() {
                        rectangle.set_color(color);
                    } else if let Some(sprite) = node.cast_mut::<Sprite>() {
                        sprite.set_color(color);
                    }
                }
            }
        }
    }
}
