//! Reads the ghost that an argument names: a ghost file, a text file with a share code in it, or a
//! code or a link itself.

use crate::failure::Failure;
use motionkit_core::ghost::{self, FileFault, FormatError, Ghost, CODE_PREFIX};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub fn load(argument: &Path) -> Result<Ghost, Failure> {
    load_with_size(argument).map(|(ghost, _)| ghost)
}

/// The size is that of the ghost file. A code and a pipe have none.
pub fn load_with_size(argument: &Path) -> Result<(Ghost, Option<u64>), Failure> {
    read(argument).map_err(|fault| Failure::of_file(argument, fault))
}

/// What messages call it. A code is too long to quote.
pub fn name(argument: &Path) -> String {
    match as_code(argument) {
        Some(_) => "the code".to_owned(),
        None => argument.display().to_string(),
    }
}

fn as_code(argument: &Path) -> Option<&str> {
    let text = argument.to_str()?;
    (text.contains(CODE_PREFIX) && !argument.exists()).then_some(text)
}

fn read(argument: &Path) -> Result<(Ghost, Option<u64>), FileFault> {
    if let Some(code) = as_code(argument) {
        return Ok((Ghost::from_shared(code)?, None));
    }
    let file = File::open(argument)?;
    let metadata = file.metadata()?;
    // A pipe can be read only once, so its start is kept for both readers.
    let start = ghost::read_shared_bytes(&file)?;
    match ghost::read(start.as_slice().chain(&file), metadata.len()) {
        Err(FileFault::Format(FormatError::NotAGhost)) => Ok((Ghost::from_shared(start)?, None)),
        outcome => Ok((outcome?, metadata.is_file().then_some(metadata.len()))),
    }
}
