//! Sticks and buttons, plugging in and pulling out, and two players.

use super::game::*;
use crate::support::*;
use fyrox::{
    core::algebra::Vector2,
    event::WindowEvent,
    gui::{key::KeyBinding, message::KeyCode},
};
use motionkit::{
    input::{MoveInput, Pad},
    input_support::{hear_pad, PadButton::*, PadState},
    player::KeySettings,
    trigger::{Effect, When},
    PlayerController,
};
use std::sync::{Arc, Mutex};

fn clear_keys(player: &mut PlayerController) {
    let keys = &mut player.keys;
    for key in [
        &mut keys.forward,
        &mut keys.back,
        &mut keys.left,
        &mut keys.right,
        &mut keys.jump,
    ] {
        **key = KeyBinding::NotSet;
    }
}

#[test]
fn the_stick_has_a_dead_zone_and_an_analogue_speed() {
    for dim in [Dim::Two, Dim::Three] {
        let mut game = Game::new(dim);
        let player = game.add_player(0.0, |_| {});
        for (tilt, speed) in [
            (0.19, 0.0),
            (0.575, 2.5),
            (1.0, 5.0),
            (-7.0, -5.0),
            (f32::NAN, 0.0),
        ] {
            hear_pad(0, Some(stick(tilt, 0.0)));
            // The right of the screen is -X.
            let found = -game.velocity(player).x;
            assert!((found - speed).abs() < 0.02, "{tilt}: {found}");
        }
    }
}

#[test]
fn a_diagonal_keeps_its_direction_and_is_as_fast_as_a_straight() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    hear_pad(0, Some(stick(-0.6, 0.8)));
    let velocity = game.velocity(player);
    assert!(
        (velocity.xz() - Vector2::new(3.0, 4.0)).norm() < 0.02,
        "{velocity}"
    );

    let mut game = Game::new(Dim::Two);
    let player = game.add_player(0.0, |_| {});
    let buttons = vec![Up, Left];
    hear_pad(
        0,
        Some(PadState {
            buttons,
            ..PadState::default()
        }),
    );
    assert!((game.velocity(player).x - 5.0).abs() < 0.02);
}

#[test]
fn a_held_button_jumps_the_whole_height_and_a_tap_less() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    let floor = game.world.position(player).y;
    let [tapped, held] = [PadState::default(), button(South)].map(|next| {
        hear_pad(0, Some(button(South)));
        hear_pad(0, Some(next));
        let heights = (0..90).map(|_| {
            game.tick();
            game.world.position(player).y - floor
        });
        heights.fold(0.0, f32::max)
    });
    assert!((held - 1.2).abs() < 0.03, "{held}");
    assert!(tapped > 0.1 && tapped < 0.6 * held, "{tapped}");
}

#[test]
fn pulling_out_or_leaving_the_window_releases_everything() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    hear_pad(3, Some(stick(0.0, 1.0)));
    assert!(game.velocity(player).z > 4.9);
    hear_pad(3, None);
    assert!(game.velocity(player).norm() < 0.01);
    hear_pad(4, Some(stick(0.0, 1.0)));
    assert!(game.velocity(player).z > 4.9);
    game.window_event(WindowEvent::Focused(false));
    assert!(game.velocity(player).norm() < 0.01);
    game.window_event(WindowEvent::Focused(true));
    assert!(game.velocity(player).z > 4.9);
}

#[test]
fn two_pads_drive_two_players_and_keep_them_when_one_is_pulled_out() {
    let mut game = Game::new(Dim::Three);
    let players = [0.0, 5.0].map(|x| game.add_player(x, |_| {}));
    let mut speeds = || players.map(|player| game.velocity(player).z.round());
    // An untouched pad takes no player.
    hear_pad(0, Some(stick(0.1, 0.0)));
    hear_pad(1, Some(stick(0.0, 1.0)));
    assert_eq!(speeds(), [5.0, 0.0]);
    hear_pad(2, Some(stick(0.0, -1.0)));
    assert_eq!(speeds(), [5.0, -5.0]);
    hear_pad(1, None);
    assert_eq!(speeds(), [0.0, -5.0]);
    hear_pad(7, Some(stick(0.0, 1.0)));
    assert_eq!(speeds(), [5.0, -5.0]);
}

