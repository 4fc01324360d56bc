//! Short ways to put nodes in a [`World`]. Colliders keep the engine's defaults.

use super::World;
use fyrox::{
    core::{algebra::Vector3, math::TriangleDefinition, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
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

    /// A static body whose collider is a mesh of these triangles, which is the body's second child.
    pub fn add_triangles(&mut self, triangles: &[[Vector3<f32>; 3]]) -> Handle<Node> {
        let vertex = |&point| StaticVertex::from_pos_uv(point, Default::default());
        let vertices: Vec<_> = triangles.iter().flatten().map(vertex).collect();
        let indices = (0..triangles.len() as u32)
            .map(|it| TriangleDefinition([0, 1, 2].map(|corner| 3 * it + corner)));
        let data = SurfaceData::new(
            VertexBuffer::new(vertices.len(), vertices).unwrap(),
            TriangleBuffer::new(indices.collect()),
        );
        let mesh = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![SurfaceBuilder::new(SurfaceResource::new_embedded(
                data,
            ))
            .build()])
            .build(self.graph_mut());
        let shape = ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]);
        let body = self.add_body(at("Level", Vector3::zeros()), RigidBodyType::Static, shape);
        self.graph_mut().link_nodes(mesh, body);
        body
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
