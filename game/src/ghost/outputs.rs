//! Carries out what a session has decided: on the scene, on the saved laps and in messages.

use super::{
    context::GhostContext,
    messages::GhostEvent,
    session::{Notice, Output},
    state::{race_context, GhostState},
};
use crate::{problem::node_name, race::gate_node};
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit_core::{playback::PlaybackStep, race::LapFault};

const NOTICE_SECONDS: f32 = 4.0;

impl GhostState {
    pub fn carry_out(&mut self, context: &mut GhostContext) {
        while let Some(output) = self.session.next_output() {
            match output {
                Output::Event(event) => self.announce(event, context),
                Output::Notice(notice) => self.notify(notice, context),
                Output::Warning(text) => context.warn(text),
                Output::RecordParts(kind) => {
                    self.parts
                        .begin(kind, &mut self.session, &mut self.sheets, context);
                    self.ghosts.prepare(context);
                }
                Output::BeginTrail => self.ribbon.begin(context),
                Output::ExtendTrail(moment) => self.ribbon.extend(&moment, context),
                Output::EndTrail => self.ribbon.end(context),
                Output::MoveOrigin(origin) => {
                    self.ghosts.set_origin(origin, context);
                    self.ribbon.set_origin(origin, context);
                }
                Output::LineUp(line_up) => self.ghosts.replace(line_up, &mut self.sheets, context),
                Output::PoseGhosts(step) => self.pose_ghosts(step, context),
                Output::SaveBest(kind, best) => {
                    self.bests.save(kind, best, &mut self.session, context)
                }
                Output::ClearBests => self.bests.clear(&mut self.session, context),
            }
        }
    }

    /// Has the cameras and the platforms follow a race's replay, if one is out.
    pub fn show_replay(&mut self, context: &mut GhostContext) {
        if let Some(time) = self.session.replay_time() {
            let ghost = self.first_ghost();
            let race = race_context(&self.session, &self.sampler, context);
            self.director.show_replay(time, ghost, &race);
        }
    }

    pub fn notify(&mut self, notice: Notice, context: &GhostContext) {
        self.notice = Some((notice, NOTICE_SECONDS));
        match notice {
            Notice::TimeUp => context.inform("time is up, so the recording has stopped."),
            Notice::NothingToPlay => context.warn("there is nothing to play yet. Record first."),
            Notice::LapFault(LapFault::SkippedGround) => {
                context.inform("a gate did not count, because a teleport had gained ground.");
            }
            Notice::LapFault(LapFault::NotRound) => {
                context
                    .inform("a gate did not count, because the lap had not gone round the course.");
            }
            Notice::TrackChanged => context.inform("the track changed, so the lap was given up."),
            Notice::NotResumed => context.warn(
                "the game was saved during a lap or a recording, which a save cannot hold. \
                It is lost.",
            ),
            Notice::WrongWay { gate, is_first } if is_first => context.warn(format!(
                "the gate {} was crossed backwards, which does not count. \
                If that is the way round, reverse the gate's `direction`.",
                node_name(context.graph, gate_node(gate))
            )),
            _ => {}
        }
    }

    /// The scene is told first, so that a game which hears the event finds it carried out.
    fn announce(&mut self, mut event: GhostEvent, context: &mut GhostContext) {
        match &mut event {
            GhostEvent::RaceReset { .. } => {
                self.notice
                    .take_if(|(notice, _)| *notice != Notice::NotResumed);
            }
            GhostEvent::ReplayStarted { ghost, .. } => {
                self.notice = None;
                *ghost = self.first_ghost();
            }
            _ => {}
        }
        self.bests.hear(&event, &mut self.session, context);
        self.direct(&event, context);
        context.announce(event);
    }

    /// Has the director do what `event` means for the racer, the cameras and the platforms.
    fn direct(&mut self, event: &GhostEvent, context: &mut GhostContext) {
        let race = &mut race_context(&self.session, &self.sampler, context);
        match *event {
            GhostEvent::RaceReset { .. } => self.director.reset(race),
            GhostEvent::RaceStarted { .. } => self.director.start_race(race),
            GhostEvent::LapStarted { elapsed, .. } => {
                self.director.begin_lap(elapsed + self.sampler.lead(), race);
            }
            GhostEvent::RaceFinished { .. } => self.director.finish_race(race),
            GhostEvent::RaceGivenUp { .. } => self.director.give_up(),
            GhostEvent::ReplayEnded { .. } => self.director.release_cameras(race.sender),
            _ => {}
        }
    }

    fn first_ghost(&self) -> Handle<Node> {
        let first = self.ghosts.nodes().next();
        first.map_or(Handle::NONE, |(_, node)| node)
    }

    fn pose_ghosts(&mut self, step: PlaybackStep, context: &mut GhostContext) {
        self.ghosts.pose(step.time, &self.sheets, context);
        self.ghosts.announce_markers(step.markers, context);
        if step.finished {
            context.announce(GhostEvent::PlaybackFinished {
                node: context.node,
                time: step.time,
            });
        }
    }
}
