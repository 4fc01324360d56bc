//! Best laps in files.

use fyrox::core::log::Log;
use motionkit_core::saves::Folders;
use std::{
    env,
    fmt::Display,
    io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

pub(crate) const SAVE_FAILURE: &str =
    "could not take the best lap. Pick a folder that can be written to.";

/// Stands in for the user's data folder when it is set.
const DATA_FOLDER_VARIABLE: &str = "MOTIONKIT_DATA_DIR";

/// `None` if the system has no data folder for the user, and `save_folder` needs one.
pub(super) fn store(save_folder: &str) -> Option<Folders> {
    if Path::new(save_folder).is_absolute() {
        return Some(Folders::at(save_folder));
    }
    let given = env::var_os(DATA_FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    let data = given.map(PathBuf::from).or_else(user_data_folder)?;
    Some(if save_folder.is_empty() {
        Folders::of_game(&data, &env::current_dir().unwrap_or_default())
    } else {
        Folders::named(&data, save_folder)
    })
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
