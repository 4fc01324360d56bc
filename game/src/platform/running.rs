//! A platform in a running game.

use super::path_frame::PathFrame;
use super::start_rule::StartRule;
use super::{
    attached::AttachedNodes,
    crush,
    deck::{self, Deck},
    problems,
    snapshot::{PathSource, SettingsSnapshot},
    state::SavedProgress,
    MovingPlatform, OnCrush, PlatformCommand, PlatformEvent, Route,
};
use crate::riders::system::RiderSystem;
use crate::{problem::ProblemLog, scene};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use motionkit_core::{
    platform::{Bookmark, DeckMotion, Milestone, Playhead},
    Pose,
};

/// A body made in mid-game gets its collider up to this many ticks late. Its platform waits.
const TICKS_TO_SOLIDIFY: u8 = 2;
/// A change of settings that moves the platform less than this, in metres or radians, is no jump.
const NO_JUMP: f32 = 0.01;

#[derive(Debug)]
pub(crate) struct Running {
    node: Handle<Node>,
    frame: PathFrame,
    snapshot: SettingsSnapshot,
    route: Route,
    playhead: Playhead,
    pub deck: Deck,
    /// The motion of the latest tick.
    pub motion: DeckMotion,
    /// That tick began with a jump.
    pub jumped: bool,
    pub start_rule: StartRule,
    pub has_stepped: bool,
    pub stepped_early: bool,
    pub shares_node: bool,
    /// The playhead was moved by something other than time.
    displaced: bool,
    blocked: bool,
    /// Whose waypoints it follows. `None` if `borrow_from` leads nowhere.
    owner: Option<Handle<Node>>,
    borrowed: bool,
    line_is_stale: bool,
    hold: u8,
    planar: bool,
    attached: AttachedNodes,
    log: ProblemLog,
}

