//! A folder that keeps the best lap of each track.

use super::file::{clear_old_drafts, set_aside};
use super::text::{hash, label};
use super::{load_for_track, save, FileError, FileFault, Ghost};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

/// A game that is held in a debugger while it saves must not hang another for more than 10 s.
const LOCK_TRIES: u32 = 5000;
const LOCK_WAIT: Duration = Duration::from_millis(2);

/// A folder with one ghost file for each track id. Every call but `path` blocks.
#[derive(Clone, Debug)]
pub struct BestLaps {
    folder: PathBuf,
}

impl BestLaps {
    /// The folder is made when the first lap is saved.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
        }
    }

    /// The file for a track, always directly inside the folder.
    ///
    /// A short id of `a`-`z`, `0`-`9`, `-` and `_` is used as it is. Any other is reduced to those
    /// and followed by a hash, so ids keep separate files even where file names ignore case.
    pub fn path(&self, track_id: &str) -> PathBuf {
        let id = label(track_id);
        let safe = |letter: char| match letter.to_ascii_lowercase() {
            letter @ ('a'..='z' | '0'..='9' | '-') => letter,
            _ => '_',
        };
        let stem: String = id.chars().take(64).map(safe).collect();
        self.folder.join(if stem == id && !is_reserved(&stem) {
            format!("{stem}.ghost")
        } else {
            format!("{stem}+{:016x}.ghost", hash(&id))
        })
    }

    /// The best lap of a track, or `None` if there is none yet. A file that is damaged, newer or
    /// of another track is set aside, and the error says where.
    pub fn load(&self, track_id: &str) -> Result<Option<Ghost>, FileError> {
        clear_old_drafts(&self.folder);
        match load_for_track(&self.path(track_id), track_id) {
            Ok(ghost) => Ok(Some(ghost)),
            Err(error) if error.is_missing() => Ok(None),
            Err(mut error) => {
                if !matches!(error.cause, FileFault::Io(_)) {
                    error.set_aside = set_aside(&error.path).ok();
                }
                Err(error)
            }
        }
    }

    /// Saves a lap under its track id, unless the lap on disk is at least as fast. Returns whether
    /// it was saved. Of threads or programs that save at once, the fastest lap stays.
    pub fn save_if_best(&self, ghost: &Ghost) -> Result<bool, FileError> {
        let path = self.path(ghost.track_id());
        fs::create_dir_all(&self.folder).map_err(|error| FileError::new(&path, error))?;
        let _alone = self.lock();
        match self.load(ghost.track_id()) {
            Ok(Some(best)) if best.duration() <= ghost.duration() => return Ok(false),
            Err(error) if error.set_aside.is_none() => return Err(error),
            _ => {}
        }
        save(&path, ghost).map(|_| true)
    }

    /// Deletes the best lap of a track, if there is one.
    pub fn remove(&self, track_id: &str) -> Result<(), FileError> {
        let path = self.path(track_id);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::new(&path, error)),
            _ => Ok(()),
        }
    }

    /// Keeps other savers out until it is dropped or the program ends. Where the system has no
    /// locks, saving goes ahead without.
    fn lock(&self) -> Option<File> {
        // Only Unix can lock the folder itself.
        let file = match cfg!(unix) {
            true => File::open(&self.folder).ok()?,
            false => File::create(self.folder.join(".lock")).ok()?,
        };
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_WAIT),
                locked => return locked.ok().map(|()| file),
            }
        }
        None
    }
}

/// Names that cannot be files: the empty one, and Windows devices.
fn is_reserved(stem: &str) -> bool {
    let numbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(stem, "" | "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}
