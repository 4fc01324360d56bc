//! What a session reports.

use super::clock::PlaybackStep;
use super::library::GhostSlot;
use crate::ghost::{Ghost, RecordError, WrongTrack};
use crate::race::{GateId, Medal, Moment};
use nalgebra::Vector3;

/// Something that the caller must show, store or pass on. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub enum SessionEvent {
    /// A recording began.
    Started,
    /// This was added to the recording.
    Recorded(Moment),
    /// A recording ended.
    Stopped(StopCause, Ghost),
    /// A lap began this long before the latest sample.
    LapStarted(f64),
    /// A checkpoint was passed.
    Split {
        /// How many came before it.
        index: usize,
        /// The lap time.
        time: f64,
        /// That time less the rival's.
        gap: Option<f64>,
    },
    /// A lap of this length was finished.
    Lap(f64),
    /// That lap is the fastest yet.
    NewBest {
        /// The lap, to be stored.
        lap: Ghost,
        /// The time that it beat.
        previous: Option<f64>,
    },
    /// News of the whole race.
    Race(RaceEvent),
    /// The best lap and the best race are to be taken out of store.
    BestCleared,
    /// The frame of the course, and of every recording, is here in the world now.
    OriginMoved(Vector3<f32>),
    /// These ghosts replace those that were out, the one that matters most first.
    LineUp(Vec<(GhostSlot, Ghost)>),
    /// Play sent the ghosts off.
    PlaybackStarted,
    /// The ghosts' time changed.
    Played(PlaybackStep),
    /// For the player.
    Notice(Notice),
    /// For the game's maker.
    Refused(Refusal),
}

/// What happens to a whole race. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub enum RaceEvent {
    /// Another try was asked for.
    Reset,
    /// This many whole seconds are left.
    Countdown(u32),
    /// The countdown is over, or with none the line is crossed. The race's clock starts at this
    /// time of the samples.
    Started(f64),
    /// The last lap is driven.
    Finished {
        /// The total time.
        time: f64,
        /// What that wins.
        medal: Option<Medal>,
        /// The whole route, to be stored, if it is the best yet.
        best: Option<Ghost>,
    },
    /// It ended early.
    GivenUp,
    /// The ghost that is out now replays it.
    ReplayStarted,
    /// That is over.
    ReplayEnded,
}

/// Why a recording ended. Each is explained at `motionkit::ghost::StopReason`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum StopCause {
    Requested,
    TimeUp,
    Finished,
    Abandoned,
    TargetLost,
}

/// Something to tell the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    /// A lap was finished.
    Lap {
        /// Its time in seconds.
        time: f64,
        /// The best time before it.
        best_before: Option<f64>,
    },
    /// A gate was reached while an earlier checkpoint was due.
    MissedCheckpoint,
    /// A gate was reached from ground that a teleport had skipped to.
    SkippedGround,
    /// A gate was crossed backwards.
    WrongWay {
        /// Which.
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
    /// The recording reached its time limit.
    TimeUp,
    /// Play was asked for, and there is no ghost.
    NothingToPlay,
    /// The replay was asked for, and no race is finished.
    NoReplay,
    /// Record was asked for, and there is no target.
    NoTarget,
    /// The target went in mid-recording.
    TargetGone,
}

/// An input that could not be used. `Display` gives the reason.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("{0:?} was left out of the recording. {1}")]
    LeftOut(String, RecordError),
    #[error("the recording has stopped. {0}")]
    Pose(RecordError),
    #[error("a ghost sent by message was refused. {0}")]
    Ghost(WrongTrack),
    #[error("a speed of {0} was ignored. Send a number.")]
    Speed(f32),
    #[error("a seek to NaN was ignored. Send a number.")]
    Seek,
}
