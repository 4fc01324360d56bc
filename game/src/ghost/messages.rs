//! What a game says to [`GhostMove`](super::GhostMove), and what it hears back.

use super::rival::Rival;
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};
use motionkit_core::{
    ghost::Ghost,
    race::{Medal, Refusal},
};

/// Send one to the script's node, or globally to every `GhostMove`. Commands take effect in the
/// tick that they are sent in, in order, once every script has moved. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GhostCommand {
    /// The Record button: starts a recording, or stops whatever is being recorded. One begun by hand
    /// goes on through any laps.
    Record,
    /// Ends the recording if there is one, and with it any race. Otherwise ends playback and hides the ghosts.
    Stop,
    /// The Play button: runs the ghosts from the start, or from the end if `SetSpeed` has made the pace
    /// negative. Does nothing during a recording.
    Play,
    /// Holds the ghosts where they are.
    Pause,
    /// Lets paused ghosts go on.
    Resume,
    /// Moves the ghosts to this time, passing no markers. If none are out, they appear, paused.
    Seek(f64),
    /// Sets the pace: 1 is as recorded, and negative is backwards. Recording sets it back to 1.
    SetSpeed(f32),
    /// Turns playback round, at the same pace, until the next `Play`.
    Reverse,
    /// The target was put somewhere else in this tick. That replays as a cut and crosses no gate.
    /// If it gained ground, the lap counts only once the target is back on ground that it had driven.
    Teleported,
    /// Ends the lap under way without counting it. Does nothing to a recording begun by hand.
    AbandonLap,
    /// Records a number of the game's own. It keeps its value until it is set again.
    SetChannel {
        /// What the number is: "steering".
        name: String,
        /// Its value now.
        value: f32,
    },
    /// Records that something with this name happened now.
    Mark(String),
    /// Makes this the last recording, which Play shows.
    SetRecording(Ghost),
    /// Makes this the lap to beat, for a game that keeps ghosts elsewhere. It is not saved.
    SetBest(Ghost),
    /// Forgets the best lap and the best race of this track, and deletes their files.
    ClearBest,
    /// Ends whatever is under way, puts the target back where it started, and makes ready for another
    /// race.
    Retry,
    /// Replays the race that is finished, or with none the best race, with its rivals and platforms.
    /// `Stop` ends it early, and it obeys `Pause`, `Seek` and the like.
    WatchReplay,
    /// Replays the best race. A countdown that this interrupts begins again afterwards.
    WatchBest,
    /// Has the cameras follow the replay's next racer.
    WatchNext,
    /// Chooses whom the gap and the splits are against, from
    /// [`GhostMove::rivals`](super::GhostMove::rivals). `None` is the default: the slowest ghost that is
    /// faster than the player's best.
    ChooseRival(Option<GhostSource>),
    /// Takes a friend's ghost, keeps it for the game's next run and makes it the rival. It never
    /// replaces the player's best. `RivalAdded` or `RivalRefused` answers.
    AddRival(Ghost),
    /// Forgets a friend's ghost, and deletes its file.
    RemoveRival(GhostSource),
    /// Asks for the share code of [`GhostMove::ghost_to_share`](super::GhostMove::ghost_to_share).
    /// `Shared` or `NotShared` answers. It touches no clipboard and no file.
    Share,
    /// `AddRival` for what a player was sent: a code, a link or the contents of a file. Any bytes are
    /// safe to send.
    Receive(Vec<u8>),
}

impl ScriptMessagePayload for GhostCommand {}

