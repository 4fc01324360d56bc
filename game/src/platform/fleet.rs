//! Finds and carries the riders of all a scene's platforms.
//!
//! A rider needs one keeper however many decks it touches, and needs attention both before and
//! after the game's scripts. The engine runs scripts in the order of their nodes, so the keeper is a
//! script that the first platform puts on the scene's root.

mod census;
mod joints;
mod launch;
mod lines;
mod placed;
mod pushed;
mod ride;
mod stance;

use super::deck::Deck;
use crate::scene;
use census::Census;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use lines::Lines;
use ride::{Ride, Tick};

#[derive(Debug, Default, Visit, Reflect, ComponentProvider)]
pub(super) struct Fleet {
    #[visit(skip)]
    #[reflect(hidden)]
    pub lines: Lines,
    #[visit(skip)]
    #[reflect(hidden)]
    census: Census,
    #[visit(skip)]
    #[reflect(hidden)]
    rides: Vec<Ride>,
    /// Platforms that are still where they were placed, and start elsewhere.
    #[visit(skip)]
    #[reflect(hidden)]
    pub unlaunched: Vec<Handle<Node>>,
    /// The scene's physics has been made ready.
    #[visit(skip)]
    #[reflect(hidden)]
    under_way: bool,
    /// Between the two halves of a tick.
    #[visit(skip)]
    #[reflect(hidden)]
    mid_tick: bool,
}

impl TypeUuidProvider for Fleet {
    /// The engine loads a script with the nil id as no script, so a saved game keeps no trace of
    /// this one, and it need not be registered.
    fn type_uuid() -> Uuid {
        Uuid::nil()
    }
}

impl Clone for Fleet {
    /// A copied scene's platforms enlist afresh.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Fleet {
    pub fn of(graph: &mut Graph) -> Option<&mut Self> {
        let root = graph.get_root();
        graph.try_get_node_mut(root).ok()?.try_get_script_mut()
    }

    /// Adds a platform, and returns whether it joins a game that is already under way.
    pub fn enlist(graph: &mut Graph, platform: Handle<Node>, deck: &Deck) -> bool {
        if Self::of(graph).is_none() {
            let root = graph.get_root();
            graph[root].add_script(Self::default());
        }
        Self::of(graph).is_some_and(|fleet| {
            fleet.census.enlist(platform, deck);
            fleet.under_way
        })
    }

    fn before_scripts(&mut self, context: &mut ScriptContext) {
        let graph = &mut context.scene.graph;
        if !self.unlaunched.is_empty() {
            let platforms = std::mem::take(&mut self.unlaunched);
            launch::launch(graph, &mut self.census, &platforms);
        }
        if self.mid_tick || !self.census.has_decks() || context.dt <= 0.0 {
            return;
        }
        if !std::mem::replace(&mut self.under_way, true) {
            scene::prime_physics(graph);
        }
        self.mid_tick = true;
        self.census.update(graph);
        let mut tick = Tick {
            graph,
            census: &mut self.census,
            sender: context.message_sender,
            dt: context.dt,
            found: Vec::new(),
        };
        tick.census.find_touching(tick.graph, &mut tick.found);
        self.rides.retain_mut(|ride| ride.review(&mut tick));
        // Each new rider may turn up more, stacked on it.
        loop {
            let known = self.rides.len();
            tick.census.find_hovering(tick.graph, &mut tick.found);
            while let Some(body) = tick.found.pop() {
                self.rides.extend(Ride::board(&mut tick, body));
            }
            if self.rides.len() == known {
                break;
            }
        }
        self.rides.retain_mut(|ride| ride.lead(&mut tick));
    }
}

impl ScriptTrait for Fleet {
    /// In its first tick its `on_update` comes last, but this still precedes every `on_update`.
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.before_scripts(context);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.before_scripts(context);
        scene::request_late_update(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if !scene::is_late_update(message, context) {
            return Ok(());
        }
        self.lines.draw(context.scene);
        if std::mem::take(&mut self.mid_tick) {
            let mut tick = Tick {
                graph: &mut context.scene.graph,
                census: &mut self.census,
                sender: context.message_sender,
                dt: context.dt,
                found: Vec::new(),
            };
            self.rides.retain_mut(|ride| ride.finish(&mut tick));
        }
        Ok(())
    }
}
