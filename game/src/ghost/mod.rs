//! Records a node and replays it as a ghost, and with gates makes that a time trial.
//!
//! [`GhostMove`] and [`RaceGate`] are the scripts. Send a [`GhostCommand`] to control the first,
//! and subscribe to [`GhostEvent`] to hear from it.

mod context;
mod display;
mod files;
mod messages;
mod parts;
mod playback;
mod problems;
mod sampler;
mod saved_best;
mod script;
mod settings;
mod state;

pub use crate::race::{GateKind, RaceGate};
pub use messages::{GhostCommand, GhostEvent, GhostSource, StopReason};
pub use motionkit_core::ghost::{FormatError, Ghost, Marker, WrongTrack};
pub use motionkit_core::race::{Medal, RacePhase, RaceStatus};
pub use playback::Playback;
pub use script::GhostMove;
pub use settings::{
    Accuracy, Controls, CustomHud, Facing, GhostFile, Ghosts, HudMode, Medals, Parts, Race, Trail,
};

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
