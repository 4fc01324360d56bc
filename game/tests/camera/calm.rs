//! The view tilts and swings only as much as it has to.

use super::{stage::*, support::vec3};
use fyrox::core::algebra::Vector3;

/// How far the view looks down, in degrees.
fn view_pitch(stage: &Stage) -> f32 {
    (stage.rotation() * -Vector3::z()).y.asin().to_degrees()
}

/// How far the view has turned from home, in degrees. Positive looks towards +X.
fn swing(stage: &Stage) -> f32 {
    let across = stage.rotation() * Vector3::x();
    (-across.z).atan2(across.x).to_degrees()
}

#[test]
fn starts_stops_and_stairs_hardly_tilt_it() {
    let jogs = [
        vec3(0.0, 0.0, 4.5),
        vec3(0.0, 0.0, -4.5),
        vec3(0.0, 2.0, 4.0),
    ];
    for (ticks, velocity) in each_rate(jogs) {
        let mut stage = Stage::new().at_rate(ticks);
        let mut pitches = stage.walk(velocity, 3.0, view_pitch);
        pitches.extend(stage.wait(3.0, view_pitch));
        let tilt = most(pitches.iter().map(|pitch| (pitch - 20.0).abs()));
        let bound = if velocity.y > 0.0 { 9.0 } else { 5.0 };
        assert!(tilt < bound, "{tilt}° at {velocity:?}");
    }
}

#[test]
fn the_nearer_a_tall_wall_is_the_higher_it_climbs_right_up_to_overhead() {
    let rests = (2..=20).map(|quarters| {
        let mut stage = Stage::new();
        stage.wall(quarters as f32 / 4.0, 30.0);
        stage.wait(0.5, Stage::assert_sound);
        assert!(stage.distance() > 5.9 && swing(&stage).abs() < 0.1);
        stage.pitch()
    });
    let pitches: Vec<_> = rests.collect();
    assert!(pitches[0] > 88.0, "{pitches:?}");
    // No pitch is one at which it waits, or from which it leaps.
    let is_steady = |pair: &[f32]| (2.0..4.0).contains(&(pair[0] - pair[1]));
    assert!(pitches.windows(2).all(is_steady), "{pitches:?}");
}

#[test]
fn backing_into_a_wall_is_a_climb_and_no_swing() {
    for speed in [1.0, 2.0, 4.0] {
        let mut stage = Stage::new();
        stage.wall(9.0, 30.0);
        let mut swings = stage.walk(vec3(0.0, 0.0, -speed), 5.0 / speed, swing);
        swings.extend(stage.wait(3.0, swing));
        assert!(most(swings.iter().map(|it| it.abs())) < 3.0, "{speed} m/s");
        assert!(stage.pitch() > 50.0 && stage.distance() > 5.8);
    }
}

#[test]
fn it_looks_along_a_corridor_and_goes_home_afterwards() {
    for side in [1.0, -1.0] {
        let mut stage = Stage::new();
        stage.block(vec3(20.0 * side, 15.0, -3.5), vec3(20.0, 30.0, 1.0));
        let ticks = stage.walk(vec3(4.0 * side, 0.0, 0.0), 7.0, |stage| {
            stage.assert_sound();
            (stage.pitch(), stage.distance())
        });
        // With no swing, the whole distance takes 66°.
        assert!(most(ticks.iter().map(|it| it.0)) < 50.0, "{ticks:?}");
        assert!(least(ticks.iter().map(|it| it.1)) > 4.0, "{ticks:?}");
        assert!(side * swing(&stage) > 40.0 && stage.distance() > 5.4);

        stage.walk(vec3(4.0 * side, 0.0, 0.0), 3.0, Stage::assert_sound);
        stage.wait(8.0, Stage::assert_sound);
        assert_near(stage.offset(), home(), 0.01);
    }
}

#[test]
fn a_swing_is_given_back_under_a_ceiling_too() {
    let mut stage = Stage::new();
    stage.block(vec3(0.0, 2.65, 0.0), vec3(200.0, 0.3, 200.0));
    stage.block(vec3(15.0, 1.5, -3.5), vec3(10.0, 3.0, 1.0));
    let swings = stage.walk(vec3(4.0, 0.0, 0.0), 8.0, swing);
    assert!(most(swings) > 40.0);
    stage.wait(8.0, Stage::assert_sound);
    assert!(swing(&stage).abs() < 2.0, "{}", swing(&stage));
}

#[test]
fn a_climb_that_is_no_longer_needed_is_not_finished() {
    let mut stage = Stage::new();
    // The target seems to be running into the wall, until it stops 4 m short.
    stage.wall(9.0, 30.0);
    stage.walk(vec3(0.0, 0.0, -4.0), 1.25, Stage::assert_sound);
    let pitches = stage.wait(1.0, Stage::pitch);
    assert!(most(pitches) < 85.0 && stage.pitch() < 60.0);
}
