//! What a saved game keeps of a running trigger.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        visitor::prelude::*,
    },
    scene::node::Node,
};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct TriggerProgress {
    pub has_started: bool,
    pub has_fired: bool,
    /// It was pressed, and its release is still to come.
    pub is_held: bool,
    pub inside: Vec<Handle<Node>>,
    pub waiting: Vec<Firing>,
    /// A copy of the scene's, for the bodies that this trigger may respawn.
    pub respawn_points: Vec<RespawnPoints>,
}

/// A trigger's actions, waiting for its delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct Firing {
    pub body: Handle<Node>,
    pub is_release: bool,
    /// Seconds.
    pub waited: f32,
}

/// Where one body goes back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct RespawnPoints {
    pub body: Handle<Node>,
    /// Its pose when it was first seen, in the space of its parent at that time.
    pub parent: Handle<Node>,
    pub position: Vector3<f32>,
    pub rotation: UnitQuaternion<f32>,
    /// The node that an action has set, if one has.
    pub point: Handle<Node>,
}
