//! Where a camera rests: where it was placed, or where it rested before it was saved or copied.

use super::target::CameraTarget;
use crate::{
    problem::{node_name, SettingsCheck},
    scene::world_pose,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::{
    camera::{Frame, Home, Rig, TargetPose, Tuning},
    Pose,
};

/// A target that arrives later, within this many metres, is taken to be where the designer meant.
const NEAR_ARRIVAL: f32 = 20.0;
/// So is one within this many, if the camera looks down at it.
const WATCHED_ARRIVAL: f32 = 60.0;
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
}

/// The camera and its target before any script's `on_start` could move them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// In its parent's space.
    position: Vector3<f32>,
    pose: Pose,
    target: Option<CameraTarget>,
}

impl Placement {
    pub fn read(graph: &Graph, camera: Handle<Node>, target: Option<CameraTarget>) -> Option<Self> {
        Some(Self {
            position: **graph
                .try_get_node(camera)
                .ok()?
                .local_transform()
                .position(),
            pose: world_pose(graph, camera)?,
            target,
        })
    }
}

/// What is known of a camera's home before it has a target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HomeSources {
    pub saved: Option<SavedHome>,
    pub placed: Option<Placement>,
}

impl HomeSources {
    pub fn saved(saved: Option<SavedHome>) -> Self {
        Self {
            saved,
            placed: None,
        }
    }

    /// The camera at its home.
    pub fn rig(&self, check: &mut SettingsCheck, target: &CameraTarget, tuning: &Tuning) -> Rig {
        let camera = check.graph.try_get_node(check.node).ok();
        let resumed = (self.saved)
            .filter(|saved| camera.is_some_and(|it| is_still_at(it, saved.left_at)))
            .and_then(|saved| Rig::resume(saved.bookmark, &target.subject, tuning));
        if let Some(rig) = resumed {
            return rig;
        }
        // A script that moves the camera has placed it for the target as it is now.
        let placed = (self.placed)
            .filter(|placed| camera.is_some_and(|it| is_still_at(it, placed.position)));
        let original =
            placed.and_then(|it| Some((it.pose, it.target.filter(|it| it.node == target.node)?)));
        let (pose, subject) = match original {
            Some((pose, target)) => (Some(pose), target.subject),
            None => (world_pose(check.graph, check.node), target.subject),
        };
        let focus = subject.focus(tuning);
        let is_late = placed.is_some() && original.is_none();
        let home = match pose {
            Some(pose) if is_late && !was_placed_for(camera, &pose, focus) => {
                let advice = format!(
                    "is {}, which arrived {:.0} m from the camera, so a place 6 m behind it is used. \
                    To choose the place, put the camera within {NEAR_ARRIVAL} m of where the target \
                    arrives, or keep both in one prefab.",
                    node_name(check.graph, target.node),
                    (pose.translation.vector - focus).norm(),
                );
                check.report("target", advice);
                behind(&pose, &subject, tuning)
            }
            _ => pose
                .and_then(|pose| Home::placed(&pose, focus))
                .unwrap_or_else(|| {
                    let advice =
                        "is at the same place as the camera, so a place 6 m behind it is used. \
                    Move the camera to where it should watch from.";
                    check.report("target", advice);
                    Home::default()
                }),
        };
        Rig::new(home, &subject, tuning)
    }
}

fn is_still_at(camera: &Node, position: Vector3<f32>) -> bool {
    (**camera.local_transform().position() - position).norm() <= PLACED_ANEW
}

/// Whether a camera at `pose` seems to have been waiting for a target at `focus`.
fn was_placed_for(camera: Option<&Node>, pose: &Pose, focus: Vector3<f32>) -> bool {
    let offset = focus - pose.translation.vector;
    let is_centred = (pose.rotation * Vector3::z()).angle(&offset) < 20f32.to_radians();
    let is_from_above = -offset.y > 0.3 * offset.norm();
    // Distance does not change what an orthographic camera shows.
    let is_orthographic = (camera.and_then(|it| it.cast::<Camera>()))
        .is_some_and(|it| matches!(it.projection(), Projection::Orthographic(_)));
    offset.norm() <= NEAR_ARRIVAL
        || (is_centred && (is_orthographic || (is_from_above && offset.norm() <= WATCHED_ARRIVAL)))
}

/// The default home, facing as the target does if the view turns with it, and else as the camera.
fn behind(camera: &Pose, subject: &TargetPose, tuning: &Tuning) -> Home {
    let leader = if tuning.frame == Frame::Heading {
        &subject.pose
    } else {
        camera
    };
    Home::facing(leader.rotation * Vector3::z())
}
