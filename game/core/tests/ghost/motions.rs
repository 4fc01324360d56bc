//! Motions to record, and the check that a ghost keeps to one.

use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
use motionkit_core::Pose;
use nalgebra::{UnitQuaternion, Vector3};

pub type Ticks = Vec<(f64, Pose)>;

pub fn at_60_hz(seconds: f64, pose: impl Fn(f32) -> Pose) -> Ticks {
    let times = (0..=(seconds * 60.0).round() as u32).map(|tick| f64::from(tick) / 60.0);
    times.map(|time| (time, pose(time as f32))).collect()
}

/// A kart on a hilly, winding circuit.
pub fn kart(time: f32) -> Pose {
    let angle = time * 0.3 + (time * 0.9).sin() * 0.1;
    let radius = 60.0 + 8.0 * (angle * 5.0).sin();
    let position = Vector3::new(
        radius * angle.cos(),
        3.0 * (angle * 3.0).sin(),
        radius * angle.sin(),
    );
    let lean =
        UnitQuaternion::from_euler_angles(0.2 * (time * 1.7).sin(), -angle, 0.1 * time.cos());
    Pose::from_parts(position.into(), lean)
}

pub fn random_vector(random: &mut fastrand::Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| random.f32() * 2.0 - 1.0)
}

/// A marble that is pushed about at random, jumps, bounces and spins as it rolls.
pub fn marble(seconds: f64, seed: u64) -> Ticks {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut pose, mut velocity, mut push) = (Pose::identity(), Vector3::zeros(), Vector3::zeros());
    let mut ticks = at_60_hz(seconds, |_| pose);
    for (_, recorded) in &mut ticks {
        if random.u8(..30) == 0 {
            push = random_vector(&mut random) * 15.0;
        }
        velocity += Vector3::new(push.x - velocity.x, -9.81, push.z - velocity.z) / 60.0;
        pose.translation.vector += velocity / 60.0;
        if pose.translation.y < 0.0 {
            pose.translation.y = 0.0;
            velocity.y = if random.u8(..100) == 0 {
                5.0
            } else {
                -0.4 * velocity.y
            };
        }
        pose.rotation =
            UnitQuaternion::new(Vector3::y().cross(&velocity) / 0.25 / 60.0) * pose.rotation;
        pose.rotation.renormalize();
        *recorded = pose;
    }
    ticks
}

pub fn settings(change: impl FnOnce(&mut RecordSettings)) -> RecordSettings {
    let mut settings = RecordSettings::default();
    change(&mut settings);
    settings
}

pub fn recorder_of(settings: RecordSettings, ticks: &[(f64, Pose)]) -> Recorder {
    let mut recorder = Recorder::new(settings);
    for &(time, pose) in ticks {
        recorder.push(time, pose).unwrap();
    }
    recorder
}

/// The ghost after saving and loading, which must not change it.
pub fn reloaded(recorder: Recorder) -> Ghost {
    let recorded = recorder.finish("track", "name").unwrap();
    let loaded = Ghost::from_bytes(&recorded.to_bytes()).unwrap();
    assert_eq!(loaded, recorded);
    loaded
}

pub fn record(ticks: &[(f64, Pose)]) -> Ghost {
    reloaded(recorder_of(RecordSettings::default(), ticks))
}

/// Metres and degrees.
pub fn error(a: Pose, b: Pose) -> (f64, f64) {
    let (a, b) = (a.cast::<f64>(), b.cast::<f64>());
    let metres = (a.translation.vector - b.translation.vector).norm();
    (metres, a.rotation.angle_to(&b.rotation).to_degrees())
}

#[track_caller]
pub fn assert_within_tolerance(ghost: &Ghost, ticks: &[(f64, Pose)]) {
    for &(time, pose) in ticks {
        let (metres, degrees) = error(ghost.pose_at(time - ticks[0].0), pose);
        assert!(
            metres <= ghost.position_tolerance().into(),
            "{metres} m off at {time} s"
        );
        assert!(
            degrees <= ghost.angle_tolerance().into(),
            "{degrees}° off at {time} s"
        );
    }
}

pub fn longest_gap(times: impl Iterator<Item = f64>) -> f64 {
    let times: Vec<f64> = times.collect();
    times
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .fold(0.0, f64::max)
}
