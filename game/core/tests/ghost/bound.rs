//! The guarantee: every recorded tick replays within the tolerances, after saving and loading.

use crate::motions::*;
use motionkit_core::ghost::{limits, RecordError, RecordSettings, Recorder};
use motionkit_core::Pose;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

#[test]
fn a_kart_and_a_marble_are_true_and_small() {
    for (ticks, most_bytes) in [(at_60_hz(60.0, kart), 1200), (marble(60.0, 1), 2700)] {
        let ghost = record(&ticks);
        assert_eq!(
            (ghost.position_tolerance(), ghost.angle_tolerance()),
            (0.01, 1.0)
        );
        assert_within_tolerance(&ghost, &ticks);
        assert!(ghost.cuts().is_empty());
        let bytes = ghost.to_bytes().len();
        assert!(bytes <= most_bytes, "{bytes} bytes");
    }
}

#[test]
fn a_vertical_loop_with_a_roll_is_true() {
    let ticks = at_60_hz(10.0, |time| {
        let pitch = UnitQuaternion::new(Vector3::x() * time * 2.0);
        let roll = UnitQuaternion::new(Vector3::z() * time * 3.0);
        Pose::from_parts((pitch * Vector3::y() * -8.0).into(), pitch * roll)
    });
    assert_within_tolerance(&record(&ticks), &ticks);
}

#[test]
fn a_steady_spin_needs_few_keys_and_turns_the_right_way_between_ticks() {
    let spin = |time: f32| Pose::rotation(Vector3::new(24.0, 0.0, 32.0) * time);
    let ticks = at_60_hz(10.0, spin);
    let ghost = record(&ticks);
    assert_within_tolerance(&ghost, &ticks);
    assert!(ghost.rotation_key_times().len() < 40);
    for (time, _) in &ticks[..600] {
        let between = time + 1.0 / 120.0;
        assert!(error(ghost.pose_at(between), spin(between as f32)).1 < 1.5);
    }
}

#[test]
fn far_from_the_origin_is_true() {
    for distance in [1e3, 1e4, 6e4, 1e5, 3e5, 1e7, 5e11] {
        let ticks = at_60_hz(5.0, |time| {
            Pose::translation(distance, -distance, distance) * kart(time)
        });
        assert_within_tolerance(&record(&ticks), &ticks);
    }
}

#[test]
fn motion_in_2d_stays_exactly_in_its_plane() {
    let ticks = at_60_hz(20.0, |time| {
        let position = Vector3::new(9.0 * time.sin(), (time * 3.0).sin().abs(), -0.37);
        Pose::new(position, Vector3::z() * 12.0 * time.sin())
    });
    let ghost = record(&ticks);
    assert_within_tolerance(&ghost, &ticks);
    for (time, _) in ticks {
        let pose = ghost.pose_at(time);
        assert_eq!(
            (pose.translation.z, pose.rotation.i, pose.rotation.j),
            (-0.37, 0.0, 0.0)
        );
    }
}

/// Stretches of driving, shaking, standing, sliding and teleporting, on a clock of one of five kinds.
fn random_ticks(random: &mut fastrand::Rng) -> Ticks {
    let (clock, scale) = (random.u8(..5), 10_f32.powi(random.i32(-3..3)));
    let mut time = [0.0, -3.5, 86_000.0][random.usize(..3)];
    let mut pose = Pose::new(
        random_vector(random) * 10_f32.powi(random.i32(0..6)),
        random_vector(random) * 3.0,
    );
    let (mut kind, mut velocity, mut spin) = (0, Vector3::zeros(), Vector3::zeros());
    let tick = |_| {
        let step = match clock {
            0 => f64::from(1.0_f32 / 60.0),
            1 => 0.004 + random.f64() * 0.04,
            2 => f64::from(random.u8(1..5)) / 120.0,
            3 => 10_f64.powf(random.f64() * 5.5 - 4.95),
            _ => 1.0 / 144.0 + random.f64() * 1e-5,
        };
        time += step;
        if random.u8(..40) == 0 {
            kind = random.u8(..5);
        }
        match kind {
            0 => {
                velocity += random_vector(random) * scale * 0.1;
                spin += random_vector(random);
            }
            1 => {
                (velocity, spin) = (
                    random_vector(random) * scale * 10.0,
                    random_vector(random) * 200.0,
                )
            }
            2 => (velocity, spin) = (Vector3::zeros(), Vector3::zeros()),
            3 if random.u8(..10) == 0 => pose.translation.vector += random_vector(random) * 500.0,
            _ => {}
        }
        pose.translation.vector += velocity * step as f32;
        pose.rotation *= UnitQuaternion::new(spin * step as f32);
        pose.rotation.renormalize();
        (time, pose)
    };
    (0..1 + (clock as usize * 131 + (scale * 1e3) as usize * 7) % 500)
        .map(tick)
        .collect()
}

