//! The touch controls, through the window's own touch events.

use super::game::*;
use crate::support::*;
use fyrox::{
    core::algebra::Vector2,
    event::{TouchPhase::*, WindowEvent},
    gui::{
        button::ButtonBuilder, key::KeyBinding, message::KeyCode, widget::WidgetBuilder,
        UserInterface,
    },
};
use motionkit::{
    ghost::{HudMode, RacePhase},
    input::Pad,
    trigger::When,
    CameraMovement, GhostMove,
};

const UP: Vector2<f32> = Vector2::new(0.0, -80.0);

/// Returns where the thumb is.
fn push_stick(game: &mut Game, by: Vector2<f32>) -> Vector2<f32> {
    // With no window, the controls learn its size only once they are shown.
    game.tap_at(game.window / 2.0);
    let start = Vector2::new(70.0, game.window.y - 70.0);
    game.touch(1, Started, start);
    game.touch(1, Moved, start + by);
    start + by
}

#[test]
fn a_race_is_paused_finished_watched_and_retried_upright_and_sideways() {
    for window in [UPRIGHT, SIDEWAYS] {
        let (mut game, racer) = Game::race(window);
        game.press_key(fyrox::keyboard::KeyCode::KeyZ);
        assert!(game.touch_controls().is_empty());
        game.tap_at(window / 2.0);
        assert_eq!(
            game.touch_controls(),
            ["Stick", "Knob", "Jump", "Pause", "Retry"]
        );
        game.tap("Touch Pause");
        game.assert_shows("Paused");
        game.tap("Touch Pause");

        let thumb = push_stick(&mut game, UP);
        game.run(0.7);
        assert!(game.world.position(racer).z > 2.5);
        game.tap("Touch Retry");
        assert!(game.world.position(racer).z < 0.5);
        game.run_to_finish(racer);
        game.touch(1, Ended, thumb);
        game.run(0.2);
        assert_eq!(game.touch_controls(), ["Pause"]);
        game.tap("Watch Replay");
        game.tap("Pause");
        game.assert_shows("Resume");
        game.tap("Play");
        game.tap("Retry");
        assert_ne!(game.phase(racer), RacePhase::Finished);
    }
}

#[test]
fn three_fingers_move_jump_and_orbit_at_once() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    let camera = game.add_camera(player);
    let thumb = push_stick(&mut game, Vector2::new(0.0, -56.0 * 0.575));
    assert!((game.velocity(player).z - 2.5).abs() < 0.02);
    assert!(game.view(camera).x.abs() < 0.1);

    game.touch(2, Started, game.middle_of("Touch Jump"));
    game.touch(3, Started, Vector2::new(500.0, 100.0));
    game.touch(3, Moved, Vector2::new(600.0, 100.0));
    game.run(0.4);
    assert!(game.world.position(player).y > 1.8);
    game.touch(1, Cancelled, thumb);
    game.run(2.0);
    assert!(game.velocity(player).norm() < 0.01);
    let turn = game.view(camera).x;
    assert!((turn + 40.0).abs() < 1.0, "{turn}");

    push_stick(&mut game, UP);
    game.window_event(WindowEvent::Focused(false));
    assert!(game.velocity(player).norm() < 0.01);
}

#[test]
fn a_drag_that_ends_on_a_button_presses_nothing_and_a_tap_beside_a_drag_does() {
    let (mut game, racer) = Game::race(UPRIGHT);
    push_stick(&mut game, UP);
    game.run_to_finish(racer);
    game.run(0.2);
    let retry = game.middle_of("Retry");
    for phase in [Moved, Ended] {
        game.touch(1, phase, retry);
        game.run(0.1);
    }
    assert_eq!(game.phase(racer), RacePhase::Finished);

    game.touch(2, Started, Vector2::new(300.0, 800.0));
    game.touch(3, Started, retry);
    game.touch(2, Moved, Vector2::new(310.0, 800.0));
    game.touch(3, Ended, retry);
    game.run(0.1);
    assert_ne!(game.phase(racer), RacePhase::Finished);
}

#[test]
fn use_appears_in_reach_of_a_switch() {
    let mut game = Game::new(Dim::Two);
    let events = game.world.listen();
    let key = KeyBinding::Some(KeyCode::KeyE);
    let switch = game.add_trigger(-3.0, When::KeyInBox { key }, &[]);
    game.add_player(0.0, |_| {});
    let thumb = push_stick(&mut game, Vector2::new(80.0, 0.0));
    game.run(0.1);
    assert_eq!(game.touch_controls(), ["Stick", "Knob", "Jump"]);
    game.run(0.5);
    game.touch(1, Ended, thumb);
    game.run(0.3);
    game.tap("Touch Use");
    assert_eq!(fired(&events), [switch]);
}

#[test]
fn a_game_with_its_own_input_sees_no_touch_controls() {
    let mut game = Game::new(Dim::Three);
    let mut ghost = GhostMove::default();
    *ghost.controls.hud = HudMode::Off;
    let racer = at("Racer", vec3(9.0, 1.0, 0.0)).with_script(ghost);
    let racer = game.world.add_pivot(racer);
    let camera = game.add_camera(racer);
    *game
        .world
        .script_mut::<CameraMovement>(camera)
        .orbit
        .enabled = false;
    let player = game.add_player(0.0, |player| *player.keys.pad = Pad::Off);
    game.run(0.1);
    push_stick(&mut game, UP);
    assert!(game.velocity(player).norm() < 0.01);
    assert_eq!(game.world.engine.user_interfaces.iter().count(), 0);
}

#[test]
fn the_games_own_button_under_the_stick_gets_its_touch() {
    let mut game = Game::new(Dim::Three);
    let player = game.add_player(0.0, |_| {});
    let mut ui = UserInterface::new(SIDEWAYS);
    let widget = WidgetBuilder::new().with_width(60.0).with_height(60.0);
    let widget = widget.with_desired_position(Vector2::new(40.0, 290.0));
    let own = ButtonBuilder::new(widget).build(&mut ui.build_ctx());
    game.world.engine.user_interfaces.add(ui);

    push_stick(&mut game, Vector2::new(0.0, -25.0));
    assert!(game.velocity(player).norm() < 0.01);
    assert!(game.touch_controls().contains(&"Stick"));
    let ui = game.world.engine.user_interfaces.first();
    assert!(ui.has_descendant_or_equal(ui.captured_node(), own));
}
