//! What a race's replay shows, and what becomes of the live racer meanwhile.

use super::{
    game::Game,
    matching::save_in,
    plane::*,
    race::*,
    race_ghost::{finish, race, race_by},
    replay::{add_camera, add_platform},
    rig::*,
    support::{apply_force, at, order_step, set_velocity, vec3, World, DIMS, TICK},
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GateKind, GhostCommand::*, GhostEvent, GhostSource, HudMode, RacePhase},
    platform::{PlatformCommand, Start},
};
use tempfile::tempdir;

fn is_drawn(world: &World, node: Handle<Node>) -> bool {
    world.graph()[node].global_visibility()
}

#[test]
fn the_replay_is_solid_in_the_racers_own_looks_and_the_live_racer_is_hidden() {
    for plane in PLANES {
        let mut rig = race(plane, 0.0, |_| {});
        let racer = rig.racer;
        let wheel = add_cube(&mut rig, at("Wheel", vec3(1.0, 0.0, 0.0)));
        if plane == Plane::Ground {
            rig.settings().parts.extra.push(wheel);
        } else {
            rig.graph_mut()[racer]
                .as_rectangle_mut()
                .set_color(Color::GREEN);
        }
        finish(&mut rig, plane, 3.0);
        let trail = rig.find("Ghost trail");
        rig.command(WatchReplay);
        rig.run(0.5);
        assert!(!rig.graph().is_valid_handle(trail));
        let ghost = &rig.graph()[rig.ghost()];
        let original = &rig.graph()[racer];
        assert!(ghost.global_visibility() && !is_drawn(&rig, racer));
        if plane == Plane::Ground {
            let [copied, own] =
                [ghost, original].map(|it| it.as_mesh().surfaces()[0].material().key());
            assert_eq!(copied, own);
            assert!(ghost.cast_shadows() && !is_drawn(&rig, wheel));
            let copy = rig.graph().find_by_name(rig.ghost(), "Ghost of Wheel");
            assert!(is_drawn(&rig, copy.unwrap().0));
        } else {
            assert_eq!(ghost.as_rectangle().color(), Color::GREEN);
        }
        let ghost = rig.ghost();
        rig.command(Stop);
        assert!(is_drawn(&rig, racer) && is_drawn(&rig, wheel));
        rig.run(0.1);
        assert!(!rig.graph().is_valid_handle(ghost));
    }
}

#[test]
fn the_racer_comes_back_however_the_replay_ends_and_in_any_saved_or_cloned_game() {
    let endings: [fn(&mut Rig); 6] = [
        |rig| rig.run(5.0),
        |rig| rig.queue(Retry),
        |rig| {
            let racer = rig.racer;
            rig.graph_mut()[racer].remove_script(0);
        },
        |rig| *rig.settings().race.laps = 0,
        |rig| {
            rig.save("data/ghost_mid_replay.rgs");
            let scene = rig.read_scene("data/ghost_mid_replay.rgs");
            assert!(scene.graph[rig.racer].visibility());
            rig.replace_scene(scene);
        },
        |rig| {
            let (scene, _) = rig.engine.scenes[rig.scene].clone_one_to_one();
            rig.replace_scene(scene);
        },
    ];
    for (index, end) in endings.into_iter().enumerate() {
        let mut rig = race(Plane::Ground, 0.0, |_| {});
        finish(&mut rig, Plane::Ground, 3.0);
        rig.command(WatchReplay);
        rig.run(0.2);
        end(&mut rig);
        rig.run(0.1);
        assert!(is_drawn(&rig, rig.find("Racer")), "ending {index}");
    }
}

