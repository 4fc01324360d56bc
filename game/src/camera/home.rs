//! Where a camera rests: where it was placed, or where it rested before it was saved or copied.

use super::{problems::CameraCheck, target::CameraTarget};
use crate::scene::world_pose;
use fyrox::{
    core::{algebra::Vector3, visitor::prelude::*},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit_core::camera::{Home, Rig, Tuning};

/// A camera further than this from where its script left it, in metres, has been placed anew.
const PLACED_ANEW: f32 = 0.01;

/// A running camera is seldom at home, so a saved game must keep its home apart from its place.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SavedHome {
    bookmark: [f32; 5],
    /// In its parent's space.
    left_at: Vector3<f32>,
}

impl SavedHome {
    pub fn new(rig: &Rig, camera: &Node) -> Self {
        Self {
            bookmark: rig.bookmark(),
            left_at: **camera.local_transform().position(),
        }
    }

    fn holds_for(&self, camera: &Node) -> bool {
        (**camera.local_transform().position() - self.left_at).norm() <= PLACED_ANEW
    }
}

impl CameraCheck<'_> {
    /// The camera at its home.
    pub fn rig(&mut self, saved: Option<SavedHome>, target: &CameraTarget, tuning: &Tuning) -> Rig {
        let camera = self.graph.try_get_node(self.node).ok();
        saved
            .filter(|saved| camera.is_some_and(|camera| saved.holds_for(camera)))
            .and_then(|saved| Rig::resume(saved.bookmark, &target.subject, tuning))
            .unwrap_or_else(|| Rig::new(self.placed_home(target, tuning), &target.subject, tuning))
    }

    fn placed_home(&mut self, target: &CameraTarget, tuning: &Tuning) -> Home {
        let placed = world_pose(self.graph, self.node)
            .and_then(|camera| Home::placed(&camera, target.subject.focus(tuning)));
        placed.unwrap_or_else(|| {
            let advice = "is at the same place as the camera, so a place 6 m behind it is used. \
                Move the camera to where it should watch from.";
            self.report("target", advice);
            Home::default()
        })
    }
}
