//! Thin things, and the target's own model, as they are drawn when they are in the way.

use super::stage::*;
use crate::{ghost::rig::add_cube, support::*};
use fyrox::{
    core::{
        algebra::{Vector3, Vector4},
        color::Color,
        pool::Handle,
        visitor::Visitor,
    },
    graph::SceneGraph,
    material::{
        shader::{Shader, ShaderResource, STANDARD},
        Material, MaterialResource,
    },
    resource::gltf::material::GLTF_SHADER,
    scene::{camera::CameraBuilder, node::Node},
};
use motionkit::{camera::AvoidFirst, CameraMovement};

const POLE: Vector3<f32> = Vector3::new(0.2, 5.0, 0.2);
/// Halfway from the camera to the target.
const BETWEEN: Vector3<f32> = Vector3::new(0.0, 2.5, -3.0);

fn add_mesh(world: &mut World, centre: Vector3<f32>, size: Vector3<f32>) -> Handle<Node> {
    let mesh = add_cube(world, at("Mesh", centre));
    world.graph_mut()[mesh].set_scale(size);
    mesh
}

/// The target is a mesh of a person's size.
fn stage() -> Stage {
    Stage::following(|world| add_mesh(world, START, vec3(0.8, 1.6, 0.8)))
}

fn material(world: &World, mesh: Handle<Node>) -> MaterialResource {
    world.graph()[mesh].as_mesh().surfaces()[0]
        .material()
        .clone()
}

fn set_material(world: &mut World, mesh: Handle<Node>, material: MaterialResource) {
    world.graph_mut()[mesh].as_mesh_mut().surfaces_mut()[0].set_material(material);
}

/// What the shader is told: each camera's position, and the share of the pixels that it drops.
fn views(world: &World, mesh: Handle<Node>) -> Vec<Vector4<f32>> {
    let material = material(world, mesh);
    let material = material.data_ref();
    let group = material.property_group_ref("properties");
    let views = group.and_then(|it| it.property_ref("fadeViews")?.as_vector4_array());
    views.unwrap_or_default().to_vec()
}

/// How far each mesh is faded once the stage has settled.
fn settled<const N: usize>(stage: &mut Stage, meshes: [Handle<Node>; N]) -> [f32; N] {
    let mut screen = Screen::new(60.0);
    screen.run(&mut stage.world, 1.5);
    screen.frame(&mut stage.world, |world| {
        meshes.map(|mesh| views(world, mesh).first().map_or(0.0, |view| view.w))
    })
}

