//! A running `GhostMove`. Each tick it reads the scene, its session decides, and it carries that out.

use super::{
    bests::Bests,
    context::GhostContext,
    display::{ActiveGhosts, Ribbon},
    files::GhostFiles,
    messages::GhostCommand,
    parts::{PartsRecording, SpriteSheets},
    problems,
    sampler::TargetSampler,
    session::{Notice, Session, ShareNotice},
};
use crate::{
    engine::Phase,
    problem::ProblemLog,
    race::{GateAdded, GateReader, LevelStart, RaceContext, RaceDirector, RaceStart, StartPlace},
    world::{self, announce_teleport, with_origin_finder, Origin},
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::node::Node,
    script::ScriptMessagePayload,
};

/// What a saved game keeps of a running script: only enough to tidy up, and to race again.
#[derive(Clone, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct SavedRun {
    /// The node that it ran on. A copy of the script is on another.
    owner: Handle<Node>,
    was_recording: bool,
    had_ghosts_out: bool,
    /// Both are `None` unless there is a course.
    start: Option<StartPlace>,
    level: Option<LevelStart>,
    /// The nodes that a replay had hidden. A save has them visible, but a cloned scene does not.
    #[visit(skip)]
    hidden: Vec<Handle<Node>>,
}

impl SavedRun {
    /// The default, if there is nothing to keep.
    pub fn of(state: &GhostState) -> Self {
        let start = &state.director.start;
        let mut saved = Self {
            owner: Handle::NONE,
            was_recording: state.session.is_recording(),
            had_ghosts_out: state.session.playback().is_some(),
            start: start.place.filter(|_| start.level.is_some()),
            level: start.level.clone(),
            hidden: state.director.hidden.clone(),
        };
        if saved != Self::default() {
            saved.owner = state.node;
        }
        saved
    }
}

/// `outputs.rs` carries out what the session decides.
pub(super) struct GhostState {
    pub session: Session,
    pub sampler: TargetSampler,
    /// The commands of this tick.
    pub commands: Vec<GhostCommand>,
    pub director: RaceDirector,
    pub bests: Bests,
    pub ghosts: ActiveGhosts,
    pub ribbon: Ribbon,
    pub parts: PartsRecording,
    pub sheets: SpriteSheets,
    /// With the seconds for which it is still shown.
    pub notice: Option<(Notice, f32)>,
    node: Handle<Node>,
    gates: GateReader,
    /// The world's origin when the course was last updated.
    origin: Origin,
    files: GhostFiles,
    log: ProblemLog,
    has_requested_phases: bool,
}

impl GhostState {
    /// `saved` is what a loaded game kept, which it tidies up after.
    pub fn start(sampler: TargetSampler, mut saved: SavedRun, context: &mut GhostContext) -> Self {
        if saved.owner.is_some() && saved.owner != context.node {
            saved = SavedRun::default();
        }
        let mut state = Self {
            session: Session::new(context.node),
            sampler,
            commands: Vec::new(),
            director: RaceDirector::new(RaceStart::new(saved.start, saved.level)),
            bests: Bests::default(),
            ghosts: ActiveGhosts::default(),
            ribbon: Ribbon::default(),
            parts: PartsRecording::default(),
            sheets: SpriteSheets::default(),
            notice: None,
            node: context.node,
            gates: GateReader::new(context.graph),
            origin: Origin::default(),
            files: GhostFiles::default(),
            log: ProblemLog::default(),
            has_requested_phases: false,
        };
        state.update_course(context);
        let mut checked = problems::check(context.settings, context.graph, context.node);
        // Another script may be about to make the tagged node.
        checked.problems.retain(|it| it.field != "target_tag");
        state.apply_settings(checked, context);
        // A countdown takes the racer back to its start, so the level must go back as well.
        if state.director.start.level.is_some() && state.session.race().is_counting_down() {
            state.commands.push(GhostCommand::Retry);
        }
        if saved.was_recording {
            state.notify(Notice::NotResumed, context);
        }
        if saved.had_ghosts_out {
            state.ghosts.hide_own(context.graph);
        }
        for node in saved.hidden {
            if let Ok(node) = context.graph.try_get_node_mut(node) {
                node.set_visibility(true);
            }
        }
        state
    }

    /// Brings everything that was derived from the settings up to date, and logs what is wrong.
    pub fn review(&mut self, context: &mut GhostContext) {
        let checked = problems::check(context.settings, context.graph, context.node);
        self.apply_settings(checked, context);
    }

    /// `planned` is the game clock's time.
    pub fn update(&mut self, planned: f64, needs_review: bool, context: &mut GhostContext) {
        let seconds = self.sampler.begin_tick(planned);
        self.bests
            .update(self.sampler.dimension, &mut self.session, context);
        if needs_review {
            self.review(context);
        }
        self.notice.take_if(|(_, seconds_left)| {
            *seconds_left -= context.dt;
            *seconds_left <= 0.0
        });
        if self.files.is_loading() {
            self.files.update(&mut self.session, context);
        }
        if self.session.awaits_retry() && !self.commands.contains(&GhostCommand::Retry) {
            self.commands.push(GhostCommand::Retry);
        }
        self.has_requested_phases = false;
        let is_race_busy = self.director.is_busy(self.session.race());
        if self.is_watching(context) || !self.commands.is_empty() || is_race_busy {
            self.request_phases(context);
        } else if self.origin != world::origin(context.graph) {
            self.update_course(context);
        }
        self.play(seconds, context);
        self.ribbon.maintain(context);
    }

