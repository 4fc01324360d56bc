//! Plans each tick's motion, and has the deck make it.

use super::Running;
use crate::{
    engine::{self, Dimension},
    platform::{
        crush,
        messages::PlatformEvent,
        nesting::ParentMotion,
        problems,
        settings::{OnCrush, PlatformSettings},
    },
    world::{announce_teleport, GameTime},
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
        let last = self.motion;
        let is_solid = self.deck.is_solid();
        self.tick = time.tick;
        self.has_jumped = false;
        // A motion that physics has not made yet is still to make.
        let is_pending = is_solid && time.last_step.is_none();
        let from = if is_pending { last.from } else { last.to };
        if self.steps_to_hold > 0 {
            if time.step > 0.0 {
                self.steps_to_hold -= 1;
            }
            self.motion = DeckMotion::still(self.start.unwrap_or(from));
            self.deck.travel(graph, &self.motion);
            return self.outside_moves.note_position(&graph[self.node]);
        }
        let has_set_off = self.start.is_none();
        self.motion = DeckMotion::still(self.start.take().unwrap_or(from));
        if std::mem::take(&mut self.must_jump) {
            self.begin_with_jump();
        }
        self.is_paused = is_solid && time.step == 0.0;
        self.follower.settle_speed();
        let dt = if is_solid {
            time.orders.advance
        } else {
            time.advance
        };
        if dt > 0.0 {
            let follower = &mut self.follower;
            let start = &settings.timing.start;
            self.start_rule
                .update(start, &mut follower.playhead, &follower.route, dt);
        }
        if !is_pending || !has_set_off {
            self.reached = self.follower.playhead;
            self.has_new_orders = false;
        }
        if dt > 0.0 {
            // To catch up with a lap, it goes at twice its speed, or waits.
            let extra = self.lag.clamp(-f64::from(dt), f64::from(dt));
            let dt = dt + extra as f32;
            if !self.avoid_crush(settings, graph, dt, sender) {
                self.lag -= extra;
                self.advance(dt, sender);
            }
        }
        self.aim(settings, time);
        if self.has_jumped {
            self.deck.jump(graph, &self.motion.from);
            announce_teleport(graph, self.node);
        }
        // Orders pile up while the engine is paused as a whole.
        let is_ordered = is_pending
            && has_set_off
            && self.motion == last
            && !engine::is_fragile(&last.from.rotation);
        if !is_ordered || self.shifted_in == time.tick {
            self.deck.travel(graph, &self.motion);
        }
        self.finish_motion(settings, graph);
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
                self.aim(settings, time);
            }
            self.deck.travel(graph, &self.motion);
        }
        self.outside_moves.note_position(&graph[self.node]);
    }

    pub fn motion_for_children(&self) -> ParentMotion {
        let DeckMotion { from, to, .. } = self.motion;
        // A platform with no body has put its node in place already.
        let coming = if self.deck.is_solid() {
            (from != to).then(|| to * from.inverse())
        } else {
            self.parent.coming
        };
        ParentMotion {
            coming,
            has_jumped: self.has_jumped,
        }
    }

    pub(super) fn belt(&self, settings: &PlatformSettings) -> Vector3<f32> {
        let mut belt = problems::usable_conveyor(settings.riders);
        if self.dimension() == Dimension::Two {
            belt.z = 0.0;
        }
        belt * self.follower.playhead.direction()
    }

    /// Has the motion end at the playhead, or short of it if that is more than a step ahead.
    pub(super) fn aim(&mut self, settings: &PlatformSettings, time: &GameTime) {
        let from = self.motion.from;
        let orders = &time.orders;
        let mut goal = self.follower.pose();
        if orders.step > 0.0 {
            self.motion.dt = orders.step;
        }
        if self.deck.is_solid() {
            if orders.lead > orders.step * 1.001 && goal != from {
                let share = orders.step / orders.lead;
                goal = from.try_lerp_slerp(&goal, share, 1e-6).unwrap_or(goal);
            }
            goal = self.parent.carry(&goal);
            // Physics carries out orders even in steps of no length, which may go on.
            if time.last_step != Some(0.0) {
                self.motion.belt = self.belt(settings);
            }
        }
        self.motion.to = goal;
    }

    pub(super) fn advance(&mut self, dt: f32, sender: &ScriptMessageSender) {
        let platform = self.node;
        let mut has_wrapped = false;
        let report = |milestone| match milestone {
            Milestone::Waypoint(waypoint) => {
                let event = PlatformEvent::WaypointReached { platform, waypoint };
                engine::announce(sender, event);
            }
            Milestone::Finished => engine::announce(sender, PlatformEvent::Finished { platform }),
            Milestone::Jumped => has_wrapped = true,
        };
        let follower = &mut self.follower;
        follower.playhead.advance(&follower.route, dt, report);
        if has_wrapped {
            self.begin_with_jump();
        }
    }

    /// Brings the attached nodes along, and notes where the platform's own was left.
    pub(super) fn finish_motion(&mut self, settings: &PlatformSettings, graph: &mut Graph) {
        let entries = &settings.riders.attached;
        let drawn = self.deck.drawn(&self.motion);
        self.log_is_stale |= self.attached.follow(graph, self.node, entries, drawn);
        self.outside_moves.note_position(&graph[self.node]);
    }

    fn begin_with_jump(&mut self) {
        self.motion.from = self.follower.pose();
        self.has_jumped = true;
    }

    /// Tries the step without taking it, and reacts if it would crush a body. Returns whether so.
    fn avoid_crush(
        &mut self,
        settings: &PlatformSettings,
        graph: &Graph,
        dt: f32,
        sender: &ScriptMessageSender,
    ) -> bool {
        let reaction = *settings.riders.on_crush;
        let is_one_way = *settings.riders.one_way;
        let pushes_on = reaction == OnCrush::PushOn && !is_one_way;
        if pushes_on || self.has_jumped || !self.deck.is_solid() {
            self.is_blocked = false;
            return false;
        }
        // Queries find the world where it was before a teleport.
        if self.shifted_in == self.tick {
            return self.is_blocked;
        }
        let Some(motion) = self.trial_motion(dt) else {
            return false;
        };
        let victims = crush::victims(graph, &self.deck, &motion);
        if is_one_way {
            self.pinned_riders = victims;
            self.is_blocked = false;
            return false;
        }
        let victim = victims.first().copied();
        if let Some(body) = victim {
            if !self.is_blocked {
                let platform = self.node;
                engine::announce(sender, PlatformEvent::Blocked { platform, body });
            }
            if reaction == OnCrush::Reverse {
                self.follower.playhead.back_off(&self.follower.route);
            }
        }
        self.is_blocked = victim.is_some();
        self.is_blocked
    }

    /// The motion that `dt` more seconds would make. `None` for a rest or a jump.
    fn trial_motion(&self, dt: f32) -> Option<DeckMotion> {
        let route = &self.follower.route;
        let mut playhead = self.follower.playhead;
        let mut jumps = false;
        playhead.advance(route, dt, |passed| jumps |= passed == Milestone::Jumped);
        let motion = DeckMotion {
            to: playhead.pose(route),
            ..self.motion
        };
        (motion.moves() && !jumps).then_some(motion)
    }
}
