//! Checks that a long run leaves no NaN, and that its nodes and memory level off.

use crate::support::World;
use fyrox::graph::SceneGraph;

/// Ghosts and trails come and go; the runs themselves keep the number of their nodes level.
const EXTRA_NODES: u32 = 40;
const EXTRA_MEMORY_KIB: u64 = 8 * 1024;

pub struct Growth {
    node_limit: u32,
    /// The most nodes and KiB in each half of the run.
    peaks: [(u32, Option<u64>); 2],
}

impl Growth {
    pub fn new(world: &World) -> Self {
        Self {
            node_limit: world.graph().node_count() + EXTRA_NODES,
            peaks: [(0, None); 2],
        }
    }

    /// `done` is the share of the run that is over.
    pub fn measure(&mut self, world: &mut World, done: f64) {
        world.log.forget();
        let nodes = world.graph().node_count();
        let names = world.graph().linear_iter().map(|node| node.name());
        assert!(nodes <= self.node_limit, "{:?}", Vec::from_iter(names));
        let (most_nodes, most_memory) = &mut self.peaks[usize::from(done >= 0.5)];
        *most_nodes = nodes.max(*most_nodes);
        *most_memory = resident_kib().max(*most_memory);
    }

    pub fn assert_level(&self) {
        println!("most nodes and KiB, in each half: {:?}", self.peaks);
        if let [(_, Some(first)), (_, Some(second))] = self.peaks {
            assert!(second <= first + EXTRA_MEMORY_KIB, "{:?}", self.peaks);
        }
    }
}

/// `None` where the system has no /proc.
fn resident_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS:"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

pub fn assert_finite(world: &World, after: &str) {
    for (_, node) in world.graph().pair_iter() {
        let matrix = node.local_transform().matrix();
        let finite = matrix.iter().all(|value| value.is_finite());
        assert!(finite, "{:?} is at {matrix} after {after}", node.name());
    }
}
