//! [`MovingPlatform`], its settings and its messages.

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
pub(crate) use system::carried_velocity;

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
