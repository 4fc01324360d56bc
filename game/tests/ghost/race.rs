//! A whole race: laps, the countdown, the total, medals and the best.

use super::{
    plane::*,
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::rigidbody::RigidBodyType};
use motionkit::{
    ghost::{GateKind, Ghost, GhostCommand::*, GhostEvent, Medal, RacePhase, RaceStatus},
    ClockCommand, GhostMove,
};
use std::f32::consts::TAU;

/// Seconds for a lap of [`circuit`] at a pace of 1.
pub const LAP: f32 = 4.0;
const RADIUS: f32 = 10.0;

/// The racer stands at the origin, and the line is a twentieth of a lap ahead.
pub fn circuit(plane: Plane, name: &str, configure: impl FnOnce(&mut GhostMove)) -> Rig {
    let mut rig = plane.rig(name, configure);
    for (kind, turns) in [
        (GateKind::StartFinish, 0.05),
        (GateKind::Checkpoint { order: 1 }, 0.55),
    ] {
        let gate = plane.add_gate(&mut rig, kind, 0.0);
        rig.graph_mut()[gate].set_position(on_circuit(plane, turns));
        let (sin, cos) = (turns * TAU).sin_cos();
        *rig.script_mut::<motionkit::RaceGate>(gate).direction = plane.point(sin, cos);
    }
    rig.step(0.0);
    rig
}

pub fn on_circuit(plane: Plane, turns: f32) -> Vector3<f32> {
    let (sin, cos) = (turns * TAU).sin_cos();
    plane.point(RADIUS - RADIUS * cos, RADIUS * sin)
}

/// From one number of turns to another.
pub fn drive(rig: &mut Rig, plane: Plane, (from, to): (f32, f32), pace: f32) {
    rig.follow(f64::from((to - from) * LAP / pace), |time| {
        on_circuit(plane, from + time as f32 * pace / LAP).into()
    });
}

/// Returns in the tick that lets the racer go.
pub fn wait_for_go(rig: &mut Rig) {
    for _ in 0..600 {
        if status(rig).phase != RacePhase::Countdown {
            return;
        }
        rig.step(TICK);
    }
    panic!("the countdown does not end");
}

pub fn status(rig: &Rig) -> &RaceStatus {
    rig.state().race_status().unwrap()
}

fn best_race(rig: &Rig) -> Option<f64> {
    rig.state().best_race().map(Ghost::duration)
}

#[test]
fn a_race_ends_after_its_laps_and_gates_then_wait_for_another_try() {
    for plane in PLANES {
        let mut rig = circuit(plane, "Finisher", |script| *script.race.laps = 3);
        drive(&mut rig, plane, (0.0, 1.05), 1.0);
        drive(&mut rig, plane, (1.05, 2.05), 2.0);
        drive(&mut rig, plane, (2.05, 4.5), 1.0);
        let race = status(&rig).clone();
        assert_eq!((race.phase, race.lap_times.len()), (RacePhase::Finished, 3));
        assert_time(race.time, 10.0);
        assert_time(race.lap_times[1], 2.0);
        assert_time(rig.best_time().unwrap(), 2.0);
        let best = rig.state().best_race().unwrap();
        assert_eq!((best.duration(), best.splits().len()), (race.time, 3));
        assert!((best.position_at(5.0) - on_circuit(plane, 1.55)).norm() < 0.02);
        let events = rig.events.take();
        assert_eq!(count!(events, GhostEvent::LapStarted { .. }), 3);
        assert_eq!(count!(events, GhostEvent::RaceStarted { .. }), 1);
        assert_eq!(
            count!(events, GhostEvent::RaceFinished { is_best: true, .. }),
            1
        );

        rig.command(Retry);
        assert!(rig.position(rig.racer).norm() < 1e-4);
        drive(&mut rig, plane, (0.0, 3.1), 1.0);
        assert_time(status(&rig).time, 12.0);
        assert_eq!(
            (status(&rig).is_best, best_race(&rig)),
            (false, Some(race.time))
        );
    }
}

