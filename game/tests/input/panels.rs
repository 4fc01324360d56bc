//! The results and the replay by pad and by keys, and the names of the controls.

use super::game::*;
use crate::support::Dim;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{button::Button, decorator::Decorator},
    keyboard::KeyCode,
    scene::node::Node,
};
use motionkit::{
    ghost::RacePhase,
    input_support::{hear_pad, PadBrand, PadButton::*, PadState},
    GhostMove,
};
use std::collections::BTreeSet;

fn at_results() -> (Game, Handle<Node>) {
    let (mut game, racer) = Game::race(SIDEWAYS);
    hear_pad(0, Some(stick(0.0, 1.0)));
    game.run_to_finish(racer);
    hear_pad(0, Some(PadState::default()));
    game.run(1.0);
    (game, racer)
}

/// The names of the buttons that are drawn as having the focus.
fn lit(game: &Game) -> Vec<String> {
    let uis = game.world.engine.user_interfaces.iter();
    let names = uis.flat_map(|ui| {
        let buttons = ui.nodes().iter().filter_map(|it| it.cast::<Button>());
        let is_lit = |button: &&Button| {
            let decorator = ui[*button.decorator].cast::<Decorator>();
            decorator.is_some_and(|it| *it.is_selected)
        };
        buttons.filter(is_lit).map(|it| it.name().to_owned())
    });
    names.collect()
}

fn replay_time(game: &Game, racer: Handle<Node>) -> f64 {
    let script = game.world.script::<GhostMove>(racer);
    script.playback().expect("a replay").time
}

#[test]
fn a_pad_works_the_results_and_the_replay() {
    let (mut game, racer) = at_results();
    assert_eq!(lit(&game), ["Retry"]);
    hear_pad(0, Some(stick(1.0, 0.0)));
    game.run(0.2);
    assert_eq!(lit(&game), ["Watch Replay"]);
    game.press(0, South);
    assert_eq!(lit(&game), ["Pause"]);
    game.press(0, South);
    let paused_at = replay_time(&game, racer);
    game.run(0.3);
    assert_eq!(replay_time(&game, racer), paused_at);
    game.press(0, LeftShoulder);
    assert!(paused_at > 0.0 && replay_time(&game, racer) == 0.0);
    game.press(0, Select);
    assert_eq!(lit(&game), ["Retry"]);
    game.press(0, South);
    assert_ne!(game.phase(racer), RacePhase::Finished);
    assert!(lit(&game).is_empty());
}

#[test]
fn every_button_of_the_results_and_the_replay_can_be_reached() {
    let (mut game, _) = at_results();
    let mut random = fastrand::Rng::with_seed(24);
    for _ in ["results", "replay"] {
        let buttons = game.widgets().filter(|it| it.cast::<Button>().is_some());
        let shown: BTreeSet<String> = buttons.map(|it| it.name().to_owned()).collect();
        let mut reached = BTreeSet::new();
        for _ in 0..300 {
            hear_pad(0, Some(button([Up, Down, Left, Right][random.usize(..4)])));
            hear_pad(0, Some(PadState::default()));
            game.tick();
            reached.extend(lit(&game));
        }
        assert!(
            shown.len() >= 2 && reached == shown,
            "{reached:?} of {shown:?}"
        );
        game.press(0, Select);
        game.press(0, South);
    }
}

#[test]
fn a_jump_just_after_the_line_does_not_throw_the_results_away() {
    let (mut game, racer) = Game::race(SIDEWAYS);
    hear_pad(0, Some(stick(0.0, 1.0)));
    game.run_to_finish(racer);
    for _ in 0..4 {
        game.press(0, South);
    }
    game.run(1.0);
    assert_eq!(game.phase(racer), RacePhase::Finished);
    game.press(0, North);
    assert_ne!(game.phase(racer), RacePhase::Finished);
}

#[test]
fn enter_presses_a_button_only_once_an_arrow_has_chosen_one() {
    let (mut game, racer) = Game::race(SIDEWAYS);
    let keys = game.world.keys();
    keys.down(KeyCode::KeyW);
    game.run_to_finish(racer);
    keys.up(KeyCode::KeyW);
    game.run(1.0);
    game.press_key(KeyCode::Enter);
    assert_eq!(game.phase(racer), RacePhase::Finished);
    game.press_key(KeyCode::ArrowLeft);
    assert_eq!(lit(&game), ["Retry"]);
    game.press_key(KeyCode::Enter);
    assert_ne!(game.phase(racer), RacePhase::Finished);
}

#[test]
fn the_screen_names_the_controls_of_the_device_that_was_used_last() {
    let (game, _) = Game::race(SIDEWAYS);
    game.assert_shows("WASD or arrows: move|Space: jump|R: retry|Escape: pause");

    let (mut game, _) = at_results();
    game.assert_shows("Retry (Y)|Watch Replay (Back)");
    game.assert_shows("Y: retry|Start: pause");
    let brand = PadBrand::PlayStation;
    hear_pad(
        1,
        Some(PadState {
            brand,
            ..button(West)
        }),
    );
    game.run(0.1);
    game.assert_shows("Retry (Triangle)");
    game.press_key(KeyCode::KeyZ);
    // A stick that drifts within its dead zone is not a hand.
    hear_pad(0, Some(stick(0.15, 0.0)));
    game.run(0.1);
    game.assert_shows("Retry (R)|Watch Replay (P)");
    game.tap_at(SIDEWAYS - Vector2::repeat(5.0));
    game.assert_shows("Retry|Watch Replay");
    assert!(!game.screen().contains(": pause"));
}

#[test]
fn start_and_escape_pause_the_demo_and_two_presses_in_a_frame_do_not() {
    let (mut game, _) = Game::race(SIDEWAYS);
    game.press(0, Start);
    game.assert_shows("Start: resume");
    game.press_key(KeyCode::Escape);
    game.assert_shows("Escape: pause");
    hear_pad(0, Some(button(Start)));
    hear_pad(0, Some(PadState::default()));
    game.press(0, Start);
    assert!(*game.world.graph().physics.enabled);
}

#[test]
fn a_pad_records_plays_and_skips_with_no_race() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    game.world.graph_mut()[player].add_script(GhostMove::default());
    game.run(0.5);
    game.press(0, North);
    game.assert_shows("Stop (Y)");
    game.run(4.0);
    for pressed in [North, Select, RightShoulder] {
        game.press(0, pressed);
    }
    let time = replay_time(&game, player);
    assert!((2.1..2.3).contains(&time), "{time}");
}
