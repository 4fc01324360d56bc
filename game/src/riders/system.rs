//! Finds and carries the riders of all a scene's platforms.

use super::index::BodyIndex;
use super::ride::{Ride, RideContext};
use super::start;
use crate::platform::{deck::Deck, path_lines::PathLines};
use crate::scene::{self, Dimension, SceneSystem, SystemContext};
use fyrox::{core::pool::Handle, scene::node::Node};

#[derive(Debug, Default)]
pub(crate) struct RiderSystem {
    pub lines: PathLines,
    index: BodyIndex,
    rides: Vec<Ride>,
    /// Platforms that are still where they were placed, and start elsewhere.
    pub unlaunched: Vec<Handle<Node>>,
    /// The scene's physics has been made ready.
    under_way: bool,
    /// Between the two halves of a tick.
    mid_tick: bool,
}

impl RiderSystem {
    /// Adds a platform, and returns whether it joins a game that is already under way.
    pub fn enlist(&mut self, platform: Handle<Node>, deck: &Deck) -> bool {
        self.index.enlist(platform, deck);
        self.under_way
    }
}

impl SceneSystem for RiderSystem {
    fn before_scripts(&mut self, context: &mut SystemContext) {
        let graph = &mut context.scene.graph;
        if !self.unlaunched.is_empty() {
            let platforms = std::mem::take(&mut self.unlaunched);
            start::launch(graph, &mut self.index, &platforms);
        }
        if self.mid_tick
            || !self.index.has_decks()
            || context.clock.time(Dimension::Three).orders.step <= 0.0
        {
            return;
        }
        if !std::mem::replace(&mut self.under_way, true) {
            scene::prime_physics(graph);
        }
        self.mid_tick = true;
        self.index.update(graph);
        let mut tick = RideContext {
            graph,
            index: &mut self.index,
            sender: context.sender,
            dt: context.clock.time(Dimension::Three).orders.step,
            found: Vec::new(),
        };
        tick.index.find_touching(tick.graph, &mut tick.found);
        self.rides.retain_mut(|ride| ride.before_scripts(&mut tick));
        // Each new rider may turn up more, stacked on it.
        loop {
            let known = self.rides.len();
            tick.index.find_hovering(tick.graph, &mut tick.found);
            while let Some(body) = tick.found.pop() {
                self.rides.extend(Ride::board(&mut tick, body));
            }
            if self.rides.len() == known {
                break;
            }
        }
        self.rides.retain_mut(|ride| ride.pre_move(&mut tick));
    }

    fn after_scripts(&mut self, context: &mut SystemContext) {
        self.lines.draw(context.scene);
        if std::mem::take(&mut self.mid_tick) {
            let mut tick = RideContext {
                graph: &mut context.scene.graph,
                index: &mut self.index,
                sender: context.sender,
                dt: context.clock.time(Dimension::Three).orders.step,
                found: Vec::new(),
            };
            self.rides.retain_mut(|ride| ride.after_scripts(&mut tick));
        }
    }
}
