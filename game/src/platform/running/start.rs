//! Puts a platform where it starts, or where a replay shows it.

use super::Running;
use crate::{
    platform::{
        settings::PlatformSettings,
        system::{with_platforms, Arrival},
    },
    world::are_systems_prepared,
};
use fyrox::scene::graph::Graph;
use motionkit_core::{platform::DeckMotion, Pose};

/// A body made in mid-game gets its collider up to this many steps late. Its platform waits.
const STEPS_TO_SOLIDIFY: u8 = 2;

impl Running {
    /// Goes to its start, or has the rider system take it there with what was placed on it.
    pub fn arrive(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        arrival: Arrival,
        is_resumed: bool,
    ) {
        if is_resumed {
            self.motion.belt = self.belt(settings);
        }
        let waits = arrival == Arrival::First && !is_resumed && self.must_jump;
        if waits {
            with_platforms(graph, |system| system.starting.push(self.node));
        }
        self.steps_to_hold = match arrival {
            Arrival::Later if self.deck.is_solid() => STEPS_TO_SOLIDIFY,
            // Made by another script's update, too late for this tick's riders.
            Arrival::First if are_systems_prepared(graph) && (waits || self.deck.is_solid()) => 1,
            _ => 0,
        };
        match self
            .start
            .filter(|_| waits || (is_resumed && !self.must_jump))
        {
            Some(pose) => self.place(settings, graph, pose),
            None => self.go_to_start(settings, graph),
        }
    }

    /// Does nothing once it has set off.
    pub fn go_to_start(&mut self, settings: &PlatformSettings, graph: &mut Graph) {
        if self.start.is_some() {
            let pose = self.follower.pose();
            self.motion = DeckMotion::still(pose);
            self.must_jump = false;
            self.place(settings, graph, pose);
        }
    }

    /// Stands at `pose` through the next tick, and then jumps back to its playhead.
    pub fn show_at(&mut self, settings: &PlatformSettings, graph: &mut Graph, pose: Pose) {
        self.motion = DeckMotion::still(pose);
        self.steps_to_hold = 1;
        self.has_jumped = true;
        self.must_jump = true;
        self.place(settings, graph, pose);
    }

    fn place(&mut self, settings: &PlatformSettings, graph: &mut Graph, pose: Pose) {
        self.start = Some(pose);
        self.deck.jump(graph, &pose);
        self.attached
            .follow(graph, self.node, &settings.riders.attached, &pose);
        self.outside_moves.note_position(&graph[self.node]);
    }
}
