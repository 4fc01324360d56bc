//! A running `GhostMove`: its state, and the order of work in a tick.

use super::{
    course::{Course, GateAdded},
    display::ActiveGhosts,
    display::Ribbon,
    laps::Split,
    problems,
    recording::ActiveRecording,
    sampler::TargetSampler,
    storage::Library,
    GhostCommand, GhostEvent, GhostMove, Playback, StopReason,
};
use crate::{
    problem::ProblemLog,
    scene::{allow_unheard, announce},
    Problem,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    gui::key::KeyBinding,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender},
    utils::translate_key_from_ui,
};

/// Settings that are dear to check are checked this often, and before every command and lap.
const REVIEW_TICKS: u8 = 15;
const NOTICE_SECONDS: f64 = 4.0;

/// What one call from the engine gives the script to work with.
pub(super) struct GhostContext<'a> {
    pub settings: &'a GhostMove,
    pub graph: &'a mut Graph,
    pub node: Handle<Node>,
    pub dt: f32,
    sender: &'a ScriptMessageSender,
    script_index: usize,
}

impl<'a> GhostContext<'a> {
    fn of_update(settings: &'a GhostMove, context: &'a mut ScriptContext) -> Self {
        Self {
            settings,
            graph: &mut context.scene.graph,
            node: context.handle,
            dt: usable(context.dt),
            sender: context.message_sender,
            script_index: context.script_index,
        }
    }

    pub fn of_message(settings: &'a GhostMove, context: &'a mut ScriptMessageContext) -> Self {
        Self {
            settings,
            graph: &mut context.scene.graph,
            node: context.handle,
            dt: usable(context.dt),
            sender: context.message_sender,
            script_index: context.script_index,
        }
    }

    pub fn target(&self) -> Handle<Node> {
        problems::target(self.settings, self.node)
    }

    pub fn announce(&self, event: GhostEvent) {
        announce(self.sender, event);
    }

    pub fn problem(&self, field: &'static str, advice: String) -> Problem {
        problems::problem(self.graph, self.node, field, advice)
    }

    /// Logs something that is not a setting's fault.
    pub fn warn(&self, text: &str) {
        let name = crate::problem::node_name(self.graph, self.node);
        Log::warn(format!("GhostMove on {name}: {text}"));
    }

    fn send_turn(&self, last_in_line: bool) {
        let turn = Turn {
            script_index: self.script_index,
            last_in_line,
        };
        self.sender.send_to_target(self.node, turn);
    }
}

fn usable(dt: f32) -> f32 {
    if dt.is_finite() {
        dt.max(0.0)
    } else {
        0.0
    }
}

/// The script's turn to look at the target and obey commands. It goes round the message queue
/// twice, so that it comes after every script's move and after what they sent about it.
#[derive(Debug)]
struct Turn {
    script_index: usize,
    last_in_line: bool,
}

impl ScriptMessagePayload for Turn {}

#[derive(Default)]
pub(crate) struct Session {
    pub cast: ActiveGhosts,
    pub playback: Option<Playback>,
    /// The pace for the next Play.
    pub speed: f32,
    pub take: Option<Box<ActiveRecording>>,
    /// Those of the lap under way, or else of the last one.
    pub splits: Vec<Split>,
    pub channels: Vec<(String, f32)>,
    pub watch: TargetSampler,
    pub course: Course,
    pub library: Box<Library>,
    pub ribbon: Ribbon,
    pub commands: Vec<GhostCommand>,
    turn_requested: bool,
    ticks_to_review: u8,
    script_counts: [usize; 2],
    age: f64,
    notice: (String, f64),
    log: ProblemLog,
}

impl Session {
    pub fn start(settings: &GhostMove, context: &mut ScriptContext) -> Self {
        allow_unheard::<GhostEvent>(context);
        subscribe(context);
        let mut session = Self {
            speed: 1.0,
            course: Course::survey(&context.scene.graph),
            ..Self::default()
        };
        session.review(&mut GhostContext::of_update(settings, context));
        session
    }

