//! Best laps in files. `browser` has the same items for the web.

use fyrox::core::log::Log;
use motionkit_core::ghost::{BestLaps, FileError, Ghost};
use std::{
    env,
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::SystemTime,
};

pub(crate) const SAVE_FAILURE: &str =
    "could not take the best lap. Pick a folder that can be written to.";

/// Stands in for the user's data folder when it is set.
const DATA_FOLDER_VARIABLE: &str = "MOTIONKIT_DATA_DIR";

/// Where one game's laps are kept.
#[derive(Clone, Debug)]
pub(crate) struct LapStore(BestLaps);

/// A file's time and size. `None` if it is missing.
pub(crate) type Stamp = Option<(Option<SystemTime>, u64)>;

impl LapStore {
    /// The store to save in, and after it any that an earlier release used. Empty if there is none.
    pub fn all(setting: &str) -> Vec<Self> {
        let folders = save_folders(setting).into_iter();
        folders.map(BestLaps::new).map(Self).collect()
    }

    pub fn place(&self, track_id: &str) -> String {
        self.0.path(track_id).display().to_string()
    }

    pub fn stamp(&self, track_id: &str) -> Stamp {
        let file = fs::metadata(self.0.path(track_id)).ok()?;
        Some((file.modified().ok(), file.len()))
    }

    pub fn load(&self, track_id: &str) -> Result<Option<Ghost>, FileError> {
        self.0.load(track_id)
    }

    pub fn save_if_best(&self, lap: &Ghost) -> Result<bool, FileError> {
        self.0.save_if_best(lap)
    }

    pub fn remove(&self, track_id: &str) -> Result<(), FileError> {
        self.0.remove(track_id)
    }
}

/// Saves on another thread, one lap after the other.
#[derive(Default)]
pub(crate) struct Saver {
    latest: Option<JoinHandle<()>>,
}

impl Saver {
    pub fn run(&mut self, save: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let mut earlier = std::mem::take(self);
        let thread = thread::Builder::new().name("ghost saver".into());
        self.latest = Some(thread.spawn(move || {
            earlier.finish();
            save();
        })?);
        Ok(())
    }

    pub fn finish(&mut self) {
        if let Some(thread) = self.latest.take() {
            // The thread logs its own failures.
            let _ = thread.join();
        }
    }
}

impl Drop for Saver {
    /// A game that quits on the finish line must not lose the lap.
    fn drop(&mut self) {
        self.finish();
    }
}

pub(crate) fn report(fault: impl Display) {
    Log::warn(fault.to_string());
}

#[cfg(not(target_os = "android"))]
fn user_data_folder() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.data_dir().to_owned())
}

#[cfg(target_os = "android")]
fn user_data_folder() -> Option<PathBuf> {
    fyrox::core::io::ANDROID_APP.get()?.internal_data_path()
}

fn save_folders(setting: &str) -> Vec<PathBuf> {
    if Path::new(setting).is_absolute() {
        return vec![setting.into()];
    }
    let given = env::var_os(DATA_FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    let Some(data) = given.map(PathBuf::from).or_else(user_data_folder) else {
        return Vec::new();
    };
    if !setting.is_empty() {
        return vec![data.join(setting)];
    }
    // Every Fyrox game's program is called "executor" and is exported to "build", so only its whole
    // path tells it from another. Saved laps are found by this hash, FNV-1a: never change it.
    let game = env::current_dir().unwrap_or_default();
    let hash = game
        .to_string_lossy()
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
    let old_name = game.file_name().unwrap_or_default();
    let mut name = old_name.to_owned();
    name.push(format!("-{hash:08x}"));
    let ours = data.join("motionkit");
    vec![ours.join(name), ours.join(old_name)]
}