/// Sent to every script that subscribes to this type. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GhostEvent {
    /// A recording began, by hand or at a start gate.
    #[non_exhaustive]
    Started {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// A recording ended, for whatever reason.
    #[non_exhaustive]
    Stopped {
        /// The node that has the script.
        node: Handle<Node>,
        /// Why it ended.
        reason: StopReason,
        /// What was recorded.
        recording: Ghost,
    },
    /// A recording reached `record_minutes`, or a lap `race.lap_time_limit`. Follows `Stopped`.
    #[non_exhaustive]
    TimeUp {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// The target crossed the start. Follows `Started`.
    #[non_exhaustive]
    LapStarted {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node of the gate.
        gate: Handle<Node>,
        /// How long ago the line was crossed: the part of the tick that lay beyond it.
        elapsed: f64,
    },
    /// The target passed the checkpoint that was due.
    #[non_exhaustive]
    Split {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node of the gate.
        gate: Handle<Node>,
        /// How many checkpoints came before it in this lap.
        index: usize,
        /// The lap time at the checkpoint.
        time: f64,
        /// Seconds behind the rival there, if there is one. Negative is ahead. Against a whole race,
        /// the earlier laps count too.
        gap: Option<f64>,
    },
    /// The target reached a gate while an earlier checkpoint was still due, from ground that a
    /// teleport had skipped to, or without going round the course.
    #[non_exhaustive]
    CheckpointMissed {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// The target finished a lap. Follows `Stopped`.
    #[non_exhaustive]
    Lap {
        /// The node that has the script.
        node: Handle<Node>,
        /// The lap time.
        time: f64,
    },
    /// A lap was the fastest yet. Follows `Lap`.
    #[non_exhaustive]
    NewBest {
        /// The node that has the script.
        node: Handle<Node>,
        /// The lap time.
        time: f64,
        /// The time that it beat, if there was one.
        previous: Option<f64>,
    },
    /// Play sent the ghosts off.
    #[non_exhaustive]
    PlaybackStarted {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// Every ghost has reached its end, or, backwards, its start.
    #[non_exhaustive]
    PlaybackFinished {
        /// The node that has the script.
        node: Handle<Node>,
        /// The longest ghost's duration, or 0 backwards.
        time: f64,
    },
    /// Play or a replay was asked for, and there is nothing to show.
    #[non_exhaustive]
    NothingToPlay {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// A ghost passed a marker. Sent once each time it is passed.
    #[non_exhaustive]
    Marker {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node that shows the ghost.
        ghost: Handle<Node>,
        /// As given to [`GhostCommand::Mark`].
        name: String,
        /// When it was recorded.
        time: f64,
    },
    /// One of a ghost's numbers has a new value.
    #[non_exhaustive]
    Channel {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node that shows the ghost.
        ghost: Handle<Node>,
        /// As given to [`GhostCommand::SetChannel`].
        name: String,
        /// Its value at the ghost's time.
        value: f32,
    },
    /// The target went through a gate backwards, which does not count.
    #[non_exhaustive]
    WrongWay {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node of the gate.
        gate: Handle<Node>,
    },
    /// `Retry` has put the target back at its start. A game resets its own state here.
    #[non_exhaustive]
    RaceReset {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// The countdown has reached another whole number.
    #[non_exhaustive]
    Countdown {
        /// The node that has the script.
        node: Handle<Node>,
        /// The number: 3, then 2, then 1.
        seconds: u32,
    },
    /// The countdown is over, or in a race with none, the target crossed the start.
    #[non_exhaustive]
    RaceStarted {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// The target finished the last lap of a race. Follows `Lap`.
    #[non_exhaustive]
    RaceFinished {
        /// The node that has the script.
        node: Handle<Node>,
        /// The total time.
        time: f64,
        /// What that won.
        medal: Option<Medal>,
        /// Whether it is the best race yet.
        is_best: bool,
    },
    /// A race ended early: it was stopped, its time was up, or its target went.
    #[non_exhaustive]
    RaceGivenUp {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// The replay of a race began.
    #[non_exhaustive]
    ReplayStarted {
        /// The node that has the script.
        node: Handle<Node>,
        /// The node that shows it.
        ghost: Handle<Node>,
    },
    /// The replay reached the finish, or was ended.
    #[non_exhaustive]
    ReplayEnded {
        /// The node that has the script.
        node: Handle<Node>,
    },
    /// A friend's ghost was accepted, and is the rival now.
    #[non_exhaustive]
    RivalAdded {
        /// The node that has the script.
        node: Handle<Node>,
        /// The ghost, with its name and time.
        rival: Rival,
    },
    /// A friend's ghost cannot be raced here.
    #[non_exhaustive]
    RivalRefused {
        /// The node that has the script.
        node: Handle<Node>,
        /// Why not.
        reason: Refusal,
    },
    /// The answer to `Share`.
    #[non_exhaustive]
    Shared {
        /// The node that has the script.
        node: Handle<Node>,
        /// Letters and digits that hold the whole ghost.
        code: String,
    },
    /// `Share` found no ghost, or one that is too large.
    #[non_exhaustive]
    NotShared {
        /// The node that has the script.
        node: Handle<Node>,
    },
}

impl ScriptMessagePayload for GhostEvent {}

/// Why a recording ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// Record was pressed again, or `Stop` was sent.
    Requested,
    /// The recording reached `record_minutes`, or as a lap, `race.lap_time_limit`.
    TimeUp,
    /// The lap is complete. No other recording can become the best.
    Finished,
    /// `AbandonLap` was sent, `Retry` was, a new lap began, or the track changed.
    Abandoned,
    /// The target was deleted, or went where it cannot be recorded.
    TargetLost,
}

/// Which recording a ghost replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GhostSource {
    /// The last finished lap or race. After Play, the last recording.
    Last,
    /// The best lap, or in a race, the best race.
    Best,
    /// This entry of `ghosts.files`.
    File(usize),
    /// The player's own race, in its replay.
    Replay,
    /// A ghost that was received. Its number is the same in every run of the game.
    Friend(u32),
}

impl GhostCommand {
    /// Whether a game may well send it in every tick.
    pub(super) fn is_routine(&self) -> bool {
        matches!(self, Self::SetChannel { .. } | Self::Mark(_))
    }

    pub(super) fn controls_playback(&self) -> bool {
        matches!(
            self,
            Self::Play
                | Self::Pause
                | Self::Resume
                | Self::Seek(_)
                | Self::SetSpeed(_)
                | Self::Reverse
        )
    }
}
