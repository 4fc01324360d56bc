//! What must hold in every sample.

use super::{
    autopilot::{player, Pilot},
    hands::Hands,
    kart_driver::{drive_race, Style},
};
use crate::{
    input::game::UPRIGHT,
    support::{vec3, World},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
    },
    event::TouchPhase,
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension},
};
use motionkit::{
    ghost::RacePhase,
    input::Device,
    input_support::{hear_pad, PadState},
};

const IN_3D: [&str; 8] = [
    "scene",
    "kart",
    "sprint",
    "platforms",
    "camera_course",
    "ghost",
    "robot",
    "camera_rooms",
];
const IN_2D: [&str; 2] = ["side_on", "camera_2d"];

pub fn play_to_the_end(name: &str, hands: &mut Hands) {
    let pass = |hands: &mut Hands, points: &[[f32; 2]]| {
        for &[x, z] in points {
            hands.pass(vec3(x, 0.0, z), 1.0);
        }
    };
    let quay_in_2d = vec3(2.3, 0.0, 0.0);
    match name {
        "scene" => hands.play_demo(),
        "kart" => drive_race(hands, Style::Drifting),
        "sprint" => hands.finish(vec3(0.0, 0.0, 23.0), 1.0),
        "platforms" => {
            let (bottom, top) = (vec3(4.55, 0.0, 14.0), vec3(4.55, 4.0, 14.0));
            hands.ride(&["Step-on lift"], vec3(-3.0, 0.0, 0.0), bottom, top);
            pass(hands, &[[8.5, 14.0]]);
            assert!(hands.position("Marble").y > 4.0);
        }
        "camera_course" => {
            pass(hands, &[[0.5, 9.0], [-3.0, 10.0], [0.5, 15.0], [0.0, 21.0]]);
            pass(
                hands,
                &[
                    [0.0, 40.0],
                    [0.0, 50.0],
                    [0.0, 74.0],
                    [-5.0, 75.0],
                    [-5.0, 69.5],
                ],
            );
        }
        "ghost" | "robot" => {
            pass(
                hands,
                &[
                    [-7.5, -4.5],
                    [-7.5, 4.5],
                    [7.5, 4.5],
                    [7.5, -4.5],
                    [-3.0, -4.5],
                ],
            );
            assert!(hands.ghost_move().best().is_some());
        }
        "camera_rooms" => pass(hands, &[[0.0, 14.0], [0.0, 28.0], [0.0, 46.0]]),
        "side_on" => {
            hands.ride(
                &["Ferry"],
                quay_in_2d,
                vec3(-17.5, 0.7, 0.0),
                vec3(-24.5, 0.7, 0.0),
            );
            hands.ride(
                &["Lift"],
                quay_in_2d,
                vec3(-39.5, 0.7, 0.0),
                vec3(-39.5, 4.7, 0.0),
            );
            hands.finish(vec3(-57.0, 0.0, 0.0), 1.0);
        }
        "camera_2d" => {
            for step in [-8.0, -18.0, -21.0] {
                pass(hands, &[[step + 0.5, 0.0]]);
                hands.hold(Vector2::zeros(), 0.7);
                hands.wants_jump = true;
                pass(hands, &[[step - 1.5, 0.0]]);
                hands.wants_jump = false;
            }
            let (bottom, top) = (vec3(-45.95, -0.15, 0.0), vec3(-45.95, 14.1, 0.0));
            hands.ride(&["Lift"], vec3(3.0, 0.0, 0.0), bottom, top);
            pass(hands, &[[-72.0, 0.0]]);
        }
        _ => panic!("no route through {name}"),
    }
    if matches!(name, "scene" | "sprint" | "side_on") {
        let race = hands.ghost_move().race_status().unwrap();
        assert_eq!(race.phase, RacePhase::Finished, "{name}");
    }
}

