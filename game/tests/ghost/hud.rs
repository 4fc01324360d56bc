//! The HUD, with real widgets and real clicks.

use super::{
    game::Game,
    rig::*,
    support::{at, vec3},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, gui::message::ButtonState, scene::Scene};
use motionkit::ghost::{CustomHud, GhostCommand::*, GhostFile, HudMode};

#[test]
fn the_buttons_record_and_play_and_space_presses_neither() {
    let mut game = Game::new(Rig::new("Clicker", |_| {}));
    assert_eq!(game.screen(), "0:00.000|Record (R)|Play (P)");
    game.click("Play");
    game.assert_shows("Nothing to play");

    game.click("Record");
    game.rig.follow(4.5, straight);
    game.press_space();
    assert_eq!(game.screen(), "0:04.500|Stop (R)|Play (P)");
    game.click("Record");
    game.click("Play");
    game.rig.run(1.0);
    game.press_space();
    game.assert_shows("0:01.000");
    assert_near(&game.rig.ghost_pose(), &straight(1.0));
}

#[test]
fn playback_is_controlled_from_the_panel() {
    let mut game = Game::new(Rig::new("Director", |_| {}));
    game.rig.record(8.0, straight);
    game.click("Play");
    for (button, time) in [
        ("Speed", 2.0),
        ("Pause", 2.0),
        ("Seek", 4.0),
        ("Pause", 6.0),
        ("Reverse", 4.0),
    ] {
        game.click(button);
        game.rig.run(1.0);
        assert_time(game.rig.ghost_time(), time);
    }
    game.assert_shows("Pause|Forward|2×");

    game.point_at("Seek", 0.1);
    game.mouse(ButtonState::Pressed);
    game.point_at("Seek", 0.75);
    game.mouse(ButtonState::Released);
    game.point_at("Seek", 0.2);
    assert_time(game.rig.ghost_time(), 6.0);
}

#[test]
fn a_race_shows_the_best_the_splits_the_gap_and_time_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rival.ghost");
    motionkit_core::ghost::save(&path, &ghost_of("", 6, straight)).unwrap();
    let rig = Rig::new("Viewer", |s| s.ghosts.files.push(GhostFile::new(path)));
    let mut game = Game::new(rig);
    game.rig.add_sprint();
    game.assert_shows("vs [b]Rival  0:06.000");
    game.rig.sprint(10.0);
    game.assert_shows("New best  0:03.000");

    game.rig.go(vec3(0.0, 0.0, 16.0), 20.0);
    game.assert_shows("0:00.750|0.75 s ahead|vs My best  0:03.000");
    game.assert_shows("Split 1  0:00.500  -0.500");
    game.rig.run(2.0);
    game.assert_shows("1.25 s behind");
    *game.rig.settings().race.lap_time_limit = 3.0;
    game.rig.run(1.0);
    game.assert_shows("Time is up");
}

#[test]
fn a_notice_goes_as_soon_as_it_is_no_longer_true() {
    let mut game = Game::new(Rig::new("Hasty", |_| {}));
    for notice in ["Nothing to play yet", "Stop recording to play"] {
        game.click("Play");
        game.assert_shows(notice);
        game.click("Record");
        assert!(!game.screen().contains(notice));
    }
}

#[test]
fn a_game_can_hand_it_its_own_widgets() {
    let mut names = CustomHud::default();
    (names.time_text, names.status_text) = ("Clock".into(), "Status".into());
    (names.record_button, names.play_button) = ("Rec".into(), "Go".into());
    let mode = HudMode::Custom(names.clone());
    let mut game = Game::new(Rig::new("Stylist", |s| *s.controls.hud = mode));
    game.add_host_ui();
    game.settle();

    game.click("Go");
    assert_eq!(game.screen(), "0:00.000|Nothing to play yet: record first");
    game.click("Rec");
    game.rig.follow(1.5, straight);
    game.press_space();
    assert_eq!(game.screen(), "0:01.500|");
    assert!(game.rig.state().recording_time().is_some());
    assert_eq!(game.uis().count(), 1);

    names.play_button = "Clock".into();
    *game.rig.settings().controls.hud = HudMode::Custom(names);
    (0..50).for_each(|_| game.settle());
    assert_eq!(
        game.rig.log.warnings("\"Stylist\": `controls.hud`").len(),
        1
    );
}

