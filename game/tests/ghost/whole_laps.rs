//! A lap goes round the course, forwards, takes as long as it takes, and nothing else cuts it short.

use super::{
    game::Game,
    matching::save_in,
    plane::*,
    race::status,
    rig::*,
    support::{vec3, World, TICK},
};
use fyrox::{
    core::algebra::Vector3, event::Event, gui::key::KeyBinding, gui::message::KeyCode as UiKey,
    keyboard::KeyCode,
};
use motionkit::{
    ghost::{GateKind, GhostCommand::*, GhostEvent, HudMode, RacePhase, StopReason},
    RaceGate,
};
use std::{f32::consts::TAU, time::Duration};

/// A circle that meets the line at the origin, at this many turns.
fn on_ring(plane: Plane, radius: f32, turns: f32) -> Vector3<f32> {
    let (sin, cos) = (turns * TAU).sin_cos();
    plane.point(radius - radius * cos, radius * sin)
}

/// Along the ring to each of these numbers of turns, forwards or backwards.
fn drive_ring(rig: &mut Rig, plane: Plane, radius: f32, turns: &[f32], lap_seconds: f32) {
    for leg in turns.windows(2) {
        let seconds = (leg[1] - leg[0]).abs() * lap_seconds;
        rig.follow(seconds.into(), |time| {
            on_ring(
                plane,
                radius,
                leg[0] + (leg[1] - leg[0]) * time as f32 / seconds,
            )
            .into()
        });
    }
}

/// With the racer just before the line, and checkpoints at these numbers of turns.
fn ring(plane: Plane, radius: f32, checkpoints: &[f32]) -> Rig {
    let mut rig = plane.rig("Ringer", |_| {});
    plane.add_gate(&mut rig, GateKind::StartFinish, 0.0);
    for (&turns, order) in checkpoints.iter().zip(1..) {
        let gate = plane.add_gate(&mut rig, GateKind::Checkpoint { order }, 0.0);
        rig.graph_mut()[gate].set_position(on_ring(plane, radius, turns));
        let (sin, cos) = (turns * TAU).sin_cos();
        *rig.script_mut::<RaceGate>(gate).direction = plane.point(sin, cos);
    }
    rig.teleport(on_ring(plane, radius, -0.01));
    rig
}

/// Twice through the line, round its post at 5 m.
fn circle_the_post(rig: &mut Rig, plane: Plane, radius: f32) {
    let on_circle = |turns: f32| plane.point(5.0 - radius, 0.0) + on_ring(plane, radius, turns);
    rig.teleport(on_circle(-0.1));
    rig.follow(2.5, |time| on_circle(time as f32 / 1.25 - 0.1).into());
}

#[test]
fn a_turn_round_the_post_is_no_lap_and_a_much_faster_real_one_is() {
    for plane in PLANES {
        let mut rig = ring(plane, 25.0, &[]);
        circle_the_post(&mut rig, plane, 1.0);
        assert_eq!(rig.best_time(), None);

        rig.teleport(on_ring(plane, 25.0, -0.01));
        drive_ring(&mut rig, plane, 25.0, &[-0.01, 1.01], 31.0);
        for radius in [1.0, 3.0, 8.0] {
            circle_the_post(&mut rig, plane, radius);
            assert_time(rig.best_time().unwrap(), 31.0);
        }

        rig.teleport(on_ring(plane, 22.0, -0.01));
        drive_ring(&mut rig, plane, 22.0, &[-0.01, 1.01], 31.0 / 3.6);
        assert_time(rig.best_time().unwrap(), 31.0 / 3.6);
    }
}

#[test]
fn a_checkpoint_is_not_reached_by_backing_over_the_line() {
    let cheats: [(&[f32], &[f32]); 3] = [
        (&[0.75], &[0.01, -0.27, 0.01]),
        (&[0.25], &[0.01, 0.27, -0.02, 0.01]),
        (&[0.1, 0.9], &[0.01, 0.12, -0.12, 0.01]),
    ];
    for plane in PLANES {
        for (checkpoints, cheat) in cheats {
            let mut rig = ring(plane, 24.0, checkpoints);
            drive_ring(&mut rig, plane, 24.0, &[-0.01, 1.01], 15.1);
            drive_ring(&mut rig, plane, 24.0, cheat, 15.1);
            assert_eq!(lap_times(&rig.events.take()).len(), 1, "{cheat:?}");
            assert_time(rig.best_time().unwrap(), 15.1);

            drive_ring(&mut rig, plane, 24.0, &[0.01, 1.01], 10.0);
            assert!(rig.best_time().unwrap() < 10.1);
        }
    }
}

