//! Where keys are put, and what a recording costs.

use crate::motions::*;
use motionkit_core::ghost::{Ghost, RecordSettings};
use motionkit_core::Pose;

fn tolerances_off(cycle: f64) -> RecordSettings {
    settings(|off| (off.position_tolerance, off.angle_tolerance, off.cycle) = (0.0, 0.0, cycle))
}

#[track_caller]
fn assert_keys_at(ghost: &Ghost, expected: &[f64]) {
    let keys: Vec<f64> = ghost.position_key_times().collect();
    assert!(ghost.rotation_key_times().eq(keys.iter().copied()));
    assert_eq!(keys.len(), expected.len(), "{keys:?}");
    assert!(
        keys.iter()
            .zip(expected)
            .all(|(key, time)| (key - time).abs() < 1e-4),
        "{keys:?}"
    );
}

#[test]
fn with_the_tolerances_off_there_is_one_sample_a_cycle_and_the_last_instant() {
    let ticks = at_60_hz(3.5, kart);
    for cycle in [1.0, 0.11, 1.0 / 3.0, 0.02, 100.0] {
        let ghost = reloaded(recorder_of(tolerances_off(cycle), &ticks));
        let cycles = (0..)
            .map(|count| f64::from(count) * cycle)
            .take_while(|&time| time < 3.499);
        let times: Vec<f64> = cycles.chain([3.5]).collect();
        assert_keys_at(&ghost, &times);
        for time in times {
            let (metres, degrees) = error(ghost.pose_at(time), kart(time as f32));
            assert!(
                metres < 0.002 && degrees < 0.01,
                "{metres} m, {degrees}° at {time} s"
            );
        }
    }
}

#[test]
fn a_clock_of_32_bit_ticks_gets_no_extra_sample_at_the_end() {
    let tick = f64::from(1.0_f32 / 60.0);
    let ticks: Ticks = (0..=36_000)
        .map(|count| (f64::from(count) * tick, Pose::identity()))
        .collect();
    let seconds: Vec<f64> = (0..=600).map(f64::from).collect();
    assert_keys_at(
        &reloaded(recorder_of(tolerances_off(1.0), &ticks)),
        &seconds,
    );
}

#[test]
fn a_cycle_shorter_than_a_tick_keeps_every_tick() {
    let ticks = at_60_hz(1.0, kart);
    let times: Vec<f64> = ticks.iter().map(|tick| tick.0).collect();
    for settings in [
        tolerances_off(1e-9),
        tolerances_off(0.01),
        settings(|on| on.cycle = 0.01),
    ] {
        assert_keys_at(&reloaded(recorder_of(settings, &ticks)), &times);
    }
}

#[test]
fn the_cycle_is_the_longest_gap_and_standing_still_needs_little_more() {
    let ticks = at_60_hz(60.0, |_| kart(1.0));
    for cycle in [0.1, 0.25, 1.0, 3.0] {
        let ghost = reloaded(recorder_of(settings(|on| on.cycle = cycle), &ticks));
        assert!(longest_gap(ghost.position_key_times()) <= cycle);
        assert!(longest_gap(ghost.rotation_key_times()) <= cycle);
        let keys = ghost.position_key_times().len();
        assert!(
            keys as f64 <= 1.1 * 60.0 / cycle + 2.0,
            "{keys} keys at {cycle}"
        );
    }
}

#[test]
fn a_start_between_two_ticks_costs_almost_nothing() {
    let even = at_60_hz(30.0, kart);
    let mut late = even.clone();
    late[0] = (0.0123, kart(0.0123));
    let ghost = record(&late);
    assert_within_tolerance(&ghost, &late);
    assert!(ghost.to_bytes().len() < record(&even).to_bytes().len() * 11 / 10);
}

#[test]
fn a_long_recording_takes_no_more_memory_a_minute_and_no_more_to_finish() {
    let measure = |minutes: u32| {
        let ticks = at_60_hz(f64::from(minutes) * 60.0, kart);
        let mut recorder = None;
        let recording = allocation_counter::measure(|| {
            recorder = Some(recorder_of(RecordSettings::default(), &ticks))
        });
        let mut ghost = None;
        let finishing = allocation_counter::measure(|| ghost = recorder.unwrap().finish("", ""));
        assert_within_tolerance(&ghost.unwrap(), &ticks);
        (
            recording.bytes_max / u64::from(minutes),
            finishing.count_total,
        )
    };
    let (short, long) = (measure(1), measure(10));
    assert!(long.0 <= short.0, "{long:?} against {short:?}");
    assert!(long.1 <= 20, "{} allocations to finish", long.1);
}
