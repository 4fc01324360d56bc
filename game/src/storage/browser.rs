//! Best laps in a browser's local storage.

use fyrox::core::{log::Log, wasm_bindgen::prelude::*};
use motionkit_core::saves::{TextStore, Texts};
use std::{
    fmt::Display,
    io,
    sync::atomic::{AtomicBool, Ordering},
};
use web_sys::{DomException, Storage};

pub(crate) const SAVE_FAILURE: &str = "could not take the best lap, which lasts until the page \
    is closed. Allow this site to keep data, or clear some of what it has kept.";

#[derive(Clone, Copy, Debug)]
pub(super) struct LocalStorage;

impl LocalStorage {
    /// A browser that blocks storage refuses here.
    fn open() -> io::Result<Storage> {
        let storage = web_sys::window().map(|window| window.local_storage());
        let storage = storage.transpose().map_err(reason)?.flatten();
        storage.ok_or_else(|| io::Error::other("this page has no storage"))
    }
}

impl TextStore for LocalStorage {
    fn keys(&self) -> io::Result<Vec<String>> {
        let storage = Self::open()?;
        let count = storage.length().map_err(reason)?;
        let keys = (0..count).filter_map(|index| storage.key(index).ok().flatten());
        Ok(keys.collect())
    }

    fn get(&self, key: &str) -> io::Result<Option<String>> {
        Self::open()?.get_item(key).map_err(reason)
    }

    fn set(&self, key: &str, text: &str) -> io::Result<()> {
        Self::open()?.set_item(key, text).map_err(reason)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        Self::open()?.remove_item(key).map_err(reason)
    }
}

fn reason(error: JsValue) -> io::Error {
    let error = error.dyn_into::<DomException>();
    let cause = error.map_or_else(|other| format!("{other:?}"), |it| it.message());
    io::Error::other(format!("The browser's storage is full or blocked: {cause}"))
}

/// Every page of a site shares the storage, so with no `save_folder` the page's folder names the game.
pub(super) fn store(save_folder: &str) -> Option<Texts<LocalStorage>> {
    if !save_folder.is_empty() {
        return Some(Texts::named(LocalStorage, save_folder));
    }
    let page = web_sys::window().and_then(|window| window.location().pathname().ok());
    let page = page.unwrap_or_default();
    let folder = page.rsplit_once('/').map_or("", |(folder, _)| folder);
    Some(Texts::of_page(LocalStorage, folder))
}

/// A page has one thread, and its storage is in memory, so a lap is saved at once.
#[derive(Default)]
pub(crate) struct Saver {}

impl Saver {
    pub fn run(&mut self, save: impl FnOnce() + Send + 'static) -> io::Result<()> {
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