#[test]
fn a_racer_that_the_game_has_hidden_stays_hidden_and_a_replay_leaves_no_mark_on_one_that_is_not() {
    let saved = |rig: &mut Rig| {
        let mut visitor = Visitor::new();
        let scene = rig.scene;
        rig.engine.scenes[scene]
            .save("Scene", &mut visitor)
            .unwrap();
        visitor.save_ascii_to_string().matches("Visibility").count()
    };
    let mut rig = race(Plane::Ground, 0.0, |_| {});
    finish(&mut rig, Plane::Ground, 3.0);
    let before = saved(&mut rig);
    rig.command(WatchReplay);
    rig.run(5.0);
    assert_eq!(saved(&mut rig), before);

    rig.command(WatchReplay);
    let racer = rig.racer;
    rig.graph_mut()[racer].set_visibility(false);
    rig.run(5.0);
    assert!(!is_drawn(&rig, racer));
}

#[test]
fn the_countdown_the_results_and_the_replay_hold_a_racer_whatever_drives_it() {
    type Controller = fn(&mut Graph, Handle<Node>);
    let controllers: [(RigidBodyType, Controller); 3] = [
        (RigidBodyType::Dynamic, |graph, body| {
            set_velocity(graph, body, vec3(-8.0, 0.0, 0.0))
        }),
        (RigidBodyType::Dynamic, |graph, body| {
            apply_force(graph, body, vec3(-30.0, 0.0, 0.0))
        }),
        (RigidBodyType::KinematicPositionBased, |graph, body| {
            order_step(graph, body, vec3(-0.1, 0.0, 0.0))
        }),
    ];
    for (dim, (kind, controller)) in DIMS
        .into_iter()
        .flat_map(|dim| controllers.map(|it| (dim, it)))
    {
        let mut world = World::new();
        let mut script = script();
        (*script.race.laps, *script.race.countdown) = (1, 1.0);
        let floor = at("Floor", vec3(0.0, -1.0, 0.0));
        let floor = world.add_block(dim, floor, RigidBodyType::Static, [400.0, 1.0]);
        let racer = at("Kart", Vector3::zeros()).with_script(script);
        let racer = world.add_block(dim, racer, kind, [1.0, 1.0]);
        world.drive(racer, move |context| {
            controller(&mut context.scene.graph, racer)
        });
        Plane::Screen.add_gate(&mut world, GateKind::Start, 1.0);
        Plane::Screen.add_gate(&mut world, GateKind::Finish, 9.0);
        let mut rig = Rig::around(world, racer);
        wait_for_go(&mut rig);
        assert!(rig.position(racer).x > -0.15, "{dim:?}, {kind:?}");
        while status(&rig).phase != RacePhase::Finished {
            rig.step(TICK);
        }
        let parked = rig.position(racer);
        let stays = |world: &mut World| {
            let off = (world.position(racer) - parked).norm();
            assert!(off < 0.02, "{off} m, {dim:?}, {kind:?}");
        };
        rig.run_watching(1.0, stays);
        rig.queue(WatchReplay);
        rig.queue(Pause);
        // A replay may move the ground away.
        rig.graph_mut()[floor].set_enabled(false);
        rig.run_watching(1.0, stays);
        rig.graph_mut()[floor].set_enabled(true);
        rig.command(Stop);

        let podium = vec3(20.0, 0.0, 0.0);
        rig.teleport(podium);
        rig.run(0.5);
        assert!(
            (rig.position(racer) - podium).norm() < 0.15,
            "{dim:?}, {kind:?}"
        );
        rig.command(Retry);
        rig.run(1.7);
        assert!(rig.position(racer).x < -1.0);
    }
}

