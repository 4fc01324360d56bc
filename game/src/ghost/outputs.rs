//! Carries out what a session has decided: on the scene, on the saved laps and in messages.

use super::{
    context::GhostContext,
    messages::{GhostEvent, GhostSource},
    session::{BestKind, Notice, Output},
    state::{race_context, GhostState},
};
use crate::{problem::node_name, race::gate_node};
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit_core::{playback::PlaybackStep, race::LapFault};

const NOTICE_SECONDS: f32 = 4.0;
/// These are whole sentences, and the player may be coming from another window.
const SHARING_NOTICE_SECONDS: f32 = 8.0;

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
                Output::SaveBestLap(lap) => {
                    (self.bests).save(BestKind::Lap, lap, &mut self.session, context)
                }
                Output::KeepRace { is_best } => self.keep_race(is_best, context),
                Output::SaveFriend(friend) => {
                    self.bests.save_friend(friend, &self.session, context)
                }
                Output::DeleteFriend(id) => self.bests.delete_friend(id, &self.session, context),
                Output::ClearBests => self.bests.clear(&mut self.session, context),
            }
        }
    }

    /// Has the cameras and the platforms follow a race's replay, if one is out.
    pub fn show_replay(&mut self, context: &mut GhostContext) {
        self.ghosts.followed = self.session.followed_racer().map(|racer| racer.source);
        if let Some(time) = self.session.replay_time() {
            let ghost = self.followed_ghost().unwrap_or_default();
            let race = race_context(&self.session, &self.sampler, context);
            self.director.show_replay(time, ghost, &race);
        }
    }

    /// The node that the cameras follow in a race's replay.
    pub fn followed_ghost(&self) -> Option<Handle<Node>> {
        self.ghosts.node_of(self.session.followed_racer()?.source)
    }

    pub fn notify(&mut self, notice: Notice, context: &GhostContext) {
        let seconds = if notice.is_about_sharing() {
            SHARING_NOTICE_SECONDS
        } else {
            NOTICE_SECONDS
        };
        self.notice = Some((notice, seconds));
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
                self.notice.take_if(|(notice, _)| !notice.outlasts_retry());
            }
            GhostEvent::ReplayStarted { ghost, .. } => {
                self.notice = None;
                // The last lap's trail would run on ahead of the replay.
                self.ribbon.clear(context);
                *ghost = self.ghosts.node_of(GhostSource::Replay).unwrap_or_default();
            }
            GhostEvent::Started { .. } => {
                self.notice
                    .take_if(|(notice, _)| *notice == Notice::NothingToPlay);
            }
            GhostEvent::Stopped { .. } if !self.session.is_recording() => {
                let is_past =
                    |it: &Notice| matches!(it, Notice::StillRecording | Notice::StillRacing);
                self.notice.take_if(|(notice, _)| is_past(notice));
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
            GhostEvent::RaceGivenUp { .. } => self.director.give_up(),
            GhostEvent::ReplayStarted { .. } => {
                if let Some(replayed) = self.session.replayed_race() {
                    self.director.begin_replay(replayed, race);
                }
            }
            GhostEvent::ReplayEnded { .. } => self.director.end_replay(race.sender),
            _ => {}
        }
    }

    /// Gives the race that was just finished its platforms, and saves it if it `is_best`.
    fn keep_race(&mut self, is_best: bool, context: &mut GhostContext) {
        let race = race_context(&self.session, &self.sampler, context);
        let platforms = self.director.finish_race(&race);
        if let Some(best) = self.session.add_platforms(platforms).filter(|_| is_best) {
            (self.bests).save(BestKind::Race, best, &mut self.session, context);
        }
    }

    fn pose_ghosts(&mut self, step: PlaybackStep, context: &mut GhostContext) {
        self.ghosts.pose(step.time, &self.sheets, context);
        self.ghosts.announce_markers(step, context);
        if step.finished {
            context.announce(GhostEvent::PlaybackFinished {
                node: context.node,
                time: step.time,
            });
        }
    }
}
