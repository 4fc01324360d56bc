//! A platform in a running game.

mod mount;
mod summons;

use super::{
    crush,
    deck::{self, Deck},
    fleet::Fleet,
    listed::Listed,
    problems,
    progress::Progress,
    recipe::{Recipe, Source},
    MovingPlatform, OnCrush, PlatformCommand, PlatformEvent, Route,
};
use crate::{problem::ProblemLog, scene};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use motionkit_core::{
    platform::{Bookmark, Milestone, Motion, Playhead},
    Pose,
};
use mount::Mount;
use summons::Summons;

/// A body made in mid-game gets its collider up to this many ticks late. Its platform waits.
const TICKS_TO_SOLIDIFY: u8 = 2;
/// A change of settings that moves the platform less than this, in metres or radians, is no jump.
const NO_JUMP: f32 = 0.01;

#[derive(Debug)]
pub(super) struct Run {
    node: Handle<Node>,
    mount: Mount,
    recipe: Recipe,
    route: Route,
    playhead: Playhead,
    pub deck: Deck,
    /// The motion of the latest tick.
    pub motion: Motion,
    /// That tick began with a jump.
    pub jumped: bool,
    pub summons: Summons,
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
    listed: Listed,
    log: ProblemLog,
}

impl Run {
    pub fn new(
        progress: Option<Progress>,
        script: &MovingPlatform,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> Self {
        let mut log = ProblemLog::default();
        log.update(script.problems(graph, node));
        let source = Source::or_own(script, graph, node);
        let owner = Source::find(script, graph, node).map(|source| source.node);
        let (mount, resumed) = Mount::new(graph, node, &source, progress.as_ref());
        let recipe = Recipe::new(script, source.script);
        let planar = deck::is_planar(graph, node);
        let route = Route::new(recipe.plan(script, planar), mount.frame, mount.home);
        let progress = progress.filter(|_| resumed.is_some());
        let playhead = match &progress {
            Some(saved) => Playhead::resume(&route, &Bookmark::from_numbers(&saved.bookmark)),
            None => Playhead::new(&route),
        };
        let pose = playhead.pose(&route);
        let arrival = resumed.unwrap_or(Motion::still(mount.home));
        let mut deck = Deck::new(graph, node, &arrival.to);
        let under_way = scene::with_system(graph, |fleet: &mut Fleet, _| fleet.enlist(node, &deck))
            == Some(true);
        // What was placed on it can be found only when every platform has enlisted.
        let waits = !under_way && resumed.is_none() && is_jump(&mount.home, &pose);
        if waits {
            scene::with_system(graph, |fleet: &mut Fleet, _| fleet.unlaunched.push(node));
        }
        let pose = if waits { mount.home } else { pose };
        let mut listed = Listed::new(*deck.drawn(&arrival));
        listed.follow(graph, node, &script.riders.attached, &pose);
        deck.jump(graph, &pose);
        Self {
            node,
            mount,
            recipe,
            route,
            playhead,
            motion: resumed.unwrap_or(Motion::still(pose)),
            jumped: false,
            summons: Summons::new(progress.as_ref()),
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
            listed,
            log,
        }
    }

    pub fn launch(&mut self, script: &MovingPlatform, graph: &mut Graph) {
        self.follow_parents(script, graph);
        let pose = self.playhead.pose(&self.route);
        self.motion = Motion::still(pose);
        self.deck.jump(graph, &pose);
        self.listed
            .follow(graph, self.node, &script.riders.attached, &pose);
    }

    pub fn time(&self) -> f64 {
        self.playhead.time()
    }

    /// In its parent's space.
    pub fn placed(&self) -> Pose {
        self.mount.placed
    }

    pub fn progress(&self) -> Progress {
        Progress {
            placed: self.mount.placed.into(),
            bookmark: self.playhead.bookmark(&self.route).to_numbers(),
            from: self.mount.to_parent(&self.motion.from).into(),
            to: self.mount.to_parent(&self.motion.to).into(),
            dt: self.motion.dt,
            ridden: self.summons.ridden,
            empty_for: self.summons.empty_for,
        }
    }

    pub fn obey(&mut self, command: PlatformCommand, script: &MovingPlatform, graph: &Graph) {
        self.follow_settings(script, graph);
        let (playhead, route) = (&mut self.playhead, &self.route);
        self.summons.start_if_automatic(script, playhead, route);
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
                self.summons.ridden = false;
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
        self.motion = Motion::still(from);
        if self.hold > 0 {
            self.hold -= 1;
        } else if dt > 0.0 {
            self.motion.dt = self.deck.physics().map_or(dt, |p| p.step(graph, dt));
            self.summons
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
            .listed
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
            let motion = Motion {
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
        let found = Source::find(script, graph, self.node);
        let owner = found.as_ref().map(|source| source.node);
        let rehomed = std::mem::replace(&mut self.owner, owner) != owner;
        if rehomed {
            self.mount.update(graph, self.node, found.as_ref());
            self.borrowed = owner.map_or(self.borrowed, |owner| owner != self.node);
        }
        // One whose lender is deleted stays on the path that it had.
        let source = found.map(|source| source.script);
        let source = source.or((!self.borrowed).then_some(script));
        if self.recipe.refresh(script, source) || rehomed {
            let bookmark = self.playhead.bookmark(&self.route);
            let plan = self.recipe.plan(script, self.planar);
            self.route = Route::new(plan, self.mount.frame, self.mount.home);
            self.playhead = Playhead::resume(&self.route, &bookmark);
            (self.displaced, self.line_is_stale) = (true, true);
            self.log.update(script.problems(graph, self.node));
        }
    }

    /// Takes the path along with a parent that moves, or with the lender's.
    fn follow_parents(&mut self, script: &MovingPlatform, graph: &Graph) {
        let source = Source::find(script, graph, self.node);
        if self.mount.update(graph, self.node, source.as_ref()) {
            self.route.relocate(self.mount.frame, self.mount.home);
            self.deck.unsettle();
            self.line_is_stale |= *script.path.show;
        }
    }

    pub fn redraw_path(&mut self, script: &MovingPlatform, graph: &mut Graph) {
        if !std::mem::take(&mut self.line_is_stale) {
            return;
        }
        scene::with_system(graph, |fleet: &mut Fleet, _| match *script.path.show {
            true => {
                let (points, color) = (self.route.outline(), *script.path.color);
                fleet.lines.show(self.node, points, color);
            }
            false => fleet.lines.hide(self.node),
        });
    }
}

fn is_jump(from: &Pose, to: &Pose) -> bool {
    (to.translation.vector - from.translation.vector).norm() > NO_JUMP
        || scene::angle_between(&to.rotation, &from.rotation) > NO_JUMP
}
