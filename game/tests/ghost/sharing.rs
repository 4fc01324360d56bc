//! Ghosts that go from one player's game to another's: by message, by button and by a dropped file.

use super::{game::Game, matching::save_in, plane::*, race::*, rig::*};
use fyrox::{
    event::{Event, WindowEvent},
    gui::message::ButtonState,
    window::WindowId,
};
use motionkit::{
    ghost::{
        CustomHud, Ghost,
        GhostCommand::{Receive, Retry, Share, WatchNext, WatchReplay},
        GhostEvent, GhostSource, HudMode, Refusal,
    },
    GhostMove,
};
use std::{fs, path::Path};
use tempfile::tempdir;

fn race(plane: Plane, configure: impl FnOnce(&mut GhostMove)) -> Rig {
    circuit(plane, "Sharer", |script| {
        *script.race.laps = 1;
        *script.race.countdown = 1.0;
        *script.controls.hud = HudMode::Player;
        configure(script);
    })
}

/// A race of 4.2 s at a pace of 1.
fn finish(rig: &mut Rig, plane: Plane, pace: f32) {
    wait_for_go(rig);
    drive(rig, plane, (0.0, 1.1), pace);
}

fn code_of(rig: &mut Rig) -> String {
    rig.command(Share);
    let mut events = rig.events.take().into_iter();
    let code = events.find_map(|event| match event {
        GhostEvent::Shared { code, .. } => Some(code),
        _ => None,
    });
    code.expect("a code")
}

fn code_by(name: &str, plane: Plane, pace: f32) -> String {
    let mut rig = race(plane, |script| *script.race.player_name = name.into());
    finish(&mut rig, plane, pace);
    code_of(&mut rig)
}

fn drop_file(game: &mut Game, path: &Path) {
    let window_id = WindowId::dummy();
    let event = WindowEvent::DroppedFile(path.to_owned());
    game.os_event(Event::WindowEvent { window_id, event }, &mut 0.0);
    game.settle();
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let names = entries.map(|it| it.file_name().into_string().unwrap());
    names.collect()
}

#[test]
fn a_code_sent_by_message_is_raced_and_kept_and_the_players_best_stands() {
    for plane in PLANES {
        let folder = tempdir().unwrap();
        let mut rig = race(plane, |script| save_in(script, folder.path()));
        rig.command(Share);
        assert_eq!(count!(rig.events.take(), GhostEvent::NotShared { .. }), 1);
        finish(&mut rig, plane, 1.0);

        let chat = format!("Beat this!\n> {}\nAnn", code_by("Ann", plane, 2.0));
        rig.command(Receive(chat.into()));
        rig.command(Retry);
        finish(&mut rig, plane, 0.5);
        assert_eq!(rig.state().racing_against().unwrap().name(), "Ann");
        assert_time(rig.state().gap().unwrap(), 8.4 - 2.1);
        drop(rig);

        let mut rig = race(plane, |script| save_in(script, folder.path()));
        rig.run(0.2);
        assert_time(rig.state().best_race().unwrap().duration(), 4.2);
        assert_time(rig.best_time().unwrap(), 4.0);
        assert_eq!(rig.state().rival().unwrap().name(), "Ann");
    }
}

#[test]
fn whatever_cannot_be_raced_gets_one_sentence_and_changes_nothing() {
    let code = code_by("Ann", Plane::Ground, 2.0);
    let mut longer = race(Plane::Ground, |script| *script.race.laps = 2);
    wait_for_go(&mut longer);
    drive(&mut longer, Plane::Ground, (0.0, 2.1), 2.0);
    let cases = [
        (String::new(), Refusal::NotAGhost),
        ("See you at eight".to_owned(), Refusal::NotAGhost),
        (code[..code.len() / 2].to_owned(), Refusal::Damaged),
        (format!("{}a{}", &code[..40], &code[40..]), Refusal::Damaged),
        (code.replacen('1', "2", 1), Refusal::Newer),
        (code.repeat(20_000), Refusal::TooLarge),
        (
            ghost_of("quay", 3, straight).to_code().unwrap(),
            Refusal::OtherTrack,
        ),
        (code_of(&mut longer), Refusal::OtherRules),
    ];
    // The first game is in its countdown, and the second at its results.
    let mut games = [(); 2].map(|()| Game::new(race(Plane::Ground, |_| {})));
    finish(&mut games[1].rig, Plane::Ground, 1.0);
    for game in &mut games {
        let rivals = game.rig.state().rivals();
        for (text, expected) in &cases {
            game.rig.command(Receive(text.clone().into()));
            let events = game.rig.events.take();
            let is_it = |it: &GhostEvent| matches!(it, GhostEvent::RivalRefused { reason, .. } if reason == expected);
            assert!(events.iter().any(is_it), "{expected:?}: {events:?}");
            assert_eq!(game.screen().matches(&expected.to_string()).count(), 1);
            assert_eq!(game.rig.state().rivals(), rivals);
        }
    }
}

