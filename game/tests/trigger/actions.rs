//! What a trigger does, and the other scripts' events.

use super::rig::*;
use crate::support::*;
use fyrox::{
    graph::SceneGraph,
    gui::{key::KeyBinding, message::KeyCode as UiKey},
    keyboard::KeyCode,
    scene::{
        rigidbody::RigidBodyType::*,
        sound::{DataSource, Sound, SoundBuffer, SoundBufferResource, SoundBuilder, Status},
    },
};
use motionkit::{trigger::*, CameraMovement, GhostMove};

#[test]
fn a_pick_up_plays_a_sound_enables_a_node_and_disables_itself() {
    let mut world = weightless();
    let sound = SoundBuilder::new(at("Chime", ORIGIN)).build(world.graph_mut());
    let bridge = world.add_pivot(at("Bridge", ORIGIN).with_enabled(false));
    let actions = [
        Action::new(Effect::Disable, NONE),
        Action::new(Effect::PlaySound, sound.to_base()),
        Action::new(Effect::Enable, bridge),
    ];
    let coin = world.add_trigger(ORIGIN, Trigger::new(When::BodyEnters, actions));
    world.add_hero(Dim::Three, Dynamic, ORIGIN);
    world.step(TICK);
    assert_eq!(world.graph()[sound].status(), Status::Playing);
    assert!(world.graph()[bridge].is_enabled() && !world.graph()[coin].is_enabled());
}

#[test]
fn a_pick_up_s_own_sound_is_heard_to_its_end_and_only_once() {
    for disables_first in [false, true] {
        let mut world = weightless();
        let clip = DataSource::Raw {
            sample_rate: 8000,
            channel_count: 1,
            samples: vec![0.5; 4000],
        };
        let sound = SoundBuilder::new(at("Chime", vec3(0.0, 0.5, 0.0)))
            .with_buffer(Some(SoundBufferResource::new_embedded(
                SoundBuffer::raw_generic(clip).unwrap(),
            )))
            .with_gain(0.7)
            .with_spatial_blend_factor(0.25)
            .build(world.graph_mut());
        let mut actions = [
            Action::new(Effect::PlaySound, sound.to_base()),
            Action::new(Effect::Disable, NONE),
        ];
        if disables_first {
            actions.reverse();
        }
        let place = vec3(3.0, 0.0, 0.0);
        let coin = at("Coin", place).with_script(Trigger::new(When::BodyEnters, actions));
        let coin = world.add_pivot(coin.with_child(sound));
        let hero = world.add_hero(Dim::Three, Dynamic, ORIGIN);
        world.run(0.1);
        let node_count = world.graph().node_count();
        let playing = |world: &World| {
            let sounds = world
                .graph()
                .linear_iter()
                .filter_map(|it| it.cast::<Sound>());
            let playing =
                sounds.filter(|it| it.is_globally_enabled() && it.status() == Status::Playing);
            let settings = playing.map(|it| (it.gain(), it.spatial_blend(), it.global_position()));
            settings.collect::<Vec<_>>()
        };
        world.put(hero, place);
        world.run(0.4);
        assert!(!world.graph()[coin].is_enabled());
        assert_eq!(playing(&world), [(0.7, 0.25, vec3(3.0, 0.5, 0.0))]);

        world.put(hero, ORIGIN);
        world.graph_mut()[coin].set_enabled(true);
        world.run(1.5);
        assert_eq!(playing(&world), []);
        assert_eq!(world.graph().node_count(), node_count);
    }
}

#[test]
fn a_pause_key_with_a_delay_resumes_too() {
    for dim in DIMS {
        let mut world = World::new();
        let keys = world.keys();
        let key = KeyBinding::Some(UiKey::Escape);
        let mut trigger = doing(When::Key { key }, Effect::PauseOrResume, NONE);
        *trigger.delay = 0.1;
        world.add_trigger(ORIGIN, trigger);
        let hero = world.add_hero(dim, Dynamic, ORIGIN);
        let falls = |world: &mut World| {
            let before = world.position(hero);
            world.step(TICK);
            world.position(hero) != before
        };
        world.run(0.2);
        for was_running in [true, false, true, false] {
            keys.tap(KeyCode::Escape);
            world.run(4.0 * TICK);
            assert_eq!(falls(&mut world), was_running, "{dim:?}");
            world.run(4.0 * TICK);
            assert_eq!(falls(&mut world), !was_running, "{dim:?}");
        }
    }
}

#[test]
fn nothing_grows_while_the_only_trigger_is_disabled_and_nodes_come_and_go() {
    let mut world = weightless();
    let trigger = world.add_trigger(ORIGIN, doing(When::BodyEnters, Effect::Respawn, NONE));
    world.add_hero(Dim::Three, Dynamic, vec3(9.0, 0.0, 0.0));
    world.run(0.1);
    world.graph_mut()[trigger].set_enabled(false);
    let mut churn = |seconds: f32| {
        world.run_watching(seconds, |world| {
            for node in [0; 50].map(|_| world.add_pivot(at("Spark", ORIGIN))) {
                world.graph_mut().remove_node(node);
            }
        });
    };
    churn(1.0);
    let memory = allocation_counter::measure(|| churn(20.0));
    assert!(memory.bytes_current < 20_000, "{memory:?}");
}

