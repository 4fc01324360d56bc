//! [`Trigger`], its settings and its messages.

mod actions;
mod conditions;
mod laps;
mod level;
mod messages;
mod plates;
mod problems;
mod progress;
mod respawn;
mod scene_scripts;
mod script;
mod settings;
mod sounds;
mod state;
mod switches;
mod travel;
mod volume;

pub use messages::{TriggerCommand, TriggerEvent};
pub use script::Trigger;
pub use settings::{Action, CameraCondition, Effect, PlatformCondition, RaceCondition, When};

pub(crate) fn register_editors(editors: &crate::inspector::Editors) {
    editors
        .choice::<When>()
        .choice::<PlatformCondition>()
        .choice::<RaceCondition>()
        .choice::<CameraCondition>()
        .choice::<Effect>()
        .group::<Action>()
        .list::<Action>();
}
