//! The samples' plugin: the controls on screen, and a pause key. A game that adopts motionkit does
//! not need this module. [`Marble`] and [`Rules`] are for scenes and programs of version 0.1; a new
//! scene uses [`PlayerController`](crate::PlayerController) and [`Trigger`](crate::Trigger).

mod game;
mod labels;
mod marble;
mod rules;
#[doc(hidden)]
pub mod scene_loading;
#[doc(hidden)]
pub mod slow_frames;
mod steering_keys;

pub use game::{register, Game};
pub use marble::{Marble, MarbleCommand};
pub use rules::Rules;
