//! The ready cameras, and the camera zone.

use super::spawn_place::SpawnPlace;
use crate::bounds::drawn_box;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};
use motionkit::{
    camera::{AimMode, OffsetFrame, ZoneBounds},
    editor_support::world_pose,
    CameraMovement, CameraZone,
};
use motionkit_core::{geometry::yaw_of, Pose};

/// A character's chest, as a share of its height.
const CHEST: f32 = 0.72;
/// The offsets suit a subject of this size, in metres, and grow for a larger one.
const USUAL_SIZE: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CameraKind {
    /// The script's defaults.
    Plain,
    ThirdPerson,
    Chase,
    Ball,
    TopDown,
    SideScroller,
}

pub(super) fn camera(
    graph: &mut Graph,
    spawn_place: &SpawnPlace,
    kind: CameraKind,
) -> (Handle<Node>, Pose) {
    let mut script = CameraMovement::default();
    *script.target = spawn_place.subject;
    let drawn = drawn_box(graph, spawn_place.subject);
    let height = |share: f32| {
        drawn.map_or(0.0, |it| {
            it.min.y + share * (it.max.y - it.min.y) - spawn_place.focus.y
        })
    };
    let (name, mut offset) = match kind {
        CameraKind::Plain => ("Follow Camera", Vector3::new(0.0, 4.0, -7.0)),
        CameraKind::ThirdPerson => {
            *script.smooth = 8.0;
            // Lag across the view would turn it, as the character steps sideways.
            script.follow.axis_rates.x = 16.0;
            *script.orbit.enabled = true;
            *script.orbit.return_after = 0.0;
            *script.orbit.min_pitch = -35.0;
            *script.follow.hold_height = true;
            script.aim.look_offset.y = height(CHEST);
            ("Third-person Camera", Vector3::new(0.0, 1.3, -4.0))
        }
        CameraKind::Chase => {
            *script.follow.frame = OffsetFrame::Heading(Default::default());
            *script.smooth = 8.0;
            *script.follow.max_lag = 1.5;
            script.aim.look_offset.y = height(1.0);
            *script.lens.speed_fov = 12.0;
            // A driver needs the road ahead: a look round ends soon, and the view stays low.
            *script.orbit.enabled = true;
            *script.orbit.return_after = 1.0;
            *script.obstacles.max_climb = 45.0;
            ("Chase Camera", Vector3::new(0.0, 1.2, -4.0))
        }
        CameraKind::Ball => {
            *script.smooth = 4.0;
            *script.orbit.enabled = true;
            *script.follow.frame = OffsetFrame::Travel(Default::default());
            *script.follow.hold_height = true;
            script.aim.look_offset.y = height(1.0);
            ("Ball Camera", Vector3::new(0.0, 2.3, -5.0))
        }
        CameraKind::TopDown => {
            *script.smooth = 5.0;
            *script.aim.look_ahead = 0.4;
            *script.aim.mode = AimMode::Slide;
            *script.obstacles.avoid = false;
            ("Top-down Camera", Vector3::new(0.0, 9.0, -4.0))
        }
        CameraKind::SideScroller => {
            *script.smooth = 5.0;
            *script.aim.look_ahead = 0.5;
            *script.aim.mode = AimMode::Slide;
            *script.obstacles.avoid = false;
            script.follow.dead_zone.x = 1.0;
            *script.follow.hold_height = true;
            ("Side-scroller Camera", Vector3::new(0.0, 0.0, -7.0))
        }
    };
    let size = drawn.map_or(0.0, |it| (it.max - it.min).max());
    let scale = (size / USUAL_SIZE).clamp(1.0, 10.0);
    // A flat scene can be seen only side-on, and the frames that turn mean nothing in it.
    if spawn_place.is_2d {
        offset = Vector3::new(0.0, 0.0, -10.0);
        *script.follow.frame = OffsetFrame::World;
    } else if matches!(kind, CameraKind::ThirdPerson | CameraKind::Chase) {
        let yaw = world_pose(graph, spawn_place.subject).map_or(0.0, |it| yaw_of(&it.rotation));
        offset = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw) * offset;
    }
    let mut position = spawn_place.focus + *script.aim.look_offset + offset * scale;
    if kind == CameraKind::SideScroller {
        // The view shows more of what is above the subject than of the ground below.
        position.y += 1.5 * scale;
    }
    let mut camera = CameraBuilder::new(BaseBuilder::new().with_name(name).with_script(script));
    if spawn_place.is_2d {
        let mut lens = OrthographicProjection::default();
        lens.vertical_size *= scale;
        camera = camera.with_projection(Projection::Orthographic(lens));
    }
    let aim = UnitQuaternion::face_towards(&-offset, &Vector3::y());
    (
        camera.build(graph).to_base(),
        Pose::from_parts(position.into(), aim),
    )
}

/// In 2D a room a little larger than the usual view, and in 3D a zone that zooms out.
pub(super) fn zone(graph: &mut Graph, spawn_place: &SpawnPlace) -> (Handle<Node>, Pose) {
    let mut script = CameraZone::default();
    if spawn_place.is_2d {
        *script.size = Vector3::new(24.0, 12.0, 0.0);
        *script.bounds = ZoneBounds::ThisZone;
    } else {
        *script.zoom = 1.5;
    }
    let base = BaseBuilder::new()
        .with_name("Camera Zone")
        .with_script(script);
    (
        PivotBuilder::new(base).build(graph).to_base(),
        spawn_place.spot.into(),
    )
}