    pub fn receive(&mut self, message: &dyn ScriptMessagePayload, context: &mut GhostContext) {
        if let Some(command) = message.downcast_ref::<GhostCommand>() {
            if *command == GhostCommand::Teleported {
                announce_teleport(context.graph, context.target());
            }
            self.commands.push(command.clone());
            self.request_phases(context);
        } else if let Some(GateAdded(gate)) = message.downcast_ref() {
            self.gates.add(*gate);
            self.request_phases(context);
        } else if let Some(notice) = message.downcast_ref::<ShareNotice>() {
            self.notify(Notice::Sharing(*notice), context);
        }
    }

    /// Every pose is final now. A command that is sent later still brings it round again.
    pub fn after_messages(&mut self, has_new_target: bool, context: &mut GhostContext) {
        self.has_requested_phases = false;
        let commands = std::mem::take(&mut self.commands);
        if has_new_target || !commands.iter().all(GhostCommand::is_routine) {
            self.review(context);
        }
        self.update_course(context);
        self.place_racer(commands.contains(&GhostCommand::Retry), context);
        if !self.sampler.has_looked() {
            self.observe(context);
        }
        let is_at_line = self.session.lines_crossed().next().is_some();
        if is_at_line || self.files.is_of_another_track(&self.session) {
            self.review(context);
        }
        self.bests.review(&mut self.session, context);
        if is_at_line {
            self.bests.refresh_at_line(&mut self.session, context);
        }
        let commands = self.hold_playback_for_files(commands, context);
        let has_commands = !commands.is_empty();
        let had_target = self.session.has_target();
        self.session.run(commands);
        self.carry_out(context);
        if had_target && !self.session.has_target() {
            // The review names the cause of the loss.
            self.review(context);
        }
        let extra = &context.settings.parts.extra;
        let mut race = race_context(&self.session, &self.sampler, context);
        self.director.end_tick(extra, &mut race);
        if has_commands {
            self.show_replay(context);
        }
    }

    fn apply_settings(&mut self, checked: problems::CheckedGhost, context: &mut GhostContext) {
        self.log.update(checked.problems);
        self.sampler.review(context);
        let target = context.target();
        with_origin_finder(context.graph, |finder, graph| {
            finder.add_mover(graph, target)
        });
        self.parts.tolerance = checked.parts_tolerance;
        self.session.configure(checked.session);
        if !self.is_watching(context) {
            self.update_course(context);
        }
        self.bests.review(&mut self.session, context);
        self.files.review(&mut self.session, context);
        if self.ghosts.review(checked.own_ghost, context) {
            self.session.relaunch();
        }
        self.carry_out(context);
    }

    fn play(&mut self, seconds: f64, context: &mut GhostContext) {
        let playback = self.session.playback();
        let is_standing = playback.is_none_or(|now| now.paused || now.finished);
        self.session.advance_playback(seconds);
        self.carry_out(context);
        if is_standing {
            self.ghosts.hold(context);
        }
        self.ghosts.keep_spares(context);
        self.show_replay(context);
    }

    /// Holds the racer where it must wait, or with `retries` takes it back to its start.
    fn place_racer(&mut self, retries: bool, context: &mut GhostContext) {
        let teleported = self.sampler.hears_teleport(context);
        let has_course = self.uses_gates(context) || self.session.race().has_rules();
        let mut race = race_context(&self.session, &self.sampler, context);
        self.director.place_racer(teleported, has_course, &mut race);
        if retries {
            self.director.start.retry(&mut race);
            // That teleport belongs to this tick's sample, and not to the next.
            self.sampler.hears_teleport(context);
            self.sampler.expect_teleport();
        }
    }

    fn observe(&mut self, context: &GhostContext) {
        let sample = self.sampler.look(context);
        if let Some(sample) = &sample {
            self.parts
                .sample(sample.time, &mut self.session, &mut self.sheets, context);
        }
        self.session.observe(sample.as_ref());
    }

    /// Ghosts cannot be sent out until their files have arrived, so such commands are kept for a
    /// later tick, with those that follow on from them. Returns the others.
    fn hold_playback_for_files(
        &mut self,
        mut commands: Vec<GhostCommand>,
        context: &GhostContext,
    ) -> Vec<GhostCommand> {
        let sends_out = |it: &_| matches!(it, GhostCommand::Play | GhostCommand::Seek(_));
        let Some(first) = commands.iter().position(sends_out) else {
            return commands;
        };
        self.files.wait(&mut self.session, context);
        let is_called_off = commands[first..].contains(&GhostCommand::Stop);
        if self.files.is_expected() && !is_called_off {
            let held = commands.extract_if(first.., |it| it.controls_playback());
            self.commands.extend(held);
        }
        commands
    }

    /// Whether it takes a sample and reads the gates in every tick.
    fn is_watching(&self, context: &GhostContext) -> bool {
        self.uses_gates(context) || self.session.is_recording()
    }

    fn uses_gates(&self, context: &GhostContext) -> bool {
        !self.gates.is_empty() && *context.settings.race.use_gates
    }

    /// Shows the session the gates and the origin.
    fn update_course(&mut self, context: &GhostContext) {
        self.origin = world::origin(context.graph);
        let gates = self.gates.read(self.sampler.dimension, context.graph);
        self.session.update_course(gates, self.origin.offset());
    }

    fn request_phases(&mut self, context: &GhostContext) {
        if !self.has_requested_phases {
            self.has_requested_phases = true;
            Phase::request(context.sender, context.node, context.script_index);
        }
    }
}

pub(super) fn race_context<'a>(
    session: &'a Session,
    sampler: &TargetSampler,
    context: &'a mut GhostContext,
) -> RaceContext<'a> {
    RaceContext {
        target: context.target(),
        times: sampler.times(context.graph),
        origin: session.origin(),
        race: session.race(),
        sender: context.sender,
        graph: context.graph,
    }
}
