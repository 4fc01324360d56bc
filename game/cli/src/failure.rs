//! What stops a command, and how it is told.

use crate::input;
use motionkit_core::ghost::plain_text;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

pub enum Failure {
    /// A whole message, which names the file.
    Message(String),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn of_file(path: &Path, problem: impl Display) -> Self {
        Self::Message(format!("{}: {problem}", input::name(path)))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(message) => formatter.write_str(message),
            Self::Output(error) => write!(formatter, "cannot write the output: {error}"),
        }
    }
}

/// Prints to standard error. Messages quote files, so nothing in them may steer the terminal.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "ghost: {}", plain_text(&message.to_string()));
}
