//! What a whole race does to the scene. The session decides when.

mod director;
mod platform_tracks;
mod start;

pub(super) use director::RaceDirector;
pub(super) use start::StartPlace;
