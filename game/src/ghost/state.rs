//! A running `GhostMove`. Each tick it reads the scene, its session decides, and it carries that out.

use super::{
    context::GhostContext,
    display::{ActiveGhosts, Ribbon},
    files::GhostFiles,
    messages::{GhostCommand, GhostEvent},
    parts::{PartsRecording, SpriteSheets},
    problems,
    sampler::TargetSampler,
    saved_best::SavedBest,
};
use crate::{
    engine::{world_pose, Phase},
    problem::{node_name, ProblemLog},
    race::{gate_node, GateAdded, GateReader, RaceDirector, StartPlace},
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    scene::node::Node,
    script::ScriptMessagePayload,
};
use motionkit_core::{
    ghost::Ghost,
    race::RacePhase,
    session::{BestKind, Notice, PlaybackStep, RaceEvent, Session, SessionEvent},
};

/// Settings are checked this often, and before every command and lap.
const REVIEW_TICKS: u8 = 15;
const NOTICE_SECONDS: f32 = 4.0;
const GO_SECONDS: f32 = 0.8;

/// What a saved game keeps of a running script: only enough to tidy up, and to race again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(super) struct SavedRun {
    was_recording: bool,
    had_ghosts_out: bool,
    /// `None` unless there is a race or a countdown.
    start: Option<StartPlace>,
}

impl SavedRun {
    pub fn of(state: &GhostState) -> Self {
        Self {
            was_recording: state.session.is_recording(),
            had_ghosts_out: state.session.playback().is_some(),
            start: state.race.start.filter(|_| state.saves_start),
        }
    }
}

pub(super) struct GhostState {
    /// Nothing has happened that could give it more to do than play its ghosts.
    only_plays: bool,
    phases_requested: bool,
    ticks_to_review: u8,
    needs_review: bool,
    saves_start: bool,
    pub sampler: TargetSampler,
    /// Those of this tick.
    pub commands: Vec<GhostCommand>,
    pub ghosts: ActiveGhosts,
    pub session: Session,
    /// With the seconds for which it is still shown.
    pub notice: Option<(Notice, f32)>,
    /// For how long "Go" is still shown.
    pub go_seconds: f32,
    pub race: Box<RaceDirector>,
    ribbon: Ribbon,
    parts: Box<PartsRecording>,
    sheets: SpriteSheets,
    gates: GateReader,
    files: GhostFiles,
    bests: Box<[SavedBest; 2]>,
    log: ProblemLog,
}

impl GhostState {
    pub fn start(sampler: TargetSampler, tick: &mut GhostContext) -> Self {
        let mut state = Self {
            session: Session::default(),
            ghosts: ActiveGhosts::default(),
            sampler,
            commands: Vec::new(),
            notice: None,
            ribbon: Ribbon::default(),
            parts: Box::default(),
            sheets: SpriteSheets::default(),
            gates: GateReader::new(tick.graph),
            files: GhostFiles::default(),
            bests: Box::new([BestKind::Lap, BestKind::Race].map(SavedBest::new)),
            go_seconds: 0.0,
            race: Box::default(),
            saves_start: false,
            phases_requested: false,
            ticks_to_review: 0,
            needs_review: false,
            only_plays: false,
            log: ProblemLog::default(),
        };
        state.survey(tick);
        state.review_settings(true, tick);
        state
    }

    /// `planned` is the game clock's time.
    pub fn update(&mut self, planned: f64, tick: &mut GhostContext) {
        let passed = self.sampler.begin_tick(planned);
        if self.is_review_due() {
            self.review(tick);
        }
        self.ticks_to_review -= 1;
        if self.only_plays && self.commands.is_empty() {
            self.play(passed, tick);
        } else {
            self.update_everything(passed, tick);
        }
    }

    pub fn is_review_due(&self) -> bool {
        self.ticks_to_review == 0 || self.needs_review
    }

    fn play(&mut self, seconds: f64, tick: &mut GhostContext) {
        match self.session.advance_playback(seconds) {
            Some(step) => self.show(step, tick),
            None => self.ghosts.hold(tick),
        }
        self.ghosts.keep_spares(tick);
    }

