//! The `.ghost` file, as bytes. `docs/ghost-format.md` describes it.

mod appearances;
mod code;
mod error;
mod fields;
mod keys;
mod layout;
mod model;
mod parts;
mod posture_model;
mod postures;
mod range;
mod read;
mod shared;
mod sketch;
mod table;
mod write;

pub(super) use appearances::AppearanceWriter;
pub use code::CODE_PREFIX;
pub use error::FormatError;
pub(crate) use fields::{FieldReader, FieldWriter};
pub(super) use keys::KeyWriter;
pub(super) use layout::OPENING_BYTES;
pub(super) use model::{KeyModel, CORRECTION_LIMIT};
pub(super) use parts::finish_parts;
pub(super) use posture_model::{PostureKind, PostureStep, MAX_MOVE_STEPS};
pub(super) use postures::{
    PostureUnits, PostureWriter, TimelineBuilder, EXPONENT_BIAS, MAX_PRECISION, SOURCE_UNIT,
};
pub(super) use read::{check_opening, check_size};
