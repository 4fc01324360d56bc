//! What a recorder can refuse.

use super::limits::{
    MAX_COORDINATE, MAX_MARKERS, MAX_NUMBERS, MAX_PARTS, MAX_PART_NUMBERS, MAX_PART_VALUE,
    MAX_SPLITS,
};

/// Why a [`Recorder`](super::Recorder) left something out. The recording so far is unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A time, pose or number is NaN or infinite, or a rotation has no length.
    #[error("a time, pose or number is not finite")]
    NotFinite,
    /// A coordinate or number is beyond [`MAX_COORDINATE`].
    #[error("a coordinate or number is beyond the limit of {MAX_COORDINATE:e}")]
    TooFar,
    /// A sample is earlier than the one before it.
    #[error("time runs backwards")]
    TimeRunsBackwards,
    /// The recording has reached the limit on its length, keys or bytes.
    #[error("the recording is full: a ghost holds 24 hours, 16 million keys and 256 MiB")]
    Full,
    /// There are [`MAX_NUMBERS`] other names already.
    #[error("a ghost holds no more than {MAX_NUMBERS} named numbers")]
    TooManyNumbers,
    /// There are [`MAX_MARKERS`] already.
    #[error("a ghost holds no more than {MAX_MARKERS} markers")]
    TooManyMarkers,
    /// There are [`MAX_SPLITS`] already.
    #[error("a ghost holds no more than {MAX_SPLITS} splits")]
    TooManySplits,
    /// The parts are over a limit, or out of order.
    #[error("a ghost holds no more than {MAX_PARTS} parts, with {MAX_PART_NUMBERS} blend shapes")]
    TooManyParts,
    /// A part's transform or number is NaN, infinite or beyond [`MAX_PART_VALUE`].
    #[error(
        "a part's transform is not finite, or is beyond {MAX_PART_VALUE:e}, so it holds still"
    )]
    BadPart,
    /// The parts have reached a limit. The rest of the recording goes on.
    #[error("the ghost has no room for more movement of its parts, so they hold still from here")]
    PartsFull,
}
