//! Gates, laps and the gap.

use super::{
    plane::Plane,
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GateKind, GhostCommand::*, GhostEvent, GhostSource},
    GhostMove, RaceGate,
};
use motionkit_core::Pose;

fn sprint_rig(name: &str) -> Rig {
    let mut rig = Rig::new(name, |_| {});
    rig.add_sprint();
    rig
}

#[test]
fn gates_alone_time_a_lap_within_the_tick() {
    let mut rig = sprint_rig("Sprinter");
    rig.sprint(7.0);

    use GhostEvent::*;
    let [Started { .. }, LapStarted { elapsed, .. }, Split { time: first, .. }, Split {
        index: 1,
        time: second,
        ..
    }, Stopped { ref recording, .. }, Lap { time, .. }, NewBest { previous: None, .. }] =
        rig.events.take()[..]
    else {
        panic!("other events");
    };
    assert_time(elapsed, 9.0 / 60.0 - 1.0 / 7.0);
    assert_time(first, 10.0 / 7.0);
    assert_time(second, 20.0 / 7.0);
    assert_time(time, 30.0 / 7.0);
    assert_time(recording.splits()[1], second);
    assert_near(&recording.pose_at(0.0), &Pose::translation(0.0, 0.0, 1.0));
    assert_near(&recording.pose_at(time), &Pose::translation(0.0, 0.0, 31.0));
    assert_eq!(rig.log.warnings("\"Sprinter\""), [""; 0]);
}

#[test]
fn no_speed_skips_a_gate() {
    let mut rig = sprint_rig("Rocket");
    rig.go(vec3(0.0, 0.0, 300.0), 6000.0);
    let best = rig.state().best().unwrap();
    assert!((best.duration() - 30.0 / 6000.0).abs() < 1e-5);
    assert_eq!(best.splits().len(), 2);
}

#[test]
fn a_teleport_crosses_no_gate_announced_or_not() {
    let mut rig = sprint_rig("Cheat");
    rig.teleport(vec3(0.0, 0.0, 1.5));
    rig.teleport(Vector3::zeros());
    assert_eq!(rig.events.take(), []);
    rig.go(vec3(0.0, 0.0, 5.0), 10.0);
    rig.put(Pose::translation(0.0, 0.0, 40.0));
    rig.run(0.5);
    assert_eq!(count!(rig.events.take(), GhostEvent::Split { .. }), 0);
    assert_eq!(rig.best_time(), None);
}

#[test]
fn the_finish_waits_for_every_checkpoint_in_order() {
    let mut rig = sprint_rig("Shortcut");
    for (x, z) in [(0.0, 5.0), (9.0, 11.0), (0.0, 17.0), (0.0, 32.0)] {
        rig.go(vec3(x, 0.0, z), 20.0);
    }
    assert_eq!(
        count!(rig.events.take(), GhostEvent::CheckpointMissed { .. }),
        2
    );
    assert_eq!(rig.best_time(), None);

    rig.go(vec3(0.0, 0.0, 10.0), 20.0);
    rig.go(vec3(0.0, 0.0, 32.0), 20.0);
    assert_eq!(rig.state().best().unwrap().splits().len(), 2);
}

#[test]
fn an_abandoned_run_never_becomes_the_best() {
    let mut rig = sprint_rig("Quitter");
    rig.sprint(10.0);
    for ending in [Some(Stop), Some(Record), Some(AbandonLap), None] {
        rig.go(vec3(0.0, 0.0, 25.0), 30.0);
        if let Some(command) = ending {
            rig.command(command);
            rig.go(vec3(0.0, 0.0, 32.0), 30.0);
        }
        rig.teleport(Vector3::zeros());
    }
    rig.sprint(6.0);
    assert_time(rig.best_time().unwrap(), 3.0);
    assert_eq!(lap_times(&rig.events.take()).len(), 2);

    rig.sprint(15.0);
    assert_time(rig.best_time().unwrap(), 2.0);
}

#[test]
fn abandon_lap_leaves_a_recording_by_hand_alone() {
    let mut rig = Rig::new("By hand", |_| {});
    rig.command(Record);
    rig.command(AbandonLap);
    assert!(rig.state().recording_time().is_some());
}