#[test]
fn the_countdown_holds_any_racer_stops_for_a_pause_and_starts_the_clock() {
    for (plane, tick) in PLANES
        .into_iter()
        .zip([TICK, 1.0 / 144.0])
        .chain([(Plane::Ground, 0.05)])
    {
        let (mut world, mut script) = (World::new(), script());
        (*script.race.laps, *script.race.countdown) = (1, 3.0);
        let racer = plane.add_racer(&mut world, "Eager", script, 10.0);
        // Full throttle from the first tick.
        world.drive(racer, move |context| {
            let (body, velocity) = (&mut context.scene.graph[racer], plane.point(0.0, 10.0));
            match plane {
                Plane::Ground => _ = body.as_rigid_body_mut().set_lin_vel(velocity),
                Plane::Screen => _ = body.as_rigid_body2d_mut().set_lin_vel(velocity.xy()),
            }
        });
        plane.add_gate(&mut world, GateKind::Start, 5.0);
        plane.add_gate(&mut world, GateKind::Finish, 25.0);
        let mut rig = Rig::around(world, racer);
        let run =
            |rig: &mut Rig, seconds: f32| (0..(seconds / tick) as u32).for_each(|_| rig.step(tick));
        run(&mut rig, 1.5);
        rig.sender().send_global(ClockCommand::Pause);
        run(&mut rig, 5.0);
        rig.sender().send_global(ClockCommand::Resume);
        run(&mut rig, 1.3);
        assert_eq!(status(&rig).countdown, 1);
        assert!(rig.position(racer).norm() < 1e-3);
        run(&mut rig, 3.5);
        assert_time(status(&rig).time, 2.5);
        assert_time(status(&rig).lap_times[0], 2.0);
        let called = rig
            .events
            .take()
            .into_iter()
            .filter_map(|event| match event {
                GhostEvent::Countdown { seconds, .. } => Some(seconds),
                GhostEvent::RaceStarted { .. } => Some(0),
                _ => None,
            });
        assert_eq!(called.collect::<Vec<_>>(), [3, 2, 1, 0]);

        rig.queue(Retry);
        run(&mut rig, 2.0);
        assert!(rig.position(racer).norm() < 1e-3);
        run(&mut rig, 4.0);
        assert_time(status(&rig).time, 2.5);
    }
}

#[test]
fn a_held_body_lands_and_retry_moves_the_body_of_a_target_that_is_its_child() {
    let mut world = World::new();
    world.add_box(
        at("Floor", vec3(0.0, -0.5, 0.0)),
        RigidBodyType::Static,
        vec3(99.0, 1.0, 99.0),
    );
    let mut script = script();
    *script.race.countdown = 2.0;
    let model = add_cube(
        &mut world,
        at("Model", vec3(0.0, 0.2, 0.0)).with_script(script),
    );
    let body = at("Body", vec3(3.0, 2.0, 0.0)).with_child(model);
    let body = world.add_box(body, RigidBodyType::Dynamic, Vector3::repeat(1.0));
    let mut rig = Rig::around(world, model);
    for _ in 0..2 {
        let push = |world: &mut World| {
            let body = world.graph_mut()[body].as_rigid_body_mut();
            body.set_lin_vel(vec3(4.0, body.lin_vel().y, 0.0));
        };
        rig.run_watching(1.8, push);
        assert!((rig.position(body) - vec3(3.0, 0.5, 0.0)).norm() < 0.02);
        rig.run_watching(1.2, push);
        assert!(rig.position(body).x > 6.5);
        assert_eq!(status(&rig).phase, RacePhase::Ready);
        rig.command(Retry);
        assert!((rig.position(model) - vec3(3.0, 2.2, 0.0)).norm() < 1e-3);
    }
}

#[test]
fn a_kinematic_racer_that_is_given_orders_is_held_too() {
    let (mut world, mut script) = (World::new(), script());
    *script.race.countdown = 1.0;
    let kind = RigidBodyType::KinematicPositionBased;
    let racer = at("Walker", Vector3::zeros()).with_script(script);
    let racer = world.add_box(racer, kind, Vector3::repeat(1.0));
    world.drive(racer, move |context| {
        let body = context.scene.graph[racer].as_rigid_body_mut();
        let next = **body.local_transform().position() + Vector3::z() * 0.1;
        body.set_next_kinematic_translation(next);
    });
    let mut rig = Rig::around(world, racer);
    rig.run_watching(0.9, |world| assert!(world.position(racer).norm() < 1e-3));
    rig.run(0.6);
    assert!(rig.position(racer).z > 2.5);
}

#[test]
fn laps_that_do_not_count_and_the_way_back_to_the_start_cost_their_time() {
    let mut rig = Rig::new("Shuttle", |script| *script.race.laps = 2);
    rig.add_sprint();
    // With no countdown, a first lap that begins again is a new race.
    rig.go(vec3(0.0, 0.0, 15.0), 10.0);
    rig.teleport(Vector3::zeros());
    rig.sprint(10.0);
    rig.go(vec3(0.0, 0.0, 15.0), 10.0);
    rig.command(AbandonLap);
    rig.sprint(10.0);
    assert_eq!(status(&rig).lap_times.len(), 1);
    rig.sprint(10.0);
    assert_eq!(status(&rig).phase, RacePhase::Finished);
    assert_time(status(&rig).time, 3.1 + 3.2 + 3.1);
}

#[test]
fn a_race_that_is_stopped_runs_out_of_time_or_loses_its_target_is_no_record() {
    let endings: [fn(&mut Rig); 3] = [
        |rig| rig.command(Stop),
        |rig| rig.run(7.0),
        |rig| {
            *rig.settings().target_tag = "Nobody".into();
            rig.step(TICK);
            *rig.settings().target_tag = String::new();
        },
    ];
    for (end, (countdown, after)) in endings.into_iter().flat_map(|end| {
        [(0.0, RacePhase::Ready), (0.5, RacePhase::GivenUp)].map(|case| (end, case))
    }) {
        let mut rig = circuit(Plane::Ground, "Quitter", |script| {
            (*script.race.laps, *script.race.countdown) = (2, countdown);
            *script.race.lap_time_limit = 6.0;
        });
        wait_for_go(&mut rig);
        drive(&mut rig, Plane::Ground, (0.0, 1.5), 1.0);
        end(&mut rig);
        assert_eq!(status(&rig).phase, after);
        drive(&mut rig, Plane::Ground, (1.5, 2.5), 1.0);
        rig.command(WatchReplay);
        let events = rig.events.take();
        assert_eq!(count!(events, GhostEvent::RaceGivenUp { .. }), 1);
        assert_eq!(count!(events, GhostEvent::NothingToPlay { .. }), 1);
        assert_eq!(best_race(&rig), None);
    }
}