impl Running {
    pub fn new(
        progress: Option<SavedProgress>,
        script: &MovingPlatform,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> Self {
        let mut log = ProblemLog::default();
        log.update(script.problems(graph, node));
        let source = PathSource::or_own(script, graph, node);
        let owner = PathSource::find(script, graph, node).map(|source| source.node);
        let (frame, resumed) = PathFrame::new(graph, node, &source, progress.as_ref());
        let snapshot = SettingsSnapshot::new(script, source.script);
        let planar = deck::is_planar(graph, node);
        let route = Route::new(snapshot.plan(script, planar), frame.frame, frame.home);
        let progress = progress.filter(|_| resumed.is_some());
        let playhead = match &progress {
            Some(saved) => Playhead::resume(&route, &Bookmark::from_numbers(&saved.bookmark)),
            None => Playhead::new(&route),
        };
        let pose = playhead.pose(&route);
        let arrival = resumed.unwrap_or(DeckMotion::still(frame.home));
        let mut deck = Deck::new(graph, node, &arrival.to);
        let under_way = scene::with_system(graph, |system: &mut RiderSystem, _| {
            system.enlist(node, &deck)
        }) == Some(true);
        // What was placed on it can be found only when every platform has enlisted.
        let waits = !under_way && resumed.is_none() && is_jump(&frame.home, &pose);
        if waits {
            scene::with_system(graph, |system: &mut RiderSystem, _| {
                system.unlaunched.push(node)
            });
        }
        let pose = if waits { frame.home } else { pose };
        let mut attached = AttachedNodes::new(*deck.drawn(&arrival));
        attached.follow(graph, node, &script.riders.attached, &pose);
        deck.jump(graph, &pose);
        Self {
            node,
            frame,
            snapshot,
            route,
            playhead,
            motion: resumed.unwrap_or(DeckMotion::still(pose)),
            jumped: false,
            start_rule: StartRule::new(progress.as_ref()),
            has_stepped: false,
            stepped_early: false,
            shares_node: false,
            displaced: resumed.is_some() || waits,
            blocked: false,
            owner,
            borrowed: owner.is_some_and(|owner| owner != node),
            line_is_stale: *script.path.show,
            hold: TICKS_TO_SOLIDIFY * u8::from(under_way && deck.physics().is_some()),
            planar,
            deck,
            attached,
            log,
        }
    }

    pub fn launch(&mut self, script: &MovingPlatform, graph: &mut Graph) {
        self.follow_parents(script, graph);
        let pose = self.playhead.pose(&self.route);
        self.motion = DeckMotion::still(pose);
        self.deck.jump(graph, &pose);
        self.attached
            .follow(graph, self.node, &script.riders.attached, &pose);
    }

    pub fn time(&self) -> f64 {
        self.playhead.time()
    }

    /// In its parent's space.
    pub fn placed(&self) -> Pose {
        self.frame.placed
    }

    pub fn progress(&self) -> SavedProgress {
        SavedProgress {
            placed: self.frame.placed.into(),
            bookmark: self.playhead.bookmark(&self.route).to_numbers(),
            from: self.frame.to_parent(&self.motion.from).into(),
            to: self.frame.to_parent(&self.motion.to).into(),
            dt: self.motion.dt,
            ridden: self.start_rule.ridden,
            empty_for: self.start_rule.empty_for,
        }
    }

    pub fn obey(&mut self, command: PlatformCommand, script: &MovingPlatform, graph: &Graph) {
        self.follow_settings(script, graph);
        let (playhead, route) = (&mut self.playhead, &self.route);
        self.start_rule.start_if_automatic(script, playhead, route);
        let refusal = match command {
            PlatformCommand::GoTo(index) if !playhead.go_to(route, index) => Some(format!(
                "has no point {index}, so a GoTo message was ignored. They count from 0 to {}.",
                route.waypoints().len() - 1
            )),
            _ => None,
        };
        match command {
            PlatformCommand::Start => playhead.start(route),
            PlatformCommand::Pause => playhead.pause(),
            PlatformCommand::Reverse => playhead.reverse(route),
            PlatformCommand::Seek(time) => playhead.seek(route, time),
            PlatformCommand::Restart => {
                *playhead = Playhead::new(route);
                self.start_rule.ridden = false;
            }
            PlatformCommand::GoTo(_) | PlatformCommand::SetSpeed(_) => {}
        }
        self.displaced = true;
        if let Some(advice) = refusal {
            Log::warn(problems::problem(graph, self.node, "waypoints", advice).to_string());
        }
    }

    /// Moves the platform through one tick.
    pub fn step(
        &mut self,
        script: &MovingPlatform,
        graph: &mut Graph,
        dt: f32,
        sender: &ScriptMessageSender,
    ) {
        self.follow_settings(script, graph);
        let mut from = self.motion.to;
        (self.has_stepped, self.jumped) = (true, false);
        if std::mem::take(&mut self.displaced) {
            let pose = self.playhead.pose(&self.route);
            self.jumped = is_jump(&from, &pose);
            if self.jumped {
                from = pose;
            }
        }
        self.follow_parents(script, graph);
        self.motion = DeckMotion::still(from);
        if self.hold > 0 {
            self.hold -= 1;
        } else if dt > 0.0 {
            self.motion.dt = self.deck.physics().map_or(dt, |p| p.step(graph, dt));
            self.start_rule
                .update(script, &mut self.playhead, &self.route, dt);
            if !self.is_blocked(script, graph, dt, sender) {
                self.advance(dt, sender);
            }
        }
        if self.jumped {
            self.deck.jump(graph, &self.motion.from);
        }
        self.deck.travel(graph, &self.motion);
        let drawn = self.deck.drawn(&self.motion);
        if self
            .attached
            .follow(graph, self.node, &script.riders.attached, drawn)
        {
            self.log.update(script.problems(graph, self.node));
        }
    }

    fn advance(&mut self, dt: f32, sender: &ScriptMessageSender) {
        let (platform, mut wrapped) = (self.node, false);
        self.playhead
            .advance(&self.route, dt, |milestone| match milestone {
                Milestone::Waypoint(waypoint) => {
                    let event = PlatformEvent::WaypointReached { platform, waypoint };
                    scene::announce(sender, event);
                }
                Milestone::Finished => {
                    scene::announce(sender, PlatformEvent::Finished { platform })
                }
                _ => wrapped = true,
            });
        self.motion.to = self.playhead.pose(&self.route);
        if wrapped {
            (self.motion.from, self.jumped) = (self.motion.to, true);
        }
    }

    /// Tries the step without taking it, and reacts if it would crush something.
    fn is_blocked(
        &mut self,
        script: &MovingPlatform,
        graph: &Graph,
        dt: f32,
        sender: &ScriptMessageSender,
    ) -> bool {
        let reaction = *script.riders.on_crush;
        let mut victim = None;
        if reaction != OnCrush::PushOn && !self.jumped {
            let (mut trial, mut wraps) = (self.playhead, false);
            trial.advance(&self.route, dt, |passed| {
                wraps |= passed == Milestone::Jumped
            });
            let motion = DeckMotion {
                to: trial.pose(&self.route),
                ..self.motion
            };
            if !wraps && motion.to != motion.from {
                victim = crush::victim(graph, &self.deck, &motion);
            }
        }
        if let Some(body) = victim {
            if !self.blocked {
                let platform = self.node;
                scene::announce(sender, PlatformEvent::Blocked { platform, body });
            }
            if reaction == OnCrush::Reverse {
                self.playhead.reverse(&self.route);
            }
        }
        self.blocked = victim.is_some();
        self.blocked
    }

    /// Rebuilds the route if its settings have changed, keeping the platform's place on it.
    fn follow_settings(&mut self, script: &MovingPlatform, graph: &Graph) {
        let found = PathSource::find(script, graph, self.node);
        let owner = found.as_ref().map(|source| source.node);
        let rehomed = std::mem::replace(&mut self.owner, owner) != owner;
        if rehomed {
            self.frame.update(graph, self.node, found.as_ref());
            self.borrowed = owner.map_or(self.borrowed, |owner| owner != self.node);
        }
        // One whose lender is deleted stays on the path that it had.
        let source = found.map(|source| source.script);
        let source = source.or((!self.borrowed).then_some(script));
        if self.snapshot.refresh(script, source) || rehomed {
            let bookmark = self.playhead.bookmark(&self.route);
            let plan = self.snapshot.plan(script, self.planar);
            self.route = Route::new(plan, self.frame.frame, self.frame.home);
            self.playhead = Playhead::resume(&self.route, &bookmark);
            (self.displaced, self.line_is_stale) = (true, true);
            self.log.update(script.problems(graph, self.node));
        }
    }

    /// Takes the path along with a parent that moves, or with the lender's.
    fn follow_parents(&mut self, script: &MovingPlatform, graph: &Graph) {
        let source = PathSource::find(script, graph, self.node);
        if self.frame.update(graph, self.node, source.as_ref()) {
            self.route.relocate(self.frame.frame, self.frame.home);
            self.deck.unsettle();
            self.line_is_stale |= *script.path.show;
        }
    }

    pub fn redraw_path(&mut self, script: &MovingPlatform, graph: &mut Graph) {
        if !std::mem::take(&mut self.line_is_stale) {
            return;
        }
        scene::with_system(graph, |system: &mut RiderSystem, _| {
            match *script.path.show {
                true => {
                    let (points, color) = (self.route.outline(), *script.path.color);
                    system.lines.show(self.node, points, color);
                }
                false => system.lines.hide(self.node),
            }
        });
    }
}

fn is_jump(from: &Pose, to: &Pose) -> bool {
    (to.translation.vector - from.translation.vector).norm() > NO_JUMP
        || scene::angle_between(&to.rotation, &from.rotation) > NO_JUMP
}
