//! Records a node and replays it as a ghost, and with gates makes that a time trial.
//!
//! [`GhostMove`] and [`RaceGate`] are the scripts. Send a [`GhostCommand`] to control the first,
//! and subscribe to [`GhostEvent`] to hear from it.
//!
#![doc = include_str!("rules.md")]

mod bests;
mod context;
mod controls;
mod display;
mod files;
mod messages;
mod outputs;
mod parts;
mod problems;
mod rival;
mod sampler;
mod script;
mod session;
mod settings;
mod state;

pub use crate::race::{GateKind, RaceGate};
pub use controls::{Controls, CustomHud, HudMode};
pub(crate) use display::draw_trails;
pub use messages::{GhostCommand, GhostEvent, GhostSource, StopReason};
pub use motionkit_core::ghost::{FormatError, Ghost, Marker, WrongTrack};
pub use motionkit_core::playback::Playback;
pub use motionkit_core::race::{Medal, RacePhase, RaceStatus, Refusal};
pub use rival::Rival;
pub use script::GhostMove;
pub(crate) use session::{BestKind, Notice, Session, ShareNotice};
pub use settings::{Accuracy, Facing, GhostFile, Ghosts, Medals, Parts, Race, Trail};

use crate::inspector::Editors;

pub(crate) fn register_editors(editors: &Editors) {
    editors
        .group::<Accuracy>()
        .group::<Race>()
        .group::<Medals>()
        .group::<Ghosts>()
        .group::<GhostFile>()
        .list::<GhostFile>()
        .choice::<Facing>()
        .group::<Parts>()
        .group::<Trail>()
        .group::<Controls>()
        .choice::<HudMode>()
        .group::<CustomHud>()
        .choice::<GateKind>();
}
