//! Why a file is refused.

use super::layout::VERSION;

/// Why some bytes could not be read as a ghost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not begin with the magic number.
    #[error("this is not a ghost file")]
    NotAGhost,
    /// They need a later version of this package.
    #[error("this ghost is in a newer format than version {VERSION}; update the game to read it")]
    Newer,
    /// They were cut short or changed. The text says how it showed.
    #[error("this ghost is damaged: {0}")]
    Damaged(&'static str),
    /// They claim more than [`limits`](crate::ghost::limits) allows. The text says of what.
    #[error("this ghost is over a limit: it claims {0}")]
    OverLimit(&'static str),
}
