//! Bad settings get one clear message, and do no harm.

use super::{
    rig::*,
    support::{at, vec3, World},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    platform::{AlongPath, Facing, PlatformCommand, Start, WhenRidden},
    MovingPlatform,
};

type Spoil = fn(&mut MovingPlatform);

/// The field that is blamed, whether the platform still travels, and the mistake.
const MISTAKES: &[(&str, bool, Spoil)] = &[
    ("speed", false, |s| *s.speed = 0.0),
    ("speed", false, |s| *s.speed = -1.0),
    ("speed", false, |s| *s.speed = f32::NAN),
    ("speed", false, |s| *s.speed = f32::INFINITY),
    ("waypoints", false, |s| s.waypoints.clear()),
    ("waypoints", false, |s| s.waypoints.truncate(1)),
    ("waypoints", false, |s| s.waypoints[1].position.x = 0.0),
    ("waypoints", false, |s| s.waypoints[1].position.x = f32::NAN),
    ("waypoints", true, |s| {
        s.waypoints.insert(0, Default::default())
    }),
    ("waypoints", true, |s| s.waypoints[0].wait = -1.0),
    ("waypoints", true, |s| s.waypoints[0].speed_factor = 0.0),
    ("path.borrow_from", true, |s| {
        *s.path.borrow_from = Handle::new(999, 1)
    }),
    ("timing.ease", true, |s| *s.timing.ease = f32::NAN),
    ("timing.start_offset", true, |s| {
        *s.timing.start_offset = -0.5
    }),
    ("riders.hover", true, |s| *s.riders.hover = f32::NAN),
    ("rotation.spin", true, |s| s.rotation.spin.y = f32::NAN),
    ("riders.attached", true, |s| {
        s.riders.attached.push(Handle::new(999, 1))
    }),
    ("rotation.facing.corner", true, |s| {
        let mut along = AlongPath::default();
        along.corner = f32::NAN;
        *s.rotation.facing = Facing::AlongPath(along);
    }),
    ("timing.start.return_delay", true, |s| {
        let mut ridden = WhenRidden::default();
        ridden.return_delay = -1.0;
        *s.timing.start = Start::WhenRidden(ridden);
    }),
];

/// The one warning about `name`, which must be the one problem that the editor's check finds.
#[track_caller]
fn assert_one_warning(world: &mut World, node: Handle<Node>, name: &str, field: &str) {
    let problems = world
        .script::<MovingPlatform>(node)
        .problems(world.graph(), node);
    let fields: Vec<&str> = problems.iter().map(|problem| problem.field).collect();
    assert_eq!(fields, [field], "{name}");
    assert_eq!(
        world.log.warnings(&format!("on {name:?}")),
        [problems[0].to_string()]
    );
}

#[test]
fn each_bad_setting_is_reported_once_and_can_be_mended() {
    for (index, &(field, travels, spoil)) in MISTAKES.iter().enumerate() {
        for mid_game in [false, true] {
            let mut world = World::new();
            let name = format!("Mistake {index} {mid_game}");
            let deck = world.add_deck_at(&name, vec3(0.0, 0.0, 0.0), ferry(2.0));
            let rider = world.add_crate(0.0, ON_DECK, 0.0);
            world.run(if mid_game { 0.5 } else { 0.0 });
            spoil(world.platform(deck));
            let spoiled = format!(
                "{:?}",
                (
                    *world.platform(deck).speed,
                    &*world.platform(deck).waypoints
                )
            );
            world.run(0.5);
            let before = world.position(deck);
            world.run(0.5);
            assert_eq!(world.position(deck) != before, travels, "{name}");
            assert!(
                world.position(rider).norm() < 10.0 && before.norm() < 10.0,
                "{name}"
            );
            assert_one_warning(&mut world, deck, &name, field);
            let script = world.platform(deck);
            assert_eq!(
                format!("{:?}", (*script.speed, &*script.waypoints)),
                spoiled
            );

            (*script.speed, script.waypoints) = (2.0, ferry(2.0).waypoints);
            world.run(0.1);
            let before = world.position(deck);
            world.run(0.5);
            assert!(
                ((world.position(deck) - before).norm() - 1.0).abs() < 1e-3,
                "{name}"
            );
        }
    }
}

#[test]
fn a_turntable_needs_neither_speed_nor_a_second_point() {
    let mut world = World::new();
    let mut script = turntable(30.0);
    *script.speed = 0.0;
    let deck = world.add_deck_at("Blameless", vec3(0.0, 0.0, 0.0), script);
    world.run(1.0);
    assert!(degrees_between(world.pose(deck).rotation, yaw(30.0)) < 0.01);
    assert!(world.log.warnings("Blameless").is_empty());
}

#[test]
fn paths_borrowed_in_a_circle_are_reported() {
    let mut world = World::new();
    let names = ["Chicken", "Egg"];
    let nodes = names.map(|name| world.add_deck_at(name, vec3(0.0, 0.0, 0.0), ferry(2.0)));
    *world.platform(nodes[0]).path.borrow_from = nodes[1];
    *world.platform(nodes[1]).path.borrow_from = nodes[0];
    world.run(1.0);
    for (node, name) in nodes.into_iter().zip(names) {
        assert_one_warning(&mut world, node, name, "path.borrow_from");
        assert_near(world.position(node), [2.0, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_body_with_no_solid_collider_is_reported() {
    let mut world = World::new();
    let deck = world.add_deck_at("Hollow", vec3(0.0, 0.0, 0.0), ferry(2.0));
    world.collider(deck).set_is_sensor(true);
    world.run(1.0);
    assert_one_warning(&mut world, deck, "Hollow", "riders");
}

#[test]
fn a_dynamic_child_is_reported_and_left_dynamic() {
    let mut world = World::new();
    let deck = world.add_deck_at("Parent of cargo", vec3(0.0, 0.0, 0.0), ferry(2.0));
    let cargo = world.add_crate(0.0, ON_DECK, 0.0);
    world.graph_mut().link_nodes(cargo, deck);
    world.run(1.0);
    assert_one_warning(&mut world, deck, "Parent of cargo", "riders");
    assert_eq!(world.body(cargo).body_type(), RigidBodyType::Dynamic);
    assert_near(world.place_on(deck, cargo), [0.0, ON_DECK, 0.0], 0.1);
}

#[test]
fn a_parent_with_no_size_is_reported() {
    let mut world = World::new();
    let parent = world.add_pivot(at("Flat", vec3(0.0, 0.0, 0.0)));
    let node = world.add_pivot(at("Flattened", vec3(1.0, 0.0, 0.0)).with_script(ferry(2.0)));
    world.graph_mut().link_nodes(node, parent);
    world.graph_mut()[parent].set_scale(vec3(1.0, 0.0, 1.0));
    world.run(1.0);
    assert_one_warning(&mut world, node, "Flattened", "transform");
    world.graph_mut()[parent].set_scale(vec3(1.0, 1.0, 1.0));
    world.run(1.0);
    assert_near(world.position(node), [5.0, 0.0, 0.0], 1e-4);
}

#[test]
fn senseless_commands_do_no_harm() {
    let mut world = World::new();
    let deck = world.add_deck_at("Pestered", vec3(0.0, 0.0, 0.0), ferry(2.0));
    world.send(deck, PlatformCommand::GoTo(2));
    world.send(deck, PlatformCommand::Seek(f64::NAN));
    world.run(1.0);
    assert_near(world.position(deck), [2.0, 0.0, 0.0], 1e-4);
    let warnings = world.log.warnings("Pestered");
    assert!(warnings.len() == 1 && warnings[0].contains("no point 2"));
}
