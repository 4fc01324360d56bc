//! Where every platform was during a race.
//!
//! A lift that is called, or a door that is blocked, follows no timetable. So their poses are
//! recorded, as the racer's are.

use super::context::RaceContext;
use crate::{
    engine::{lineage, world_pose, Dimension},
    world::{is_carrier, PlatformCue},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
use std::collections::HashSet;

/// Degrees. The end of a long deck moves far for a small turn.
const ANGLE_TOLERANCE: f32 = 0.05;

struct PlatformTrack<T> {
    platform: Handle<Node>,
    /// The racer's time at its first pose.
    began: f64,
    is_moved_by_physics: bool,
    poses: T,
}

#[derive(Default)]
pub(super) struct PlatformTracks {
    /// The racer's time at the race's start.
    began: f64,
    recording: Vec<PlatformTrack<Recorder>>,
    finished: Vec<PlatformTrack<Ghost>>,
}

impl PlatformTracks {
    pub fn begin(time: f64, context: &RaceContext) -> Self {
        let mut tracks = Self {
            began: time,
            ..Self::default()
        };
        tracks.find_platforms(context);
        tracks
    }

    /// Searches the whole scene. Parents come first, since moving one moves its children.
    pub fn find_platforms(&mut self, context: &RaceContext) {
        let graph = &*context.graph;
        let mut settings = RecordSettings::default();
        settings.angle_tolerance = ANGLE_TOLERANCE;
        let known: HashSet<_> = self.recording.iter().map(|it| it.platform).collect();
        for (platform, node) in graph.pair_iter() {
            if is_carrier(node) && !known.contains(&platform) {
                let mut parts = graph.traverse_iter(platform);
                let is_moved_by_physics = parts.any(|(_, part)| Dimension::of_body(part).is_some());
                self.recording.push(PlatformTrack {
                    platform,
                    began: context.times.of(is_moved_by_physics),
                    is_moved_by_physics,
                    poses: Recorder::new(settings),
                });
            }
        }
        self.recording
            .sort_by_cached_key(|track| lineage(graph, track.platform).count());
    }

    pub fn record(&mut self, context: &RaceContext) {
        for track in &mut self.recording {
            if let Some(mut pose) = world_pose(context.graph, track.platform) {
                pose.translation.vector -= context.origin;
                // With a pose left out, the replay passes from the one before to the one after.
                let _ = track
                    .poses
                    .push(context.times.of(track.is_moved_by_physics), pose);
            }
        }
    }

    pub fn finish(&mut self) {
        let finished = self.recording.drain(..).filter_map(|track| {
            Some(PlatformTrack {
                platform: track.platform,
                began: track.began,
                is_moved_by_physics: track.is_moved_by_physics,
                poses: track.poses.finish("", "")?,
            })
        });
        self.finished = finished.collect();
    }

    /// Has each platform stand where it was, `time` into the race.
    pub fn show(&self, time: f64, context: &RaceContext) {
        for track in &self.finished {
            let mut pose = track.poses.pose_at(self.began + time - track.began);
            pose.translation.vector += context.origin;
            context
                .sender
                .send_to_target(track.platform, PlatformCue::Show(pose));
        }
    }
}
