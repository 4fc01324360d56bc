//! One tick of a running trigger: see what has happened, wait out the delay, act.
//!
//! Actions run only in `on_update`, so a loop of triggers takes a tick for each link.

use super::{
    actions::{self, ScriptCommand},
    conditions,
    effects::{Action, Effect},
    messages::{TriggerCommand, TriggerEvent},
    plates::Plate,
    problems,
    progress::{Firing, TriggerHistory, TriggerProgress},
    respawn::{GroundTracks, Respawns},
    scene_scripts::SceneScripts,
    settings::{usable_seconds, use_key, TriggerSettings, When},
    travel::{BodyTravels, Travel},
    volume::{Presence, Volume},
};
use crate::{
    engine::{announce, is_within, subscribe, Dimension},
    problem::ProblemLog,
    race::racers,
    world::{
        game_time, has_tag, with_origin_finder, with_system, Claim, GameTime, Input, InputAction,
        SettingsWatcher, World,
    },
    GhostMove,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessagePayload},
};

/// Seconds by which a sum of ticks may fall short of a delay.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct TriggerState {
    /// The box's own.
    travel: Travel,
    ground_tracks: GroundTracks,
    /// The other plates have been told that this one is pressed.
    is_holding: bool,
    /// One of its actions respawns a body or sets where it does.
    is_respawner: bool,
    pub watcher: SettingsWatcher,
    log: ProblemLog,
}

impl TriggerState {
    /// For Retry. What it has logged is not logged again.
    pub fn restart(&mut self) {
        self.travel = Travel::default();
        self.ground_tracks = GroundTracks::default();
        self.is_holding = false;
    }
}

/// A trigger's parts, borrowed for one call.
pub(super) struct RunningTrigger<'a> {
    pub settings: TriggerSettings<'a>,
    pub progress: &'a mut TriggerProgress,
    pub history: &'a mut TriggerHistory,
    pub state: &'a mut TriggerState,
}