#[test]
fn one_platform_arriving_or_being_boarded_starts_another() {
    for dim in DIMS {
        let mut world = World::new();
        let [first, second, third, idle] =
            [0.0, 5.0, 10.0, 15.0].map(|x| world.add_door(dim, vec3(x, 0.0, 0.0)));
        for (event, node, started) in [
            (PlatformCondition::RiderOn, first, first),
            (PlatformCondition::Reached { waypoint: 1 }, first, second),
            (PlatformCondition::Finished, second, third),
            (PlatformCondition::Finished, idle, idle),
            (PlatformCondition::RiderOff, NONE, idle),
        ] {
            let when = When::Platform { event, node };
            world.add_trigger(ORIGIN, doing(when, Effect::PlatformStart, started));
        }
        world.add_hero(dim, Dynamic, vec3(0.0, 0.76, 0.0));
        for raised in [
            [4.0, 0.0, 0.0, 0.0],
            [4.0, 4.0, 0.0, 0.0],
            [4.0, 4.0, 4.0, 0.0],
        ] {
            world.run(1.08);
            let heights = [first, second, third, idle].map(|it| world.position(it).y.round());
            assert_eq!(heights, raised, "{dim:?}");
        }
    }
}

#[test]
fn a_hidden_target_records_a_ghost_and_its_replay_moves_the_camera() {
    let mut world = weightless();
    let hero = world.add_hero(Dim::Three, KinematicPositionBased, ORIGIN);
    let statue = world.add_pivot(at("Statue", vec3(50.0, 0.0, 0.0)));
    world.graph_mut()[hero].add_script(GhostMove::default());
    let camera =
        world.add_pivot(at("Camera", vec3(0.0, 0.0, -8.0)).with_script(CameraMovement::default()));
    *world.script_mut::<CameraMovement>(camera).obstacles.avoid = false;
    let hidden = When::Camera {
        event: CameraCondition::TargetHidden,
        node: camera,
    };
    let mut record = doing(hidden.clone(), Effect::GhostRecord, NONE);
    let mut replay = Trigger::new(
        hidden,
        [Effect::GhostStop, Effect::GhostPlay].map(|it| Action::new(it, hero)),
    );
    *record.once = true;
    *replay.once = true;
    *replay.delay = 1.0;
    let finished = When::Race {
        event: RaceCondition::ReplayFinished,
        node: NONE,
    };
    let follow = Effect::CameraFollow {
        target: statue,
        blend: 0.0,
    };
    for trigger in [record, replay, doing(finished, follow, camera)] {
        world.add_trigger(ORIGIN, trigger);
    }
    world.run(3.0);
    assert!(world.position(camera).x < 10.0);
    world.add_box(
        at("Wall", vec3(0.0, 0.0, -4.0)),
        Static,
        vec3(20.0, 6.0, 0.5),
    );
    world.run(3.0);
    assert!(
        world.position(camera).x > 45.0,
        "{}",
        world.position(camera)
    );
}

#[test]
fn a_loop_of_triggers_neither_hangs_nor_multiplies() {
    let mut world = weightless();
    let heard = world.listen::<TriggerEvent>();
    let nodes = [0; 3].map(|_| world.add_trigger(ORIGIN, Trigger::new(When::OnMessage, [])));
    for node in nodes {
        let everyone = nodes
            .repeat(2)
            .into_iter()
            .map(|it| Action::new(Effect::Fire, it));
        *world.script_mut::<Trigger>(node).actions = everyone.collect();
    }
    world.step(TICK);
    world.send(nodes[0], TriggerCommand::Fire(NONE));
    world.run(1.0);
    assert_eq!(heard.take().len(), 1 + 3 * 58);
}

#[test]
fn a_key_pauses_and_resumes_and_other_keys_wait() {
    let mut world = World::new();
    let keys = world.keys();
    let heard = world.listen::<TriggerEvent>();
    let key = |key| When::Key {
        key: KeyBinding::Some(key),
    };
    world.add_trigger(
        ORIGIN,
        doing(key(UiKey::Escape), Effect::PauseOrResume, NONE),
    );
    world.add_trigger(ORIGIN, doing(key(UiKey::KeyE), Effect::Respawn, NONE));
    let hero = world.add_hero(Dim::Two, Dynamic, ORIGIN);
    world.run(0.5);
    keys.tap(KeyCode::Escape);
    world.step(TICK);
    let paused_at = world.position(hero);
    world.run(0.1);
    keys.tap(KeyCode::KeyE);
    world.run(1.0);
    assert_eq!(world.position(hero), paused_at);
    keys.tap(KeyCode::Escape);
    world.run(0.5);
    assert!(world.position(hero).y < paused_at.y - 2.0);
    assert_eq!(words(&heard), ["fired", "fired"]);
}
