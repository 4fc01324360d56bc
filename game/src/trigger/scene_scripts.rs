//! Which of the other scripts a scene has. A search reads every node, so triggers share one a tick.

use crate::{
    engine::Dimension,
    world::{game_time, with_system, SceneSystem},
    CameraMovement, GhostMove, MovingPlatform, PlayerController,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::sync::Arc;

#[derive(Debug, Default)]
pub(super) struct SceneScripts {
    pub has_platform: bool,
    pub has_camera: bool,
    pub has_player: bool,
    /// The nodes that have a `GhostMove`.
    pub recorders: Vec<Handle<Node>>,
}

/// The latest search, and its tick.
#[derive(Debug, Default)]
struct LatestSearch(Option<(Arc<SceneScripts>, u64)>);

impl SceneSystem for LatestSearch {}

impl SceneScripts {
    pub fn search(graph: &Graph) -> Self {
        let mut found = Self::default();
        let scripted = graph.linear_iter().filter(|it| it.has_scripts_assigned());
        for node in scripted {
            found.has_platform |= node.has_script::<MovingPlatform>();
            found.has_camera |= node.has_script::<CameraMovement>();
            found.has_player |= node.has_script::<PlayerController>();
            if node.has_script::<GhostMove>() {
                found.recorders.push(node.handle());
            }
        }
        found
    }

    /// This tick's.
    pub fn of(graph: &mut Graph) -> Arc<Self> {
        let now = game_time(graph, Dimension::Three).tick;
        let found = with_system(graph, |latest: &mut LatestSearch, graph| {
            latest.0.take_if(|(_, tick)| *tick != now);
            let search = || (Arc::new(Self::search(graph)), now);
            latest.0.get_or_insert_with(search).0.clone()
        });
        found.unwrap_or_default()
    }
}