#[test]
fn only_the_post_in_the_way_fades_and_it_comes_back_gradually() {
    let mut stage = stage();
    let places = [BETWEEN, vec3(2.0, 2.5, -3.0), vec3(0.0, 2.5, 1.0)];
    let posts = places.map(|place| add_mesh(&mut stage.world, place, POLE));
    let shared = material(&stage.world, posts[0]);
    for post in posts {
        set_material(&mut stage.world, post, shared.clone());
    }
    let stripe = add_mesh(&mut stage.world, vec3(0.0, 0.7, 0.0), vec3(0.2, 0.01, 9.0));
    let [post, beside, behind] = posts;
    let meshes = [post, beside, behind, stripe, stage.target];
    assert_eq!(settled(&mut stage, meshes), [0.75, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(material(&stage.world, post), shared);

    stage.world.graph_mut()[post].set_position_xyz(-2.0, 2.5, -3.0);
    let amounts = Screen::new(60.0).watch(&mut stage.world, 0.3, |world| {
        views(world, post).first().map_or(0.0, |view| view.w)
    });
    assert!(amounts
        .windows(2)
        .all(|it| (0.0..0.1).contains(&(it[0] - it[1]))));
    assert!(amounts[0] > 0.6 && amounts[amounts.len() - 1] == 0.0);
}

#[test]
fn an_object_with_a_thin_collider_fades_but_no_level_room_or_wall() {
    let mut stage = stage();
    stage.block(BETWEEN, POLE);
    let world = &mut stage.world;
    let tree = add_mesh(world, BETWEEN, vec3(2.0, 5.0, 2.0));
    let level = add_mesh(world, vec3(0.0, 2.5, -21.0), vec3(40.0, 5.0, 40.0));
    let corridor = add_mesh(world, BETWEEN, vec3(4.0, 5.0, 30.0));
    let wall = add_mesh(world, vec3(0.0, 2.5, -4.5), vec3(5.0, 5.0, 0.1));
    assert_eq!(
        settled(&mut stage, [tree, level, corridor, wall]),
        [0.75, 0.0, 0.0, 0.0]
    );
}

#[test]
fn a_sky_that_the_target_carries_fades_neither_itself_nor_the_posts_around() {
    let mut stage = stage();
    let sky = add_mesh(&mut stage.world, Vector3::zeros(), Vector3::repeat(100.0));
    let target = stage.target;
    stage.world.graph_mut().link_nodes(sky, target);
    let post = add_mesh(&mut stage.world, vec3(2.0, 2.5, -3.0), POLE);
    assert_eq!(settled(&mut stage, [sky, target, post]), [0.0; 3]);
}

#[test]
fn a_post_fades_in_an_orthographic_view_too() {
    let mut stage = stage().side_on();
    let post = add_mesh(&mut stage.world, BETWEEN, POLE);
    assert_eq!(settled(&mut stage, [post]), [0.75]);
    *stage.script().obstacles.fade = false;
    assert_eq!(settled(&mut stage, [post]), [0.0]);
}

#[test]
fn the_model_fades_as_a_wall_brings_the_lens_near_it() {
    let faded_at = |behind: f32| {
        let mut stage = stage();
        *stage.script().obstacles.first = AvoidFirst::PullIn;
        *stage.script().obstacles.max_climb = 0.0;
        *stage.script().obstacles.min_distance = 0.0;
        stage.wall(behind, 20.0);
        let target = stage.target;
        settled(&mut stage, [target])[0]
    };
    let amounts = [3.0, 1.3, 0.7].map(faded_at);
    assert!(amounts[0] == 0.0 && amounts[2] == 1.0, "{amounts:?}");
    assert!((0.1..0.9).contains(&amounts[1]), "{amounts:?}");
}

#[test]
fn a_camera_that_was_placed_in_or_on_the_model_sees_it() {
    for offset in [vec3(0.0, 0.2, -0.2), vec3(0.0, 0.5, -0.7)] {
        let mut stage = stage().placed(offset, -offset);
        let target = stage.target;
        assert_eq!(settled(&mut stage, [target]), [0.0]);
    }
}

#[test]
fn the_engines_lit_shaders_get_a_dither_and_a_custom_one_is_left_alone() {
    let custom = ShaderResource::new_embedded(Shader {
        definition: STANDARD.resource.data_ref().definition.clone(),
        ..Shader::default()
    });
    let two_sided = Material::standard_two_sides().shader().clone();
    let shaders = [
        STANDARD.resource.clone(),
        two_sided,
        GLTF_SHADER.resource.clone(),
        custom.clone(),
    ];
    for shader in shaders {
        let mut stage = stage();
        let post = add_mesh(&mut stage.world, BETWEEN, POLE);
        let mut own = Material::from_shader(shader.clone());
        own.set_property("diffuseColor", Color::GREEN);
        set_material(&mut stage.world, post, MaterialResource::new_embedded(own));
        let mut screen = Screen::new(60.0);
        screen.run(&mut stage.world, 0.5);
        screen.frame(&mut stage.world, |world| {
            assert_eq!(crate::ghost::rig::color_of(world, post), Color::GREEN);
            let drawn = material(world, post).data_ref().shader().clone();
            assert_eq!(drawn == shader, shader == custom);
            let passes = drawn.data_ref().definition.passes.clone();
            let dithered = passes
                .iter()
                .filter(|it| it.fragment_shader.contains("fadeViews"));
            assert_eq!(dithered.count(), if shader == custom { 0 } else { 2 });
        });
    }
}

#[test]
fn a_loaded_post_fades_and_nothing_of_that_is_saved() {
    let mut stage = stage();
    let post = add_mesh(&mut stage.world, BETWEEN, POLE);
    stage.world.save("data/faded_post.rgs");
    stage.world = World::load("data/faded_post.rgs");
    let save = |world: &mut World| {
        let mut visitor = Visitor::new();
        let scene = &mut world.engine.scenes[world.scene];
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_string()
    };
    stage.world.run(1.0);
    let undrawn = save(&mut stage.world);
    let drawn = Screen::new(60.0).draw(&mut stage.world, |world| views(world, post));
    assert_eq!(drawn.len(), 1);
    assert!(save(&mut stage.world) == undrawn);
}

#[test]
fn only_the_camera_whose_view_is_hidden_fades_the_post() {
    let mut stage = stage();
    let post = add_mesh(&mut stage.world, BETWEEN, POLE);
    let mut script = CameraMovement::default();
    *script.target = stage.target;
    let base = at("Other camera", START + yaw(90.0) * home()).with_script(script);
    CameraBuilder::new(base).build(stage.world.graph_mut());
    let mut screen = Screen::new(144.0);
    screen.run(&mut stage.world, 0.5);
    let camera = stage.camera;
    screen.frame(&mut stage.world, |world| {
        let eye = world.graph()[camera].global_position();
        assert_eq!(views(world, post), [eye.push(0.75)]);
    });
}
