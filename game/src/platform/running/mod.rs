//! A platform in a running game: it plans each tick's motion, and has its deck make it.

use super::{
    attached::AttachedNodes,
    crush,
    deck::Deck,
    messages::{PlatformCommand, PlatformEvent},
    outside_moves::{is_teleport, OutsideMoves},
    path_follower::PathFollower,
    path_lines::PathLines,
    problems,
    saved::SavedProgress,
    settings::{OnCrush, PlatformSettings},
    snapshot::{Change, PathSource},
    start_rule::StartRule,
};
use crate::{
    problem::{Problem, ProblemLog},
    riders::{self, Arrival},
    scene::{self, Dimension, GameTime, Subscriptions},
};
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use motionkit_core::{
    platform::{DeckMotion, Milestone, Playhead},
    Pose,
};

/// A body made in mid-game gets its collider up to this many steps late. Its platform waits.
const STEPS_TO_SOLIDIFY: u8 = 2;
/// A command that moves the platform less than this, in metres or radians, is no jump.
const NO_JUMP: f32 = 0.01;
/// An edit that moves it faster than this, in metres and in radians a second, is one.
const FASTEST_EDIT: [f32; 2] = [25.0, 12.0];

#[derive(Debug)]
pub(super) struct Running {
    node: Handle<Node>,
    pub deck: Deck,
    follower: PathFollower,
    outside_moves: OutsideMoves,
    /// The motion that was planned last, and the tick that planned it.
    pub motion: DeckMotion,
    pub tick: u64,
    /// That tick began with a jump.
    pub jumped: bool,
    /// The sum of the teleports that the game has given it.
    pub shift: Vector3<f64>,
    /// Where it rests until its first motion.
    start: Option<Pose>,
    /// Something other than time has moved the playhead, too far to travel.
    must_jump: bool,
    /// The playhead that goes with where physics has the platform, short of the planned motion.
    reached: Playhead,
    /// The game is paused, so that motion waits.
    is_held: bool,
    /// The last tick in which it was teleported. Its lender may not have noticed by then.
    shifted_in: u64,
    steps_to_hold: u8,
    blocked: bool,
    line_is_stale: bool,
    log_is_stale: bool,
    pub start_rule: StartRule,
    /// What `speed` was before a message changed it.
    pub first_speed: Option<f32>,
    pub subscriptions: Subscriptions,
    /// The collision groups and the hover that the rider system was last told of.
    pub registered: (u32, f32),
    attached: AttachedNodes,
    log: ProblemLog,
}

