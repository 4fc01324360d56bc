//! The recordings at hand: the last, the best, the files and friends' ghosts.

use crate::ghost::{messages::GhostSource, rival::Rival};
use motionkit_core::{
    ghost::Ghost,
    race::{RaceRules, Track},
    saves::Friend,
};

/// The two records that a track has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BestKind {
    Lap,
    /// The fastest whole race, under the present rules.
    Race,
}

impl BestKind {
    pub const BOTH: [Self; 2] = [Self::Lap, Self::Race];
}

/// Something that is kept for when its track comes back.
#[derive(Debug)]
struct Kept<T> {
    item: T,
    /// Whether it belongs to the track as it is now.
    fits: bool,
}

impl<T> Kept<T> {
    fn new(item: T) -> Self {
        Self { item, fits: true }
    }

    fn fitting(&self) -> Option<&T> {
        self.fits.then_some(&self.item)
    }
}

#[derive(Debug, Default)]
struct Best {
    /// `None` if there can be no such record.
    track: Option<Track>,
    ghost: Option<Ghost>,
    /// The time of the one that was last known to be saved.
    saved_time: Option<f64>,
    /// The last that was finished, however slow.
    latest: Option<Kept<Ghost>>,
}

impl Best {
    fn set_track(&mut self, track: Option<Track>) {
        if self.track.as_ref().map(Track::id) != track.as_ref().map(Track::id) {
            self.ghost = None;
            self.saved_time = None;
        }
        self.track = track;
    }
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    /// The last recording that ended.
    pub last: Option<Ghost>,
    track: Track,
    /// Grows whenever the track or the rules of its race change.
    pub track_edition: u64,
    /// In the order of [`BestKind::BOTH`].
    bests: [Best; 2],
    /// The lap to beat that the game sent. It is kept for when its track comes back.
    given_best: Option<Ghost>,
    /// `None` for a file that cannot be used.
    pub(super) files: Vec<Option<(BestKind, Ghost)>>,
    friends: Vec<Kept<Friend>>,
    /// The rival that the player chose. `None` leaves it to the default.
    pub(super) chosen: Option<GhostSource>,
}

impl Library {
    /// Its id is empty with no id and no gates.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// What a record of this kind is kept for. `None` if there can be none.
    pub fn track_of(&self, kind: BestKind) -> Option<&Track> {
        self.bests[kind as usize].track.as_ref()
    }

    pub fn best(&self, kind: BestKind) -> Option<&Ghost> {
        self.bests[kind as usize].ghost.as_ref()
    }

    pub fn best_time(&self, kind: BestKind) -> Option<f64> {
        self.best(kind).map(Ghost::duration)
    }

    /// The last finished lap or race, if it is of this track.
    pub fn latest(&self, kind: BestKind) -> Option<&Ghost> {
        self.bests[kind as usize].latest.as_ref()?.fitting()
    }

    /// The last finished race, whatever has become of its track.
    pub fn last_race(&self) -> Option<&Ghost> {
        Some(&self.bests[BestKind::Race as usize].latest.as_ref()?.item)
    }

    /// Whether the player races whole races or single laps.
    pub fn rival_kind(&self) -> BestKind {
        match self.track_of(BestKind::Race) {
            Some(_) => BestKind::Race,
            None => BestKind::Lap,
        }
    }

    /// What a rival must have been recorded on.
    pub fn rival_track(&self) -> &Track {
        self.track_of(BestKind::Race).unwrap_or(&self.track)
    }

    /// Those of this track.
    pub fn friends(&self) -> impl Iterator<Item = &Friend> {
        self.friends.iter().filter_map(Kept::fitting)
    }

