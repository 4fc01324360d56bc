//! Why a ghost cannot be raced.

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
}
