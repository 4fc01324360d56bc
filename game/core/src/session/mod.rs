//! What a `GhostMove` decides, as a state machine: samples and commands in, events out.
//!
//! In each tick the caller shows a [`Session`] the gates and the target, runs it with that tick's
//! commands, and acts on its events. Every time is an input, and nothing here touches a disk.

mod clock;
mod events;
mod inputs;
mod library;
mod machine;
mod observations;
mod playback;
mod racing;
mod recording;
mod replay;
mod run;
#[cfg(test)]
mod tests;
mod whole_race;

pub use clock::{PlaybackClock, PlaybackStep};
pub use events::{Notice, RaceEvent, Refusal, SessionEvent, StopCause};
pub use inputs::{SessionCommand, SessionSettings, TargetSample};
pub use library::{BestKind, GhostSlot, Library};
pub use machine::Session;
pub use racing::Split;
