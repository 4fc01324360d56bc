//! What the scripts ask about their scene. Each fact is found here, once.

mod bodies;
mod carrier_marker;
mod clock;
mod facts;
mod foothold;
mod input;
mod joints;
mod origin;
mod pause;
mod placement;
mod put_back;
mod race_cues;
mod root_script;
mod settings;
mod systems;
mod tag_search;
mod teleports;
mod view_turn;

pub(crate) use bodies::{has_tag, is_dynamic_body, is_free_body, is_moving_body};
pub(crate) use carrier_marker::{is_carrier, CarrierMarker};
pub(crate) use clock::GameTime;
pub(crate) use facts::World;
pub(crate) use foothold::{foothold, has_controller, Foothold};
pub(crate) use input::{
    begin_input_tick, control_name, hear_event, hear_touch, is_offered, last_device,
    pending_look_drag, Claim, HeldKeys, Offer,
};
pub use input::{
    hear_key, hear_pad, key_name, Device, Input, InputAction, KeyChange, Pad, PadBrand, PadButton,
    PadState,
};
pub(crate) use origin::Origin;
pub use pause::ClockCommand;
pub(crate) use placement::{placement, EarlyPlacements};
pub(crate) use put_back::{
    pin_body, teleport_joined, teleport_to_rest, with_joined_bodies, AnchoredPose,
};
pub(crate) use race_cues::{
    is_gate, CameraCue, GateMarker, PlatformCue, RespawnCue, ResultsCue, RetryCue,
};
pub(crate) use root_script::{
    announce_teleport, are_systems_prepared, begin_tick, game_time, origin, prepare_for_plugins,
    system, with_origin_finder, with_system,
};
pub(crate) use settings::{Setting, SettingsWatcher};
pub(crate) use systems::{SceneSystem, SystemContext};
pub(crate) use tag_search::TagSearch;
pub(crate) use teleports::TeleportListener;
pub(crate) use view_turn::ViewTurn;
