//! The demo under seeded random abuse. It is alone in its binary because it reads the process's
//! memory. `MOTIONKIT_SOAK_MINUTES` sets the game time, and `MOTIONKIT_SOAK_SEED` the seed.

mod abuse;
#[path = "../support/mod.rs"]
mod support;

use abuse::Abuse;
use fyrox::graph::SceneGraph;
use support::World;

/// Ghosts and trails come and go; the abuse itself keeps the number of its nodes level.
const EXTRA_NODES: u32 = 40;
const EXTRA_MEMORY_KIB: u64 = 8 * 1024;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// `None` where the system has no /proc.
fn resident_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS:"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

fn assert_finite(world: &World, after: &str) {
    for (_, node) in world.graph().pair_iter() {
        let matrix = node.local_transform().matrix();
        let finite = matrix.iter().all(|value| value.is_finite());
        assert!(finite, "{:?} is at {matrix} after {after}", node.name());
    }
}

#[test]
fn random_play_leaves_no_nan_and_memory_and_nodes_level_off() {
    let minutes = setting("MOTIONKIT_SOAK_MINUTES", 16);
    let mut abuse = Abuse::new(setting("MOTIONKIT_SOAK_SEED", 1));
    let mut world = World::demo();
    // A reload holds two scenes at once. Let memory reach that level before it is compared.
    for _ in 0..2 {
        world.run(1.0);
        world.reload_demo();
    }
    let node_limit = world.graph().node_count() + EXTRA_NODES;
    let mut peaks = [(0, None); 2];
    for (most_nodes, most_memory) in &mut peaks {
        let mut seconds = 0.0;
        while seconds < minutes as f64 * 30.0 {
            let action = abuse.act(&mut world);
            for _ in 0..20 {
                let tick = abuse.tick();
                world.step(tick);
                seconds += f64::from(tick);
                assert_finite(&world, &action);
            }
            world.log.forget();
            let nodes = world.graph().node_count();
            let names = world.graph().linear_iter().map(|node| node.name());
            assert!(
                nodes <= node_limit,
                "after {action}: {:?}",
                Vec::from_iter(names)
            );
            *most_nodes = nodes.max(*most_nodes);
            *most_memory = resident_kib().max(*most_memory);
        }
    }
    println!("most nodes and KiB, in each half of {minutes} minutes: {peaks:?}");
    if let [(_, Some(first)), (_, Some(second))] = peaks {
        assert!(second <= first + EXTRA_MEMORY_KIB, "{peaks:?}");
    }
}
