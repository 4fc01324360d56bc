//! Saved scenes, saved games, prefabs and copies.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{collider::BitMask, node::Node},
};
use motionkit::{platform::*, MovingPlatform};

fn unusual(other: Handle<Node>) -> MovingPlatform {
    let mut script = platform(3.5, &[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [0.0; 3]]);
    script.waypoints[1].wait = 0.25;
    script.waypoints[1].speed_factor = 1.5;
    script.waypoints[1].rotation = UnitQuaternion::new_normalize([0.5; 4].into());
    *script.looped = true;
    (*script.path.smooth, *script.path.show) = (true, true);
    (*script.path.borrow_from, *script.path.color) = (other, Color::RED);
    let mut ridden = WhenRidden::default();
    (ridden.return_when_empty, ridden.return_delay) = (false, 7.0);
    (*script.timing.start, *script.timing.at_end) = (Start::WhenRidden(ridden), AtEnd::Restart);
    (*script.timing.ease, *script.timing.start_offset) = (0.75, 0.5);
    let mut along = AlongPath::default();
    (along.upright, along.corner) = (false, 3.0);
    (*script.rotation.facing, *script.rotation.spin) =
        (Facing::AlongPath(along), vec3(1.0, 2.0, 3.0));
    (*script.riders.groups, *script.riders.attached) = (BitMask(5), vec![other]);
    (*script.riders.on_leave, *script.riders.on_crush) = (OnLeave::KeepNone, OnCrush::Reverse);
    script
}

#[test]
fn every_setting_survives_saving() {
    let mut world = World::new();
    let other = world.add_pivot(at("Other", vec3(0.0, 0.0, 0.0)));
    let saved = unusual(other);
    let deck = world.add_deck(saved.clone());
    world.save("data/platform_settings.rgs");
    let world = World::load("data/platform_settings.rgs");
    let loaded = world.script::<MovingPlatform>(deck);
    assert_eq!(
        (&loaded.speed, &loaded.looped),
        (&saved.speed, &saved.looped)
    );
    assert_eq!(loaded.waypoints, saved.waypoints);
    assert_eq!((&loaded.path, &loaded.timing), (&saved.path, &saved.timing));
    assert_eq!(
        (&loaded.rotation, &loaded.riders),
        (&saved.rotation, &saved.riders)
    );
}

#[test]
fn a_game_saved_in_mid_ride_resumes_where_it_was() {
    for (case, order) in [PlatformCommand::Reverse, PlatformCommand::GoTo(2)]
        .into_iter()
        .enumerate()
    {
        let mut world = World::new();
        let mut script = platform(4.0, &[[0.0; 3], [8.0, 3.0, 0.0], [8.0, 0.0, 9.0]]);
        (*script.timing.ease, *script.rotation.spin) = (1.0, vec3(0.0, 20.0, 0.0));
        let deck = world.add_deck_at("Deck", vec3(3.0, 0.0, 0.0), script);
        let rider = world.add_crate(4.0, ON_DECK, 0.0);
        world.run(1.5);
        world.send(deck, order);
        world.run(0.5);
        let path = format!("data/platform_mid_game_{case}.rgs");
        world.save(&path);
        let mut loaded = World::load(&path);
        for _ in 0..300 {
            world.step(TICK);
            loaded.step(TICK);
            assert_near(loaded.position(deck), world.position(deck).into(), 1e-4);
            assert_near(
                loaded.position(rider),
                world.position(rider).into(),
                CENTIMETRE,
            );
        }
        let root = loaded.graph().get_root();
        assert_eq!(loaded.graph()[root].script_count(), 1);
    }
}

#[test]
fn saving_again_and_again_does_not_shift_the_parts_of_a_platform() {
    let mut world = World::new();
    let model = world.add_pivot(at("Model", vec3(0.0, 0.0, 0.0)).with_script(ferry(3.0)));
    let part = world.add_wall([0.0, 1.0, 0.0], [4.0, 0.5, 4.0]);
    world.graph_mut().link_nodes(part, model);
    let lamp = world.add_pivot(at("Lamp", vec3(0.0, 3.0, 0.0)));
    world.platform(model).riders.attached.push(lamp);
    for _ in 0..3 {
        world.run(0.5);
        world.save("data/platform_parts.rgs");
        world = World::load("data/platform_parts.rgs");
    }
    world.run(0.5);
    assert_near(world.position(part), [6.0, 1.0, 0.0], 1e-3);
    assert_near(world.place_on(model, lamp), [0.0, 3.0, 0.0], 1e-3);
}

