//! The scene's static colliders, as a saved lap's sketch sees them.

use super::racers::racer_of;
use crate::{
    engine::{cast_ray, cast_ray_2d, is_within, lineage, world_pose, Dimension},
    world::{game_time, is_carrier, is_moving_body, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        dim2,
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::race::{Level, MOST_CHANGING_PIECES};

type Point = Vector3<f32>;

/// The steps after which physics is sure to know of a new collider.
const STEPS_TO_SETTLE: u8 = 2;
/// The steps after which a level that never stops growing is taken as it is.
const LONGEST_WAIT: u8 = 30;
/// A collider within this many metres of a place is still in that place.
const SAME_PLACE: f32 = 0.25;

/// Follows the level, to tell a door that opens during a lap from another level. Places are in the
/// course's frame.
#[derive(Default)]
pub(crate) struct LevelWatcher {
    /// Each static collider as of the last scan.
    pieces: FxHashMap<Handle<Node>, Point>,
    /// The places of those that came, went or moved during a lap.
    changing: Vec<Point>,
    /// Whether the changes since the last scan came in a lap or a race.
    pub is_timed_since_scan: bool,
    /// The index's count of static bodies when they were last waited for. `None` at first.
    bodies_added: Option<u64>,
    steps_to_wait: u8,
    steps_waited: u8,
    has_settled: bool,
    /// Whether most of the pieces are 2D. The racer may be a plain node, which does not say.
    is_flat: bool,
    /// The course's origin at the last step, which is where rays find the level.
    stepped_origin: Point,
    /// The racer, and every kind of shape that it has been seen with: some change as they go.
    racer: Handle<Node>,
    racer_shapes: u8,
}

impl LevelWatcher {
    /// Call as each tick begins, with the origin as the last one left it. Returns true in the tick in
    /// which physics has caught up with new bodies.
    pub fn settles(
        &mut self,
        graph: &Graph,
        racer: Dimension,
        origin: Point,
        is_in_lap: bool,
    ) -> bool {
        let has_stepped = game_time(graph, racer).last_step.is_some();
        if has_stepped || !self.has_settled {
            self.stepped_origin = origin;
        }
        let added = World::of(graph).map_or(0, |world| world.bodies.static_bodies_added());
        let may_wait = !is_in_lap && self.steps_waited < LONGEST_WAIT;
        if may_wait && self.bodies_added.replace(added) != Some(added) {
            self.steps_to_wait = STEPS_TO_SETTLE;
        } else if has_stepped && self.is_waiting() {
            self.steps_to_wait -= 1;
            if !self.is_waiting() {
                self.steps_waited = 0;
                self.has_settled = true;
                return true;
            }
        }
        if has_stepped && self.is_waiting() {
            self.steps_waited += 1;
        }
        false
    }

    /// Whether physics has yet to catch up with new bodies.
    pub fn is_waiting(&self) -> bool {
        self.steps_to_wait > 0
    }

    /// Reads the whole scene. Returns whether the level or the racer has changed since the last scan.
    pub fn scan(&mut self, graph: &Graph, racer: Handle<Node>, origin: Point) -> bool {
        let colliders = graph
            .linear_iter()
            .filter(|node| is_level(graph, node, racer));
        let place = |node: &Node| Some((node.handle(), place_of(graph, node, origin)?));
        let pieces: FxHashMap<Handle<Node>, Point> = colliders.filter_map(place).collect();
        let changes: Vec<Point> = missing_from(&pieces, &self.pieces)
            .chain(missing_from(&self.pieces, &pieces))
            .collect();
        let flat = pieces.keys().filter(|node| graph[**node].is_collider2d());
        self.is_flat = 2 * flat.count() > pieces.len();
        self.pieces = pieces;
        if self.is_timed_since_scan {
            for &place in &changes {
                if self.changing.len() <= MOST_CHANGING_PIECES && !is_among(place, &self.changing) {
                    self.changing.push(place);
                }
            }
        }
        self.scan_racer(graph, racer_of(graph, racer)) || !changes.is_empty()
    }

    /// Returns whether its shapes have changed.
    fn scan_racer(&mut self, graph: &Graph, racer: Handle<Node>) -> bool {
        let Ok(body) = graph.try_get_node(racer) else {
            return false;
        };
        let before = self.racer_shapes;
        if std::mem::replace(&mut self.racer, racer) != racer {
            self.racer_shapes = 0;
        }
        for &child in body.children() {
            self.racer_shapes |= shape_bit(&graph[child]);
        }
        self.racer_shapes != before
    }

    pub fn view<'a>(&'a self, graph: &'a Graph) -> LevelView<'a> {
        LevelView {
            watcher: self,
            graph,
        }
    }
}

/// The level as it is now.
pub(crate) struct LevelView<'a> {
    watcher: &'a LevelWatcher,
    graph: &'a Graph,
}

impl Level for LevelView<'_> {
    fn is_flat(&self) -> bool {
        self.watcher.is_flat
    }

    fn is_ready(&self) -> bool {
        self.watcher.has_settled || self.watcher.pieces.is_empty()
    }

    fn raycast(&self, from: Point, travel: Point, ignored: &[Point]) -> Option<f32> {
        let counts = |collider: Handle<Node>| {
            let place = self.watcher.pieces.get(&collider);
            place.is_some_and(|place| !is_among(*place, ignored))
        };
        let from = from + self.watcher.stepped_origin;
        let groups = InteractionGroups::default();
        let hit = if self.is_flat() {
            cast_ray_2d(self.graph, from, travel, groups, |it| counts(it.handle()))
        } else {
            cast_ray(self.graph, from, travel, groups, |it| counts(it.handle()))
        };
        hit.map(|hit| hit.distance)
    }

    fn changing_pieces(&self) -> Vec<Point> {
        self.watcher.changing.clone()
    }

    fn racer_shapes(&self) -> u8 {
        self.watcher.racer_shapes
    }
}

