//! The scene's first platform sets off at once, and the rest of the game does not feel it.

use super::{animations::*, busy_scene::apply_impulse};
use crate::support::*;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};
use motionkit::MovingPlatform;

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c4a07e19-5d3b-4f68-8a21-96e0b7d3f54c")]
struct Throw;

impl ScriptTrait for Throw {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        apply_impulse(
            &mut context.scene.graph,
            context.handle,
            vec3(10.0, 0.0, 0.0),
        );
        Ok(())
    }
}

/// With a crate on it.
fn add_far_platform(world: &mut World, dim: Dim) {
    let deck = at("Deck", vec3(280.0, 0.0, 0.0)).with_script(MovingPlatform::default());
    world.add_block(dim, deck, RigidBodyType::KinematicPositionBased, [4.0, 0.5]);
    let rider = at("Rider", vec3(280.0, 0.75, 0.0));
    world.add_block(dim, rider, RigidBodyType::Dynamic, [1.0; 2]);
}

/// Its collider follows it in the graph, as in a scene that was made in the editor.
fn add_ball(world: &mut World, dim: Dim, radius: f32) -> Handle<Node> {
    use fyrox::graph::SceneGraph;
    let built = world.add_block(dim, named("Ball"), RigidBodyType::Dynamic, [1.0; 2]);
    world.make_round(built, radius);
    let graph = world.graph_mut();
    let parts = [built, graph[built].children()[0]];
    let [ball, collider] = parts.map(|part| graph.copy_single_node(part));
    let [ball, collider] = [ball, collider].map(|part| graph.add_node(part));
    graph.link_nodes(collider, ball);
    graph.remove_node(built);
    ball
}

#[test]
fn a_ball_that_is_thrown_in_on_start_flies_as_with_no_platform() {
    for dim in DIMS {
        for (radius, speed_in_3d) in [(0.5, 6.56), (0.1, 9.96)] {
            let [alone, beside_platform] = [false, true].map(|has_platform| {
                let mut world = World::new();
                let ball = add_ball(&mut world, dim, radius);
                world.graph_mut()[ball].add_script(Throw);
                if has_platform {
                    add_far_platform(&mut world, dim);
                }
                world.run(0.2);
                velocity_of(world.graph(), ball).x
            });
            assert_eq!(beside_platform, alone);
            assert!(
                dim == Dim::Two || (alone - speed_in_3d).abs() < 0.005,
                "{alone}"
            );
        }
    }
}

#[test]
fn one_that_is_spawned_leaves_music_and_a_steady_force_alone() {
    for dim in DIMS {
        let [alone, beside_platform] = [false, true].map(|has_platform| {
            let mut world = World::new();
            let music = add_sound(&mut world, "Music");
            let ball = add_ball(&mut world, dim, 0.5);
            world.drive(ball, |context| {
                apply_force(
                    &mut context.scene.graph,
                    context.handle,
                    vec3(10.0, 0.0, 0.0),
                );
            });
            world.run(0.1);
            make_music(world.graph_mut(), music);
            world.run(0.1);
            if has_platform {
                add_far_platform(&mut world, dim);
            }
            world.run(0.2);
            assert_eq!(in_mixer(world.graph(), "spatial_blend"), ["0.0"]);
            velocity_of(world.graph(), ball)
        });
        assert_eq!(beside_platform, alone);
    }
}

#[test]
fn a_body_on_a_mesh_floor_stays_when_a_deck_in_that_floor_starts_elsewhere() {
    let mut world = World::new();
    let mut platform = MovingPlatform::default();
    *platform.timing.start_offset = 0.5;
    let deck = named("Deck").with_script(platform);
    world.add_block(
        Dim::Three,
        deck,
        RigidBodyType::KinematicPositionBased,
        [4.0, 0.5],
    );
    world.add_triangles(&[[
        vec3(-9.0, 0.25, -9.0),
        vec3(0.0, 0.25, 9.0),
        vec3(9.0, 0.25, -9.0),
    ]]);
    let bystander = at("Bystander", vec3(0.0, 0.75, 0.0));
    let bystander = world.add_block(Dim::Three, bystander, RigidBodyType::Dynamic, [1.0; 2]);
    world.run(0.2);
    assert!((world.position(bystander) - vec3(0.0, 0.75, 0.0)).norm() < 0.01);
}

#[test]
fn a_rider_that_is_thrown_in_on_start_has_its_whole_mass() {
    for dim in DIMS {
        for is_from_editor in [false, true] {
            let [on_plain_deck, on_platform] = [false, true].map(|has_platform| {
                let mut world = World::new();
                let deck = at("Deck", vec3(0.0, -0.35, 0.0));
                let deck = world.add_block(
                    dim,
                    deck,
                    RigidBodyType::KinematicPositionBased,
                    [40.0, 0.5],
                );
                if has_platform {
                    let mut platform = MovingPlatform::default();
                    *platform.timing.start = motionkit::platform::Start::OnMessage;
                    world.graph_mut()[deck].add_script(platform);
                }
                let body = if is_from_editor {
                    add_ball(&mut world, dim, 0.1)
                } else {
                    world.add_block(dim, named("Box"), RigidBodyType::Dynamic, [0.2; 2])
                };
                world.graph_mut()[body].add_script(Throw);
                world.run(0.2);
                velocity_of(world.graph(), body).x
            });
            assert!(
                (on_platform - on_plain_deck).abs() < 0.01,
                "{on_platform} {on_plain_deck}"
            );
        }
    }
}
