//! The preview's clock, and the way it shows platforms without changing them.

use crate::{paths::Paths, slider::Seek};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use motionkit::editor_support::set_world_pose;
use std::time::Instant;

/// A limit in seconds, since one very slow platform must not make the slider too coarse for the
/// others.
const LONGEST_USUAL_SPAN: f64 = 120.0;

#[derive(Debug)]
pub(crate) struct Preview {
    /// Seconds since the game would have started. `None` while there is no preview.
    time: Option<f64>,
    /// When `time` was last advanced. `None` unless playing.
    played: Option<Instant>,
    /// The seconds that the slider covers.
    span: f64,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            time: None,
            played: None,
            span: 1.0,
        }
    }
}

impl Preview {
    pub fn time(&self) -> Option<f64> {
        self.time
    }

    pub fn is_playing(&self) -> bool {
        self.played.is_some()
    }

    pub fn play_or_pause(&mut self, now: Instant) {
        self.time.get_or_insert(0.0);
        self.played = self.played.is_none().then_some(now);
    }

    pub fn pause(&mut self) {
        self.played = None;
    }

    pub fn stop(&mut self) {
        self.time = None;
        self.played = None;
    }

    pub fn seek(&mut self, seek: Seek) {
        let time = match seek {
            Seek::To(share) => f64::from(share) * self.span,
            Seek::By(seconds) => self.time.unwrap_or(0.0) + seconds,
        };
        self.time = Some(time.clamp(0.0, self.span));
        self.played = None;
    }

    /// Covers two cycles of the slowest platform, and all of the `whole` seconds that the selected
    /// paths and ghosts take.
    pub fn fit(&mut self, longest_period: f64, whole: f64) {
        let usual = (2.0 * longest_period).min(LONGEST_USUAL_SPAN);
        self.span = usual.max(whole).max(1.0);
        self.time = self.time.map(|time| time.min(self.span));
    }

    /// Advances by the wall clock: the editor's own ticks fall behind it when frames are slow.
    pub fn advance(&mut self, now: Instant) {
        if let (Some(time), Some(played)) = (&mut self.time, &mut self.played) {
            *time = (*time + now.duration_since(*played).as_secs_f64()) % self.span;
            *played = now;
        }
    }

    /// The slider's place, from 0 to 1.
    pub fn share(&self) -> f32 {
        (self.time.unwrap_or(0.0) / self.span) as f32
    }

    pub fn clock(&self) -> String {
        format!("{:.2} / {:.1} s", self.time.unwrap_or(0.0), self.span)
    }
}

/// Changes only the cached global transforms, which the renderer reads and nothing saves. The next
/// update of the graph recomputes them, before the editor handles any input.
pub(crate) fn pose_for_one_frame(graph: &mut Graph, paths: &Paths, time: f64) {
    let mut placed = Vec::new();
    // Children go first, so that a platform on a platform is posed against its parent at rest.
    for path in paths.iter().rev() {
        let Ok(node) = graph.try_get_node(path.node) else {
            continue;
        };
        if node.is_globally_enabled() {
            placed.push((path.node, node.local_transform().clone()));
            set_world_pose(graph, path.node, &path.route.pose_at(time));
        }
    }
    for &(node, _) in placed.iter().rev() {
        graph.update_hierarchical_data_for_descendants(node);
    }
    for (node, transform) in placed.into_iter().rev() {
        // The whole transform is kept, since its flags say which values a prefab instance inherits.
        graph[node].set_local_transform(transform);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_clock_runs_only_while_playing_and_starts_over_at_the_end() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut preview = Preview::default();
        preview.fit(5.0, 0.0);
        preview.advance(at(1));
        assert_eq!(preview.time(), None);

        preview.play_or_pause(at(1));
        preview.advance(at(4));
        preview.play_or_pause(at(4));
        preview.advance(at(50));
        assert_eq!(preview.time(), Some(3.0));

        preview.play_or_pause(at(60));
        preview.advance(at(69));
        assert_eq!(preview.time(), Some(2.0));
    }

    #[test]
    fn a_slow_platform_stretches_the_slider_only_when_it_is_selected() {
        let mut preview = Preview::default();
        preview.fit(900.0, 900.0);
        preview.seek(Seek::To(1.0));
        assert_eq!(preview.time(), Some(900.0));
        preview.fit(900.0, 4.0);
        assert_eq!(preview.time(), Some(LONGEST_USUAL_SPAN));
    }
}
