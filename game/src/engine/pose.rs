//! World poses that are true now.
//!
//! The engine's cached global transform of a body is a tick older than its colliders, and
//! `global_rotation()` is far off at some angles. These multiply local transforms instead.

use super::hierarchy::lineage;
use fyrox::{
    core::{
        algebra::{Matrix4, Point3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, transform::Transform},
};
use motionkit_core::Pose;

/// The node's local-to-world matrix, scale included. The identity for a deleted node.
#[inline]
pub(crate) fn world_matrix(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    let Ok(own) = graph.try_get_node(node) else {
        return Matrix4::identity();
    };
    let own: &Base = own;
    let matrix = own.local_transform().matrix();
    if own.parent().is_none() {
        return matrix;
    }
    lineage(graph, own.parent()).fold(matrix, |below, above| {
        above.local_transform().matrix() * below
    })
}

/// Where the node is. Zero for a deleted node.
pub(crate) fn world_position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    world_matrix(graph, node).column(3).xyz()
}

/// Where the node is and how it is turned. `None` if it is deleted or its pose is not finite.
pub fn world_pose(graph: &Graph, node: Handle<Node>) -> Option<Pose> {
    let mut links = lineage(graph, node).map(|link| link.local_transform());
    let own = links.next()?;
    let mut position = local_position(own);
    let mut rotation = full_rotation(own);
    for above in links {
        position = (above.matrix() * position.push(1.0)).xyz();
        rotation = full_rotation(above) * rotation;
    }
    let pose = Pose::from_parts(position.into(), rotation);
    is_finite(&pose).then_some(pose)
}

/// Where physics has a collider. The engine does not scale its offset from its body.
pub(crate) fn collider_pose(graph: &Graph, collider: Handle<Node>) -> Option<Pose> {
    let node = graph.try_get_node(collider).ok()?;
    let local = node.local_transform();
    let offset = Pose::from_parts((**local.position()).into(), **local.rotation());
    Some(world_pose(graph, node.parent())? * offset).filter(is_finite)
}

/// Writes the local transform that puts the node at `pose`, keeping its scale. To a body, this is
/// a teleport. Returns false and writes nothing if the node is deleted, an ancestor has a scale of
/// zero, or the result would not be finite.
pub fn set_world_pose(graph: &mut Graph, node: Handle<Node>, pose: &Pose) -> bool {
    let Some(local) = graph
        .try_get_node(node)
        .ok()
        .and_then(|found| pose_under(graph, found.parent(), pose))
    else {
        return false;
    };
    let transform = graph[node].local_transform_mut();
    let rotation =
        transform.pre_rotation().inverse() * local.rotation * **transform.post_rotation();
    transform.set_rotation(UnitQuaternion::new_normalize(rotation.into_inner()));
    let pivot_shift = if has_pivots(transform) {
        local_position(transform) - **transform.position()
    } else {
        Vector3::zeros()
    };
    transform.set_position(local.translation.vector - pivot_shift);
    true
}

/// Whether the node's local position and rotation are its world pose, so that a caller in a hurry
/// may write them directly.
pub(crate) fn is_in_world_space(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|found| {
        let transform = found.local_transform();
        let unturned = UnitQuaternion::identity();
        [**transform.pre_rotation(), **transform.post_rotation()] == [unturned; 2]
            && !has_pivots(transform)
            && world_matrix(graph, found.parent()) == Matrix4::identity()
    })
}

/// A world pose, expressed in the space of `parent`.
pub(crate) fn pose_under(graph: &Graph, parent: Handle<Node>, pose: &Pose) -> Option<Pose> {
    let matrix = world_matrix(graph, parent);
    let local = if matrix == Matrix4::identity() {
        *pose
    } else {
        let position = matrix
            .try_inverse()?
            .transform_point(&Point3::from(pose.translation.vector));
        let rotation = world_pose(graph, parent)?.rotation.inverse() * pose.rotation;
        Pose::from_parts(position.into(), rotation)
    };
    is_finite(&local).then_some(local)
}

