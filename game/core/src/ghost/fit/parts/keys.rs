//! Decides, from each key on, between holding still, a line to a new posture, and a repeat.
//!
//! Every way is tried on each sample as it arrives. When all have failed, the one that went
//! furthest for its bytes is written, and the samples that it did not reach are tried again.

use super::bound::{PlacedPosture, WorldBound};
use super::line::{line_to, store, STORED_ERROR};
use super::nearest::{sketch, Projection, StoredSketches};
use super::repeat::{Repeat, RepeatCheck};
use crate::ghost::format::{PostureKind, PostureStep, PostureUnits, PostureWriter};
use crate::ghost::parts::Posture;
use crate::ghost::time::Nanos;

/// The most samples between two keys, which bounds the work of a tick and of finishing.
pub(super) const LONGEST_SEGMENT: usize = 48;
/// How many places among the stored postures a repeat is tried from.
const RECALLS: usize = 4;
/// A line must go this many times as far as a repeat to be worth its new posture.
const LINE_COST: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct PostureFitter {
    pub bound: WorldBound,
    pub writer: PostureWriter,
    stored: StoredSketches,
    /// The samples since the last key, and a sketch of each.
    samples: Vec<PlacedPosture>,
    sketches: Vec<Projection>,
    trial: Trial,
    /// The error at the last key, as a share of the allowance.
    key_error: f32,
    /// That of the last repeat.
    pace: f64,
    scratch: Posture,
}

/// How far each way has got.
#[derive(Clone, Debug, Default)]
struct Trial {
    tried: usize,
    /// The samples that are passed by holding still.
    held: usize,
    /// The longest line, and the samples that it passes.
    line: Option<(PostureStep, usize)>,
    line_has_failed: bool,
    repeats: Vec<Repeat>,
}

impl Trial {
    fn is_over(&self) -> bool {
        let repeats_go_on = self.repeats.iter().any(|way| way.reached == self.tried);
        self.tried == LONGEST_SEGMENT || (self.line_has_failed && !repeats_go_on)
    }
}

impl PostureFitter {
    pub fn new(bound: WorldBound, tick: Nanos, first: PlacedPosture) -> Self {
        let exponents = bound.exponents.clone();
        let mut fitter = Self {
            writer: PostureWriter::new(bound.shape, PostureUnits { tick, exponents }),
            stored: StoredSketches::default(),
            samples: Vec::new(),
            sketches: Vec::new(),
            trial: Trial::default(),
            key_error: 0.0,
            pace: 1.0,
            scratch: bound.shape.neutral(),
            bound,
        };
        fitter.push(first, true);
        fitter
    }

    pub fn push(&mut self, sample: PlacedPosture, cut: bool) {
        if cut {
            self.flush();
        }
        self.sketches.push(sketch(self.bound.features(&sample)));
        self.samples.push(sample);
        if cut {
            let step = store(&self.samples[0], self.writer.built(), &mut self.bound);
            self.write([PostureStep { cut, ..step }], 1);
        }
        self.try_waiting();
    }

    /// Writes keys up to the latest sample.
    pub fn flush(&mut self) {
        while !self.samples.is_empty() {
            self.decide();
            self.try_waiting();
        }
    }

    fn try_waiting(&mut self) {
        while self.trial.tried < self.samples.len() {
            self.try_line();
            self.try_repeats();
            self.trial.tried += 1;
            if self.trial.is_over() {
                self.decide();
            }
        }
    }

    fn try_line(&mut self) {
        let (trial, built) = (&mut self.trial, self.writer.built());
        let (sample, count) = (&self.samples[trial.tried], trial.tried + 1);
        let limit = self.key_error.max(STORED_ERROR);
        if trial.held == trial.tried && self.bound.error(&built.current, sample, limit).is_some() {
            trial.held = count;
        } else if !trial.line_has_failed && (count <= 8 || count.is_multiple_of(4)) {
            let between = self.samples[..trial.tried].iter().rev();
            match line_to(sample, between, self.key_error, built, &mut self.bound) {
                Some(step) => trial.line = Some((step, count)),
                None => trial.line_has_failed = true,
            }
        }
    }

    fn try_repeats(&mut self) {
        let (trial, built) = (&mut self.trial, self.writer.built());
        let check = &mut RepeatCheck {
            built,
            bound: &mut self.bound,
            samples: &self.samples,
            scratch: &mut self.scratch,
        };
        let sketch = &self.sketches[trial.tried];
        if trial.tried == 0 {
            let sources = self.stored.nearest(sketch, RECALLS).into_iter();
            let recalls = sources.filter_map(|source| Repeat::recalling(source, self.pace, check));
            trial
                .repeats
                .push(Repeat::onward(built.last_key(), self.pace));
            trial.repeats.extend(recalls);
        }
        for repeat in &mut trial.repeats {
            if repeat.reached == trial.tried {
                repeat.extend(sketch, &self.stored, check);
            }
        }
    }

    /// Writes at least one key. The first sample is always held or reached by a line.
    fn decide(&mut self) {
        let (trial, built) = (std::mem::take(&mut self.trial), self.writer.built());
        let (plain, plain_reach) = trial.line.unwrap_or_else(|| {
            let (gap, _) = built.gap(built.last_key().time, self.samples[trial.held - 1].time);
            (PostureStep::new(PostureKind::Hold, gap, 0), trial.held)
        });
        let is_better = |reach: usize| match plain.kind {
            PostureKind::Hold => reach > plain_reach,
            _ => reach * LINE_COST >= plain_reach && reach > trial.held,
        };
        // Of equals the first is taken, which needs no recall.
        let furthest = trial
            .repeats
            .into_iter()
            .rev()
            .max_by_key(|way| way.reached);
        if let Some(repeat) = furthest.filter(|way| is_better(way.reached)) {
            self.pace = repeat.pace;
            let (steps, reach) = repeat.into_steps(&mut RepeatCheck {
                built,
                bound: &mut self.bound,
                samples: &self.samples,
                scratch: &mut self.scratch,
            });
            if is_better(reach) {
                return self.write(steps, reach);
            }
        }
        self.write([plain], plain_reach);
    }

    /// Writes keys that end on the last of the first `reach` samples.
    fn write(&mut self, steps: impl IntoIterator<Item = PostureStep>, reach: usize) {
        for step in steps {
            let is_new = step.kind == PostureKind::New;
            self.writer.write(step);
            if is_new {
                let time = self.writer.built().last_key().time;
                self.stored.push(time, self.sketches[reach - 1]);
            }
        }
        let (shown, sample) = (&self.writer.built().current, &self.samples[reach - 1]);
        self.key_error = self.bound.error(shown, sample, 1.0).unwrap_or(1.0);
        self.samples.drain(..reach);
        self.sketches.drain(..reach);
    }
}