/// Each byte of a race's file is changed in turn, and the checksum is made to match.
#[test]
fn a_forged_ghost_is_refused_or_safe_to_race_and_to_watch() {
    let honest = Ghost::from_shared(code_by("Ann", Plane::Ground, 2.0)).unwrap();
    let file = honest.to_bytes();
    let mut rig = race(Plane::Ground, |script| *script.race.countdown = 0.05);
    let mut random = fastrand::Rng::with_seed(27);
    let mut accepted = 0;
    for index in (0..file.len() - 4).flat_map(|index| [index; 4]) {
        let mut forged = file[..file.len() - 4].to_vec();
        forged[index] ^= 1 << random.u8(..8);
        forged.extend(crc32fast::hash(&forged).to_le_bytes());
        rig.command(Receive(forged));
        if count!(rig.events.take(), GhostEvent::RivalAdded { .. }) == 0 {
            continue;
        }
        accepted += 1;
        rig.command(Retry);
        finish(&mut rig, Plane::Ground, 8.0);
        assert!(
            rig.state().gap().is_some_and(f64::is_finite),
            "byte {index}"
        );
        rig.command(WatchReplay);
        rig.command(WatchNext);
        rig.run(0.1);
        for (_, node) in rig.state().ghost_nodes() {
            assert!(rig.position(node).sum().is_finite(), "byte {index}");
        }
        assert_time(rig.state().best_race().unwrap().duration(), 4.2 / 8.0);
    }
    assert!(accepted > 50, "only {accepted} were raced");
}

#[test]
fn a_strangers_name_is_only_text() {
    let folder = tempdir().unwrap();
    let saves = folder.path().join("saves");
    let mut game = Game::new(race(Plane::Ground, |script| save_in(script, &saves)));
    finish(&mut game.rig, Plane::Ground, 1.0);
    for (name, shown) in [
        ("[c=red]Ann[/b]", "[c=red]Ann[/b]"),
        ("../../Ann", "../../Ann"),
        ("Ann\n\u{202e}Lee", "Ann Lee"),
        (&"Ann".repeat(80), "AnnAnnAnnAnnAnnA"),
    ] {
        let code = code_by(name, Plane::Ground, 2.0);
        game.rig.command(Receive(code.into()));
        game.assert_shows(&format!("|» 0:02.100  {shown} «|"));
    }
    drop(game);
    assert_eq!(file_names(folder.path()), ["saves"]);
    let names = file_names(&saves);
    assert_eq!(
        names.iter().filter(|it| it.starts_with("friend")).count(),
        4
    );
    assert!(names.iter().all(|it| !it.contains("Ann")), "{names:?}");
}

#[test]
fn a_shared_ghost_is_the_same_whoever_saves_it_and_wherever() {
    let codes = [(); 2].map(|()| {
        let folder = tempdir().unwrap();
        let mut rig = race(Plane::Ground, |script| save_in(script, folder.path()));
        finish(&mut rig, Plane::Ground, 1.0);
        code_of(&mut rig)
    });
    assert_eq!(codes[0], codes[1]);
    assert_eq!(Ghost::from_shared(&codes[0]).unwrap().name(), "");
}

#[test]
fn a_dropped_file_may_be_a_ghost_or_a_code() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("message.txt");
    let mut game = Game::new(race(Plane::Ground, |_| {}));
    fs::write(&path, code_by("Ann", Plane::Ground, 2.0)).unwrap();
    drop_file(&mut game, &path);
    game.assert_shows("vs Ann  0:02.100");
    assert!(matches!(game.rig.sources()[..], [GhostSource::Friend(_)]));

    let ghost = Ghost::from_shared(code_by("Bo", Plane::Ground, 1.0)).unwrap();
    fs::write(&path, ghost.to_bytes()).unwrap();
    drop_file(&mut game, &path);
    game.assert_shows("vs Bo  0:04.200");

    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_len(1 << 28).unwrap();
    drop_file(&mut game, &path);
    game.assert_shows("That ghost is too large.");
    drop_file(&mut game, folder.path());
    game.assert_shows("That file could not be read.");
}

#[test]
fn a_game_with_no_hud_or_no_track_keeps_its_drops() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("any.ghost");
    fs::write(&path, ghost_of("", 3, straight).to_bytes()).unwrap();
    let hidden = race(Plane::Ground, |script| *script.controls.hud = HudMode::Off);
    for rig in [hidden, Rig::new("Actor", |_| {})] {
        let mut game = Game::new(rig);
        game.rig.events.take();
        drop_file(&mut game, &path);
        assert_eq!(game.rig.events.take(), []);
    }
}