#[test]
fn any_motion_on_any_clock_is_true_at_any_tolerance() {
    for seed in 0..400 {
        println!("seed {seed}");
        let mut random = fastrand::Rng::with_seed(seed);
        let ticks = random_ticks(&mut random);
        let settings = settings(|settings| {
            settings.position_tolerance =
                [1e-30, 1e-6, 1e-3, 0.01, 0.01, 0.3, 1e9][random.usize(..7)];
            settings.angle_tolerance = [0.001, 0.05, 1.0, 1.0, 20.0, 180.0][random.usize(..6)];
            settings.cycle = [1e-12, 0.03, 0.25, 1.0, 1.0, 1e300][random.usize(..6)];
        });
        let ghost = reloaded(recorder_of(settings, &ticks));
        assert_within_tolerance(&ghost, &ticks);
        assert!((ghost.duration() - (ticks[ticks.len() - 1].0 - ticks[0].0)).abs() < 1e-9);
        let allowed = settings
            .cycle
            .max(longest_gap(ticks.iter().map(|tick| tick.0)))
            + 1e-5;
        assert!(longest_gap(ghost.position_key_times()) <= allowed);
        assert!(longest_gap(ghost.rotation_key_times()) <= allowed);
    }
}

#[test]
fn any_motion_on_any_clock_reloads_with_the_tolerances_off() {
    for seed in 0..400 {
        println!("seed {seed}");
        let mut random = fastrand::Rng::with_seed(seed);
        let ticks = random_ticks(&mut random);
        let cycle = [1e-12, 2e-5, 0.017, 0.03, 0.25, 1.0, 1e300][random.usize(..7)];
        let off = settings(|off| {
            (off.position_tolerance, off.angle_tolerance, off.cycle) = (0.0, 0.0, cycle)
        });
        let ghost = reloaded(recorder_of(off, &ticks));
        let allowed = cycle.max(longest_gap(ticks.iter().map(|tick| tick.0))) + 1e-4;
        assert!(longest_gap(ghost.position_key_times()) <= allowed);
        for (time, pose) in [ticks[0], ticks[ticks.len() - 1]] {
            let (metres, degrees) = error(ghost.pose_at(time - ticks[0].0), pose);
            assert!(metres == 0.0 && degrees < 0.001, "{metres} m, {degrees}°");
        }
    }
}

#[test]
fn a_bad_tick_is_refused_and_the_recording_goes_on() {
    let mut recorder = Recorder::new(RecordSettings::default());
    let (start, end) = (
        Pose::translation(1.0, 0.0, 0.0),
        Pose::translation(2.0, 0.0, 0.0),
    );
    let mut no_rotation = start;
    no_rotation.rotation = UnitQuaternion::new_unchecked(Quaternion::new(0.0, 0.0, 0.0, 0.0));
    recorder.push(5.0, start).unwrap();
    for (time, pose, error) in [
        (f64::NAN, start, RecordError::NotFinite),
        (
            6.0,
            Pose::translation(f32::NAN, 0.0, 0.0),
            RecordError::NotFinite,
        ),
        (6.0, no_rotation, RecordError::NotFinite),
        (6.0, Pose::translation(0.0, 1e30, 0.0), RecordError::TooFar),
        (4.0, start, RecordError::TimeRunsBackwards),
        (5.1 + limits::MAX_SECONDS, start, RecordError::Full),
        (f64::MAX, start, RecordError::Full),
    ] {
        assert_eq!(recorder.push(time, pose), Err(error));
    }
    recorder.push(5.0, end).unwrap();
    recorder.push(5.0 + limits::MAX_SECONDS, end).unwrap();
    assert_within_tolerance(
        &reloaded(recorder),
        &[(0.0, start), (limits::MAX_SECONDS, end)],
    );
}

#[test]
fn unusable_settings_still_give_a_ghost() {
    assert_eq!(
        Recorder::new(RecordSettings::default()).finish("", ""),
        None
    );
    let ticks = at_60_hz(2.0, kart);
    for bad in [
        0.0,
        -1.0,
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MIN_POSITIVE,
    ] {
        let settings = settings(|settings| {
            settings.cycle = bad.into();
            (settings.position_tolerance, settings.angle_tolerance) = (bad, bad);
            settings.teleport_distance = bad;
        });
        let ghost = reloaded(recorder_of(settings, &ticks));
        assert_eq!(ghost.duration(), 2.0);
        assert!(ghost
            .pose_at(1.3)
            .to_matrix()
            .iter()
            .all(|part| part.is_finite()));
    }
}
