//! Small scenes for the tests.

use super::driver::EditorDriver;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        Scene,
    },
};
use motionkit::{MovingPlatform, Waypoint};

pub fn v(x: f32, y: f32, z: f32) -> Vector3<f32> {
    Vector3::new(x, y, z)
}

pub fn at(name: &str, position: Vector3<f32>) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position);
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

pub fn pivot(scene: &mut Scene, base: BaseBuilder) -> Handle<Node> {
    PivotBuilder::new(base).build(&mut scene.graph).to_base()
}

/// A kinematic box.
pub fn block(scene: &mut Scene, base: BaseBuilder, half: Vector3<f32>) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half.x, half.y, half.z))
        .build(&mut scene.graph);
    RigidBodyBuilder::new(base.with_child(collider))
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .build(&mut scene.graph)
        .to_base()
}

/// From its own origin, 4 m along X.
pub fn ferry(scene: &mut Scene, position: Vector3<f32>) -> Handle<Node> {
    let base = at("Ferry", position).with_script(MovingPlatform::default());
    block(scene, base, v(1.0, 0.2, 1.0))
}

pub fn script(scene: &mut Scene, node: Handle<Node>) -> &mut MovingPlatform {
    scene.graph[node].try_get_script_mut().unwrap()
}

pub fn platform(driver: &EditorDriver, node: Handle<Node>) -> MovingPlatform {
    driver.look(move |open_scene| open_scene.graph[node].try_get_script().cloned().unwrap())
}

pub fn waypoints(driver: &EditorDriver, node: Handle<Node>) -> Vec<Waypoint> {
    platform(driver, node).waypoints.take()
}

#[track_caller]
pub fn assert_near(found: Vector3<f32>, wanted: Vector3<f32>) {
    assert!(
        (found - wanted).norm() < 0.03,
        "{found:?} is not {wanted:?}"
    );
}
