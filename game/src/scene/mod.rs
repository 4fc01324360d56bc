//! The one place that works around the engine: the clock, the order of a tick, true
//! world poses, casts and message plumbing.

mod bodies;
mod carrier_marker;
mod cast;
mod character_body;
mod clock;
mod cursor;
mod dimension;
mod frame;
mod hidden_page;
mod hierarchy;
mod keep_alive;
mod keys;
mod lines;
mod mesh_source;
mod messages;
mod phases;
pub(crate) mod pose;
mod prefetch;
mod prime;
mod race_cues;
mod rotation;
mod step_meter;
mod systems;
mod tag_search;
mod teleport;
mod unsaved;
mod unsaved_nodes;
mod view_pose;

pub(crate) use bodies::{Body, Contact, Physics, Primitive, Solid, Sweep, Touch};
pub(crate) use carrier_marker::{is_carrier, CarrierMarker};
pub(crate) use cast::{cast_ray, cast_shape};
pub(crate) use character_body::{body_gravity, cast_ray_from_body, prepare_character};
pub use clock::ClockCommand;
pub(crate) use clock::{Clock, GameTime};
pub(crate) use cursor::{free_abandoned_cursor, free_cursor, hold_cursor};
pub use dimension::Dimension;
pub(crate) use frame::frame_size;
pub(crate) use hidden_page::HiddenPage;
pub(crate) use hierarchy::{is_within, lineage};
pub(crate) use keep_alive::keep_alive;
pub(crate) use keys::{is_typing, Keyboard};
pub(crate) use lines::OwnLines;
pub(crate) use mesh_source::MeshSources;
pub(crate) use messages::{allow_unheard, announce, subscribe, Subscriptions};
pub(crate) use phases::Phase;
pub(crate) use pose::{
    collider_pose, is_in_world_space, local_pose, pose_in_world, pose_under, set_world_pose,
    world_matrix, world_pose,
};
pub(crate) use prefetch::{prefetch, prefetch_bytes};
pub(crate) use prime::prime_physics;
pub(crate) use race_cues::{
    is_gate, is_restarter, CameraCue, GateMarker, PlatformCue, RestarterMarker,
};
pub(crate) use rotation::{angle_between, is_fragile, readable, upright, QuaternionSign};
pub(crate) use systems::{
    are_systems_prepared, begin_tick, game_time, with_system, SceneSystem, SystemContext,
};
pub(crate) use tag_search::TagSearch;
pub(crate) use teleport::{force_teleport, teleport_now};
pub(crate) use unsaved_nodes::omit_from_saves;
pub(crate) use view_pose::set_view_pose;
