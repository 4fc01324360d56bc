//! A player who steers by the view, while the view turns.

use super::{
    stage::*,
    support::{at, vec3, Keys, TICK},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    keyboard::KeyCode::{self, KeyA, KeyD, KeyS, KeyW},
    scene::{camera::CameraBuilder, collider::ColliderShape, rigidbody::RigidBodyType},
};
use motionkit::{
    camera::{CameraCommand, OffsetFrame, ViewNode, ViewOffset, ZoneView},
    input_support::{hear_key, hear_pad, KeyChange, PadButton, PadState},
    trigger::{Action, Effect, When},
    PlayerController, Trigger,
};

/// Degrees. The default lag carries the view two degrees past its place, and back.
const HALF_TURN: f32 = 182.5;

fn turning_frames() -> [OffsetFrame; 2] {
    [
        OffsetFrame::Heading(Default::default()),
        OffsetFrame::Travel(Default::default()),
    ]
}

fn game_of(shape: ColliderShape, frame: OffsetFrame) -> (Stage, Keys) {
    let mut stage = Stage::following(|world| {
        let base = at("Player", vec3(0.0, 0.8, 0.0)).with_tag("Player".into());
        let base = base.with_script(PlayerController::default());
        world.add_body(base, RigidBodyType::Dynamic, shape)
    });
    *stage.script().follow.frame = frame;
    let keys = stage.world.keys();
    stage.world.run(0.5);
    (stage, keys)
}

fn game(frame: OffsetFrame) -> (Stage, Keys) {
    game_of(ColliderShape::capsule_y(0.4, 0.4), frame)
}

/// The player's level move, and the widest angle that the view swept meanwhile, in degrees.
fn run(stage: &mut Stage, seconds: f32) -> (Vector3<f32>, f32) {
    let from = stage.world.position(stage.target);
    let mut last = stage.facing();
    let mut turned = 0.0;
    let turns = stage.wait(seconds, |stage| {
        let turn = stage.facing() - std::mem::replace(&mut last, stage.facing());
        turned += (turn + 180.0).rem_euclid(360.0) - 180.0;
        turned
    });
    let swept = most(turns.clone()).max(0.0) - least(turns).min(0.0);
    let moved = stage.world.position(stage.target) - from;
    (vec3(moved.x, 0.0, moved.z), swept)
}

#[track_caller]
fn assert_runs_along(stage: &mut Stage, degrees: f32) {
    run(stage, 0.3);
    assert_near(run(stage, 0.4).0, yaw(degrees) * Vector3::z() * 2.0, 0.06);
}

#[test]
fn a_held_key_runs_in_a_line_while_the_view_comes_round() {
    let cases: [(&[KeyCode], f32); 3] = [(&[KeyS], 180.0), (&[KeyA], 90.0), (&[KeyW, KeyD], -45.0)];
    for frame in turning_frames() {
        for (held, degrees) in cases {
            let (mut stage, keys) = game(frame.clone());
            held.iter().for_each(|key| keys.down(*key));
            let (moved, turned) = run(&mut stage, 3.0);
            println!("{frame:?}, {held:?}: {} m, {turned}°", moved.norm());
            // Getting up to speed takes 0.3 m of the 15.
            assert_near(moved, yaw(degrees) * Vector3::z() * 14.7, 0.1);
            assert!(turned <= HALF_TURN, "{frame:?}, {held:?}: {turned}°");
        }
    }
}

#[test]
fn a_ball_rolls_back_in_a_line() {
    let [_, travel] = turning_frames();
    let (mut stage, keys) = game_of(ColliderShape::ball(0.5), travel);
    keys.down(KeyS);
    let (moved, turned) = run(&mut stage, 3.0);
    assert!(moved.z < -10.0 && moved.x.abs() < 0.01, "{moved:?}");
    assert!(turned <= HALF_TURN, "{turned}°");
}

#[test]
fn a_held_key_keeps_its_way_into_a_zone_that_faces_back() {
    for (blend, is_fixed) in [(0.0, false), (1.0, false), (0.0, true), (1.0, true)] {
        let (mut stage, keys) = game(OffsetFrame::World);
        let mut offset = ViewOffset::default();
        offset.offset = vec3(0.0, 2.0, 6.0);
        let mut fixed = ViewNode::default();
        fixed.node = stage.world.add_pivot(at("View", vec3(0.0, 3.0, 50.0)));
        stage.world.graph_mut()[fixed.node].set_rotation(yaw(180.0));
        stage.zone(vec3(0.0, 1.0, 24.0), Vector3::repeat(40.0), |zone| {
            *zone.blend = blend;
            *zone.view = if is_fixed {
                ZoneView::Node(fixed)
            } else {
                ZoneView::Offset(offset)
            };
        });
        keys.down(KeyW);
        assert_near(run(&mut stage, 4.0).0, vec3(0.0, 0.0, 19.7), 0.1);
        assert!(stage.facing().abs() > 179.0, "{}", stage.facing());

        keys.up(KeyW);
        stage.world.step(TICK);
        keys.down(KeyW);
        assert_runs_along(&mut stage, 180.0);
    }
}

