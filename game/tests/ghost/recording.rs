//! What goes into a recording, and what ends it.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    engine::input::InputState,
    gui::{
        key::KeyBinding,
        message::KeyCode as UiKey,
        text_box::TextBoxBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        UserInterface,
    },
    keyboard::{KeyCode, PhysicalKey},
    scene::{collider::ColliderShape, dim2, rigidbody::RigidBodyType},
    script::{PluginsRefMut, ScriptContext, ScriptTrait},
};
use motionkit::{
    ghost::{Ghost, GhostCommand::*, GhostEvent, StopReason},
    GhostMove,
};
use motionkit_core::Pose;

#[test]
fn every_uneven_tick_replays_within_tolerance_after_saving() {
    for origin in [Pose::identity(), Pose::translation(9000.0, 0.0, -9000.0)] {
        let mut rig = Rig::new("Uneven", |_| {});
        let mut random = fastrand::Rng::with_seed(5);
        let ticks: Vec<f32> = (0..900).map(|_| 0.002 + random.f32() * 0.05).collect();
        rig.put(origin * winding(0.0));
        rig.command(Record);
        let (mut time, mut truth) = (0.0, Vec::new());
        for &tick in &ticks {
            time += f64::from(tick);
            truth.push(origin * winding(time));
            rig.put(origin * winding(time));
            rig.step(tick);
        }
        rig.command(Record);
        let bytes = rig.state().recording().unwrap().to_bytes();

        let mut other = Rig::new("Uneven replay", |_| {});
        other.command(SetRecording(Ghost::from_bytes(&bytes).unwrap()));
        other.command(Play);
        assert_near(&other.ghost_pose(), &(origin * winding(0.0)));
        for (tick, pose) in ticks.into_iter().zip(truth) {
            other.step(tick);
            assert_near(&other.ghost_pose(), &pose);
        }
    }
}

#[test]
fn a_spinning_body_is_stamped_with_the_time_of_its_physics_step() {
    let mut world = World::new();
    let base = at("Marble", vec3(0.0, 0.0, 0.0)).with_script(script());
    let marble = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
    let body = world.graph_mut()[marble].as_rigid_body_mut();
    body.set_lin_vel(vec3(12.0, 20.0, 0.0));
    body.set_ang_vel(vec3(3.0, 1.0, -14.0));
    let mut rig = Rig::around(world, marble);
    rig.run(0.1);

    let (mut time, mut truth) = (0.0, vec![(0.0, rig.pose(marble))]);
    rig.queue(Record);
    for index in 0..200 {
        let tick = if index % 7 == 3 { TICK * 3.0 } else { TICK };
        rig.step(tick);
        time += f64::from(tick);
        truth.push((time, rig.pose(marble)));
    }
    rig.command(Stop);

    let recording = rig.state().recording().unwrap();
    assert_time(recording.duration(), time);
    for (time, pose) in truth {
        assert_near(&recording.pose_at(time), &pose);
    }
}

#[test]
fn a_kinematic_body_whose_transform_is_written_is_stamped_with_this_tick() {
    let mut world = World::new();
    let base = at("Puppet", Vector3::zeros()).with_script(script());
    let kind = RigidBodyType::KinematicPositionBased;
    let body = world.add_body(base, kind, ColliderShape::ball(0.5));
    let mut rig = Rig::around(world, body);
    rig.command(Record);
    let mut time = 0.0;
    for tick in [TICK, TICK * 3.0, TICK].repeat(20) {
        time += f64::from(tick);
        rig.put(straight(time));
        rig.step(tick);
    }
    rig.command(Stop);
    let recording = rig.state().recording().unwrap();
    for time in (0..100).map(|tick| f64::from(tick) / 60.0) {
        assert_near(&recording.pose_at(time), &straight(time));
    }
}