fn assert_player_is_in_view(world: &World, name: &str) {
    let place = world.position(player(world));
    let camera = world.graph()[world.find("Camera")].as_camera();
    // Either side will do, since a 2D room's view ends at the doorway that the player straddles.
    let is_in_view = [-0.2, 0.2].into_iter().any(|side| {
        let point = place + camera.side_vector() * side;
        let clip = camera.view_projection_matrix() * point.push(1.0);
        clip.xy().amax() < clip.w
    });
    assert!(is_in_view, "{name} loses its player at {place:?}");
}

fn play_every_sample_on_a_phone(device: Device) {
    for name in IN_3D.into_iter().chain(IN_2D) {
        let mut hands = Hands::new(name, device);
        let world = &mut hands.game.world;
        // With no real window, the scene's render target gives the picture its shape.
        let picture = TextureResource::new_render_target(UPRIGHT.x as u32, UPRIGHT.y as u32);
        world.engine.scenes[world.scene]
            .rendering_options
            .render_target = Some(picture);
        hands.watch = Box::new(move |world| assert_player_is_in_view(world, name));
        play_to_the_end(name, &mut hands);
    }
}

#[test]
fn every_sample_is_finished_by_touch_with_its_player_in_a_phones_view() {
    play_every_sample_on_a_phone(Device::Touch);
}

#[test]
fn every_sample_is_finished_by_gamepad_with_its_player_in_a_phones_view() {
    play_every_sample_on_a_phone(Device::Gamepad);
}

#[test]
fn every_3d_sample_is_orbited_by_the_right_stick_and_by_a_finger() {
    for name in IN_3D {
        let game = &mut Hands::new(name, Device::Gamepad).game;
        let camera = game.world.find("Camera");
        let home = game.view(camera).x;
        let pad = PadState {
            right_stick: Vector2::x(),
            ..PadState::default()
        };
        hear_pad(0, Some(pad));
        game.run(0.4);
        hear_pad(0, None);
        game.run(0.3);
        let by_stick = game.view(camera).x;
        assert!(home - by_stick > 30.0, "{name}: {home}° to {by_stick}°");

        game.touch(1, TouchPhase::Started, Vector2::new(300.0, 300.0));
        game.touch(1, TouchPhase::Moved, Vector2::new(150.0, 300.0));
        game.run(0.3);
        let by_finger = game.view(camera).x;
        assert!(
            by_finger - by_stick > 20.0,
            "{name}: {by_stick}° to {by_finger}°"
        );
    }
}

#[test]
fn a_player_that_leaves_any_sample_respawns() {
    for name in IN_3D.into_iter().chain(IN_2D) {
        let mut hands = Hands::new(name, Device::Keyboard);
        hands.hold(Vector2::zeros(), 3.0);
        let world = &mut hands.game.world;
        let player = player(world);
        let start = world.position(player);
        world.graph_mut()[player].set_position(vec3(100.0, 3.0, 0.0));
        world.run(3.0);
        assert!((world.position(player) - start).norm() < 0.1, "{name}");
    }
}

#[test]
fn the_robot_faces_the_way_that_it_runs() {
    let mut hands = Hands::new("robot", Device::Keyboard);
    for stick in [Vector2::y(), Vector2::x(), -Vector2::y()] {
        hands.hold(stick, 0.25);
        let before = hands.position("Robot");
        hands.hold(stick, 0.1);
        let way = hands.position("Robot") - before;
        let gaze = hands.position("Visor") - hands.position("Head");
        let error = gaze.xz().angle(&way.xz()).to_degrees();
        assert!(way.norm() > 0.3 && error < 5.0, "{error}°");
    }
}

#[test]
fn the_player_of_the_2d_rooms_stands_out_from_each_backdrop() {
    let world = World::load("data/camera_2d.rgs");
    let color_of = |name| -> Vector3<f32> {
        let graph = world.graph();
        let (_, look) = graph.find_by_name(world.find(name), "Look").unwrap();
        Color::linear_to_srgb(look.as_rectangle().color()).as_frgb()
    };
    for room in ["Hall", "Shaft", "Attic"] {
        let distance = (color_of("Player") - color_of(room)).norm();
        assert!(distance > 0.5, "{room}: {distance}");
    }
}