#[test]
fn the_players_own_orbit_steers_and_the_view_goes_no_further() {
    for frame in turning_frames().into_iter().chain([OffsetFrame::World]) {
        for is_running in [true, false] {
            let (mut stage, keys) = game(frame.clone());
            *stage.script().smooth = 8.0;
            if is_running {
                keys.down(KeyW);
            }
            for _ in 0..45 {
                stage.orbit(2.0, 0.0);
                stage.world.step(TICK);
            }
            stage.world.run(1.0);
            keys.down(KeyW);
            assert_runs_along(&mut stage, 90.0);
            assert!(
                (stage.facing() - 90.0).abs() < 1.5,
                "{frame:?}: {}",
                stage.facing()
            );
        }
    }
}

#[test]
fn a_held_key_keeps_its_way_as_the_view_returns_home_or_is_recentred() {
    let (mut stage, keys) = game(OffsetFrame::World);
    stage.orbit(90.0, 0.0);
    stage.world.run(1.0);
    keys.down(KeyW);
    stage.world.run(7.0);
    assert!(stage.facing() < 30.0, "{}", stage.facing());
    assert_runs_along(&mut stage, 90.0);
    stage.send(CameraCommand::Recentre);
    stage.world.run(1.0);
    assert_runs_along(&mut stage, 90.0);
}

#[test]
fn after_a_respawn_a_held_key_goes_by_the_new_view() {
    let (mut stage, keys) = game(OffsetFrame::World);
    let respawn = Action::new(Effect::Respawn, Handle::NONE);
    let pit = at("Pit", vec3(8.0, 0.8, 0.0)).with_script(Trigger::new(When::BodyEnters, [respawn]));
    stage.world.add_pivot(pit);
    stage.orbit(90.0, 0.0);
    stage.world.run(1.0);
    keys.down(KeyW);
    stage.world.run(2.0);
    assert_runs_along(&mut stage, 0.0);
}

#[test]
fn a_camera_of_the_games_own_steers_as_it_turns_but_not_by_a_cut() {
    let (mut stage, keys) = game(OffsetFrame::World);
    stage.world.graph_mut().remove_node(stage.camera);
    let graph = stage.world.graph_mut();
    stage.camera = CameraBuilder::new(at("Own", START)).build(graph).to_base();
    keys.down(KeyW);
    stage.world.run(0.2);
    stage.world.graph_mut()[stage.camera].set_rotation(yaw(40.0));
    assert_runs_along(&mut stage, 40.0);

    let graph = stage.world.graph_mut();
    graph[stage.camera].set_enabled(false);
    let other = CameraBuilder::new(at("Other", START)).build(graph);
    graph[other].set_rotation(yaw(-120.0));
    assert_runs_along(&mut stage, 40.0);
}

#[test]
fn a_stick_that_is_held_back_runs_in_a_line_though_the_thumb_trembles() {
    for frame in turning_frames() {
        let (mut stage, _) = game(frame);
        for tick in 0..180 {
            let left_stick = Vector2::new(0.03 * (tick as f32).sin(), -1.0);
            hear_pad(
                0,
                Some(PadState {
                    left_stick,
                    ..PadState::default()
                }),
            );
            stage.world.step(TICK);
        }
        hear_pad(0, None);
        assert_near(
            stage.world.position(stage.target),
            vec3(0.0, 0.8, -14.7),
            0.3,
        );
    }
}

#[test]
fn a_key_and_the_right_sticks_click_recentre() {
    for by_pad in [false, true] {
        let (mut stage, _) = game(OffsetFrame::World);
        *stage.script().orbit.enabled = true;
        stage.orbit(120.0, 20.0);
        stage.world.run(1.0);
        for is_down in [true, false] {
            if by_pad {
                let buttons = Vec::from_iter(is_down.then_some(PadButton::RightStick));
                hear_pad(
                    0,
                    Some(PadState {
                        buttons,
                        ..PadState::default()
                    }),
                );
            } else {
                let change = KeyChange {
                    place: KeyCode::KeyC,
                    typed: None,
                    is_down,
                    was_down: false,
                };
                hear_key(change, stage.world.engine.elapsed_time());
            }
        }
        stage.world.run(0.5);
        hear_pad(0, None);
        assert_near(stage.offset(), home(), 0.02);
    }
}