impl RunningTrigger<'_> {
    pub fn hear(&mut self, message: &dyn ScriptMessagePayload, graph: &mut Graph) {
        if let Some(&TriggerCommand::Fire(body)) = message.downcast_ref() {
            self.fire_for(body, graph);
            return;
        }
        let Some(heard) = conditions::heard(self.settings.when, message, graph) else {
            return;
        };
        let is_named = heard.body == self.settings.when.source();
        if heard.body.is_none() || is_named || has_tag(graph, heard.body, self.settings.tag) {
            let tracks = &self.state.ground_tracks;
            let firing = Firing {
                body: heard.body,
                racer: heard.racer,
                passage: tracks.passage(graph, heard.gate, heard.racer),
                ..Firing::default()
            };
            self.fire(firing, graph);
        }
    }

    pub fn update(&mut self, context: &mut ScriptContext) {
        subscribe::<TriggerCommand>(context);
        conditions::subscribe_for(self.settings.when, context);
        let node = context.handle;
        let graph = &mut context.scene.graph;
        let time = slower_time(graph);
        let is_paused = time.step == 0.0;
        let ends_pause = is_paused && self.settings.has_effect(&[Effect::PauseOrResume]);
        // The game's clock stands still in the pause that such a trigger is to end.
        let waited = if ends_pause { context.dt } else { time.advance };
        for firing in &mut self.progress.waiting {
            firing.waited += waited;
        }
        self.share_respawn_table(graph);
        let is_first = !std::mem::replace(&mut self.progress.has_started, true);
        if is_first && *self.settings.when == When::GameStarts {
            self.fire_for(Handle::NONE, graph);
        }
        if self.settings.sets_points_at_gates() {
            self.state.ground_tracks.update(graph, time.advance);
        }
        if self.settings.when.uses_box() {
            self.watch_box(graph, node, &time);
        }
        self.tell_other_plates(context);
        if !is_paused || ends_pause {
            self.watch_key(context);
            self.act(context);
        }
    }

    fn share_respawn_table(&mut self, graph: &mut Graph) {
        if self.state.is_respawner {
            let tick = game_time(graph, Dimension::Three).tick;
            self.history.respawn_table = with_system(graph, |respawns: &mut Respawns, graph| {
                respawns.update(graph, tick)
            });
        }
    }

    /// Call in the first tick, and after each change.
    pub fn review_settings(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let settings = self.settings;
        self.state.is_respawner = settings.has_effect(&[
            Effect::Respawn,
            Effect::RespawnAtStart,
            Effect::SetRespawnPoint,
        ]);
        with_origin_finder(graph, |finder, graph| finder.add_landmark(graph, node));
        let scripts = problems::needs_other_scripts(&settings).then(|| SceneScripts::of(graph));
        let found = problems::check(graph, node, &settings, &scripts.unwrap_or_default());
        self.state.log.update(found);
    }

    fn fire_for(&mut self, body: Handle<Node>, graph: &mut Graph) -> bool {
        let firing = Firing {
            body,
            ..Firing::default()
        };
        self.fire(firing, graph)
    }

    /// Returns false if it is spent. A body fires it once a tick at most, so a loop cannot multiply.
    fn fire(&mut self, firing: Firing, graph: &mut Graph) -> bool {
        if self.settings.once && self.progress.has_fired {
            return false;
        }
        let latest = self.progress.waiting.iter().rev();
        let mut of_this_tick = latest.take_while(|it| it.waited == 0.0 && !it.is_release);
        if !of_this_tick.any(|it| *it == firing) {
            self.progress.has_fired = true;
            self.progress.waiting.push(firing);
            let may_move_platforms = self.settings.actions.iter().any(may_move_platform);
            self.progress.fired_in_lap = may_move_platforms && is_lap_under_way(graph);
        }
        true
    }

    fn watch_key(&mut self, context: &mut ScriptContext) {
        let (key, bodies, claim) = match self.settings.when {
            When::Key { key } if *key == use_key() => (key, &[Handle::NONE][..], Claim::Usual),
            When::Key { key } => (key, &[Handle::NONE][..], Claim::Spare),
            When::KeyInBox { key } => (key, &self.progress.inside[..], Claim::InReach),
            _ => return,
        };
        let action = if self.settings.has_effect(&[Effect::PauseOrResume]) {
            InputAction::Pause
        } else {
            InputAction::of_key(key)
        };
        let input = Input::of(context);
        let presser = bodies.iter().copied().find(|&body| {
            let input = input.for_player(&context.scene.graph, body);
            input.pressed_shared(action, key, claim)
        });
        if let Some(body) = presser {
            self.fire_for(body, &mut context.scene.graph);
        }
    }

    fn watch_box(&mut self, graph: &mut Graph, node: Handle<Node>, time: &GameTime) {
        let Some(travel) = self
            .state
            .travel
            .update(graph, node, Vector3::zeros(), time)
        else {
            return;
        };
        let half_size = self.settings.usable_size() / 2.0;
        let volume = Volume { travel, half_size };
        let before = std::mem::take(&mut self.progress.inside);
        let found = with_system(graph, |travels: &mut BodyTravels, graph| {
            let bodies = travels.with_tag(graph, self.settings.tag, time);
            volume.find(graph, bodies, &before)
        });

        let mut entered = Vec::new();
        let mut left = Vec::new();
        for (body, presence) in found.unwrap_or_default() {
            let is_enabled = graph
                .try_get_node(body)
                .is_ok_and(|it| it.is_globally_enabled());
            if !is_enabled || is_within(graph, node, body) {
                continue;
            }
            let is_new = !before.contains(&body);
            if is_new {
                entered.push(body);
            }
            if presence == Presence::Inside {
                self.progress.inside.push(body);
            } else if is_new {
                left.push(body);
            }
        }
        let inside = &self.progress.inside;
        left.extend(before.iter().filter(|body| !inside.contains(body)));
        self.fire_for_bodies(&entered, &left, graph);
    }

    fn fire_for_bodies(
        &mut self,
        entered: &[Handle<Node>],
        left: &[Handle<Node>],
        graph: &mut Graph,
    ) {
        let bodies = match self.settings.when {
            When::BodyEnters => entered,
            When::BodyLeaves => left,
            When::Held { .. } => return self.press_or_release(entered, left, graph),
            _ => &[],
        };
        for &body in bodies {
            self.fire_for(body, graph);
        }
    }

    fn press_or_release(
        &mut self,
        entered: &[Handle<Node>],
        left: &[Handle<Node>],
        graph: &mut Graph,
    ) {
        if let Some(&body) = entered.first().filter(|_| !self.progress.is_held) {
            self.progress.is_held = self.fire_for(body, graph);
        }
        if self.progress.is_held && self.progress.inside.is_empty() {
            self.progress.is_held = false;
            self.progress.waiting.push(Firing {
                body: left.last().copied().unwrap_or_default(),
                is_release: true,
                ..Firing::default()
            });
        }
    }

    fn tell_other_plates(&mut self, context: &mut ScriptContext) {
        let is_pressed = self.progress.is_pressed();
        if std::mem::replace(&mut self.state.is_holding, is_pressed) != is_pressed {
            let in_force = if is_pressed {
                self.settings.actions
            } else {
                &[]
            };
            plate_of(context).hold(&mut context.scene.graph, in_force);
        }
    }

    fn act(&mut self, context: &mut ScriptContext) {
        let delay = usable_seconds(self.settings.delay);
        let waiting = &mut self.progress.waiting;
        let due = waiting
            .iter()
            .take_while(|it| it.waited + ROUNDING >= delay);
        let count = due.count();
        if count == 0 {
            return;
        }
        let trigger = context.handle;
        for firing in waiting.drain(..count).collect::<Vec<_>>() {
            for action in self.actions_for(&firing, context) {
                let switches = &mut self.history.switches;
                actions::carry_out(&action, &firing, &self.settings, switches, context);
            }
            let body = firing.body;
            let event = if firing.is_release {
                TriggerEvent::Released { trigger, body }
            } else {
                TriggerEvent::Fired { trigger, body }
            };
            announce(context.message_sender, event);
        }
        self.tell_other_plates(context);
        // Again, since the trigger may have disabled itself.
        self.share_respawn_table(&mut context.scene.graph);
        let problems = problems::check_links(&context.scene.graph, trigger, &self.settings);
        self.state.log.update(problems);
    }

    fn actions_for(&self, firing: &Firing, context: &ScriptContext) -> Vec<Action> {
        let graph = &context.scene.graph;
        let on_press = self.settings.actions;
        let on_release = self.settings.release_actions();
        if firing.is_release {
            plate_of(context).release(graph, on_press, on_release)
        } else if matches!(self.settings.when, When::Held { .. }) {
            plate_of(context).press(graph, on_press)
        } else {
            on_press.to_vec()
        }
    }
}

fn plate_of(context: &ScriptContext) -> Plate {
    Plate {
        node: context.handle,
        script_index: context.script_index,
    }
}

/// A game may pause or slow only the physics world that it uses.
fn slower_time(graph: &Graph) -> GameTime {
    let Some(world) = World::of(graph) else {
        return GameTime::default();
    };
    let [two, three] = Dimension::BOTH.map(|dimension| world.clock.time(dimension));
    if two.step < three.step {
        *two
    } else {
        *three
    }
}

fn may_move_platform(action: &Action) -> bool {
    let command = ScriptCommand::of(&action.effect);
    matches!(command, Some(ScriptCommand::Platform(_))) || action.effect == Effect::Fire
}

fn is_lap_under_way(graph: &mut Graph) -> bool {
    if racers(graph).is_empty() {
        return false;
    }
    SceneScripts::of(graph).recorders.iter().any(|&node| {
        let script = graph.try_get_script_of::<GhostMove>(node);
        script.is_ok_and(|script| script.recording_time().is_some())
    })
}
