//! Ghost files on disk. Every call blocks, so a game saves from another thread.

use super::format::{check_opening, check_size, OPENING_BYTES};
use super::limits::{MAX_FILE_BYTES, MAX_SHARED_TEXT_BYTES};
use super::{plain_text, FormatError, Ghost, WrongTrack};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DRAFT_PREFIX: &str = ".ghost-";
const DRAFT_SUFFIX: &str = ".tmp";
/// A draft that nothing has written to for this long was left by a program that was killed.
const DRAFT_LIFE: Duration = Duration::from_secs(60);

/// A ghost file could not be loaded or saved.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}{}", shown(path), set_aside.as_deref().map_or(String::new(), set_aside_note))]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: FileFault,
    /// Where the file is now, if it was moved out of the way.
    pub set_aside: Option<PathBuf>,
}

/// What went wrong with a ghost file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileFault {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The contents cannot be read.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// It is a sound ghost, but of another track.
    #[error(transparent)]
    WrongTrack(#[from] WrongTrack),
}

fn shown(path: &Path) -> String {
    plain_text(&path.to_string_lossy())
}

fn set_aside_note(path: &Path) -> String {
    format!(". The file was set aside as {}", shown(path))
}

impl FileError {
    fn new(path: &Path, cause: impl Into<FileFault>) -> Self {
        Self {
            path: path.to_owned(),
            cause: cause.into(),
            set_aside: None,
        }
    }
}

/// Reads a ghost file. The file is never changed or moved.
pub fn load(path: &Path) -> Result<Ghost, FileError> {
    read_file(path).map_err(|cause| FileError::new(path, cause))
}

/// Reads a ghost file, and refuses one that was recorded on another track.
pub fn load_for_track(path: &Path, track_id: &str) -> Result<Ghost, FileError> {
    let ghost = load(path)?;
    ghost
        .check_track(track_id)
        .map_err(|wrong| FileError::new(path, wrong))?;
    Ok(ghost)
}

/// Writes a ghost file. After a crash or a full disk, `path` holds either what it did or all of
/// the new ghost. A file there that is not a readable ghost is set aside, not overwritten, and
/// its new place is returned.
pub fn save(path: &Path, ghost: &Ghost) -> Result<Option<PathBuf>, FileError> {
    write(path, ghost).map_err(|cause| FileError::new(path, cause))
}

fn read_file(path: &Path) -> Result<Ghost, FileFault> {
    let file = File::open(path)?;
    read(&file, file.metadata()?.len())
}

/// Reads an open file of `size` bytes. One that is too long or of another kind is refused unread.
pub fn read(mut file: impl Read, size: u64) -> Result<Ghost, FileFault> {
    let mut bytes = Vec::new();
    (&mut file)
        .take(OPENING_BYTES as u64)
        .read_to_end(&mut bytes)?;
    check_opening(&bytes)?;
    check_size(size)?;
    file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(Ghost::from_bytes(&bytes)?)
}

/// As much of a file as [`Ghost::from_shared`] needs, to read it or to refuse it.
pub fn read_shared_bytes(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut start = file.take(MAX_SHARED_TEXT_BYTES as u64 + 1);
    start.read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn write(path: &Path, ghost: &Ghost) -> io::Result<Option<PathBuf>> {
    let mut moved = None;
    if let Ok(existing) = fs::metadata(path) {
        if !existing.is_file() {
            return Err(io::Error::other("this is a folder or a device, not a file"));
        }
        match read_file(path) {
            Err(FileFault::Io(error)) => return Err(error),
            Err(_) if existing.len() > 0 => moved = Some(set_aside(path)?),
            _ => {}
        }
    }
    write_atomically(path, |mut file| file.write_all(&ghost.to_bytes()))?;
    Ok(moved)
}

/// Has `fill` write a draft, which then replaces the file at `path` and takes its permissions. After
/// a crash or a full disk, `path` holds either what it did or all of the draft.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    clear_old_drafts(folder);
    // Made like any other file, since a temporary file's own permissions would hide it from others.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |draft| File::create_new(draft))?;
    if let Ok(existing) = fs::metadata(path) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // Makes the new name survive a power cut. Not every system can, and the file is whole anyway.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// What cannot be cleared does no harm, so failures are ignored.
pub(crate) fn clear_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if is_draft && age().is_some_and(|age| age > DRAFT_LIFE) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames `lap.ghost` to the first free one of `lap.ghost.aside-1`, `lap.ghost.aside-2`, ...
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 0_u64;
    loop {
        number += 1;
        let mut place = path.as_os_str().to_owned();
        place.push(format!(".aside-{number}"));
        // Creating the file claims the name, even against another running game.
        match File::create_new(&place) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            claimed => drop(claimed?),
        }
        return match fs::rename(path, &place) {
            Ok(()) => Ok(place.into()),
            Err(error) => fs::remove_file(&place).and(Err(error)),
        };
    }
}
