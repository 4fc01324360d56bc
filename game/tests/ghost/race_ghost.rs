//! A whole race against a whole race's ghost.

use super::{
    plane::*,
    race::*,
    rig::*,
    support::{vec3, TICK},
};
use motionkit::{
    ghost::{Ghost, GhostCommand::*, GhostEvent, GhostFile, GhostSource, RacePhase},
    GhostMove,
};
use motionkit_core::ghost::save;
use tempfile::tempdir;

pub fn race(plane: Plane, countdown: f32, configure: impl FnOnce(&mut GhostMove)) -> Rig {
    circuit(plane, "Racer", |script| {
        (*script.race.laps, *script.race.countdown) = (3, countdown);
        configure(script);
    })
}

/// A race from another player's game, as its file gives it.
pub fn race_by(name: &str, countdown: f32, pace: f32) -> Ghost {
    let mut rig = race(Plane::Ground, countdown, |script| {
        *script.race.player_name = name.into()
    });
    finish(&mut rig, Plane::Ground, pace);
    let ghost = rig.state().ghost_to_share().unwrap();
    let read = Ghost::from_bytes(&ghost.to_bytes()).unwrap();
    assert_eq!(read, ghost);
    read
}

pub fn finish(rig: &mut Rig, plane: Plane, pace: f32) {
    wait_for_go(rig);
    drive(rig, plane, (0.0, 3.1), pace);
    assert_eq!(status(rig).phase, RacePhase::Finished);
}

fn split_gaps(events: &[GhostEvent]) -> Vec<f64> {
    let gap = |event: &GhostEvent| match event {
        GhostEvent::Split { gap, .. } => *gap,
        _ => None,
    };
    events.iter().filter_map(gap).collect()
}

#[test]
fn the_best_race_waits_on_the_grid_leaves_at_go_and_runs_through_every_lap() {
    for plane in PLANES {
        let mut rig = race(plane, 1.0, |_| {});
        finish(&mut rig, plane, 2.0);
        rig.command(Retry);
        let ghost = rig.ghost();
        while status(&rig).phase == RacePhase::Countdown {
            assert!(rig.position(ghost).norm() < 0.01);
            assert!(rig.graph()[ghost].global_visibility());
            rig.step(TICK);
        }
        for tick in 1..360 {
            let turns = tick as f32 * TICK / LAP;
            rig.put(on_circuit(plane, 1.5 * turns).into());
            rig.step(TICK);
            assert_eq!(
                (rig.sources(), rig.ghost()),
                (vec![GhostSource::Best], ghost)
            );
            let off = (rig.position(ghost) - on_circuit(plane, 2.0 * turns)).norm();
            assert!(off < 0.012, "{off} m in tick {tick}");
        }
    }
}

#[test]
fn the_gap_counts_every_lap_and_at_the_line_it_is_the_result() {
    // At the slow pace the friend is more than a lap ahead, and passes the player on the way.
    for (countdown, pace) in [(0.5, 0.7), (0.5, 2.9), (0.0, 1.3)] {
        let friend = race_by("Ana", countdown, 2.0);
        let mut rig = race(Plane::Ground, countdown, |_| {});
        rig.command(AddRival(friend.clone()));
        wait_for_go(&mut rig);
        let start = if countdown > 0.0 { 0.0 } else { 0.05 };
        let expected = |turns: f32| f64::from((turns - start) * LAP * (1.0 / pace - 0.5));
        let mut turns = 0.0;
        let mut live = None;
        while status(&rig).phase != RacePhase::Finished {
            live = rig.state().gap();
            if turns > 0.06 {
                let off = live.unwrap() - expected(turns);
                assert!(off.abs() < 0.005, "{off} s after {turns} turns");
            }
            turns += pace * TICK / LAP;
            rig.put(on_circuit(Plane::Ground, turns).into());
            rig.step(TICK);
        }
        rig.run(0.5);
        let result = status(&rig).time - friend.duration();
        assert!((rig.state().gap().unwrap() - result).abs() < 1e-6);
        assert!((live.unwrap() - result).abs() < f64::from(TICK));
        assert_eq!(rig.state().racing_against().unwrap().name(), "Ana");
        let gaps = split_gaps(&rig.events.take());
        assert_eq!(gaps.len(), 3);
        for (gap, turns) in gaps.into_iter().zip([0.55, 1.55, 2.55]) {
            assert_time(gap, expected(turns));
        }
    }
}

