//! What a saved game keeps of a running trigger.

use super::{
    respawn::{OldRespawnPoints, Passage, RespawnTable},
    switches::Switch,
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    scene::node::Node,
};
use std::sync::Arc;

/// What has set it off so far.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct TriggerProgress {
    pub has_started: bool,
    pub has_fired: bool,
    /// A lap was under way when it last fired.
    pub fired_in_lap: bool,
    /// It was pressed, and its release is still to come.
    pub is_held: bool,
    pub inside: Vec<Handle<Node>>,
    pub waiting: Vec<Firing>,
    /// Only a game that version 0.1 saved has these. [`TriggerHistory`] has them now.
    pub respawn_points: Vec<OldRespawnPoints>,
}

impl TriggerProgress {
    /// Whether a plate's actions are in force: they have run, and those of its release have not.
    pub fn is_pressed(&self) -> bool {
        self.waiting
            .first()
            .map_or(self.is_held, |it| it.is_release)
    }
}

/// A trigger's actions, waiting for its delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct Firing {
    pub body: Handle<Node>,
    /// The body whose race the event was of, if it was.
    pub racer: Handle<Node>,
    pub is_release: bool,
    /// Seconds.
    pub waited: f32,
    /// The gate that the racer passed. A saved game holds no race, and so no such gate.
    #[visit(skip)]
    pub passage: Option<Passage>,
}

/// What Retry and respawns go back to.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct TriggerHistory {
    /// The node that it ran on. A copy of the trigger is on another.
    pub owner: Handle<Node>,
    pub at_race_start: TriggerProgress,
    /// The nodes that it has enabled or disabled since then.
    pub switches: Vec<Switch>,
    /// A saved game holds no scene system, so each trigger that respawns shares the scene's table.
    pub respawn_table: Option<Arc<RespawnTable>>,
}
