//! A game saved in mid-play by a released version resumes in this one.

use super::{
    saved::frozen,
    support::{at, vec3, World, TICK},
};
use fyrox::{core::algebra::Vector3, scene::rigidbody::RigidBodyType};
use motionkit::{platform::PlatformCommand, CameraMovement, ClockCommand, MovingPlatform};

const SAMPLE: &str = "version_1_mid_game.rgs";
const PAUSED_SAMPLE: &str = "version_2_paused_game.rgs";
const CAMERA_HOME: Vector3<f32> = Vector3::new(1.0, 3.0, -6.0);

#[test]
fn the_frozen_game_resumes_its_ferry_and_keeps_its_cameras_home() {
    let mut world = World::load(frozen(SAMPLE).to_str().unwrap());
    let [ferry, rider, camera] = ["Ferry", "Rider", "Camera"].map(|name| world.find(name));
    let error =
        |world: &World| (world.position(camera) - world.position(rider) - CAMERA_HOME).norm();
    assert!(error(&world) > 0.5, "it was saved while it lagged");
    world.step(TICK);
    assert!(error(&world) < 0.1);

    world.run(1.0 - TICK);
    // Out to 13, and 6 m of the way back.
    assert!((world.position(ferry) - vec3(7.0, 0.0, 0.0)).norm() < 1e-3);
    assert!((world.position(rider) - vec3(7.0, 0.75, 0.0)).norm() < 0.01);
}

#[test]
fn the_frozen_paused_game_waits_and_remembers_its_first_speed() {
    let mut world = World::load(frozen(PAUSED_SAMPLE).to_str().unwrap());
    let [ferry, rider, camera] = ["Ferry", "Rider", "Camera"].map(|name| world.find(name));
    let saved_at = world.position(ferry);
    world.run(1.0);
    assert_eq!(world.position(ferry), saved_at);
    assert!((world.position(camera) - world.position(rider) - CAMERA_HOME).norm() < 0.1);

    world.sender().send_global(ClockCommand::Resume);
    world.run(1.0);
    assert!((world.position(ferry) - saved_at - vec3(-3.0, 0.0, 0.0)).norm() < 1e-3);
    assert!((world.position(rider) - world.position(ferry) - vec3(0.0, 0.75, 0.0)).norm() < 0.01);
    world.send(ferry, PlatformCommand::Restart);
    world.step(TICK);
    assert_eq!(*world.script::<MovingPlatform>(ferry).speed, 2.0);
}

#[test]
#[ignore = "writes the sample of a new version, once"]
fn freeze() {
    let path = frozen(PAUSED_SAMPLE);
    assert!(!path.exists(), "a frozen scene is never written again");
    let mut world = World::new();
    let mut ferry = MovingPlatform::default();
    (*ferry.speed, ferry.waypoints[1].position.x) = (2.0, 10.0);
    let base = at("Ferry", vec3(3.0, 0.0, 0.0)).with_script(ferry);
    world.add_box(
        base,
        RigidBodyType::KinematicPositionBased,
        vec3(4.0, 0.5, 4.0),
    );
    let seat = vec3(3.0, 0.75, 0.0);
    let rider = world.add_box(
        at("Rider", seat),
        RigidBodyType::Dynamic,
        Vector3::repeat(1.0),
    );
    let mut camera = CameraMovement::default();
    *camera.target = rider;
    world.add_pivot(at("Camera", seat + CAMERA_HOME).with_script(camera));
    world.run(6.0);
    world.sender().send_global(PlatformCommand::SetSpeed(3.0));
    world.run(1.0);
    world.sender().send_global(ClockCommand::Pause);
    world.run(0.1);
    world.save(path.to_str().unwrap());
}
