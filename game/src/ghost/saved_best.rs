//! The saved best lap or race, which other racers and other running games may change at any time.

use super::context::GhostContext;
use crate::storage::{report, LapStore, Saver, Stamp, SAVE_FAILURE};
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::Ghost,
    session::{BestKind, Session},
};
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Laps that are still being written, or could not be, by the place that they are for.
static UNWRITTEN: Mutex<BTreeMap<String, Ghost>> = Mutex::new(BTreeMap::new());

fn unwritten() -> MutexGuard<'static, BTreeMap<String, Ghost>> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file, or an item in a browser, that may hold the track's best lap.
struct BestFile {
    store: LapStore,
    track_id: String,
    /// `None` until it has been read.
    read: Option<(Stamp, Option<Ghost>)>,
}

impl BestFile {
    fn place(&self) -> String {
        self.store.place(&self.track_id)
    }

    /// Reads it only if it has changed.
    fn lap(&mut self, session: &Session, tick: &GhostContext) -> Option<Ghost> {
        let stamp = self.store.stamp(&self.track_id);
        if self.read.as_ref().is_none_or(|(known, _)| *known != stamp) {
            let mut lap = self.store.load(&self.track_id).unwrap_or_else(|error| {
                report(tick.signed(format!("the best lap was not loaded. {error}")));
                None
            });
            if lap.take_if(|lap| !session.is_lap_of_track(lap)).is_some() {
                let place = self.place();
                tick.inform(format!(
                    "{place} is a lap of another course, and is left alone."
                ));
            }
            self.read = Some((stamp, lap));
        }
        self.read.as_ref()?.1.clone()
    }
}

pub(super) struct SavedBest {
    kind: BestKind,
    /// The `save_folder` and the track that `files` are for. `None` if laps are not saved.
    opened: Option<(String, String)>,
    /// The first is written to. The others are where earlier releases would have put the lap.
    files: Vec<BestFile>,
    saver: Saver,
}

impl SavedBest {
    pub fn new(kind: BestKind) -> Self {
        Self {
            kind,
            opened: None,
            files: Vec::new(),
            saver: Saver::default(),
        }
    }

    /// Follows a change of the folder or of the track.
    pub fn review(&mut self, session: &mut Session, tick: &GhostContext) {
        let (race, track_id) = (tick.settings.race, session.library().record_id(self.kind));
        let wanted = race
            .save_best
            .then_some(race.save_folder.as_str())
            .zip(track_id);
        if wanted
            == self
                .opened
                .as_ref()
                .map(|it| (it.0.as_str(), it.1.as_str()))
        {
            return;
        }
        self.opened = wanted.map(|(folder, id)| (folder.to_owned(), id.to_owned()));
        self.files.clear();
        let Some((setting, track_id)) = wanted else {
            return;
        };
        for store in LapStore::all(setting) {
            let old_id = session
                .old_track_id()
                .filter(|_| self.kind == BestKind::Lap);
            let ids = [track_id].into_iter().chain(old_id);
            self.files.extend(ids.map(|id| BestFile {
                store: store.clone(),
                track_id: id.to_owned(),
                read: None,
            }));
        }
        if self.files.is_empty() && self.kind == BestKind::Lap {
            let advice =
                "has no user's data folder to go in, so laps are not saved. Make it absolute.";
            Log::warn(tick.problem("race.save_folder", advice.into()).to_string());
        }
        self.refresh(session, tick);
    }

    /// Tells the session what is saved now.
    pub fn refresh(&mut self, session: &mut Session, tick: &GhostContext) {
        let Some(own) = self.files.first() else {
            return;
        };
        // First, since a lap leaves that list only once it is saved.
        let waiting = unwritten().get(&own.place()).cloned();
        let saved = self.files.iter_mut().filter_map(|it| it.lap(session, tick));
        let best = saved
            .chain(waiting)
            .min_by(|a, b| a.duration().total_cmp(&b.duration()));
        session.set_saved_best(self.kind, best.as_ref());
    }

    /// Writes a new best, without holding up the game.
    pub fn save(&mut self, lap: Ghost, session: &mut Session, tick: &GhostContext) {
        let Some(own) = self.files.first() else {
            return;
        };
        let (store, place) = (own.store.clone(), own.place());
        unwritten().insert(place.clone(), lap.clone());
        session.set_saved_best(self.kind, Some(&lap));
        let failure = tick.problem("race.save_folder", SAVE_FAILURE.into());
        let started = self.saver.run(move || match store.save_if_best(&lap) {
            Ok(_) => unwritten().retain(|at, it| *at != place || it.duration() < lap.duration()),
            Err(error) => report(format!("{failure} {error}")),
        });
        if let Err(error) = started {
            tick.warn(format!("the best lap was not saved: {error}."));
        }
    }

    /// Deletes every file that holds a lap of this track.
    pub fn clear(&mut self, session: &mut Session, tick: &GhostContext) {
        self.saver.finish();
        for file in &mut self.files {
            unwritten().remove(&file.place());
            if file.lap(session, tick).is_some() {
                if let Err(error) = file.store.remove(&file.track_id) {
                    tick.warn(format!("the best lap was not cleared. {error}"));
                }
            }
        }
        session.set_saved_best(self.kind, None);
    }
}
