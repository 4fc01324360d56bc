//! The `ghost` command: import, export, inspect, compare and share ghost files.

mod code;
mod compare;
mod comparison;
mod export;
mod failure;
mod import;
mod info;
mod input;
mod lap_csv;
mod output;
mod plot;

use clap::Parser;
use failure::Failure;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// Import, export, inspect, compare and share motionkit ghost files.
#[derive(Parser)]
#[command(
    name = "ghost",
    version,
    after_help = "Exit status: 0, 1 for bad input, 2 for bad usage."
)]
enum Command {
    /// Make a ghost from a CSV file of times, positions and, optionally, rotations
    Import(Box<import::Options>),
    /// Write a ghost's poses as CSV, at an even rate
    Export(export::Options),
    /// Describe a ghost
    Info(info::Options),
    /// Show where the second ghost won and lost time against the first
    Compare(compare::Options),
    /// Write a ghost's share code
    Encode(code::EncodeOptions),
    /// Make a ghost file from a share code or a link
    Decode(code::DecodeOptions),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = match Command::parse() {
        Command::Import(options) => import::run(&options, &mut out),
        Command::Export(options) => export::run(&options, &mut out),
        Command::Info(options) => info::run(&options, &mut out),
        Command::Compare(options) => compare::run(&options, &mut out),
        Command::Encode(options) => code::encode(&options, &mut out),
        Command::Decode(options) => code::decode(&options, &mut out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has seen enough.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            failure::tell(&failure);
            ExitCode::FAILURE
        }
    }
}