    pub(super) fn files_of(&self, wanted: BestKind) -> impl Iterator<Item = Rival> + '_ {
        self.files
            .iter()
            .enumerate()
            .filter_map(move |(index, file)| {
                let (_, ghost) = file.as_ref().filter(|(kind, _)| *kind == wanted)?;
                Some(Rival::new(GhostSource::File(index), ghost))
            })
    }

    /// A lap that shows how far round the course goes: the best, or else one that the game ships.
    pub(super) fn known_lap(&self) -> Option<Ghost> {
        let first_file = || Some(self.files_of(BestKind::Lap).next()?.ghost);
        self.best(BestKind::Lap).cloned().or_else(first_file)
    }

    pub(super) fn set_track(&mut self, track: Track, rules: &RaceRules) {
        let is_another = track.id() != self.track.id();
        let race_track = track.for_race(rules);
        let is_another_race =
            race_track.as_ref().map(Track::id) != self.track_of(BestKind::Race).map(Track::id);
        let has_changed = is_another || is_another_race || !track.has_gates_of(&self.track);
        let [lap, race] = &mut self.bests;
        lap.set_track(Some(track.clone()).filter(|it| !it.id().is_empty()));
        race.set_track(race_track);
        if is_another {
            lap.ghost = self.given_best.clone().filter(|it| track.check(it).is_ok());
        }
        if is_another || is_another_race {
            self.files.clear();
        }
        self.track = track;
        if has_changed {
            self.track_edition += 1;
            self.refit();
        }
    }

    /// Follows the saved laps, which other racers may better and a player may delete. Returns whether
    /// they have changed.
    pub(super) fn set_saved_best(&mut self, kind: BestKind, saved: Option<Ghost>) -> bool {
        let best = &mut self.bests[kind as usize];
        let before = best.saved_time;
        best.saved_time = saved.as_ref().map(Ghost::duration);
        if before == best.saved_time {
            return false;
        }
        best.ghost.take_if(|ghost| Some(ghost.duration()) == before);
        if let Some(saved) = saved {
            self.offer(kind, &saved);
        }
        true
    }

    /// Takes `ghost` as the best if it is faster, and returns whether it was.
    pub(super) fn offer(&mut self, kind: BestKind, ghost: &Ghost) -> bool {
        let is_faster = self
            .best_time(kind)
            .is_none_or(|best| ghost.duration() < best);
        if is_faster {
            self.bests[kind as usize].ghost = Some(ghost.clone());
        }
        is_faster
    }

    pub(super) fn give_best(&mut self, lap: Ghost) {
        self.given_best = Some(lap.clone());
        self.bests[BestKind::Lap as usize].ghost = Some(lap);
    }

    pub(super) fn clear_bests(&mut self) {
        self.given_best = None;
        for best in &mut self.bests {
            best.ghost = None;
        }
    }

    pub(super) fn keep_lap(&mut self, lap: &Ghost) {
        self.last = Some(lap.clone());
        self.bests[BestKind::Lap as usize].latest = Some(Kept::new(lap.clone()));
    }

    /// On a circuit every finish begins another lap, which must not push the finished one out.
    pub(super) fn keep_unfinished_lap(&mut self, stub: &Ghost) {
        let lap = self.bests[BestKind::Lap as usize].latest.as_ref();
        if lap.is_none_or(|lap| self.last.as_ref() != Some(&lap.item)) {
            self.last = Some(stub.clone());
        }
    }

    pub(super) fn keep_race(&mut self, race: &Ghost) {
        self.bests[BestKind::Race as usize].latest = Some(Kept::new(race.clone()));
    }

    /// Gives the last race its platforms, as the best too if it is that, and returns it.
    pub(super) fn add_platforms(&mut self, coded: Vec<u8>) -> Option<Ghost> {
        let records = &mut self.bests[BestKind::Race as usize];
        let last = &mut records.latest.as_mut()?.item;
        let whole = last.clone().with_platforms(coded);
        if records.ghost.as_ref() == Some(last) {
            records.ghost = Some(whole.clone());
        }
        *last = whole.clone();
        Some(whole)
    }

    /// The same ghost is kept once.
    pub(super) fn add_friend(&mut self, friend: Friend) {
        self.remove_friend(friend.id);
        self.friends.push(Kept::new(friend));
    }

    pub(super) fn remove_friend(&mut self, id: u32) {
        self.friends.retain(|kept| kept.item.id != id);
    }

    /// Judges what is kept against a track that has changed.
    fn refit(&mut self) {
        let lap_track = self.track.clone();
        let rival_track = self.rival_track().clone();
        for (records, track) in self.bests.iter_mut().zip([&lap_track, &rival_track]) {
            if let Some(kept) = &mut records.latest {
                kept.fits = track.admit(&kept.item).is_ok();
            }
        }
        for kept in &mut self.friends {
            kept.fits = rival_track.admit(&kept.item.ghost).is_ok();
        }
    }
}
