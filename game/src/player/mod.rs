//! [`PlayerController`], its settings and its messages.

mod appearance;
mod body;
mod messages;
mod problems;
mod script;
mod settings;
mod state;
mod steering;

pub use messages::{PlayerCommand, PlayerEvent};
pub use script::PlayerController;
pub use settings::{ClipSettings, KeySettings};

pub(crate) fn register_editors(editors: &crate::inspector::Editors) {
    editors.group::<KeySettings>().group::<ClipSettings>();
}
