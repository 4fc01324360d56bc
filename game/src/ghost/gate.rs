//! The `RaceGate` script. It only describes a gate: each `GhostMove` does its own timing.

use super::{course::GateAdded, GhostMove};
use crate::{
    problem::ProblemLog,
    scene::{allow_unheard, announce, world_pose},
    Problem,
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
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use motionkit_core::{race::Role, Pose};
use strum_macros::{AsRefStr, EnumString, VariantNames};

const DEFAULT_SIDE: f32 = 10.0;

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
    pub(super) fn role(self) -> Role {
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
    /// The way through, in this node's own axes. Crossing the other way does not count. In a 2D
    /// game use (1, 0, 0). Must not be zero.
    pub direction: InheritableVariable<Vector3<f32>>,
    /// The settings as last checked, as bits so that a NaN equals itself.
    #[visit(skip)]
    #[reflect(hidden)]
    checked: Option<(GateKind, Vector2<u32>, Vector3<u32>)>,
    #[visit(skip)]
    #[reflect(hidden)]
    log: ProblemLog,
}

impl Default for RaceGate {
    fn default() -> Self {
        Self {
            kind: GateKind::default().into(),
            size: Vector2::repeat(DEFAULT_SIDE).into(),
            direction: Vector3::z().into(),
            checked: None,
            log: ProblemLog::default(),
        }
    }
}

impl RaceGate {
    /// The world pose of the opening of this gate on `node`: its width lies along X, its height
    /// along Y, and +Z is the way through. `None` if the node has no pose.
    pub fn opening(&self, graph: &Graph, node: Handle<Node>) -> Option<Pose> {
        let through = self.way_through().unwrap_or_else(Vector3::z);
        let up = if through.y.abs() > 0.999 {
            Vector3::z()
        } else {
            Vector3::y()
        };
        Some(world_pose(graph, node)? * UnitQuaternion::face_towards(&through, &up))
    }

    /// What is wrong with this gate on `node`, or with the course that it is part of.
    pub fn problems(&self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report = |field, advice: String| {
            problems.push(Problem::new(graph, node, "RaceGate", field, advice));
        };
        if self.usable_size() != *self.size {
            let (width, height) = (self.size.x, self.size.y);
            let advice = format!("so {DEFAULT_SIDE} m is used instead. Set both sides above 0.");
            report("size", format!("is {width} by {height}, {advice}"));
        }
        if self.way_through().is_none() {
            let advice = "points nowhere, so +Z is used. Set it to the way through the gate.";
            report("direction", advice.into());
        }
        if let Some(advice) = self.course_fault(graph, node) {
            report("kind", format!("is {}, but {advice}", self.kind.as_ref()));
        }
        problems
    }

    /// The width and height in use: `size`, with the default for a side that is not above 0.
    pub fn usable_size(&self) -> Vector2<f32> {
        self.size
            .map(|side| if side > 0.0 { side } else { DEFAULT_SIDE })
    }

    fn way_through(&self) -> Option<Vector3<f32>> {
        let unit = self.direction.try_normalize(1e-6)?;
        (unit.norm() > 0.5).then_some(unit)
    }

    /// A fault of the whole course is reported by one gate: the first start, or the first gate.
    fn course_fault(&self, graph: &Graph, node: Handle<Node>) -> Option<&'static str> {
        // A running script is taken out of its node, so this one is added by hand.
        let gates: Vec<_> = graph
            .pair_iter()
            .filter_map(|(handle, other)| {
                let own = (handle == node).then_some(self);
                Some((handle, *own.or(other.try_get_script::<Self>())?.kind))
            })
            .collect();
        let first = |kind| {
            let serves = |gate: &&(_, GateKind)| gate.1 == kind || gate.1 == GateKind::StartFinish;
            gates.iter().find(serves)
        };
        let start = first(GateKind::Start);
        if start.or(gates.first())?.0 != node {
            None
        } else if start.is_none() {
            Some("the scene has no start, so no lap can begin. Make a gate Start or StartFinish.")
        } else if first(GateKind::Finish).is_none() {
            Some("the scene has no finish, so no lap can end. Add one, or make this StartFinish.")
        } else if !graph
            .linear_iter()
            .any(|node| node.has_script::<GhostMove>())
        {
            Some("the scene has no GhostMove yet, so nobody is timed. Add one to the racer.")
        } else {
            None
        }
    }
}

impl ScriptTrait for RaceGate {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.checked = None;
        self.log = ProblemLog::default();
        allow_unheard::<GateAdded>(context);
        announce(context.message_sender, GateAdded(context.handle));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (size, direction) = (
            self.size.map(f32::to_bits),
            self.direction.map(f32::to_bits),
        );
        let settings = Some((*self.kind, size, direction));
        if std::mem::replace(&mut self.checked, settings) != settings {
            let problems = self.problems(&context.scene.graph, context.handle);
            self.log.update(problems);
        }
        Ok(())
    }
}
