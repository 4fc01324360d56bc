//! A gate's fields, and the opening that they describe.

use super::home::GateHome;
use crate::{
    engine::{is_enabled_now, world_pose, Dimension},
    problem::ProblemLog,
    world::{GateMarker, SettingsWatcher},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    race::{GateId, GateState, Role},
    Pose,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

pub(super) const DEFAULT_SIDE: f32 = 10.0;

/// What a gate does to the lap.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "b06d48f1-e7a3-4952-8b7c-1f59c2a3e064")]
#[non_exhaustive]
pub enum GateKind {
    /// Ends one lap and begins the next: the line of a circuit.
    #[default]
    StartFinish,
    /// Begins a lap, giving up any that is under way.
    Start,
    /// Must be passed for the lap to count, and takes a split time.
    Checkpoint {
        /// Lower numbers come first. Checkpoints that share a number may be passed in any order.
        order: u32,
    },
    /// Ends the lap, if every checkpoint was passed.
    Finish,
}

impl GateKind {
    fn role(self) -> Role {
        match self {
            Self::StartFinish => Role::StartFinish,
            Self::Start => Role::Start,
            Self::Checkpoint { order } => Role::Checkpoint(order),
            Self::Finish => Role::Finish,
        }
    }
}

/// A start, a checkpoint or a finish: an invisible rectangle around this node, which the target of
/// a GhostMove passes through. It needs no collider.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f7c92e6-a841-4b0d-95e3-68d0b47a1c2f")]
#[visit(optional)]
pub struct RaceGate {
    /// Whether this is the start, a checkpoint, the finish, or both start and finish.
    pub kind: InheritableVariable<GateKind>,
    /// Width and height in metres, centred on this node and not scaled with it. The target's
    /// origin must pass inside. Both must be above 0.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector2<f32>>,
    /// The way through, in this node's own axes. Crossing the other way does not count. For a 2D
    /// racer, one along Z stands for (-1, 0, 0), to the right of the screen. Must not be zero.
    pub direction: InheritableVariable<Vector3<f32>>,
    #[reflect(hidden)]
    pub(super) home: Option<GateHome>,
    /// Says when to offer the gate to the origin finder again.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) witnessed: SettingsWatcher,
    /// The settings as last checked.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) checked: SettingsWatcher,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) log: ProblemLog,
    #[visit(skip)]
    #[reflect(hidden)]
    #[component(include)]
    marker: GateMarker,
}

impl Default for RaceGate {
    fn default() -> Self {
        Self {
            kind: GateKind::default().into(),
            size: Vector2::repeat(DEFAULT_SIDE).into(),
            direction: Vector3::z().into(),
            home: None,
            witnessed: SettingsWatcher::default(),
            checked: SettingsWatcher::default(),
            log: ProblemLog::default(),
            marker: GateMarker,
        }
    }
}

impl RaceGate {
    /// The world pose of the opening, as a racer of this dimension meets it: its width lies along X,
    /// its height along Y, and +Z is the way through. `None` if the node has no pose.
    #[doc(hidden)]
    pub fn opening_for(&self, racer: Dimension, graph: &Graph, node: Handle<Node>) -> Option<Pose> {
        Some(self.opening_at(world_pose(graph, node)?, racer))
    }

    /// The gate on `node`, as the race rules see it. `None` if the node has no pose.
    pub(crate) fn state(
        &self,
        racer: Dimension,
        graph: &Graph,
        node: Handle<Node>,
    ) -> Option<GateState> {
        let opening = self.opening_for(racer, graph, node)?;
        let home = self.home.filter(|home| home.node == node);
        Some(GateState {
            id: gate_id(node),
            role: self.kind.role(),
            opening,
            home: home.map_or(opening, |home| self.opening_at(home.pose(), racer)),
            moves: home.is_some_and(|home| home.moves),
            size: self.usable_size(),
            enabled: is_enabled_now(graph, node),
        })
    }

    fn opening_at(&self, node: Pose, racer: Dimension) -> Pose {
        let mut through = self.way_through().unwrap_or_else(Vector3::z);
        // Nothing in a 2D game could ever cross it.
        if racer == Dimension::Two
            && through.z.abs() > 0.999
            && (node.rotation * through).z.abs() > 0.999
        {
            through = -Vector3::x();
        }
        let up = if through.y.abs() > 0.999 {
            Vector3::z()
        } else {
            Vector3::y()
        };
        node * UnitQuaternion::face_towards(&through, &up)
    }

    /// The width and height in use: `size`, with the default for a side that is not above 0.
    #[doc(hidden)]
    pub fn usable_size(&self) -> Vector2<f32> {
        self.size
            .map(|side| if side > 0.0 { side } else { DEFAULT_SIDE })
    }

    pub(super) fn way_through(&self) -> Option<Vector3<f32>> {
        let unit = self.direction.try_normalize(1e-6)?;
        (unit.norm() > 0.5).then_some(unit)
    }
}

fn gate_id(node: Handle<Node>) -> GateId {
    GateId(u64::from(node.index()) << 32 | u64::from(node.generation()))
}

/// The node of the gate that the race rules know by this id.
pub(crate) fn gate_node(id: GateId) -> Handle<Node> {
    Handle::new((id.0 >> 32) as u32, id.0 as u32)
}