#[test]
fn one_gate_ends_a_lap_and_starts_the_next_with_no_time_lost() {
    let circle = |time: f64| {
        let (sin, cos) = ((time / 3.1 * std::f64::consts::TAU) as f32).sin_cos();
        Pose::translation(10.0 * cos - 10.0, 0.0, 10.0 * sin)
    };
    let mut rig = Rig::new("Circuit", |_| {});
    rig.add_gate(GateKind::StartFinish, 1.0);
    rig.step(TICK);
    rig.follow(10.0, circle);

    let laps = lap_times(&rig.events.take());
    assert_eq!(laps.len(), 3);
    laps.into_iter().for_each(|lap| assert_time(lap, 3.1));
    assert_eq!(rig.sources(), [GhostSource::Best]);
    assert!(error(&rig.ghost_pose(), &rig.pose(rig.racer)).0 < 0.03);
}

#[test]
fn rocking_over_the_line_is_no_lap() {
    let mut rig = Rig::new("Rocker", |_| {});
    rig.add_gate(GateKind::StartFinish, 1.0);
    rig.step(TICK);
    for z in [2.0, 0.0, 2.0] {
        rig.go(vec3(0.0, 0.0, z), 5.0);
    }
    assert_eq!(count!(rig.events.take(), GhostEvent::LapStarted { .. }), 2);
    assert_eq!(rig.best_time(), None);
}

#[test]
fn the_gap_and_the_splits_say_who_leads() {
    let mut rig = sprint_rig("Chaser");
    rig.sprint(10.0);
    rig.events.take();
    rig.go(vec3(0.0, 0.0, 16.0), 20.0);
    assert!((rig.state().gap().unwrap() + 0.75).abs() < 0.01);
    let Some(GhostEvent::Split { gap, .. }) = rig.events.take().pop() else {
        panic!("no split");
    };
    assert_time(gap.unwrap(), -0.5);

    rig.go(vec3(0.0, 0.0, 13.0), 3.0);
    assert!((rig.state().gap().unwrap() - 0.55).abs() < 0.01);
}

#[test]
fn nobody_is_ahead_for_skipping_a_checkpoint() {
    let mut rig = sprint_rig("Skipper");
    rig.sprint(5.0);
    rig.go(vec3(0.0, 0.0, 6.0), 5.0);
    rig.teleport(vec3(0.0, 0.0, 28.0));
    rig.run(1.0);
    assert_eq!(rig.state().gap(), None);
    rig.teleport(vec3(0.0, 0.0, 6.0));
    rig.run(1.0);
    assert!((rig.state().gap().unwrap() - 2.0).abs() < 0.01);
}

#[test]
fn the_sample_scene_times_a_lap_and_draws_the_marbles_ghost() {
    let mut world = World::new();
    let scene = world.read_scene("data/ghost.rgs");
    world.replace_scene(scene);
    let marble = world.find("Marble");
    *world.script_mut::<GhostMove>(marble).race.save_best = false;
    let mut rig = Rig::around(world, marble);
    for (x, z) in [
        (-7.5, -4.5),
        (-7.5, 4.5),
        (7.5, 4.5),
        (7.5, -4.5),
        (-3.0, -4.5),
    ] {
        rig.go(vec3(x, 0.5, z), 12.0);
    }

    assert_eq!(rig.state().best().unwrap().splits().len(), 2);
    let parts = rig.graph().traverse_iter(rig.ghost());
    let drawn = parts.filter(|(_, part)| part.is_mesh() && part.global_visibility());
    assert_eq!(drawn.count(), 3);
}

#[test]
fn the_last_lap_races_beside_the_best_when_asked() {
    let mut rig = sprint_rig("Crowd");
    rig.sprint(20.0);
    rig.sprint(10.0);
    rig.go(vec3(0.0, 0.0, 6.0), 5.0);
    assert_eq!(rig.sources(), [GhostSource::Best]);

    *rig.settings().ghosts.show_last = true;
    rig.run(0.3);
    assert_eq!(rig.sources(), [GhostSource::Best, GhostSource::Last]);
    let ghosts: Vec<_> = rig.state().ghost_nodes().map(|(_, node)| node).collect();
    assert_near(&rig.pose(ghosts[0]), &Pose::translation(0.0, 0.0, 27.0));
    assert_near(&rig.pose(ghosts[1]), &Pose::translation(0.0, 0.0, 14.0));
    assert_ne!(color_of(&rig, ghosts[0]), color_of(&rig, ghosts[1]));
}