/// Tells what rolls from what walks and what drives. Zero unless the node is a solid collider. Saved
/// laps hold these bits: never change them.
fn shape_bit(node: &Node) -> u8 {
    const BALL: u8 = 1;
    const CAPSULE: u8 = 2;
    const OTHER: u8 = 4;
    let solid = node.cast::<Collider>().filter(|it| !it.is_sensor());
    let flat = node.cast::<dim2::collider::Collider>();
    let flat = flat.filter(|it| !it.is_sensor());
    match (solid.map(|it| it.shape()), flat.map(|it| it.shape())) {
        (None, None) => 0,
        (Some(ColliderShape::Ball(_)), _) => BALL,
        (_, Some(dim2::collider::ColliderShape::Ball(_))) => BALL,
        (Some(ColliderShape::Capsule(_)), _) => CAPSULE,
        (_, Some(dim2::collider::ColliderShape::Capsule(_))) => CAPSULE,
        _ => OTHER,
    }
}

/// Whether a node is a solid collider that nothing carries about.
fn is_level(graph: &Graph, node: &Node, racer: Handle<Node>) -> bool {
    let solid = node.cast::<Collider>().map(Collider::is_sensor);
    let flat = || {
        node.cast::<dim2::collider::Collider>()
            .map(|it| it.is_sensor())
    };
    let holds_it_still =
        |link: &Node| link.is_enabled() && !is_carrier(link) && !is_moving_body(link);
    solid.or_else(flat) == Some(false)
        && lineage(graph, node.handle()).all(holds_it_still)
        && !is_within(graph, node.handle(), racer)
}

fn place_of(graph: &Graph, node: &Node, origin: Point) -> Option<Point> {
    Some(world_pose(graph, node.handle())?.translation.vector - origin)
}

/// The places of the `pieces` that `others` lacks, or has elsewhere.
fn missing_from<'a>(
    others: &'a FxHashMap<Handle<Node>, Point>,
    pieces: &'a FxHashMap<Handle<Node>, Point>,
) -> impl Iterator<Item = Point> + 'a {
    pieces.iter().filter_map(|(node, place)| {
        let is_there = others
            .get(node)
            .is_some_and(|other| is_among(*place, &[*other]));
        (!is_there).then_some(*place)
    })
}

fn is_among(place: Point, places: &[Point]) -> bool {
    places
        .iter()
        .any(|other| (other - place).norm() <= SAME_PLACE)
}
