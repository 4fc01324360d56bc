//! Takes a sample of every part each tick. Until one differs from the first, it only compares them.

use super::keys::{PostureFitter, LONGEST_SEGMENT};
use super::metric::{ErrorMetric, PlacedPosture};
use crate::ghost::fit::tick;
use crate::ghost::format::{finish_parts, AppearanceWriter};
use crate::ghost::limits::MAX_PART_VALUE;
use crate::ghost::parts::{Appearance, MovingParts, Part, PartBox, PartsSample, Posture};
use crate::ghost::record_error::RecordError;
use crate::ghost::text::label;
use crate::ghost::time::{Nanos, SHORTEST_TICK, SNAP};
use std::collections::VecDeque;

/// The share of the tolerance that the root's position gets, and again its rotation.
pub(in crate::ghost) const ROOT_SHARE: f32 = 0.2;
/// What is left for the parts, less a little for rounding.
const PARTS_SHARE: f32 = 0.59;
/// Metres. Rounding along a chain of 32-bit transforms comes near this.
const LEAST_TOLERANCE: f32 = 1e-4;

#[derive(Clone, Debug)]
pub(in crate::ghost) struct PartsRecorder {
    tolerance: f32,
    parts: Vec<Part>,
    /// Places the samples; the fitter has a copy.
    metric: ErrorMetric,
    first: PlacedPosture,
    /// The last valid value of each part, and the time of the last sample.
    latest: PartsSample,
    latest_time: Nanos,
    first_times: Vec<Nanos>,
    /// Samples wait here until the root shows whether they are cuts.
    waiting: VecDeque<PlacedPosture>,
    appearances: AppearanceWriter,
    /// `None` until something changes.
    fitter: Option<Box<PostureFitter>>,
    is_full: bool,
}

impl PartsRecorder {
    /// `parts` must be in order and within the limits.
    pub fn new(
        mut parts: Vec<Part>,
        boxes: &[PartBox],
        tolerance: f32,
        time: Nanos,
        sample: &PartsSample,
    ) -> Self {
        for part in &mut parts {
            for name in part.numbers.iter_mut().chain([&mut part.name]) {
                *name = label(name);
            }
        }
        let tolerance = tolerance.max(LEAST_TOLERANCE);
        let mut latest = PartsSample {
            transforms: vec![Default::default(); parts.len()],
            appearances: vec![Appearance::default(); parts.len()],
            numbers: vec![0.0; parts.iter().map(|part| part.numbers.len()).sum()],
        };
        copy_valid_values(&mut latest, sample);
        let values = posture_of(&latest);
        let metric = ErrorMetric::new(&parts, boxes, tolerance * PARTS_SHARE, &values);
        let mut appearances = AppearanceWriter::new(parts.len());
        appearances.write(0, &latest.appearances);
        Self {
            tolerance,
            parts,
            first: metric.place(time, values),
            metric,
            latest,
            latest_time: time,
            first_times: vec![time],
            waiting: VecDeque::new(),
            appearances,
            fitter: None,
            is_full: false,
        }
    }

    pub fn tolerance(&self) -> f32 {
        self.tolerance
    }

    pub fn has_changed(&self) -> bool {
        self.fitter.is_some()
    }

    /// How far from the root the parts reach at first, and in the samples that are waiting.
    pub fn reach(&self) -> f32 {
        let samples = self.waiting.iter().chain([&self.first]);
        let reaches = samples.map(|sample| self.metric.reach(sample));
        reaches.fold(0.0, f32::max)
    }

    pub fn byte_count(&self) -> usize {
        let postures = self.fitter.as_ref().map(|f| f.writer.byte_count());
        postures.unwrap_or(0) + self.appearances.byte_count()
    }

    pub fn push(&mut self, time: Nanos, sample: &PartsSample) -> Result<(), RecordError> {
        if self.is_full {
            return Err(RecordError::PartsFull);
        } else if time < self.latest_time + 2 * SHORTEST_TICK {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.latest_time, time);
        if !self.has_changed() && self.first_times.len() < tick::SAMPLES_NEEDED {
            self.first_times.push(time);
        }
        if !self.has_changed() && *sample == self.latest {
            return Ok(());
        }
        let is_valid = copy_valid_values(&mut self.latest, sample);
        let fitter = self.fitter.get_or_insert_with(|| {
            let tick = tick::estimate(&self.first_times);
            if before > self.first.time {
                let mut still = self.first.clone();
                still.time = before;
                self.waiting.push_back(still);
            }
            Box::new(PostureFitter::new(
                self.metric.clone(),
                tick,
                self.first.clone(),
            ))
        });
        self.appearances.write(time, &self.latest.appearances);
        let placed = self.metric.place(time, posture_of(&self.latest));
        self.waiting.push_back(placed);
        let undecided = LONGEST_SEGMENT + self.waiting.len() + 1;
        self.is_full = fitter.writer.is_full(undecided) || self.appearances.is_full(1);
        is_valid.then_some(()).ok_or(RecordError::BadPart)
    }

    /// Fits the samples up to a tick of the root, which is known by now to be a `cut` or not.
    pub fn fit_until(&mut self, time: Nanos, cut: bool) {
        let Some(fitter) = &mut self.fitter else {
            return;
        };
        while let Some(sample) = self.waiting.pop_front_if(|next| next.time <= time + SNAP) {
            let cut = cut && sample.time >= time - SNAP;
            fitter.push(sample, cut);
        }
    }

    /// `None` if nothing has changed. The first sample past the end shapes the last segment.
    pub fn finish(mut self) -> Option<MovingParts> {
        let mut fitter = self.fitter?;
        if let Some(beyond) = self.waiting.pop_front() {
            fitter.push(beyond, false);
        }
        fitter.flush();
        let tolerance = self.tolerance;
        let parts = self.parts;
        Some(finish_parts(
            tolerance,
            parts,
            self.appearances,
            fitter.writer,
        ))
    }
}

fn posture_of(sample: &PartsSample) -> Posture {
    let mut values = Vec::with_capacity(10 * sample.transforms.len() + sample.numbers.len());
    values.extend(sample.transforms.iter().flat_map(|local| local.to_values()));
    values.extend(&sample.numbers);
    values.into()
}

/// Copies all that is finite and within the limits. Returns whether that was everything.
fn copy_valid_values(latest: &mut PartsSample, sample: &PartsSample) -> bool {
    fn take<T: Copy>(latest: &mut [T], sample: &[T], is_valid: impl Fn(&T) -> bool) -> bool {
        let pairs = latest
            .iter_mut()
            .zip(sample)
            .filter(|pair| is_valid(pair.1));
        let mut taken = 0;
        for (latest, value) in pairs {
            *latest = *value;
            taken += 1;
        }
        taken == sample.len()
    }
    let in_range = |value: &f32| value.abs() <= MAX_PART_VALUE;
    take(&mut latest.transforms, &sample.transforms, |local| {
        local.to_values().iter().all(in_range)
            && (0.8..1.2).contains(&local.rotation.norm_squared())
    }) & take(&mut latest.appearances, &sample.appearances, |appearance| {
        (appearance.sprite).is_none_or(|frame| frame.rectangle.iter().all(in_range))
    }) & take(&mut latest.numbers, &sample.numbers, in_range)
}
