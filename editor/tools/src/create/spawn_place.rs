//! What the scene and the selection say about where a new set-up goes, and what it is wired to.

use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    editor_support::{world_pose, Dimension},
    CameraMovement, CameraZone, GhostMove, MovingPlatform, RaceGate, Trigger,
};

/// Metres from the editor's camera to something that is made with nothing selected.
const VIEW_DISTANCE: f32 = 10.0;
/// A trigger that is wider than this, in metres, such as a kill zone, marks no place.
const WIDEST_MARKER: f32 = 60.0;

pub(super) struct SpawnPlace {
    /// Whether this is a 2D scene.
    pub is_2d: bool,
    /// The node to follow or record. May be none.
    pub subject: Handle<Node>,
    /// The node that gates should time. May be none.
    pub racer: Handle<Node>,
    /// The node that the new piece goes at or beside: the selection, or else the subject. May be none.
    pub anchor: Handle<Node>,
    /// Whether the selection marks a place, other than the racer's.
    pub has_marker: bool,
    /// The subject's position, or with none, the middle of the view.
    pub focus: Vector3<f32>,
    /// The anchor's position, or with none, the middle of the view.
    pub spot: Vector3<f32>,
    /// The middle of the view.
    pub in_view: Vector3<f32>,
    pub has_recorder: bool,
    /// In a 2D scene, the level's Z.
    plane: Option<f32>,
}

impl SpawnPlace {
    pub fn find(open_scene: OpenScene) -> Self {
        let is_2d = open_scene.dimension() == Dimension::Two;
        let position = |node| Some(world_pose(open_scene.graph, node)?.translation.vector);
        let selected = selected_object(open_scene);
        let subject = subject(open_scene, selected).unwrap_or_default();
        let racer = racer(open_scene, subject).unwrap_or_default();
        let marker = selected.filter(|node| marks_a_place(node));
        let anchor = marker.map_or(subject, |node| node.handle());
        let plane = is_2d.then(|| position(racer).map_or(0.0, |at| at.z));
        let in_view = in_plane(in_view(open_scene), plane);
        Self {
            is_2d,
            subject,
            racer,
            anchor,
            has_marker: marker.is_some() && anchor != racer,
            focus: position(subject).unwrap_or(in_view),
            spot: in_plane(position(anchor).unwrap_or(in_view), plane),
            in_view,
            has_recorder: open_scene.scripts::<GhostMove>().next().is_some(),
            plane,
        }
    }

    /// In a 2D scene, the nearest point in the level's plane.
    pub fn in_plane(&self, point: Vector3<f32>) -> Vector3<f32> {
        in_plane(point, self.plane)
    }
}

fn in_plane(point: Vector3<f32>, plane: Option<f32>) -> Vector3<f32> {
    Vector3::new(point.x, point.y, plane.unwrap_or(point.z))
}

/// Each new piece is selected in turn, but not each is somewhere to build from.
fn marks_a_place(node: &Node) -> bool {
    let trigger = node.try_get_script::<Trigger>();
    !node.is_camera()
        && !node.is_directional_light()
        && !node.has_script::<GhostMove>()
        && trigger.is_none_or(|it| it.size.x <= WIDEST_MARKER)
}

/// The selected node, or the body that it is part of.
fn selected_object(open_scene: OpenScene<'_>) -> Option<&Node> {
    let &selected = open_scene
        .selection
        .iter()
        .find(|&&node| node != open_scene.root)?;
    let body =
        (open_scene.lineage(selected)).find(|node| node.is_rigid_body() || node.is_rigid_body2d());
    body.or(open_scene.graph.try_get_node(selected).ok())
}

/// A camera or a recorder stands for its target, and a piece of the level for the player.
fn subject(open_scene: OpenScene, selected: Option<&Node>) -> Option<Handle<Node>> {
    let meant = selected.map(|node| {
        if let Some(camera) = node.try_get_script::<CameraMovement>() {
            *camera.target
        } else if let Some(recorder) = node.try_get_script::<GhostMove>() {
            Some(*recorder.target)
                .filter(|target| target.is_some())
                .unwrap_or(node.handle())
        } else if node.has_script::<RaceGate>()
            || node.has_script::<CameraZone>()
            || !marks_a_place(node)
            || (is_scenery(open_scene, node) && open_scene.player().is_some())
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

/// A floor, a platform or a trigger, or a node that holds one, unless it is a body that moves.
fn is_scenery(open_scene: OpenScene, node: &Node) -> bool {
    let is_piece = |it: &Node| {
        is_static(it) || it.has_script::<MovingPlatform>() || it.has_script::<Trigger>()
    };
    let mut parts = open_scene.graph.traverse_iter(node.handle());
    let is_vehicle = body_type(node).is_some() && can_drive(node);
    !is_vehicle && parts.any(|(_, part)| is_piece(part))
}

/// For a gate the selection marks a place, so the selection is timed only if it is plainly the
/// player.
fn racer(open_scene: OpenScene, subject: Handle<Node>) -> Option<Handle<Node>> {
    let mut followed = open_scene
        .scripts::<CameraMovement>()
        .map(|(_, camera)| *camera.target);
    let followed = followed.find(|&node| open_scene.graph.is_valid_handle(node));
    let selected = open_scene.graph.try_get_node(subject).is_ok_and(can_drive);
    open_scene
        .player()
        .or(followed)
        .or(selected.then_some(subject))
}

fn can_drive(node: &Node) -> bool {
    let has_moving_body = body_type(node).is_some_and(|it| it != RigidBodyType::Static);
    let moves = has_moving_body || node.scripts().next().is_some();
    moves && !node.has_script::<MovingPlatform>()
}

/// A static body with no script: a floor or a wall.
pub(super) fn is_static(node: &Node) -> bool {
    body_type(node) == Some(RigidBodyType::Static) && node.scripts().next().is_none()
}

fn body_type(node: &Node) -> Option<RigidBodyType> {
    if node.is_rigid_body() {
        Some(node.as_rigid_body().body_type())
    } else if node.is_rigid_body2d() {
        Some(node.as_rigid_body2d().body_type())
    } else {
        None
    }
}

fn in_view(open_scene: OpenScene) -> Vector3<f32> {
    let ahead = open_scene.camera.look_vector().normalize() * VIEW_DISTANCE;
    (open_scene.camera.global_position() + ahead).map(f32::round)
}
