//! Short ways to put nodes in a [`World`]. Colliders keep the engine's defaults.

use super::World;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

pub fn vec3(x: f32, y: f32, z: f32) -> Vector3<f32> {
    Vector3::new(x, y, z)
}

/// A named node at a position. Chain `with_script` or `with_tag` onto it.
pub fn at(name: &str, position: Vector3<f32>) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position);
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

impl World {
    pub fn add_pivot(&mut self, base: BaseBuilder) -> Handle<Node> {
        PivotBuilder::new(base).build(self.graph_mut()).to_base()
    }

    /// A body whose first child is its collider. The collider is built first, as is usual in code,
    /// so it joins the physics world a tick after the body.
    pub fn add_body(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        shape: ColliderShape,
    ) -> Handle<Node> {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(shape)
            .build(self.graph_mut());
        RigidBodyBuilder::new(base.with_child(collider))
            .with_body_type(kind)
            .build(self.graph_mut())
            .to_base()
    }

    /// A box body; `size` is its full size, not half of it.
    pub fn add_box(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        size: Vector3<f32>,
    ) -> Handle<Node> {
        let half = size / 2.0;
        self.add_body(base, kind, ColliderShape::cuboid(half.x, half.y, half.z))
    }
}
