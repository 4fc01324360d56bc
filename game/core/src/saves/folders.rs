//! Laps as files on a disk.

use super::folder_names::{
    file_name, file_stem, game_folder_name, game_of_folder, parse_file_name, portable_path,
};
use super::store::{ByteStore, Item, Owner};
use crate::ghost::limits::MAX_FILE_BYTES;
use crate::ghost::{clear_old_drafts, set_aside, write_atomically};
use std::ffi::{OsStr, OsString};
use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

/// A game that is held in a debugger while it saves must not hang another for more than 10 s.
const LOCK_TRIES: u32 = 5000;
const LOCK_WAIT: Duration = Duration::from_millis(2);
/// The file in a default save folder that holds the path of its game.
const GAME_NOTE: &str = "game-folder.txt";

/// The folder that a game saves in, and any others that may hold its laps.
#[derive(Debug)]
pub struct Folders {
    home: PathBuf,
    others: Vec<(PathBuf, Owner)>,
    /// The folder that the game runs in, if `home` is named after it.
    game: Option<PathBuf>,
}

impl Folders {
    /// This folder alone. It is made when the first lap is saved.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            home: folder.into(),
            others: Vec::new(),
            game: None,
        }
    }

    /// The folder of this relative `path` in the user's `data` folder.
    pub fn named(data: &Path, path: &str) -> Self {
        let mut folders = Self::at(data.join(portable_path(path)));
        let as_written = data.join(path);
        if as_written != folders.home {
            folders.others.push((as_written, Owner::Earlier));
        }
        folders
    }

    /// The default for the game that runs in `game`. A save folder whose own game is no longer where
    /// it was may be this one's, from before a move.
    pub fn of_game(data: &Path, game: &Path) -> Self {
        let all = data.join("motionkit");
        let mut folders = Self::at(all.join(game_folder_name(game)));
        folders.game = Some(game.to_owned());
        folders.note_game(&folders.home);
        for entry in fs::read_dir(all).into_iter().flatten().flatten() {
            if entry.path() != folders.home {
                let owner = owner_of_folder(&entry, game);
                folders.others.extend(owner.map(|it| (entry.path(), it)));
            }
        }
        folders
    }

    /// Without the note only a move of the game would go unnoticed, so a failure is ignored.
    fn note_game(&self, folder: &Path) {
        let Some(game) = &self.game else {
            return;
        };
        let text = game.to_string_lossy();
        if folder.is_dir() && noted_game(folder).is_none_or(|noted| noted != Path::new(&*text)) {
            let note = folder.join(GAME_NOTE);
            let _ = write_atomically(&note, |mut file| file.write_all(text.as_bytes()));
        }
    }
}

fn noted_game(folder: &Path) -> Option<PathBuf> {
    let text = fs::read_to_string(folder.join(GAME_NOTE)).ok()?;
    Some(text.into())
}

/// `None` for the folder of another game.
fn owner_of_folder(folder: &DirEntry, game: &Path) -> Option<Owner> {
    let name = folder.file_name();
    let noted = noted_game(&folder.path());
    if Some(&*name) == game.file_name() || noted.as_deref() == Some(game) {
        return Some(Owner::Earlier);
    }
    let its_game = noted.or_else(|| game_of_folder(name.to_str()?, game.parent()?))?;
    matches!(its_game.try_exists(), Ok(false)).then_some(Owner::Unknown)
}

/// `None` unless it is a lap's file and its name is wanted.
fn item(entry: &DirEntry, owner: Owner, is_wanted: &dyn Fn(&str) -> bool) -> Option<Item> {
    let file_name = entry.file_name();
    let (name, is_aside) = parse_file_name(file_name.to_str()?).filter(|it| is_wanted(it.0))?;
    let file = fs::metadata(entry.path()).ok().filter(|it| it.is_file())?;
    let modified = file.modified().ok();
    let modified = modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(Item {
        key: entry.path().into(),
        name: name.to_owned(),
        // An older build sets aside the laps that it cannot read.
        owner: match owner {
            Owner::Home if is_aside => Owner::Earlier,
            other => other,
        },
        stamp: [modified.unwrap_or_default().as_nanos() as u64, file.len()],
    })
}

impl ByteStore for Folders {
    fn name(&self, track_id: &str) -> String {
        file_stem(track_id)
    }

    fn key(&self, name: &str, copy: u32) -> OsString {
        self.home.join(file_name(name, copy)).into()
    }

    fn items(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<Item>> {
        clear_old_drafts(&self.home);
        let mut items = Vec::new();
        match fs::read_dir(&self.home) {
            Ok(entries) => {
                let entries = entries.flatten();
                items.extend(entries.filter_map(|entry| item(&entry, Owner::Home, is_wanted)));
            }
            // What it holds is unknown, so nothing may be written over it.
            Err(error) if self.home.is_dir() => {
                return Err(io::Error::other(format!(
                    "{}: {error}",
                    self.home.display()
                )));
            }
            Err(_) => {}
        }
        for (folder, owner) in &self.others {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            items.extend(entries.filter_map(|entry| item(&entry, *owner, is_wanted)));
        }
        Ok(items)
    }

    fn read(&self, key: &OsStr) -> io::Result<Vec<u8>> {
        if fs::metadata(key)?.len() > MAX_FILE_BYTES as u64 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        fs::read(key)
    }

    fn write(&self, key: &OsStr, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.home)?;
        self.note_game(&self.home);
        write_atomically(key.as_ref(), |mut file| file.write_all(bytes))
    }

    fn remove(&self, key: &OsStr) -> io::Result<()> {
        match fs::remove_file(key) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    fn set_aside(&self, key: &OsStr) -> io::Result<OsString> {
        set_aside(key.as_ref()).map(OsString::from)
    }

    /// Where the system has no locks, saving goes ahead without.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.home).ok()?;
        // Only Unix can lock the folder itself.
        let file = if cfg!(unix) {
            File::open(&self.home).ok()?
        } else {
            File::create(self.home.join(".lock")).ok()?
        };
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_WAIT),
                locked => return locked.ok().map(|()| file),
            }
        }
        None
    }

    fn claim(&self, key: &OsStr) {
        if let Some(folder) = Path::new(key).parent() {
            self.note_game(folder);
        }
    }
}
