//! One keyboard for every script: the text box, the window's focus, shortcuts and layouts.

use super::animations::named;
use crate::support::*;
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::input::InputState,
    event::{ElementState, Event, WindowEvent},
    gui::{
        key::KeyBinding,
        message::KeyCode as UiKey,
        text_box::TextBoxBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        UserInterface,
    },
    keyboard::{
        KeyCode::{self, *},
        ModifiersState,
    },
    plugin::{error::GameResult, Plugin},
    scene::{camera::CameraBuilder, node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
    window::WindowId,
};
use motionkit::{
    input_support::{hear_key, key_name, KeyChange},
    CameraMovement, GhostMove, MotionKit, PlayerController,
};

const R: KeyBinding = KeyBinding::Some(UiKey::KeyR);

/// A player who can record, with keys that reach both the engine's state and our reader.
struct Game {
    world: World,
    keys: Keys,
    player: Handle<Node>,
}

impl Game {
    fn new() -> Self {
        let mut world = World::new();
        let keys = world.keys();
        let floor = at("Floor", vec3(0.0, -0.5, 0.0));
        world.add_block(Dim::Three, floor, RigidBodyType::Static, [200.0, 1.0]);
        let player = at("Player", vec3(0.0, 0.8, 0.0))
            .with_tag("Player".to_owned())
            .with_script(PlayerController::default())
            .with_script(GhostMove::default());
        let player = world.add_block(Dim::Three, player, RigidBodyType::Dynamic, [0.8, 1.6]);
        world.run(0.5);
        Self {
            world,
            keys,
            player,
        }
    }

    fn key_event(&mut self, change: KeyChange) {
        if change.is_down {
            self.keys.down(change.place);
        } else {
            self.keys.up(change.place);
        }
        // The plugin hears it, and so does a script.
        for _ in 0..2 {
            hear_key(change, self.world.engine.elapsed_time());
        }
    }

    fn set_key(&mut self, place: KeyCode, is_down: bool) {
        self.key_event(KeyChange {
            place,
            typed: None,
            is_down,
            was_down: false,
        });
    }

    fn window_event(&mut self, event: WindowEvent, keys_down: &[KeyCode]) {
        let mut state = InputState::default();
        let pressed = keys_down
            .iter()
            .map(|&key| (key.into(), ElementState::Pressed));
        state.keyboard.keys.extend(pressed);
        let window_id = WindowId::dummy();
        let event = Event::WindowEvent { window_id, event };
        self.world.as_plugin(TICK, &state, |context| {
            assert!(MotionKit::default().on_os_event(&event, context).is_ok());
        });
    }

    fn is_recording(&self) -> bool {
        self.world
            .script::<GhostMove>(self.player)
            .recording_time()
            .is_some()
    }

    /// Whether a tap of the key starts or stops a recording.
    fn toggles_recording(&mut self, place: KeyCode, typed: char) -> bool {
        let was_recording = self.is_recording();
        for is_down in [true, false] {
            self.key_event(KeyChange {
                place,
                typed: Some(typed),
                is_down,
                was_down: false,
            });
        }
        self.world.run(0.1);
        self.is_recording() != was_recording
    }

    fn bind_record_key(&mut self, key: UiKey) {
        let ghost = self.world.script_mut::<GhostMove>(self.player);
        *ghost.controls.record_key = KeyBinding::Some(key);
    }

    fn metres_walked(&mut self, seconds: f32) -> f32 {
        let from = self.world.position(self.player);
        self.world.run(seconds);
        (self.world.position(self.player) - from).norm()
    }
}

/// Holds the orbit's L key for the scripts after it on its node, which share its context.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e7a3b6f1-20c9-4d57-8b14-5fa98c03d6e2")]
struct HoldsL;

fn l_is_down() -> &'static InputState {
    let mut state = InputState::default();
    state
        .keyboard
        .keys
        .insert(KeyL.into(), ElementState::Pressed);
    Box::leak(Box::new(state))
}

impl ScriptTrait for HoldsL {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        context.input_state = l_is_down();
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        context.input_state = l_is_down();
        Ok(())
    }
}