#[test]
fn a_player_with_no_keys_takes_a_pad_only_by_number() {
    let mut game = Game::new(Dim::Three);
    let steered = game.add_player(-5.0, clear_keys);
    let switched_off = game.add_player(0.0, |player| *player.keys.pad = Pad::Off);
    let automatic = game.add_player(5.0, |_| {});
    let numbered = game.add_player(10.0, |player| {
        clear_keys(player);
        *player.keys.pad = Pad::First;
    });
    hear_pad(0, Some(stick(0.0, 1.0)));
    hear_pad(1, Some(stick(0.0, -1.0)));
    let players = [steered, switched_off, automatic, numbered];
    let speeds = players.map(|player| game.velocity(player).z.round());
    assert_eq!(speeds, [0.0, 0.0, -5.0, 5.0]);
}

#[test]
fn a_direction_whose_key_is_cleared_is_off_for_the_stick_too() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |player| *player.keys.forward = KeyBinding::NotSet);
    hear_pad(0, Some(stick(0.6, 0.8)));
    let velocity = game.velocity(player);
    assert!(velocity.x < -2.9 && velocity.z.abs() < 0.01, "{velocity}");
}

#[test]
fn the_right_stick_orbits_the_camera_of_its_own_player() {
    let mut game = Game::new(Dim::Three);
    let players = [0.0, 30.0].map(|x| game.add_player(x, |_| {}));
    let cameras = players.map(|player| game.add_camera(player));
    let before = cameras.map(|camera| game.view(camera));
    game.press(0, Up);
    for right_stick in [Vector2::new(1.0, 0.0), Vector2::new(0.0, -0.575)] {
        hear_pad(
            1,
            Some(PadState {
                right_stick,
                ..PadState::default()
            }),
        );
        game.run(0.5);
    }
    hear_pad(1, Some(PadState::default()));
    game.run(1.5);
    let turns = [0, 1].map(|index| game.view(cameras[index]) - before[index]);
    assert!(turns[0].norm() < 0.1, "{turns:?}");
    // At 120 degrees a second to the right, and then at a quarter of that downward.
    assert!(
        (turns[1] - Vector2::new(-60.0, 15.0)).norm() < 2.0,
        "{turns:?}"
    );
}

#[test]
fn use_fires_one_key_and_only_where_its_player_stands() {
    let mut game = Game::new(Dim::Three);
    let events = game.world.listen();
    let key = KeyBinding::Some;
    let [spare, usual, retry] = [KeyCode::KeyQ, KeyCode::KeyE, KeyCode::KeyR]
        .map(|code| game.add_trigger(50.0, When::Key { key: key(code) }, &[]));
    let near = game.add_trigger(
        5.0,
        When::KeyInBox {
            key: key(KeyCode::KeyF),
        },
        &[],
    );
    game.add_player(0.0, |_| {});
    game.press(0, West);
    assert_eq!(fired(&events), [usual]);
    game.press(0, North);
    assert_eq!(fired(&events), [retry]);
    game.world.graph_mut()[usual].set_enabled(false);
    game.run(0.1);
    game.press(0, West);
    assert_eq!(fired(&events), [spare]);

    game.add_player(5.0, |_| {});
    game.press(0, West);
    assert!(!fired(&events).contains(&near));
    game.press(1, West);
    assert_eq!(fired(&events), [near]);
}

#[test]
fn start_fires_a_pause_trigger_whatever_its_key() {
    let mut game = Game::new(Dim::Three);
    let key = KeyBinding::Some(KeyCode::Tab);
    game.add_trigger(0.0, When::Key { key }, &[Effect::PauseOrResume]);
    let runs = [West, Start, Start].map(|pressed| {
        game.press(0, pressed);
        *game.world.graph().physics.enabled
    });
    assert_eq!(runs, [true, false, true]);
}

#[test]
fn a_games_own_controller_gets_steering_and_a_throttle() {
    let mut game = Game::new(Dim::Three);
    let kart = game.world.add_pivot(at("Kart", vec3(0.0, 1.0, 0.0)));
    let latest = Arc::new(Mutex::new(Vector2::zeros()));
    let shared = latest.clone();
    let mut movement = MoveInput::default();
    game.world.drive(kart, move |context| {
        *shared.lock().unwrap() = movement.drive(context, &KeySettings::default());
    });
    let pedals = |left_trigger, right_trigger| PadState {
        left_trigger,
        right_trigger,
        ..stick(-0.575, 0.0)
    };
    for (pad, expected) in [
        (pedals(0.0, 0.5), [-0.5, 0.5]),
        (pedals(1.0, 0.0), [-0.5, -1.0]),
        (stick(0.98, -0.2), [1.0, 0.0]),
        (stick(0.71, 0.71), [1.0, 1.0]),
    ] {
        hear_pad(0, Some(pad));
        game.run(0.1);
        let found = *latest.lock().unwrap();
        assert!((found - Vector2::from(expected)).norm() < 0.01, "{found}");
    }
}
