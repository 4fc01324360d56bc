//! [`CameraMovement`], a follow camera that climbs over obstacles, with its settings and messages.

mod debug;
mod home;
mod input;
mod messages;
mod obstacles;
mod preview;
mod problems;
mod script;
mod settings;
mod stand_in;
mod state;
mod target;

pub use messages::{CameraCommand, CameraEvent};
pub use motionkit_core::camera::{Survey, TriedPlace};
#[doc(hidden)]
pub use obstacles::ObstacleCache;
pub use preview::CameraPreview;
pub use script::CameraMovement;
pub use settings::{
    AimSettings, AvoidFirst, FollowSettings, HeadingFrame, ObstacleSettings, OffsetFrame,
    OrbitMouse, OrbitSettings, TravelFrame,
};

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
        .choice::<OrbitMouse>();
}
