//! What `ghost compare` measures, for its table and its plot.

use motionkit_core::ghost::Ghost;

/// A ghost and what to call it.
pub struct Run {
    pub label: String,
    pub ghost: Ghost,
}

/// At `time` on B's clock, B was `gap` seconds behind A.
#[derive(Clone, Copy)]
pub struct Reading {
    pub time: f64,
    pub gap: f64,
}
