//! Paths and their timing.
