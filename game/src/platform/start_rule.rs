//! Starts a platform, or sends it home, as its `timing.start` says.

use crate::platform::{state::SavedProgress, MovingPlatform, Route, Start};
use motionkit_core::platform::Playhead;

#[derive(Debug, Default)]
pub(crate) struct StartRule {
    /// How many are aboard.
    pub riders: usize,
    /// Somebody has started it, and it has not been empty for long since.
    pub ridden: bool,
    pub empty_for: f32,
}

/// A rider that is back within this many seconds only jumped, and does not start it again.
const JUMP: f32 = 1.5;

impl StartRule {
    pub(crate) fn new(progress: Option<&SavedProgress>) -> Self {
        progress.map_or_else(Self::default, |saved| Self {
            riders: 0,
            ridden: saved.ridden,
            empty_for: saved.empty_for,
        })
    }

    pub(crate) fn start_if_automatic(
        &self,
        script: &MovingPlatform,
        playhead: &mut Playhead,
        route: &Route,
    ) {
        if playhead.is_waiting() && !playhead.is_paused() && *script.timing.start == Start::AtOnce {
            playhead.start(route);
        }
    }

    pub(crate) fn update(
        &mut self,
        script: &MovingPlatform,
        playhead: &mut Playhead,
        route: &Route,
        dt: f32,
    ) {
        self.start_if_automatic(script, playhead, route);
        let Start::WhenRidden(settings) = *script.timing.start else {
            return;
        };
        if playhead.is_paused() {
            return;
        }
        if self.riders > 0 {
            if !self.ridden {
                playhead.start(route);
            }
            (self.ridden, self.empty_for) = (true, 0.0);
        } else if self.ridden {
            self.empty_for += dt;
            let returns = settings.return_when_empty;
            let delay = if returns { settings.return_delay } else { JUMP };
            self.ridden = self.empty_for < delay;
            if returns && !self.ridden {
                playhead.go_home(route);
            }
        }
    }
}
