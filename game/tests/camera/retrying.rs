//! What Retry and a respawn do to the camera.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit::{
    camera::{CameraCommand, OffsetFrame},
    ghost::{GateKind, GhostCommand},
    trigger::{Action, Effect, When},
    GhostMove, RaceGate, Trigger,
};

const KILL_ZONE: Vector3<f32> = Vector3::new(0.0, 1.5, 100.0);

fn frames() -> [OffsetFrame; 3] {
    [
        OffsetFrame::World,
        OffsetFrame::Heading(Default::default()),
        OffsetFrame::Travel(Default::default()),
    ]
}

/// A camera that keeps the player's orbit, behind a weightless body that faces +Z.
pub fn third_person(frame: OffsetFrame) -> Stage {
    let mut stage = Stage::following(|world| {
        let base = at("Racer", START).with_tag("Player".into());
        let racer = world.add_box(base, RigidBodyType::Dynamic, Vector3::repeat(1.0));
        let body = world.graph_mut().try_get_mut_of_type::<RigidBody>(racer);
        body.unwrap().set_gravity_scale(0.0);
        racer
    });
    *stage.script().follow.frame = frame;
    *stage.script().orbit.return_after = 0.0;
    stage
}

/// Returns the node that runs the race.
pub fn add_race(stage: &mut Stage) -> Handle<Node> {
    for (kind, z) in [(GateKind::Start, 50.0), (GateKind::Finish, 80.0)] {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        let base = at("Gate", vec3(0.0, 1.5, z)).with_script(gate);
        stage.world.add_pivot(base);
    }
    let mut script = GhostMove::default();
    *script.target = stage.target;
    *script.race.save_best = false;
    *script.race.laps = 1;
    *script.race.countdown = 0.0;
    stage.world.add_pivot(at("Race", START).with_script(script))
}

fn add_trigger(stage: &mut Stage, place: Vector3<f32>, when: When, action: Action) {
    let trigger = Trigger::new(when, [action]);
    let base = at("Trigger", place).with_script(trigger);
    stage.world.add_pivot(base);
}

fn add_kill_zone(stage: &mut Stage) {
    let respawn = Action::new(Effect::Respawn, Handle::NONE);
    add_trigger(stage, KILL_ZONE, When::BodyEnters, respawn);
}

fn orbit(stage: &mut Stage, yaw_degrees: f32, pitch_degrees: f32, zoom: f32) {
    stage.send(CameraCommand::Orbit {
        yaw_degrees,
        pitch_degrees,
        zoom,
    });
    stage.world.run(1.0);
}

pub fn drive(stage: &mut Stage, velocity: Vector3<f32>, seconds: f32) {
    let graph = stage.world.graph_mut();
    let body = graph.try_get_mut_of_type::<RigidBody>(stage.target);
    body.unwrap().set_lin_vel(velocity);
    stage.world.run(seconds);
}

/// Stops on the tick in which the target is drawn where it respawned.
fn kill(stage: &mut Stage) {
    stage.put_target(KILL_ZONE);
    stage.world.step(TICK);
    for _ in 0..10 {
        if stage.drawn(stage.target).z < 50.0 {
            return;
        }
        stage.world.step(TICK);
    }
    panic!("the target never respawned");
}

#[test]
fn after_an_orbit_retry_looks_the_way_that_the_racer_faces() {
    for frame in frames() {
        let mut stage = third_person(frame);
        let race = add_race(&mut stage);
        stage.world.run(0.2);
        drive(&mut stage, vec3(4.0, 0.0, 0.0), 2.0);
        orbit(&mut stage, 150.0, 20.0, 0.6);
        stage.world.send(race, GhostCommand::Retry);
        stage.wait(1.0, |stage| {
            assert_near(stage.drawn(stage.target), START, 1e-3);
            assert_near(stage.offset(), home(), 1e-3);
            assert_near(stage.on_screen(), Vector3::zeros(), 1e-3);
        });
    }
}

