//! Every platform's route, and its picture.

use crate::{open_scene::OpenScene, painter::Painter};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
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
use motionkit::MovingPlatform;
use motionkit_core::platform::Route;
use std::cell::OnceCell;

pub(crate) const DIM: Color = Color::opaque(0, 185, 195);
pub(crate) const BRIGHT: Color = Color::opaque(90, 235, 255);
pub(crate) const WAIT: Color = Color::opaque(255, 170, 40);

/// How far along each segment its arrowhead is. The handle that inserts a waypoint is half way.
const ARROW_SHARE: f32 = 0.75;

/// Metres by which the line of a path that is not selected may stray.
const THINNING: f32 = 0.03;
/// The most points that thinning drops in a row, which keeps its time linear.
const MOST_DROPPED: usize = 16;

pub(crate) struct PlatformPath {
    pub node: Handle<Node>,
    pub route: Route,
    /// The platform whose waypoints these are: `node`, unless it borrows another's path.
    pub owner: Handle<Node>,
    /// The global transforms of `node` and `owner` that the route was built for.
    placement: [Matrix4<f32>; 2],
    lines: OnceCell<Vec<Line>>,
}

impl PlatformPath {
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let platform: &MovingPlatform = graph.try_get_node(node).ok()?.try_get_script()?;
        let route = platform.route(graph, node);
        let owner = platform.path_owner(graph, node);
        Some(Self {
            node,
            owner,
            placement: placement(graph, [node, owner]),
            route,
            lines: OnceCell::new(),
        })
    }

    pub fn figures(&self, open_scene: OpenScene) -> String {
        let length = self.route.length();
        let period = self.route.period();
        let figures = format!("Length {length:.2} m, period {period:.2} s");
        match open_scene.graph.try_get_node(self.owner) {
            Ok(owner) if self.owner != self.node => {
                format!("{figures}, on the path of {:?}", owner.name())
            }
            _ => figures,
        }
    }
}

#[derive(Default)]
pub(crate) struct Paths {
    /// Parents come before their children.
    all: Vec<PlatformPath>,
    /// Indices into `all`.
    selected: Vec<usize>,
}

impl Paths {
    pub fn read(open_scene: OpenScene) -> Self {
        let paths = open_scene
            .nodes()
            .map(|(node, _)| PlatformPath::read(open_scene.graph, node));
        let all: Vec<PlatformPath> = paths.flatten().collect();
        let selected = open_scene
            .selected::<MovingPlatform>()
            .filter_map(|(node, _)| all.iter().position(|path| path.node == node))
            .collect();
        Self { all, selected }
    }

    /// Keeps up with drags, which send no command until they end. `reshaped` is a platform whose
    /// waypoints have just changed.
    pub fn follow(&mut self, open_scene: OpenScene, reshaped: Option<Handle<Node>>) {
        for path in &mut self.all {
            let now = placement(open_scene.graph, [path.node, path.owner]);
            if Some(path.owner) == reshaped || now != path.placement {
                if let Some(fresh) = PlatformPath::read(open_scene.graph, path.node) {
                    *path = fresh;
                }
            }
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &PlatformPath> {
        self.all.iter()
    }

    pub fn selected(&self) -> impl Iterator<Item = &PlatformPath> {
        self.selected.iter().map(|&index| &self.all[index])
    }

    pub fn longest_period(&self) -> f64 {
        let periods = self.iter().map(|path| path.route.period());
        periods.fold(0.0, f64::max)
    }

    pub fn draw_all(&self, context: &mut SceneDrawingContext) {
        for path in &self.all {
            let lines = path.lines.get_or_init(|| lines(&path.route));
            context.lines.extend_from_slice(lines);
        }
    }

    pub fn sketch_selected(&self, painter: &mut Painter) {
        for PlatformPath { route, .. } in self.selected() {
            painter.curve(&route.outline().collect::<Vec<_>>(), 2.5, BRIGHT);
            for [tail, tip] in arrows(route) {
                painter.arrowhead(tail, tip, BRIGHT);
            }
        }
    }
}

fn placement(graph: &Graph, nodes: [Handle<Node>; 2]) -> [Matrix4<f32>; 2] {
    nodes.map(|node| {
        let found = graph.try_get_node(node);
        found.map_or_else(|_| Matrix4::zeros(), |node| node.global_transform())
    })
}

/// A short piece of each segment, in the direction of travel.
fn arrows(route: &Route) -> impl Iterator<Item = [Vector3<f32>; 2]> + '_ {
    (0..route.segment_count()).map(|segment| {
        [ARROW_SHARE - 0.05, ARROW_SHARE].map(|share| route.point_on_segment(segment, share))
    })
}

/// Drops points that the line passes close to without them. The editor copies and uploads every
/// line on every frame.
fn thinned(points: &[Vector3<f32>]) -> Vec<Vector3<f32>> {
    let mut kept = Vec::new();
    let mut rest = points;
    while let Some(&start) = rest.first() {
        kept.push(start);
        let can_reach = |&end: &usize| {
            let chord = rest[end] - start;
            rest[1..end].iter().all(|point| {
                let share = ((point - start).dot(&chord) / chord.norm_squared()).clamp(0.0, 1.0);
                (start + chord * share - point).norm() <= THINNING
            })
        };
        let stride = (2..rest.len().min(MOST_DROPPED))
            .take_while(can_reach)
            .last();
        rest = &rest[stride.unwrap_or(1)..];
    }
    kept
}

/// The path with an arrowhead on each segment, and a cross at each waypoint: a larger one, in
/// another colour, where the platform waits.
fn lines(route: &Route) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut add = |begin, end, color| lines.push(Line { begin, end, color });
    for pair in thinned(&route.outline().collect::<Vec<_>>()).windows(2) {
        add(pair[0], pair[1], DIM);
    }
    for [tail, tip] in arrows(route) {
        let Some(ahead) = (tip - tail).try_normalize(1e-6) else {
            continue;
        };
        // The arrowhead is in the XY plane where possible, so that it shows in 2D too.
        let side = Vector3::z().cross(&ahead).try_normalize(0.1);
        let side = side.unwrap_or_else(Vector3::y) * 0.18;
        for wing in [side, -side] {
            add(tip, tip - ahead * 0.35 + wing, DIM);
        }
    }
    for (point, wait) in route.waypoints().zip(route.waits()) {
        let (reach, color) = if wait > 0.0 { (0.4, WAIT) } else { (0.2, DIM) };
        for axis in 0..3 {
            let arm = Vector3::ith(axis, reach);
            add(point - arm, point + arm, color);
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_ends_corners_and_turning_points() {
        let line = |points: &[[f32; 2]]| -> Vec<_> {
            points
                .iter()
                .map(|&[x, y]| Vector3::new(x, y, 0.0))
                .collect()
        };
        let full = line(&[[0., 0.], [1., 0.01], [2., 0.], [2., 3.], [2., 1.]]);
        assert_eq!(
            thinned(&full),
            line(&[[0., 0.], [2., 0.], [2., 3.], [2., 1.]])
        );
        let there_and_back = line(&[[0., 0.], [4., 0.], [0., 0.]]);
        assert_eq!(thinned(&there_and_back), there_and_back);
    }
}