#[test]
fn medals_go_by_the_total() {
    let mut rig = circuit(Plane::Ground, "Medallist", |script| {
        let medals = &mut script.race.medals;
        (*medals.gold, *medals.silver, *medals.bronze) = (4.0, 6.0, 9.0);
        *script.race.laps = 2;
    });
    for (pace, medal) in [
        (0.8, None),
        (1.0, Some(Medal::Bronze)),
        (1.6, Some(Medal::Silver)),
        (2.0, Some(Medal::Gold)),
    ] {
        drive(&mut rig, Plane::Ground, (0.0, 2.1), pace);
        assert_eq!((status(&rig).medal, status(&rig).is_best), (medal, true));
        rig.command(Retry);
    }
}

#[test]
fn the_best_race_is_saved_for_its_own_rules_beside_the_best_lap() {
    let folder = tempfile::tempdir().unwrap();
    let game = |laps, countdown| {
        circuit(Plane::Ground, "Keeper", |script| {
            (*script.race.laps, *script.race.countdown) = (laps, countdown);
            *script.race.save_best = true;
            *script.race.save_folder = folder.path().to_str().unwrap().into();
        })
    };
    for (pace, best) in [(1.0, 8.0), (2.0, 4.0), (1.0, 4.0)] {
        drive(&mut game(2, 0.0), Plane::Ground, (0.0, 2.1), pace);
        assert_time(best_race(&game(2, 0.0)).unwrap(), best);
    }
    for other in [game(3, 0.0), game(2, 3.0), game(0, 0.0)] {
        assert_eq!(best_race(&other), None);
        assert_time(other.best_time().unwrap(), 2.0);
    }
    game(2, 0.0).command(ClearBest);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_race_on_two_courses_is_the_best_of_neither() {
    let mut rig = circuit(Plane::Ground, "Mixer", |script| *script.race.laps = 2);
    drive(&mut rig, Plane::Ground, (0.0, 1.1), 1.0);
    let mut gates = rig
        .graph()
        .pair_iter()
        .filter(|(_, node)| node.name() == "Gate");
    let checkpoint = gates.nth(1).unwrap().0;
    drop(gates);
    rig.graph_mut()[checkpoint].set_enabled(false);
    drive(&mut rig, Plane::Ground, (1.1, 2.1), 1.0);
    assert_eq!(
        (status(&rig).phase, best_race(&rig)),
        (RacePhase::Finished, None)
    );
}

#[test]
fn the_start_follows_a_spawn_a_floating_origin_and_a_saved_game() {
    let mut rig = Rig::new("Wanderer", |script| {
        (*script.race.laps, *script.race.countdown) = (1, 1.0)
    });
    rig.add_sprint();
    let (spawn, shift) = (vec3(1.0, 0.0, -2.0), vec3(500.0, 0.0, 0.0));
    rig.teleport(spawn);
    let root = rig.graph().get_root();
    for node in rig.graph()[root].children().to_vec() {
        rig.graph_mut()[node].local_transform_mut().offset(shift);
    }
    wait_for_go(&mut rig);
    assert_eq!(rig.position(rig.racer), spawn + shift);
    rig.go(vec3(0.0, 0.0, 15.0) + shift, 10.0);
    rig.teleport(vec3(0.0, 0.0, 11.0) + shift);
    rig.save("data/ghost_mid_race.rgs");

    let mut world = World::load("data/ghost_mid_race.rgs");
    world.run(0.5);
    assert_eq!(world.position(rig.racer), spawn + shift);
}

#[test]
fn race_settings_that_cannot_work_are_named() {
    type Mistake = fn(&mut GhostMove);
    let cases: [(&str, Mistake); 6] = [
        ("race.countdown", |script| *script.race.countdown = f32::NAN),
        ("race.medals.gold", |script| *script.race.medals.gold = -1.0),
        ("race.medals", |script| *script.race.medals.gold = 9.0),
        ("race.laps", |script| *script.race.laps = 2),
        ("target_tag", |script| *script.target_tag = "Nobody".into()),
        ("race.medals", |script| {
            *script.race.laps = 1;
            (*script.race.medals.gold, *script.race.medals.bronze) = (9.0, 8.0);
        }),
    ];
    for (field, configure) in cases {
        let rig = Rig::new("Muddled", configure);
        assert_eq!(rig.state().problems(rig.graph(), rig.racer)[0].field, field);
        assert_eq!(status(&rig).phase, RacePhase::Ready);
    }
}
