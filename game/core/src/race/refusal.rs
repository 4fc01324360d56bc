//! Why a ghost cannot be raced.

use crate::ghost::FormatError;

/// Why a friend's ghost was refused. It prints as one sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It was recorded on another track.
    #[error("That ghost is for another track.")]
    OtherTrack,
    /// It is of this track, but has another number of laps or another kind of start.
    #[error("That ghost is for another kind of race on this track.")]
    OtherRules,
    /// Its file is over the limit.
    #[error("That ghost is too large.")]
    TooLarge,
    /// What was sent has no ghost in it.
    #[error("That is not a ghost's code, link or file.")]
    NotAGhost,
    /// It was cut short or changed on its way.
    #[error("That ghost is cut short or damaged, so ask for it again.")]
    Damaged,
    /// A later version of this package made it.
    #[error("That ghost needs a newer version of this game.")]
    Newer,
}

impl From<FormatError> for Refusal {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::NotAGhost => Self::NotAGhost,
            FormatError::Newer => Self::Newer,
            FormatError::Damaged(_) => Self::Damaged,
            FormatError::OverLimit(_) => Self::TooLarge,
        }
    }
}
