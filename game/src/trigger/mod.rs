//! [`Trigger`], its settings and its messages.

mod actions;
mod bodies;
mod conditions;
mod messages;
mod problems;
mod progress;
mod respawn;
mod script;
mod settings;
mod state;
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
