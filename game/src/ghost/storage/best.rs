//! The best lap or race on disk, which other racers and other running games may change at any time.

use super::folders::save_folders;
use crate::ghost::context::GhostContext;
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::{BestLaps, Ghost},
    session::{BestKind, Session},
};
use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::SystemTime,
};

/// Laps that are still being written, or could not be, by the file that they are for.
static UNWRITTEN: Mutex<BTreeMap<PathBuf, Ghost>> = Mutex::new(BTreeMap::new());

fn unwritten() -> MutexGuard<'static, BTreeMap<PathBuf, Ghost>> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file's time and size. `None` if it is missing.
type FileStamp = Option<(Option<SystemTime>, u64)>;

/// A file that may hold the track's best lap.
struct BestFile {
    folder: BestLaps,
    track_id: String,
    /// `None` until it has been read.
    read: Option<(FileStamp, Option<Ghost>)>,
}

impl BestFile {
    fn path(&self) -> PathBuf {
        self.folder.path(&self.track_id)
    }

    /// Reads it only if it has changed.
    fn lap(&mut self, session: &Session, tick: &GhostContext) -> Option<Ghost> {
        let stamp = fs::metadata(self.path())
            .ok()
            .map(|file| (file.modified().ok(), file.len()));
        if self.read.as_ref().is_none_or(|(known, _)| *known != stamp) {
            let mut lap = self.folder.load(&self.track_id).unwrap_or_else(|error| {
                tick.warn(format!("the best lap was not loaded. {error}"));
                None
            });
            if lap.take_if(|lap| !session.is_lap_of_track(lap)).is_some() {
                let path = self.path();
                tick.inform(format!(
                    "{} is a lap of another course, and is left alone.",
                    path.display()
                ));
            }
            self.read = Some((stamp, lap));
        }
        self.read.as_ref()?.1.clone()
    }
}

pub(in crate::ghost) struct SavedBest {
    kind: BestKind,
    /// The `save_folder` and the track that `files` are for. `None` if laps are not saved.
    opened: Option<(String, String)>,
    /// The first is written to. The others are where earlier releases would have put the lap.
    files: Vec<BestFile>,
    saving: Option<JoinHandle<()>>,
}

impl SavedBest {
    pub fn new(kind: BestKind) -> Self {
        Self {
            kind,
            opened: None,
            files: Vec::new(),
            saving: None,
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
        for folder in save_folders(setting) {
            let old_id = session
                .old_track_id()
                .filter(|_| self.kind == BestKind::Lap);
            let ids = [track_id].into_iter().chain(old_id);
            self.files.extend(ids.map(|id| BestFile {
                folder: BestLaps::new(&folder),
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
        // First, since a lap leaves that list only once it is on disk.
        let waiting = unwritten().get(&own.path()).cloned();
        let saved = self.files.iter_mut().filter_map(|it| it.lap(session, tick));
        let best = saved
            .chain(waiting)
            .min_by(|a, b| a.duration().total_cmp(&b.duration()));
        session.set_saved_best(self.kind, best.as_ref());
    }

    /// Writes a new best on another thread.
    pub fn save(&mut self, lap: Ghost, session: &mut Session, tick: &GhostContext) {
        let Some(own) = self.files.first() else {
            return;
        };
        let (folder, path) = (own.folder.clone(), own.path());
        unwritten().insert(path.clone(), lap.clone());
        session.set_saved_best(self.kind, Some(&lap));
        let failure = "could not take the best lap. Pick a folder that can be written to.";
        let failure = tick.problem("race.save_folder", failure.into());
        let earlier = self.saving.take();
        let save = move || {
            wait_for(earlier);
            match folder.save_if_best(&lap) {
                Ok(_) => {
                    unwritten().retain(|file, it| *file != path || it.duration() < lap.duration())
                }
                Err(error) => Log::warn(format!("{failure} {error}")),
            }
        };
        let thread = thread::Builder::new().name("ghost saver".into());
        match thread.spawn(save) {
            Ok(thread) => self.saving = Some(thread),
            Err(error) => tick.warn(format!("the best lap was not saved: {error}.")),
        }
    }

    /// Deletes every file that holds a lap of this track.
    pub fn clear(&mut self, session: &mut Session, tick: &GhostContext) {
        wait_for(self.saving.take());
        for file in &mut self.files {
            unwritten().remove(&file.path());
            if file.lap(session, tick).is_some() {
                if let Err(error) = file.folder.remove(&file.track_id) {
                    tick.warn(format!("the best lap was not cleared. {error}"));
                }
            }
        }
        session.set_saved_best(self.kind, None);
    }
}

impl Drop for SavedBest {
    /// A game that quits on the finish line must not lose the lap.
    fn drop(&mut self) {
        wait_for(self.saving.take());
    }
}

fn wait_for(saving: Option<JoinHandle<()>>) {
    if let Some(thread) = saving {
        // The thread logs its own failures.
        let _ = thread.join();
    }
}
