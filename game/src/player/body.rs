//! The player's body, and what it finds under and ahead of it.

use crate::engine::{
    cast_ray_from_body, collider_pose, is_within, Body, Dimension, Physics, Primitive, Solid, Sweep,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    player::{is_walkable, Footing},
    Pose,
};

/// The highest step, as a share of the body's height.
const STEP_SHARE: f32 = 0.25;
/// Metres by which the body is shrunk for a sweep, so that a wall beside it is not ground.
const SKIN: f32 = 0.04;
/// Metres below a step's top at which its face is looked for.
const BELOW_EDGE: f32 = 0.015;
/// Radians to each side at which a step is looked for too, for one that is met at a slant.
const SLANT: f32 = 0.9;

#[derive(Clone, Copy, Debug)]
pub(super) struct PlayerBody {
    pub node: Handle<Node>,
    pub physics: &'static dyn Physics,
    pub state: Body,
    /// The collider that reaches lowest, with its shape and its world pose.
    solid: Solid,
    shape: Primitive,
    pose: Pose,
}

impl PlayerBody {
    /// `None` unless the node is a rigid body with a collider that can be swept.
    pub fn read(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let (physics, state) = <dyn Physics>::of(graph.try_get_node(node).ok()?)?;
        let choices = physics.solids(graph, node).filter_map(|solid| {
            Some(Self {
                node,
                physics,
                state,
                solid,
                shape: solid.shape?,
                pose: collider_pose(graph, solid.collider)?,
            })
        });
        let usable = choices.filter(|it| it.reach(&Vector3::y()).is_normal());
        usable.min_by(|a, b| a.feet().y.total_cmp(&b.feet().y))
    }

    pub fn is_flat(&self) -> bool {
        self.physics.dimension() == Dimension::Two
    }

    pub fn rolls(&self) -> bool {
        !self.state.upright
            && matches!(self.shape, Primitive::Capsule { ends, .. } if ends[0] == ends[1])
    }

    /// How far it extends from its centre along a unit direction.
    pub fn reach(&self, direction: &Vector3<f32>) -> f32 {
        self.shape
            .reach(&(self.pose.rotation.inverse() * direction))
    }

    pub fn footing(&self, graph: &Graph) -> Option<Footing> {
        let down = -Vector3::y();
        let shrunk = self.shape.shrunk(SKIN);
        let sweep = Sweep {
            shape: shrunk,
            start: self.pose,
            travel: down * (self.step_height() + 2.0 * SKIN),
            solid: self.solid,
        };
        let is_other = |body: Handle<Node>| !is_within(graph, body, self.node);
        let touch = self.physics.sweep(graph, &sweep, &is_other);
        let touch = touch.filter(|touch| touch.normal.y > 0.05)?;
        let normal = self.pose.rotation.inverse() * touch.normal;
        let skin = self.shape.reach(&normal) - shrunk.reach(&normal);
        // On the steepest slope, the ground under its centre is this much below its feet.
        let depth = self.reach(&down) + self.step_height() + self.reach(&Vector3::x()) * 1.2;
        let face = self.cast(graph, self.centre(), down * depth);
        let face = face.map(|(_, normal)| normal);
        Some(Footing {
            gap: touch.distance - skin / touch.normal.y,
            // A ray's normal is exact, where a sweep's would let it creep.
            contact: face
                .filter(|face| face.dot(&touch.normal) > 0.995)
                .unwrap_or(touch.normal),
            face,
        })
    }

    /// How far above its feet is the top of a step that lies `margin` metres or less along `heading`.
    pub fn step_up(&self, graph: &Graph, heading: Vector3<f32>, margin: f32) -> Option<f32> {
        let turns = [0.0, SLANT, -SLANT].into_iter();
        let turns = turns.take(if self.is_flat() { 1 } else { 3 });
        let mut heights = turns.filter_map(|turn| {
            let way = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), turn) * heading;
            let ahead = way * (self.reach(&way) + margin);
            let highest = self.step_height() + BELOW_EDGE;
            let above = self.feet() + Vector3::y() * highest;
            let drop = Vector3::y() * -(highest + BELOW_EDGE);
            let (depth, top) = self.cast(graph, above + ahead, drop)?;
            // A ramp has no steep face below that point, and a wall goes on above it.
            let (_, face) = self.cast(graph, above - Vector3::y() * (depth + BELOW_EDGE), ahead)?;
            let is_step = is_walkable(&top) && !is_walkable(&face) && face.dot(&heading) < -0.15;
            (is_step && self.cast(graph, above, ahead).is_none()).then_some(highest - depth)
        });
        heights.find(|&height| self.has_room_above(graph, height))
    }

    fn has_room_above(&self, graph: &Graph, height: f32) -> bool {
        let travel = Vector3::y() * (self.reach(&Vector3::y()) + height);
        self.cast(graph, self.centre(), travel).is_none()
    }

    fn step_height(&self) -> f32 {
        2.0 * self.reach(&Vector3::y()) * STEP_SHARE
    }

    fn centre(&self) -> Vector3<f32> {
        self.pose.translation.vector + self.pose.rotation * self.shape.centre()
    }

    fn feet(&self) -> Vector3<f32> {
        self.centre() - Vector3::y() * self.reach(&Vector3::y())
    }

    fn cast(
        &self,
        graph: &Graph,
        origin: Vector3<f32>,
        travel: Vector3<f32>,
    ) -> Option<(f32, Vector3<f32>)> {
        let body = (self.node, self.physics.dimension());
        let groups = [self.solid.groups, self.solid.solver_groups];
        cast_ray_from_body(graph, body, groups, origin, travel)
    }
}
