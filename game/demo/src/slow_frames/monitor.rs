//! Decides from frame times when to give up some quality.

use fyrox::core::algebra::Vector2;

/// A frame that takes this many seconds to draw is slow.
const SLOW: f32 = 0.18;
/// A smaller window is sized for frames of this many seconds, well clear of slow ones.
const TARGET: f32 = 0.12;
/// Slow frames must follow each other for this many seconds, so that a hitch changes nothing.
const PATIENCE: f32 = 1.0;
/// In logical pixels. The HUD needs this much.
const SMALLEST_WINDOW: Vector2<f32> = Vector2::new(480.0, 270.0);

/// What to do about slow frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QualityStep {
    /// Turn effects off.
    LowerQuality,
    /// Ask for this size, in logical pixels.
    ShrinkWindow(Vector2<f32>),
}

/// Lowers the quality first, and shrinks the window only if that is not enough.
#[derive(Debug, Default)]
pub struct FrameMonitor {
    /// How many slow frames have come in a row, and the seconds of the fastest.
    slow_run: Option<(u32, f32)>,
    quality_is_low: bool,
    /// The window's first size, or the last that was asked for. Any other is the user's choice.
    own_size: Option<Vector2<f32>>,
}

impl FrameMonitor {
    /// Takes the seconds that a frame took to draw, and the window's size if it may be changed.
    /// Returns a remedy, if one is due, and the frame time that called for it.
    pub fn observe(
        &mut self,
        seconds: f32,
        window: Option<Vector2<f32>>,
    ) -> Option<(QualityStep, f32)> {
        self.own_size = self.own_size.or(window);
        let (count, fastest) = self.slow_run.take().unwrap_or((0, seconds));
        let is_slow = seconds > SLOW;
        if !is_slow {
            return None;
        }
        let count = count + 1;
        let fastest = fastest.min(seconds);
        // The run is timed by its fastest frame: the first is long anywhere, as it compiles shaders.
        if count < 2 || (count as f32) * fastest < PATIENCE {
            self.slow_run = Some((count, fastest));
            return None;
        }
        if !self.quality_is_low {
            self.quality_is_low = true;
            return Some((QualityStep::LowerQuality, fastest));
        }
        let size =
            window.filter(|size| self.own_size.is_some_and(|own| (own - size).amax() < 2.0))?;
        // Nearly all of a frame's time is in proportion to its pixels.
        let scale = (TARGET / fastest)
            .sqrt()
            .max(SMALLEST_WINDOW.component_div(&size).max());
        if scale > 0.99 {
            return None;
        }
        let smaller = (size * scale).map(f32::round);
        self.own_size = Some(smaller);
        Some((QualityStep::ShrinkWindow(smaller), fastest))
    }
}
