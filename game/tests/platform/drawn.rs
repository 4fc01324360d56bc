//! Decks, riders and other moving things, as they are drawn between ticks.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::CameraBuilder, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::PlatformCommand, CameraMovement, ClockCommand, MotionKit};

const KINEMATIC: RigidBodyType = RigidBodyType::KinematicPositionBased;

/// A ferry at 5 m/s, its crate, a camera that follows that, and a node that the game moves.
fn crossing(dim: Dim) -> (World, [Handle<Node>; 4]) {
    let mut world = World::new();
    let script = platform(5.0, &[[0.0; 3], [200.0, 0.0, 0.0]]);
    let base = at("Deck", Vector3::zeros()).with_script(script);
    let deck = world.add_block(dim, base, KINEMATIC, [8.0, 0.5]);
    let base = at("Crate", vec3(0.0, ON_DECK, 0.0));
    let rider = world.add_block(dim, base, RigidBodyType::Dynamic, [1.0; 2]);
    let mut script = CameraMovement::default();
    *script.target = rider;
    *script.smooth = 8.0;
    let base = at("Camera", vec3(0.0, 3.0, -6.0)).with_script(script);
    let camera = CameraBuilder::new(base).build(world.graph_mut()).to_base();
    let bird = add_bird(&mut world);
    (world, [deck, rider, camera, bird])
}

/// A plain node that the game's script moves at 3 m/s.
fn add_bird(world: &mut World) -> Handle<Node> {
    let bird = world.add_pivot(at("Bird", vec3(0.0, 9.0, 0.0)));
    world.drive(bird, |context| {
        let transform = context.scene.graph[context.handle].local_transform_mut();
        transform.offset(Vector3::z() * 3.0 * context.dt);
    });
    bird
}

fn path(screen: &mut Screen, world: &mut World, node: Handle<Node>) -> Vec<Vector3<f32>> {
    screen.watch(world, 0.5, |world| world.graph()[node].global_position())
}

#[test]
fn steady_motion_steps_evenly_at_any_rate() {
    for dim in DIMS {
        for rate in DISPLAY_RATES {
            let (mut world, nodes) = crossing(dim);
            let mut screen = Screen::new(rate);
            screen.run(&mut world, 3.0);
            for node in nodes {
                let uneven = unevenness(&steps_of(&path(&mut screen, &mut world, node)));
                let name = world.graph()[node].name();
                println!("{dim:?}, {rate} Hz, {name}: {uneven}");
                assert!(uneven < 0.05, "{dim:?}, {rate} Hz, {name}: {uneven}");
            }
        }
    }
}

#[test]
fn either_switch_draws_each_tick_as_it_is() {
    for by_camera in [false, true] {
        let (mut world, [deck, _, camera, _]) = crossing(Dim::Three);
        let mut screen = Screen::new(240.0);
        if by_camera {
            screen.run(&mut world, 0.5);
            *world.script_mut::<CameraMovement>(camera).lens.interpolate = false;
        } else {
            screen.plugin = MotionKit::default().without_interpolation();
        }
        screen.run(&mut world, 0.5);
        let steps = steps_of(&path(&mut screen, &mut world, deck));
        let moves = steps.iter().filter(|&&step| step > 0.0).count();
        assert!((29..=30).contains(&moves), "{moves}");
    }
}

#[test]
fn each_scene_is_drawn_by_itself_and_one_with_none_of_our_scripts_is_left_alone() {
    let (mut world, [deck, ..]) = crossing(Dim::Three);
    let ours = world.scene;
    world.scene = Handle::NONE;
    world.replace_scene(Default::default());
    let bird = add_bird(&mut world);
    let mut screen = Screen::new(144.0);
    screen.run(&mut world, 0.5);
    assert!(steps_of(&path(&mut screen, &mut world, bird)).contains(&0.0));
    world.scene = ours;
    assert!(unevenness(&steps_of(&path(&mut screen, &mut world, deck))) < 0.05);
}

#[test]
fn a_rider_keeps_its_place_on_a_turning_deck() {
    for rate in DISPLAY_RATES {
        for (is_upright, is_kinematic) in [(false, false), (true, false), (false, true)] {
            let mut world = World::new();
            let base = at("Deck", Vector3::zeros()).with_script(turntable(180.0));
            let deck = world.add_box(base, KINEMATIC, vec3(24.0, 0.5, 24.0));
            let rider = world.add_crate(10.0, ON_DECK, 0.0);
            world.body(rider).lock_rotations(is_upright);
            if is_kinematic {
                world.body(rider).set_body_type(KINEMATIC);
            }
            let mut screen = Screen::new(rate);
            screen.run(&mut world, 1.0);
            let mut worst: f32 = 0.0;
            // A straight line between the rider's two positions would be 3.4 mm out.
            for _ in 0..200 {
                let drawn = screen.frame(&mut world, |world| world.place_on(deck, rider));
                worst = worst.max((drawn - world.place_on(deck, rider)).norm());
            }
            println!("{rate} Hz: {worst} m");
            assert!(worst < 0.001, "{rate} Hz: {worst} m");
            assert!(unevenness(&steps_of(&path(&mut screen, &mut world, rider))) < 0.05);
        }
    }
}

