//! Carries out a race's events on the racer, the cameras and the platforms.

use super::{
    context::RaceContext,
    hiding::hide_for_tick,
    hold::Hold,
    level_hook::{LevelCue, LevelHook},
    platform_tracks::{PlatformRecording, PlatformReplay},
    racers::racer,
    start::{RaceStart, StartPlace},
};
use crate::{
    engine::{announce, is_within},
    world::{with_joined_bodies, CameraCue, PlatformCue, ResultsCue},
};
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessageSender};
use motionkit_core::{ghost::Ghost, race::RaceProgress};

/// A racer that waits for the results or a replay to end.
#[derive(Clone, Copy)]
struct Parked {
    racer: Handle<Node>,
    place: StartPlace,
    hold: Hold,
}

#[derive(Default)]
pub(crate) struct RaceDirector {
    pub start: RaceStart,
    /// The nodes that are hidden until the next tick.
    pub hidden: Vec<Handle<Node>>,
    platforms: PlatformRecording,
    /// `None` unless a replay is out.
    replay: Option<PlatformReplay>,
    parked: Option<Parked>,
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
        let is_starting = race.is_counting_down() || race.says_go();
        self.start.place.is_none() || is_starting || self.parked.is_some()
    }

    /// Keeps the racer where it must wait. Call it when every pose is final, before the target is
    /// sampled. `has_course` is false for a mere recorder or player.
    pub fn place_racer(&mut self, teleported: bool, has_course: bool, context: &mut RaceContext) {
        self.start.update(teleported, has_course, context);
        // The game may send a parked racer elsewhere, such as to a podium.
        self.parked
            .take_if(|parked| teleported || parked.racer != racer(context));
        self.pin_parked(context);
    }

    /// Call after the session has run, so that the tick which lets the racer go is not lost. `extra`
    /// are the nodes outside the racer that are part of its looks.
    pub fn end_tick(&mut self, extra: &[Handle<Node>], context: &mut RaceContext) {
        let racer = racer(context);
        let race = context.race;
        let hold = match self.replay {
            Some(_) => Some(Hold::Rigid),
            None => race.is_over().then_some(Hold::MayLand),
        };
        if hold != self.parked.map(|parked| parked.hold) {
            let wanted = hold.zip(StartPlace::of(racer, context));
            self.parked = wanted.map(|(hold, place)| Parked { racer, place, hold });
            // A kinematic body has its orders for the coming step already.
            self.pin_parked(context);
        }
        if let Some(hold) = hold.or(race.is_counting_down().then_some(Hold::MayLand)) {
            hold.brake(context);
        }
        if race.is_on() {
            self.platforms.record(context);
        }
        if race.is_over() {
            announce(context.sender, ResultsCue { racer });
        }
        self.hidden.clear();
        if self.replay.is_some() {
            let mut nodes = with_joined_bodies(context.graph, racer);
            let is_outside = |node: &&Handle<Node>| !is_within(context.graph, racer, **node);
            nodes.extend(extra.iter().filter(is_outside));
            self.hidden = hide_for_tick(&nodes, context.graph);
        }
    }

    /// `age` is the lap's time in the picture that this tick draws.
    pub fn begin_lap(&mut self, age: f64, context: &mut RaceContext) {
        let triggers = LevelHook::find(context.graph);
        triggers.call(context.graph, context.sender, LevelCue::BeforeLap);
        let racer = racer(context);
        announce(context.sender, PlatformCue::Restart { age, racer });
        triggers.call(context.graph, context.sender, LevelCue::AfterLap);
        if context.race.is_on() {
            self.platforms.find_platforms(context.graph);
        }
    }

    /// For Retry, once the racer is back at its start.
    pub fn reset(&mut self, context: &mut RaceContext) {
        self.platforms = PlatformRecording::default();
        self.parked = None;
        let cue = CameraCue {
            racer: racer(context),
            stand_in: Handle::NONE,
        };
        announce(context.sender, cue);
    }

    /// The countdown is over, or with none the line is crossed.
    pub fn start_race(&mut self, context: &mut RaceContext) {
        self.start.fix();
        if let Some(began) = context.race.began() {
            self.platforms = PlatformRecording::begin(began, context);
        }
    }

    /// Returns the platforms' routes, coded for the race's ghost.
    pub fn finish_race(&mut self, context: &RaceContext) -> Vec<u8> {
        self.platforms.record(context);
        std::mem::take(&mut self.platforms).finish()
    }

    pub fn give_up(&mut self) {
        self.platforms = PlatformRecording::default();
    }

    pub fn begin_replay(&mut self, race: &Ghost, context: &RaceContext) {
        self.replay = Some(PlatformReplay::new(race.platforms(), context.graph));
    }

    /// Call in every tick of a replay, with the node that the cameras should follow.
    pub fn show_replay(&mut self, time: f64, ghost: Handle<Node>, context: &RaceContext) {
        if let Some(platforms) = &self.replay {
            platforms.show(time, context);
        }
        if self.cameras.is_none_or(|cue| cue.stand_in != ghost) {
            let cue = CameraCue {
                racer: self.cameras.map_or_else(|| racer(context), |cue| cue.racer),
                stand_in: ghost,
            };
            announce(context.sender, *self.cameras.insert(cue));
        }
    }

    pub fn end_replay(&mut self, sender: &ScriptMessageSender) {
        self.replay = None;
        if let Some(cue) = self.cameras.take() {
            let stand_in = Handle::NONE;
            announce(sender, CameraCue { stand_in, ..cue });
        }
    }

    fn pin_parked(&self, context: &mut RaceContext) {
        if let Some(parked) = self.parked {
            parked.hold.pin(parked.place.pose(context), context);
        }
    }
}
