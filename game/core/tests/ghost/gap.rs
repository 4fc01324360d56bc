//! The gap between a player and a ghost.

use crate::motions::*;
use motionkit_core::ghost::GapTracker;
use motionkit_core::Pose;
use nalgebra::Vector3;
use std::f32::consts::TAU;

type Place = Vector3<f32>;

fn tracker_on(seconds: f64, route: impl Fn(f32) -> Place) -> GapTracker {
    GapTracker::new(record(&at_60_hz(seconds, |time| Pose::from(route(time)))))
}

/// Races for `seconds`. `player` gives a place and, where it is beyond doubt, the right gap.
#[track_caller]
fn race(
    mut tracker: GapTracker,
    seconds: f32,
    within: f32,
    player: impl Fn(f32) -> (Place, Option<f32>),
) {
    for tick in 0..=(seconds * 60.0) as u32 {
        let time = tick as f32 / 60.0;
        let (place, expected) = player(time);
        let gap = tracker.update(time.into(), place) as f32;
        assert!(
            expected.is_none_or(|expected| (gap - expected).abs() <= within),
            "{gap} instead of {expected:?} at {time} s"
        );
    }
}

/// The place `metres` to the side of a route.
fn beside(route: impl Fn(f32) -> Place, time: f32, metres: f32) -> Place {
    let ahead = (route(time + 0.01) - route(time - 0.01)).normalize();
    route(time) + ahead.cross(&Vector3::y()) * metres
}

/// Crosses itself at 5 s and 15 s, and closes at 20 s.
fn figure_eight(time: f32) -> Place {
    let angle = time / 20.0 * TAU;
    Vector3::new(60.0 * angle.cos(), 0.0, 25.0 * (2.0 * angle).sin())
}

fn along_x(x: f32) -> Place {
    Vector3::x() * x
}

#[test]
fn the_gap_holds_through_crossings_and_over_several_laps() {
    // Later laps drift towards the player's line, so they are often nearer than the right one.
    let route = |time: f32| beside(figure_eight, time, time / 30.0);
    for pace in [0.8, 1.0, 1.25] {
        race(tracker_on(60.0, route), 59.9 / pace, 0.05, |time| {
            (
                beside(figure_eight, time * pace, 2.0),
                Some(time - time * pace),
            )
        });
    }
}

#[test]
fn a_player_on_the_same_line_gets_the_gap_to_the_millisecond_or_two() {
    race(tracker_on(20.0, figure_eight), 21.0, 0.003, |time| {
        (figure_eight(time * 0.9), Some(time * 0.1))
    });
}

#[test]
fn the_gap_grows_while_the_player_goes_back_even_from_a_crossing() {
    for turn in [5.0_f32, 6.0, 15.0, 19.5] {
        let progress = |time: f32| {
            time.min(turn) - (time - turn).clamp(0.0, 3.0) + (time - turn - 3.0).max(0.0)
        };
        race(tracker_on(20.0, figure_eight), 26.0, 0.03, |time| {
            (
                beside(figure_eight, progress(time), 1.0),
                Some(time - progress(time)),
            )
        });
    }
}

#[test]
fn backing_away_from_the_start_of_a_circuit_is_not_nearly_finishing() {
    race(tracker_on(20.0, figure_eight), 20.0, 0.02, |time| {
        let progress = (time - 3.0).abs() - 3.0;
        (figure_eight(progress), Some(time - progress.max(0.0)))
    });
}

#[test]
fn a_road_driven_there_and_back_is_followed_round_the_turn() {
    let route = |time: f32| along_x(100.0 - 10.0 * (time - 10.0).abs());
    for aside in [0.0, 1.5] {
        race(tracker_on(20.0, route), 25.0, 0.03, |time| {
            let clear_of_turn = (time - 12.5).abs() > 0.1;
            (
                route(time * 0.8) + Vector3::z() * aside,
                clear_of_turn.then_some(time * 0.2),
            )
        });
    }
    // Turning back halfway is not the way home.
    race(tracker_on(20.0, route), 8.0, 0.03, |time| {
        let progress = 5.0 - (time - 5.0).abs();
        (route(progress), Some(time - progress))
    });
}

