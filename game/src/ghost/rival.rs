//! A ghost that the player can race.

use super::messages::GhostSource;
use motionkit_core::ghost::Ghost;

/// A stranger's name must not push the times off the screen.
const NAME_LETTERS: usize = 16;

/// A ghost that the player can race: a whole race if `race.laps` is set, or else a lap.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rival {
    /// Where it came from. [`GhostCommand::ChooseRival`](super::GhostCommand::ChooseRival) takes this.
    pub source: GhostSource,
    /// Its recording.
    pub ghost: Ghost,
}

impl Rival {
    pub(super) fn new(source: GhostSource, ghost: &Ghost) -> Self {
        let ghost = ghost.clone();
        Self { source, ghost }
    }

    /// What the HUD calls it: "My best", "My last", or the first 16 letters of the ghost's name.
    pub fn name(&self) -> String {
        let own_name = self.ghost.name().trim();
        let name = match self.source {
            GhostSource::Best => "My best",
            GhostSource::Last => "My last",
            GhostSource::Replay => "My race",
            GhostSource::Friend(_) if own_name.is_empty() => "Friend",
            GhostSource::File(_) if own_name.is_empty() => "Rival",
            GhostSource::Friend(_) | GhostSource::File(_) => own_name,
        };
        name.chars().take(NAME_LETTERS).collect()
    }

    /// Its time, in seconds.
    pub fn time(&self) -> f64 {
        self.ghost.duration()
    }
}
