//! The player's own choice of a rival, by the HUD's list or by the rival key.

use super::Session;
use crate::ghost::messages::{GhostCommand, GhostSource};

impl Session {
    /// Whether there is a track to race on.
    pub fn has_track(&self) -> bool {
        !self.library().track().id().is_empty()
    }

    /// Whether the player may pick a rival now: before the start, or at the results.
    pub fn is_open_to_picks(&self) -> bool {
        self.has_track() && !self.is_recording() && !self.is_timed() && self.watched().is_none()
    }

    /// What picking `source` does. A countdown begins again, so that there is time to pick another.
    pub fn pick(&self, source: GhostSource) -> Vec<GhostCommand> {
        let mut commands = vec![GhostCommand::ChooseRival(Some(source))];
        if self.race().is_counting_down() {
            commands.push(GhostCommand::Retry);
        }
        commands
    }

    /// The same for the next rival in the list. Nothing, unless there is a choice to make now.
    pub fn pick_next(&self) -> Vec<GhostCommand> {
        let rivals = self.rivals();
        if rivals.len() < 2 || !self.is_open_to_picks() {
            return Vec::new();
        }
        let chosen = self.rival().map(|rival| rival.source);
        let place = rivals.iter().position(|it| Some(it.source) == chosen);
        let next = place.map_or(0, |place| (place + 1) % rivals.len());
        self.pick(rivals[next].source)
    }
}
