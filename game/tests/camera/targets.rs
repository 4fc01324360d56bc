//! Targets that are moved, made, swapped or turned over by the game.

use super::{
    stage::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::ColliderBuilder,
            rigidbody::{RigidBody as PlanarBody, RigidBodyBuilder},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};
use motionkit::{camera::OffsetFrame, CameraMovement};
use std::f32::consts::TAU;

/// Moves nodes as the game starts.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6e0a93d4-2b17-4c85-9f3e-d47b18c5a2e0")]
struct Spawner {
    #[visit(skip)]
    #[reflect(hidden)]
    moves: Vec<(Handle<Node>, Vector3<f32>)>,
}

impl ScriptTrait for Spawner {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        for &(node, position) in &self.moves {
            context.scene.graph[node].set_position(position);
        }
        Ok(())
    }
}

fn add_player(world: &mut World, position: Vector3<f32>) -> Handle<Node> {
    world.add_pivot(at("Hero", position).with_tag("Player".into()))
}

fn add_camera(world: &mut World, name: &str, position: Vector3<f32>) -> Handle<Node> {
    world.add_pivot(at(name, position).with_script(CameraMovement::default()))
}

#[test]
fn a_spawn_point_does_not_change_the_placed_offset() {
    let (spawn, placed, chosen) = (
        vec3(100.0, 0.0, 0.0),
        vec3(1.0, 3.0, -4.0),
        vec3(0.0, 9.0, 2.0),
    );
    for moves_camera in [false, true] {
        let mut world = World::new();
        let spawner = world.add_pivot(at("Spawner", spawn).with_script(Spawner::default()));
        let player = add_player(&mut world, Vector3::zeros());
        let camera = add_camera(&mut world, "Camera", placed);
        let moves = &mut world.script_mut::<Spawner>(spawner).moves;
        moves.push((player, spawn));
        moves.extend(moves_camera.then_some((camera, spawn + chosen)));
        world.step(TICK);
        let offset = if moves_camera { chosen } else { placed };
        assert_near(world.position(camera), spawn + offset, 1e-3);
    }
}

