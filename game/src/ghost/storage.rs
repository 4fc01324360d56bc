//! The recordings at hand: the last, the best and the files, and the best lap's place on disk.

use super::{state::GhostContext, Ghost, GhostFile, GhostSource, Ghosts, Race};
use directories::BaseDirs;
use fyrox::core::log::Log;
use motionkit_core::ghost::{self, BestLaps, WrongTrack};
use std::{
    env,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

/// Stands in for the user's data folder when it is set.
const DATA_FOLDER_VARIABLE: &str = "MOTIONKIT_DATA_DIR";

#[derive(Default)]
pub(crate) struct Library {
    pub last: Option<Ghost>,
    pub last_lap: Option<Ghost>,
    pub best: Option<Ghost>,
    track_id: String,
    /// One for each entry of the setting, with `None` for a file that cannot be used.
    files: Vec<(PathBuf, Option<Ghost>)>,
    /// The `save_folder` that the best lap was looked for in.
    save_folder: Option<String>,
    store: Option<BestLaps>,
    saving: Option<JoinHandle<()>>,
}

impl Library {
    pub fn track_id(&self) -> &str {
        &self.track_id
    }

    /// What the gap is measured to.
    pub fn rival(&self) -> Option<&Ghost> {
        let mut files = self.files.iter().filter_map(|(_, ghost)| ghost.as_ref());
        self.best.as_ref().or_else(|| files.next())
    }

    /// The ghosts to run, the one that matters most first.
    pub fn line_up(&self, settings: &Ghosts, for_lap: bool) -> Vec<(GhostSource, Ghost)> {
        let best = self.best.clone().filter(|_| *settings.show_best);
        let last = if for_lap {
            self.last_lap.clone().filter(|_| *settings.show_last)
        } else {
            self.last.clone()
        };
        let last = last.filter(|last| Some(last) != best.as_ref());
        let mut own = [(GhostSource::Last, last), (GhostSource::Best, best)];
        if for_lap {
            own.reverse();
        }
        let files = self.files.iter().enumerate();
        let files = files.map(|(index, (_, ghost))| (GhostSource::File(index), ghost.clone()));
        let all = own.into_iter().chain(files);
        all.filter_map(|(source, ghost)| Some((source, ghost?)))
            .collect()
    }

    /// Loads whatever the settings now name. Returns whether the track or the files changed.
    pub fn review(&mut self, track_id: &str, tick: &GhostContext) -> bool {
        let is_new_track = self.track_id != track_id;
        if is_new_track {
            track_id.clone_into(&mut self.track_id);
            (self.best, self.last_lap, self.save_folder) = (None, None, None);
            self.files.clear();
        }
        let race = &tick.settings.race;
        let wanted = (*race.save_best && !track_id.is_empty()).then_some(&*race.save_folder);
        if wanted != self.save_folder.as_ref() {
            self.save_folder = wanted.cloned();
            self.store = wanted.and_then(|_| open_store(race, tick));
            self.load_best(tick);
        }
        self.load_files(tick) || is_new_track
    }

    /// Makes `lap` the best, and writes it to disk on another thread.
    pub fn keep_best(&mut self, lap: Ghost, tick: &GhostContext) {
        self.best = Some(lap.clone());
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
            Err(error) => tick.warn(&format!("the best lap was not saved: {error}.")),
        }
    }

    fn load_best(&mut self, tick: &GhostContext) {
        let Some(store) = &self.store else {
            return;
        };
        wait_for(self.saving.take());
        match store.load(&self.track_id) {
            Ok(saved) => {
                let both = self.best.take().into_iter().chain(saved);
                self.best = both.min_by(|a, b| a.duration().total_cmp(&b.duration()));
            }
            Err(error) => tick.warn(&format!("the best lap was not loaded. {error}")),
        }
    }

    fn load_files(&mut self, tick: &GhostContext) -> bool {
        let wanted = &*tick.settings.ghosts.files;
        let mut changed = self.files.len() > wanted.len();
        self.files.truncate(wanted.len());
        for (index, file) in wanted.iter().enumerate() {
            let loaded = self.files.get(index);
            if loaded.is_some_and(|(path, _)| path.as_os_str() == file.path.as_os_str()) {
                continue;
            }
            changed = true;
            let ghost = read_file(index, file, &self.track_id)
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

impl Drop for Library {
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

/// With no track id and no gates there is no track to be wrong about.
pub(super) fn check_track(ghost: &Ghost, track_id: &str) -> Result<(), WrongTrack> {
    if track_id.is_empty() {
        Ok(())
    } else {
        ghost.check_track(track_id)
    }
}

/// Reads entry `index` of `ghosts.files`. The error is advice for a problem of that field.
pub(super) fn read_file(index: usize, file: &GhostFile, track_id: &str) -> Result<Ghost, String> {
    let path = &file.location();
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
