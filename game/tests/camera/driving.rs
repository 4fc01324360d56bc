//! Following a kart round bends.

use super::{stage::*, support::vec3};
use fyrox::core::algebra::Vector3;
use motionkit::camera::OffsetFrame;

const SPEED: f32 = 30.0;

/// A target that is up to speed along +Z, with a camera that turns after it.
fn kart(ticks: &'static [f32]) -> Stage {
    let mut stage = Stage::new().at_rate(ticks);
    stage.script().follow.frame = OffsetFrame::Heading(Default::default()).into();
    stage.walk(Vector3::z() * SPEED, 2.0, |_| ());
    stage
}

/// Steers by `degrees` a second, and returns what `measure` finds after each tick.
fn steer(stage: &mut Stage, degrees: f32, seconds: f32, measure: fn(&Stage) -> f32) -> Vec<f32> {
    let (mut left, mut found) = (seconds, Vec::new());
    while left > 0.0 {
        let tick = stage.next_tick();
        let heading = yaw(degrees * tick) * stage.world.pose(stage.target).rotation;
        stage.world.graph_mut()[stage.target].set_rotation(heading);
        stage.step(heading * Vector3::z() * SPEED, tick);
        found.push(measure(stage));
        left -= tick;
    }
    found
}

/// From the way that the camera looks to the way that the target faces.
fn degrees_trailed(stage: &Stage) -> f32 {
    let [view, ahead] = [stage.camera, stage.target]
        .map(|node| (stage.world.pose(node).rotation * Vector3::z()).xz());
    view.angle(&ahead).to_degrees()
}

#[test]
fn the_view_trails_a_bend_no_more_than_the_offset_does() {
    for (ticks, degrees) in each_rate([30.0, -60.0, 90.0]) {
        let trailed = most(steer(&mut kart(ticks), degrees, 4.0, degrees_trailed));
        // The offset turns at 3 a second.
        let bound = degrees.abs() / 3.0 + 1.0;
        assert!(trailed < bound, "{trailed}° at {degrees}° a second");
    }
}

#[test]
fn it_does_not_climb_for_a_corner_that_the_driver_steers_round() {
    for (ticks, degrees) in each_rate([90.0f32, 120.0]) {
        let mut stage = kart(ticks);
        let (here, radius) = (stage.drawn(stage.target), SPEED / degrees.to_radians());
        // The walls are 3 m from the route, before the bend and after it.
        stage.block(here - Vector3::x() * 3.5, vec3(1.0, 40.0, 400.0));
        let far = SPEED + radius + 3.5;
        stage.block(here + Vector3::z() * far, vec3(400.0, 40.0, 1.0));
        let route = [(0.0, 1.0), (degrees, 90.0 / degrees), (0.0, 1.0)];
        let pitches = route.map(|(turn, seconds)| steer(&mut stage, turn, seconds, Stage::pitch));
        // Lag lowers it from 20° to about 17°.
        let highest = most(pitches.concat());
        assert!(highest < 19.0, "{highest}° at {degrees}° a second");
    }
}
