//! Jumping up through a one-way deck, and dropping back through it.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::algebra::Vector3, keyboard::KeyCode,
    scene::rigidbody::RigidBodyType::KinematicPositionBased,
};
use motionkit::MovingPlatform;

#[test]
fn it_jumps_up_through_a_deck_and_drops_through_with_down_and_jump() {
    for kind in KINDS {
        for stroke in [0.0, 2.0] {
            println!("{kind:?}, a stroke of {stroke} m");
            let mut game = Game::bare(kind, Vector3::zeros());
            let keys = game.world.keys();
            game.add_ground(-60.0, 60.0, 0.0);
            let mut script = MovingPlatform::default();
            script.waypoints[1].position.x = stroke;
            *script.riders.one_way = true;
            let base = at("Deck", vec3(0.0, 0.9, 0.0)).with_script(script);
            game.world
                .add_block(game.dim, base, KinematicPositionBased, [20.0, 0.2]);
            game.world.run(0.3);
            assert!(game.feet().norm() < 0.01);

            game.jump();
            game.world.run(1.5);
            assert!((game.feet().y - 1.0).abs() < 0.01 && game.is_grounded());

            keys.down(KeyCode::KeyS);
            keys.tap(KeyCode::Space);
            game.world.step(TICK);
            keys.up(KeyCode::KeyS);
            assert!(game.highest(&[TICK]) < 1.01);
            assert!(game.feet().y.abs() < 0.01);

            // On firm ground the same keys jump.
            keys.down(KeyCode::ArrowDown);
            keys.down(KeyCode::Space);
            assert!(game.highest(&[TICK]) > 1.0);
        }
    }
}