#[test]
fn a_2d_body_is_recorded() {
    let mut world = World::new();
    let shape = dim2::collider::ColliderBuilder::new(at("Shape", Vector3::zeros()));
    let shape = shape.build(world.graph_mut());
    let base = at("Flat", Vector3::zeros()).with_script(script());
    let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(shape))
        .with_lin_vel(Vector2::new(6.0, 9.0))
        .with_ang_vel(2.0)
        .build(world.graph_mut());
    let mut rig = Rig::around(world, body.to_base());
    rig.queue(Record);
    let mut truth = Vec::new();
    rig.run_watching(2.0, |world| truth.push(world.pose(body.to_base())));
    rig.command(Stop);
    rig.command(Play);

    assert!(truth.last().unwrap().translation.x > 10.0);
    for pose in truth {
        rig.step(TICK);
        assert_near(&rig.ghost_pose(), &pose);
    }
}

#[test]
fn a_script_that_runs_later_is_recorded_in_the_same_tick_with_its_teleport() {
    let mut rig = Rig::new("Early", |script| *script.accuracy.teleport = 0.0);
    let racer = rig.racer;
    rig.command(Record);
    let mut ticks = 0;
    rig.drive(racer, move |context| {
        ticks += 1;
        let x = if ticks < 30 { 0.0 } else { 0.5 };
        context.scene.graph[racer].set_position(vec3(x, 0.0, 0.0));
        if ticks == 30 {
            context.message_sender.send_to_target(racer, Teleported);
        }
    });
    rig.run(1.0);
    rig.command(Stop);

    let recording = rig.state().recording().unwrap();
    assert_eq!(recording.cuts().len(), 1);
    assert_time(recording.cuts()[0], 0.5);
    assert_near(&recording.pose_at(0.495), &Pose::identity());
    assert_near(&recording.pose_at(0.501), &Pose::translation(0.5, 0.0, 0.0));
}

#[test]
fn it_stops_by_itself_at_the_time_limit_and_says_so() {
    let mut rig = Rig::new("Hourglass", |script| *script.record_minutes = 0.0201);
    rig.command(Record);
    rig.follow(3.0, straight);

    let recording = rig.state().recording().unwrap().clone();
    assert_time(recording.duration(), 1.206);
    assert_near(&recording.pose_at(9.0), &straight(1.206));
    assert!(matches!(
        rig.events.take()[..],
        [
            GhostEvent::Started { .. },
            GhostEvent::Stopped {
                reason: StopReason::TimeUp,
                ..
            },
            GhostEvent::TimeUp { .. }
        ]
    ));
    assert_eq!(rig.log.notes("\"Hourglass\": time is up").len(), 1);
}

#[test]
fn any_positive_cycle_and_limit_work() {
    for (cycle, minutes) in [(1e-9, f32::INFINITY), (1e30, 1e30), (f32::INFINITY, 1.0)] {
        let mut rig = Rig::new("Extreme", |script| {
            (*script.record_cycle, *script.record_minutes) = (cycle, minutes);
        });
        let recording = rig.record(2.0, winding);
        assert_time(recording.duration(), 2.0);
        assert_near(&recording.pose_at(1.5), &winding(1.5));
        assert_eq!(rig.log.warnings("\"Extreme\""), [""; 0]);
    }
    let mut rig = Rig::new("Instant", |script| *script.record_minutes = 1e-9);
    rig.command(Record);
    rig.run(0.1);
    assert_eq!(count!(rig.events.take(), GhostEvent::TimeUp { .. }), 1);
}

#[test]
fn the_cycle_is_the_longest_gap_and_the_only_one_with_tolerances_off() {
    let mut rig = Rig::new("Cycle", |script| *script.record_cycle = 0.5);
    let keys: Vec<f64> = rig.record(3.0, straight).position_key_times().collect();
    assert!(keys.windows(2).all(|pair| pair[1] - pair[0] <= 0.5001));

    *rig.settings().accuracy.position = 0.0;
    *rig.settings().accuracy.angle = 0.0;
    let recording = rig.record(3.0, winding);
    assert_eq!(recording.position_key_times().len(), 7);
    assert_eq!(recording.rotation_key_times().len(), 7);
}

