//! A playhead in terms that outlive its route: for saved games, and for changes of settings.

use super::timetable::PathPosition;

/// What a playhead is doing and where, whatever the speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub(super) task: u8,
    pub(super) paused: bool,
    pub(super) reversed: bool,
    pub(super) spot: PathPosition,
    pub(super) clock: f64,
    pub(super) spin_angle: f64,
    /// Where a trip began, is and ends.
    pub(super) trip: [f64; 3],
    pub(super) flying_start: bool,
    /// Where a trip that is backing off will go next.
    pub(super) retry: Option<f64>,
}

impl Bookmark {
    /// The form that is saved. Later versions only append to it.
    pub fn to_numbers(&self) -> Vec<f64> {
        let [from, at, to] = self.trip;
        vec![
            self.task.into(),
            self.paused.into(),
            self.reversed.into(),
            self.spot.station,
            self.spot.forward.into(),
            self.spot.wait_left,
            self.clock,
            self.spin_angle,
            from,
            at,
            to,
            self.flying_start.into(),
            self.retry.is_some().into(),
            self.retry.unwrap_or_default(),
        ]
    }

    /// Reads the saved form. A number that is missing or not finite counts as zero.
    pub fn from_numbers(numbers: &[f64]) -> Self {
        let number = |index: usize| {
            let finite = numbers.get(index).filter(|value| value.is_finite());
            finite.copied().unwrap_or_default()
        };
        let flag = |index: usize| number(index) != 0.0;
        Self {
            task: number(0) as u8,
            paused: flag(1),
            reversed: flag(2),
            spot: PathPosition {
                station: number(3),
                forward: flag(4),
                wait_left: number(5).max(0.0),
            },
            clock: number(6),
            spin_angle: number(7),
            trip: [number(8), number(9), number(10)],
            flying_start: flag(11),
            retry: flag(12).then(|| number(13)),
        }
    }
}
