//! What sets a trigger off.

use super::rig::*;
use crate::support::*;
use fyrox::{
    graph::SceneGraph,
    gui::{key::KeyBinding, message::KeyCode as UiKey},
    keyboard::KeyCode,
    scene::rigidbody::RigidBodyType::{self, *},
};
use motionkit::{
    trigger::{Action, Effect, TriggerEvent, When},
    ClockCommand, Trigger,
};

const KINDS: [RigidBodyType; 3] = [Dynamic, KinematicVelocityBased, KinematicPositionBased];

#[test]
fn any_kind_of_body_is_noticed_once_at_any_speed_and_a_near_miss_is_not() {
    for (dim, kind) in DIMS
        .into_iter()
        .flat_map(|dim| KINDS.map(|kind| (dim, kind)))
    {
        for (speed, height, count) in [
            (2.0, 1.4, 1),
            (900.0, 1.4, 1),
            (900.0, 1.6, 0),
            (2.0, 1.6, 0),
        ] {
            let mut world = weightless();
            let heard = world.listen::<TriggerEvent>();
            for when in [When::BodyEnters, When::BodyLeaves, held()] {
                let mut thin = Trigger::new(when, []);
                *thin.size = vec3(0.05, 2.0, 2.0);
                world.add_trigger(ORIGIN, thin);
            }
            let hero = world.add_hero(dim, kind, vec3(-speed * 0.61, height, 0.0));
            world.run(0.1);
            world.drive(hero, move |context| {
                let graph = &mut context.scene.graph;
                let velocity = vec3(speed, 0.0, 0.0);
                match kind {
                    KinematicPositionBased => order_step(graph, hero, velocity * TICK),
                    _ => set_velocity(graph, hero, velocity),
                }
            });
            world.run(1.2);
            let wanted = ["fired", "fired", "fired", "released"].repeat(count);
            assert_eq!(words(&heard), wanted, "{dim:?} {kind:?} {speed} {height}");
        }
    }
}

#[test]
fn a_body_whose_script_writes_its_transform_is_swept_but_a_teleport_is_not() {
    for dim in DIMS {
        let mut world = weightless();
        let heard = world.listen::<TriggerEvent>();
        world.add_trigger(ORIGIN, Trigger::default());
        let hero = world.add_hero(dim, KinematicPositionBased, vec3(-20.0, 0.0, 0.0));
        for x in [-20.0, -20.0, 25.0, 25.0, -25.0, -25.0] {
            world.put(hero, vec3(x, 0.0, 0.0));
            world.step(TICK);
        }
        assert_eq!(words(&heard), [""; 0]);
        for x in [-15.0, -5.0, 5.0, 15.0] {
            world.put(hero, vec3(x, 0.0, 0.0));
            world.step(TICK);
        }
        assert_eq!(words(&heard), ["fired"]);
    }
}

#[test]
fn only_the_tag_counts_and_with_none_any_body_but_a_platform_does() {
    for dim in DIMS {
        for (tag, count) in [("Player", 1), ("", 2)] {
            let mut world = weightless();
            let heard = world.listen::<TriggerEvent>();
            let mut trigger = Trigger::default();
            *trigger.tag = tag.into();
            *trigger.size = vec3(20.0, 2.0, 2.0);
            world.add_trigger(ORIGIN, trigger);
            world.add_block(dim, at("Crate", vec3(3.0, 0.0, 0.0)), Dynamic, [1.0; 2]);
            world.add_block(dim, at("Rock", vec3(6.0, 0.0, 0.0)), Static, [1.0; 2]);
            world.add_door(dim, vec3(-5.0, 0.0, 0.0));
            world.run(0.5);
            let hero = world.add_hero(dim, Dynamic, ORIGIN);
            let hit_box = world.add_hero(dim, KinematicPositionBased, vec3(0.0, 1.2, 0.0));
            world.graph_mut().link_nodes(hit_box, hero);
            world.run(0.5);
            assert_eq!(words(&heard).len(), count, "{dim:?} {tag:?}");
        }
    }
}

