//! The arc and its tried places, for the editor.

use super::{
    home::HomeSources,
    obstacles::{ObstacleCache, ObstacleFilter, Obstacles},
    problems::{new_check, ValidSettings},
    script::CameraMovement,
    target::CameraTarget,
};
use crate::scene::TagSearch;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::camera::Survey;

/// What a camera would find if the game started now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPreview {
    /// The node that it would follow.
    pub target: Handle<Node>,
    /// Its arc, and each place that it would try.
    pub survey: Survey,
}

impl CameraMovement {
    /// Runs the game's own search for the camera at `node`, from the home that it would take. It
    /// needs no running game, but sees terrain and polyhedra only once physics has been stepped,
    /// as the editor does. `None` if there is no usable target.
    pub fn preview(&self, graph: &Graph, node: Handle<Node>) -> Option<CameraPreview> {
        self.preview_with(graph, node, &mut ObstacleCache::default())
    }

    /// For `motionkit-editor`, which previews on every frame and cannot copy meshes each time.
    #[doc(hidden)]
    pub fn preview_with(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        cache: &mut ObstacleCache,
    ) -> Option<CameraPreview> {
        let (check, settings) = (&mut new_check(graph, node), self.settings());
        let valid = ValidSettings::new(check, &settings);
        let target = CameraTarget::find(check, &settings, &mut TagSearch::default())?;
        let tuning = &valid.tuning;
        let rig = HomeSources::saved(self.home).rig(check, &target, tuning);
        let filter = ObstacleFilter::new(settings.obstacles, &valid, node, &target);
        let mut obstacles =
            Obstacles::new(graph, filter, cache, target.subject.focus(tuning), None);
        obstacles.include_unstepped(rig.home_distance());
        Some(CameraPreview {
            target: target.node,
            survey: rig.survey(tuning, &mut obstacles),
        })
    }
}
