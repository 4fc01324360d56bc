//! Retry gives the same level again.

use super::{level::*, rig::*};
use crate::support::*;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{joint::JointBuilder, node::Node, rigidbody::RigidBodyType::*},
};
use motionkit::{player::PlayerCommand, trigger::*, ClockCommand, MovingPlatform, Trigger};

#[test]
fn retry_restores_a_switch_a_door_coins_and_crates() {
    for dim in DIMS {
        for restarts_with_laps in [true, false] {
            let mut level = Level::course(dim, 1, 1.0);
            let door = level.add_barrier(12.0, restarts_with_laps);
            level.add_switch(6.0, door);
            let coin = level.add_coin(9.0);
            let bridge = level.add_pivot(at("Bridge", ORIGIN).with_enabled(false));
            let lever = doing(When::BodyEnters, Effect::Enable, bridge);
            level.add_trigger(vec3(15.0, 1.0, 0.0), lever);
            let pushed = level.add_crate(27.0);
            let mut times = Vec::new();
            for _ in 0..3 {
                times.push(level.finish());
                assert!(level.is_open(door) && level.is_enabled(bridge));
                assert!(!level.is_enabled(coin) && level.position(pushed).x > 30.0);
                level.retry();
                level.step(TICK);
                assert!(level.is_shut(door) && !level.is_enabled(bridge));
                assert!(level.is_enabled(coin));
                level.assert_at(pushed, vec3(27.0, 0.5, 0.0));
                level.assert_at(level.player, STANDING);
            }
            let is_same = |time: &f64| (time - times[0]).abs() < 1e-3;
            assert!(times.iter().all(is_same), "{dim:?} {times:?}");
        }
    }
}

#[test]
fn a_delay_under_way_does_not_reach_the_next_try() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.0);
        let mut trap = doing(When::BodyEnters, Effect::Respawn, NONE);
        *trap.delay = 2.0;
        level.add_trigger(vec3(20.0, 1.0, 0.0), trap);
        level.walk_to(19.0);
        level.retry();
        level.steer(1.0);
        level.run(3.0);
        assert!(level.position(level.player).x > 14.0, "{dim:?}");
    }
}

#[test]
fn what_happened_before_the_race_began_stays() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.5);
        let recorder = level.recorder;
        level.graph_mut()[recorder].set_enabled(false);
        level.graph_mut().update_hierarchical_data();
        let door = level.add_barrier(12.0, false);
        let actions = [go_to(1, door), Action::new(Effect::Disable, NONE)];
        let key = level.add_trigger(STANDING, Trigger::new(When::BodyEnters, actions));
        let mut starter = doing(When::GameStarts, Effect::Enable, recorder);
        *starter.delay = 1.0;
        level.add_trigger(ORIGIN, starter);
        level.run(1.2);
        let first = level.finish();
        level.retry();
        assert!(level.is_enabled(recorder) && !level.is_enabled(key));
        assert!((level.finish() - first).abs() < 1e-3 && level.is_open(door));
    }
}

#[test]
fn a_trigger_that_a_try_enabled_starts_afresh_in_the_next() {
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let coin = level.add_pivot(at("Coin", ORIGIN));
    let script = doing(When::GameStarts, Effect::Disable, coin);
    let late = level.add_pivot(at("Late", ORIGIN).with_enabled(false).with_script(script));
    let lever = doing(When::BodyEnters, Effect::Enable, late);
    level.add_trigger(vec3(6.0, 1.0, 0.0), lever);
    level.graph_mut().update_hierarchical_data();
    for _ in 0..2 {
        level.run(0.5);
        assert!(level.is_enabled(coin) && !level.is_enabled(late));
        level.walk_to(7.0);
        assert!(!level.is_enabled(coin));
        level.retry();
    }
}

#[test]
fn what_only_the_game_switched_or_made_is_left_to_it() {
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let lamp = level.add_pivot(at("Lamp", ORIGIN));
    level.add_trigger(ORIGIN, doing(When::OnMessage, Effect::Disable, lamp));
    let deleted = level.add_crate(20.0);
    level.run(0.2);
    level.graph_mut()[lamp].set_enabled(false);
    level.graph_mut().remove_node(deleted);
    let debris = level.add_crate(10.0);
    level.run(0.2);
    level.put(debris, vec3(15.0, 0.5, 0.0));
    level.retry();
    assert!(!level.is_enabled(lamp));
    level.assert_at(debris, vec3(15.0, 0.5, 0.0));
}

#[test]
fn a_crate_that_fell_asleep_falls_again() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.0);
        let falling = level.add_crate(20.0);
        level.put(falling, vec3(20.0, 3.0, 0.0));
        for _ in 0..2 {
            level.run(4.0);
            level.assert_at(falling, vec3(20.0, 0.5, 0.0));
            level.retry();
            level.assert_at(falling, vec3(20.0, 3.0, 0.0));
        }
    }
}

#[test]
fn a_trailer_goes_back_with_the_racer_and_another_racer_drives_on() {
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let trailer = level.add_crate(-2.0);
    JointBuilder::new(at("Hitch", vec3(-1.0, 0.5, 0.0)))
        .with_body1(level.player.to_variant())
        .with_body2(trailer.to_variant())
        .build(level.graph_mut());
    let rival = level.add_player(vec3(0.0, 0.8, 3.0));
    level.add_recorder(rival, 1, 0.0);
    level.send(rival, PlayerCommand::Steer(vec3(1.0, 0.0, 0.0)));
    level.walk_to(10.0);
    level.retry();
    level.assert_near(level.position(trailer), vec3(-2.0, 0.5, 0.0), 0.03);
    assert!(level.position(rival).x > 10.0);
}

