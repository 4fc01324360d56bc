//! Every gate's opening, direction and place in the lap.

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
use motionkit::{editor_support::Dimension, ghost::GateKind, RaceGate};

pub(crate) const GATE: Color = Color::opaque(255, 90, 220);

#[derive(Default)]
pub(crate) struct Gates(Vec<(Handle<Node>, Dimension)>);

impl Gates {
    pub fn read(open_scene: OpenScene) -> Self {
        let dimension = open_scene.dimension();
        let gates = open_scene.scripts::<RaceGate>();
        Self(gates.map(|(node, _)| (node, dimension)).collect())
    }

    pub fn draw_all(&self, graph: &Graph, context: &mut SceneDrawingContext) {
        for shape in self
            .0
            .iter()
            .filter_map(|&gate| GateOutline::of(graph, gate))
        {
            let color = GATE;
            for (begin, end) in shape.lines() {
                context.add_line(Line { begin, end, color });
            }
        }
    }

    pub fn paint(&self, open_scene: OpenScene, painter: &mut Painter) {
        for shape in self
            .0
            .iter()
            .filter_map(|&gate| GateOutline::of(open_scene.graph, gate))
        {
            painter.label(shape.at(0.0, 1.0, 0.0), caption(shape.kind));
        }
        let listed = |node| self.0.iter().find(|gate| gate.0 == node);
        let selected = open_scene.selected::<RaceGate>();
        for shape in
            selected.filter_map(|(node, _)| GateOutline::of(open_scene.graph, *listed(node)?))
        {
            for (from, to) in shape.lines() {
                painter.line(from, to, 2.5, GATE);
            }
        }
    }
}

struct GateOutline {
    kind: GateKind,
    opening: motionkit_core::Pose,
    /// Half the width, half the height, and the length of the arrow.
    reach: Vector3<f32>,
}

impl GateOutline {
    fn of(graph: &Graph, (node, racer): (Handle<Node>, Dimension)) -> Option<Self> {
        let gate: &RaceGate = graph.try_get_node(node).ok()?.try_get_script()?;
        let half = gate.usable_size() / 2.0;
        Some(Self {
            kind: *gate.kind,
            opening: gate.opening_for(racer, graph, node)?,
            reach: half.push(half.min().clamp(0.5, 3.0)),
        })
    }

    fn at(&self, x: f32, y: f32, z: f32) -> Vector3<f32> {
        (self.opening * Point3::from(Vector3::new(x, y, z).component_mul(&self.reach))).coords
    }

    /// The frame, and an arrow through it.
    fn lines(&self) -> impl Iterator<Item = (Vector3<f32>, Vector3<f32>)> + '_ {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corners = corners.map(|(x, y)| self.at(x, y, 0.0));
        let frame = (0..4).map(move |side| (corners[side], corners[(side + 1) % 4]));
        let tip = self.at(0.0, 0.0, 1.0);
        let barbs = [(0.15, 0.0), (-0.15, 0.0), (0.0, 0.15), (0.0, -0.15)].map(|(x, y)| {
            let back = self.opening.rotation * Vector3::new(x, y, -0.3);
            (tip, tip + back * self.reach.z)
        });
        frame.chain([(self.at(0.0, 0.0, 0.0), tip)]).chain(barbs)
    }
}

fn caption(kind: GateKind) -> String {
    match kind {
        GateKind::StartFinish => "Start and finish".to_owned(),
        GateKind::Checkpoint { order, .. } => format!("Checkpoint {order}"),
        other => other.as_ref().to_owned(),
    }
}