#[test]
fn a_host_interface_added_later_is_still_the_first_and_may_clear_ours() {
    let mut game = Game::new(Rig::new("Guest", |_| {}));
    game.add_host_ui();
    let first = game.rig.engine.user_interfaces.first();
    assert!(first.find_by_name_from_root("Clock").is_some());

    game.rig.engine.user_interfaces.clear();
    let hosts = [game.add_host_ui(), game.add_host_ui()];
    game.assert_shows("Record (R)");
    *game.rig.settings().controls.hud = HudMode::Off;
    game.settle();
    let left = game.rig.engine.user_interfaces.pair_iter();
    assert!(left.map(|(ui, _)| ui).eq(hosts));
}

#[test]
fn each_scene_has_its_panel_which_goes_with_it() {
    let mut game = Game::new(Rig::new("One", |_| {}));
    let (first, racer) = (game.rig.scene, game.rig.racer);
    game.rig.scene = Handle::NONE;
    game.rig.replace_scene(Scene::new());
    let two = at("Two", vec3(0.0, 0.0, 0.0)).with_script(script());
    assert_eq!(game.rig.add_pivot(two), racer);
    game.rig.command(Record);
    game.assert_shows("One|0:00.000|Record (R)|Play (P)|Two|0:00.000|Stop (R)");

    game.rig.engine.scenes.remove(first);
    assert_eq!(game.screen(), "0:00.000|Stop (R)|Play (P)");
    game.click("Record");
    assert!(game.rig.state().recording().is_some());
    game.rig.graph_mut().remove_node(racer);
    game.settle();
    assert_eq!(game.uis().count(), 0);
}

#[test]
fn the_games_interface_is_the_first_whenever_it_is_added() {
    let is_the_games = |game: &Game| {
        let first = game.rig.engine.user_interfaces.first();
        first.find_by_name_from_root("Clock").is_some()
    };
    let switch = |game: &mut Game, mode| {
        *game.rig.settings().controls.hud = mode;
        game.settle();
    };
    let mut game = Game::new(Rig::new("Lodger", |_| {}));
    switch(&mut game, HudMode::Off);
    let menu = game.add_host_ui();
    switch(&mut game, HudMode::BuiltIn);
    assert!(is_the_games(&game));

    let level = game.add_host_ui();
    game.rig.engine.user_interfaces.remove(menu);
    game.assert_shows("Record (R)");
    assert!(is_the_games(&game));

    game.rig.engine.user_interfaces.remove(level);
    switch(&mut game, HudMode::Off);
    switch(&mut game, HudMode::BuiltIn);
    game.add_host_ui();
    assert!(is_the_games(&game));
}

#[test]
fn the_panels_fit_a_small_window_and_can_still_be_clicked() {
    for panels in [1, 4] {
        let mut game = Game::new(Rig::new("Pocket", |_| {}));
        for _ in 1..panels {
            let other = at("Other", vec3(50.0, 0.0, 0.0)).with_script(script());
            game.rig.add_pivot(other);
        }
        game.rig.add_sprint();
        game.rig.sprint(10.0);
        game.rig.sprint(20.0);
        game.rig.command(Play);
        game.resize(640.0, 360.0);
        game.assert_shows("Split 2");
        let corner = game.far_corner();
        assert!(corner.x <= 640.0 && corner.y <= 360.0, "{corner}");
        assert!(panels > 1 || corner.x < 640.0 / 3.0, "{corner}");
        game.click("Record");
        assert!(game.rig.state().recording_time().is_some());
    }
}