    pub fn update(&mut self, settings: &GhostMove, context: &mut ScriptContext) {
        self.read_keys(settings, context);
        let watching = self.take.is_some() || (!self.course.is_empty() && *settings.race.use_gates);
        let review_is_due = self.ticks_to_review == 0;
        self.stay_subscribed(review_is_due, context);
        let tick = &mut GhostContext::of_update(settings, context);
        self.age += f64::from(tick.dt);
        if review_is_due {
            self.review(tick);
        }
        self.ticks_to_review -= 1;
        self.watch.begin_tick(tick.dt, watching);
        self.turn_requested = false;
        if watching || !self.commands.is_empty() {
            self.request_turn(tick);
        }
        self.advance_playback(tick);
        self.cast.keep_spares(tick);
        self.ribbon.maintain(tick);
    }

    pub fn receive(&mut self, message: &dyn ScriptMessagePayload, tick: &mut GhostContext) {
        if let Some(command) = message.downcast_ref::<GhostCommand>() {
            self.commands.push(command.clone());
            self.request_turn(tick);
        } else if let Some(GateAdded(gate)) = message.downcast_ref() {
            self.course.add(tick.graph, *gate);
            self.request_turn(tick);
        } else if let Some(turn) = message.downcast_ref::<Turn>() {
            if turn.script_index != tick.script_index {
                return;
            }
            if turn.last_in_line {
                self.turn_requested = false;
                self.take_turn(tick);
            } else {
                tick.send_turn(true);
            }
        }
    }

    /// Brings everything that was derived from the settings up to date, and logs what is wrong.
    pub fn review(&mut self, tick: &mut GhostContext) {
        self.ticks_to_review = REVIEW_TICKS;
        let problems = problems::of_settings(tick.settings, tick.graph, tick.node);
        self.log.update(problems);
        let track_id = self.course.track_id(&tick.settings.race);
        if track_id != self.library.track_id() && self.is_in_lap() {
            self.stop_recording(StopReason::Abandoned, tick);
        }
        let track_id = self.course.track_id(&tick.settings.race);
        let files_changed = self.library.review(track_id, tick);
        if self.cast.review(tick) | files_changed {
            self.recast(tick);
        }
    }

    /// Shows `text` on the HUD for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.notice = (text.into(), self.age + NOTICE_SECONDS);
    }

    pub fn notice(&self) -> &str {
        let (text, until) = &self.notice;
        if self.age < *until {
            text
        } else {
            ""
        }
    }

    /// Removing any script from a node ends all the node's subscriptions, at the end of that tick
    /// or of the next. Renewing them every tick would cost as much as posing a ghost.
    fn stay_subscribed(&mut self, regardless: bool, context: &mut ScriptContext) {
        let count = context.scene.graph[context.handle].script_count();
        let two_ticks_ago = self.script_counts[0];
        self.script_counts = [self.script_counts[1], count];
        if regardless || self.script_counts != [two_ticks_ago; 2] {
            subscribe(context);
        }
    }

    fn request_turn(&mut self, tick: &GhostContext) {
        if !std::mem::replace(&mut self.turn_requested, true) {
            tick.send_turn(false);
        }
    }

    fn read_keys(&mut self, settings: &GhostMove, context: &ScriptContext) {
        let input = context.input_state;
        if input.keyboard.pressed_keys.is_empty() {
            return;
        }
        let pressed = |binding: &KeyBinding| match binding {
            KeyBinding::Some(key) => input.is_key_pressed(translate_key_from_ui(*key)),
            KeyBinding::NotSet => false,
        };
        if pressed(&settings.controls.record_key) {
            self.commands.push(GhostCommand::Record);
        }
        if pressed(&settings.controls.play_key) {
            self.commands.push(GhostCommand::Play);
        }
    }
}

fn subscribe(context: &mut ScriptContext) {
    let dispatcher = &mut *context.message_dispatcher;
    dispatcher.subscribe_to::<GhostCommand>(context.handle);
    dispatcher.subscribe_to::<GateAdded>(context.handle);
    dispatcher.subscribe_to::<Turn>(context.handle);
}