    #[inline(never)]
    fn update_everything(&mut self, seconds: f64, tick: &mut GhostContext) {
        self.notice.take_if(|(_, seconds)| {
            *seconds -= tick.dt;
            *seconds <= 0.0
        });
        self.go_seconds -= tick.dt;
        self.phases_requested = false;
        if self.files.is_loading() {
            self.files.update(&mut self.session, tick);
            self.carry_out(tick);
        }
        if self.is_watching(tick) || !self.commands.is_empty() || self.race.is_busy(&self.session) {
            self.request_phases(tick);
        }
        let is_replaying = self.session.replay_time().is_some();
        self.play(seconds, tick);
        if is_replaying {
            self.carry_out(tick);
            self.show_replay(tick);
        }
        self.ribbon.maintain(tick);
        // Gates may be switched on at any time. Anything else comes by a message or a review.
        self.only_plays = !(self.phases_requested || is_replaying || self.ribbon.exists())
            && self.gates.is_empty()
            && !self.files.is_loading()
            && self.notice.is_none()
            && self.go_seconds <= 0.0;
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
        (self.phases_requested, self.only_plays) = (false, false);
        let commands = std::mem::take(&mut self.commands);
        if self.needs_review || !commands.iter().all(GhostCommand::is_routine) {
            self.review(tick);
        }
        let teleported = commands.contains(&GhostCommand::Teleported);
        let retries = commands.contains(&GhostCommand::Retry);
        if teleported || retries {
            self.sampler.expect_teleport();
        }
        if retries || self.session.race().phase == RacePhase::Countdown {
            // The origin may have moved in this tick, and the start with it.
            self.survey(tick);
        }
        let times = self.sampler.times(tick.graph);
        self.race
            .place_racer(teleported, &self.session, &mut tick.for_race(times));
        if retries {
            self.race
                .return_to_start(&self.session, &mut tick.for_race(times));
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
            for best in self.bests.iter_mut() {
                best.refresh(&mut self.session, tick);
            }
        }
        let commands = self.hold_playback_for_files(commands, tick);
        let has_commands = !commands.is_empty();
        let commands = commands.into_iter().filter_map(GhostCommand::for_session);
        self.session.run(commands.collect());
        self.carry_out(tick);
        self.race.end_tick(&self.session, &mut tick.for_race(times));
        if has_commands {
            self.show_replay(tick);
        }
    }

    /// Ghosts cannot be sent out until their files have arrived, so such commands are kept for a
    /// later tick, with those that follow on from them. Returns the others.
    fn hold_playback_for_files(
        &mut self,
        mut commands: Vec<GhostCommand>,
        tick: &GhostContext,
    ) -> Vec<GhostCommand> {
        let sends_out = |it: &_| matches!(it, GhostCommand::Play | GhostCommand::Seek(_));
        let Some(first) = commands.iter().position(sends_out) else {
            return commands;
        };
        self.files.wait(&mut self.session, tick);
        let is_called_off = commands[first..].contains(&GhostCommand::Stop);
        if self.files.is_expected() && !is_called_off {
            let held = commands.extract_if(first.., |it| it.controls_playback());
            self.commands.extend(held);
        }
        commands
    }

    /// For when the target has changed.
    pub fn review_soon(&mut self) {
        self.needs_review = true;
    }

    /// Takes over from a saved game, and says what it cannot go on with.
    pub fn resume(&mut self, saved: SavedRun, tick: &mut GhostContext) {
        *self.race = RaceDirector::new(saved.start);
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
        let racer = world_pose(tick.graph, tick.target()).map(|pose| pose.translation.vector);
        let gates = self.gates.read(self.sampler.dimension, tick.graph);
        self.session.survey(gates, racer);
    }

    fn request_phases(&mut self, tick: &GhostContext) {
        self.only_plays = false;
        if !std::mem::replace(&mut self.phases_requested, true) {
            Phase::request(tick.sender, tick.node, tick.script_index);
        }
    }

