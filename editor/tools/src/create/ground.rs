//! Where the next piece of a level stands: ahead of the selection, on the floor.

use super::{
    blocks::to_world,
    spawn_place::{bounds, in_view, selected_object, SpawnPlace},
};
use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::GhostMove;

/// Metres between the selection and the next piece.
const GAP: f32 = 2.0;

pub(super) struct Ground {
    pub is_2d: bool,
    /// On the floor, at the near end of the piece.
    pub spot: Vector3<f32>,
    /// Where another floor would join on.
    pub edge: Vector3<f32>,
    /// The height of the lowest floor's underside.
    pub lowest: f32,
    /// With no player, the same as `spot`.
    pub player_feet: Vector3<f32>,
    pub has_colliders: bool,
    pub has_sun: bool,
}

impl Ground {
    pub fn find(open_scene: OpenScene, spawn_place: &SpawnPlace) -> Self {
        let nodes = || open_scene.nodes().map(|(_, node)| node);
        let floors: Vec<_> = nodes()
            .filter(|it| is_static(it))
            .map(|it| bounds(open_scene, it))
            .collect();
        let ahead = to_world([0.0, 0.0, 1.0], spawn_place.is_2d);
        let far_end =
            |of: &AxisAlignedBoundingBox| of.center() + ahead * of.half_extents().dot(&ahead.abs());
        // A camera or a recorder stands for the player.
        let is_placed = |node: &&Node| !node.is_camera() && !node.has_script::<GhostMove>();
        let selected = selected_object(open_scene).filter(is_placed);
        let selected = selected.or(open_scene.graph.try_get_node(spawn_place.subject).ok());
        let (mut spot, edge) = match selected {
            Some(node) if is_static(node) => {
                let floor = bounds(open_scene, node);
                let on_top = |point: Vector3<f32>| Vector3::new(point.x, floor.max.y, point.z);
                (on_top(floor.center()), Some(on_top(far_end(&floor))))
            }
            Some(node) => {
                let object = bounds(open_scene, node);
                let beyond = far_end(&object) + ahead * GAP;
                (Vector3::new(beyond.x, object.min.y, beyond.z), None)
            }
            None => (in_view(open_scene, spawn_place.is_2d), None),
        };
        if spawn_place.is_2d {
            spot.z = 0.0;
        }
        let is_under = |floor: &&AxisAlignedBoundingBox| {
            let offset = (spot - floor.center()).abs() - floor.half_extents();
            offset.x <= 0.0 && (spawn_place.is_2d || offset.z <= 0.0) && floor.max.y <= spot.y + 0.5
        };
        let under = floors
            .iter()
            .filter(is_under)
            .max_by(|a, b| a.max.y.total_cmp(&b.max.y));
        spot.y = under.map_or(spot.y, |floor| floor.max.y);
        let joins = under
            .map(far_end)
            .map(|end| Vector3::new(end.x, spot.y, end.z));
        let feet = |node: &Node| {
            let place = node.global_position();
            Vector3::new(place.x, bounds(open_scene, node).min.y, place.z)
        };
        Self {
            player_feet: open_scene
                .graph
                .try_get_node(spawn_place.racer)
                .map_or(spot, feet),
            is_2d: spawn_place.is_2d,
            spot,
            edge: edge.or(joins).unwrap_or(spot),
            lowest: floors
                .iter()
                .map(|floor| floor.min.y)
                .fold(spot.y, f32::min),
            has_colliders: nodes().any(|it| it.is_collider() || it.is_collider2d()),
            has_sun: nodes().any(Node::is_directional_light),
        }
    }
}

fn is_static(node: &Node) -> bool {
    let kind = if node.is_rigid_body() {
        node.as_rigid_body().body_type()
    } else if node.is_rigid_body2d() {
        node.as_rigid_body2d().body_type()
    } else {
        return false;
    };
    kind == RigidBodyType::Static && node.scripts().next().is_none()
}
