//! The moving parts of a recording: bones, child nodes, blend shapes and sprite frames.
//!
//! A *posture* is every part's local transform and numbers at one instant. A game's clips repeat,
//! so a recording stores each stretch of postures once, and from then on refers back to it.

mod matching;
mod moving_parts;
mod part;
mod posture;
mod timeline;

pub use matching::{match_numbers, match_parts};
pub use moving_parts::{MovingParts, PartsReplay};
pub use part::{Appearance, LocalTransform, Part, PartBox, PartsSample, SpriteFrame};
pub(super) use posture::{Posture, PostureShape, TRANSFORM_VALUES};
pub(super) use timeline::{fraction, PostureKey, PostureTransition, Timeline};
