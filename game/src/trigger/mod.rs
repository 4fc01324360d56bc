//! [`Trigger`], its settings and its messages.

mod actions;
mod conditions;
mod effects;
mod laps;
mod launch;
mod level;
mod messages;
mod next_scene;
mod plates;
mod problems;
mod progress;
mod respawn;
mod scene_scripts;
mod script;
mod settings;
mod shots;
mod sounds;
mod state;
mod switches;
mod travel;
mod volume;

pub use effects::{Action, Effect};
pub use messages::{TriggerCommand, TriggerEvent};
pub(crate) use next_scene::SceneLoads;
pub use script::Trigger;
pub use settings::{CameraCondition, PlatformCondition, PlayerCondition, RaceCondition, When};

pub(crate) fn register_editors(editors: &crate::inspector::Editors) {
    editors
        .choice::<When>()
        .choice::<PlatformCondition>()
        .choice::<RaceCondition>()
        .choice::<CameraCondition>()
        .choice::<PlayerCondition>()
        .choice::<Effect>()
        .group::<Action>()
        .list::<Action>();
}
