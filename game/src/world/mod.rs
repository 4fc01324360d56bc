//! What the scripts ask about their scene. Each fact is found here, once.

mod carrier_marker;
mod clock;
mod input;
mod race_cues;
mod systems;
mod tag_search;

pub(crate) use carrier_marker::{is_carrier, CarrierMarker};
pub use clock::ClockCommand;
pub(crate) use clock::{Clock, GameTime};
pub(crate) use input::{hear_event, HeldControl, Input};
pub use input::{hear_key, key_name, KeyChange};
pub(crate) use race_cues::{
    is_gate, is_restarter, CameraCue, GateMarker, PlatformCue, RestarterMarker, RetryCue,
};
pub(crate) use systems::{
    are_systems_prepared, begin_tick, game_time, with_system, SceneSystem, SystemContext,
};
pub(crate) use tag_search::TagSearch;
