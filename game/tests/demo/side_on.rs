//! The 2D sample, played by its keys.

use crate::support::{World, TICK};
use fyrox::keyboard::KeyCode;
use motionkit::{
    ghost::{GhostCommand, GhostEvent, Medal},
    GhostMove,
};

#[test]
fn the_race_is_won_by_ferry_lift_and_door_and_retry_brings_the_coins_back() {
    let mut world = World::load("data/side_on.rgs");
    let [player, ferry, lift, ghost, coin] =
        ["Player", "Ferry", "Lift", "Ghost", "Coin"].map(|name| world.find(name));
    *world.script_mut::<GhostMove>(ghost).race.save_best = false;
    let (keys, heard) = (world.keys(), world.listen::<GhostEvent>());
    let mut has_jumped = false;
    for _ in 0..(25.0 / TICK) as usize {
        let [right, ferry_right] = [player, ferry].map(|node| -world.position(node).x);
        let waits = ((17.0..25.0).contains(&right) && ferry_right < 24.4 && right > ferry_right)
            || ((36.5..37.5).contains(&right) && world.position(lift).y > 0.8);
        match waits {
            true => keys.up(KeyCode::KeyD),
            false => keys.down(KeyCode::KeyD),
        }
        if right > 9.5 && !std::mem::replace(&mut has_jumped, true) {
            keys.down(KeyCode::Space);
        }
        world.step(TICK);
    }
    let finish = heard.take().into_iter().find_map(|event| match event {
        GhostEvent::RaceFinished { time, medal, .. } => Some((time, medal)),
        _ => None,
    });
    assert!(
        matches!(finish, Some((_, Some(Medal::Gold)))),
        "{finish:?} {}",
        world.position(player)
    );
    assert!(!world.graph()[coin].is_enabled());
    world.send(ghost, GhostCommand::Retry);
    world.run(0.2);
    assert!(world.graph()[coin].is_enabled());
}

#[test]
fn the_spring_throws_the_player_through_the_one_way_deck_and_down_with_jump_leaves_it() {
    let mut world = World::load("data/side_on.rgs");
    let player = world.find("Player");
    let keys = world.keys();
    world.run(3.2);
    keys.down(KeyCode::KeyA);
    world.run(0.55);
    keys.up(KeyCode::KeyA);
    world.run(1.5);
    let on_deck = world.position(player);
    assert!((on_deck.y - 3.6).abs() < 0.01, "{on_deck}");
    keys.down(KeyCode::KeyS);
    keys.tap(KeyCode::Space);
    world.run(0.35);
    assert!(world.position(player).y < 2.6, "{}", world.position(player));
}
