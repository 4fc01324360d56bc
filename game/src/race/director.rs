//! Carries out a race's events on the racer, the cameras and the platforms.

use super::{
    context::RaceContext,
    level_hook::{LevelCue, LevelHook},
    platform_tracks::PlatformTracks,
    start::{self, RaceStart},
};
use crate::{
    engine::announce,
    world::{CameraCue, PlatformCue},
};
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessageSender};
use motionkit_core::race::{RacePhase, RaceProgress};

#[derive(Default)]
pub(crate) struct RaceDirector {
    pub start: RaceStart,
    platforms: PlatformTracks,
    /// What the cameras were told, while they follow a ghost.
    cameras: Option<CameraCue>,
}

impl RaceDirector {
    pub fn new(start: RaceStart) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    /// Whether it needs this tick's late phases.
    pub fn is_busy(&self, race: &RaceProgress) -> bool {
        self.start.place.is_none() || race.is_counting_down() || race.says_go()
    }

    /// Call after the session has run, so that the tick which lets the racer go is not lost.
    pub fn end_tick(&mut self, context: &mut RaceContext) {
        match context.race.status().phase {
            RacePhase::Countdown => start::brake(context),
            RacePhase::Racing => self.platforms.record(context),
            _ => {}
        }
    }

    /// `age` is the lap's time in the picture that this tick draws.
    pub fn begin_lap(&mut self, age: f64, context: &mut RaceContext) {
        let triggers = LevelHook::find(context.graph);
        triggers.call(context.graph, context.sender, LevelCue::BeforeLap);
        let racer = start::racer(context);
        announce(context.sender, PlatformCue::Restart { age, racer });
        triggers.call(context.graph, context.sender, LevelCue::AfterLap);
        if context.race.is_on() {
            self.platforms.find_platforms(context);
        }
    }

    /// For Retry, once the racer is back at its start.
    pub fn reset(&mut self, context: &mut RaceContext) {
        self.platforms = PlatformTracks::default();
        let cue = CameraCue {
            racer: start::racer(context),
            stand_in: Handle::NONE,
        };
        announce(context.sender, cue);
    }

    /// The countdown is over, or with none the line is crossed.
    pub fn start_race(&mut self, context: &mut RaceContext) {
        self.start.fix();
        if let Some(began) = context.race.began() {
            self.platforms = PlatformTracks::begin(began, context);
            self.platforms.record(context);
        }
    }

    pub fn finish_race(&mut self, context: &RaceContext) {
        self.platforms.record(context);
        self.platforms.finish();
    }

    pub fn give_up(&mut self) {
        self.platforms = PlatformTracks::default();
    }

    /// Call in every tick of a replay, with the node that shows it.
    pub fn show_replay(&mut self, time: f64, ghost: Handle<Node>, context: &RaceContext) {
        self.platforms.show(time, context);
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
