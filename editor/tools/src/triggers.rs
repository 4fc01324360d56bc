//! Every trigger's box, and a line to each node that it controls.

use crate::{open_scene::OpenScene, painter::Painter};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        debug::{Line, SceneDrawingContext},
        graph::Graph,
        node::Node,
    },
};
use motionkit::{editor_support::world_pose, Trigger};

pub(crate) const TRIGGER: Color = Color::opaque(255, 235, 60);

type Edge = (Vector3<f32>, Vector3<f32>);

#[derive(Default)]
pub(crate) struct Triggers(Vec<Handle<Node>>);

impl Triggers {
    pub fn read(open_scene: OpenScene) -> Self {
        let mut nodes: Vec<_> = open_scene
            .scripts::<Trigger>()
            .map(|(node, _)| node)
            .collect();
        nodes.dedup();
        Self(nodes)
    }

    pub fn draw_all(&self, graph: &Graph, context: &mut SceneDrawingContext) {
        for &node in &self.0 {
            for trigger in triggers_on(graph, node) {
                let links = links(graph, node, trigger).into_iter().map(|link| link.0);
                for (begin, end) in edges(graph, node, trigger).into_iter().chain(links) {
                    let color = TRIGGER;
                    context.add_line(Line { begin, end, color });
                }
            }
        }
    }

    /// Triggers at or below the selection are drawn over everything, and their links are named.
    pub fn paint(&self, open_scene: OpenScene, painter: &mut Painter) {
        let above: Vec<_> = open_scene
            .selected::<Trigger>()
            .map(|(node, _)| node)
            .collect();
        let is_selected = |node: &&Handle<Node>| {
            let mut lineage = open_scene.lineage(**node).map(|it| it.handle());
            above.contains(node)
                || lineage.any(|it| it != open_scene.root && open_scene.selection.contains(&it))
        };
        for &node in self.0.iter().filter(is_selected) {
            for trigger in triggers_on(open_scene.graph, node) {
                for (from, to) in edges(open_scene.graph, node, trigger) {
                    painter.line(from, to, 2.0, TRIGGER);
                }
                for ((from, to), caption) in links(open_scene.graph, node, trigger) {
                    painter.curve(&[from, to], 1.5, TRIGGER);
                    painter.arrowhead(from, to, TRIGGER);
                    painter.label(from.lerp(&to, 0.3), caption);
                }
            }
        }
    }
}

fn triggers_on(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Trigger> {
    let node = graph.try_get_node(node).into_iter();
    node.flat_map(|node| node.try_get_scripts())
}

fn edges(graph: &Graph, node: Handle<Node>, trigger: &Trigger) -> Vec<Edge> {
    let Some(pose) = world_pose(graph, node).filter(|_| trigger.when.uses_box()) else {
        return Vec::new();
    };
    let size = trigger.usable_size();
    let corner = |bits: usize| {
        let sides = Vector3::from_fn(|axis, _| (bits >> axis & 1) as f32 - 0.5);
        (pose * Point3::from(sides.component_mul(&size))).coords
    };
    let pairs = (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, bits | axis)));
    let pairs = pairs.filter(|(from, to)| from != to);
    pairs.map(|(from, to)| (corner(from), corner(to))).collect()
}

/// Lines from the node that a trigger listens to and to each that it controls, with what happens
/// there.
fn links(graph: &Graph, node: Handle<Node>, trigger: &Trigger) -> Vec<(Edge, String)> {
    let place = |node| Some(world_pose(graph, node)?.translation.vector);
    let mut links: Vec<(Edge, String)> = Vec::new();
    let heard = (trigger.when.source(), node, trigger.when.as_ref());
    let actions = trigger
        .every_action()
        .map(|it| (node, it.node, it.effect.as_ref()));
    for (from, to, word) in std::iter::once(heard).chain(actions) {
        let Some(ends) = place(from).zip(place(to)).filter(|(a, b)| a != b) else {
            continue;
        };
        match links.iter_mut().find(|link| link.0 == ends) {
            Some((_, caption)) if caption.contains(word) => {}
            Some((_, caption)) => *caption += &format!(", {word}"),
            None => links.push((ends, word.to_owned())),
        }
    }
    links
}
