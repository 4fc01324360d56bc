//! Writes files without destroying any: one that is in the way is set aside.

use crate::failure::{tell, Failure};
use motionkit_core::ghost::{self, FileFault, FormatError, Ghost};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Refuses to write over a file that is being read.
pub fn protect_input(input: &Path, output: &Path) -> Result<(), Failure> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(resolved)) if input == resolved => Err(Failure::of_file(
            output,
            "this is also the input; choose another name for the output",
        )),
        _ => Ok(()),
    }
}

/// Writes a text file, never over a ghost. If it fails, `path` holds what it did before.
pub fn write_text(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let is_named_ghost = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("ghost"));
    if is_named_ghost || holds_ghost(path) {
        let problem =
            "this is the name of a ghost, and the output is not one; choose another name for it";
        return Err(Failure::of_file(path, problem));
    }
    replace(path, contents).map_err(|error| Failure::of_file(path, error))
}

/// Writes a ghost file. If it fails, `path` holds what it did before.
pub fn write_ghost(path: &Path, ghost: &Ghost) -> Result<(), Failure> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(Failure::of_file(
            path,
            "this is a folder or a device, not a file",
        ));
    }
    replace(path, |file| file.write_all(&ghost.to_bytes()))
        .map_err(|error| Failure::of_file(path, error))
}

/// A damaged ghost counts, and one in a newer format.
fn holds_ghost(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
        && !matches!(
            ghost::load(path).map_err(|error| error.cause),
            Err(FileFault::Format(FormatError::NotAGhost) | FileFault::Io(_))
        )
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write = |file: &File| {
        let mut out = BufWriter::new(file);
        contents(&mut out)?;
        out.flush()
    };
    let existing = fs::metadata(path).ok();
    match &existing {
        // A pipe or a terminal has nothing to lose, and must stay what it is.
        Some(existing) if !existing.is_file() => return write(&File::create(path)?),
        Some(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("this file is read-only"))
        }
        _ => {}
    }
    // A symbolic link goes on pointing to the file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut old_copy = None;
    ghost::write_atomically(&path, |draft| {
        write(draft)?;
        if existing.is_some_and(|existing| existing.len() > 0) {
            old_copy = Some(copy_aside(&path)?);
        }
        Ok(())
    })?;
    match old_copy {
        Some(copy) if are_equal(&path, &copy)? => fs::remove_file(copy)?,
        Some(copy) => tell(format_args!(
            "the file that was at {} is set aside as {}",
            path.display(),
            copy.display()
        )),
        None => {}
    }
    Ok(())
}

fn are_equal(first: &Path, second: &Path) -> io::Result<bool> {
    Ok(
        first.metadata()?.len() == second.metadata()?.len()
            && fs::read(first)? == fs::read(second)?,
    )
}

/// Copies `lap.csv` to the first free one of `lap.csv.aside-1`, `lap.csv.aside-2`, ...
fn copy_aside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    let place = loop {
        let place = path.with_added_extension(format!("aside-{number}"));
        // Creating the file claims the name, even against another running command.
        match File::create_new(&place) {
            Ok(_) => break place,
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    };
    let copied =
        fs::copy(path, &place).and_then(|_| File::options().write(true).open(&place)?.sync_all());
    match copied {
        Ok(()) => Ok(place),
        Err(error) => fs::remove_file(&place).and(Err(error)),
    }
}
