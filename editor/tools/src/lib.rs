//! Editor tools for motionkit.
