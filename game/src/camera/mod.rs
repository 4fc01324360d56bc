//! [`CameraMovement`], a follow camera that climbs over obstacles, and [`CameraZone`], which
//! changes its shot, with their settings and messages.
#![doc = include_str!("rules.md")]

mod bounds;
mod commands;
mod debug;
mod drawing;
mod fade;
mod framing_settings;
mod home;
mod input;
mod lens;
mod messages;
mod obstacles;
mod orders;
mod overwritten;
pub(crate) mod preview;
mod problems;
mod race;
mod script;
mod settings;
mod shots;
mod state;
mod target;
mod targets;
mod zone;
mod zone_settings;

pub(crate) use drawing::running_cameras;
pub(crate) use fade::FadedSurfaces;
pub use framing_settings::{
    BoundsBox, BoundsNode, CameraBounds, GroupFit, GroupSettings, LensSettings,
};
pub use messages::{CameraCommand, CameraEvent};
pub use script::CameraMovement;
pub use settings::{
    AimMode, AimSettings, AvoidFirst, FollowSettings, HeadingFrame, ObstacleSettings, OffsetFrame,
    OrbitMouse, OrbitSettings, TravelFrame,
};
pub use zone::CameraZone;
pub use zone_settings::{ViewNode, ViewOffset, ZoneBounds, ZoneView};

use crate::inspector::Editors;

pub(crate) fn register_editors(editors: &Editors) {
    editors
        .group::<FollowSettings>()
        .choice::<OffsetFrame>()
        .group::<HeadingFrame>()
        .group::<TravelFrame>()
        .group::<AimSettings>()
        .group::<ObstacleSettings>()
        .choice::<AvoidFirst>()
        .group::<OrbitSettings>()
        .choice::<OrbitMouse>()
        .choice::<AimMode>()
        .choice::<CameraBounds>()
        .group::<BoundsBox>()
        .group::<BoundsNode>()
        .group::<LensSettings>()
        .group::<GroupSettings>()
        .choice::<GroupFit>()
        .choice::<ZoneView>()
        .group::<ViewOffset>()
        .group::<ViewNode>()
        .choice::<ZoneBounds>();
}
