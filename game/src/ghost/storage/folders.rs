//! Where best laps are kept.

use directories::BaseDirs;
use std::{
    env,
    path::{Path, PathBuf},
};

/// Stands in for the user's data folder when it is set.
const DATA_FOLDER_VARIABLE: &str = "MOTIONKIT_DATA_DIR";

/// The folder to save in, and after it any that an earlier release used. Empty if there is none.
pub(super) fn save_folders(setting: &str) -> Vec<PathBuf> {
    if Path::new(setting).is_absolute() {
        return vec![setting.into()];
    }
    let given = env::var_os(DATA_FOLDER_VARIABLE).filter(|folder| !folder.is_empty());
    let usual = || Some(BaseDirs::new()?.data_dir().to_owned());
    let Some(data) = given.map(PathBuf::from).or_else(usual) else {
        return Vec::new();
    };
    if !setting.is_empty() {
        return vec![data.join(setting)];
    }
    // Every Fyrox game's program is called "executor" and is exported to "build", so only its whole
    // path tells it from another. Saved laps are found by this hash, FNV-1a: never change it.
    let game = env::current_dir().unwrap_or_default();
    let hash = game
        .to_string_lossy()
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
    let old_name = game.file_name().unwrap_or_default();
    let mut name = old_name.to_owned();
    name.push(format!("-{hash:08x}"));
    let ours = data.join("motionkit");
    vec![ours.join(name), ours.join(old_name)]
}
