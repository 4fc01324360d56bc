//! Where every platform was during a race.
//!
//! A lift that is called, or a door that is blocked, follows no timetable. So their poses are
//! recorded, and kept in the race's ghost.

use super::context::RaceContext;
use crate::{
    engine::{lineage, world_pose, Dimension},
    world::{is_carrier, PlatformCue},
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::race::{PlatformId, PlatformRecorder, PlatformRoute};

struct RecordedPlatform {
    node: Handle<Node>,
    is_moved_by_physics: bool,
    recorder: PlatformRecorder,
}

/// The platforms of the race under way.
#[derive(Default)]
pub(super) struct PlatformRecording {
    /// The racer's time at the race's start.
    began: f64,
    platforms: Vec<RecordedPlatform>,
}

impl PlatformRecording {
    pub fn begin(began: f64, context: &RaceContext) -> Self {
        let platforms = Vec::new();
        let mut recording = Self { began, platforms };
        recording.find_platforms(context.graph);
        recording.record(context);
        recording
    }

    /// Searches the whole scene for new ones.
    pub fn find_platforms(&mut self, graph: &Graph) {
        let known: FxHashSet<_> = self.platforms.iter().map(|it| it.node).collect();
        for node in platforms(graph).filter(|node| !known.contains(&node.handle())) {
            let mut parts = graph.traverse_iter(node.handle());
            self.platforms.push(RecordedPlatform {
                node: node.handle(),
                is_moved_by_physics: parts.any(|(_, part)| Dimension::of_body(part).is_some()),
                recorder: PlatformRecorder::new(PlatformId {
                    instance: node.instance_id().0.as_u128(),
                    name: node.name_owned(),
                }),
            });
        }
    }

    pub fn record(&mut self, context: &RaceContext) {
        for platform in &mut self.platforms {
            if let Some(mut pose) = world_pose(context.graph, platform.node) {
                pose.translation.vector -= context.origin;
                let time = context.times.of(platform.is_moved_by_physics) - self.began;
                platform.recorder.push(time, &pose);
            }
        }
    }

    /// The routes, coded for the race's ghost.
    pub fn finish(self) -> Vec<u8> {
        PlatformRecorder::finish_all(self.platforms.into_iter().map(|it| it.recorder))
    }
}

/// The platforms of the race that is being replayed. Parents come first, since moving one moves its
/// children.
#[derive(Default)]
pub(super) struct PlatformReplay(Vec<(Handle<Node>, PlatformRoute)>);

impl PlatformReplay {
    /// Gives each route to the platform with its id. Platforms that code makes have new ids in every
    /// run, so the routes that are left go to namesakes, in order.
    pub fn new(coded: &[u8], graph: &Graph) -> Self {
        type Match = fn(&PlatformId, &Node) -> bool;
        let by_id: Match = |id, node| id.instance == node.instance_id().0.as_u128();
        let by_name: Match = |id, node| id.name == node.name();
        let mut unclaimed: Vec<&Node> = platforms(graph).collect();
        let mut routes = PlatformRoute::read_all(coded);
        let mut found = Vec::new();
        for matches in [by_id, by_name] {
            for route in std::mem::take(&mut routes) {
                match unclaimed.iter().position(|node| matches(&route.id, node)) {
                    Some(index) => found.push((unclaimed.remove(index).handle(), route)),
                    None => routes.push(route),
                }
            }
        }
        found.sort_by_cached_key(|(node, _)| lineage(graph, *node).count());
        Self(found)
    }

    /// Has each platform stand where it was, `time` into the race.
    pub fn show(&self, time: f64, context: &RaceContext) {
        for (node, route) in &self.0 {
            let mut pose = route.pose_at(time);
            pose.translation.vector += context.origin;
            context
                .sender
                .send_to_target(*node, PlatformCue::Show(pose));
        }
    }
}

fn platforms(graph: &Graph) -> impl Iterator<Item = &Node> {
    graph.linear_iter().filter(|node| is_carrier(node))
}
