//! [`PlayerController`], its settings and its messages.

mod animation;
mod body;
mod clips;
mod facing;
mod messages;
pub(crate) mod move_input;
mod problems;
mod script;
mod settings;
mod sprite;
mod state;
mod steering;
mod surroundings;
mod view_steering;

#[doc(hidden)]
pub use body::standing_room;
pub use messages::{PlayerCommand, PlayerEvent};
pub use script::PlayerController;
pub use settings::{ClipSettings, KeySettings, SpriteSettings};

pub(crate) fn register_editors(editors: &crate::inspector::Editors) {
    editors
        .choice::<crate::world::Pad>()
        .group::<KeySettings>()
        .group::<ClipSettings>()
        .group::<SpriteSettings>();
}
