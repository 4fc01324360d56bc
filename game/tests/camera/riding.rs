//! Following what the package's other scripts move, with one tick in seven three times as long.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{core::algebra::Vector3, scene::rigidbody::RigidBodyType};
use motionkit::{camera::CameraCommand, ghost::GhostCommand, GhostMove, MovingPlatform};

fn assert_steady(stage: &mut Stage) {
    let mut offsets = Vec::new();
    for tick in 0..500 {
        stage
            .world
            .step(if tick % 7 == 6 { 3.0 * TICK } else { TICK });
        offsets.push(stage.offset());
    }
    assert!(stage.drawn(stage.target).x > 20.0);
    assert!(
        longest_step(&offsets[300..]) < 1e-3,
        "{}",
        longest_step(&offsets[300..])
    );
}

#[test]
fn it_is_steady_behind_a_platform_and_its_riders() {
    for kind in [
        None,
        Some(RigidBodyType::Dynamic),
        Some(RigidBodyType::KinematicPositionBased),
    ] {
        let mut stage = Stage::following(|world| {
            let mut platform = MovingPlatform::default();
            *platform.speed = 2.5;
            *platform.waypoints = vec![Vector3::zeros().into(), vec3(200.0, 0.0, 0.0).into()];
            let deck = at("Deck", vec3(0.0, 0.75, 0.0)).with_script(platform);
            let deck = world.add_box(
                deck,
                RigidBodyType::KinematicPositionBased,
                vec3(4.0, 0.5, 4.0),
            );
            kind.map_or(deck, |kind| {
                world.add_box(at("Rider", START), kind, Vector3::repeat(1.0))
            })
        });
        assert_steady(&mut stage);
    }
}

#[test]
fn it_is_steady_behind_a_ghost() {
    let mut stage = Stage::new();
    let ghost = stage.world.add_pivot(at("Ghost", START));
    let mut recorder = GhostMove::default();
    (*recorder.target, *recorder.ghost) = (stage.target, ghost);
    let recorder = stage
        .world
        .add_pivot(at("Recorder", START).with_script(recorder));
    stage.world.send(recorder, GhostCommand::Record);
    stage.walk(vec3(2.5, 0.0, 0.0), 15.0, |_| ());
    stage.world.send(recorder, GhostCommand::Stop);
    stage.world.send(recorder, GhostCommand::Play);
    let follow = CameraCommand::Follow {
        target: ghost,
        blend_seconds: 0.0,
    };
    stage.world.send(stage.camera, follow);
    stage.target = ghost;
    assert_steady(&mut stage);
}
