//! Plans each tick's motion, and has the deck make it.

use super::Running;
use crate::{
    engine::{self, Dimension},
    platform::{
        crush,
        messages::PlatformEvent,
        problems,
        settings::{OnCrush, PlatformSettings},
    },
    world::GameTime,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph, script::ScriptMessageSender};
use motionkit_core::platform::{DeckMotion, Milestone};

impl Running {
    /// Plans this tick's motion, and has the deck make it.
    pub fn step(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
        sender: &ScriptMessageSender,
    ) {
        let (last, is_solid) = (self.motion, self.deck.is_solid());
        (self.tick, self.jumped) = (time.tick, false);
        // A motion that physics has not made yet is still to make.
        let is_pending = is_solid && time.last_step.is_none();
        let from = if is_pending { last.from } else { last.to };
        if self.steps_to_hold > 0 {
            self.steps_to_hold -= u8::from(time.step > 0.0);
            self.motion = DeckMotion::still(self.start.unwrap_or(from));
            self.deck.travel(graph, &self.motion);
            return self.outside_moves.note_position(&graph[self.node]);
        }
        let has_set_off = self.start.is_none();
        let mut from = self.start.take().unwrap_or(from);
        if std::mem::take(&mut self.must_jump) {
            (from, self.jumped) = (self.follower.pose(), true);
        }
        if !is_pending {
            self.reached = self.follower.playhead;
        }
        self.is_held = is_solid && time.step == 0.0;
        self.follower.settle_speed();
        self.motion = DeckMotion::still(from);
        let dt = if is_solid {
            time.orders.advance
        } else {
            time.advance
        };
        if dt > 0.0 {
            let (playhead, route) = (&mut self.follower.playhead, &self.follower.route);
            self.start_rule
                .update(&settings.timing.start, playhead, route, dt);
            if !self.is_blocked(settings, graph, dt, sender) {
                self.advance(dt, sender);
            }
        }
        self.aim(time);
        // Physics carries out orders even in steps of no length, which may go on.
        if is_solid && time.last_step != Some(0.0) && *settings.riders.conveyor != Vector3::zeros()
        {
            self.motion.belt = self.belt(settings);
        }
        if self.jumped {
            self.deck.jump(graph, &self.motion.from);
        }
        // Orders pile up while the engine is paused as a whole.
        let is_ordered =
            is_pending && has_set_off && self.motion == last && !engine::is_fragile(&from.rotation);
        if !is_ordered || self.shifted_in == time.tick {
            self.deck.travel(graph, &self.motion);
        }
        let (entries, drawn) = (&settings.riders.attached, self.deck.drawn(&self.motion));
        self.log_is_stale |= self.attached.follow(graph, self.node, entries, drawn);
        self.outside_moves.note_position(&graph[self.node]);
    }

    /// Orders this tick's motion again, after the node has been moved or the step has changed.
    pub fn revise_motion(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
    ) {
        self.follow_outside_moves(settings, graph, time);
        if self.tick == time.tick {
            if time.orders.step != self.motion.dt && !self.must_jump && self.start.is_none() {
                self.aim(time);
            }
            self.deck.travel(graph, &self.motion);
        }
        self.outside_moves.note_position(&graph[self.node]);
    }

    pub(super) fn belt(&self, settings: &PlatformSettings) -> Vector3<f32> {
        let mut belt = problems::usable_conveyor(settings.riders);
        if self.dimension() == Dimension::Two {
            belt.z = 0.0;
        }
        belt * self.follower.playhead.direction()
    }

    /// Has the motion end at the playhead, or short of it if that is more than a step ahead.
    fn aim(&mut self, time: &GameTime) {
        let (from, orders) = (self.motion.from, &time.orders);
        let goal = self.follower.pose();
        self.motion.to = goal;
        if orders.step > 0.0 {
            self.motion.dt = orders.step;
        }
        if self.deck.is_solid() && orders.lead > orders.step * 1.001 && goal != from {
            let share = orders.step / orders.lead;
            self.motion.to = from.try_lerp_slerp(&goal, share, 1e-6).unwrap_or(goal);
        }
    }

    fn advance(&mut self, dt: f32, sender: &ScriptMessageSender) {
        let (platform, mut wrapped) = (self.node, false);
        let report = |milestone| match milestone {
            Milestone::Waypoint(waypoint) => {
                engine::announce(
                    sender,
                    PlatformEvent::WaypointReached { platform, waypoint },
                );
            }
            Milestone::Finished => engine::announce(sender, PlatformEvent::Finished { platform }),
            _ => wrapped = true,
        };
        self.follower
            .playhead
            .advance(&self.follower.route, dt, report);
        if wrapped {
            (self.motion.from, self.jumped) = (self.follower.pose(), true);
        }
    }

    /// Tries the step without taking it, and reacts if it would crush something.
    fn is_blocked(
        &mut self,
        settings: &PlatformSettings,
        graph: &Graph,
        dt: f32,
        sender: &ScriptMessageSender,
    ) -> bool {
        let reaction = *settings.riders.on_crush;
        if reaction == OnCrush::PushOn || self.jumped {
            self.blocked = false;
            return false;
        }
        // Queries find the world where it was before a teleport.
        if self.shifted_in == self.tick {
            return self.blocked;
        }
        let (playhead, route) = (&mut self.follower.playhead, &self.follower.route);
        let Some(motion) = crush::trial_motion(*playhead, route, &self.motion, dt) else {
            return false;
        };
        let victim = crush::victim(graph, &self.deck, &motion);
        if let Some(body) = victim {
            if !self.blocked {
                let platform = self.node;
                engine::announce(sender, PlatformEvent::Blocked { platform, body });
            }
            if reaction == OnCrush::Reverse {
                playhead.back_off(route);
            }
        }
        self.blocked = victim.is_some();
        self.blocked
    }
}
