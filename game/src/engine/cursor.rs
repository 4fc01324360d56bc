//! Holds the mouse cursor for a script.
//!
//! A script is not told when it is disabled or its scene is unloaded. So a hold must be renewed on
//! every tick, and the plugin ends one that was not.

use fyrox::{engine::GraphicsContext, window::CursorGrabMode};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

// A process has one cursor.
static IS_HELD: AtomicBool = AtomicBool::new(false);
static IS_RENEWED: AtomicBool = AtomicBool::new(false);

/// Hides the cursor and keeps it in the window, for this tick.
pub(crate) fn hold_cursor(graphics: &GraphicsContext) {
    IS_RENEWED.store(true, Relaxed);
    if IS_HELD.load(Relaxed) {
        return;
    }
    if let GraphicsContext::Initialized(context) = graphics {
        // Each system has one of the two modes. Both fail until the window is on screen.
        let is_held = [CursorGrabMode::Locked, CursorGrabMode::Confined]
            .into_iter()
            .any(|mode| context.window.set_cursor_grab(mode).is_ok());
        context.window.set_cursor_visible(!is_held);
        IS_HELD.store(is_held, Relaxed);
    }
}

/// Ends a hold, if there is one.
pub(crate) fn free_cursor(graphics: &GraphicsContext) {
    if !IS_HELD.swap(false, Relaxed) {
        return;
    }
    if let GraphicsContext::Initialized(context) = graphics {
        // Releasing fails only where nothing could be held.
        let _ = context.window.set_cursor_grab(CursorGrabMode::None);
        context.window.set_cursor_visible(true);
    }
}

/// Ends a hold that no script has renewed. Call it once a tick.
pub(crate) fn free_abandoned_cursor(graphics: &GraphicsContext) {
    if !IS_RENEWED.swap(false, Relaxed) {
        free_cursor(graphics);
    }
}
