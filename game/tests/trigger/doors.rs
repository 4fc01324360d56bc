//! A door and its switches agree, whatever laps begin.

use super::{level::*, rig::*};
use crate::support::*;
use motionkit::{trigger::*, Trigger};

/// Puts the player before the start line again, as after a finish.
fn go_back(level: &mut Level) {
    level.world.put(level.player, STANDING);
    level.run(0.1);
}

#[test]
fn a_door_stays_open_through_a_lap_s_start_while_its_plate_is_held() {
    for dim in DIMS {
        let mut level = Level::course(dim, 0, 0.0);
        let door = level.add_barrier(20.0, true);
        level.add_plate(15.0, door);
        let weight = level.add_crate(15.0);
        level.run(1.0);
        level.steer(1.0);
        for _ in 0..90 {
            level.step(TICK);
            assert!(level.is_open(door), "{dim:?}");
        }
        level.put(weight, vec3(35.0, 0.5, 0.0));
        level.run(0.6);
        assert!(level.is_shut(door), "{dim:?}");
    }
}

#[test]
fn a_door_stays_open_while_any_of_its_plates_is_held() {
    for dim in DIMS {
        for (press, release) in [
            (
                Effect::PlatformGoTo { waypoint: 1 },
                Effect::PlatformGoTo { waypoint: 0 },
            ),
            (Effect::PlatformStart, Effect::PlatformReverse),
        ] {
            let mut level = Level::with_floor(dim);
            let door = level.add_barrier(20.0, false);
            for x in [4.0, 15.0] {
                let on_release = vec![Action::new(release.clone(), door)];
                let mut plate = doing(When::Held { on_release }, press.clone(), door);
                plate.tag.clear();
                level.add_trigger(vec3(x, 1.0, 0.0), plate);
            }
            let weight = level.add_crate(15.0);
            level.run(1.0);
            level.save_and_load("plates");
            level.steer(1.0);
            for _ in 0..120 {
                level.step(TICK);
                assert!(level.is_open(door), "{dim:?} {press:?}");
            }
            level.put(weight, vec3(35.0, 0.5, 0.0));
            level.run(0.6);
            assert!(level.is_shut(door), "{dim:?} {press:?}");
        }
    }
}

#[test]
fn a_lift_goes_back_to_the_floor_of_the_plate_that_is_still_held() {
    let mut level = Level::with_floor(Dim::Three);
    let lift = level.add_barrier(20.0, false);
    let on_release = vec![go_to(0, lift)];
    let down = Trigger::new(When::Held { on_release }, [go_to(0, lift)]);
    level.add_trigger(vec3(4.0, 1.0, 0.0), down);
    level.add_plate(15.0, lift);
    level.add_crate(15.0);
    level.run(1.0);
    level.walk_to(4.0);
    assert!(level.is_shut(lift));
    level.walk_to(8.0);
    assert!(level.is_open(lift));
}

#[test]
fn a_new_lap_shuts_the_door_and_gives_back_the_switch_or_key_that_opened_it() {
    for dim in DIMS {
        for kind in ["switch", "key", "relay"] {
            let mut level = Level::course(dim, 0, 0.0);
            let door = level.add_barrier(12.0, true);
            let switch = level.add_switch(7.0, door);
            let relay = level.add_trigger(ORIGIN, Trigger::new(When::OnMessage, [go_to(1, door)]));
            let script = level.script_mut::<Trigger>(switch);
            match kind {
                "key" => {
                    *script.once = false;
                    script.actions.push(Action::new(Effect::Disable, NONE));
                }
                "relay" => *script.actions = vec![Action::new(Effect::Fire, relay)],
                _ => {}
            }
            let coin = level.add_coin(9.0);
            for lap in 0..3 {
                level.walk_to(3.0);
                assert!(level.is_shut(door) && level.is_enabled(switch), "{kind}");
                assert_eq!(level.is_enabled(coin), lap == 0);
                level.walk_to(31.0);
                go_back(&mut level);
            }
        }
    }
}

#[test]
fn a_door_that_was_opened_before_the_line_is_opened_for_every_lap() {
    for dim in DIMS {
        for when in [When::GameStarts, When::BodyEnters] {
            let mut level = Level::course(dim, 0, 0.0);
            let door = level.add_barrier(12.0, true);
            let switch = level.add_switch(-0.5, door);
            *level.script_mut::<Trigger>(switch).when = when;
            for _ in 0..2 {
                level.walk_to(31.0);
                go_back(&mut level);
            }
        }
    }
}