#[test]
fn a_racer_that_misses_the_line_may_turn_back_through_it() {
    let mut rig = ring(Plane::Ground, 24.0, &[0.5]);
    drive_ring(&mut rig, Plane::Ground, 24.0, &[-0.01, 0.95], 10.0);
    for (x, z) in [(7.0, -2.0), (7.0, 2.0), (0.0, 2.0), (0.0, -2.0), (0.0, 2.0)] {
        rig.go(vec3(x, 0.0, z), 10.0);
    }
    assert_eq!(lap_times(&rig.events.take()).len(), 1);
}

#[test]
fn a_lap_of_over_three_minutes_counts_and_has_a_ghost() {
    let mut rig = Rig::new("Tourist", |script| *script.race.laps = 1);
    rig.add_sprint();
    rig.sprint(30.0 / 187.0);
    assert!((rig.best_time().unwrap() - 187.0).abs() < 0.01);
    assert_eq!(status(&rig).phase, RacePhase::Finished);
    rig.command(Retry);
    rig.go(vec3(0.0, 0.0, 2.0), 10.0);
    rig.command(Seek(186.0));
    assert!((rig.position(rig.ghost()).z - 30.84).abs() < 0.02);
    assert_eq!(count!(rig.events.take(), GhostEvent::TimeUp { .. }), 0);
}

#[test]
fn a_recording_by_hand_goes_on_through_a_lap_which_counts() {
    let mut rig = Rig::new("Filmer", |_| {});
    rig.add_sprint();
    rig.teleport(vec3(0.0, 0.0, -49.0));
    rig.command(Record);
    rig.go(vec3(0.0, 0.0, 32.0), 10.0);
    rig.teleport(Vector3::zeros());
    rig.go(vec3(0.0, 0.0, 9.0), 10.0);
    rig.command(Stop);
    assert_time(rig.best_time().unwrap(), 3.0);
    assert_time(rig.state().recording().unwrap().duration(), 9.0);
    rig.command(Play);
    for z in [-39.0, -29.0] {
        rig.run(1.0);
        assert!((rig.position(rig.ghost()).z - z).abs() < 0.02);
    }
}

#[test]
fn the_limit_ends_a_recording_by_hand_and_leaves_the_lap() {
    let mut rig = Rig::new("Brief", |script| *script.record_minutes = 0.025);
    rig.add_sprint();
    rig.command(Record);
    rig.sprint(10.0);
    assert_time(rig.best_time().unwrap(), 3.0);
    let events = rig.events.take();
    let cut_short = events.iter().filter_map(|event| match event {
        GhostEvent::Stopped {
            reason: StopReason::TimeUp,
            recording,
            ..
        } => Some((recording.duration() * 100.0).round()),
        _ => None,
    });
    assert_eq!(cut_short.collect::<Vec<_>>(), [150.0]);
}

#[test]
fn with_no_hud_r_does_not_cost_the_lap_unless_the_maker_chose_the_key() {
    for (laps, bound, key, keeps_lap) in [
        (0, UiKey::KeyR, KeyCode::KeyR, true),
        (1, UiKey::KeyR, KeyCode::KeyR, true),
        (1, UiKey::KeyT, KeyCode::KeyT, false),
    ] {
        let mut rig = Rig::new("Reloader", |script| {
            *script.controls.hud = HudMode::Off;
            *script.controls.record_key = KeyBinding::Some(bound);
            *script.race.laps = laps;
        });
        let keys = rig.keys();
        rig.add_sprint();
        rig.go(vec3(0.0, 0.0, 15.0), 10.0);
        keys.tap(key);
        rig.step(TICK);
        assert_eq!(rig.state().recording_time().is_some(), keeps_lap);
        rig.sprint(10.0);
        let resets = count!(rig.events.take(), GhostEvent::RaceReset { .. });
        assert_eq!(resets == 0, keeps_lap);
        assert!(rig.best_time().is_some());
    }
}

/// The executor adds the time since its last frame to a backlog, and then ticks until that is used up.
#[test]
fn the_time_for_which_a_game_is_suspended_is_no_part_of_a_lap() {
    const AWAY: Duration = Duration::from_millis(300);
    let mut game = Game::new(Plane::Ground.five_second_lap(World::new(), "Pocketed"));
    game.rig.run(1.0);
    let before = game.rig.state().recording_time().unwrap();
    let mut backlog = 0.0;
    game.os_event(Event::AboutToWait, &mut backlog);
    game.os_event(Event::Suspended, &mut backlog);
    std::thread::sleep(AWAY);
    game.os_event(Event::Resumed, &mut backlog);
    game.os_event(Event::AboutToWait, &mut backlog);
    game.rig.run((backlog + AWAY.as_secs_f32()).max(0.0));
    assert_eq!(game.rig.state().recording_time(), Some(before));

    backlog = 0.0;
    game.os_event(Event::AboutToWait, &mut backlog);
    assert_eq!(backlog, 0.0);
}

