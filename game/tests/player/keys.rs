//! The keyboard, and the camera that gives its keys their directions.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    gui::{key::KeyBinding, message::KeyCode as UiKey},
    keyboard::KeyCode::{self, *},
    scene::camera::CameraBuilder,
};

/// Its velocity while `held` are down.
fn velocity(game: &mut Game, keys: &Keys, held: &[KeyCode]) -> Vector3<f32> {
    held.iter().for_each(|&key| keys.down(key));
    game.world.run(0.4);
    let before = game.feet();
    game.world.step(TICK);
    held.iter().for_each(|&key| keys.up(key));
    ((game.feet() - before) / TICK).map(|it| (it * 10.0).round() / 10.0)
}

#[test]
fn keys_go_by_the_camera_that_is_on_even_when_it_looks_straight_down() {
    for pitch in [20.0_f32, 90.0] {
        let mut game = Game::on_floor(Kind::Capsule, 60.0);
        let keys = game.world.keys();
        let graph = game.world.graph_mut();
        CameraBuilder::new(at("Off", Vector3::zeros()))
            .enabled(false)
            .build(graph);
        let camera = CameraBuilder::new(at("Looks along X", Vector3::zeros())).build(graph);
        let turn =
            |axis, degrees: f32| UnitQuaternion::from_axis_angle(&axis, degrees.to_radians());
        graph[camera].set_rotation(turn(Vector3::y_axis(), 90.0) * turn(Vector3::x_axis(), pitch));
        assert_eq!(velocity(&mut game, &keys, &[KeyW]), vec3(5.0, 0.0, 0.0));
        assert_eq!(
            velocity(&mut game, &keys, &[ArrowRight]),
            vec3(0.0, 0.0, 5.0)
        );
        assert_eq!(
            velocity(&mut game, &keys, &[KeyS, KeyA]),
            vec3(-3.5, 0.0, -3.5)
        );
        assert_eq!(velocity(&mut game, &keys, &[KeyW, KeyS]), Vector3::zeros());
    }
}

#[test]
fn in_2d_right_is_the_right_of_the_screen_and_keys_can_be_changed() {
    let mut game = Game::on_floor(Kind::FlatBox, 60.0);
    let keys = game.world.keys();
    assert_eq!(
        velocity(&mut game, &keys, &[KeyD, KeyW]),
        vec3(-5.0, 0.0, 0.0)
    );
    game.set(|player| {
        *player.keys.left = KeyBinding::Some(UiKey::KeyJ);
        *player.keys.arrows = false;
    });
    assert_eq!(
        velocity(&mut game, &keys, &[KeyA, ArrowLeft]),
        Vector3::zeros()
    );
    assert_eq!(velocity(&mut game, &keys, &[KeyJ]), vec3(5.0, 0.0, 0.0));
}

#[test]
fn a_tap_within_one_slow_frame_is_not_lost() {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    let keys = game.world.keys();
    game.world.step(TICK);
    keys.tap(KeyW);
    game.world.run(1.0);
    assert!((0.4..0.8).contains(&game.feet().z), "{}", game.feet());
    keys.tap(Space);
    let highest = game.highest(&[TICK]);
    assert!((0.4..0.72).contains(&highest), "{highest}");
}

#[test]
fn a_tap_jumps_less_than_six_tenths_as_high_as_a_held_key() {
    let mut checks = Checks::default();
    for kind in KINDS {
        for rate in RATES {
            let mut game = Game::on_floor(kind, 60.0);
            let keys = game.world.keys();
            game.world.step(TICK);
            for (seconds, bounds) in [(0.04, 0.4..0.72), (0.12, 0.4..0.72), (0.6, 1.188..1.212)] {
                keys.down(Space);
                let (_, held) = game.run_at(rate, seconds);
                keys.up(Space);
                let (_, released) = game.run_at(rate, 0.8);
                checks.within((kind, rate, seconds), held.max(released), bounds);
            }
        }
    }
}
