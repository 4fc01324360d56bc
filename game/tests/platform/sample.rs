//! The sample scene, data/platforms.rgs.

use crate::support::World;
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use motionkit::MovingPlatform;

fn nodes(world: &World, wanted: fn(&Node) -> bool) -> Vec<Handle<Node>> {
    let found = world.graph().pair_iter().filter(|(_, node)| wanted(node));
    found.map(|(handle, _)| handle).collect()
}

#[test]
fn every_platform_in_the_sample_works_and_no_crate_falls_off() {
    let mut world = World::load("data/platforms.rgs");
    let platforms = nodes(&world, |node| node.has_script::<MovingPlatform>());
    let crates = nodes(&world, |node| node.name() == "Crate");
    assert!(platforms.len() >= 8 && crates.len() >= 4);
    for &node in &platforms {
        let script = world.script::<MovingPlatform>(node);
        assert_eq!(script.problems(world.graph(), node), []);
    }

    world.run(0.1);
    let mut idle: Vec<_> = platforms
        .iter()
        .map(|&node| (node, world.pose(node)))
        .collect();
    world.run_watching(60.0, |world| {
        idle.retain(|&(node, pose)| world.pose(node) == pose);
        assert!(crates.iter().all(|&node| world.position(node).y > -1.0));
    });
    let idle: Vec<&str> = idle
        .iter()
        .map(|&(node, _)| world.graph()[node].name())
        .collect();
    assert_eq!(idle, ["Step-on lift"]);
}