#[test]
fn the_screen_says_when_a_best_will_not_be_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (laps, place, is_kept) in [
        (1, file.path(), false),
        (0, file.path(), false),
        (1, folder.path(), true),
    ] {
        let mut rig = Rig::new("Blocked", |script| {
            save_in(script, place);
            *script.race.laps = laps;
            *script.race.track_id = format!("laps-{laps}");
        });
        rig.add_sprint();
        rig.sprint(10.0);
        let mut game = Game::new(rig);
        game.assert_shows("New best");
        // The save is on another thread.
        let is_over = |game: &mut Game| {
            let is_written = is_kept && folder.path().join("laps-1.ghost").exists();
            is_written || game.screen().contains("Not saved")
        };
        for _ in 0..1000 {
            if is_over(&mut game) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(game.screen().contains("Not saved"), !is_kept);
    }
}

#[test]
fn a_races_replay_starts_and_ends_once_and_the_next_runs_forwards() {
    let mut rig = Rig::new("Watched", |script| *script.race.laps = 2);
    rig.add_sprint();
    rig.sprint(30.0);
    rig.sprint(30.0);
    rig.command(WatchReplay);
    rig.run(3.0);
    let events = rig.events.take();
    assert_eq!(count!(events, GhostEvent::ReplayStarted { .. }), 1);
    assert_eq!(count!(events, GhostEvent::ReplayEnded { .. }), 1);

    rig.command(Play);
    rig.command(Reverse);
    rig.command(Play);
    rig.run(0.25);
    assert_time(rig.ghost_time(), 0.25);
}

#[test]
fn whatever_is_sent_a_finished_race_is_its_laps_and_more_and_its_replay_has_no_holes() {
    let mut finished = 0;
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let laps = random.u32(1..4);
        let mut rig = Rig::new("Fidget", |script| {
            *script.race.laps = laps;
            *script.race.countdown = f32::from(random.u8(0..2));
        });
        rig.add_sprint();
        for _ in 0..200 {
            let z = rig.position(rig.racer).z;
            let commands = [
                Record,
                Stop,
                Play,
                Pause,
                Seek(1.0),
                Reverse,
                AbandonLap,
                ClearBest,
                Retry,
                WatchReplay,
            ];
            match random.u8(0..16) {
                0 => rig.command(random.choice(commands).unwrap()),
                1 => rig.teleport(vec3(0.0, 0.0, random.f32() * 35.0)),
                _ if z > 31.0 => rig.teleport(Vector3::zeros()),
                _ => {
                    let speed = random.f32() * 45.0 - 3.0;
                    rig.follow(0.5, |time| vec3(0.0, 0.0, z + speed * time as f32).into());
                }
            }
            let race = status(&rig).clone();
            if race.phase == RacePhase::Finished && rig.state().recording_time().is_none() {
                finished += 1;
                assert_eq!(race.lap_times.len(), laps as usize, "seed {seed}");
                assert!(
                    race.time + 1e-6 >= race.lap_times.iter().sum(),
                    "seed {seed}"
                );
                assert_replay_has_no_holes(&mut rig, race.time);
            }
            if matches!(race.phase, RacePhase::Finished | RacePhase::GivenUp) {
                rig.command(Retry);
            }
        }
    }
    assert!(finished > 100, "{finished}");
}

/// The recordings that ended since the race began add up to its time, and so does its replay.
fn assert_replay_has_no_holes(rig: &mut Rig, time: f64) {
    rig.command(WatchReplay);
    assert_time(rig.state().playback().unwrap().duration, time);
    let mut recorded = 0.0;
    let mut has_recorded_by_hand = false;
    for event in rig.events.take() {
        match event {
            GhostEvent::RaceStarted { .. } => recorded = 0.0,
            GhostEvent::Stopped {
                recording, reason, ..
            } => {
                has_recorded_by_hand |= reason == StopReason::Requested;
                recorded += recording.duration();
            }
            _ => {}
        }
    }
    if !has_recorded_by_hand {
        assert_time(recorded, time);
    }
    rig.command(SetSpeed(1e6));
    rig.step(TICK);
    assert_eq!(rig.state().playback(), None);
}
