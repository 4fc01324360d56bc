//! Recording, the ghost file and the gap, without the engine.

mod bound;
mod damage;
mod files;
mod frozen;
mod gap;
mod keys;
mod motions;
mod playback;