#[test]
fn a_body_that_repeats_its_lap_is_drawn_inside_its_ghost() {
    let mut world = World::new();
    let base = at("Twin", Vector3::zeros()).with_script(script());
    let body = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
    let mut rig = Rig::around(world, body);
    rig.add_sprint();
    rig.teleport(Vector3::zeros());
    let native = rig.graph_mut()[body].as_rigid_body_mut();
    native.set_gravity_scale(0.0);
    native.set_lin_vel(vec3(0.0, 0.0, 13.0));
    rig.run(3.0);
    rig.teleport(vec3(0.0, 0.0, -0.37));
    rig.run(0.2);
    for index in 0..80 {
        rig.step(if index % 7 == 0 { TICK * 3.0 } else { TICK });
        assert_near(&rig.ghost_pose(), &rig.pose(body));
    }
}

#[test]
fn gates_may_turn_move_be_disabled_and_be_deleted() {
    let mut rig = Rig::new("Shifting", |script| *script.race.track_id = "fixed".into());
    let start = rig.add_gate(GateKind::Start, 0.0);
    let [off, gone] = [50.0, 60.0].map(|z| rig.add_gate(GateKind::Checkpoint { order: 1 }, z));
    let finish = rig.add_gate(GateKind::Finish, 0.0);
    rig.graph_mut()[start].set_position(vec3(1.0, 0.0, 0.0));
    rig.graph_mut()[start].set_rotation(yaw(90.0));
    rig.graph_mut()[finish].set_position(vec3(9.0, 0.0, 0.0));
    *rig.script_mut::<RaceGate>(finish).direction = Vector3::x();
    rig.step(TICK);

    rig.go(vec3(5.0, 0.0, 0.0), 4.0);
    rig.graph_mut()[off].set_enabled(false);
    rig.graph_mut().remove_node(gone);
    rig.step(0.0);
    rig.graph_mut()[finish].set_position(vec3(1.0, 0.0, 0.0));
    rig.step(0.5);
    assert_time(rig.best_time().unwrap(), 1.25);
}

#[test]
fn gates_can_be_ignored() {
    let mut rig = sprint_rig("Spectator");
    *rig.settings().race.use_gates = false;
    rig.command(Record);
    rig.sprint(20.0);
    assert_eq!(rig.events.take().len(), 1);
}

#[test]
fn a_gate_that_faces_the_wrong_way_is_reported_once() {
    let mut rig = Rig::new("Contrary", |_| {});
    let gate = rig.add_gate(GateKind::StartFinish, -1.0);
    rig.graph_mut()[gate].set_name("Backward line");
    rig.step(TICK);
    for (x, z) in [
        (0.0, -3.0),
        (9.0, -3.0),
        (9.0, 3.0),
        (0.0, 3.0),
        (0.0, -3.0),
    ] {
        rig.go(vec3(x, 0.0, z), 20.0);
    }
    let warnings = rig.log.warnings("\"Backward line\"");
    assert!(
        matches!(&warnings[..], [text] if text.contains("`direction`")),
        "{warnings:?}"
    );
}

#[test]
fn a_gate_as_it_comes_suits_a_2d_game_that_runs_to_the_right() {
    let mut world = World::new();
    let racer = Plane::Screen.add_racer(&mut world, "Runner", script(), 10.0);
    for (kind, x) in [(GateKind::Start, -2.0), (GateKind::Finish, -12.0)] {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        world.add_pivot(at("Gate", vec3(x, 0.0, 0.0)).with_script(gate));
    }
    let mut rig = Rig::around(world, racer);
    rig.run(2.0);
    assert_time(rig.best_time().unwrap(), 1.0);
}

#[test]
fn the_check_finds_a_marker_that_is_timed_in_the_players_place() {
    let mut rig = Rig::new("Marker", |_| {});
    rig.add_sprint();
    let fields = |rig: &Rig| {
        let problems = rig.state().problems(rig.graph(), rig.racer);
        Vec::from_iter(problems.iter().map(|problem| problem.field))
    };
    assert_eq!(fields(&rig), [""; 0]);
    let player = rig.add_pivot(at("Hero", vec3(0.0, 0.0, 0.0)).with_tag("Player".into()));
    assert_eq!(fields(&rig), ["target"]);
    *rig.settings().target = player;
    assert_eq!(fields(&rig), [""; 0]);
}
