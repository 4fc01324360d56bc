//! Whom the player races: the list, the default, the choice, and friends' ghosts from run to run.

use super::{game::Game, matching::save_in, plane::*, race::*, rig::*, support::vec3};
use motionkit::{
    ghost::{
        Ghost,
        GhostCommand::*,
        GhostEvent, GhostFile,
        GhostSource::{self, Best, File, Last},
        Refusal,
    },
    GhostMove,
};
use motionkit_core::{
    ghost::{save, RecordSettings, Recorder},
    saves::MOST_FRIENDS,
};
use std::{fs, path::Path};
use tempfile::tempdir;

fn sprint_game(configure: impl FnOnce(&mut GhostMove)) -> Rig {
    let mut rig = Rig::new("Sprinter", configure);
    rig.add_sprint();
    rig
}

/// A lap of the 30 m sprint from another player's game.
fn lap_by(name: &str, seconds: f32) -> Ghost {
    let mut rig = sprint_game(|script| *script.race.player_name = name.into());
    rig.sprint(30.0 / seconds);
    rig.state().ghost_to_share().unwrap()
}

fn names(rig: &Rig) -> Vec<String> {
    rig.state().rivals().iter().map(|it| it.name()).collect()
}

fn rival_name(rig: &Rig) -> String {
    rig.state().rival().unwrap().name()
}

fn source_of(rig: &Rig, name: &str) -> GhostSource {
    let mut rivals = rig.state().rivals().into_iter();
    rivals.find(|it| it.name() == name).unwrap().source
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|it| it.file_name().into_string().unwrap())
        .collect()
}

#[test]
fn the_default_rival_is_the_slowest_ghost_that_is_faster_than_the_player() {
    let folder = tempdir().unwrap();
    let ghosts = [
        lap_by("Gold", 1.0),
        lap_by("Bronze", 3.0),
        lap_by("Silver", 2.0),
        // It stops half way, so its time is no lap time.
        ghost_of("", 3, straight),
    ];
    let files = ghosts.iter().enumerate().map(|(index, ghost)| {
        let path = folder.path().join(format!("{index}.ghost"));
        save(&path, ghost).unwrap();
        GhostFile::new(path)
    });
    let mut rig = sprint_game(|script| *script.ghosts.files = files.collect());
    assert_eq!(rival_name(&rig), "Bronze");
    for (seconds, next) in [
        (4.0, "Bronze"),
        (2.5, "Silver"),
        (1.5, "Gold"),
        (0.8, "My best"),
    ] {
        rig.sprint(30.0 / seconds);
        assert_eq!(rival_name(&rig), next);
    }
    assert_eq!(names(&rig)[..4], ["My best", "My last", "Gold", "Silver"]);
}

#[test]
fn a_friend_stays_the_rival_lap_after_lap_and_the_screen_says_whose_the_gap_is() {
    let mut game = Game::new(sprint_game(|_| {}));
    game.rig.command(AddRival(lap_by("Ana", 2.0)));
    game.assert_shows("vs Ana  0:02.000");
    game.rig.sprint(5.0);
    game.rig.go(vec3(0.0, 0.0, 16.0), 10.0);
    game.assert_shows("0.50 s behind|vs Ana  0:02.000|Best  0:06.000");
    game.assert_shows("Split 1  0:01.000  +0.333");
    let ana = source_of(&game.rig, "Ana");
    assert_eq!(game.rig.sources(), [Best, ana]);

    game.rig.command(ChooseRival(Some(Best)));
    game.rig.go(vec3(0.0, 0.0, 17.0), 10.0);
    game.assert_shows("1.60 s ahead|vs My best  0:06.000");
    assert!(!game.screen().contains("+0.333"));
    assert_eq!(game.rig.sources(), [Best]);
}

#[test]
fn a_chosen_ghost_runs_though_the_settings_hide_it() {
    let mut rig = sprint_game(|script| *script.ghosts.show_best = false);
    rig.sprint(15.0);
    rig.sprint(10.0);
    rig.go(vec3(0.0, 0.0, 6.0), 10.0);
    assert_eq!(rig.sources(), []);
    for (source, metres, gap) in [(Last, 6.5, 0.0), (Best, 7.0, 0.2)] {
        rig.command(ChooseRival(Some(source)));
        rig.go(vec3(0.0, 0.0, metres), 10.0);
        assert_eq!(rig.sources(), [source]);
        assert!((rig.state().gap().unwrap() - gap).abs() < 0.01);
    }
    rig.command(ChooseRival(Some(File(7))));
    assert_eq!(rival_name(&rig), "My best");
}

