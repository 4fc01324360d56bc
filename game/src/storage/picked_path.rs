//! Paths from the inspector's file picker. It can store an absolute one, which is wrong on any other
//! machine.

use std::path::{Path, PathBuf};

/// Where the file is read from. A path that leads nowhere is taken from its `data` folder on.
pub(crate) fn location_of(path: &Path) -> PathBuf {
    // There, a game has no files but those that were packed with it.
    let is_packed = cfg!(any(target_arch = "wasm32", target_os = "android"));
    within_data(path)
        .filter(|here| is_packed || (!path.exists() && here.exists()))
        .unwrap_or_else(|| path.to_owned())
}

/// The path from its `data` folder on, if it leads through one.
pub(crate) fn within_data(path: &Path) -> Option<PathBuf> {
    // As text, since it may have been picked on a system with other separators.
    let text = path.to_string_lossy().replace('\\', "/");
    let last = || text.rfind("/data/").map(|at| at + 1);
    let start = text.starts_with("data/").then_some(0).or_else(last)?;
    Some(text[start..].into())
}
