//! Which recordings belong to a track.
//!
//! An id that the game's maker chose settles it. Any other track is known by matching: a lap belongs
//! to it if the lap's route goes through today's gates, and its sketch agrees with today's level.

use super::gate::{GateState, Role};
use super::refusal::Refusal;
use super::route::{drove_lap, drove_race, is_at};
use super::rules::RaceRules;
use super::sketch::{Level, Sketch, TrackMatch};
use super::track_id::{first_release_id, is_automatic_id};
use super::Course;
use crate::ghost::{Ghost, WrongTrack};

/// What best laps, or best races, are kept for.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Empty with no id and no gates.
    id: String,
    is_named: bool,
    gates: Vec<GateState>,
    course_id: String,
    /// `None` for single laps.
    race: Option<RaceRules>,
}

impl Track {
    /// For single laps. `name` is the id that the game's maker chose, or empty.
    pub fn new(name: &str, course: &Course) -> Self {
        let is_named = !name.is_empty();
        Self {
            id: if is_named { name } else { course.id() }.to_owned(),
            is_named,
            gates: course.listed(),
            course_id: course.id().to_owned(),
            race: None,
        }
    }

    /// The same track for whole races. `None` if there are no races, or no track.
    pub fn for_race(&self, rules: &RaceRules) -> Option<Self> {
        (rules.laps > 0 && !self.id.is_empty()).then(|| Self {
            id: rules.id_prefix() + &self.id,
            race: Some(*rules),
            ..self.clone()
        })
    }

    /// What new recordings are labelled with and filed under. Empty if there is no track.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether the two have the same gates, whatever they are called.
    pub fn has_gates_of(&self, other: &Self) -> bool {
        self.course_id == other.course_id
    }

    /// Succeeds if a ghost that the game supplies may run here. With no track, any may.
    pub fn check(&self, ghost: &Ghost) -> Result<(), WrongTrack> {
        // A recording that was begun by hand is no lap, so only its label can tell.
        if !self.is_named && ghost.track_id() == first_release_id(&self.gates) {
            return Ok(());
        }
        self.check_id_or_route(ghost)
    }

    /// Succeeds if a friend's ghost may be raced here. One with no id must show by its route that it
    /// belongs. With no track, any may.
    pub fn admit(&self, ghost: &Ghost) -> Result<(), Refusal> {
        let is_of_track = match ghost.track_id() {
            "" => self.id.is_empty() || self.was_driven_by(ghost),
            _ if self.race.is_some() => self.check_id_or_route(ghost).is_ok(),
            _ => self.check(ghost).is_ok(),
        };
        let has_laps = |rules: RaceRules| ghost.splits().len() == rules.laps as usize;
        let own_id = RaceRules::strip_id_prefix(&self.id);
        if is_of_track && self.race.is_none_or(has_laps) {
            Ok(())
        } else if is_of_track || RaceRules::strip_id_prefix(ghost.track_id()) == own_id {
            Err(Refusal::OtherRules)
        } else {
            Err(Refusal::OtherTrack)
        }
    }

    /// Whether a ghost ends at a finish, and as a single lap begins at a start. The time of one that
    /// was begun or stopped by hand says nothing of its pace.
    pub fn is_completed_by(&self, ghost: &Ghost) -> bool {
        (self.race.is_some() || is_at(ghost, 0.0, Role::Start, &self.gates))
            && is_at(ghost, ghost.duration(), Role::Finish, &self.gates)
    }

    fn check_id_or_route(&self, ghost: &Ghost) -> Result<(), WrongTrack> {
        if self.id.is_empty() {
            return Ok(());
        }
        match ghost.check_track(&self.id) {
            Err(_) if self.may_be_called(ghost.track_id()) && self.was_driven_by(ghost) => Ok(()),
            outcome => outcome,
        }
    }

    pub(crate) fn is_named(&self) -> bool {
        self.is_named
    }

    /// Whether laps of this track may have another automatic id, from before a gate was edited.
    pub(crate) fn may_be_called(&self, id: &str) -> bool {
        let prefix = self.race.map(|rules| rules.id_prefix()).unwrap_or_default();
        !self.is_named && id.strip_prefix(&prefix).is_some_and(is_automatic_id)
    }

    /// Judges a saved lap. One with no sketch is judged by the gates alone. Two games may well choose
    /// one id, so it settles nothing unless the lap `is_of_this_game`.
    pub(crate) fn fit(
        &self,
        route: &Ghost,
        sketch: Option<&Sketch>,
        is_of_this_game: bool,
        level: &dyn Level,
    ) -> TrackMatch {
        if self.check_id_or_route(route).is_err() {
            return TrackMatch::Other;
        }
        if self.is_named && is_of_this_game {
            return TrackMatch::Same;
        }
        if self.is_named && !self.was_driven_by(route) {
            return TrackMatch::Other;
        }
        match sketch.map_or(TrackMatch::Similar, |sketch| sketch.compare(route, level)) {
            TrackMatch::Same if route.check_track(&self.id).is_err() => TrackMatch::Similar,
            fit => fit,
        }
    }

    pub(crate) fn was_driven_by(&self, route: &Ghost) -> bool {
        match self.race {
            Some(rules) => drove_race(route, rules.has_countdown(), &self.gates),
            None => drove_lap(route, &self.gates),
        }
    }
}
