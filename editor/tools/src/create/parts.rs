//! A platform and a recorder. Each function returns the new node, and the world pose that it goes to.

use super::{
    blocks::{to_world, Blocks},
    ground::top_edge,
    spawn_place::{is_static, SpawnPlace},
};
use crate::bounds::bounds;
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, rigidbody::RigidBodyType,
    },
};
use motionkit::{GhostMove, MovingPlatform};
use motionkit_core::Pose;

const DECK_SIZE: Vector3<f32> = Vector3::new(3.0, 0.5, 3.0);
const DECK_COLOR: Color = Color::opaque(160, 124, 230);
const BODY_TYPE: RigidBodyType = RigidBodyType::KinematicPositionBased;
/// Metres that a new platform travels.
const TRAVEL: f32 = 4.0;
/// A size in metres. The edge of anything larger, such as a whole level, is probably out of sight.
const LARGEST_NEIGHBOUR: f32 = 60.0;

/// It starts beside the anchor, level with its top, and goes away from it. From a floor that is
/// ahead, so that the next floor can join on.
pub(super) fn platform(graph: &mut Graph, spawn_place: &SpawnPlace) -> (Handle<Node>, Pose) {
    let is_2d = spawn_place.is_2d;
    let anchor = graph.try_get_node(spawn_place.anchor).ok();
    let way = if is_2d || anchor.is_some_and(is_static) {
        to_world([0.0, 0.0, 1.0], is_2d)
    } else {
        Vector3::x()
    };
    let neighbour = anchor.map(|node| bounds(graph, node));
    let neighbour = neighbour.filter(|it| (it.max - it.min).norm() <= LARGEST_NEIGHBOUR);
    let shore = neighbour.map_or(spawn_place.in_view, |it| top_edge(&it, way));
    let half = DECK_SIZE / 2.0;
    let centre = spawn_place.in_plane(shore) + way * half.x - Vector3::y() * half.y;

    let mut script = MovingPlatform::default();
    script.waypoints[1].position = way * TRAVEL;
    let body = named("Moving Platform").with_script(script);
    let node = Blocks { graph, is_2d }.solid(body, BODY_TYPE, DECK_SIZE.into(), DECK_COLOR);
    (node, centre.into())
}

pub(super) fn recorder(
    graph: &mut Graph,
    spawn_place: &SpawnPlace,
    target: Handle<Node>,
) -> (Handle<Node>, Pose) {
    let mut script = GhostMove::default();
    *script.target = target;
    let node = PivotBuilder::new(named("Ghost Recorder").with_script(script)).build(graph);
    (node.to_base(), spawn_place.focus.into())
}

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}
