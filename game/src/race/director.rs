//! Carries out a race's events on the racer, the cameras and the platforms.

use super::{
    context::RaceContext,
    platform_tracks::PlatformTracks,
    start::{self, StartPlace},
};
use crate::{
    engine::announce,
    world::{CameraCue, PlatformCue},
};
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessageSender};
use motionkit_core::{
    race::RacePhase,
    session::{RaceEvent, Session},
};

#[derive(Default)]
pub(crate) struct RaceDirector {
    /// `None` until there has been a target.
    pub start: Option<StartPlace>,
    /// Until the first try is under way, a teleport chooses where the racer starts.
    start_is_fixed: bool,
    platforms: PlatformTracks,
    /// What the cameras were told, while they follow a ghost.
    cameras: Option<CameraCue>,
}

impl RaceDirector {
    /// `start` is a saved game's.
    pub fn new(start: Option<StartPlace>) -> Self {
        Self {
            start,
            start_is_fixed: start.is_some(),
            ..Self::default()
        }
    }

    /// Whether it needs this tick's late phases.
    pub fn is_busy(&self, session: &Session) -> bool {
        self.start.is_none() || is_held(session)
    }

    /// Call when every pose is final, before the target is sampled.
    pub fn place_racer(&mut self, teleported: bool, session: &Session, context: &mut RaceContext) {
        let origin = session.origin();
        if self.start.is_none() || (teleported && !self.start_is_fixed && is_held(session)) {
            self.start = StartPlace::here(origin, context);
        }
        if let Some(start) = self.start.filter(|_| is_held(session)) {
            start.put(true, origin, context);
        }
    }

    pub fn return_to_start(&mut self, session: &Session, context: &mut RaceContext) {
        self.start_is_fixed = true;
        if let Some(start) = self.start {
            start.put(false, session.origin(), context);
            start::stop(false, context);
        }
    }

    /// Call after the session has run, so that the tick which lets the racer go is not lost.
    pub fn end_tick(&mut self, session: &Session, context: &mut RaceContext) {
        match session.race().phase {
            RacePhase::Countdown => start::stop(true, context),
            RacePhase::Racing => self.platforms.record(session.origin(), context),
            _ => {}
        }
    }

    /// `age` is the lap's time in the picture that this tick draws.
    pub fn begin_lap(&mut self, age: f64, session: &Session, context: &RaceContext) {
        announce(context.sender, PlatformCue::Restart(age));
        if session.race().phase == RacePhase::Racing {
            self.platforms.find_platforms(context);
        }
    }

    pub fn carry_out(&mut self, event: &RaceEvent, session: &Session, context: &RaceContext) {
        match *event {
            RaceEvent::Reset => {
                self.platforms = PlatformTracks::default();
                announce(context.sender, PlatformCue::Restart(0.0));
                let (racer, stand_in) = (start::racer(context), Handle::NONE);
                announce(context.sender, CameraCue { racer, stand_in });
            }
            RaceEvent::Started(time) => {
                self.start_is_fixed = true;
                if session.race().laps > 0 {
                    self.platforms = PlatformTracks::begin(time, context);
                    self.platforms.record(session.origin(), context);
                }
            }
            RaceEvent::Finished { .. } => {
                self.platforms.record(session.origin(), context);
                self.platforms.finish();
            }
            RaceEvent::GivenUp => self.platforms = PlatformTracks::default(),
            RaceEvent::ReplayEnded => self.release_cameras(context.sender),
            RaceEvent::Countdown(_) | RaceEvent::ReplayStarted => {}
        }
    }

    /// Call in every tick of a replay, with the node that shows it.
    pub fn show_replay(
        &mut self,
        time: f64,
        ghost: Handle<Node>,
        session: &Session,
        context: &RaceContext,
    ) {
        self.platforms.show(time, session.origin(), context);
        if self.cameras.is_none_or(|cue| cue.stand_in != ghost) {
            let racer = self
                .cameras
                .map_or_else(|| start::racer(context), |cue| cue.racer);
            let cue = CameraCue {
                racer,
                stand_in: ghost,
            };
            announce(context.sender, *self.cameras.insert(cue));
        }
    }

    pub fn release_cameras(&mut self, sender: &ScriptMessageSender) {
        if let Some(cue) = self.cameras.take() {
            let stand_in = Handle::NONE;
            announce(sender, CameraCue { stand_in, ..cue });
        }
    }
}

fn is_held(session: &Session) -> bool {
    session.race().phase == RacePhase::Countdown
}
