//! Where a camera rests: where it was placed, or where it rested before it was saved or copied.

use super::{overwritten::Overwritten, target::CameraTarget};
use crate::{
    engine::{world_pose, Dimension},
    problem::{node_name, SettingsCheck},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{Frame, Home, Rig, RigSettings, TargetPose, Tracking},
    Pose,
};

/// A target that arrives later, within this many metres, is taken to be where the designer meant.
const NEAR_ARRIVAL: f32 = 20.0;
/// The same distance, in metres, for a target that the camera looks down at.
const WATCHED_ARRIVAL: f32 = 60.0;
/// A camera further than this from where its script left it, in metres, has been placed anew.
const PLACED_ANEW: f32 = 0.01;

/// A running camera is seldom at home, so a saved game must keep its home apart from its place.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SavedHome {
    bookmark: [f32; 5],
    /// Where the script left the camera, in its parent's space.
    left_at: Vector3<f32>,
    /// What a camera that slides keeps.
    rotation: Option<UnitQuaternion<f32>>,
    pub lens: Overwritten<f32>,
    pub stand: Overwritten<Vector3<f32>>,
}

impl SavedHome {
    pub fn new(
        rig: &Rig,
        camera: &Node,
        lens: Overwritten<f32>,
        stand: Overwritten<Vector3<f32>>,
    ) -> Self {
        Self {
            bookmark: rig.bookmark(),
            left_at: **camera.local_transform().position(),
            rotation: Some(rig.placed_rotation()),
            lens,
            stand,
        }
    }

    fn resume(&self, target: &TargetPose, settings: &RigSettings) -> Option<Rig> {
        let mut rig = Rig::resume(self.bookmark, target, settings)?;
        let rotation = self
            .rotation
            .filter(|it| (it.coords.norm() - 1.0).abs() < 1e-3);
        if let Some(rotation) = rotation {
            rig.set_placed_rotation(rotation);
        }
        Some(rig)
    }
}

/// The camera and its target before any script's `on_start` could move them.
#[derive(Clone, Copy, Debug)]
pub(super) struct CameraAsPlaced {
    /// In its parent's space.
    position: Vector3<f32>,
    pose: Pose,
    target: Option<CameraTarget>,
}

impl CameraAsPlaced {
    pub fn read(graph: &Graph, camera: Handle<Node>, target: Option<CameraTarget>) -> Option<Self> {
        let node = graph.try_get_node(camera).ok()?;
        Some(Self {
            position: **node.local_transform().position(),
            pose: world_pose(graph, camera)?,
            target,
        })
    }
}

/// What is known of a camera's home before it has a target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HomeSources {
    pub saved: Option<SavedHome>,
    pub placed: Option<CameraAsPlaced>,
}

impl HomeSources {
    pub fn saved(saved: Option<SavedHome>) -> Self {
        Self {
            saved,
            placed: None,
        }
    }

    /// The camera at its home.
    pub fn rig(
        &self,
        check: &mut SettingsCheck,
        target: &CameraTarget,
        settings: &RigSettings,
    ) -> Rig {
        let camera = check.graph.try_get_node(check.node).ok();
        let is_at = |position: Vector3<f32>| camera.is_some_and(|it| is_still_at(it, position));
        let saved = self.saved.filter(|saved| is_at(saved.left_at));
        if let Some(rig) = saved.and_then(|saved| saved.resume(&target.pose, settings)) {
            return rig;
        }

        // A script that moves the camera has placed it for the target as it is now.
        let placed = self.placed.filter(|placed| is_at(placed.position));
        let placed_target = placed
            .and_then(|it| it.target)
            .filter(|it| it.node == target.node);
        let is_late = placed.is_some() && placed_target.is_none();
        let pose = match placed {
            Some(placed) if !is_late => Some(placed.pose),
            _ => world_pose(check.graph, check.node),
        };
        let target = placed_target.unwrap_or(*target);

        if let Some(pose) = pose.filter(|_| settings.tracking == Tracking::Slide) {
            let focus = target.pose.focus(settings);
            let pose = sliding_pose(check, pose, focus, target.node, is_late, settings);
            let home = Home::placed(&pose, focus).unwrap_or_default();
            let mut rig = Rig::new(home, &target.pose, settings);
            rig.set_placed_rotation(pose.rotation);
            return rig;
        }
        let home = facing_home(check, pose, &target, is_late, settings);
        Rig::new(home, &target.pose, settings)
    }
}

