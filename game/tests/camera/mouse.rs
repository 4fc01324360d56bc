//! The mouse, in the game and over a race's buttons.

use super::{
    retrying::{add_race, drive, third_person},
    stage::*,
    support::{vec3, TICK},
};
use fyrox::{
    event::{DeviceEvent, DeviceId, ElementState, Event, MouseButton, WindowEvent},
    script::ScriptTrait,
    window::WindowId,
};
use motionkit::{
    camera::{OffsetFrame, OrbitMouse},
    ghost::GhostCommand,
    CameraMovement,
};
use std::sync::mpsc::{channel, Sender};

/// An engine that is stepped by hand gives scripts no events, so another script does.
struct Mouse(Sender<Event<()>>);

impl Mouse {
    fn new(stage: &mut Stage) -> Self {
        let (sender, events) = channel();
        let camera = stage.camera;
        let root = stage.world.graph().get_root();
        stage.world.drive(root, move |context| {
            for event in events.try_iter() {
                let slot = context.scene.graph[camera].try_get_script_mut();
                let mut script: CameraMovement = std::mem::take(slot.unwrap());
                assert!(script.on_os_event(&event, context).is_ok());
                *context.scene.graph[camera].try_get_script_mut().unwrap() = script;
            }
        });
        Self(sender)
    }

    fn right_button(&self, state: ElementState) {
        let event = WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state,
            button: MouseButton::Right,
        };
        let window_id = WindowId::dummy();
        self.0
            .send(Event::WindowEvent { window_id, event })
            .unwrap();
    }

    /// Moves left by what turns the view 20°. Returns the whole degrees that it turned in a tick.
    fn move_left(&self, stage: &mut Stage) -> f32 {
        let event = DeviceEvent::MouseMotion {
            delta: (-100.0, 0.0),
        };
        let device_id = DeviceId::dummy();
        self.0
            .send(Event::DeviceEvent { device_id, event })
            .unwrap();
        let before = stage.facing();
        stage.world.step(TICK);
        (stage.facing() - before).round()
    }

    fn drag_left(&self, stage: &mut Stage) -> f32 {
        self.right_button(ElementState::Pressed);
        let turned = self.move_left(stage);
        self.right_button(ElementState::Released);
        turned
    }
}

fn finish_race(stage: &mut Stage) {
    drive(stage, vec3(0.0, 0.0, 20.0), 4.5);
    drive(stage, vec3(0.0, 0.0, 0.0), 4.0);
}

#[test]
fn a_held_mouse_is_free_at_the_results_and_held_again_after_retry() {
    let mut stage = third_person(OffsetFrame::World);
    *stage.script().orbit.enabled = true;
    *stage.script().orbit.mouse = OrbitMouse::Always;
    let race = add_race(&mut stage);
    let mouse = Mouse::new(&mut stage);
    stage.world.run(0.2);
    assert_eq!(mouse.move_left(&mut stage), 20.0);
    finish_race(&mut stage);
    assert_eq!(mouse.move_left(&mut stage), 0.0);
    assert_eq!(mouse.drag_left(&mut stage), 20.0);
    stage.world.send(race, GhostCommand::Retry);
    stage.world.run(0.2);
    assert_eq!(mouse.move_left(&mut stage), 20.0);
}

#[test]
fn any_camera_can_be_orbited_in_a_replay_and_is_as_it_was_afterwards() {
    let mut stage = third_person(OffsetFrame::World);
    let race = add_race(&mut stage);
    let mouse = Mouse::new(&mut stage);
    stage.world.run(0.2);
    finish_race(&mut stage);
    assert_eq!(mouse.drag_left(&mut stage), 0.0);
    stage.world.send(race, GhostCommand::WatchReplay);
    stage.world.run(0.3);
    assert_eq!(mouse.move_left(&mut stage), 0.0);
    assert!((mouse.drag_left(&mut stage) - 20.0).abs() <= 8.0);
    stage.world.send(race, GhostCommand::Stop);
    stage.world.run(0.3);
    assert_near(stage.offset(), home(), 0.01);
}