#[test]
fn a_ghost_that_waited_gives_the_time_back_only_when_the_player_leaves() {
    let waiting =
        |wait: f32| move |time: f32| along_x(10.0 * (time.min(3.0) + (time - 3.0 - wait).max(0.0)));
    for wait in [0.0, 2.0, 5.0, 8.0] {
        race(tracker_on(12.0, waiting(5.0)), 6.0 + wait, 0.02, |time| {
            let gap = if time < 3.0 + wait {
                (time - 8.0).max(0.0)
            } else {
                wait - 5.0
            };
            (
                waiting(wait)(time),
                ((time - 3.0 - wait).abs() > 0.02).then_some(gap),
            )
        });
    }
}

#[test]
fn respawns_of_the_player_and_of_the_ghost_are_followed() {
    let clean = |time: f32| along_x(10.0 * time);
    // Falls off at 6 s, and is put back 40 m earlier at 7 s, which loses 5 s.
    let falling = |time: f32| match time {
        ..6.0 => clean(time),
        ..7.0 => clean(6.0) + Vector3::new(0.0, -10.0, 3.0) * (time - 6.0),
        _ => clean(time - 5.0),
    };
    race(tracker_on(12.0, clean), 17.0, 0.02, |time| {
        (
            falling(time),
            Some((time - 6.0).max(0.0))
                .filter(|_| time < 7.0)
                .or(Some(5.0)),
        )
    });
    race(tracker_on(17.0, falling), 12.0, 0.02, |time| {
        (
            clean(time),
            (!(6.0..6.7).contains(&time)).then_some(if time < 6.0 { 0.0 } else { -5.0 }),
        )
    });
}

#[test]
fn a_short_cut_is_noticed() {
    let circle =
        |time: f32| Vector3::new((time / 20.0 * TAU).cos(), 0.0, (time / 20.0 * TAU).sin()) * 50.0;
    race(tracker_on(20.0, circle), 13.0, 0.02, |time| match time {
        ..3.0 => (circle(time), Some(0.0)),
        ..6.0 => (circle(3.0).lerp(&circle(13.0), (time - 3.0) / 3.0), None),
        _ => (circle(time + 7.0), Some(-7.0)),
    });
}

#[test]
fn a_run_is_level_with_itself_however_tangled_and_nothing_is_allocated() {
    let ticks = marble(60.0, 3);
    let mut tracker = GapTracker::new(record(&ticks));
    let used = allocation_counter::measure(|| {
        for (time, pose) in &ticks {
            assert!(tracker.update(*time, pose.translation.vector).abs() < 1e-6);
        }
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_slower_run_along_a_tangled_route_is_never_lost() {
    for seed in 0..10 {
        let ghost = record(&marble(60.0, seed));
        let mut tracker = GapTracker::new(ghost.clone());
        let is_right = |tick: &u32| {
            let time = f64::from(*tick) / 60.0;
            (tracker.update(time, ghost.position_at(time * 0.75)) - time * 0.25).abs() < 0.25
        };
        let right = (0..4800).filter(is_right).count();
        assert!(right >= 4790, "seed {seed}: {right}");
    }
}

#[test]
fn an_anchor_picks_the_lap_and_bad_input_keeps_the_last_gap() {
    let mut tracker = tracker_on(60.0, figure_eight);
    tracker.anchor(45.0, 42.0);
    let gap = tracker.update(45.1, figure_eight(2.1));
    assert!((gap - 3.0).abs() < 0.01);
    assert_eq!(tracker.update(f64::NAN, figure_eight(3.0)), gap);
    assert_eq!(tracker.update(46.0, along_x(f32::INFINITY)), gap);
    assert_eq!(tracker_on(0.0, figure_eight).update(2.0, along_x(1.0)), 2.0);
}
