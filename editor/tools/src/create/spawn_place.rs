//! What the scene and the selection say about where a new set-up goes, and what it is wired to.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    editor_support::{world_pose, Dimension},
    ghost::GateKind,
    CameraMovement, GhostMove, MovingPlatform, RaceGate,
};
use motionkit_core::Pose;

/// Metres from the editor's camera to something that is made with nothing selected.
const VIEW_DISTANCE: f32 = 10.0;
/// Metres from the selected gate to the next.
const GATE_SPACING: f32 = 10.0;
/// A size in metres. The edge of anything larger, such as a whole level, is probably out of sight.
const LARGEST_NEIGHBOUR: f32 = 60.0;

pub(super) struct SpawnPlace {
    /// Whether this is a 2D scene.
    pub is_2d: bool,
    /// The node to follow or record. May be none.
    pub subject: Handle<Node>,
    /// The node that gates should time. May be none.
    pub racer: Handle<Node>,
    /// The subject's position, or with none, the middle of the view.
    pub focus: Vector3<f32>,
    /// The selected node's position, or with none, the middle of the view.
    pub spot: Vector3<f32>,
    /// Where the near edge of a platform's top goes.
    pub shore: Vector3<f32>,
    pub gate_pose: Pose,
    pub gate_kind: GateKind,
    pub has_recorder: bool,
}

impl SpawnPlace {
    pub fn find(open_scene: OpenScene) -> Self {
        let is_2d = open_scene.dimension() == Dimension::Two;
        let position = |node| Some(world_pose(open_scene.graph, node)?.translation.vector);
        let selected = selected_object(open_scene);
        let subject = subject(open_scene, selected).unwrap_or_default();
        let in_view = in_view(open_scene, is_2d);
        let spot = selected.and_then(|node| position(node.handle()));
        Self {
            is_2d,
            subject,
            racer: racer(open_scene, subject).unwrap_or_default(),
            focus: position(subject).unwrap_or(in_view),
            spot: spot.unwrap_or(in_view),
            shore: selected
                .and_then(|node| shore(open_scene, node))
                .unwrap_or(in_view),
            gate_pose: beyond_selected_gate(open_scene).unwrap_or(spot.unwrap_or(in_view).into()),
            gate_kind: missing_gate(open_scene),
            has_recorder: open_scene.scripts::<GhostMove>().next().is_some(),
        }
    }
}

/// The selected node, or the body that it is part of.
pub(super) fn selected_object(open_scene: OpenScene<'_>) -> Option<&Node> {
    let &selected = open_scene
        .selection
        .iter()
        .find(|&&node| node != open_scene.root)?;
    let body =
        (open_scene.lineage(selected)).find(|node| node.is_rigid_body() || node.is_rigid_body2d());
    body.or(open_scene.graph.try_get_node(selected).ok())
}

/// Each new set-up is selected in turn, so a camera, recorder or gate stands for its target.
fn subject(open_scene: OpenScene, selected: Option<&Node>) -> Option<Handle<Node>> {
    let meant = selected.map(|node| {
        if let Some(camera) = node.try_get_script::<CameraMovement>() {
            *camera.target
        } else if let Some(recorder) = node.try_get_script::<GhostMove>() {
            Some(*recorder.target)
                .filter(|target| target.is_some())
                .unwrap_or(node.handle())
        } else if node.has_script::<RaceGate>()
            || node.has_script::<motionkit::CameraZone>()
            || node.is_camera()
        {
            Handle::NONE
        } else {
            node.handle()
        }
    });
    meant
        .filter(|&node| open_scene.graph.is_valid_handle(node))
        .or_else(|| open_scene.player())
}

/// For a gate the selection marks a place, so the selection is timed only if it is plainly the
/// player.
fn racer(open_scene: OpenScene, subject: Handle<Node>) -> Option<Handle<Node>> {
    let mut followed = open_scene
        .scripts::<CameraMovement>()
        .map(|(_, camera)| *camera.target);
    let followed = followed.find(|&node| open_scene.graph.is_valid_handle(node));
    let can_drive = |node: &Node| {
        let kind = match node {
            _ if node.is_rigid_body() => node.as_rigid_body().body_type(),
            _ if node.is_rigid_body2d() => node.as_rigid_body2d().body_type(),
            _ => RigidBodyType::Static,
        };
        let moves = kind != RigidBodyType::Static || node.scripts().next().is_some();
        moves && !node.has_script::<MovingPlatform>()
    };
    let selected = open_scene.graph.try_get_node(subject).is_ok_and(can_drive);
    open_scene
        .player()
        .or(followed)
        .or(selected.then_some(subject))
}

pub(super) fn in_view(open_scene: OpenScene, is_2d: bool) -> Vector3<f32> {
    let ahead = open_scene.camera.look_vector().normalize() * VIEW_DISTANCE;
    let mut point = (open_scene.camera.global_position() + ahead).map(f32::round);
    if is_2d {
        point.z = 0.0;
    }
    point
}

/// The middle of the top edge on the +X side of whatever can be seen of `node`.
fn shore(open_scene: OpenScene, node: &Node) -> Option<Vector3<f32>> {
    let bounds = bounds(open_scene, node);
    let is_small = (bounds.max - bounds.min).norm() <= LARGEST_NEIGHBOUR;
    is_small.then(|| Vector3::new(bounds.max.x, bounds.max.y, bounds.center().z))
}

fn beyond_selected_gate(open_scene: OpenScene) -> Option<Pose> {
    let (node, gate) = open_scene.selected::<RaceGate>().next()?;
    Some(
        gate.opening_for(open_scene.dimension(), open_scene.graph, node)?
            * Pose::translation(0.0, 0.0, GATE_SPACING),
    )
}

/// The kind of gate that completes the course or, once it is complete, the next checkpoint.
fn missing_gate(open_scene: OpenScene) -> GateKind {
    let kinds: Vec<GateKind> = open_scene
        .scripts::<RaceGate>()
        .map(|(_, gate)| *gate.kind)
        .collect();
    let has = |kind| kinds.contains(&kind) || kinds.contains(&GateKind::StartFinish);
    let orders = kinds.iter().filter_map(|kind| match kind {
        GateKind::Checkpoint { order, .. } => Some(*order),
        _ => None,
    });
    match (has(GateKind::Start), has(GateKind::Finish)) {
        (false, false) => GateKind::StartFinish,
        (false, true) => GateKind::Start,
        (true, false) => GateKind::Finish,
        (true, true) => GateKind::Checkpoint {
            order: orders.max().unwrap_or(0).saturating_add(1),
        },
    }
}

/// The AABB of whatever can be seen of `node`.
pub(super) fn bounds(open_scene: OpenScene, node: &Node) -> AxisAlignedBoundingBox {
    let mut bounds = AxisAlignedBoundingBox::from_point(node.global_position());
    for (_, part) in open_scene.graph.traverse_iter(node.handle()) {
        if part.is_mesh() || part.is_rectangle() {
            bounds.add_box(part.world_bounding_box());
        }
    }
    bounds
}
