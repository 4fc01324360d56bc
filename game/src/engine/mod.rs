//! Every work-around for Fyrox 1.0.1, one to a file, so that an engine upgrade deletes files.

mod activity;
mod cast;
mod changed_default;
mod character_body;
mod cursor;
mod detached_sound;
mod dimension;
mod drawn_transform;
mod early_bodies;
mod first_step;
mod frame;
mod freeze;
mod hidden_page;
mod hierarchy;
mod hot_reload;
mod keep_alive;
mod lines;
mod mesh_source;
mod messages;
mod moved_parent;
mod overlap;
mod pending_velocity;
mod phases;
mod physics;
mod physics_switch;
mod pose;
mod preview;
mod render_pass;
mod rotation;
mod run_first;
mod solver_groups;
mod stale_contacts;
mod step_meter;
mod teleport;
mod unsaved;
mod unsaved_nodes;
mod unsaved_visibility;
mod view_pose;
mod wake;

pub(crate) use activity::NodeActivity;
pub(crate) use cast::{cast_ray, cast_ray_2d, cast_shape};
pub(crate) use changed_default::visit_fallback;
pub(crate) use character_body::{
    body_gravity, cast_ray_from_body, is_bouncy, prepare_character, sweep_body,
};
pub(crate) use cursor::{free_abandoned_cursor, free_cursor, hold_cursor};
pub(crate) use detached_sound::finish_detached;
pub use dimension::Dimension;
pub(crate) use drawn_transform::{is_skinned, set_drawn_transform};
pub(crate) use early_bodies::create_bodies_early;
pub(crate) use first_step::pose_before_step;
pub(crate) use frame::frame_size;
pub(crate) use freeze::Freeze;
pub(crate) use hidden_page::HiddenPage;
pub(crate) use hierarchy::{is_enabled_now, is_within, lineage};
pub(crate) use hot_reload::rebuild_for_hot_reload;
pub(crate) use keep_alive::keep_alive;
pub(crate) use lines::OwnLines;
pub(crate) use mesh_source::MeshSources;
pub(crate) use messages::{allow_unheard, announce, subscribe};
pub(crate) use moved_parent::cache_pose_quietly;
pub(crate) use overlap::{bodies_near_box, stepped_colliders, ColliderBounds};
pub(crate) use pending_velocity::is_velocity_pending;
pub(crate) use phases::Phase;
pub(crate) use physics::{Body, Contact, Physics, Primitive, Solid, Sweep, Touch};
pub(crate) use pose::{
    collider_pose, is_in_world_space, local_pose, local_position, pose_in_world, pose_under,
    world_matrix, world_position,
};
pub use pose::{set_world_pose, world_pose};
pub(crate) use preview::PhysicsPreview;
pub(crate) use render_pass::keep_render_pass;
pub use rotation::upright;
pub(crate) use rotation::{angle_between, is_fragile, readable, QuaternionSign};
pub(crate) use run_first::{put_our_plugin_first, restart_script};
pub(crate) use solver_groups::{set_solver_groups, solver_groups};
pub(crate) use stale_contacts::refresh_contacts;
pub(crate) use step_meter::StepMeter;
pub(crate) use teleport::{force_teleport, teleport_now};
pub(crate) use unsaved::omit_script_slot;
pub(crate) use unsaved_nodes::omit_from_saves;
pub(crate) use unsaved_visibility::{hide_unsaved, reveal, Hidden};
pub(crate) use view_pose::set_view_pose;
pub(crate) use wake::wake;
