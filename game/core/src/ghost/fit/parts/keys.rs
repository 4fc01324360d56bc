//! Decides, from each key on, between holding still, a line to a new posture, and a repeat.
//!
//! Every candidate is tried on each sample as it arrives. When all have failed, the one that went
//! furthest for its bytes is written, and the samples that it did not reach are tried again.

use super::line::{line_to, store, STORED_ERROR};
use super::metric::{ErrorMetric, PlacedPosture};
use super::nearest::{project, Projection, ProjectionIndex};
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
    pub metric: ErrorMetric,
    pub writer: PostureWriter,
    stored: ProjectionIndex,
    /// The samples since the last key, and a projection of each.
    samples: Vec<PlacedPosture>,
    projections: Vec<Projection>,
    progress: Progress,
    /// The error at the last key, as a share of the allowance.
    key_error: f32,
    /// The pace of the last repeat.
    pace: f64,
    scratch: Posture,
}

/// How far each candidate has got.
#[derive(Clone, Debug, Default)]
struct Progress {
    tried: usize,
    /// The samples that are passed by holding still.
    held: usize,
    /// The longest line, and the samples that it passes.
    line: Option<(PostureStep, usize)>,
    line_has_failed: bool,
    repeats: Vec<Repeat>,
}

impl Progress {
    fn is_over(&self) -> bool {
        let repeats_go_on = self
            .repeats
            .iter()
            .any(|candidate| candidate.reached == self.tried);
        self.tried == LONGEST_SEGMENT || (self.line_has_failed && !repeats_go_on)
    }
}

impl PostureFitter {
    pub fn new(metric: ErrorMetric, tick: Nanos, first: PlacedPosture) -> Self {
        let exponents = metric.exponents.clone();
        let mut fitter = Self {
            writer: PostureWriter::new(metric.shape, PostureUnits { tick, exponents }),
            stored: ProjectionIndex::default(),
            samples: Vec::new(),
            projections: Vec::new(),
            progress: Progress::default(),
            key_error: 0.0,
            pace: 1.0,
            scratch: metric.shape.neutral(),
            metric,
        };
        fitter.push(first, true);
        fitter
    }

    pub fn push(&mut self, sample: PlacedPosture, cut: bool) {
        if cut {
            self.flush();
        }
        self.projections
            .push(project(self.metric.features(&sample)));
        self.samples.push(sample);
        if cut {
            let step = store(&self.samples[0], self.writer.built(), &mut self.metric);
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
        while self.progress.tried < self.samples.len() {
            self.try_line();
            self.try_repeats();
            self.progress.tried += 1;
            if self.progress.is_over() {
                self.decide();
            }
        }
    }

    fn try_line(&mut self) {
        let progress = &mut self.progress;
        let built = self.writer.built();
        let sample = &self.samples[progress.tried];
        let count = progress.tried + 1;
        let limit = self.key_error.max(STORED_ERROR);
        if progress.held == progress.tried
            && self.metric.error(&built.current, sample, limit).is_some()
        {
            progress.held = count;
        } else if !progress.line_has_failed && (count <= 8 || count.is_multiple_of(4)) {
            let between = self.samples[..progress.tried].iter().rev();
            match line_to(sample, between, self.key_error, built, &mut self.metric) {
                Some(step) => progress.line = Some((step, count)),
                None => progress.line_has_failed = true,
            }
        }
    }

    fn try_repeats(&mut self) {
        let progress = &mut self.progress;
        let built = self.writer.built();
        let check = &mut RepeatCheck {
            built,
            metric: &mut self.metric,
            samples: &self.samples,
            scratch: &mut self.scratch,
        };
        let projection = &self.projections[progress.tried];
        if progress.tried == 0 {
            let sources = self.stored.nearest(projection, RECALLS).into_iter();
            let recalls = sources.filter_map(|source| Repeat::recalling(source, self.pace, check));
            progress
                .repeats
                .push(Repeat::onward(built.last_key(), self.pace));
            progress.repeats.extend(recalls);
        }
        for repeat in &mut progress.repeats {
            if repeat.reached == progress.tried {
                repeat.extend(projection, &self.stored, check);
            }
        }
    }

    /// Writes at least one key. The first sample is always held or reached by a line.
    fn decide(&mut self) {
        let progress = std::mem::take(&mut self.progress);
        let built = self.writer.built();
        let (plain, plain_reach) = progress.line.unwrap_or_else(|| {
            let (gap, _) = built.gap(built.last_key().time, self.samples[progress.held - 1].time);
            (PostureStep::new(PostureKind::Hold, gap, 0), progress.held)
        });
        let is_better = |reach: usize| match plain.kind {
            PostureKind::Hold => reach > plain_reach,
            _ => reach * LINE_COST >= plain_reach && reach > progress.held,
        };
        // Of repeats that reach equally far, the first wins, since it needs no recall.
        let furthest = progress
            .repeats
            .into_iter()
            .rev()
            .max_by_key(|candidate| candidate.reached);
        if let Some(repeat) = furthest.filter(|candidate| is_better(candidate.reached)) {
            self.pace = repeat.pace;
            let (steps, reach) = repeat.into_steps(&mut RepeatCheck {
                built,
                metric: &mut self.metric,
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
                self.stored.push(time, self.projections[reach - 1]);
            }
        }
        let shown = &self.writer.built().current;
        let sample = &self.samples[reach - 1];
        self.key_error = self.metric.error(shown, sample, 1.0).unwrap_or(1.0);
        self.samples.drain(..reach);
        self.projections.drain(..reach);
    }
}