#[test]
fn typing_in_a_text_box_does_not_orbit_the_camera() {
    let mut world = World::new();
    world.add_pivot(named("Player").with_tag("Player".to_owned()));
    let mut script = CameraMovement::default();
    *script.orbit.enabled = true;
    let camera = at("Camera", vec3(0.0, 3.0, -6.0))
        .with_script(HoldsL)
        .with_script(script);
    let camera = CameraBuilder::new(camera)
        .build(world.graph_mut())
        .to_base();
    let mut ui = UserInterface::new(Vector2::new(640.0, 480.0));
    let chat = TextBoxBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx());
    let ui = world.engine.user_interfaces.add(ui);
    let moved = [WidgetMessage::Focus, WidgetMessage::Unfocus].map(|message| {
        let ui = &mut world.engine.user_interfaces[ui];
        ui.send(chat, message);
        while ui.poll_message().is_some() {}
        world.run(0.5);
        let from = world.position(camera);
        world.run(0.4);
        (world.position(camera) - from).norm()
    });
    assert!(moved[0] < 1e-4 && moved[1] > 1.0, "{moved:?}");
}

#[test]
fn a_key_is_let_go_when_the_window_loses_focus_and_its_next_press_counts() {
    let mut game = Game::new();
    game.set_key(KeyW, true);
    game.set_key(KeyR, true);
    assert!(game.metres_walked(1.0) > 4.0 && game.is_recording());
    game.window_event(WindowEvent::Focused(false), &[KeyW, KeyR]);
    let walked = game.metres_walked(5.0);
    assert!(walked < 0.5, "{walked}");

    game.window_event(WindowEvent::Focused(true), &[KeyW, KeyR]);
    game.set_key(KeyW, true);
    game.set_key(KeyR, true);
    assert!(game.metres_walked(1.0) > 4.0 && !game.is_recording());
}

#[test]
fn a_shortcut_is_no_press_but_a_crouching_player_walks_and_jumps() {
    let mut game = Game::new();
    for modifier in [ControlLeft, ControlRight, AltLeft, SuperLeft] {
        game.set_key(modifier, true);
        assert!(!game.toggles_recording(KeyR, 'r'));
        game.set_key(modifier, false);
    }
    for (modifiers, counts) in [
        (ModifiersState::SHIFT, true),
        (ModifiersState::CONTROL, false),
    ] {
        game.window_event(WindowEvent::ModifiersChanged(modifiers.into()), &[]);
        assert_eq!(game.toggles_recording(KeyR, 'R'), counts);
    }
    game.set_key(KeyW, true);
    game.set_key(Space, true);
    game.world.run(0.3);
    let place = game.world.position(game.player);
    assert!(place.y > 1.5 && place.z > 0.3, "{place}");
}

#[test]
fn a_shortcut_is_no_press_in_a_game_that_passes_on_no_events() {
    let mut game = Game::new();
    game.keys.down(ControlLeft);
    game.keys.tap(KeyR);
    game.world.run(0.1);
    assert!(!game.is_recording());
    game.keys.up(ControlLeft);
    game.keys.tap(KeyR);
    game.world.run(0.1);
    assert!(game.is_recording());
}

#[test]
fn a_key_that_is_down_as_the_window_gains_focus_is_no_press() {
    let mut game = Game::new();
    // X11 makes up a press, and does not mark the first repeat as one.
    for was_down in [true, false, true] {
        game.key_event(KeyChange {
            place: KeyR,
            typed: Some('r'),
            is_down: true,
            was_down,
        });
        game.world.run(0.1);
        assert!(!game.is_recording());
    }
    game.set_key(KeyR, false);
    assert!(game.toggles_recording(KeyR, 'r'));
}

#[test]
fn on_dvorak_the_key_that_is_named_works() {
    let mut game = Game::new();
    assert!(game.toggles_recording(KeyO, 'r'));
    assert!(game.toggles_recording(KeyO, 'R'));
    assert!(!game.toggles_recording(KeyR, 'p'));
    assert_eq!(key_name(&R).unwrap(), "R");
}

#[test]
fn on_azerty_a_letter_moves_and_a_digit_stays() {
    let mut game = Game::new();
    game.bind_record_key(UiKey::KeyM);
    assert!(game.toggles_recording(Semicolon, 'm'));
    assert!(!game.toggles_recording(KeyM, ','));
    game.bind_record_key(UiKey::Digit4);
    assert!(game.toggles_recording(Digit4, '\''));
}

#[test]
fn another_alphabet_goes_by_the_place() {
    assert!(Game::new().toggles_recording(KeyR, 'к'));
}

#[test]
fn on_colemak_walking_backwards_records_nothing() {
    let mut game = Game::new();
    assert!(!game.toggles_recording(KeyS, 'r'));
    assert_eq!(key_name(&R), None);
    assert!(game.toggles_recording(KeyR, 'p'));
    assert_eq!(key_name(&R).unwrap(), "P");
}
