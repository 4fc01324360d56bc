//! The pause that a [`ClockCommand`] begins and ends. It stops what was under way, leaves nothing
//! that a saved game would hold, and undoes only what it did.

use crate::engine::{Dimension, Freeze, NodeActivity};
use fyrox::{
    core::{pool::Handle, variable::InheritableVariable},
    fxhash::FxHashSet,
    scene::{graph::Graph, node::Node},
    script::ScriptMessagePayload,
};

/// Pauses a scene under a picture that is still drawn. Send it globally.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClockCommand {
    /// Stops physics, platforms, lap times and ghosts, and the animations, particles, lifetimes and
    /// sounds that are under way. Music plays on, and what starts during the pause runs.
    Pause,
    /// Undoes the pause. Physics that the game had switched off stays off.
    Resume,
}

impl ScriptMessagePayload for ClockCommand {}

/// Tells the root's script to freeze the scene. It is sent round several times first, so that it
/// follows the game's own chains of messages, one of which may save the game.
#[derive(Clone, Copy, Debug)]
pub(super) struct FreezeCue {
    pub rounds_left: u8,
}

impl FreezeCue {
    pub const FIRST: Self = Self { rounds_left: 16 };
}

impl ScriptMessagePayload for FreezeCue {}

#[derive(Debug)]
pub(super) struct Pause {
    /// The physics switches that this pause turned off, as they were.
    switches: Vec<(Dimension, InheritableVariable<bool>)>,
    /// `None` until the end of the tick in which it began.
    freeze: Option<Freeze>,
    /// The pause began in the scene's first tick, when every node is new and none is a menu.
    began_with_scene: bool,
    /// The scripts have run since the plugin's last update.
    have_scripts_run: bool,
}

impl Pause {
    pub fn begin(graph: &mut Graph, began_with_scene: bool) -> Self {
        let mut switches = Vec::new();
        for dimension in Dimension::BOTH {
            if dimension.is_physics_on(graph) {
                switches.push((dimension, dimension.suspend_physics(graph)));
            }
        }
        Self {
            switches,
            freeze: None,
            began_with_scene,
            have_scripts_run: true,
        }
    }

    /// A copy of a paused scene has the pause's switches, but no pause to turn them on again.
    pub fn remove_from_copy(graph: &mut Graph) {
        for dimension in Dimension::BOTH {
            if dimension.is_physics_suspended(graph) {
                **dimension.switch_mut(graph) = true;
            }
        }
    }

    /// Whether the game has switched physics on again by itself.
    pub fn is_overruled(&self, graph: &Graph) -> bool {
        let mut dimensions = self.switches.iter().map(|(dimension, _)| dimension);
        dimensions.any(|dimension| dimension.is_physics_on(graph))
    }

    /// Call before any script of a tick.
    pub fn thaw(&mut self, graph: &mut Graph) {
        if let Some(freeze) = &mut self.freeze {
            freeze.thaw(graph);
        }
    }

    /// Call just before the engine's update. `new_nodes` were added in this tick.
    pub fn freeze(&mut self, graph: &mut Graph, new_nodes: &[Handle<Node>]) {
        let new_nodes = (!self.began_with_scene).then_some(new_nodes);
        self.freeze
            .get_or_insert_with(|| find_under_way(graph, new_nodes))
            .apply(graph);
        self.have_scripts_run = true;
    }

    /// Call in each update of the plugin. While a resource loads, the engine runs no script but
    /// updates the scene. That shows only a tick later.
    pub fn freeze_if_scripts_are_held(&mut self, graph: &mut Graph) {
        let are_held = !std::mem::take(&mut self.have_scripts_run);
        if let Some(freeze) = self.freeze.as_mut().filter(|_| are_held) {
            freeze.catch_up(graph);
            freeze.apply(graph);
        }
    }

    pub fn end(self, graph: &mut Graph) {
        if let Some(freeze) = self.freeze {
            freeze.end(graph);
        }
        for (dimension, switch) in self.switches {
            // A switch that the game has written meanwhile is the game's again.
            if dimension.is_physics_suspended(graph) {
                *dimension.switch_mut(graph) = switch;
            }
        }
    }
}

/// A game opens its menu and pauses in one tick, so what began in this tick belongs to the pause.
/// A new body does not: it cannot move, and must not expire meanwhile.
fn find_under_way(graph: &mut Graph, new_nodes: Option<&[Handle<Node>]>) -> Freeze {
    let added: FxHashSet<_> = new_nodes.unwrap_or_default().iter().collect();
    let mut freeze = Freeze::default();
    for (handle, node) in graph.pair_iter_mut() {
        let is_menu = added.contains(&handle) && Dimension::of_body(node).is_none();
        if is_menu || !node.is_globally_enabled() {
            continue;
        }
        for activity in NodeActivity::all_in(node) {
            if new_nodes.is_none() || !activity.is_at_beginning(node) {
                freeze.add(handle, activity);
            }
        }
    }
    freeze
}