#[test]
fn a_prefab_instance_inherits_what_it_has_not_overridden() {
    let (prefab_path, level_path) = ("data/platform_prefab.rgs", "data/platform_level.rgs");
    let mut prefab = World::new();
    let original = prefab.add_deck(ferry(2.0));
    prefab.save(prefab_path);
    let mut level = World::new();
    level.instantiate(prefab_path);
    let deck = level.find("Deck");
    *level.platform(deck).timing.ease = 0.5;
    level.save(level_path);

    let script = prefab.platform(original);
    (*script.speed, *script.timing.ease) = (5.0, 9.0);
    (*script.timing.at_end, script.waypoints[1].position.x) = (AtEnd::Stop, 7.0);
    prefab.save(prefab_path);
    let mut level = World::load(level_path);
    let script = level.platform(deck);
    assert_eq!((*script.speed, *script.timing.ease), (5.0, 0.5));
    level.run(3.0);
    assert_near(level.position(deck), [7.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_copy_points_at_its_own_nodes() {
    let mut world = World::new();
    let other = world.add_pivot(at("Other", vec3(0.0, 0.0, 0.0)));
    let deck = world.add_deck(unusual(other));
    let group = world.add_pivot(
        at("Group", vec3(0.0, 0.0, 0.0))
            .with_child(other)
            .with_child(deck),
    );
    let mut source = world;
    let mut world = World::new();
    world.add_wall([0.0; 3], [1.0; 3]);
    let (keep, before, after) = (
        &mut |_, _: &_| true,
        &mut |_, _: &mut _| {},
        &mut |_, _, _: &mut _| {},
    );
    let from = source.graph_mut();
    let copy = from
        .copy_node(group, world.graph_mut(), false, keep, before, after)
        .0;
    let [other, deck] =
        ["Other", "Deck"].map(|name| world.graph().find_by_name(copy, name).unwrap().0);
    assert_eq!(*world.platform(deck).path.borrow_from, other);
    assert_eq!(*world.platform(deck).riders.attached, [other]);
}

#[test]
fn a_running_platform_that_is_copied_elsewhere_starts_afresh_there() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(2.0));
    world.run(2.0);
    let mut copy = world.graph().copy_single_node(deck);
    copy.set_position(vec3(0.0, 0.0, 20.0));
    let copy = world.graph_mut().add_node(copy);
    world.run(1.0 + 2.0 * TICK);
    assert_near(world.position(copy), [2.0, 0.0, 20.0], 1e-4);
}

#[test]
fn a_cloned_scene_carries_on() {
    let mut world = World::new();
    let deck = world.add_deck(ferry(2.0));
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.run(2.0);
    let (clone, _) = world.engine.scenes[world.scene].clone_one_to_one();
    world.replace_scene(clone);
    world.run(1.0);
    assert_near(world.position(deck), [6.0, 0.0, 0.0], 1e-4);
    assert_near(world.position(rider), [6.0, ON_DECK, 0.0], CENTIMETRE);
}

#[test]
fn a_saved_game_keeps_no_slot_of_ours_on_the_root() {
    let (level_path, game_path) = (
        "data/platform_root_level.rgs",
        "data/platform_root_game.rgs",
    );
    let mut level = World::new();
    let (root, mut gate) = (level.graph().get_root(), motionkit::RaceGate::default());
    gate.size.x = 3.0;
    level.graph_mut()[root].add_script(gate);
    level.add_deck(ferry(2.0));
    level.save(level_path);

    // The root is an instance of the level, so only what changes is saved, as in a derived scene.
    let mut game = World::new();
    let (instance, deck) = (game.instantiate(level_path), game.find("Deck"));
    let graph = game.graph_mut();
    graph.change_root_node(graph.copy_single_node(instance));
    let root = graph.get_root();
    graph.link_nodes(deck, root);
    graph.remove_node(instance);
    game.run(1.0);
    game.save(game_path);
    let loaded = World::load(game_path);
    assert_eq!(loaded.graph()[root].script_count(), 1);
    assert_eq!(loaded.script::<motionkit::RaceGate>(root).size.x, 3.0);
}

#[test]
fn a_script_that_the_game_adds_to_the_root_is_saved() {
    let mut world = World::new();
    world.add_deck(ferry(2.0));
    world.run(1.0);
    let root = world.graph().get_root();
    world.graph_mut()[root].add_script(motionkit::RaceGate::default());
    world.save("data/platform_late_root_script.rgs");
    let loaded = World::load("data/platform_late_root_script.rgs");
    assert!(loaded.graph()[root].has_script::<motionkit::RaceGate>());
}
