//! What a ghost does between and around its ticks.

use crate::motions::*;
use motionkit_core::ghost::{limits, Ghost, RecordError, RecordSettings, Recorder};
use motionkit_core::Pose;
use nalgebra::{UnitQuaternion, Vector3};

fn along_x(x: f32) -> Pose {
    Pose::translation(x, 0.0, 0.0)
}

#[test]
fn a_respawn_is_a_cut_in_slow_motion_both_ways() {
    let ticks = at_60_hz(10.0, |time| {
        along_x(10.0 * time + if time < 5.03 { 0.0 } else { 100.0 })
    });
    let off = settings(|off| off.position_tolerance = 0.0);
    for settings in [RecordSettings::default(), off] {
        let ghost = reloaded(recorder_of(settings, &ticks));
        assert_eq!(ghost.cuts().len(), 1);
        let (before, after) = (ticks[301].1.translation.x, ticks[302].1.translation.x);
        for step in (0..=6000).chain((0..=6000).rev()) {
            let time = f64::from(step) / 600.0;
            let x = ghost.pose_at(time).translation.x;
            assert!(
                if step < 3020 {
                    x <= before + 0.01
                } else {
                    x >= after - 0.01
                },
                "{x} at {time}"
            );
            assert!(ghost.velocity_at(time).norm() < 10.5);
        }
    }
}

#[test]
fn teleports_are_found_at_the_ends_and_in_pairs_but_speed_is_not_one() {
    let cuts_of = |x: fn(u32) -> f32| {
        let ticks = at_60_hz(1.0, |time| along_x(x((time * 60.0).round() as u32)));
        let ghost = record(&ticks);
        ghost
            .cuts()
            .iter()
            .map(|cut| (cut * 60.0).round() as u32)
            .collect::<Vec<_>>()
    };
    assert_eq!(cuts_of(|tick| if tick < 1 { 0.0 } else { 3.0 }), [1]);
    assert_eq!(cuts_of(|tick| if tick < 60 { 0.0 } else { 3.0 }), [60]);
    assert_eq!(cuts_of(|tick| tick.clamp(29, 31) as f32 * 100.0), [30, 31]);
    assert_eq!(
        cuts_of(|tick| if tick == 30 { 100.0 } else { 0.0 }),
        [30, 31]
    );
    assert_eq!(cuts_of(|tick| tick as f32 * 50.0), []);
    assert_eq!(cuts_of(|tick| tick.clamp(20, 40) as f32 * 5.0), []);
}

#[test]
fn an_announced_teleport_is_a_cut_however_short() {
    let mut recorder = Recorder::new(settings(|settings| settings.teleport_distance = 0.0));
    for tick in 0..60 {
        if tick == 30 {
            recorder.cut();
        }
        let pose = match tick {
            ..30 => Pose::identity(),
            30..50 => Pose::new(Vector3::x() * 0.2, Vector3::y()),
            _ => along_x(100.0),
        };
        recorder.push(f64::from(tick) / 60.0, pose).unwrap();
    }
    let ghost = reloaded(recorder);
    assert_eq!(ghost.cuts().len(), 1);
    assert_eq!(ghost.pose_at(0.499), Pose::identity());
    assert_eq!(ghost.pose_at(0.5).translation.x, 0.2);
}

#[test]
fn the_duration_is_the_time_of_the_last_tick() {
    let mut ticks = at_60_hz(71.07, kart);
    ticks.push((71.083, kart(71.083)));
    let ghost = record(&ticks);
    assert_eq!(ghost.duration(), 71.083);
    assert_within_tolerance(&ghost, &ticks);
    for (outside, end) in [
        (1e300, 71.083),
        (f64::INFINITY, 71.083),
        (-1.0, 0.0),
        (f64::NAN, 0.0),
    ] {
        assert_eq!(ghost.pose_at(outside), ghost.pose_at(end));
    }
}

#[test]
fn a_pause_is_kept_and_the_ghost_does_not_creep() {
    let ticks = at_60_hz(15.0, |time| kart(time.min(5.0) + (time - 10.0).max(0.0)));
    let ghost = record(&ticks);
    assert_within_tolerance(&ghost, &ticks);
    for time in [6.1, 7.0, 8.0, 8.9] {
        assert_eq!(ghost.pose_at(time), ghost.pose_at(7.5));
        assert_eq!(ghost.velocity_at(time), Vector3::zeros());
    }
}

#[test]
fn the_pose_depends_on_the_time_alone() {
    let ghost = record(&at_60_hz(60.0, kart));
    for rate in [30, 144] {
        // The second round also seeks back from the end.
        for frame in 10 * rate..=60 * rate {
            let time = f64::from(frame) / f64::from(rate);
            let pose = ghost.pose_at(time);
            let (metres, degrees) = error(pose, kart(time as f32));
            assert!(
                metres < 0.012 && degrees < 1.05,
                "{metres} m, {degrees}° at {time} s"
            );
        }
    }
    let short = record(&[(0.0, along_x(4.0))]);
    assert_eq!(short.pose_at(1.0), along_x(4.0));
}

