//! `ghost encode` and `ghost decode`: a ghost becomes a share code, and back.

use crate::failure::Failure;
use crate::input;
use crate::output::{protect_input, write_ghost, write_text};
use motionkit_core::ghost::plain_text;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct EncodeOptions {
    /// The ghost file
    ghost: PathBuf,
    /// The text file to write [default: standard output]
    #[arg(short, long, value_name = "TEXT")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct DecodeOptions {
    /// A share code, a link, or a text file that holds one
    code: PathBuf,
    /// The ghost file to write
    #[arg(short, long, value_name = "GHOST")]
    output: PathBuf,
}

pub fn encode(options: &EncodeOptions, out: &mut impl Write) -> Result<(), Failure> {
    let ghost = input::load(&options.ghost)?;
    let code = ghost
        .to_code()
        .map_err(|error| Failure::of_file(&options.ghost, error))?;
    let Some(path) = &options.output else {
        return Ok(writeln!(out, "{code}")?);
    };
    protect_input(&options.ghost, path)?;
    write_text(path, |file| writeln!(file, "{code}"))
}

pub fn decode(options: &DecodeOptions, out: &mut impl Write) -> Result<(), Failure> {
    protect_input(&options.code, &options.output)?;
    let ghost = input::load(&options.code)?;
    write_ghost(&options.output, &ghost)?;
    let path = plain_text(&options.output.to_string_lossy());
    let seconds = ghost.duration();
    let bytes = ghost.to_bytes().len();
    Ok(writeln!(out, "{path}: {seconds:.3} s, {bytes} bytes")?)
}
