//! The `.ghost` file, as bytes. `docs/ghost-format.md` describes it.

mod fields;
mod keys;
mod model;
mod range;
mod read;
mod table;
mod write;

pub(super) use keys::KeyWriter;
pub(super) use model::{Model, CORRECTION_LIMIT};
pub(super) use read::{check_opening, check_size};

const MAGIC: &[u8; 4] = b"\x89GHO";
const VERSION: u8 = 1;
/// The magic number and the version.
pub(super) const OPENING_BYTES: usize = MAGIC.len() + 1;

/// Section tags. A reader skips an odd tag that it does not know, and refuses an even one.
mod tag {
    pub const HEADER: u64 = 0;
    pub const SPLITS: u64 = 1;
    pub const POSITION: u64 = 2;
    pub const MARKERS: u64 = 3;
    pub const ROTATION: u64 = 4;
    pub const NUMBER: u64 = 5;
}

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
    /// They claim more than [`limits`](super::limits) allows. The text says of what.
    #[error("this ghost is over a limit: it claims {0}")]
    OverLimit(&'static str),
}
