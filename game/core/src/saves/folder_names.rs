//! The names of save folders and their files. Saved laps are found by these: never change them.

use crate::ghost::label;
use const_fnv1a_hash::{fnv1a_hash_str_32, fnv1a_hash_str_64};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// A short id of `a`-`z`, `0`-`9`, `-` and `_` is used as it is. Any other is reduced to those and
/// followed by a hash, so that ids keep separate files even where file names ignore case.
pub(super) fn file_stem(track_id: &str) -> String {
    let id = label(track_id);
    let safe = |letter: char| match letter.to_ascii_lowercase() {
        letter @ ('a'..='z' | '0'..='9' | '-') => letter,
        _ => '_',
    };
    let stem: String = id.chars().take(64).map(safe).collect();
    if stem == id && !stem.is_empty() && !is_device(&stem) {
        stem
    } else {
        format!("{stem}+{:016x}", fnv1a_hash_str_64(&id))
    }
}

pub(super) fn file_name(stem: &str, copy: u32) -> String {
    match copy {
        1 => format!("{stem}.ghost"),
        _ => format!("{stem}.{copy}.ghost"),
    }
}

/// The stem of a lap's file name, and whether the file was set aside. `None` for any other file.
pub(super) fn parse_file_name(name: &str) -> Option<(&str, bool)> {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    let (base, ending) = name.split_once(".ghost")?;
    let is_aside = ending.strip_prefix(".aside-").is_some_and(is_number);
    let (stem, copy) = base.split_once('.').unwrap_or((base, "1"));
    (is_number(copy) && (is_aside || ending.is_empty())).then_some((stem, is_aside))
}

/// The save folder of the game that runs in `game`. Every Fyrox game's program is called "executor"
/// and is exported to "build", so only the whole path tells one game from another.
pub(super) fn game_folder_name(game: &Path) -> OsString {
    let hash = fnv1a_hash_str_32(&game.to_string_lossy());
    let mut name = game.file_name().unwrap_or_default().to_owned();
    name.push(format!("-{hash:08x}"));
    name
}

/// The folder in `parent` whose game would save in a folder called `name`, if there can be one. The
/// first release used the game's folder name alone.
pub(super) fn game_of_folder(name: &str, parent: &Path) -> Option<PathBuf> {
    let is_hash = |text: &str| text.len() == 8 && u32::from_str_radix(text, 16).is_ok();
    match name.rsplit_once('-').filter(|(_, hash)| is_hash(hash)) {
        Some((game, _)) => Some(parent.join(game)).filter(|game| game_folder_name(game) == name),
        None => Some(parent.join(name)),
    }
}

/// A relative path that every system accepts. What Windows refuses is written as in a URL: `%3A`.
pub(super) fn portable_path(path: &str) -> PathBuf {
    path.split(['/', '\\']).map(portable_name).collect()
}

fn portable_name(name: &str) -> String {
    if matches!(name, "." | "..") {
        return name.to_owned();
    }
    let before_dot = name.split('.').next().unwrap_or_default();
    let names_a_device = is_device(&before_dot.trim_end().to_ascii_lowercase());
    let mut portable = String::new();
    for (index, letter) in name.char_indices() {
        let is_refused = letter.is_ascii_control()
            || "<>:\"|?*".contains(letter)
            || (index == 0 && names_a_device)
            || (index + 1 == name.len() && matches!(letter, '.' | ' '));
        if is_refused {
            portable += &format!("%{:02X}", u32::from(letter));
        } else {
            portable.push(letter);
        }
    }
    portable
}

/// Whether Windows keeps this lower-case name for a device.
fn is_device(name: &str) -> bool {
    let numbered = name.strip_suffix(|last: char| last.is_ascii_digit());
    matches!(name, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}
