//! Laps and ghosts run on the time by which physics has advanced.

use super::{
    plane::*,
    rig::*,
    support::{at, force_step, switch_physics, World, TICK},
};
use fyrox::{
    core::algebra::Vector3, engine::ApplicationLoopController, scene::graph::GraphUpdateSwitches,
    script::ScriptContext,
};
use motionkit::{ghost::GhostCommand::*, ClockCommand};
use std::{
    cell::Cell,
    sync::mpsc::{channel, Sender},
};

type Act = fn(&mut ScriptContext);

/// One second into a second lap, beside the ghost of the first. What is sent is done in the next
/// tick, by a script that runs before or after the racer's.
fn second_lap(plane: Plane, menu_is_first: bool) -> (Rig, Sender<Act>) {
    let (sender, receiver) = channel::<Act>();
    let mut world = World::new();
    let early = world.add_pivot(at("Menu", Vector3::zeros()));
    let mut rig = plane.five_second_lap(world, "Timed");
    let late = rig.add_pivot(at("Menu", Vector3::zeros()));
    rig.drive(if menu_is_first { early } else { late }, move |context| {
        receiver.try_iter().for_each(|act| act(context));
    });
    rig.run(5.5);
    rig.teleport(Vector3::zeros());
    rig.run(1.2);
    assert_eq!(lap_times(&rig.events.take()).len(), 1);
    (rig, sender)
}

fn ghost_lead(rig: &Rig) -> f32 {
    (rig.position(rig.ghost()) - rig.position(rig.racer)).norm()
}

/// A tick's plan may be off by the step that nobody could foresee, and is then put right.
#[track_caller]
fn assert_finishes_level(mut rig: Rig, case: &str) {
    assert!(ghost_lead(&rig) <= 10.0 * TICK + 0.01, "{case}");
    rig.run(3.0 * TICK);
    for _ in 0..60 {
        rig.step(TICK);
        assert!(ghost_lead(&rig) <= 0.01, "{case}: {} m", ghost_lead(&rig));
    }
    rig.run(4.0);
    let laps = lap_times(&rig.events.take());
    assert!(
        matches!(laps[..], [lap] if (lap - 5.0).abs() < 1e-3),
        "{case}: {laps:?}"
    );
}

#[test]
fn a_pause_by_a_script_is_no_part_of_the_lap() {
    let pauses: [(&str, Act, Act); 2] = [
        (
            "physics.enabled",
            |context| switch_physics(&mut context.scene.graph, false),
            |context| switch_physics(&mut context.scene.graph, true),
        ),
        (
            "message",
            |context| context.message_sender.send_global(ClockCommand::Pause),
            |context| context.message_sender.send_global(ClockCommand::Resume),
        ),
    ];
    for (how, pause, resume) in pauses {
        for (plane, first) in PLANES.into_iter().flat_map(|it| [(it, true), (it, false)]) {
            let (mut rig, menu) = second_lap(plane, first);
            menu.send(pause).unwrap();
            rig.run(3.0);
            menu.send(resume).unwrap();
            assert_finishes_level(rig, &format!("{how}, {plane:?}, {first}"));
        }
    }
}

#[test]
fn a_pause_by_the_update_switches_is_no_part_of_the_lap() {
    let switches: [fn(&mut GraphUpdateSwitches); 3] = [
        |off| (off.physics, off.physics2d) = (false, false),
        |off| off.physics_dt = false,
        |off| off.paused = true,
    ];
    for (index, set) in switches.into_iter().enumerate() {
        for plane in PLANES {
            let (mut rig, _menu) = second_lap(plane, true);
            let mut off = GraphUpdateSwitches::default();
            set(&mut off);
            for _ in 0..180 {
                let running = Cell::new(true);
                let controller = ApplicationLoopController::Headless { running: &running };
                let switches = [(rig.scene, off.clone())].into_iter().collect();
                rig.engine.update(TICK, controller, &mut 0.0, switches);
            }
            assert_finishes_level(rig, &format!("switch {index}, {plane:?}"));
        }
    }
}

#[test]
fn slow_motion_slows_the_lap_and_the_ghost() {
    for (plane, first) in PLANES.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let (mut rig, menu) = second_lap(plane, first);
        menu.send(|context| force_step(&mut context.scene.graph, Some(TICK / 10.0)))
            .unwrap();
        rig.run(10.0);
        assert!(ghost_lead(&rig) <= 0.01);
        assert!((rig.state().recording_time().unwrap() - 2.0).abs() < 0.05);
        menu.send(|context| force_step(&mut context.scene.graph, None))
            .unwrap();
        assert_finishes_level(rig, &format!("{plane:?}, {first}"));
    }
}

#[test]
fn seconds_in_which_the_racer_is_disabled_count() {
    for plane in PLANES {
        let (mut rig, _menu) = second_lap(plane, true);
        let racer = rig.racer;
        rig.graph_mut()[racer].set_enabled(false);
        rig.run(3.0);
        rig.graph_mut()[racer].set_enabled(true);
        rig.run(0.5);
        assert!((rig.ghost_time() - 4.5).abs() < 0.05, "{plane:?}");
        rig.run(4.0);
        let laps = lap_times(&rig.events.take());
        assert!(
            matches!(laps[..], [lap] if (lap - 8.0).abs() < 0.05),
            "{plane:?}: {laps:?}"
        );
    }
}

#[test]
fn the_message_pauses_a_scene_with_no_physics() {
    let mut rig = Rig::new("Bodiless", |_| {});
    rig.command(Record);
    rig.go(Vector3::z() * 5.0, 5.0);
    rig.sender().send_global(ClockCommand::Pause);
    rig.step(0.0);
    rig.run(3.0);
    rig.command(Stop);
    assert_time(rig.state().recording().unwrap().duration(), 1.0);

    rig.command(Play);
    rig.run(3.0);
    assert_time(rig.ghost_time(), 0.0);
    rig.sender().send_global(ClockCommand::Resume);
    rig.step(0.0);
    rig.run(0.5);
    assert_near(&rig.ghost_pose(), &straight(0.5));
}
