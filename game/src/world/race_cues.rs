//! What a race tells platforms and cameras. The three scripts do not know each other.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};
use motionkit_core::Pose;

#[derive(Clone, Copy, Debug)]
pub(crate) enum PlatformCue {
    /// To all: a lap by `racer` will be `age` seconds old when this tick is drawn.
    Restart { age: f64, racer: Handle<Node> },
    /// To one, just ahead of a `Restart`: it sits that one out, because a trigger is holding it.
    SkipRestart,
    /// To one: a replay has it here. It lasts for a tick, so no platform can be left waiting.
    Show(Pose),
}

impl ScriptMessagePayload for PlatformCue {}

/// Sent to all, late in a tick, so that every try of a race meets the same level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RetryCue {
    /// The first try begins. Each script remembers its state, in a saved game too.
    Remember,
    /// Another try begins. Each script goes back to what it remembered, or else to its own start.
    Restore,
}

impl ScriptMessagePayload for RetryCue {}

/// Sent to all when a body has respawned, so that its cameras look the way that it now faces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RespawnCue {
    pub body: Handle<Node>,
    /// Whether the body is back where it began, and not at a gate or a respawn point.
    pub is_at_start: bool,
    /// The way through the gate that it is at. A 2D body cannot turn, so only this tells.
    pub way_on: Option<Vector3<f32>>,
}

impl ScriptMessagePayload for RespawnCue {}

/// Has every camera that follows `racer` cut to `stand_in`, or with none, back to the racer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraCue {
    pub racer: Handle<Node>,
    pub stand_in: Handle<Node>,
}

impl ScriptMessagePayload for CameraCue {}

/// Sent to all in each tick of a race's results, so that the racer's cameras leave the mouse free.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResultsCue {
    pub racer: Handle<Node>,
}

impl ScriptMessagePayload for ResultsCue {}

/// A component of each script that marks a course, so that a platform's check can tell there is one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GateMarker;

pub(crate) fn is_gate(node: &Node) -> bool {
    node.try_get_script_component::<GateMarker>().is_some()
}
