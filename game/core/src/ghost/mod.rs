//! Recordings and the ghost file.
