//! A race on screen: the players' panel, the results and a game's own widgets.

use super::{game::Game, plane::Plane::Ground, race::*};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{text::TextBuilder, widget::WidgetBuilder},
};
use motionkit::ghost::{CustomHud, GhostCommand::Stop, HudMode};

fn race(hud: HudMode, laps: u32) -> Game {
    Game::new(circuit(Ground, "Contender", |script| {
        (*script.race.laps, *script.race.countdown) = (laps, 2.0);
        (*script.race.medals.gold, *script.race.medals.silver) = (5.0, 9.0);
        *script.controls.hud = hud;
    }))
}

#[test]
fn a_player_is_counted_down_timed_and_shown_results_a_replay_and_another_try() {
    let mut game = race(HudMode::Player, 2);
    assert_eq!(game.screen(), "Lap 1/2    0:00.000|0:00.000|2");
    wait_for_go(&mut game.rig);
    game.assert_shows("Go!");
    drive(&mut game.rig, Ground, (0.0, 1.3), 1.0);
    game.assert_shows("Lap 2/2    0:05.200|0:01.000|Even|vs My best  0:04.000");
    assert!(!game.screen().contains("(R)"));
    drive(&mut game.rig, Ground, (1.3, 2.1), 1.0);
    let results = "Finished|0:08.200|Silver|Gold at 0:05.000|New best race|Lap 1  0:04.000|\
        Lap 2  0:04.000|Retry (R)|Watch Replay (P)|Choose a rival (N)|» 0:08.200  My best «|\
        0:08.200  My last|Share|Paste";
    assert_eq!(game.screen(), results);

    game.click("Watch Replay");
    game.rig.run(5.0);
    game.assert_shows("Replay  Lap 2/2|0:05.000");
    game.click("Play");
    assert_eq!(game.screen(), results);

    game.click("Retry");
    game.assert_shows("vs My best  0:08.200");
    wait_for_go(&mut game.rig);
    drive(&mut game.rig, Ground, (0.0, 2.1), 0.8);
    game.assert_shows("0:10.250|Silver at 0:09.000|Best race  0:08.200  +2.050");

    game.click("Retry");
    wait_for_go(&mut game.rig);
    game.rig.command(Stop);
    game.assert_shows("Not finished|Retry (R)");
}

#[test]
fn the_players_panel_is_small_and_the_results_of_a_long_race_fit_a_small_window() {
    let mut game = race(HudMode::Player, 12);
    game.resize(640.0, 360.0);
    wait_for_go(&mut game.rig);
    drive(&mut game.rig, Ground, (0.0, 1.7), 4.0);
    game.settle();
    let corner = game.far_corner();
    assert!(corner.x * corner.y < 640.0 * 360.0 / 10.0, "{corner}");
    drive(&mut game.rig, Ground, (1.7, 12.1), 4.0);
    for window in [Vector2::new(640.0, 360.0), Vector2::new(200.0, 150.0)] {
        game.resize(window.x, window.y);
        game.assert_shows("Finished");
        let corner = game.far_corner();
        assert!(corner <= window && corner > window / 2.0, "{corner}");
    }
    game.click("Retry");
    game.assert_shows("Lap 1/12");
}

#[test]
fn a_games_own_widgets_show_each_figure_apart() {
    let mut names = CustomHud::default();
    let texts = [
        &mut names.lap_text,
        &mut names.total_text,
        &mut names.gap_text,
        &mut names.split_text,
        &mut names.best_lap_text,
        &mut names.best_race_text,
        &mut names.notice_text,
        &mut names.countdown_text,
        &mut names.medal_text,
        &mut names.lap_times_text,
    ];
    let count = texts.len();
    (0..)
        .zip(texts)
        .for_each(|(index, name)| *name = format!("Text {index}"));
    (names.retry_button, names.replay_button) = ("Rec".into(), "Go".into());
    names.results_widget = "Status".into();
    let mut game = race(HudMode::Custom(names), 2);
    let ui = game.add_host_ui();
    for index in 0..count {
        let text = TextBuilder::new(WidgetBuilder::new().with_name(&format!("Text {index}")));
        text.build(&mut game.rig.engine.user_interfaces[ui].build_ctx());
    }
    let has_results = |game: &Game| {
        let ui = &game.rig.engine.user_interfaces[ui];
        ui.find_by_name_from_root("Status").unwrap().1.visibility()
    };
    assert_eq!(game.screen(), "|1/2|0:00.000||||||2||");
    wait_for_go(&mut game.rig);
    drive(&mut game.rig, Ground, (0.0, 1.05), 1.0);
    drive(&mut game.rig, Ground, (1.05, 1.8), 2.0);
    game.assert_shows("|2/2|0:05.700|-1.50");
    game.assert_shows("|0:01.000  -1.000|0:04.000||New best  0:04.000|||0:04.000");
    assert!(!has_results(&game));
    drive(&mut game.rig, Ground, (1.8, 2.1), 2.0);
    game.assert_shows("|0:02.000|0:06.200|New best  0:02.000  -2.000||Silver|0:04.000\n0:02.000");
    for (button, shown) in [("Go", false), ("Go", true), ("Rec", false)] {
        assert_ne!(has_results(&game), shown);
        game.click(button);
        assert_eq!(has_results(&game), shown);
    }
}
