//! The `.ghost` file, as bytes. `docs/ghost-format.md` describes it.

mod error;
mod fields;
mod keys;
mod layout;
mod model;
mod range;
mod read;
mod table;
mod write;

pub use error::FormatError;
pub(super) use keys::KeyWriter;
pub(super) use layout::OPENING_BYTES;
pub(super) use model::{KeyModel, CORRECTION_LIMIT};
pub(super) use read::{check_opening, check_size};
