//! Finds and carries the riders of all a scene's platforms.

mod census;
mod joints;
mod launch;
mod lines;
mod placed;
mod pushed;
mod ride;
mod stance;

use super::deck::Deck;
use crate::scene::{self, Dimension, SceneSystem, SystemContext};
use census::Census;
use fyrox::{core::pool::Handle, scene::node::Node};
use lines::Lines;
use ride::{Ride, Tick};

#[derive(Debug, Default)]
pub(super) struct Fleet {
    pub lines: Lines,
    census: Census,
    rides: Vec<Ride>,
    /// Platforms that are still where they were placed, and start elsewhere.
    pub unlaunched: Vec<Handle<Node>>,
    /// The scene's physics has been made ready.
    under_way: bool,
    /// Between the two halves of a tick.
    mid_tick: bool,
}

impl Fleet {
    /// Adds a platform, and returns whether it joins a game that is already under way.
    pub fn enlist(&mut self, platform: Handle<Node>, deck: &Deck) -> bool {
        self.census.enlist(platform, deck);
        self.under_way
    }
}

impl SceneSystem for Fleet {
    fn before_scripts(&mut self, context: &mut SystemContext) {
        let graph = &mut context.scene.graph;
        if !self.unlaunched.is_empty() {
            let platforms = std::mem::take(&mut self.unlaunched);
            launch::launch(graph, &mut self.census, &platforms);
        }
        if self.mid_tick
            || !self.census.has_decks()
            || context.clock.time(Dimension::Three).orders.step <= 0.0
        {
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
            sender: context.sender,
            dt: context.clock.time(Dimension::Three).orders.step,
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

    fn after_scripts(&mut self, context: &mut SystemContext) {
        self.lines.draw(context.scene);
        if std::mem::take(&mut self.mid_tick) {
            let mut tick = Tick {
                graph: &mut context.scene.graph,
                census: &mut self.census,
                sender: context.sender,
                dt: context.clock.time(Dimension::Three).orders.step,
                found: Vec::new(),
            };
            self.rides.retain_mut(|ride| ride.finish(&mut tick));
        }
    }
}
