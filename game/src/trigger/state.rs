//! One tick of a running trigger: see what has happened, wait out the delay, act.
//!
//! Actions run only in `on_update`, so a loop of triggers takes a tick for each link.

use super::{
    actions,
    bodies::{has_tag, BodyTracker, Travel},
    conditions,
    messages::{TriggerCommand, TriggerEvent},
    problems,
    progress::{Firing, TriggerProgress},
    respawn,
    settings::{Effect, TriggerSettings, When},
    volume::{Presence, Volume},
};
use crate::{
    engine::{announce, is_within, subscribe, world_pose, Dimension, Subscriptions},
    ghost::GhostEvent,
    problem::ProblemLog,
    world::{begin_tick, with_system, GameTime, Input},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessagePayload},
};

#[derive(Clone, Debug, Default)]
pub(super) struct TriggerState {
    /// The box, and the tick in which it was seen there.
    travel: Option<(Travel, u64)>,
    /// That of the scene's respawn points, when they were last copied.
    points_version: u64,
    subscriptions: Subscriptions,
    log: ProblemLog,
}

/// A trigger's parts, borrowed for one call.
pub(super) struct RunningTrigger<'a> {
    pub settings: TriggerSettings<'a>,
    pub progress: &'a mut TriggerProgress,
    pub state: &'a mut TriggerState,
}