#[test]
fn a_tighter_tolerance_is_kept() {
    let mut rig = Rig::new("Tight", |script| {
        (*script.accuracy.position, *script.accuracy.angle) = (0.001, 0.1);
    });
    let recording = rig.record(4.0, winding);
    for time in (0..=240).map(|tick| f64::from(tick) * f64::from(TICK)) {
        let (metres, degrees) = error(&recording.pose_at(time), &winding(time));
        assert!(metres <= 0.001 && degrees <= 0.1, "{metres} m, {degrees}°");
    }
}

#[test]
fn the_file_the_duration_and_the_finished_message_agree() {
    let mut rig = Rig::new("Stopwatch", |_| {});
    let recording = rig.record(71.083, straight);
    let from_file = Ghost::from_bytes(&recording.to_bytes()).unwrap();
    rig.command(Play);
    rig.run(71.07);
    assert_eq!(
        count!(rig.events.take(), GhostEvent::PlaybackFinished { .. }),
        0
    );
    rig.run(1.0);

    let [GhostEvent::PlaybackFinished { time, .. }] = rig.events.take()[..] else {
        panic!("it finishes once");
    };
    for found in [recording.duration(), from_file.duration(), time] {
        assert_time(found, 71.083);
    }
    assert_near(&rig.ghost_pose(), &straight(71.083));
}

/// The engine's keyboard cannot be faked, so this runs one update of the script with its own.
fn press(rig: &mut Rig, key: KeyCode) {
    let racer = rig.racer;
    let finger = rig.add_pivot(at("Finger", Vector3::zeros()));
    rig.drive(finger, move |context| {
        let mut input = InputState::default();
        input.keyboard.pressed_keys.insert(PhysicalKey::Code(key));
        let slot: &mut GhostMove = context.scene.graph[racer].try_get_script_mut().unwrap();
        let mut script = std::mem::take(slot);
        let result = script.on_update(&mut ScriptContext {
            handle: racer,
            script_index: 0,
            input_state: &input,
            plugins: PluginsRefMut(&mut []),
            dt: context.dt,
            elapsed_time: context.elapsed_time,
            scene: context.scene,
            scene_handle: context.scene_handle,
            resource_manager: context.resource_manager,
            message_sender: context.message_sender,
            message_dispatcher: context.message_dispatcher,
            task_pool: context.task_pool,
            graphics_context: context.graphics_context,
            user_interfaces: context.user_interfaces,
        });
        assert!(result.is_ok());
        *context.scene.graph[racer].try_get_script_mut().unwrap() = script;
    });
    rig.step(0.0);
    fyrox::graph::SceneGraph::remove_node(rig.graph_mut(), finger);
}

#[test]
fn keys_record_and_play_and_can_be_changed() {
    let mut rig = Rig::new("Keys", |_| {});
    press(&mut rig, KeyCode::KeyR);
    rig.follow(1.0, straight);
    press(&mut rig, KeyCode::KeyR);
    assert_time(rig.state().recording().unwrap().duration(), 1.0);
    press(&mut rig, KeyCode::KeyP);
    assert!(rig.state().playback().is_some());

    *rig.settings().controls.record_key = KeyBinding::Some(UiKey::F5);
    press(&mut rig, KeyCode::KeyR);
    assert_eq!(rig.state().recording_time(), None);
    press(&mut rig, KeyCode::F5);
    assert_eq!(rig.state().recording_time(), Some(0.0));
}

#[test]
fn typing_in_a_text_box_presses_no_key() {
    let mut rig = Rig::new("Typist", |_| {});
    let mut ui = UserInterface::new(Vector2::new(640.0, 480.0));
    let chat = TextBoxBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
    let ui = rig.engine.user_interfaces.add(ui);
    for (message, records) in [
        (WidgetMessage::Focus, false),
        (WidgetMessage::Unfocus, true),
    ] {
        let ui = &mut rig.engine.user_interfaces[ui];
        ui.send(chat, message);
        while ui.poll_message().is_some() {}
        rig.step(TICK);
        press(&mut rig, KeyCode::KeyR);
        assert_eq!(rig.state().recording_time().is_some(), records);
    }
}
