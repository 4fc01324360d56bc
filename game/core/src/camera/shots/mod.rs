//! Stage 2: which shots are in use, and how far each has taken over.

mod bounds;
mod detour;
mod stack;
mod zones;

pub(super) use bounds::ShotBounds;
pub use stack::{FixedView, Shot, ShotStack};
pub use zones::{ZoneChoice, ZoneReading};