#[test]
fn friends_are_kept_for_the_next_run_up_to_the_limit_and_never_become_the_best() {
    let folder = tempdir().unwrap();
    let game = || sprint_game(|script| save_in(script, folder.path()));
    let mut first = game();
    first.sprint(6.0);
    for number in (0..=MOST_FRIENDS).chain([MOST_FRIENDS]) {
        let seconds = 1.0 + 0.1 * number as f32;
        first.command(AddRival(lap_by(&format!("../{number}"), seconds)));
    }
    let expected = [0, 1, 2, 3, 4, 5, 6, 8].map(|number| format!("../{number}"));
    assert_eq!(names(&first)[2..], expected);
    let sources = expected.each_ref().map(|name| source_of(&first, name));
    drop(first);

    let mut second = game();
    assert_eq!(names(&second)[1..], expected);
    assert_eq!(
        expected.each_ref().map(|it| source_of(&second, it)),
        sources
    );
    assert_time(second.best_time().unwrap(), 5.0);
    second.command(RemoveRival(sources[0]));
    second.command(ClearBest);
    drop(second);
    assert_eq!(names(&game()), expected[1..]);
    assert_eq!(files_in(folder.path()).len(), MOST_FRIENDS - 1);
}

#[test]
fn a_friends_file_keeps_its_name_and_is_found_after_a_gate_is_nudged() {
    let folder = tempdir().unwrap();
    let ghost = lap_by("Ana", 2.0);
    let bytes = ghost.to_bytes();
    let checksum = u32::from_le_bytes(*bytes.last_chunk().unwrap());
    let name = format!("friend-{}.{checksum}.ghost", ghost.track_id());
    sprint_game(|script| save_in(script, folder.path())).command(AddRival(ghost));
    assert_eq!(files_in(folder.path()), [name]);

    for (metres, expected) in [(0.5, vec!["Ana"]), (15.0, vec![])] {
        let mut rig = sprint_game(|script| save_in(script, folder.path()));
        let finish = rig.find("Gate");
        rig.graph_mut()[finish].set_position(vec3(0.0, 0.0, 31.0 + metres));
        rig.run(0.1);
        assert_eq!(names(&rig), expected);
    }
}

#[test]
fn a_ghost_that_cannot_be_raced_is_refused_with_its_reason() {
    let mut rig = circuit(Plane::Ground, "Picky", |script| {
        *script.race.laps = 2;
        *script.race.track_id = "ring".into();
    });
    let mut random = fastrand::Rng::with_seed(1);
    let mut settings = RecordSettings::default();
    settings.position_tolerance = 0.0;
    settings.cycle = 0.001;
    let mut huge = Recorder::new(settings);
    for tick in 0..40_000 {
        let place = vec3(random.f32(), random.f32(), random.f32()) / 10.0;
        huge.push(f64::from(tick) / 60.0, place.into()).unwrap();
    }
    huge.split(1.0).and(huge.split(2.0)).unwrap();
    let huge = huge.finish("race-2-rolling-ring", "").unwrap();
    for (ghost, expected) in [
        (ghost_of("canyon", 2, straight), Refusal::OtherTrack),
        (ghost_of("", 2, straight), Refusal::OtherTrack),
        (ghost_of("ring", 2, straight), Refusal::OtherRules),
        (
            ghost_of("race-3-standing-ring", 2, straight),
            Refusal::OtherRules,
        ),
        (huge, Refusal::TooLarge),
    ] {
        rig.events.take();
        rig.command(AddRival(ghost));
        let events = rig.events.take();
        let is_expected =
            matches!(events[..], [GhostEvent::RivalRefused { reason, .. }] if reason == expected);
        assert!(is_expected, "{events:?}, not {expected:?}");
        assert_eq!(rig.state().rivals(), []);
    }
}

#[test]
fn a_friend_who_wandered_far_off_does_not_make_the_players_laps_too_short() {
    let ring = || {
        let mut rig = Rig::new("Looper", |_| {});
        rig.add_gate(motionkit::ghost::GateKind::StartFinish, 1.0);
        rig.run(0.1);
        rig
    };
    let lap = |rig: &mut Rig, reach: f32| {
        for (x, z) in [
            (0.0, reach),
            (20.0, reach),
            (20.0, -2.0),
            (0.0, -2.0),
            (0.0, 2.0),
        ] {
            rig.go(vec3(x, 0.0, z), 40.0);
        }
    };
    let mut wanderer = ring();
    lap(&mut wanderer, 200.0);
    let mut rig = ring();
    rig.command(AddRival(wanderer.state().ghost_to_share().unwrap()));
    lap(&mut rig, 10.0);
    assert_eq!(lap_times(&rig.events.take()).len(), 1);
}
