//! What the rules for saved laps need of a disk, or of a browser's storage.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;

/// Whose an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This game's, in the place where it saves. No other item is ever replaced or set aside.
    Home,
    /// This game's, where an earlier release or an earlier name of the game put it.
    Earlier,
    /// Perhaps this game's from before it was moved, and perhaps another game's.
    Unknown,
}

/// A file, or an entry of a browser's storage, that may hold a lap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Its address in the store.
    pub key: OsString,
    /// The [`ByteStore::name`] that it is filed under. Several items may share one.
    pub name: String,
    /// Whose it is.
    pub owner: Owner,
    /// Changes when its contents do.
    pub stamp: [u64; 2],
}

/// Bytes by their keys. Every call but `name` and `key` may block.
pub trait ByteStore: Send + Sync {
    /// What the laps of a track id are filed under. Saved laps are found by it: never change it.
    fn name(&self, track_id: &str) -> String;

    /// Where this game saves under `name`. `copy` counts from 1.
    fn key(&self, name: &str, copy: u32) -> OsString;

    /// Every item whose name is wanted.
    fn items(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<Item>>;

    /// The contents of an item.
    fn read(&self, key: &OsStr) -> io::Result<Vec<u8>>;

    /// If it fails, the key keeps what it had.
    fn write(&self, key: &OsStr, bytes: &[u8]) -> io::Result<()>;

    /// A key that holds nothing is no error.
    fn remove(&self, key: &OsStr) -> io::Result<()>;

    /// Moves an item out of the way, and returns its new key.
    fn set_aside(&self, key: &OsStr) -> io::Result<OsString>;

    /// Keeps other savers out until the result is dropped.
    fn lock(&self) -> Option<File> {
        None
    }

    /// Notes that an item of [`Owner::Unknown`] has proved to be this game's.
    fn claim(&self, _key: &OsStr) {}
}

/// An error with the key that it is about.
pub(super) fn naming(key: &OsStr, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", shown(key))
}

pub(super) fn shown(key: &OsStr) -> String {
    crate::ghost::plain_text(&key.to_string_lossy())
}