#[test]
fn two_bodies_hold_a_plate_until_both_have_left() {
    for dim in DIMS {
        let mut world = weightless();
        let door = world.add_door(dim, vec3(10.0, 0.0, 0.0));
        let go_to = |waypoint| Action::new(Effect::PlatformGoTo { waypoint }, door);
        let on_release = vec![go_to(0)];
        world.add_trigger(ORIGIN, Trigger::new(When::Held { on_release }, [go_to(1)]));
        let [one, two] = [-0.7, 0.7].map(|x| world.add_hero(dim, Dynamic, vec3(x, 0.0, 0.0)));
        let height_later = |world: &mut World| {
            world.run(1.5);
            world.position(door).y.round()
        };
        assert_eq!(height_later(&mut world), 4.0);
        world.put(one, vec3(-9.0, 0.0, 0.0));
        assert_eq!(height_later(&mut world), 4.0);
        world.graph_mut().remove_node(two);
        assert_eq!(height_later(&mut world), 0.0);
        world.put(one, ORIGIN);
        assert_eq!(height_later(&mut world), 4.0);
        world.graph_mut()[one].set_enabled(false);
        assert_eq!(height_later(&mut world), 0.0);
    }
}

#[test]
fn a_body_that_trembles_on_the_edge_enters_once() {
    let mut world = weightless();
    let heard = world.listen::<TriggerEvent>();
    world.add_trigger(ORIGIN, Trigger::new(held(), []));
    let hero = world.add_hero(Dim::Three, KinematicPositionBased, vec3(1.6, 0.0, 0.0));
    for tick in 0..60 {
        world.put(hero, vec3([1.51, 1.49][tick % 2], 0.0, 0.0));
        world.step(TICK);
    }
    assert_eq!(words(&heard), ["fired"]);
}

#[test]
fn a_turned_box_that_a_platform_carries_meets_a_body_at_rest() {
    for dim in DIMS {
        let mut world = weightless();
        let heard = world.listen::<TriggerEvent>();
        let door = world.add_door(dim, ORIGIN);
        let mut blade = doing(When::BodyEnters, Effect::PlatformPause, door);
        *blade.size = vec3(0.1, 12.0, 1.0);
        let blade = world.add_trigger(ORIGIN, blade);
        world.graph_mut()[blade].set_rotation_z(std::f32::consts::FRAC_PI_2);
        world.graph_mut().link_nodes(blade, door);
        world.add_hero(dim, Dynamic, vec3(5.0, 3.0, 0.0));
        world.add_trigger(ORIGIN, doing(When::GameStarts, Effect::PlatformStart, NONE));
        world.run(2.0);
        assert_eq!(words(&heard), ["fired", "fired"]);
        assert!(
            (2.45..2.7).contains(&world.position(door).y),
            "{}",
            world.position(door)
        );
    }
}

#[test]
fn a_key_works_anywhere_or_only_in_the_box() {
    let key = KeyBinding::Some(UiKey::KeyE);
    for (when, outside) in [
        (When::Key { key: key.clone() }, 1),
        (When::KeyInBox { key }, 0),
    ] {
        let mut world = weightless();
        let keys = world.keys();
        let heard = world.listen::<TriggerEvent>();
        world.add_trigger(ORIGIN, Trigger::new(when, []));
        let hero = world.add_hero(Dim::Two, Dynamic, vec3(5.0, 0.0, 0.0));
        world.run(0.1);
        keys.tap(KeyCode::KeyE);
        world.run(0.1);
        assert_eq!(words(&heard).len(), outside);
        world.put(hero, ORIGIN);
        keys.tap(KeyCode::KeyQ);
        world.run(0.1);
        keys.down(KeyCode::KeyE);
        world.run(0.5);
        assert_eq!(words(&heard), ["fired"]);
    }
}

#[test]
fn a_delay_runs_on_the_game_clock_and_a_saved_game_remembers_it_and_once() {
    let mut world = weightless();
    let mut trigger = Trigger::default();
    *trigger.once = true;
    *trigger.delay = 1.0;
    world.add_trigger(ORIGIN, trigger);
    world.add_trigger(ORIGIN, Trigger::new(When::GameStarts, []));
    world.add_trigger(ORIGIN, Trigger::new(held(), []));
    world.add_hero(Dim::Three, Dynamic, ORIGIN);
    world.run(0.5);
    world.sender().send_global(ClockCommand::Pause);
    world.run(3.0);
    world.sender().send_global(ClockCommand::Resume);
    world.step(TICK);
    world.save("data/trigger_waiting.rgs");

    let mut world = World::load("data/trigger_waiting.rgs");
    let heard = world.listen::<TriggerEvent>();
    let hero = world.find("Hero");
    world.run(0.4);
    assert_eq!(words(&heard), [""; 0]);
    world.run(0.2);
    assert_eq!(words(&heard), ["fired"]);
    world.put(hero, vec3(9.0, 0.0, 0.0));
    world.run(0.1);
    world.put(hero, ORIGIN);
    world.run(2.0);
    assert_eq!(words(&heard), ["released", "fired"]);
}