/// Where the node is in its parent's space.
pub(crate) fn local_pose(node: &Node) -> Option<Pose> {
    let own = node.local_transform();
    Some(Pose::from_parts(
        local_position(own).into(),
        full_rotation(own),
    ))
    .filter(is_finite)
}

/// The inverse of [`pose_under`].
pub(crate) fn pose_in_world(graph: &Graph, parent: Handle<Node>, local: &Pose) -> Option<Pose> {
    let position = world_matrix(graph, parent) * local.translation.vector.push(1.0);
    let rotation = world_pose(graph, parent)?.rotation * local.rotation;
    Some(Pose::from_parts(position.xyz().into(), rotation)).filter(is_finite)
}

/// Where a transform puts its node in the parent's space, pivots included.
pub(crate) fn local_position(transform: &Transform) -> Vector3<f32> {
    transform.matrix().column(3).xyz()
}

/// Imported models turn by their pre- and post-rotation as well.
fn full_rotation(transform: &Transform) -> UnitQuaternion<f32> {
    **transform.pre_rotation() * **transform.rotation() * transform.post_rotation().inverse()
}

fn has_pivots(transform: &Transform) -> bool {
    [
        transform.rotation_offset(),
        transform.rotation_pivot(),
        transform.scaling_offset(),
        transform.scaling_pivot(),
    ]
    .iter()
    .any(|shift| ***shift != Vector3::zeros())
}

fn is_finite(pose: &Pose) -> bool {
    let position = pose.translation.vector.iter();
    position
        .chain(pose.rotation.coords.iter())
        .all(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder};

    fn add(graph: &mut Graph, transform: TransformBuilder) -> Handle<Node> {
        PivotBuilder::new(BaseBuilder::new().with_local_transform(transform.build()))
            .build(graph)
            .to_base()
    }

    fn turn(roll: f32, pitch: f32, yaw: f32) -> UnitQuaternion<f32> {
        UnitQuaternion::from_euler_angles(roll, pitch, yaw)
    }

    #[test]
    fn a_written_pose_is_the_one_the_engine_draws() {
        let mut graph = Graph::new();
        let parent = TransformBuilder::new()
            .with_local_position(Vector3::new(4.0, -2.0, 9.0))
            .with_local_rotation(turn(0.3, 1.9, -0.7))
            .with_local_scale(Vector3::repeat(2.0));
        let imported = TransformBuilder::new()
            .with_pre_rotation(turn(1.0, 0.2, 0.0))
            .with_post_rotation(turn(0.0, -0.4, 0.9))
            .with_rotation_pivot(Vector3::new(1.0, 2.0, 3.0));
        let parent = add(&mut graph, parent);
        let child = add(&mut graph, imported);
        graph.link_nodes(child, parent);
        let pose = Pose::from_parts(Vector3::new(-3.0, 5.0, 1.0).into(), turn(2.0, -1.0, 0.5));

        assert!(set_world_pose(&mut graph, child, &pose));

        graph.update_hierarchical_data();
        let drawn = graph[child].global_transform();
        assert!((drawn - pose.to_homogeneous().prepend_scaling(2.0)).norm() < 1e-4);
        let read = world_pose(&graph, child).unwrap();
        assert!((read.to_homogeneous() - pose.to_homogeneous()).norm() < 1e-4);
    }

    #[test]
    fn an_impossible_pose_is_not_written() {
        let mut graph = Graph::new();
        let flat = TransformBuilder::new().with_local_scale(Vector3::new(1.0, 0.0, 1.0));
        let flat = add(&mut graph, flat);
        let child = add(&mut graph, TransformBuilder::new());
        let not_a_number = Pose::translation(f32::NAN, 0.0, 0.0);
        assert!(!set_world_pose(&mut graph, child, &not_a_number));

        graph.link_nodes(child, flat);
        let above = Pose::translation(0.0, 1.0, 0.0);
        assert!(!set_world_pose(&mut graph, child, &above));
        assert_eq!(graph[child].local_transform().matrix(), Matrix4::identity());
    }
}