#[test]
fn retry_follows_a_floating_origin() {
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let pushed = level.add_crate(6.0);
    level.walk_to(8.0);
    let shift = vec3(1000.0, 0.0, 0.0);
    level.shift_origin(shift);
    level.run(0.2);
    level.retry();
    level.assert_at(pushed, vec3(6.0, 0.5, 0.0) + shift);
    level.assert_at(level.player, STANDING + shift);
}

/// A racer that steers and jumps as `seed` says, for 6 s. Returns where everything then is.
fn play(level: &mut Level, seed: u64, watched: &[Handle<Node>]) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..20 {
        level.steer(if random.u8(0..6) == 0 { -0.5 } else { 1.0 });
        if random.u8(0..5) == 0 {
            level.send(level.player, PlayerCommand::Jump);
        }
        level.run(0.3);
    }
    level.steer(0.0);
    let states = watched.iter().flat_map(|&node| {
        let place = level.position(node);
        let enabled = if level.is_enabled(node) { 1.0 } else { 0.0 };
        [place.x, place.y, enabled]
    });
    states.collect()
}

#[test]
fn the_same_inputs_after_retry_give_the_same_run_whatever_came_between() {
    for seed in 0..8 {
        let dim = DIMS[seed as usize % 2];
        let mut level = Level::course(dim, 1, [0.0, 0.5][seed as usize / 2 % 2]);
        let door = level.add_barrier(9.0, seed < 4);
        level.set_speed(door, 1.5);
        let switch = level.add_switch(4.0, door);
        *level.script_mut::<Trigger>(switch).delay = 0.4;
        let wall = level.add_block(dim, at("Wall", vec3(14.0, 2.0, 0.0)), Static, [0.4, 4.0]);
        let opener = doing(When::BodyEnters, Effect::Disable, wall);
        level.add_trigger(vec3(12.0, 1.0, 0.0), opener);
        let watched = [level.player, door, wall, level.add_coin(6.0)];
        level.step(TICK);
        let first = play(&mut level, seed, &watched);
        level.retry();
        play(&mut level, seed + 100, &watched);
        if seed % 3 == 0 {
            level.save_and_load(&format!("same_{seed}"));
            level.run(0.5);
        }
        level.retry();
        let again = play(&mut level, seed, &watched);
        let is_same = first.iter().zip(&again).all(|(a, b)| (a - b).abs() < 0.01);
        assert!(is_same, "seed {seed}: {first:?} {again:?}");
    }
}

#[test]
fn a_ferry_and_the_crate_on_it_take_the_same_course_in_every_try() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.5);
        let mut script = MovingPlatform::default();
        *script.speed = 3.0;
        *script.waypoints = vec![ORIGIN.into(), vec3(12.0, 0.0, 0.0).into()];
        let base = at("Ferry", vec3(10.0, 5.0, 0.0)).with_script(script);
        let ferry = level.add_block(dim, base, KinematicPositionBased, [4.0, 0.5]);
        let cargo = level.add_crate(10.0);
        level.put(cargo, vec3(10.0, 5.75, 0.0));
        level.step(TICK);
        let mut first = None;
        // The later tries begin while it goes out, and while it comes back.
        for seconds_more in [0.3, 3.1, 0.0] {
            level.run(2.0);
            let places = [ferry, cargo].map(|node| level.position(node));
            let wanted = *first.get_or_insert(places);
            level.assert_near(places[0], wanted[0], 1e-3);
            level.assert_near(places[1], wanted[1], 0.01);
            level.run(seconds_more);
            level.retry();
        }
    }
}

#[test]
fn retry_in_a_pause_waits_at_the_start() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.0);
        let door = level.add_barrier(12.0, false);
        level.add_switch(6.0, door);
        let pushed = level.add_crate(18.0);
        level.walk_to(20.0);
        level.sender().send_global(ClockCommand::Pause);
        level.run(0.2);
        level.retry();
        level.run(0.2);
        level.sender().send_global(ClockCommand::Resume);
        level.run(0.2);
        level.assert_at(level.player, STANDING);
        level.assert_at(pushed, vec3(18.0, 0.5, 0.0));
        assert!(level.is_shut(door));
        level.finish();
    }
}

#[test]
fn the_starts_are_where_things_were_placed_after_a_long_first_frame_or_a_slow_load() {
    for dim in DIMS {
        for (ticks, seconds) in [(1, 0.25), (60, TICK)] {
            let mut level = Level::course(dim, 1, 0.0);
            let player = level.player;
            let high = vec3(0.0, 7.0, 0.0);
            level.put(player, high);
            let falling = level.add_crate(20.0);
            level.put(falling, vec3(20.0, 7.0, 0.0));
            level.load_slowly(ticks, seconds);
            level.run(1.5);
            level.retry();
            level.assert_at(player, high);
            level.assert_at(falling, vec3(20.0, 7.0, 0.0));
            level.run(1.5);
            let respawned = level.kill_player();
            level.assert_near(respawned, high, 0.01);
        }
    }
}

#[test]
fn a_race_s_replay_fires_each_replay_trigger_once() {
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let events = [RaceCondition::ReplayStarted, RaceCondition::ReplayFinished];
    let triggers = events.map(|event| {
        let when = When::Race { event, node: NONE };
        level.add_trigger(ORIGIN, Trigger::new(when, []))
    });
    level.finish();
    level.steer(0.0);
    let heard = level.listen::<TriggerEvent>();
    level.send(level.recorder, motionkit::ghost::GhostCommand::WatchReplay);
    level.run(10.0);
    let fired = heard.take().into_iter().filter_map(|event| match event {
        TriggerEvent::Fired { trigger, .. } => Some(trigger),
        _ => None,
    });
    assert_eq!(fired.collect::<Vec<_>>(), triggers);
}
