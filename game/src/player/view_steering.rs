//! Finds the view that gives the movement controls their directions.

use crate::{
    engine::{lineage, world_pose},
    world::ViewTurn,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use motionkit_core::player::HeldDirection;

#[derive(Clone, Debug, Default)]
pub(super) struct ViewSteering {
    held: HeldDirection,
    camera: Handle<Node>,
    /// How far the player had turned that camera by hand at the last tick.
    by_hand: f32,
}

impl ViewSteering {
    /// The level world direction for `player`, whose controls are `pushed` to the right and ahead.
    /// Call it in every tick.
    pub fn direction(
        &mut self,
        graph: &Graph,
        player: Handle<Node>,
        pushed: Vector2<f32>,
    ) -> Vector3<f32> {
        if pushed == Vector2::zeros() {
            self.let_go();
            return Vector3::zeros();
        }
        let last_camera = self.camera;
        if !graph.try_get_node(self.camera).is_ok_and(is_on_screen) {
            self.camera = find_camera(graph, player);
        }
        let view_yaw = view_yaw(graph, self.camera);
        // A camera of the game's own does not say why it turns, so the player is taken to turn it.
        let by_hand = view_turn(graph, self.camera).map_or(view_yaw, |turn| turn.by_hand);
        let last_by_hand = std::mem::replace(&mut self.by_hand, by_hand);
        let hand_turn = if self.camera == last_camera {
            by_hand - last_by_hand
        } else {
            0.0
        };
        self.held
            .update(Vector2::new(-pushed.x, pushed.y), view_yaw, hand_turn)
    }

    /// Controls that are still held go by the view as it is at the next tick.
    pub fn let_go(&mut self) {
        self.held = HeldDirection::default();
    }
}

fn is_on_screen(node: &Node) -> bool {
    let shows = |camera: &Camera| camera.is_enabled() && camera.render_target().is_none();
    node.is_globally_enabled() && node.cast().is_some_and(shows)
}

/// On a split screen, each player goes by the camera that follows them.
fn find_camera(graph: &Graph, player: Handle<Node>) -> Handle<Node> {
    let follows = |camera| view_turn(graph, camera).is_some_and(|turn| turn.target == player);
    let cameras = graph.pair_iter().filter(|(_, node)| is_on_screen(node));
    let best = cameras.min_by_key(|(camera, _)| !follows(*camera));
    best.map_or(Handle::NONE, |(camera, _)| camera)
}

/// The script may be on a parent of the camera.
fn view_turn(graph: &Graph, camera: Handle<Node>) -> Option<&ViewTurn> {
    lineage(graph, camera).find_map(|node| node.try_get_script_component())
}

/// Read from the camera's side, which stays level even when it looks straight down.
fn view_yaw(graph: &Graph, camera: Handle<Node>) -> f32 {
    let left = world_pose(graph, camera).map(|pose| pose.rotation * Vector3::x());
    let left = left.filter(|left| left.xz().norm() > 1e-3);
    left.map_or(0.0, |left| (-left.z).atan2(left.x))
}
