//! Coloured boxes and bodies, laid out along a course, in 2D or 3D.

use crate::player_model::STAND_IN;
use fyrox::{
    asset::builtin::BuiltInResource,
    core::{algebra::Vector3, color::Color, pool::Handle},
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, CUBE},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};

/// Metres to the left, up, and ahead.
pub(super) type Offset = [f32; 3];

pub(super) const WHITE: Color = Color::opaque(245, 245, 240);
pub(super) const FLOOR: Offset = [8.0, 1.0, 30.0];
/// Metres by which a plate or a deck stands out of the floor: little enough for a ball.
pub(super) const LIP: f32 = 0.04;
/// The engine's default is 0, and it averages two colliders'. So a new crate meets 0.5 here.
const FRICTION: f32 = 1.0;

/// Ahead is +Z, or in 2D the right of the screen, which is -X. There, left is away from the camera.
pub(super) fn to_world([left, up, ahead]: Offset, is_2d: bool) -> Vector3<f32> {
    if is_2d {
        Vector3::new(-ahead, up, left)
    } else {
        Vector3::new(left, up, ahead)
    }
}

pub(super) struct Blocks<'a> {
    pub graph: &'a mut Graph,
    pub is_2d: bool,
}

impl Blocks<'_> {
    pub fn at(&self, name: &str, place: Offset) -> BaseBuilder {
        placed(name, to_world(place, self.is_2d), Vector3::repeat(1.0))
    }

    pub fn size(&self, size: Offset) -> Vector3<f32> {
        to_world(size, self.is_2d).abs()
    }

    pub fn pivot(&mut self, base: BaseBuilder) -> Handle<Node> {
        PivotBuilder::new(base).build(self.graph).to_base()
    }

    /// A box or a rectangle, with no collider.
    pub fn look(&mut self, place: Offset, size: Offset, color: Color) -> Handle<Node> {
        if !self.is_2d {
            return self.mesh(&CUBE, place, size, color);
        }
        let base = placed(
            STAND_IN,
            to_world(place, true),
            self.size(size).xy().push(1.0),
        );
        let rectangle =
            dim2::rectangle::RectangleBuilder::new(base).with_color(color.srgb_to_linear());
        rectangle.build(self.graph).to_base()
    }

    pub fn mesh(
        &mut self,
        shape: &BuiltInResource<SurfaceData>,
        place: Offset,
        scale: Offset,
        color: Color,
    ) -> Handle<Node> {
        let mut material = Material::standard();
        material.set_property("diffuseColor", color);
        let surface = SurfaceBuilder::new(shape.resource())
            .with_material(MaterialResource::new_embedded(material));
        let mesh = MeshBuilder::new(placed(STAND_IN, place.into(), scale.into()));
        mesh.with_surfaces(vec![surface.build()])
            .build(self.graph)
            .to_base()
    }

    pub fn solid(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        size: Offset,
        color: Color,
    ) -> Handle<Node> {
        let look = self.look([0.0; 3], size, color);
        let half = self.size(size) / 2.0;
        let planar = dim2::collider::ColliderShape::cuboid(half.x, half.y);
        let shapes = (ColliderShape::cuboid(half.x, half.y, half.z), planar);
        self.body(base.with_child(look), kind, shapes)
    }

    /// The body takes the 3D or the 2D shape, to suit the scene.
    pub fn body(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        shapes: (ColliderShape, dim2::collider::ColliderShape),
    ) -> Handle<Node> {
        let named = BaseBuilder::new().with_name("Collider");
        if self.is_2d {
            let collider = dim2::collider::ColliderBuilder::new(named).with_shape(shapes.1);
            let base = base.with_child(collider.with_friction(FRICTION).build(self.graph));
            let body = dim2::rigidbody::RigidBodyBuilder::new(base).with_body_type(kind);
            return body.build(self.graph).to_base();
        }
        let collider = ColliderBuilder::new(named).with_shape(shapes.0);
        let base = base.with_child(collider.with_friction(FRICTION).build(self.graph));
        let body = RigidBodyBuilder::new(base).with_body_type(kind);
        body.build(self.graph).to_base()
    }
}

fn placed(name: &str, position: Vector3<f32>, scale: Vector3<f32>) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(position)
        .with_local_scale(scale);
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}