#[test]
fn retry_undoes_every_order_of_the_last_try() {
    for order in 0..5 {
        let mut stage = third_person(OffsetFrame::World);
        let race = add_race(&mut stage);
        let node = stage.world.add_pivot(at("Other", vec3(20.0, 4.0, 0.0)));
        stage.zone(vec3(8.0, 1.5, 0.0), Vector3::repeat(6.0), |zone| {
            *zone.zoom = 2.0;
            *zone.blend = 5.0;
        });
        stage.world.run(0.2);
        let first = stage.world.pose(stage.camera);
        drive(&mut stage, vec3(4.0, 0.0, 0.0), 2.0);
        stage.send(match order {
            0 => CameraCommand::Follow {
                target: node,
                blend_seconds: 3.0,
            },
            1 => CameraCommand::Shot {
                node,
                blend_seconds: 3.0,
            },
            2 => CameraCommand::Join(node),
            3 => CameraCommand::Shake {
                degrees: 10.0,
                seconds: 30.0,
            },
            _ => CameraCommand::Cut,
        });
        stage.world.run(0.5);
        stage.world.send(race, GhostCommand::Retry);
        stage.wait(1.0, |stage| {
            assert_near(stage.eye(), first.translation.vector, 1e-3);
            let turn = stage.rotation().angle_to(&first.rotation);
            assert!(turn < 1e-3, "order {order}: {turn}");
        });
    }
}

#[test]
fn retry_keeps_the_target_that_a_trigger_gave_as_the_game_started() {
    let mut stage = third_person(OffsetFrame::World);
    let race = add_race(&mut stage);
    let place = vec3(20.0, 4.0, 0.0);
    let target = stage.world.add_pivot(at("Other", place));
    let follow = Effect::CameraFollow { target, blend: 0.0 };
    let action = Action::new(follow, stage.camera);
    add_trigger(&mut stage, START, When::GameStarts, action);
    stage.world.run(0.2);
    stage.send(CameraCommand::Follow {
        target: Handle::NONE,
        blend_seconds: 0.0,
    });
    stage.world.run(0.2);
    assert_near(stage.offset(), home(), 1e-3);
    stage.world.send(race, GhostCommand::Retry);
    stage.wait(0.5, |stage| assert_near(stage.eye(), place + home(), 1e-3));
}

#[test]
fn after_an_orbit_a_respawn_looks_the_way_that_the_player_faces() {
    for frame in frames() {
        for point_yaw in [None, Some(90.0)] {
            let mut stage = third_person(frame.clone());
            add_kill_zone(&mut stage);
            if let Some(degrees) = point_yaw {
                let point = stage.world.add_pivot(at("Point", vec3(20.0, 1.5, 0.0)));
                stage.world.graph_mut()[point].set_rotation(yaw(degrees));
                let set_point = Action::new(Effect::SetRespawnPoint, point);
                add_trigger(&mut stage, vec3(8.0, 1.5, 0.0), When::BodyEnters, set_point);
            }
            stage.world.run(0.2);
            drive(&mut stage, vec3(4.0, 0.0, 0.0), 2.5);
            orbit(&mut stage, 150.0, 20.0, 0.5);
            kill(&mut stage);
            // The zoom is the player's taste, and stays.
            let behind = yaw(point_yaw.unwrap_or(0.0)) * home() * 0.5;
            assert_near(stage.offset(), behind, 0.01);
            stage.wait(1.0, |stage| assert_near(stage.offset(), behind, 0.01));
        }
    }
}

#[test]
fn a_respawn_does_not_turn_a_view_that_is_fixed_in_the_world() {
    let mut stage = third_person(OffsetFrame::World);
    add_kill_zone(&mut stage);
    let place = vec3(20.0, 1.5, 0.0);
    let point = stage.world.add_pivot(at("Point", place));
    stage.world.graph_mut()[point].set_rotation(yaw(90.0));
    let set_point = Action::new(Effect::SetRespawnPoint, point);
    add_trigger(&mut stage, vec3(8.0, 1.5, 0.0), When::BodyEnters, set_point);
    stage.world.run(0.2);
    drive(&mut stage, vec3(4.0, 0.0, 0.0), 2.5);
    kill(&mut stage);
    assert_near(stage.drawn(stage.target), place, 0.6);
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn a_portal_keeps_the_orbit() {
    let mut stage = third_person(OffsetFrame::World);
    stage.world.run(0.2);
    orbit(&mut stage, 150.0, 0.0, 1.0);
    stage.put_target(vec3(40.0, 1.5, 0.0));
    stage.wait(0.2, |stage| {
        assert_near(stage.offset(), yaw(150.0) * home(), 0.01);
    });
}
