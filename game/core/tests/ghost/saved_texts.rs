//! Best laps in a store of texts that can be full, blocked or damaged.

use crate::files::lap;
use crate::store::Store;
use base64::prelude::*;
use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
use motionkit_core::saves::{TextStore, Texts};
use motionkit_core::Pose;
use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

#[derive(Clone, Default)]
struct Memory {
    texts: Arc<Mutex<BTreeMap<String, String>>>,
    is_full: Arc<AtomicBool>,
}

impl Memory {
    fn game(&self, name: &str) -> Store {
        Store::new(Texts::named(self.clone(), name))
    }

    fn page(&self, folder: &str) -> Store {
        Store::new(Texts::of_page(self.clone(), folder))
    }

    fn contents(&self) -> BTreeMap<String, String> {
        self.texts.lock().unwrap().clone()
    }
}

impl TextStore for Memory {
    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(self.contents().into_keys().collect())
    }

    fn get(&self, key: &str) -> io::Result<Option<String>> {
        Ok(self.contents().remove(key))
    }

    fn set(&self, key: &str, text: &str) -> io::Result<()> {
        if self.is_full.load(Ordering::Relaxed) {
            return Err(io::Error::other("full"));
        }
        self.texts.lock().unwrap().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.texts.lock().unwrap().remove(key);
        Ok(())
    }
}

/// From the origin to 30 m along Z.
fn sprint(track_id: &str, seconds: u32) -> Ghost {
    let mut recorder = Recorder::new(RecordSettings::default());
    for tick in 0..=seconds * 60 {
        let pose = Pose::translation(0.0, 0.0, tick as f32 / seconds as f32 / 2.0);
        recorder.push(f64::from(tick) / 60.0, pose).unwrap();
    }
    recorder.finish(track_id, "").unwrap()
}

#[test]
fn only_a_faster_lap_of_the_same_game_and_track_replaces_the_best() {
    let memory = Memory::default();
    let laps = memory.game("karts");
    for (seconds, saved) in [(2.0, true), (3.0, false), (2.0, false), (1.0, true)] {
        assert_eq!(laps.save_if_best(&lap("a:b", seconds)).unwrap(), saved);
    }
    let other = memory.game("karts:a");
    assert!(other.save_if_best(&lap("b", 0.5)).unwrap());
    assert_eq!(laps.load("a:b").unwrap(), Some(lap("a:b", 1.0)));
    laps.remove("a:b");
    assert_eq!(laps.load("a:b").unwrap(), None);
    assert_eq!(other.load("b").unwrap(), Some(lap("b", 0.5)));
}

/// Players' browsers hold laps in this form.
#[test]
fn the_key_and_the_text_never_change() {
    let bytes = include_bytes!("version-1.ghost");
    let ghost = Ghost::from_bytes(bytes).unwrap();
    for prefix in ["", "copy-2:", "aside-1:"] {
        let memory = Memory::default();
        let key = format!("{prefix}motionkit:\"/games/karts\":{}", ghost.track_id());
        memory.set(&key, &BASE64_STANDARD.encode(bytes)).unwrap();
        let best = memory.page("/games/karts").load(ghost.track_id()).unwrap();
        assert_eq!(best.as_ref(), Some(&ghost));
    }
}

#[test]
fn a_page_at_a_new_path_finds_its_laps_and_no_other_games() {
    let memory = Memory::default();
    let upload = |folder| memory.page(folder).with_finish_at(30.0);
    upload("/html/1")
        .save_if_best(&sprint("level-1", 3))
        .unwrap();
    let unnamed = BASE64_STANDARD.encode(sprint("course-0123abcd", 4).to_bytes());
    memory
        .set("motionkit:\"/html/1\":course-0123abcd", &unnamed)
        .unwrap();
    memory
        .game("Karts")
        .save_if_best(&sprint("level-1", 1))
        .unwrap();
    let before = memory.contents();

    let time = |laps: Store, id| laps.load(id).unwrap().map(|lap| lap.duration());
    assert_eq!(time(upload("/html/2"), "level-1"), Some(3.0));
    assert_eq!(time(upload("/html/2"), ""), Some(4.0));
    for id in ["level-1", ""] {
        assert_eq!(time(memory.page("/boats").with_finish_at(50.0), id), None);
    }
    assert!(upload("/html/2")
        .save_if_best(&sprint("level-1", 2))
        .unwrap());
    let after = memory.contents();
    assert!(before.iter().all(|(key, text)| after[key] == *text));
}

#[test]
fn a_text_that_is_no_lap_is_kept_under_another_key() {
    let memory = Memory::default();
    let laps = memory.game("karts");
    let key = "motionkit:\"karts\":quay";
    let whole = BASE64_STANDARD.encode(lap("quay", 1.0).to_bytes());
    for (text, number) in ["", "%%%", "AAAA", &whole[..40]].into_iter().zip(1..) {
        memory.set(key, text).unwrap();
        let place = format!("aside-{number}:{key}");
        assert!(laps.load("quay").unwrap_err().contains(&place));
        assert_eq!(laps.load("quay").unwrap(), None);
        assert_eq!(memory.contents()[&place], text);
    }
}

#[test]
fn a_full_store_loses_nothing() {
    let memory = Memory::default();
    let laps = memory.game("karts");
    laps.save_if_best(&lap("quay", 2.0)).unwrap();
    memory.set("motionkit:\"karts\":dunes", "newer").unwrap();
    let before = memory.contents();
    memory.is_full.store(true, Ordering::Relaxed);
    for track in ["quay", "dunes"] {
        let refusal = laps.save_if_best(&lap(track, 1.0)).unwrap_err();
        assert!(refusal.contains("full"), "{refusal}");
    }
    assert_eq!(memory.contents(), before);
}
