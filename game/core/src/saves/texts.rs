//! Laps where there are no files but a store of texts, as in a browser.
//!
//! A key is `motionkit:"GAME":TRACK`, after `copy-N:` or `aside-N:` if that one is taken. Its text is
//! the ghost file in Base64. Players' laps are found by these keys: never change them.

use super::store::{ByteStore, Item, Owner};
use crate::ghost::label;
use base64::prelude::{Engine, BASE64_STANDARD};
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};

/// Texts by their keys. An error is the store's own reason for refusing.
pub trait TextStore: Send + Sync {
    /// Every key that has a text.
    fn keys(&self) -> io::Result<Vec<String>>;
    /// `None` if the key has no text.
    fn get(&self, key: &str) -> io::Result<Option<String>>;
    /// If it fails, the key keeps the text that it had.
    fn set(&self, key: &str, text: &str) -> io::Result<()>;
    /// A key that has no text is no error.
    fn remove(&self, key: &str) -> io::Result<()>;
}

/// One game's laps in a store that every page of a site shares.
#[derive(Debug)]
pub struct Texts<Store> {
    store: Store,
    /// What this game's keys begin with.
    prefix: String,
    /// Whether the game is known only by its page's folder, which a host may change at any upload.
    may_have_moved: bool,
}

impl<Store: TextStore> Texts<Store> {
    /// The laps of the game with this name.
    pub fn named(store: Store, game: &str) -> Self {
        Self {
            store,
            prefix: format!("motionkit:{game:?}:"),
            may_have_moved: false,
        }
    }

    /// The laps of the game whose page is in `folder`, and any other page's that may be its own.
    pub fn of_page(store: Store, folder: &str) -> Self {
        Self {
            may_have_moved: true,
            ..Self::named(store, folder)
        }
    }

    /// The name and the owner of a key. `None` unless it may be a lap of this game.
    fn parse<'a>(&self, key: &'a str) -> Option<(&'a str, Owner)> {
        let is_aside = key.starts_with("aside-");
        let mut key = key;
        while key.starts_with("aside-") || key.starts_with("copy-") {
            key = key.split_once(':')?.1;
        }
        if let Some(name) = key.strip_prefix(&self.prefix) {
            let owner = if is_aside {
                Owner::Earlier
            } else {
                Owner::Home
            };
            return Some((name, owner));
        }
        let (game, name) = key.strip_prefix("motionkit:\"")?.split_once("\":")?;
        let is_a_page = game.is_empty() || game.starts_with('/');
        (self.may_have_moved && is_a_page).then_some((name, Owner::Unknown))
    }

    fn text(&self, key: &OsStr) -> io::Result<String> {
        let text = self.store.get(&key.to_string_lossy())?;
        text.ok_or_else(|| ErrorKind::NotFound.into())
    }
}

impl<Store: TextStore> ByteStore for Texts<Store> {
    fn name(&self, track_id: &str) -> String {
        label(track_id)
    }

    fn key(&self, name: &str, copy: u32) -> OsString {
        match copy {
            1 => format!("{}{name}", self.prefix).into(),
            _ => format!("copy-{copy}:{}{name}", self.prefix).into(),
        }
    }

    fn items(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        for key in self.store.keys()? {
            if let Some((name, owner)) = self.parse(&key).filter(|it| is_wanted(it.0)) {
                let text = self.store.get(&key)?.unwrap_or_default();
                items.push(Item {
                    key: key.as_str().into(),
                    name: name.to_owned(),
                    owner,
                    stamp: [crc32fast::hash(text.as_bytes()).into(), text.len() as u64],
                });
            }
        }
        Ok(items)
    }

    /// A text that is not Base64 comes as it is, and is then found to be no ghost.
    fn read(&self, key: &OsStr) -> io::Result<Vec<u8>> {
        let text = self.text(key)?;
        Ok(BASE64_STANDARD
            .decode(&text)
            .unwrap_or_else(|_| text.into()))
    }

    fn write(&self, key: &OsStr, bytes: &[u8]) -> io::Result<()> {
        let text = BASE64_STANDARD.encode(bytes);
        self.store.set(&key.to_string_lossy(), &text)
    }

    fn remove(&self, key: &OsStr) -> io::Result<()> {
        self.store.remove(&key.to_string_lossy())
    }

    fn set_aside(&self, key: &OsStr) -> io::Result<OsString> {
        let mut number = 0_u64;
        loop {
            number += 1;
            let place = format!("aside-{number}:{}", key.to_string_lossy());
            if self.store.get(&place)?.is_none() {
                self.store.set(&place, &self.text(key)?)?;
                self.remove(key)?;
                return Ok(place.into());
            }
        }
    }
}