#[test]
fn rotation_takes_the_short_way_round() {
    let yaw = |degrees: f32| Pose::rotation(Vector3::y() * degrees.to_radians());
    let mut negated = yaw(40.0);
    negated.rotation = UnitQuaternion::new_unchecked(-*negated.rotation);
    for tolerance in [0.0, 0.1, 1.0] {
        let settings = settings(|settings| settings.angle_tolerance = tolerance);
        let through_zero = reloaded(recorder_of(settings, &[(0.0, yaw(359.0)), (1.0, yaw(1.0))]));
        let still = reloaded(recorder_of(settings, &[(0.0, yaw(40.0)), (1.0, negated)]));
        for step in 0..=10_u8 {
            let part = f32::from(step) / 10.0;
            let off = error(through_zero.pose_at(part.into()), yaw(2.0 * part - 1.0)).1;
            assert!(off <= f64::from(tolerance) + 0.001, "{off}°");
            assert!(error(still.pose_at(part.into()), yaw(40.0)).1 < 0.001);
        }
    }
}

fn with_extras() -> Ghost {
    let mut recorder = Recorder::new(RecordSettings::default());
    for (time, pose) in at_60_hz(4.0, kart) {
        recorder
            .set_number("steering", (time as f32 * 3.0).sin())
            .unwrap();
        if time >= 2.0 {
            recorder.set_number("gear", time.floor() as f32).unwrap();
        }
        recorder.push(100.0 + time, pose).unwrap();
    }
    for (time, name) in [
        (101.5, "boost"),
        (99.0, "go"),
        (101.5, "horn"),
        (103.0, "boost"),
        (200.0, "end"),
    ] {
        recorder.mark(time, name).unwrap();
    }
    recorder.split(101.25).unwrap();
    recorder.split(103.0).unwrap();
    reloaded(recorder)
}

#[test]
fn named_numbers_and_splits_come_back() {
    let ghost = with_extras();
    assert_eq!(ghost.splits(), [1.25, 3.0]);
    assert!(ghost.number_names().eq(["steering", "gear"]));
    assert_eq!(ghost.number_at("brake", 1.0), None);
    for (time, _) in at_60_hz(4.0, kart) {
        let expected = [(time as f32 * 3.0).sin(), time.floor().max(2.0) as f32];
        for ((name, value), expected) in ghost.numbers_at(time).zip(expected) {
            assert!(
                (value - expected).abs() <= 0.01,
                "{name} is {value} at {time}"
            );
            assert_eq!(ghost.number_at(name, time), Some(value));
        }
    }
}

#[test]
fn each_marker_is_passed_once_at_any_rate_in_both_directions() {
    let ghost = with_extras();
    let passed = |times: &[f64]| -> Vec<&str> {
        let markers = times
            .windows(2)
            .flat_map(|step| ghost.markers_between(step[0], step[1]));
        markers.map(|marker| marker.name.as_str()).collect()
    };
    for steps in [1, 8, 240, 577] {
        let mut times = vec![f64::NEG_INFINITY];
        times.extend((0..=steps).map(|step| 4.0 * f64::from(step) / f64::from(steps)));
        assert_eq!(passed(&times), ["go", "boost", "horn", "boost", "end"]);
        times.reverse();
        assert_eq!(passed(&times), ["end", "boost", "horn", "boost", "go"]);
    }
}

#[test]
fn extras_beyond_the_limits_are_refused_and_those_within_are_kept() {
    let mut recorder = recorder_of(RecordSettings::default(), &at_60_hz(0.1, kart));
    assert_eq!(
        recorder.set_number("a", f32::NAN),
        Err(RecordError::NotFinite)
    );
    assert_eq!(recorder.mark(f64::NAN, "a"), Err(RecordError::NotFinite));
    (0..limits::MAX_NUMBERS)
        .for_each(|index| recorder.set_number(&index.to_string(), 1.0).unwrap());
    (0..limits::MAX_MARKERS).for_each(|_| recorder.mark(0.0, "a").unwrap());
    (0..limits::MAX_SPLITS).for_each(|_| recorder.split(0.0).unwrap());
    assert_eq!(
        recorder.set_number("a", 1.0),
        Err(RecordError::TooManyNumbers)
    );
    assert_eq!(recorder.mark(0.0, "a"), Err(RecordError::TooManyMarkers));
    assert_eq!(recorder.split(0.0), Err(RecordError::TooManySplits));
    assert_eq!(reloaded(recorder).markers().len(), limits::MAX_MARKERS);
}

#[test]
fn sampling_allocates_nothing() {
    let ghost = with_extras();
    let used = allocation_counter::measure(|| {
        for step in 0..400 {
            let time = f64::from(step) / 100.0;
            std::hint::black_box((
                ghost.clone().pose_at(time),
                ghost.velocity_at(time),
                ghost.numbers_at(time).last(),
                ghost.markers_between(0.0, time).last(),
            ));
        }
    });
    assert_eq!(used.count_total, 0);
}
