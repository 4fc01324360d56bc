//! The arc and its tried places, for the editor.

use super::{
    obstacles::{reach, ObstacleFilter, Obstacles},
    problems::CameraCheck,
    script::CameraMovement,
};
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
    /// needs no running game, but sees mesh and terrain colliders only once physics has been
    /// stepped, as the editor does. `None` if there is no usable target.
    pub fn preview(&self, graph: &Graph, node: Handle<Node>) -> Option<CameraPreview> {
        let mut check = CameraCheck::new(graph, node);
        let settings = self.settings();
        let checked = check.settings(&settings);
        let target = check.target(&settings, Handle::NONE)?;
        let tuning = &checked.tuning;
        let rig = check.rig(self.home, &target, tuning);
        let mut obstacles = Obstacles::new(
            graph,
            ObstacleFilter::new(settings.obstacles, &checked, node, &target),
        );
        let focus = target.subject.focus(tuning);
        obstacles.include_unstepped(focus, reach(graph, node, focus));
        Some(CameraPreview {
            target: target.node,
            survey: rig.survey(tuning, &mut obstacles),
        })
    }
}