#[test]
fn the_rivals_run_in_the_replay_and_the_camera_can_follow_each() {
    let mut rig = race(Plane::Ground, 0.5, |script| {
        *script.controls.hud = HudMode::Player
    });
    let racer = rig.racer;
    let camera = add_camera(&mut rig, racer);
    finish(&mut rig, Plane::Ground, 1.5);
    rig.command(Retry);
    rig.command(AddRival(race_by("Ana", 0.5, 1.0)));
    finish(&mut rig, Plane::Ground, 2.0);
    let mut game = Game::new(rig);
    game.rig.command(WatchReplay);
    game.rig.command(Pause);
    game.rig.command(Seek(2.4));
    let sources = game.rig.sources();
    assert_eq!(sources[..2], [GhostSource::Replay, GhostSource::Best]);
    for (name, turns) in [
        ("My race", 1.2),
        ("My best", 0.9),
        ("Ana", 0.6),
        ("My race", 1.2),
    ] {
        game.rig.run(0.5);
        game.assert_shows(&format!("Watching {name}  "));
        let place = on_circuit(Plane::Ground, turns);
        let followed = game.rig.state().followed_ghost().unwrap();
        assert!((game.rig.position(followed) - place).norm() < 0.02);
        assert!((game.rig.position(camera) - place).norm() < 5.0);
        game.click("Watch");
    }
}

#[test]
fn the_best_race_is_watched_in_a_later_run_with_its_platforms() {
    for plane in PLANES {
        let folder = tempdir().unwrap();
        let game = || {
            let mut rig = race(plane, 0.5, |script| {
                save_in(script, folder.path());
                *script.controls.hud = HudMode::Player;
            });
            let ferry = add_platform(&mut rig, plane, |it| *it.speed = 0.7);
            let lift = add_platform(&mut rig, plane, |it| *it.timing.start = Start::OnMessage);
            (rig, [ferry, lift])
        };
        let (mut first, platforms) = game();
        wait_for_go(&mut first);
        drive(&mut first, plane, (0.0, 0.5), 2.0);
        first.send(platforms[1], PlatformCommand::GoTo(1));
        drive(&mut first, plane, (0.5, 1.25), 2.0);
        let places = platforms.map(|node| first.position(node));
        drive(&mut first, plane, (1.25, 3.1), 2.0);
        drop(first);

        let (mut rig, platforms) = game();
        rig.run(0.2);
        let mut later = Game::new(rig);
        later.assert_shows("Watch Best (P)");
        later.click("Watch");
        later.rig.events.take();
        later.rig.run(2.5);
        let off = later.rig.position(later.rig.ghost()) - on_circuit(plane, 1.25);
        assert!(off.norm() < 0.012, "{off}");
        for (node, place) in platforms.into_iter().zip(places) {
            assert!(place.x > 1.0 && (later.rig.position(node) - place).norm() < 0.012);
        }
        assert_eq!(status(&later.rig).phase, RacePhase::Countdown);
        later.assert_shows("Replay  Lap 2/3|0:02.500");

        later.rig.run(3.7);
        let events = later.rig.events.take();
        assert_eq!(count!(events, GhostEvent::RaceReset { .. }), 1);
        assert_eq!(count!(events, GhostEvent::RaceStarted { .. }), 0);
        assert_eq!(later.rig.sources(), [GhostSource::Best]);
        finish(&mut later.rig, plane, 2.0);
    }
}

#[test]
fn a_frozen_race_keeps_its_gate_times_and_its_platforms() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("race-3-standing-course-ab9a905c.ghost");
    std::fs::write(path, include_bytes!("race-with-platforms.ghost")).unwrap();
    let mut rig = race(Plane::Ground, 0.5, |script| save_in(script, folder.path()));
    let [ferry, lift] = [0; 2].map(|_| add_platform(&mut rig, Plane::Ground, |it| *it.speed = 0.0));
    rig.run(0.1);
    let best = rig.state().best_race().unwrap();
    let last_lap = best.gate_times_by_lap().nth(2).unwrap();
    assert_time(last_lap[0], 4.1);
    assert_time(last_lap[1], 5.1);
    rig.command(WatchBest);
    rig.command(Seek(2.5));
    // The ferry left 0.5 s before the start at 0.7 m/s, and the lift was called after 1 s at 2 m/s.
    for (platform, metres) in [(ferry, 2.1), (lift, 3.0)] {
        let place = rig.position(platform);
        assert!((place.x - metres).abs() < 0.05, "{place}");
    }
}
