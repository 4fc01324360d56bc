//! Starts a platform, or sends it home, as its `timing.start` says.

use super::{saved::SavedProgress, settings::Start};
use motionkit_core::platform::{Playhead, Route};

#[derive(Debug, Default)]
pub(super) struct StartRule {
    /// How many riders are aboard.
    pub riders: usize,
    /// A rider has started the platform, and it has not been empty for long since.
    pub ridden: bool,
    /// Seconds since the last rider left.
    pub empty_for: f32,
}

/// A rider that is back within this many seconds only jumped, and does not start it again.
const LONGEST_JUMP: f32 = 1.5;

impl StartRule {
    pub fn new(progress: Option<&SavedProgress>) -> Self {
        progress.map_or_else(Self::default, |saved| Self {
            riders: 0,
            ridden: saved.ridden,
            empty_for: saved.empty_for,
        })
    }

    pub fn start_if_automatic(&self, start: &Start, playhead: &mut Playhead, route: &Route) {
        if playhead.is_waiting() && !playhead.is_paused() && *start == Start::AtOnce {
            playhead.start(route);
        }
    }

    pub fn update(&mut self, start: &Start, playhead: &mut Playhead, route: &Route, dt: f32) {
        self.start_if_automatic(start, playhead, route);
        let Start::WhenRidden(settings) = *start else {
            return;
        };
        if playhead.is_paused() {
            return;
        }
        if self.riders > 0 {
            if !self.ridden {
                playhead.start(route);
            }
            self.ridden = true;
            self.empty_for = 0.0;
        } else if self.ridden {
            self.empty_for += dt;
            let returns = settings.return_when_empty;
            let delay = if returns {
                settings.return_delay
            } else {
                LONGEST_JUMP
            };
            self.ridden = self.empty_for < delay;
            if returns && !self.ridden {
                playhead.go_home(route);
            }
        }
    }
}
