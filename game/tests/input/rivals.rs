//! Choosing the rival by keys, by pad and by touch.

use super::game::*;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    keyboard::KeyCode,
    scene::node::Node,
};
use motionkit::{
    ghost::GhostCommand::Retry,
    input_support::{hear_pad, PadButton::*, PadState},
    GhostMove,
};

/// There are two rivals then: the best and the last.
fn after_a_race() -> (Game, Handle<Node>) {
    let (mut game, racer) = Game::race(UPRIGHT);
    hear_pad(0, Some(stick(0.0, 1.0)));
    game.run_to_finish(racer);
    hear_pad(0, Some(PadState::default()));
    game.run(1.0);
    (game, racer)
}

fn rival(game: &Game, racer: Handle<Node>) -> String {
    let script = game.world.script::<GhostMove>(racer);
    script.rival().unwrap().name()
}

#[test]
fn every_device_picks_a_rival_at_the_results_and_before_the_start() {
    let (mut game, racer) = after_a_race();
    for _ in ["results", "start"] {
        assert_eq!(rival(&game, racer), "My best");
        game.press_key(KeyCode::KeyN);
        assert_eq!(rival(&game, racer), "My last");
        game.assert_shows("Choose a rival (N)");
        game.press(0, RightShoulder);
        assert_eq!(rival(&game, racer), "My best");
        game.assert_shows("Choose a rival (RB)");
        // The first touch changes the panels' size.
        game.tap_at(Vector2::new(380.0, 500.0));
        for (row, name) in [("Rival 2", "My last"), ("Rival 1", "My best")] {
            game.tap(row);
            assert_eq!(rival(&game, racer), name);
        }
        game.world.send(racer, Retry);
        game.run(0.5);
    }
}

#[test]
fn the_rival_key_does_nothing_in_mid_race() {
    let (mut game, racer) = after_a_race();
    game.press(0, North);
    hear_pad(0, Some(stick(0.0, 1.0)));
    game.run(0.7);
    assert!(game
        .world
        .script::<GhostMove>(racer)
        .recording_time()
        .is_some());
    game.press_key(KeyCode::KeyN);
    assert_eq!(rival(&game, racer), "My best");
}
