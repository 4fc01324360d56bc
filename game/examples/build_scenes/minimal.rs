//! The three scripts and nothing of the demo: a ferry carries a crate, a camera follows it, and a
//! ghost replays it.

use crate::kit::{at, vec3, Kit, AMBER, BRICK, WHITE};
use fyrox::scene::{mesh::surface, rigidbody::RigidBodyType, Scene};
use motionkit::{CameraMovement, GhostMove, MovingPlatform};

pub fn build() -> Scene {
    let mut kit = Kit::new();
    let ferry = at("Ferry", vec3(0.0, -0.25, 0.0)).with_script(MovingPlatform::default());
    kit.block(
        ferry,
        RigidBodyType::KinematicPositionBased,
        vec3(4.0, 0.5, 4.0),
        AMBER,
    );
    let start = vec3(0.0, 0.5, 0.0);
    let mut ghost = GhostMove::default();
    *ghost.ghost = kit.mesh(at("Double", start), &surface::CUBE, WHITE);
    let rider = at("Crate", start)
        .with_tag("Player".into())
        .with_script(ghost);
    kit.block(rider, RigidBodyType::Dynamic, vec3(1.0, 1.0, 1.0), BRICK);
    let camera = at("Camera", vec3(0.0, 3.0, -7.0)).with_script(CameraMovement::default());
    kit.camera(camera, start);
    kit.scene
}
