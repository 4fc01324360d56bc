//! Where the next piece of a level stands: ahead of the selection, on the floor.

use super::{
    blocks::to_world,
    spawn_place::{is_static, SpawnPlace},
};
use crate::{bounds::bounds, open_scene::OpenScene};
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::MovingPlatform;

/// Metres between the selection and the next piece.
const GAP: f32 = 2.0;
/// Metres by which a point may be sunk into the floor that is under it.
const SUNK: f32 = 0.5;

pub(super) struct Ground {
    pub is_2d: bool,
    /// On the floor, at the near end of the piece.
    pub spot: Vector3<f32>,
    /// Where another floor would join on.
    pub edge: Vector3<f32>,
    /// With no player, the same as `spot`.
    pub player_feet: Vector3<f32>,
    pub has_colliders: bool,
    pub has_sun: bool,
    floors: Vec<AxisAlignedBoundingBox>,
}

impl Ground {
    pub fn find(open_scene: OpenScene, spawn_place: &SpawnPlace) -> Self {
        let graph = open_scene.graph;
        let nodes = || open_scene.nodes().map(|(_, node)| node);
        let floors = nodes().filter(|it| is_static(it));
        let mut ground = Self {
            is_2d: spawn_place.is_2d,
            spot: spawn_place.spot,
            edge: spawn_place.spot,
            player_feet: spawn_place.spot,
            has_colliders: nodes().any(|it| it.is_collider() || it.is_collider2d()),
            has_sun: nodes().any(Node::is_directional_light),
            floors: floors.map(|it| bounds(graph, it)).collect(),
        };
        let ahead = to_world([0.0, 0.0, 1.0], ground.is_2d);
        let mut edge = None;
        if let Ok(anchor) = graph.try_get_node(spawn_place.anchor) {
            let drawn = bounds(graph, anchor);
            let end = top_edge(&drawn, ahead);
            if is_static(anchor) {
                ground.spot = at_height(drawn.center(), drawn.max.y);
                edge = Some(end);
            } else {
                ground.spot = at_height(end + ahead * GAP, drawn.min.y);
                edge = furthest_travel(anchor, ahead).map(|travel| end + travel);
            }
        }
        let spot = ground.spot;
        let floor = ground.floor_under(spot).or(ground.floor_over(spot));
        let joins = floor.map(|floor| top_edge(floor, ahead));
        let spot = at_height(spot, floor.map_or(spot.y, |floor| floor.max.y));
        ground.spot = spawn_place.in_plane(spot);
        ground.edge = spawn_place.in_plane(edge.or(joins).unwrap_or(spot));
        ground.player_feet = match graph.try_get_node(spawn_place.racer) {
            Ok(racer) => at_height(racer.global_position(), bounds(graph, racer).min.y),
            Err(_) => ground.spot,
        };
        ground
    }

    /// The height of the lowest floor's underside.
    pub fn lowest(&self) -> f32 {
        let undersides = self.floors.iter().map(|floor| floor.min.y);
        undersides.fold(self.spot.y, f32::min)
    }

    pub fn floor_under(&self, point: Vector3<f32>) -> Option<&AxisAlignedBoundingBox> {
        let under = self
            .floors_at(point)
            .filter(|it| it.max.y <= point.y + SUNK);
        under.max_by(|a, b| a.max.y.total_cmp(&b.max.y))
    }

    /// A box that reaches down to the point, such as a whole level's, is no floor over it.
    fn floor_over(&self, point: Vector3<f32>) -> Option<&AxisAlignedBoundingBox> {
        let over = self.floors_at(point).filter(|it| it.min.y > point.y + SUNK);
        over.min_by(|a, b| a.max.y.total_cmp(&b.max.y))
    }

    /// The floors on the vertical line through `point`.
    fn floors_at(&self, point: Vector3<f32>) -> impl Iterator<Item = &AxisAlignedBoundingBox> {
        let is_2d = self.is_2d;
        self.floors.iter().filter(move |floor| {
            let outside = (point - floor.center()).abs() - floor.half_extents();
            outside.x <= 0.0 && (is_2d || outside.z <= 0.0)
        })
    }
}

/// The middle of a box's top edge, on the side that the axis `way` points to.
pub(super) fn top_edge(of: &AxisAlignedBoundingBox, way: Vector3<f32>) -> Vector3<f32> {
    let side = of.center() + way * of.half_extents().dot(&way.abs());
    at_height(side, of.max.y)
}

fn at_height(point: Vector3<f32>, height: f32) -> Vector3<f32> {
    Vector3::new(point.x, height, point.z)
}

/// A platform's move to its waypoint that is furthest `ahead`. `None` unless it goes that way.
fn furthest_travel(node: &Node, ahead: Vector3<f32>) -> Option<Vector3<f32>> {
    let waypoints = node.try_get_script::<MovingPlatform>()?.waypoints.iter();
    let moves = waypoints.map(|it| node.global_transform().transform_vector(&it.position));
    let forwards = moves.filter(|it| it.dot(&ahead) > 0.0);
    forwards.max_by(|a, b| a.dot(&ahead).total_cmp(&b.dot(&ahead)))
}
