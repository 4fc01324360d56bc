//! A running `GhostMove`. Each tick it reads the scene, its session decides, and it carries that out.

use super::{
    context::GhostContext,
    course::GateReader,
    display::{ActiveGhosts, Ribbon},
    gate::{gate_node, GateAdded},
    keys::KeyReader,
    messages::{GhostCommand, GhostEvent},
    parts::{PartsRecording, SpriteSheets},
    problems,
    sampler::TargetSampler,
    storage::{GhostFiles, SavedBest},
};
use crate::{
    problem::{node_name, ProblemLog},
    scene::Phase,
};
use fyrox::{core::visitor::prelude::*, script::ScriptMessagePayload};
use motionkit_core::session::{Notice, PlaybackStep, Session, SessionEvent};

/// Settings are checked this often, and before every command and lap.
const REVIEW_TICKS: u8 = 15;
const NOTICE_SECONDS: f32 = 4.0;

/// What a saved game keeps of a running script: only enough to tidy up after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct SavedRun {
    was_recording: bool,
    had_ghosts_out: bool,
}

impl SavedRun {
    pub fn of(state: &GhostState) -> Self {
        Self {
            was_recording: state.session.is_recording(),
            had_ghosts_out: state.session.playback().is_some(),
        }
    }
}

pub(super) struct GhostState {
    pub session: Session,
    pub ghosts: ActiveGhosts,
    pub sampler: TargetSampler,
    pub keys: KeyReader,
    /// Those of this tick.
    pub commands: Vec<GhostCommand>,
    /// With the seconds for which it is still shown.
    pub notice: Option<(Notice, f32)>,
    ribbon: Ribbon,
    parts: Box<PartsRecording>,
    sheets: SpriteSheets,
    gates: GateReader,
    files: GhostFiles,
    best: SavedBest,
    phases_requested: bool,
    ticks_to_review: u8,
    log: ProblemLog,
}

impl GhostState {
    pub fn start(sampler: TargetSampler, sheets: SpriteSheets, tick: &mut GhostContext) -> Self {
        let mut state = Self {
            session: Session::default(),
            ghosts: ActiveGhosts::default(),
            sampler,
            commands: Vec::new(),
            notice: None,
            ribbon: Ribbon::default(),
            parts: Box::default(),
            sheets,
            gates: GateReader::new(tick.graph),
            files: GhostFiles::default(),
            best: SavedBest::default(),
            keys: KeyReader::default(),
            phases_requested: false,
            ticks_to_review: 0,
            log: ProblemLog::default(),
        };
        state.survey(tick);
        state.review(tick);
        state
    }

    /// `planned` is the game clock's time.
    pub fn update(&mut self, planned: f64, tick: &mut GhostContext) {
        let passed = self.sampler.begin_tick(planned);
        if self.ticks_to_review == 0 {
            self.review(tick);
        }
        self.ticks_to_review -= 1;
        self.notice.take_if(|(_, seconds)| {
            *seconds -= tick.dt;
            *seconds <= 0.0
        });
        self.phases_requested = false;
        if self.is_watching(tick) || !self.commands.is_empty() {
            self.request_phases(tick);
        }
        match self.session.advance_playback(passed) {
            Some(step) => self.show(step, tick),
            None => self.ghosts.hold(tick),
        }
        self.ghosts.keep_spares(tick);
        self.ribbon.maintain(tick);
    }

    pub fn receive(&mut self, message: &dyn ScriptMessagePayload, tick: &GhostContext) {
        if let Some(command) = message.downcast_ref::<GhostCommand>() {
            self.commands.push(command.clone());
            self.request_phases(tick);
        } else if let Some(GateAdded(gate)) = message.downcast_ref() {
            self.gates.add(*gate);
            self.request_phases(tick);
        }
    }

    /// Every pose is final now. A command that is sent later still brings it round again.
    pub fn after_messages(&mut self, tick: &mut GhostContext) {
        self.phases_requested = false;
        let commands = std::mem::take(&mut self.commands);
        if !commands.iter().all(GhostCommand::is_routine) {
            self.review(tick);
        }
        if commands.contains(&GhostCommand::Teleported) {
            self.sampler.expect_teleport();
        }
        if !self.sampler.has_looked() {
            let sample = self.sampler.look(tick);
            if let Some(sample) = &sample {
                self.parts
                    .sample(sample.time, &mut self.session, &mut self.sheets, tick);
            }
            let gates = self.gates.read(self.sampler.dimension, tick.graph);
            self.session.observe(gates, sample.as_ref());
        }
        if self.session.is_at_gate() || self.files.is_of_another_track(&self.session) {
            self.review(tick);
            self.best.refresh(&mut self.session, tick);
        }
        let commands = commands.into_iter().filter_map(GhostCommand::for_session);
        self.session.run(commands.collect());
        self.carry_out(tick);
    }

