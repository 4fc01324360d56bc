//! [`MovingPlatform`], its settings and its messages. The manual has the recipes; these are the exact rules.
//!
//! # What can be a platform
//!
//! | The script is on | Result |
//! |---|---|
//! | A 3D or 2D rigid body | It is made `KinematicPositionBased` where it was placed, with a note in the log. A 2D platform keeps its Z and turns only about Z. |
//! | A plain node with bodies below it | Those bodies are made kinematic, and carry riders. They may come and go in mid-game. |
//! | A plain node or mesh with no body | It moves, and takes `riders.attached` with it. |
//!
//! - The path follows the platform's parents as they move, turn or scale, and a teleport such as a
//!   floating origin makes. Riders that are moved with it in the same tick stay aboard.
//! - A platform may start away from where it was placed. The bodies that were placed on it go along,
//!   unless they have other ground just below them. One made in mid-game waits two ticks for its
//!   colliders, and goes alone.
//! - A saved game resumes where it was, riders included. A copy that is put somewhere else starts afresh.
//! - While the game runs, the scene's root has one more script, which keeps the clock and carries
//!   riders. A saved game loads without it.
//! - A long tick sends `WaypointReached` for each waypoint, in order, for up to 1,024 cycles.
//!
//! # Who rides
//!
//! - The slope must be under about 53°. Touching the side does not count. A body that stands on two
//!   things is carried by the one more directly under its centre.
//! - Where a deck is level with firm ground, the ground holds whoever stands on both, unless the deck rises.
//! - A rider whose rotation is locked turns only about the vertical. Bodies below it, such as hit
//!   boxes, keep their places on it.
//! - A kinematic body boards when it moves by itself, or when it or the platform has just appeared. One
//!   that only goes up and down must touch the deck, unless it is a ball or a capsule. So a door stays
//!   as a ferry passes under it.
//! - Sensors do not ride, nor do bodies whose collision or solver groups let them fall through the deck.
//! - Joined dynamic bodies, such as a chassis and its wheels, ride together once any of them stands on
//!   the deck, unless one is also joined to the level or to the platform.
//! - A jump keeps the deck's motion until the body lands, is teleported, has its fall stopped by the
//!   game, or has been in the air for 4 s.
//! - A character that writes its transform during a pause is shown one step of the deck ahead, so it
//!   can walk that far into a wall until the game resumes.
//!
//! # Crushing
//!
//! Before each step a platform checks that the bodies in its way have somewhere to go, through any
//! row or heap of others. A surface that is turned more than 45° from the push deflects a body, and
//! blocks nothing unless a second one wedges it. After [`OnCrush::Reverse`], a platform that was on its
//! way home, or answering a `GoTo`, tries again. A cone or a convex collider counts as the cylinder or
//! box around it. A deck that is a height field, a tile map or a 2D mesh notices a body only on touching it.
//!
//! # One-way decks
//!
//! The top is the most upward face of the box round each collider. The deck borrows a solver group that
//! no collider of the game singles out. While a body passes, that group changes on the deck and on the
//! bodies within about a metre, and is then put back, in a saved game too. Collision groups are never
//! changed, so rays still hit the deck.
//!
//! # Laps
//!
//! | As a lap begins, a platform with `restart_with_lap` has | It |
//! |---|---|
//! | No rider | Jumps to its start. |
//! | The racer aboard, or in mid-jump from it | Carries on. |
//! | Only other riders | Never jumps. With [`Start::AtOnce`] it waits, or goes at twice its speed, until it is in step. With [`Start::OnMessage`] it travels home. |
//! | A trigger holding it open | Stays as it is. |
//!
//! Retry puts every platform back as the race found it: its place, its orders and any `SetSpeed`.

mod attached;
mod commands;
mod crush;
mod deck;
mod messages;
mod nesting;
mod one_way;
mod outside_moves;
mod path_follower;
mod path_frame;
mod path_lines;
mod path_source;
mod problems;
mod running;
mod saved;
mod script;
mod settings;
mod start_rule;
mod state;
mod system;

pub(crate) use deck::hold_decks;
pub use messages::{PlatformCommand, PlatformEvent};
pub use motionkit_core::platform::Route;
pub(crate) use one_way::drop_through;
pub use script::MovingPlatform;
pub use settings::{
    AlongPath, AtEnd, Facing, FromWaypoints, OnCrush, OnLeave, PathSettings, RiderSettings,
    RotationSettings, Start, TimingSettings, Waypoint, WhenRidden,
};
pub(crate) use system::{carried_velocity, carrier_of};

use crate::inspector::Editors;
use fyrox::{
    core::pool::Handle,
    scene::{collider::BitMask, node::Node},
};

pub(crate) fn register_editors(editors: &Editors) {
    editors
        .one_line::<Waypoint>()
        .list::<Waypoint>()
        .group::<PathSettings>()
        .group::<TimingSettings>()
        .choice::<Start>()
        .group::<WhenRidden>()
        .choice::<AtEnd>()
        .group::<RotationSettings>()
        .choice::<Facing>()
        .group::<AlongPath>()
        .group::<FromWaypoints>()
        .group::<RiderSettings>()
        .inheritable::<BitMask>()
        .choice::<OnLeave>()
        .choice::<OnCrush>()
        .list::<Handle<Node>>();
}
