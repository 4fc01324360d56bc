//! What laps and Retry do to platforms.

use super::{
    plane::*,
    race::*,
    rig::*,
    support::{at, vec3, Dim, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        node::Node,
        rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased},
    },
};
use motionkit::{
    ghost::{GateKind, GhostCommand::Retry},
    platform::{PlatformCommand, Start},
    MovingPlatform,
};

fn dim(plane: Plane) -> Dim {
    match plane {
        Plane::Ground => Dim::Three,
        Plane::Screen => Dim::Two,
    }
}

/// A new platform that goes 20 m ahead and back. Its top is 0.25 m above `height`.
fn add_ferry(world: &mut World, plane: Plane, height: f32) -> Handle<Node> {
    let mut script = MovingPlatform::default();
    script.waypoints[1].position = plane.point(0.0, 20.0);
    let base = at("Ferry", vec3(0.0, height, 0.0)).with_script(script);
    world.add_block(dim(plane), base, KinematicPositionBased, [6.0, 0.5])
}

fn add_crate(world: &mut World, plane: Plane, height: f32) -> Handle<Node> {
    let base = at("Crate", vec3(0.0, height, 0.0));
    world.add_block(dim(plane), base, Dynamic, [1.0; 2])
}

#[test]
fn the_ghost_is_on_a_new_platform_though_the_next_try_is_a_second_out_of_step() {
    for plane in PLANES {
        let mut rig = plane.rig("Out of step", |_| {});
        plane.add_gate(&mut rig, GateKind::Start, -4.0);
        plane.add_gate(&mut rig, GateKind::Finish, 9.0);
        let ferry = add_ferry(&mut rig, plane, -1.0);
        let run_up = |rig: &mut Rig| {
            rig.teleport(plane.point(0.0, -5.0));
            rig.go(plane.point(0.0, 0.0), 10.0);
            let deck = rig.position(ferry) + Vector3::y();
            rig.go(deck + plane.point(0.0, 0.2), 10.0);
        };
        run_up(&mut rig);
        for _ in 0..300 {
            let deck = rig.position(ferry) + Vector3::y();
            rig.put(deck.into());
            rig.step(TICK);
        }
        assert!(rig.best_time().is_some());

        rig.run(1.0);
        run_up(&mut rig);
        rig.run(0.2);
        for _ in 0..180 {
            rig.step(TICK);
            let off = rig.position(rig.ghost()) - rig.position(ferry) - Vector3::y();
            assert!(off.norm() < 0.1, "{plane:?}: {off:?}");
        }
    }
}

#[test]
fn a_platform_with_cargo_catches_up_with_the_lap_and_never_jumps() {
    for plane in PLANES {
        // Ahead of the lap by the shorter way round, and then behind it.
        for wait in [1.0, 18.5] {
            let mut rig = plane.rig("Hauler", |_| {});
            plane.add_gate(&mut rig, GateKind::Start, 1.0);
            plane.add_gate(&mut rig, GateKind::Finish, 90.0);
            let ferry = add_ferry(&mut rig, plane, -50.0);
            let cargo = add_crate(&mut rig, plane, -49.25);
            rig.run(wait);
            let mut last = rig.position(ferry);
            for tick in 0..240 {
                rig.put(plane.point(0.0, tick as f32 * 0.15).into());
                rig.step(TICK);
                let now = rig.position(ferry);
                assert!((now - last).norm() < 4.01 * TICK);
                assert!((rig.position(cargo) - now - vec3(0.0, 0.75, 0.0)).norm() < 0.01);
                last = now;
            }
            let age = rig.state().recording_time().unwrap() as f32;
            let in_step = plane.point(0.0, 2.0 * age) - vec3(0.0, 50.0, 0.0);
            assert!((last - in_step).norm() < 2e-3, "{plane:?} {wait}: {last:?}");
        }
    }
}

#[test]
fn a_platform_that_takes_the_racer_over_the_line_goes_steadily_on() {
    for plane in PLANES {
        for jumps in [false, true] {
            let mut world = World::new();
            let ferry = add_ferry(&mut world, plane, -0.75);
            let racer = add_crate(&mut world, plane, 0.0);
            world.graph_mut()[racer].add_script(script());
            plane.add_gate(&mut world, GateKind::Start, 3.0);
            plane.add_gate(&mut world, GateKind::Finish, 90.0);
            let mut rig = Rig::around(world, racer);
            rig.run(1.2);
            if jumps {
                let velocity = plane.point(0.0, 2.0) + vec3(0.0, 3.0, 0.0);
                crate::support::set_velocity(rig.graph_mut(), racer, velocity);
            }
            rig.run(2.8 - TICK);
            assert!(rig.state().recording_time().is_some());
            let steady = plane.point(0.0, 8.0);
            assert!((rig.position(ferry) + vec3(0.0, 0.75, 0.0) - steady).norm() < 1e-3);
            assert!((rig.position(racer) - steady).norm() < 0.02);
        }
    }
}

/// A race, with platforms that are each in another state as it begins.
fn race_with_platforms(plane: Plane, name: &str) -> (Rig, [Handle<Node>; 3]) {
    let mut world = World::new();
    let platforms = [-30.0, -40.0, -50.0].map(|height| add_ferry(&mut world, plane, height));
    for node in platforms {
        *world
            .script_mut::<MovingPlatform>(node)
            .timing
            .restart_with_lap = false;
    }
    let [_, called, _] = platforms;
    *world.script_mut::<MovingPlatform>(called).timing.start = Start::OnMessage;
    world.step(TICK);
    world.send(called, PlatformCommand::GoTo(1));
    world.send(platforms[2], PlatformCommand::SetSpeed(3.0));
    world.run(1.0);
    let mut racer_script = script();
    *racer_script.race.laps = 1;
    *racer_script.race.countdown = 0.5;
    plane.add_gate(&mut world, GateKind::StartFinish, 5.0);
    let racer = plane.add_racer(&mut world, name, racer_script, 0.0);
    (Rig::around(world, racer), platforms)
}

fn watch(rig: &mut Rig, platforms: [Handle<Node>; 3]) -> Vec<Vector3<f32>> {
    let mut places = Vec::new();
    rig.run_watching(2.0, |world| {
        places.extend(platforms.map(|node| world.position(node)));
    });
    places
}

#[test]
fn retry_puts_every_platform_back_as_the_race_found_it_even_in_a_saved_game() {
    for plane in PLANES {
        let (mut rig, platforms) = race_with_platforms(plane, "Retrier");
        let first_try = watch(&mut rig, platforms);
        let orders = [
            PlatformCommand::Reverse,
            PlatformCommand::Pause,
            PlatformCommand::SetSpeed(9.0),
        ];
        for (node, order) in platforms.into_iter().zip(orders) {
            rig.send(node, order);
        }
        wait_for_go(&mut rig);
        rig.run(0.7);
        let path = format!("data/platforms_retried_{plane:?}.rgs");
        rig.save(&path);
        let loaded = Rig::around(World::load(&path), rig.racer);
        for mut rig in [rig, loaded] {
            rig.queue(Retry);
            rig.step(TICK);
            for (again, first) in watch(&mut rig, platforms).iter().zip(&first_try) {
                assert!((again - first).norm() < 1e-4, "{again:?} {first:?}");
            }
        }
    }
}