#[test]
fn the_list_has_every_rival_and_a_click_picks_one() {
    let mut game = Game::new(race(Plane::Ground, |_| {}));
    for (name, pace) in [("Ann", 2.0), ("Bo", 1.5)] {
        let code = code_by(name, Plane::Ground, pace);
        game.rig.command(Receive(code.into()));
    }
    game.assert_shows("Choose a rival (N)|0:02.100  Ann|» 0:02.800  Bo «");
    game.rig.run(0.9);
    game.click("Rival 1");
    game.rig.run(0.9);
    game.assert_shows("» 0:02.100  Ann «|0:02.800  Bo");

    finish(&mut game.rig, Plane::Ground, 1.0);
    game.assert_shows("vs Ann  +2.100");
    game.assert_shows("0:04.200  My best|0:04.200  My last|» 0:02.100  Ann «|0:02.800  Bo|Share");
    game.click("Rival 4");
    game.assert_shows("vs Ann  +2.100");
    game.click("Retry");
    wait_for_go(&mut game.rig);
    game.assert_shows("vs Bo  0:02.800");
    assert!(!game.screen().contains("Choose"));
}

#[test]
fn the_list_stays_under_the_pointer_before_the_start() {
    let mut game = Game::new(race(Plane::Ground, |_| {}));
    finish(&mut game.rig, Plane::Ground, 1.0);
    game.rig.command(Retry);
    game.settle();
    let place = |game: &Game| {
        let widgets = game.uis().flat_map(|ui| ui.nodes().iter());
        let mut shown = widgets.filter(|it| it.is_globally_visible());
        shown
            .find(|it| it.name() == "Share")
            .unwrap()
            .screen_bounds()
    };
    let before = place(&game);
    game.click("Rival 2");
    game.assert_shows("vs My last");
    assert_eq!(place(&game), before);
}

#[test]
fn a_long_list_has_pages_and_fits_a_phone() {
    let mut game = Game::new(race(Plane::Ground, |_| {}));
    finish(&mut game.rig, Plane::Ground, 1.0);
    for number in 1..=8 {
        let code = code_by(&format!("Friend {number}"), Plane::Ground, 2.0);
        game.rig.command(Receive(code.into()));
    }
    for (width, height) in [(390.0, 844.0), (844.0, 390.0)] {
        game.resize(width, height);
        let mut seen = String::new();
        for _ in 0..2 {
            // The engine can miss the exact middle of a button, where its triangles meet.
            game.point_at("More Rivals", 0.2);
            game.mouse(ButtonState::Pressed);
            game.mouse(ButtonState::Released);
            seen += &game.screen();
            let corner = game.far_corner();
            assert!(corner.x <= width && corner.y <= height, "{corner}");
        }
        for rival in game.rig.state().rivals() {
            let count = seen.matches(&format!("  {}", rival.name())).count();
            assert_eq!(count, 1, "{width} wide: {seen}");
        }
    }
}

/// Only on Linux can a test take the clipboard away, and move the home folder.
#[cfg(target_os = "linux")]
#[test]
fn with_no_clipboard_share_saves_a_file_that_a_friend_can_drop() {
    if super::support::rerun_in_own_process() {
        return;
    }
    let home = tempdir().unwrap();
    std::env::remove_var("DISPLAY");
    std::env::set_var("HOME", home.path());
    std::env::set_var("XDG_CONFIG_HOME", home.path());
    let downloads = home.path().join("Downloads");
    fs::create_dir(&downloads).unwrap();
    let folders = "XDG_DOWNLOAD_DIR=\"$HOME/Downloads\"\n";
    fs::write(home.path().join("user-dirs.dirs"), folders).unwrap();

    let mut game = Game::new(race(Plane::Ground, |_| {}));
    finish(&mut game.rig, Plane::Ground, 1.0);
    game.settle();
    game.click("Share");
    game.click("Share");
    game.assert_shows("Saved as a .ghost file in Downloads");
    let names = file_names(&downloads);
    assert!(
        matches!(&names[..], [name] if name.starts_with("4.200s-")),
        "{names:?}"
    );
    game.click("Paste");
    game.assert_shows("There is no clipboard here");

    let mut friend = Game::new(race(Plane::Ground, |_| {}));
    drop_file(&mut friend, &downloads.join(&names[0]));
    friend.assert_shows("vs Friend  0:04.200");

    // A game's own button does the same.
    fs::remove_dir_all(&downloads).unwrap();
    let mut widgets = CustomHud::default();
    widgets.share_button = "Go".into();
    widgets.notice_text = "Status".into();
    *game.rig.settings().controls.hud = HudMode::Custom(widgets);
    game.add_host_ui();
    game.settle();
    game.click("Go");
    game.assert_shows("in your home folder");
    assert!(home.path().join(&names[0]).is_file());
}