/// Where a camera that faces its target rests: at `pose`, if that was meant for this target.
fn facing_home(
    check: &mut SettingsCheck,
    pose: Option<Pose>,
    target: &CameraTarget,
    is_late: bool,
    settings: &RigSettings,
) -> Home {
    let focus = target.pose.focus(settings);
    if let Some(pose) = pose.filter(|pose| is_late && !was_placed_for(pose, focus)) {
        let advice = format!(
            "is {}, which arrived {:.0} m from the camera, so a place 6 m behind it is used. \
            To choose the place, put the camera within {NEAR_ARRIVAL} m of where the target \
            arrives, or keep both in one prefab.",
            node_name(check.graph, target.node),
            (pose.translation.vector - focus).norm(),
        );
        check.report("target", advice);
        return behind(&pose, &target.pose, settings);
    }
    let home = pose.and_then(|pose| Home::placed(&pose, focus));
    if home.is_none() {
        let advice = "is at the same place as the camera, so a place 6 m behind it is used. \
            Move the camera to where it should watch from.";
        check.report("target", advice);
    }
    home.unwrap_or_default()
}

fn is_still_at(camera: &Node, position: Vector3<f32>) -> bool {
    (**camera.local_transform().position() - position).norm() <= PLACED_ANEW
}

/// Whether a camera at `pose` seems to have been waiting for a target at `focus`.
fn was_placed_for(pose: &Pose, focus: Vector3<f32>) -> bool {
    let offset = focus - pose.translation.vector;
    let is_centred = (pose.rotation * Vector3::z()).angle(&offset) < 20f32.to_radians();
    let is_from_above = -offset.y > 0.3 * offset.norm();
    offset.norm() <= NEAR_ARRIVAL
        || (is_centred && is_from_above && offset.norm() <= WATCHED_ARRIVAL)
}

/// The default home, facing as the target does if the view turns with it, and else as the camera.
fn behind(camera: &Pose, target: &TargetPose, settings: &RigSettings) -> Home {
    let leader = if settings.frame == Frame::Heading {
        &target.pose
    } else {
        camera
    };
    Home::facing(leader.rotation * Vector3::z())
}

/// Where a camera that slides rests: as it was placed, if that shows the target.
fn sliding_pose(
    check: &mut SettingsCheck,
    mut pose: Pose,
    focus: Vector3<f32>,
    target: Handle<Node>,
    is_late: bool,
    settings: &RigSettings,
) -> Pose {
    /// The offset is kept as a direction and a distance, so it needs some length.
    const MIN_DISTANCE: f32 = 0.011;
    const USUAL_DISTANCE: f32 = 6.0;
    let lens = settings.lens;
    let ahead = pose.rotation * Vector3::z();
    let mut seen = pose.inverse_transform_point(&focus.into()).coords;
    let half = lens.half_view(seen.z);
    if !(seen.x.abs() < half.x && seen.y.abs() < half.y) {
        let offset = focus - pose.translation.vector;
        // A 3D camera that nobody has turned is waiting to be aimed.
        let is_unaimed = pose.rotation.angle() < 1e-3
            && !is_late
            && offset.xz().norm() > 0.1
            && Dimension::of(check.graph, target) == Dimension::Three;
        let outcome = if is_unaimed {
            pose.rotation = UnitQuaternion::face_towards(&offset, &Vector3::y());
            seen = Vector3::z() * offset.norm();
            "is turned to face it"
        } else {
            let is_level = ahead.y.abs() < 0.1;
            let depth = if is_level { seen.z } else { offset.y / ahead.y };
            let is_usable = depth > 1.0 || (is_level && lens.is_orthographic);
            seen = Vector3::z() * if is_usable { depth } else { USUAL_DISTANCE };
            "is moved to centre it"
        };
        let advice = format!(
            "is {}, which starts outside the view, so the camera {outcome}. \
            Place the camera so that the target is where it should rest on the screen.",
            node_name(check.graph, target),
        );
        check.report("target", advice);
    }
    if seen.norm() < MIN_DISTANCE {
        seen.z = MIN_DISTANCE;
    }
    Pose::from_parts((focus - pose.rotation * seen).into(), pose.rotation)
}