    /// Says that the game was saved in a state that it cannot go on from.
    pub fn report_loaded(&mut self, saved: SavedRun, tick: &mut GhostContext) {
        if saved.was_recording {
            self.notify(Notice::NotResumed, tick);
        }
        if saved.had_ghosts_out {
            self.ghosts.hide_own(tick.graph);
        }
    }

    /// Whether it takes a sample and reads the gates in every tick.
    fn is_watching(&self, tick: &GhostContext) -> bool {
        self.session.is_recording() || (!self.gates.is_empty() && *tick.settings.race.use_gates)
    }

    fn survey(&mut self, tick: &GhostContext) {
        self.session
            .survey(self.gates.read(self.sampler.dimension, tick.graph));
    }

    fn request_phases(&mut self, tick: &GhostContext) {
        if !std::mem::replace(&mut self.phases_requested, true) {
            Phase::request(tick.sender, tick.node, tick.script_index);
        }
    }

    /// Brings everything that was derived from the settings up to date, and logs what is wrong.
    fn review(&mut self, tick: &mut GhostContext) {
        self.ticks_to_review = REVIEW_TICKS;
        let checked = problems::check(tick.settings, tick.graph, tick.node);
        self.log.update(checked.problems);
        self.sampler.review(tick);
        self.parts.tolerance = checked.parts_tolerance;
        self.session.configure(checked.session);
        if !self.is_watching(tick) {
            self.survey(tick);
        }
        self.best.review(&mut self.session, tick);
        self.files.review(&mut self.session, tick);
        if self.ghosts.review(checked.own_ghost, tick) {
            self.session.relaunch();
        }
        self.carry_out(tick);
    }

    fn carry_out(&mut self, tick: &mut GhostContext) {
        while let Some(event) = self.session.next_event() {
            self.carry_out_one(event, tick);
        }
    }

    fn carry_out_one(&mut self, event: SessionEvent, tick: &mut GhostContext) {
        if let Some(public) = GhostEvent::of(&event, tick.node) {
            tick.announce(public);
        }
        match event {
            SessionEvent::Started => {
                self.ribbon.begin(tick);
                self.parts.begin(&mut self.session, &mut self.sheets, tick);
                self.ghosts.prepare(tick);
            }
            SessionEvent::Recorded(moment) => self.ribbon.extend(&moment, tick),
            SessionEvent::Stopped(..) => self.ribbon.end(tick),
            SessionEvent::NewBest { lap, .. } => self.best.save(lap, &mut self.session, tick),
            SessionEvent::BestCleared => self.best.clear(&mut self.session, tick),
            SessionEvent::OriginMoved(origin) => {
                self.ghosts.set_origin(origin, tick);
                self.ribbon.set_origin(origin, tick);
            }
            SessionEvent::LineUp(line_up) => self.ghosts.replace(line_up, &mut self.sheets, tick),
            SessionEvent::Played(step) => self.show(step, tick),
            SessionEvent::Notice(notice) => self.notify(notice, tick),
            SessionEvent::Refused(refusal) => tick.warn(refusal),
            SessionEvent::LapStarted(_)
            | SessionEvent::Split { .. }
            | SessionEvent::Lap(_)
            | SessionEvent::PlaybackStarted => {}
        }
    }

    fn show(&mut self, step: PlaybackStep, tick: &mut GhostContext) {
        self.ghosts.pose(step.time, &mut self.sheets, tick);
        self.ghosts.announce_markers(step.markers, tick);
        if step.finished {
            let (node, time) = (tick.node, step.time);
            tick.announce(GhostEvent::PlaybackFinished { node, time });
        }
    }

    fn notify(&mut self, notice: Notice, tick: &GhostContext) {
        self.notice = Some((notice, NOTICE_SECONDS));
        match notice {
            Notice::TimeUp => tick.inform("time is up, so the recording has stopped."),
            Notice::NothingToPlay => tick.warn("there is nothing to play yet. Record first."),
            Notice::SkippedGround => {
                tick.inform("a gate did not count, because a teleport had gained ground.");
            }
            Notice::TrackChanged => tick.inform("the track changed, so the lap was given up."),
            Notice::NotResumed => tick.warn(
                "the game was saved during a lap or a recording, which a save cannot hold. \
                It is lost.",
            ),
            Notice::WrongWay { gate, is_first } if is_first => tick.warn(format!(
                "the gate {} was crossed backwards, which does not count. \
                If that is the way round, reverse the gate's `direction`.",
                node_name(tick.graph, gate_node(gate))
            )),
            // The review names the cause.
            Notice::TargetGone => self.ticks_to_review = 0,
            _ => {}
        }
    }
}
