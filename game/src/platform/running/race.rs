//! Keeps a running platform in step with a race's tries and laps.

use super::Running;
use crate::{
    platform::{
        saved::ProgressAtRaceStart,
        settings::{PlatformSettings, Start},
    },
    world::{announce_teleport, GameTime},
};
use fyrox::{scene::graph::Graph, script::ScriptMessageSender};
use motionkit_core::platform::{Bookmark, DeckMotion, Playhead};

impl Running {
    /// Call late in the tick in which a race begins.
    pub fn remember(&mut self, settings: &PlatformSettings) {
        let playhead = if self.has_new_orders {
            &self.follower.playhead
        } else {
            &self.reached
        };
        self.race_start = Some(ProgressAtRaceStart {
            bookmark: playhead.bookmark(&self.follower.route).to_numbers(),
            is_after_step: self.has_new_orders,
            ridden: self.start_rule.ridden,
            empty_for: self.start_rule.empty_for,
            ordered_speed: self.first_speed.map(|_| settings.speed),
        });
    }

    /// Jumps to what was remembered, or else to its own start, and plans this tick again from there.
    /// So the coming physics step finds the deck under whatever is put back on it.
    pub fn restore(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
        sender: &ScriptMessageSender,
    ) {
        self.follower.build_for_speed();
        let route = &self.follower.route;
        let start = self.race_start.clone().unwrap_or_default();
        let mut playhead = Playhead::new(route);
        if self.race_start.is_some() {
            playhead = Playhead::resume(route, &Bookmark::from_numbers(&start.bookmark));
        }
        self.start_rule.ridden = start.ridden;
        self.start_rule.empty_for = start.empty_for;
        self.start_rule
            .start_if_automatic(&settings.timing.start, &mut playhead, route);
        self.follower.playhead = playhead;
        self.reached = playhead;
        self.tick = time.tick;
        self.restored_in = time.tick;
        self.lag = 0.0;
        self.steps_to_hold = 0;
        self.start = None;
        self.must_jump = false;
        self.is_blocked = false;
        self.motion = DeckMotion::still(self.follower.pose());
        if !start.is_after_step {
            let dt = if self.deck.is_solid() {
                time.orders.lead
            } else {
                time.advance
            };
            self.advance(dt, sender);
        }
        self.aim(settings, time);
        self.deck.jump(graph, &self.motion.from);
        announce_teleport(graph, self.node);
        self.deck.travel(graph, &self.motion);
        self.finish_motion(settings, graph);
        // The bodies that are put back on the deck must be free to board it.
        self.has_jumped = false;
    }

    /// For a platform that cannot jump to where a lap of `age` seconds has it, because it has riders.
    pub fn catch_up_with_lap(&mut self, age: f64, settings: &PlatformSettings) {
        self.follower.build_for_speed();
        let route = &self.follower.route;
        let playhead = &mut self.follower.playhead;
        match *settings.timing.start {
            Start::AtOnce => self.lag = playhead.lag_behind(route, age),
            Start::OnMessage => playhead.go_home(route),
            Start::WhenRidden(_) => {}
        }
    }
}