#[test]
fn a_player_that_arrives_far_away_gets_a_usual_offset_and_a_message() {
    for far in [vec3(100.0, 0.0, 0.0), vec3(0.0, 0.0, 100.0)] {
        let (mut world, name) = (World::new(), format!("Early for {}", far.x));
        let camera = add_camera(&mut world, &name, vec3(0.0, 2.0, -5.0));
        world.run(0.5);
        add_player(&mut world, far);
        world.run(0.5);
        assert_near(world.position(camera), far + home(), 1e-3);
        let warnings = world.log.warnings(&name);
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(
            warnings[1].contains("put the camera within 20 m"),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_camera_that_looks_down_at_where_the_player_arrives_keeps_its_place() {
    let (mut world, above) = (World::new(), vec3(0.0, 35.0, -10.0));
    let camera = add_camera(&mut world, "Camera", above);
    world.graph_mut()[camera].set_rotation(UnitQuaternion::face_towards(&-above, &Vector3::y()));
    world.run(0.5);
    add_player(&mut world, Vector3::zeros());
    world.run(0.5);
    assert_near(world.position(camera), above, 1e-3);
}

#[test]
fn it_moves_over_to_the_tagged_node_that_is_enabled() {
    // The spare is enabled at once, and then some time after the player has gone.
    for pause in [0.0, 1.0] {
        let (mut world, elsewhere) = (World::new(), vec3(30.0, 0.0, 0.0));
        let [player, spare] = [Vector3::zeros(), elsewhere].map(|it| add_player(&mut world, it));
        world.graph_mut()[spare].set_enabled(false);
        let camera = add_camera(&mut world, "Camera", home());
        world.run(0.5);
        world.graph_mut()[player].set_enabled(false);
        world.run(pause);
        assert_near(world.position(camera), home(), 1e-3);
        world.graph_mut()[spare].set_enabled(true);
        world.run(3.0 * TICK);
        assert_near(world.position(camera), elsewhere + home(), 1e-3);
    }
}

/// What this saves is measured by the benchmark.
#[test]
fn among_many_nodes_it_waits_by_reading_a_few_a_tick() {
    let mut world = World::new();
    let camera = add_camera(&mut world, "Camera", home());
    let nodes: Vec<_> = (0..100_000)
        .map(|_| world.add_pivot(at("Node", Vector3::zeros())))
        .collect();
    world.step(TICK);
    world.graph_mut()[nodes[99_999]].set_tag("Player".into());
    let unaimed = world.pose(camera);
    let ticks = (1..=30).find(|_| {
        world.step(TICK);
        world.pose(camera) != unaimed
    });
    assert!(ticks.is_some_and(|ticks| ticks > 20), "{ticks:?}");
}

#[test]
fn it_stays_behind_a_kart_that_somersaults_or_rolls() {
    for axis in [
        Vector3::x(),
        -Vector3::x(),
        Vector3::z(),
        vec3(1.0, 0.0, 0.05),
    ] {
        let mut stage = Stage::new();
        stage.script().follow.frame = OffsetFrame::Heading(Default::default()).into();
        for tick in 0..200 {
            let share = (tick as f32 * TICK / 1.5).min(1.0);
            let turn = UnitQuaternion::from_scaled_axis(axis.normalize() * TAU * share);
            stage.world.graph_mut()[stage.target].set_rotation(turn);
            stage.step(vec3(0.0, 0.0, 10.0), TICK);
            let round = stage.offset().x.atan2(-stage.offset().z).to_degrees();
            assert!(round.abs() < 5.0, "{round}° at tick {tick}");
        }
        stage.world.graph_mut()[stage.target].set_rotation(yaw(150.0));
        stage.world.run(8.0);
        assert_near(stage.offset(), yaw(150.0) * home(), 0.01);
    }
}

#[test]
fn it_looks_at_the_target_under_an_unevenly_scaled_parent() {
    let mut stage = Stage::new();
    let parent = stage.world.add_pivot(at("Parent", Vector3::zeros()));
    let graph = stage.world.graph_mut();
    graph.link_nodes(stage.camera, parent);
    graph[parent].set_scale(vec3(1.0, 2.0, 1.0));
    graph[stage.camera]
        .set_position((START + yaw(30.0) * home()).component_mul(&vec3(1.0, 0.5, 1.0)));
    stage.world.run(0.2);
    assert_near(stage.offset(), yaw(30.0) * home(), 1e-3);
    let camera = &stage.world.graph()[stage.camera];
    assert_near(
        camera.look_vector().normalize(),
        -stage.offset().normalize(),
        1e-4,
    );
    assert!(camera.look_vector().cross(&camera.up_vector()).y.abs() < 1e-4);
}

#[test]
fn a_floating_origin_does_not_change_the_view() {
    for (shift, has_parent) in [(0.5, true), (5.0, true), (500.0, true), (500.0, false)] {
        let views = [0.0, shift].map(|shift| {
            let mut stage = Stage::new();
            stage.wall(3.0, 3.5);
            let mut moved: Vec<_> = stage.boxes.iter().map(|it| it.0).collect();
            moved.extend([stage.camera, stage.target]);
            if has_parent {
                let origin = stage.world.add_pivot(at("Origin", Vector3::zeros()));
                for node in std::mem::replace(&mut moved, vec![origin]) {
                    stage.world.graph_mut().link_nodes(node, origin);
                }
            }
            let mut views = Vec::new();
            for tick in 0..120 {
                let graph = stage.world.graph_mut();
                graph[stage.target]
                    .local_transform_mut()
                    .offset(vec3(4.0 * TICK, 0.0, 0.0));
                for &node in moved.iter().filter(|_| tick == 60) {
                    graph[node]
                        .local_transform_mut()
                        .offset(vec3(-shift, 0.0, shift));
                }
                stage.world.step(TICK);
                views.push((stage.offset(), stage.on_screen()));
            }
            views
        });
        for (still, shifted) in views[0].iter().zip(&views[1]) {
            assert_near(shifted.0, still.0, 0.005);
            assert_near(shifted.1, still.1, 1e-3);
        }
    }
}

#[test]
fn a_2d_body_that_respawns_nearby_is_a_cut() {
    let mut stage = Stage::following(|world| {
        let collider = ColliderBuilder::new(BaseBuilder::new()).build(world.graph_mut());
        let body =
            RigidBodyBuilder::new(at("Runner", START).with_child(collider)).with_gravity_scale(0.0);
        body.build(world.graph_mut()).to_base()
    });
    let body = stage
        .world
        .graph_mut()
        .try_get_mut_of_type::<PlanarBody>(stage.target);
    body.unwrap().set_lin_vel([3.0, 0.0].into());
    stage.world.run(1.0);
    assert!(stage.offset().x < -1.0);
    stage.put_target(stage.world.position(stage.target) - vec3(5.0, 0.0, 0.0));
    stage.world.step(TICK);
    assert_near(stage.offset(), home(), 1e-3);
}

#[test]
fn a_pause_or_slow_motion_is_no_cut_and_it_does_not_run_ahead() {
    for is_pause in [true, false] {
        let mut stage = Stage::following(|world| {
            world.add_box(
                at("Car", START),
                RigidBodyType::Dynamic,
                Vector3::repeat(1.0),
            )
        });
        let body = stage
            .world
            .graph_mut()
            .try_get_mut_of_type::<RigidBody>(stage.target)
            .unwrap();
        body.set_gravity_scale(0.0);
        body.set_lin_vel(vec3(80.0, 0.0, 0.0));
        let mut offsets = Vec::new();
        for is_held in [false, true, false] {
            let physics = &mut stage.world.graph_mut().physics;
            *physics.enabled = !(is_held && is_pause);
            physics.integration_parameters.dt = (is_held && !is_pause).then_some(0.02 * TICK);
            offsets.extend(stage.wait(2.0, Stage::offset));
        }
        assert!(most(offsets.iter().map(|it| it.x)) < 1e-3);
        // It only ever catches up gradually, which a cut would not.
        assert!(most(offsets.windows(2).map(|pair| pair[1].x - pair[0].x)) < 0.2);
    }
}