#[test]
fn a_child_swings_round_its_parent_unless_it_keeps_its_place_in_the_world() {
    let (mut world, _) = crossing(Dim::Three);
    let hub = world.add_pivot(at("Hub", Vector3::zeros()));
    let [blade, anchored] = ["Blade", "Anchored"].map(|name| {
        let child = world.add_pivot(at(name, Vector3::x() * 2.0));
        world.graph_mut().link_nodes(child, hub);
        child
    });
    let mut degrees = 0.0;
    world.drive(hub, move |context| {
        degrees += 50.0;
        context.scene.graph[hub].set_rotation(yaw(degrees));
        context.scene.graph[anchored].set_position(yaw(-degrees) * Vector3::x() * 2.0);
    });
    let mut screen = Screen::new(165.0);
    screen.run(&mut world, 0.2);
    let tips = path(&mut screen, &mut world, blade);
    assert!(tips.iter().all(|tip| (tip.norm() - 2.0).abs() < 1e-3));
    assert!(unevenness(&steps_of(&tips)) < 0.05);
    for place in path(&mut screen, &mut world, anchored) {
        assert_near(place, [2.0, 0.0, 0.0], 1e-3);
    }
}

#[test]
fn a_teleport_a_short_restart_and_a_move_while_hidden_are_not_smeared() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(1.0));
    let [thrown, pooled] = [(); 2].map(|()| world.add_pivot(at("Thing", Vector3::zeros())));
    world.graph_mut()[pooled].set_visibility(false);
    let mut screen = Screen::new(240.0);
    screen.run(&mut world, 0.6);
    let before = world.graph()[deck].global_position().x;
    assert!((0.4..0.7).contains(&before), "{before}");

    world.send(deck, PlatformCommand::Restart);
    world.graph_mut()[thrown].set_position_xyz(3.0, 0.0, 0.0);
    world.graph_mut()[pooled].set_position_xyz(0.5, 0.0, 0.0);
    world.graph_mut()[pooled].set_visibility(true);
    let places =
        |world: &mut World| [deck, thrown, pooled].map(|it| world.graph()[it].global_position().x);
    let frames = screen.watch(&mut world, 0.08, places);
    for [deck, thrown, pooled] in &frames {
        assert!(*deck < 0.1 || *deck > before - 0.02, "{frames:?}");
        assert!([0.0, 3.0].contains(thrown), "{thrown}");
        assert!([0.0, 0.5].contains(pooled), "{pooled}");
    }
    let [deck, thrown, pooled] = frames[frames.len() - 1];
    assert!(deck < 0.1 && thrown == 3.0 && pooled == 0.5);
}

#[test]
fn motion_goes_on_evenly_through_a_shift_of_the_origin() {
    for dim in DIMS {
        let (mut world, nodes) = crossing(dim);
        let posts = [-20.0, -30.0, -40.0].map(|y| {
            let base = at("Post", vec3(0.0, y, 0.0));
            world.add_block(dim, base, RigidBodyType::Static, [1.0; 2])
        });
        let mut screen = Screen::new(144.0);
        screen.run(&mut world, 3.0);
        let from_post = |world: &mut World| {
            let graph = world.graph();
            nodes.map(|it| graph[it].global_position() - graph[posts[0]].global_position())
        };
        let mut frames = screen.watch(&mut world, 0.1, from_post);
        for node in nodes.into_iter().chain(posts) {
            let transform = world.graph_mut()[node].local_transform_mut();
            transform.offset(vec3(-500.0, 0.0, 0.0));
        }
        frames.extend(screen.watch(&mut world, 0.2, from_post));
        assert!(world.graph()[posts[0]].global_position().x < -499.0);
        for index in 0..nodes.len() {
            let path: Vec<_> = frames.iter().map(|frame| frame[index]).collect();
            let steps = steps_of(&path);
            assert!(unevenness(&steps) < 0.05, "{dim:?}, {index}: {steps:?}");
        }
    }
}

#[test]
fn a_pause_holds_still() {
    for dim in DIMS {
        let (mut world, [deck, rider, camera, _]) = crossing(dim);
        let mut screen = Screen::new(144.0);
        screen.run(&mut world, 1.0);
        world.sender().send_global(ClockCommand::Pause);
        // The camera goes on in a pause, so it first catches up with its target.
        for (node, seconds) in [(deck, 0.05), (rider, 0.0), (camera, 3.0)] {
            screen.run(&mut world, seconds);
            let frames = screen.watch(&mut world, 0.2, |world| {
                world.graph()[node].global_transform()
            });
            let name = world.graph()[node].name();
            assert!(
                frames.iter().all(|it| (it - frames[0]).norm() < 1e-5),
                "{name}"
            );
        }
    }
}

#[test]
fn after_one_long_tick_the_picture_is_only_one_usual_tick_behind() {
    let (mut world, [.., bird]) = crossing(Dim::Three);
    let mut screen = Screen::new(60.0);
    screen.run(&mut world, 0.5);
    screen.tick(&mut world, 0.25);
    let drawn = screen.draw(&mut world, |world| world.graph()[bird].global_position());
    assert!((world.position(bird).z - drawn.z - 3.0 * TICK).abs() < 1e-3);
}

#[test]
fn a_node_that_sets_off_in_a_large_still_scene_is_soon_drawn_evenly() {
    let (mut world, [deck, ..]) = crossing(Dim::Three);
    let still = (0..10_000).map(|_| world.add_pivot(at("Rock", Vector3::zeros())));
    let rock = still.last().unwrap();
    let mut screen = Screen::new(144.0);
    screen.run(&mut world, 0.3);
    assert!(unevenness(&steps_of(&path(&mut screen, &mut world, deck))) < 0.05);
    world.drive(deck, move |context| {
        let transform = context.scene.graph[rock].local_transform_mut();
        transform.offset(Vector3::y() * context.dt);
    });
    let start = screen.watch(&mut world, 0.21, |world| {
        world.graph()[rock].global_position().y
    });
    assert!(start.is_sorted(), "{start:?}");
    assert!(unevenness(&steps_of(&path(&mut screen, &mut world, rock))) < 0.05);
}
