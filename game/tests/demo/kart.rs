//! The kart sample: a controller of the game's own, among our scripts.

use super::{
    autopilot::Pilot,
    hands::Hands,
    kart_driver::{drive_race, drive_until, Style},
};
use crate::support::{at, vec3, velocity_of, TICK};
use fyrox::{
    core::algebra::{Vector2, Vector3},
    scene::rigidbody::RigidBodyType,
};
use motionkit::{
    ghost::{GhostCommand, GhostEvent, Medal},
    input::Device,
    platform::PlatformEvent,
    trigger::TriggerEvent,
    ClockCommand,
};

const AHEAD: Vector2<f32> = Vector2::new(0.0, 1.0);

fn speed(hands: &Hands) -> f32 {
    let world = hands.world();
    velocity_of(world.graph(), world.find("Kart")).xz().norm()
}

fn forward(hands: &Hands) -> Vector3<f32> {
    let world = hands.world();
    world.pose(world.find("Kart")).rotation * Vector3::z()
}

/// The kart at rest at `place`, facing +Z, once the countdown is over.
fn parked_at(place: Vector3<f32>) -> Hands {
    let mut hands = Hands::new("kart", Device::Keyboard);
    hands.hold(Vector2::zeros(), 3.0);
    let world = &mut hands.game.world;
    let yard = at("Yard", vec3(600.0, -0.5, 0.0));
    world.add_box(yard, RigidBodyType::Static, vec3(400.0, 1.0, 400.0));
    let kart = world.find("Kart");
    world.graph_mut()[kart].set_position(place);
    hands.hold(Vector2::zeros(), 0.2);
    hands
}

/// On open ground, far from the island.
fn in_the_yard() -> Hands {
    parked_at(vec3(600.0, 0.0, 0.0))
}

fn race(hands: &mut Hands, style: Style) -> (f64, Option<Medal>) {
    let heard = hands.game.world.listen::<GhostEvent>();
    drive_race(hands, style);
    let result = heard.take().into_iter().find_map(|event| match event {
        GhostEvent::RaceFinished { time, medal, .. } => Some((time, medal)),
        _ => None,
    });
    result.unwrap()
}

#[test]
fn drifting_wins_gold_and_beats_the_rival_on_every_device() {
    for device in [Device::Keyboard, Device::Gamepad, Device::Touch] {
        let mut hands = Hands::new("kart", device);
        let rides = hands.game.world.listen::<PlatformEvent>();
        let (time, medal) = race(&mut hands, Style::Drifting);
        assert_eq!(medal, Some(Medal::Gold), "{time} s by {device:?}");
        let rival = hands.ghost_move().racing_against().unwrap();
        assert_eq!(rival.name(), "Rival");
        assert!(time < rival.time());
        let rides = rides.take();
        let boardings = rides
            .iter()
            .filter(|it| matches!(it, PlatformEvent::RiderOn { .. }));
        assert_eq!(boardings.count(), 3);
    }
}

#[test]
fn the_rival_is_a_steady_race_of_this_track_which_wins_silver() {
    let mut hands = Hands::new("kart", Device::Gamepad);
    let (time, medal) = race(&mut hands, Style::Steady);
    assert_eq!(medal, Some(Medal::Silver), "{time} s");
    let rival = hands.ghost_move().racing_against().unwrap();
    assert!((time - rival.time()).abs() < 0.5, "{time} s");
    assert_eq!(rival.ghost.splits().len(), 3);
}

#[test]
fn steering_on_the_grid_does_nothing_and_retry_forgets_a_drift() {
    let mut hands = Hands::new("kart", Device::Keyboard);
    let start = hands.position("Kart");
    for _ in 0..2 {
        hands.hold(Vector2::new(1.0, 1.0), 2.0);
        hands.hold(Vector2::zeros(), 1.5);
        assert!((hands.position("Kart") - start).norm() < 0.05);
        assert!(forward(&hands).angle(&Vector3::z()) < 0.02);

        hands.hold(AHEAD, 1.0);
        hands.wants_jump = true;
        hands.hold(Vector2::new(1.0, 1.0), 0.3);
        hands.hold(Vector2::new(-1.0, 1.0), 0.5);
        assert!(hands.world().graph()[hands.world().find("Sparks")].visibility());
        let world = hands.world();
        world.send(world.find("Ghost"), GhostCommand::Retry);
        hands.wants_jump = false;
    }
}

#[test]
fn a_long_drift_ends_in_a_boost_and_a_short_one_does_not() {
    let speed_after_drifting = |seconds| {
        let mut hands = in_the_yard();
        hands.hold(AHEAD, 5.0);
        hands.wants_jump = true;
        hands.hold(Vector2::new(1.0, 1.0), seconds);
        hands.wants_jump = false;
        hands.hold(AHEAD, 0.7);
        speed(&hands)
    };
    assert!(speed_after_drifting(0.3) < 20.0);
    assert!(speed_after_drifting(1.0) > 25.0);
}

#[test]
fn the_heading_never_jumps_in_a_hundred_seconds_of_circles() {
    let mut hands = in_the_yard();
    let mut turned = 0.0;
    for _ in 0..(100.0 / TICK) as usize {
        let before = forward(&hands);
        hands.push(Vector2::new(1.0, 1.0));
        let turn = forward(&hands).angle(&before).to_degrees();
        assert!(turn < 3.5, "{turn}° from {before:?}");
        turned += turn;
    }
    assert!((7900.0..8010.0).contains(&turned), "{turned}°");
}

#[test]
fn a_kart_that_falls_short_of_the_jump_respawns_with_room_to_make_it() {
    let mut hands = Hands::new("kart", Device::Keyboard);
    let heard = hands.game.world.listen::<TriggerEvent>();
    let respawned = move || {
        let events = heard.take();
        events
            .iter()
            .any(|it| matches!(it, TriggerEvent::Respawned { .. }))
    };
    drive_until(&mut hands, Style::Steady, |it| it.position("Kart").x > 15.0);
    let kart = hands.world().find("Kart");
    let body = hands.game.world.graph_mut()[kart].as_rigid_body_mut();
    body.set_lin_vel(vec3(6.0, 0.0, 0.0));
    while !respawned() {
        hands.push(Vector2::zeros());
    }
    hands.hold(Vector2::zeros(), 0.5);
    let gate = hands.position("Checkpoint 1");
    assert!((hands.position("Kart") - gate).xz().norm() < 3.0);
    assert!(forward(&hands).angle(&Vector3::x()) < 0.02);
    hands.hold(AHEAD, 3.5);
    assert!(hands.position("Kart").x > 35.0 && !respawned());
}

#[test]
fn a_kart_with_its_nose_against_a_wall_can_turn_away() {
    let mut hands = parked_at(vec3(40.0, 3.5, 14.0));
    hands.hold(AHEAD, 3.0);
    assert!(speed(&hands) < 1.0);
    hands.hold(Vector2::new(-1.0, 1.0), 1.3);
    hands.hold(AHEAD, 0.5);
    assert!(speed(&hands) > 8.0, "{}", speed(&hands));
}

#[test]
fn a_pause_stores_no_steering_or_speed() {
    let mut hands = in_the_yard();
    hands.hold(AHEAD, 1.0);
    hands.world().sender().send_global(ClockCommand::Pause);
    hands.hold(AHEAD, 0.1);
    let before = (speed(&hands), forward(&hands));
    hands.hold(Vector2::new(1.0, 1.0), 2.0);
    assert_eq!((speed(&hands), forward(&hands)), before);
}
