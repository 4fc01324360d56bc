//! Best laps in a store of texts that can be full, blocked or damaged.

use crate::files::lap;
use motionkit_core::ghost::stored_laps::{StoreError, StoredLaps, TextStore};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Default)]
struct Memory {
    texts: RefCell<BTreeMap<String, String>>,
    is_full: Cell<bool>,
}

impl TextStore for &Memory {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        Ok(self.texts.borrow().get(key).cloned())
    }

    fn set(&self, key: &str, text: &str) -> Result<(), String> {
        if self.is_full.get() {
            return Err("full".into());
        }
        self.texts.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> Result<(), String> {
        self.texts.borrow_mut().remove(key);
        Ok(())
    }
}

#[test]
fn only_a_faster_lap_of_the_same_game_and_track_replaces_the_best() {
    let memory = Memory::default();
    let laps = StoredLaps::new(&memory, "karts");
    for (seconds, saved) in [(2.0, true), (3.0, false), (2.0, false), (1.0, true)] {
        assert_eq!(laps.save_if_best(&lap("a:b", seconds)).unwrap(), saved);
    }
    let other = StoredLaps::new(&memory, "karts:a");
    assert!(other.save_if_best(&lap("b", 0.5)).unwrap());
    assert_eq!(laps.load("a:b").unwrap(), Some(lap("a:b", 1.0)));
    laps.remove("a:b").unwrap();
    assert_eq!(laps.load("a:b").unwrap(), None);
    assert_eq!(other.load("b").unwrap(), Some(lap("b", 0.5)));
}

/// Players' browsers hold laps in this form.
#[test]
fn the_key_and_the_text_never_change() {
    use base64::prelude::*;
    let (memory, bytes) = (Memory::default(), include_bytes!("version-1.ghost"));
    let ghost = motionkit_core::ghost::Ghost::from_bytes(bytes).unwrap();
    let key = format!("motionkit:\"/games/karts\":{}", ghost.track_id());
    (&memory).set(&key, &BASE64_STANDARD.encode(bytes)).unwrap();
    let laps = StoredLaps::new(&memory, "/games/karts");
    assert_eq!(laps.load(ghost.track_id()).unwrap(), Some(ghost));
}

#[test]
fn a_text_that_is_no_lap_of_the_track_is_kept_under_another_key() {
    let memory = Memory::default();
    let laps = StoredLaps::new(&memory, "karts");
    laps.save_if_best(&lap("dunes", 1.0)).unwrap();
    let foreign = laps.text("dunes").unwrap().unwrap();
    let texts = ["", "%%%", "AAAA", &foreign[..40], &foreign];
    let places = texts.map(|text| {
        (&memory).set(&laps.key("quay"), text).unwrap();
        let Err(StoreError::SetAside { key, .. }) = laps.load("quay") else {
            panic!("{text} was not set aside");
        };
        assert_eq!(laps.load("quay").unwrap(), None);
        key
    });
    assert_eq!(places.map(|key| memory.texts.borrow()[&key].clone()), texts);
}

#[test]
fn a_full_store_loses_nothing() {
    let memory = Memory::default();
    let laps = StoredLaps::new(&memory, "karts");
    laps.save_if_best(&lap("quay", 2.0)).unwrap();
    (&memory).set(&laps.key("dunes"), "newer").unwrap();
    let before = memory.texts.borrow().clone();
    memory.is_full.set(true);
    for track in ["quay", "dunes"] {
        let refusal = laps.save_if_best(&lap(track, 1.0));
        assert!(matches!(refusal, Err(StoreError::Refused(_))));
    }
    assert_eq!(*memory.texts.borrow(), before);
}
