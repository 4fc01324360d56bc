//! What a session asks its script to do.

use super::{line_up::Entrant, run::RecordingKind, sharing::ShareNotice};
use crate::ghost::messages::GhostEvent;
use fyrox::core::algebra::Vector3;
use motionkit_core::{
    ghost::Ghost,
    playback::PlaybackStep,
    race::{GateId, LapFault, Moment, Refusal},
    saves::Friend,
};

/// Something that the script must announce, show or store.
#[derive(Debug)]
pub(in crate::ghost) enum Output {
    /// For the game.
    Event(GhostEvent),
    /// For the player.
    Notice(Notice),
    /// For the game's maker.
    Warning(String),
    /// A recording began, which the target's parts go into.
    RecordParts(RecordingKind),
    BeginTrail,
    ExtendTrail(Moment),
    EndTrail,
    /// The frame of the course, and of every recording, is here in the world now.
    MoveOrigin(Vector3<f32>),
    /// These ghosts replace those that were out, the one that matters most first.
    LineUp(Vec<Entrant>),
    PoseGhosts(PlaybackStep),
    SaveBestLap(Ghost),
    /// A race was finished, and its ghost wants the platforms.
    KeepRace {
        is_best: bool,
    },
    ClearBests,
    SaveFriend(Friend),
    DeleteFriend(u32),
}

/// Something to tell the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Notice {
    /// A lap was finished. Times are in seconds.
    Lap {
        time: f64,
        best_before: Option<f64>,
    },
    /// A gate did not count.
    LapFault(LapFault),
    /// A gate was crossed backwards.
    WrongWay {
        gate: GateId,
        /// Whether the racer had never crossed it before, so that it may be the gate that is wrong.
        is_first: bool,
    },
    /// The lap was given up, because it would fit no track.
    TrackChanged,
    /// A game was loaded that had been saved in mid-recording.
    NotResumed,
    /// Play was asked for during a recording.
    StillRecording,
    /// A recording reached its time limit.
    TimeUp,
    /// Play was asked for, and there is no ghost.
    NothingToPlay,
    /// The replay was asked for, and no race is finished.
    NoReplay,
    /// The replay was asked for in mid-race.
    StillRacing,
    /// A friend's ghost is the rival now.
    RivalAdded,
    /// A friend's ghost cannot be raced.
    RivalRefused(Refusal),
    Sharing(ShareNotice),
    /// Record was asked for, and there is no target.
    NoTarget,
    /// The target went in mid-recording.
    TargetGone,
}

impl Notice {
    /// Whether it is about something other than the try that Retry ends.
    pub fn outlasts_retry(&self) -> bool {
        *self == Self::NotResumed || self.is_about_sharing()
    }

    /// Whether it answers a share, a paste, a drop or a link.
    pub fn is_about_sharing(&self) -> bool {
        matches!(
            self,
            Self::RivalAdded | Self::RivalRefused(_) | Self::Sharing(_)
        )
    }
}
