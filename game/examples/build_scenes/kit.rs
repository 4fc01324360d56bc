//! The parts that the scenes share, made of the engine's own shapes.

use fyrox::{
    asset::builtin::BuiltInResource,
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::{
            surface::{self, SurfaceBuilder, SurfaceData},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        EnvironmentLightingSource, Scene,
    },
};
use motionkit::{
    trigger::{Action, Effect, When},
    PlayerController, Trigger,
};
use std::{collections::HashMap, f32::consts::FRAC_PI_2};

pub const GRASS: Color = Color::opaque(126, 190, 104);
pub const STONE: Color = Color::opaque(226, 208, 178);
pub const BRICK: Color = Color::opaque(214, 116, 92);
pub const AMBER: Color = Color::opaque(255, 190, 60);
pub const VIOLET: Color = Color::opaque(160, 124, 230);
pub const TEAL: Color = Color::opaque(48, 200, 190);
pub const WHITE: Color = Color::opaque(245, 245, 240);
pub const RED: Color = Color::opaque(232, 58, 72);
const SEA: Color = Color::opaque(58, 138, 196);

pub fn vec3(x: f32, y: f32, z: f32) -> Vector3<f32> {
    Vector3::new(x, y, z)
}

/// A named node at a position. Chain `with_script` onto it.
pub fn at(name: &str, position: Vector3<f32>) -> BaseBuilder {
    sized(name, position, Vector3::repeat(1.0))
}

pub fn sized(name: &str, position: Vector3<f32>, scale: Vector3<f32>) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(position)
        .with_local_scale(scale);
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform.build())
}

pub struct Kit {
    pub scene: Scene,
    /// Nodes of one colour share a material, so one edit recolours them all.
    materials: HashMap<[u8; 3], MaterialResource>,
}

impl Kit {
    pub fn empty() -> Self {
        let mut scene = Scene::new();
        scene.rendering_options.environment_lighting_source =
            EnvironmentLightingSource::AmbientColor;
        Self {
            scene,
            materials: HashMap::new(),
        }
    }

    /// A scene with a sun, and a sea 6 m below the origin.
    pub fn new() -> Self {
        let mut kit = Self::empty();
        let options = &mut *kit.scene.rendering_options;
        options.ambient_lighting_color = Color::opaque(150, 160, 185);
        let light = BaseLightBuilder::new(at("Sun", vec3(0.0, 20.0, 0.0)))
            .with_color(Color::opaque(255, 244, 224))
            .with_intensity(1.6)
            .with_scatter_enabled(false);
        let sun = DirectionalLightBuilder::new(light).build(&mut kit.scene.graph);
        kit.scene.graph[sun].set_rotation_angles(-0.5, 0.0, -0.55);
        let sea = sized("Sea", vec3(0.0, -6.5, 0.0), vec3(1500.0, 1.0, 1500.0));
        kit.mesh(sea.with_cast_shadows(false), &surface::CUBE, SEA);
        kit
    }

    pub fn pivot(&mut self, base: BaseBuilder) -> Handle<Node> {
        PivotBuilder::new(base)
            .build(&mut self.scene.graph)
            .to_base()
    }

    /// Puts `nodes` under a new node at the origin, to keep the editor's tree short.
    pub fn group(&mut self, name: &str, nodes: &[Handle<Node>]) -> Handle<Node> {
        let group = self.pivot(at(name, Vector3::zeros()));
        for &node in nodes {
            self.scene.graph.link_nodes(node, group);
        }
        group
    }

    /// A shape with no collider.
    pub fn mesh(
        &mut self,
        base: BaseBuilder,
        shape: &BuiltInResource<SurfaceData>,
        color: Color,
    ) -> Handle<Node> {
        let key = [color.r, color.g, color.b];
        let material = self.materials.entry(key).or_insert_with(|| {
            let mut material = Material::standard();
            material.set_property("diffuseColor", color);
            MaterialResource::new_embedded(material)
        });
        let surface = SurfaceBuilder::new(shape.resource()).with_material(material.clone());
        MeshBuilder::new(base)
            .with_surfaces(vec![surface.build()])
            .build(&mut self.scene.graph)
            .to_base()
    }

    /// A solid box of full size `size`, with the engine's default collider.
    pub fn block(
        &mut self,
        base: BaseBuilder,
        kind: RigidBodyType,
        size: Vector3<f32>,
        color: Color,
    ) -> Handle<Node> {
        let mesh = self.mesh(sized("Mesh", Vector3::zeros(), size), &surface::CUBE, color);
        let graph = &mut self.scene.graph;
        let collider = ColliderBuilder::new(at("Collider", Vector3::zeros()))
            .with_shape(ColliderShape::cuboid(
                size.x / 2.0,
                size.y / 2.0,
                size.z / 2.0,
            ))
            .build(graph);
        RigidBodyBuilder::new(base.with_child(mesh).with_child(collider))
            .with_body_type(kind)
            .build(graph)
            .to_base()
    }

    /// The player, 1 m across and tagged "Player", and a kill zone in the sea.
    pub fn marble(&mut self, position: Vector3<f32>) -> Handle<Node> {
        self.kill_zone();
        let mut script = PlayerController::default();
        (*script.speed, *script.acceleration) = (6.0, 16.0);
        let part = |name, scale| sized(name, Vector3::zeros(), Vector3::repeat(scale));
        let ball = self.mesh(part("Ball", 0.5), &surface::SPHERE, RED);
        let [band, cross_band] =
            ["Band", "Cross band"].map(|name| self.mesh(part(name, 0.415), &surface::TORUS, WHITE));
        let graph = &mut self.scene.graph;
        graph[cross_band].set_rotation_z(FRAC_PI_2);
        let collider = ColliderBuilder::new(at("Collider", Vector3::zeros()))
            .with_shape(ColliderShape::ball(0.5))
            .build(graph);
        let base = at("Marble", position)
            .with_tag("Player".into())
            .with_script(script)
            .with_child(ball)
            .with_child(band)
            .with_child(cross_band)
            .with_child(collider);
        RigidBodyBuilder::new(base)
            .with_can_sleep(false)
            .build(graph)
            .to_base()
    }

    pub fn kill_zone(&mut self) {
        let mut zone = Trigger::new(
            When::BodyEnters,
            [Action::new(Effect::Respawn, Handle::NONE)],
        );
        *zone.size = vec3(500.0, 4.0, 500.0);
        self.pivot(at("Kill zone", vec3(0.0, -8.0, 0.0)).with_script(zone));
    }

    /// A camera that looks at `target`.
    pub fn camera(&mut self, base: BaseBuilder, target: Vector3<f32>) -> Handle<Node> {
        let camera = CameraBuilder::new(base)
            .with_fov(60f32.to_radians())
            .with_z_near(0.1)
            .with_z_far(1000.0)
            .build(&mut self.scene.graph);
        let node = &mut self.scene.graph[camera];
        let ahead = target - **node.local_transform().position();
        node.set_rotation(UnitQuaternion::face_towards(&ahead, &Vector3::y()));
        camera.to_base()
    }
}
