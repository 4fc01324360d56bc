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
    /// For when the quality was lowered before the first frame.
    pub fn at_low_quality() -> Self {
        Self {
            quality_is_low: true,
            ..Self::default()
        }
    }

    /// Takes the seconds that a frame took to draw, and the window's size if it may be changed.
    /// A remedy comes with the seconds a frame that called for it.
    pub fn observe(
        &mut self,
        seconds: f32,
        window: Option<Vector2<f32>>,
    ) -> Option<(QualityStep, f32)> {
        self.own_size = self.own_size.or(window);
        let (count, fastest) = self.slow_run.take().unwrap_or((0, seconds));
        let (count, fastest) = (count + 1, fastest.min(seconds));
        self.slow_run = (seconds > SLOW).then_some((count, fastest));
        // Counted at the fastest, since the first frame is long anywhere: it compiles the shaders.
        self.slow_run
            .take_if(|_| count > 1 && count as f32 * fastest >= PATIENCE)?;
        if !std::mem::replace(&mut self.quality_is_low, true) {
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

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Vector2<f32> = Vector2::new(1280.0, 720.0);

    /// The remedies for these frames, in a window that never changes.
    fn remedies(
        frames: impl IntoIterator<Item = f32>,
        window: Option<Vector2<f32>>,
    ) -> Vec<QualityStep> {
        let mut monitor = FrameMonitor::default();
        let frames = frames.into_iter();
        frames
            .filter_map(|seconds| Some(monitor.observe(seconds, window)?.0))
            .collect()
    }

    /// A minute on a machine that takes `high` or `low` seconds for the whole window. Returns the
    /// time of the last remedy, and the final window and frame time.
    fn play(high: f32, low: f32) -> (f32, Vector2<f32>, f32) {
        let mut monitor = FrameMonitor::default();
        let (mut clock, mut settled, mut window, mut whole) = (0.0, 0.0, WINDOW, high);
        loop {
            let seconds = whole * window.product() / WINDOW.product();
            clock += seconds;
            match monitor.observe(seconds, Some(window)) {
                Some((QualityStep::LowerQuality, _)) => (whole, settled) = (low, clock),
                Some((QualityStep::ShrinkWindow(size), _)) => (window, settled) = (size, clock),
                None if clock > 60.0 => return (settled, window, seconds),
                None => {}
            }
        }
    }

    #[test]
    fn a_slow_start_and_hitches_change_nothing() {
        let start = [8.0, 0.3, 0.2, 0.004];
        let hitches = [0.004, 5.0, 0.004, 0.4, 0.4, 0.1].repeat(100);
        assert_eq!(remedies(start.into_iter().chain(hitches), Some(WINDOW)), []);
        assert_eq!(remedies([0.1, f32::NAN, 0.0].repeat(100), Some(WINDOW)), []);
    }

    #[test]
    fn the_window_shrinks_only_as_far_as_it_must() {
        assert_eq!(play(0.4, 0.12).1, WINDOW);
        for (high, low) in [(0.6, 0.2), (1.5, 0.5), (2.0, 0.7)] {
            let (settled, window, seconds) = play(high, low);
            assert!(
                settled < 6.0 && (0.11..=0.2).contains(&seconds),
                "{settled} {seconds}"
            );
            assert!((window.x / window.y - 16.0 / 9.0).abs() < 0.01, "{window}");
        }
        assert_eq!(play(9.0, 3.0).1, SMALLEST_WINDOW);
    }

    #[test]
    fn a_size_that_the_user_or_the_desktop_chose_is_left_alone() {
        assert_eq!(remedies([1.0; 50], None), [QualityStep::LowerQuality]);
        let refused = remedies([1.0; 50], Some(WINDOW));
        assert!(matches!(
            refused[..],
            [QualityStep::LowerQuality, QualityStep::ShrinkWindow(_)]
        ));

        let mut monitor = FrameMonitor::default();
        monitor.observe(0.01, Some(WINDOW));
        let enlarged = (0..50).filter_map(|_| monitor.observe(1.0, Some(WINDOW * 1.5)));
        assert_eq!(
            enlarged.collect::<Vec<_>>(),
            [(QualityStep::LowerQuality, 1.0)]
        );
    }
}
