//! Ghosts on disk: the files that the settings name, and the best lap.

use super::{
    context::GhostContext,
    settings::{GhostFile, Race},
};
use directories::BaseDirs;
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::{self, BestLaps, Ghost},
    session::Session,
};
use std::{
    env,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

/// Stands in for the user's data folder when it is set.
const DATA_FOLDER_VARIABLE: &str = "MOTIONKIT_DATA_DIR";

#[derive(Default)]
pub(super) struct GhostStorage {
    /// The track that everything here was loaded for.
    track_id: String,
    /// One for each entry of the setting, with `None` for a file that cannot be used.
    files: Vec<(PathBuf, Option<Ghost>)>,
    /// The `save_folder` that the best lap was looked for in.
    save_folder: Option<String>,
    store: Option<BestLaps>,
    saving: Option<JoinHandle<()>>,
}

impl GhostStorage {
    pub fn is_of_another_track(&self, session: &Session) -> bool {
        self.track_id != session.library().track_id()
    }

    /// Loads whatever the settings now name, and hands it to the session.
    pub fn review(&mut self, session: &mut Session, tick: &GhostContext) {
        let is_new_track = self.is_of_another_track(session);
        if is_new_track {
            session.library().track_id().clone_into(&mut self.track_id);
            self.save_folder = None;
            self.files.clear();
        }
        let race = tick.settings.race;
        let wanted = (*race.save_best && !self.track_id.is_empty()).then_some(&*race.save_folder);
        if wanted != self.save_folder.as_ref() {
            self.save_folder = wanted.cloned();
            self.store = wanted.and_then(|_| open_store(race, tick));
            self.load_best(session, tick);
        }
        if self.load_files(session, tick) || is_new_track {
            session.set_files(self.files.iter().map(|(_, ghost)| ghost.clone()).collect());
        }
    }

    /// Writes a best lap on another thread.
    pub fn save(&mut self, lap: Ghost, tick: &GhostContext) {
        let Some(store) = self.store.clone() else {
            return;
        };
        let failure = "could not take the best lap. Pick a folder that can be written to.";
        let failure = tick.problem("race.save_folder", failure.into());
        let earlier = self.saving.take();
        let save = move || {
            wait_for(earlier);
            if let Err(error) = store.save_if_best(&lap) {
                Log::warn(format!("{failure} {error}"));
            }
        };
        match thread::Builder::new()
            .name("ghost saver".into())
            .spawn(save)
        {
            Ok(thread) => self.saving = Some(thread),
            Err(error) => tick.warn(format!("the best lap was not saved: {error}.")),
        }
    }

    fn load_best(&mut self, session: &mut Session, tick: &GhostContext) {
        let Some(store) = &self.store else {
            return;
        };
        wait_for(self.saving.take());
        match store.load(&self.track_id) {
            Ok(saved) => saved.iter().for_each(|lap| session.offer_best(lap)),
            Err(error) => tick.warn(format!("the best lap was not loaded. {error}")),
        }
    }

    fn load_files(&mut self, session: &Session, tick: &GhostContext) -> bool {
        let wanted = &*tick.settings.ghosts.files;
        let mut changed = self.files.len() > wanted.len();
        self.files.truncate(wanted.len());
        for (index, file) in wanted.iter().enumerate() {
            let loaded = self.files.get(index);
            if loaded.is_some_and(|(path, _)| path.as_os_str() == file.path.as_os_str()) {
                continue;
            }
            changed = true;
            let ghost = read_file(index, file, session)
                .map_err(|advice| Log::warn(tick.problem("ghosts.files", advice).to_string()));
            let entry = (file.path.clone(), ghost.ok());
            match self.files.get_mut(index) {
                Some(slot) => *slot = entry,
                None => self.files.push(entry),
            }
        }
        changed
    }
}

impl Drop for GhostStorage {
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

/// Reads entry `index` of `ghosts.files`. The error is advice for a problem of that field.
pub(super) fn read_file(
    index: usize,
    file: &GhostFile,
    session: &Session,
) -> Result<Ghost, String> {
    let (path, track_id) = (&file.location(), session.library().track_id());
    if path.as_os_str().is_empty() {
        return Err(format!(
            "has no path in entry {index}. Pick a .ghost file, or remove it."
        ));
    }
    let loaded = if track_id.is_empty() {
        ghost::load(path)
    } else {
        ghost::load_for_track(path, track_id)
    };
    loaded.map_err(|error| format!("entry {index} is left out; mend or remove it. {error}"))
}

fn open_store(race: &Race, tick: &GhostContext) -> Option<BestLaps> {
    let folder = folder_for(&race.save_folder);
    if folder.is_none() {
        let advice = "has no user's data folder to go in, so laps are not saved. Make it absolute.";
        Log::warn(tick.problem("race.save_folder", advice.into()).to_string());
    }
    folder.map(BestLaps::new)
}

fn folder_for(setting: &str) -> Option<PathBuf> {
    if Path::new(setting).is_absolute() {
        return Some(setting.into());
    }
    let data = match env::var_os(DATA_FOLDER_VARIABLE) {
        Some(folder) if !folder.is_empty() => PathBuf::from(folder),
        _ => BaseDirs::new()?.data_dir().to_owned(),
    };
    if !setting.is_empty() {
        return Some(data.join(setting));
    }
    // Every Fyrox game's program is called "executor", so its folder says more than its name.
    let game = env::current_dir().unwrap_or_default();
    Some(
        data.join("motionkit")
            .join(game.file_name().unwrap_or_default()),
    )
}