impl Running {
    /// `resumed` is a saved game's progress and its last motion. Call [`Self::arrive`] next.
    pub fn new(
        follower: PathFollower,
        resumed: Option<(SavedProgress, DeckMotion)>,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> Self {
        let progress = resumed.as_ref().map(|(progress, _)| progress);
        let motion = resumed.as_ref().map(|&(_, motion)| motion);
        let motion = motion.unwrap_or(DeckMotion::still(follower.frame.home));
        let is_paused = progress.is_some_and(|progress| progress.paused);
        let start = if is_paused { motion.from } else { motion.to };
        let deck = Deck::new(graph, node, &start);
        Self {
            node,
            outside_moves: OutsideMoves::default(),
            motion,
            tick: 0,
            jumped: false,
            shift: Vector3::zeros(),
            start: Some(start),
            must_jump: is_further(&start, &follower.pose(), [NO_JUMP; 2]),
            reached: follower.playhead,
            is_held: false,
            shifted_in: 0,
            steps_to_hold: 0,
            blocked: false,
            line_is_stale: true,
            log_is_stale: true,
            start_rule: StartRule::new(progress),
            first_speed: progress.and_then(|progress| progress.first_speed),
            subscriptions: Subscriptions::default(),
            registered: (0, 0.0),
            attached: AttachedNodes::new(*deck.drawn(&motion)),
            log: ProblemLog::default(),
            deck,
            follower,
        }
    }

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
            riders::request_start(graph, self.node);
        }
        self.steps_to_hold = match arrival {
            Arrival::Later if self.deck.is_solid() => STEPS_TO_SOLIDIFY,
            // Made by another script's update, too late for this tick's riders.
            Arrival::First if scene::are_systems_prepared(graph) => {
                (waits || self.deck.is_solid()).into()
            }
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
            (self.motion, self.must_jump) = (DeckMotion::still(pose), false);
            self.place(settings, graph, pose);
        }
    }

    /// Stands at `pose` through the next tick, and then jumps back to its playhead.
    pub fn show_at(&mut self, settings: &PlatformSettings, graph: &mut Graph, pose: Pose) {
        (self.motion, self.steps_to_hold) = (DeckMotion::still(pose), 1);
        (self.jumped, self.must_jump) = (true, true);
        self.place(settings, graph, pose);
    }

    fn place(&mut self, settings: &PlatformSettings, graph: &mut Graph, pose: Pose) {
        self.start = Some(pose);
        self.deck.jump(graph, &pose);
        self.attached
            .follow(graph, self.node, &settings.riders.attached, &pose);
        self.outside_moves.note_position(&graph[self.node]);
    }

    /// The physics world whose time it keeps.
    pub fn dimension(&self) -> Dimension {
        let own = self.deck.physics().map(|physics| physics.dimension());
        own.unwrap_or(self.follower.dimension())
    }

    pub fn time(&self) -> f64 {
        self.follower.time_of(self.playhead())
    }

    fn playhead(&self) -> &Playhead {
        match self.is_held {
            true => &self.reached,
            false => &self.follower.playhead,
        }
    }

    /// In its parent's space.
    pub fn placed(&self) -> Pose {
        self.follower.frame.placed
    }

    pub fn progress(&self) -> SavedProgress {
        let PathFollower { frame, route, .. } = &self.follower;
        SavedProgress {
            placed: frame.placed.into(),
            bookmark: self.playhead().bookmark(route).to_numbers(),
            from: frame.to_parent(&self.motion.from).into(),
            to: frame.to_parent(&self.motion.to).into(),
            dt: self.motion.dt,
            ridden: self.start_rule.ridden,
            empty_for: self.start_rule.empty_for,
            paused: self.is_held,
            first_speed: self.first_speed,
        }
    }

    /// Catches up with the settings, and with the lender's frame.
    pub fn follow_settings(
        &mut self,
        settings: &PlatformSettings,
        source: Option<&PathSource>,
        graph: &Graph,
        time: &GameTime,
    ) {
        let change = self.follower.look(settings, source);
        let borrowed = source.map_or(self.follower.frame.borrowed, |it| it.lender_frame);
        let moves_frame = borrowed != self.follower.frame.borrowed
            && (change == Change::Other || self.shifted_in != time.tick);
        if change == Change::Speed {
            self.log_is_stale |= self.follower.apply(change, settings);
        }
        if change == Change::Other || moves_frame {
            let before = self.follower.pose();
            self.follower.frame.borrowed = borrowed;
            if change == Change::Other {
                self.follower.apply(change, settings);
                let limits = FASTEST_EDIT.map(|speed| NO_JUMP.max(speed * time.step));
                self.must_jump |= is_further(&before, &self.follower.pose(), limits);
                (self.log_is_stale, self.line_is_stale) = (true, true);
                self.reached = self.follower.playhead;
            } else {
                self.relocate(settings);
                let moved = self.follower.pose().translation.vector - before.translation.vector;
                self.must_jump |= is_teleport(moved.norm(), time);
            }
        }
        if std::mem::take(&mut self.log_is_stale) {
            self.log
                .update(problems::find(settings, source, graph, self.node));
        }
    }

    pub fn obey(&mut self, command: PlatformCommand, settings: &PlatformSettings, graph: &Graph) {
        let sets_time = matches!(command, PlatformCommand::Seek(_) | PlatformCommand::Restart);
        if sets_time {
            self.follower.build_for_speed();
        }
        let before = self.follower.pose();
        let (playhead, route) = (&mut self.follower.playhead, &self.follower.route);
        self.start_rule
            .start_if_automatic(&settings.timing.start, playhead, route);
        match command {
            PlatformCommand::Start => playhead.start(route),
            PlatformCommand::Pause => playhead.pause(),
            PlatformCommand::Reverse => playhead.reverse(route),
            PlatformCommand::Seek(time) => playhead.seek(route, time),
            PlatformCommand::Restart => {
                *playhead = Playhead::new(route);
                self.start_rule.ridden = false;
            }
            PlatformCommand::GoTo(index) if !playhead.go_to(route, index) => {
                let advice = format!(
                    "has no point {index}, so a GoTo message was ignored. They count from 0 to {}.",
                    route.waypoints().len() - 1
                );
                let problem = Problem::new(graph, self.node, problems::SCRIPT, "waypoints", advice);
                Log::warn(problem.to_string());
            }
            _ => {}
        }
        if sets_time {
            self.reached = self.follower.playhead;
        }
        self.must_jump |= is_further(&before, &self.follower.pose(), [NO_JUMP; 2]);
    }

    /// Catches up with bodies that were added below it, or removed.
    pub fn find_parts(&mut self, graph: &mut Graph) {
        let pose = scene::world_pose(graph, self.node).unwrap_or(self.motion.to);
        self.deck.find_parts(graph, &pose);
        self.deck.unsettle();
        self.log_is_stale = true;
    }

    pub fn may_have_moved(&self, graph: &Graph) -> bool {
        let node = &graph[self.node];
        !self.outside_moves.is_where_left(node) || self.follower.frame.has_parent_moved(graph, node)
    }

    /// Takes the path along with a parent that moves, or with a teleport of the node.
    pub fn follow_outside_moves(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
    ) {
        let has_arrived = self.tick != time.tick && time.last_step.is_some();
        let expected = match self.deck.is_own_body() && has_arrived {
            true => &self.motion.to,
            false => self.deck.drawn(&self.motion),
        };
        let expected = self.start.as_ref().unwrap_or(expected);
        let frame = &mut self.follower.frame;
        let Some(shift) = self
            .outside_moves
            .follow(frame, graph, self.node, expected, time)
        else {
            return;
        };
        if shift != Vector3::zeros() {
            for pose in frame.borrowed.iter_mut().chain(&mut self.start) {
                pose.translation.vector += shift;
            }
            self.motion.shift_by(&shift);
            self.attached.shift_by(&shift);
            (self.shift, self.shifted_in) = (self.shift + shift.cast(), time.tick);
            scene::teleport_now(graph, self.node);
            self.deck.forget_rotations();
        }
        self.relocate(settings);
    }

    fn relocate(&mut self, settings: &PlatformSettings) {
        self.follower.relocate();
        self.deck.unsettle();
        self.line_is_stale |= *settings.path.show;
    }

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
        if is_solid && time.last_step != Some(0.0) {
            self.motion.belt = self.belt(settings);
        }
        if self.jumped {
            self.deck.jump(graph, &self.motion.from);
        }
        // Orders pile up while the engine is paused as a whole.
        let is_ordered =
            is_pending && has_set_off && self.motion == last && !scene::is_fragile(&from.rotation);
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

    fn belt(&self, settings: &PlatformSettings) -> Vector3<f32> {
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
                scene::announce(
                    sender,
                    PlatformEvent::WaypointReached { platform, waypoint },
                );
            }
            Milestone::Finished => scene::announce(sender, PlatformEvent::Finished { platform }),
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
                scene::announce(sender, PlatformEvent::Blocked { platform, body });
            }
            if reaction == OnCrush::Reverse {
                playhead.back_off(route);
            }
        }
        self.blocked = victim.is_some();
        self.blocked
    }

    pub fn redraw_path(&mut self, settings: &PlatformSettings, graph: &mut Graph) {
        if !std::mem::take(&mut self.line_is_stale) {
            return;
        }
        let (path, route) = (settings.path, &self.follower.route);
        scene::with_system(graph, |lines: &mut PathLines, _| match *path.show {
            true => lines.show(self.node, route.outline(), *path.color),
            false => lines.hide(self.node),
        });
    }
}

/// Whether two poses differ by more than so many metres, or radians.
fn is_further(from: &Pose, to: &Pose, [distance, angle]: [f32; 2]) -> bool {
    (to.translation.vector - from.translation.vector).norm() > distance
        || scene::angle_between(&to.rotation, &from.rotation) > angle
}
