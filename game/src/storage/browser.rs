//! Best laps in a browser's local storage. `disk` has the same items for other systems.

use fyrox::core::{log::Log, wasm_bindgen::prelude::*};
use motionkit_core::ghost::{
    stored_laps::{StoreError, StoredLaps, TextStore},
    Ghost,
};
use std::{
    fmt::Display,
    sync::atomic::{AtomicBool, Ordering},
};
use web_sys::{DomException, Storage};

pub(crate) const SAVE_FAILURE: &str = "could not take the best lap, which lasts until the page \
    is closed. Allow this site to keep data, or clear some of what it has kept.";

#[derive(Clone, Copy, Debug)]
struct LocalStorage;

impl LocalStorage {
    /// A browser that blocks storage refuses here.
    fn open() -> Result<Storage, String> {
        let storage = web_sys::window().map(|window| window.local_storage());
        let storage = storage.transpose().map_err(reason)?.flatten();
        storage.ok_or_else(|| "this page has no storage".into())
    }
}

impl TextStore for LocalStorage {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        Self::open()?.get_item(key).map_err(reason)
    }

    fn set(&self, key: &str, text: &str) -> Result<(), String> {
        Self::open()?.set_item(key, text).map_err(reason)
    }

    fn remove(&self, key: &str) -> Result<(), String> {
        Self::open()?.remove_item(key).map_err(reason)
    }
}

fn reason(error: JsValue) -> String {
    let error = error.dyn_into::<DomException>();
    let cause = error.map_or_else(|other| format!("{other:?}"), |it| it.message());
    format!("The browser's storage is full or blocked: {cause}")
}

/// Where one game's laps are kept.
#[derive(Clone, Debug)]
pub(crate) struct LapStore(StoredLaps<LocalStorage>);

/// Changes when a lap does.
pub(crate) type Stamp = Option<String>;

impl LapStore {
    /// The store to save in. Every page of a site shares the storage, so with no setting the
    /// page's folder tells the games apart.
    pub fn all(setting: &str) -> Vec<Self> {
        let page = web_sys::window().and_then(|window| window.location().pathname().ok());
        let page = page.unwrap_or_default();
        let folder = page.rsplit_once('/').map_or("", |(folder, _)| folder);
        let game = if setting.is_empty() { folder } else { setting };
        vec![Self(StoredLaps::new(LocalStorage, game))]
    }

    pub fn place(&self, track_id: &str) -> String {
        self.0.key(track_id)
    }

    pub fn stamp(&self, track_id: &str) -> Stamp {
        self.0.text(track_id).ok().flatten()
    }

    pub fn load(&self, track_id: &str) -> Result<Option<Ghost>, StoreError> {
        self.0.load(track_id)
    }

    pub fn save_if_best(&self, lap: &Ghost) -> Result<bool, StoreError> {
        self.0.save_if_best(lap)
    }

    pub fn remove(&self, track_id: &str) -> Result<(), StoreError> {
        self.0.remove(track_id)
    }
}

/// A page has one thread, and its storage is in memory, so a lap is saved at once.
#[derive(Default)]
pub(crate) struct Saver {}

impl Saver {
    pub fn run(&mut self, save: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
        save();
        Ok(())
    }

    pub fn finish(&mut self) {}
}

/// One fault of the storage makes every later call fail, so only a page's first is logged.
pub(crate) fn report(fault: impl Display) {
    static REPORTED: AtomicBool = AtomicBool::new(false);
    if !REPORTED.swap(true, Ordering::Relaxed) {
        Log::warn(fault.to_string());
    }
}
