//! Recording, the ghost file and the gap, without the engine.

mod bound;
mod codes;
mod damage;
mod figure;
mod files;
mod frozen;
mod frozen_parts;
mod gap;
mod keys;
mod motions;
mod parts;
mod playback;
mod saved_files;
mod saved_texts;
mod store;