    /// Brings everything that was derived from the settings up to date, and logs what is wrong.
    fn review(&mut self, tick: &mut GhostContext) {
        self.review_settings(false, tick);
    }

    fn review_settings(&mut self, is_first: bool, tick: &mut GhostContext) {
        (self.ticks_to_review, self.needs_review) = (REVIEW_TICKS, false);
        let mut checked = problems::check(tick.settings, tick.graph, tick.node);
        // Another script may be about to make the tagged node.
        checked
            .problems
            .retain(|it| !is_first || it.field != "target_tag");
        let rules = checked.session.race;
        self.saves_start = rules.laps > 0 || rules.countdown > 0.0;
        self.only_plays &= !self.saves_start;
        self.log.update(checked.problems);
        self.sampler.review(tick);
        self.parts.tolerance = checked.parts_tolerance;
        self.session.configure(checked.session);
        if !self.gates.is_empty() && !self.is_watching(tick) {
            self.survey(tick);
        }
        for best in self.bests.iter_mut() {
            best.review(&mut self.session, tick);
        }
        self.files.review(&mut self.session, tick);
        self.only_plays &= !self.files.is_loading();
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
        if let Some(public) = GhostEvent::of(&event, tick.node, self.first_ghost()) {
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
            SessionEvent::NewBest { lap, .. } => self.save(BestKind::Lap, lap, tick),
            SessionEvent::BestCleared => {
                for best in self.bests.iter_mut() {
                    best.clear(&mut self.session, tick);
                }
            }
            SessionEvent::LapStarted(elapsed) => {
                let age = elapsed + self.sampler.lead();
                let times = self.sampler.times(tick.graph);
                self.race
                    .begin_lap(age, &self.session, &tick.for_race(times));
            }
            SessionEvent::Race(event) => self.carry_out_race(event, tick),
            SessionEvent::OriginMoved(origin) => {
                self.ghosts.set_origin(origin, tick);
                self.ribbon.set_origin(origin, tick);
            }
            SessionEvent::LineUp(line_up) => self.ghosts.replace(line_up, &mut self.sheets, tick),
            SessionEvent::Played(step) => self.show(step, tick),
            SessionEvent::Notice(notice) => self.notify(notice, tick),
            SessionEvent::Refused(refusal) => tick.warn(refusal),
            SessionEvent::Split { .. } | SessionEvent::Lap(_) | SessionEvent::PlaybackStarted => {}
        }
    }

    fn carry_out_race(&mut self, event: RaceEvent, tick: &mut GhostContext) {
        let times = self.sampler.times(tick.graph);
        self.race
            .carry_out(&event, &self.session, &tick.for_race(times));
        match event {
            RaceEvent::Reset => (self.notice, self.go_seconds) = (None, 0.0),
            RaceEvent::Started(_) if *tick.settings.race.countdown > 0.0 => {
                self.go_seconds = GO_SECONDS
            }
            RaceEvent::Finished {
                best: Some(route), ..
            } => self.save(BestKind::Race, route, tick),
            RaceEvent::ReplayStarted => self.notice = None,
            _ => {}
        }
    }

    fn save(&mut self, kind: BestKind, best: Ghost, tick: &GhostContext) {
        self.bests[kind as usize].save(best, &mut self.session, tick);
    }

    fn first_ghost(&self) -> Handle<Node> {
        self.ghosts.nodes().next().map_or(Handle::NONE, |it| it.1)
    }

    fn show_replay(&mut self, tick: &mut GhostContext) {
        if let Some(time) = self.session.replay_time() {
            let ghost = self.first_ghost();
            let times = self.sampler.times(tick.graph);
            self.race
                .show_replay(time, ghost, &self.session, &tick.for_race(times));
        }
    }

    fn show(&mut self, step: PlaybackStep, tick: &mut GhostContext) {
        self.ghosts.pose(step.time, &self.sheets, tick);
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
            Notice::TargetGone => self.review_soon(),
            _ => {}
        }
    }
}