impl RunningTrigger<'_> {
    pub fn start(&mut self, context: &mut ScriptContext) {
        *self.state = TriggerState::default();
        begin_tick(context, Dimension::Three);
        actions::allow_unheard_commands(context);
        let graph = &mut context.scene.graph;
        with_system(graph, |tracker: &mut BodyTracker, _| {
            let saved = self.progress.respawn_points.iter();
            saved.for_each(|&points| tracker.set_points(points));
        });
        let problems = problems::check(graph, context.handle, &self.settings);
        self.state.log.update(problems);
        if !std::mem::replace(&mut self.progress.has_started, true)
            && *self.settings.when == When::GameStarts
        {
            self.fire(Handle::NONE);
        }
    }

    pub fn hear(&mut self, message: &dyn ScriptMessagePayload, graph: &mut Graph) {
        if let Some(GhostEvent::RaceReset { node }) = message.downcast_ref() {
            respawn::forget_racers_point(graph, *node);
        }
        if let Some(TriggerCommand::Fire(body)) = message.downcast_ref() {
            self.fire(*body);
        } else if let Some(body) = conditions::heard(self.settings.when, message) {
            if body.is_none() || has_tag(graph, body, self.settings.tag) {
                self.fire(body);
            }
        }
    }

    pub fn update(&mut self, context: &mut ScriptContext) {
        let when = self.settings.when;
        let mut actions = self.settings.every_action();
        self.state.subscriptions.keep(context, |context| {
            if actions.any(|action| action.effect == Effect::SetRespawnPoint) {
                subscribe::<GhostEvent>(context);
            }
            subscribe::<TriggerCommand>(context);
            conditions::subscribe_for(when, context);
        });
        let times = Dimension::BOTH.map(|dimension| begin_tick(context, dimension));
        // A game may pause or slow only the physics world that it uses.
        let [two, three] = times;
        let time = if two.step < three.step { two } else { three };
        for firing in &mut self.progress.waiting {
            firing.waited += time.advance;
        }
        let node = context.handle;
        with_system(
            &mut context.scene.graph,
            |tracker: &mut BodyTracker, graph| {
                tracker.update(graph, time.tick, time.last_step.unwrap_or(0.0));
                self.copy_respawn_points(tracker, graph);
                if when.uses_box() {
                    self.watch_box(tracker, graph, node, &time);
                }
            },
        );
        let mut effects = self.settings.actions.iter().map(|action| &action.effect);
        if time.step == 0.0 && !effects.any(|effect| *effect == Effect::PauseOrResume) {
            return;
        }
        match when {
            When::Key { key } if Input::of(context).was_pressed(key) => {
                self.fire(Handle::NONE);
            }
            When::KeyInBox { key } if Input::of(context).was_pressed(key) => {
                if let Some(&body) = self.progress.inside.first() {
                    self.fire(body);
                }
            }
            _ => {}
        }
        self.act(context);
    }

    /// Returns false if it is spent. A body fires it once a tick at most, so a loop cannot multiply.
    fn fire(&mut self, body: Handle<Node>) -> bool {
        let firing = Firing {
            body,
            ..Firing::default()
        };
        let is_spent = self.settings.once && self.progress.has_fired;
        let latest = self.progress.waiting.iter().rev();
        let mut latest = latest.take_while(|it| it.waited == 0.0 && !it.is_release);
        if !is_spent && !latest.any(|it| *it == firing) {
            self.progress.has_fired = true;
            self.progress.waiting.push(firing);
        }
        !is_spent
    }

    fn watch_box(
        &mut self,
        tracker: &BodyTracker,
        graph: &Graph,
        node: Handle<Node>,
        time: &GameTime,
    ) {
        let Some(pose) = world_pose(graph, node) else {
            return;
        };
        let last = self.state.travel.filter(|(_, tick)| tick + 1 == time.tick);
        let mut travel = last.map_or(Travel::at(pose, 0.0), |(travel, _)| travel);
        travel.advance(pose, 0.0, 0.0);
        self.state.travel = Some((travel, time.tick));
        let half_size = self.settings.usable_size() / 2.0;
        let volume = Volume { travel, half_size };

        let before = std::mem::take(&mut self.progress.inside);
        let (mut entered, mut left) = (Vec::new(), Vec::new());
        for body in tracker.bodies() {
            let was_inside = before.contains(&body.node);
            let presence = volume.presence(graph, body, was_inside);
            let counts = presence != Presence::Outside
                && graph
                    .try_get_node(body.node)
                    .is_ok_and(|it| it.is_globally_enabled())
                && has_tag(graph, body.node, self.settings.tag)
                && !is_within(graph, node, body.node);
            if counts {
                entered.extend((!was_inside).then_some(body.node));
                match presence {
                    Presence::Inside => self.progress.inside.push(body.node),
                    _ => left.extend((!was_inside).then_some(body.node)),
                }
            }
        }
        left.extend(
            before
                .iter()
                .filter(|it| !self.progress.inside.contains(it)),
        );
        self.follow_bodies(&entered, &left);
    }

    fn follow_bodies(&mut self, entered: &[Handle<Node>], left: &[Handle<Node>]) {
        let firing = match self.settings.when {
            When::BodyEnters => entered,
            When::BodyLeaves => left,
            When::Held { .. } => return self.follow_holders(entered, left),
            _ => &[],
        };
        for &body in firing {
            self.fire(body);
        }
    }

    fn follow_holders(&mut self, entered: &[Handle<Node>], left: &[Handle<Node>]) {
        if let (Some(&body), false) = (entered.first(), self.progress.is_held) {
            self.progress.is_held = self.fire(body);
        }
        if self.progress.inside.is_empty() && std::mem::take(&mut self.progress.is_held) {
            self.progress.waiting.push(Firing {
                body: left.last().copied().unwrap_or_default(),
                is_release: true,
                waited: 0.0,
            });
        }
    }

    fn act(&mut self, context: &mut ScriptContext) {
        let delay = problems::usable_delay(self.settings.delay);
        let waiting = &mut self.progress.waiting;
        let due = waiting
            .iter()
            .take_while(|it| it.waited + 1e-4 >= delay)
            .count();
        if due == 0 {
            return;
        }
        let trigger = context.handle;
        for Firing {
            body, is_release, ..
        } in waiting.drain(..due)
        {
            let (actions, event) = match is_release {
                true => (
                    self.settings.release_actions(),
                    TriggerEvent::Released { trigger, body },
                ),
                false => (self.settings.actions, TriggerEvent::Fired { trigger, body }),
            };
            for action in actions {
                actions::carry_out(action, body, &self.settings, context);
            }
            announce(context.message_sender, event);
        }
        let problems = problems::check_links(&context.scene.graph, trigger, &self.settings);
        self.state.log.update(problems);
    }

    /// A saved game holds no scene system, so each trigger that respawns keeps what it would need.
    fn copy_respawn_points(&mut self, tracker: &BodyTracker, graph: &Graph) {
        let version = std::mem::replace(&mut self.state.points_version, tracker.points_version);
        if version == tracker.points_version {
            return;
        }
        let settings = self.settings;
        let is_meant = |body: Handle<Node>| {
            let actions = settings.every_action();
            let mut respawns =
                actions.filter(|it| matches!(it.effect, Effect::Respawn | Effect::RespawnAtStart));
            respawns.any(|it| is_within(graph, it.node, body) || has_tag(graph, body, settings.tag))
        };
        let points = tracker.all_points().filter(|points| is_meant(points.body));
        self.progress.respawn_points = points.copied().collect();
    }
}