#[test]
fn a_lap_that_did_not_count_puts_the_player_a_lap_behind() {
    let mut rig = race(Plane::Ground, 0.5, |_| {});
    rig.command(AddRival(race_by("Ana", 0.5, 2.0)));
    wait_for_go(&mut rig);
    drive(&mut rig, Plane::Ground, (0.0, 1.3), 2.0);
    rig.command(AbandonLap);
    drive(&mut rig, Plane::Ground, (1.3, 2.3), 2.0);
    assert!((rig.state().gap().unwrap() - 2.0).abs() < 0.01);
    assert_eq!(rig.sources().len(), 1);
}

#[test]
fn the_gap_follows_a_course_from_a_to_b_and_the_way_back() {
    let mut rig = Rig::new("Shuttle", |script| *script.race.laps = 2);
    rig.add_sprint();
    rig.sprint(10.0);
    rig.sprint(10.0);
    rig.command(Retry);
    rig.sprint(5.0);
    rig.go(vec3(0.0, 0.0, 16.0), 5.0);
    assert!((rig.state().gap().unwrap() - 4.7).abs() < 0.01);
}

#[test]
fn race_files_are_rivals_and_lap_files_set_off_with_each_lap() {
    let folder = tempdir().unwrap();
    let mut lapper = circuit(Plane::Ground, "Lapper", |_| {});
    drive(&mut lapper, Plane::Ground, (0.0, 1.1), 1.5);
    let ghosts = [
        race_by("Ana", 0.5, 2.0),
        lapper.state().best().unwrap().clone(),
    ];
    let paths = ["race.ghost", "lap.ghost"].map(|name| folder.path().join(name));
    for (path, ghost) in paths.iter().zip(&ghosts) {
        save(path, ghost).unwrap();
    }
    let mut rig = race(Plane::Ground, 0.5, |script| {
        *script.ghosts.files = paths.iter().map(GhostFile::new).collect()
    });
    assert_eq!(
        rig.state()
            .problems(rig.graph(), rig.racer)
            .iter()
            .filter(|it| it.to_string().contains("left out"))
            .count(),
        0
    );
    wait_for_go(&mut rig);
    assert_eq!(rig.sources(), [GhostSource::File(0)]);
    assert_eq!(rig.state().rivals().len(), 1);
    let assert_places = |rig: &Rig| {
        let nodes: Vec<_> = rig.state().ghost_nodes().map(|it| it.1).collect();
        for (node, turns) in nodes.iter().rev().zip([1.05 + 0.3, 2.5]) {
            let off = (rig.position(*node) - on_circuit(Plane::Ground, turns)).norm();
            assert!(off < 0.02, "{off} m");
        }
    };
    drive(&mut rig, Plane::Ground, (0.0, 1.25), 1.0);
    assert_eq!(rig.sources(), [GhostSource::File(0), GhostSource::File(1)]);
    assert_places(&rig);

    drive(&mut rig, Plane::Ground, (1.25, 3.1), 1.0);
    rig.command(WatchReplay);
    rig.command(Seek(5.0));
    assert_eq!(rig.sources().len(), 3);
    assert_places(&rig);
}

#[test]
fn a_race_of_an_earlier_release_has_no_gate_times_and_still_gives_splits() {
    let mut recorder = motionkit_core::ghost::Recorder::new(Default::default());
    for tick in 0..=366 {
        let place = on_circuit(Plane::Ground, tick as f32 / 120.0);
        recorder.push(f64::from(tick) / 60.0, place.into()).unwrap();
    }
    for end in [2.1, 4.1, 6.1] {
        recorder.split(end).unwrap();
    }
    let mut rig = race(Plane::Ground, 0.5, |script| {
        *script.race.track_id = "ring".into()
    });
    rig.command(AddRival(
        recorder.finish("race-3-standing-ring", "").unwrap(),
    ));
    finish(&mut rig, Plane::Ground, 1.0);
    let gaps = split_gaps(&rig.events.take());
    assert_eq!(gaps.len(), 3);
    for (gap, expected) in gaps.into_iter().zip([1.1, 3.1, 5.1]) {
        assert!((gap - expected).abs() < 0.005, "{gap}");
    }
}
