//! A timeline of postures as coded bytes, and back.

use super::error::FormatError;
use super::posture_model::{PostureKind, PostureModel, PostureStep};
use super::range::{RangeReader, RangeWriter};
use super::read::DecodeLimits;
use crate::ghost::limits::{MAX_PART_VALUE, MAX_POSTURE_KEYS, MAX_POSTURE_VALUES};
use crate::ghost::parts::{
    Posture, PostureKey, PostureShape, PostureTransition, Timeline, TRANSFORM_VALUES,
};
use crate::ghost::time::{Nanos, LONGEST, SNAP};
use crate::ghost::track::{Gap, Grid};

/// Recalls and repeats count stored time in quarters of a millisecond.
pub(in crate::ghost) const SOURCE_UNIT: Nanos = 250_000;
/// The finest steps are this many times smaller than the coarsest.
pub(in crate::ghost) const MAX_PRECISION: u64 = 1 << 16;
/// A step size is stored as `e`, from 0 to 127, and is 2 to the power of `e` less this.
pub(in crate::ghost) const EXPONENT_BIAS: u8 = 64;

/// Coded keys are padded to these densities, so that a small file cannot unpack into a huge one.
const KEYS_PER_BYTE: usize = 4;
const VALUES_PER_BYTE: usize = 256;

/// The units of a timeline.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct PostureUnits {
    pub tick: Nanos,
    /// The step size of each property.
    pub exponents: Vec<u8>,
}

/// The timeline so far. The recorder and the reader both turn steps into keys here.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct TimelineBuilder {
    pub timeline: Timeline,
    /// What the last key shows.
    pub current: Posture,
    /// The step size of each value, at a precision of 1.
    pub step_sizes: Vec<f32>,
    /// Whether each value has moved since the first posture.
    moved: Vec<bool>,
    grid: Grid,
}

impl TimelineBuilder {
    fn new(shape: PostureShape, units: &PostureUnits) -> Self {
        let size = |exponent: u8| f32::from_bits(u32::from(exponent + (127 - EXPONENT_BIAS)) << 23);
        let properties = shape.properties().zip(&units.exponents);
        Self {
            timeline: Timeline::new(shape),
            current: shape.neutral(),
            step_sizes: properties
                .flat_map(|(values, &exponent)| values.map(move |_| size(exponent)))
                .collect(),
            moved: vec![false; shape.values()],
            grid: Grid {
                tick: units.tick,
                step: 0.0,
            },
        }
    }

    pub fn last_key(&self) -> PostureKey {
        self.timeline.keys.last().copied().unwrap_or(PostureKey {
            time: 0,
            source: 0,
            arrival: PostureTransition::Cut,
        })
    }

    /// The gap from a key at `from` to one that stands for `time`, and that key's own time.
    pub fn gap(&self, from: Nanos, time: Nanos) -> (Gap, Nanos) {
        let gap = self.grid.gap(time - from);
        (gap, from + self.grid.span(gap))
    }

    /// The posture that a new key with these moves would store.
    pub fn moved_by(&self, moves: &[i64], precision: u64) -> Posture {
        let values = self.current.iter().zip(moves).zip(&self.step_sizes);
        values
            .map(|((value, &steps), size)| value + steps as f32 * (size / precision as f32))
            .collect()
    }

    /// `None` if the step leads out of range.
    fn advance(&mut self, step: &PostureStep) -> Option<()> {
        let last = self.last_key();
        let span = self.grid.span(step.gap);
        let is_first = self.timeline.keys.is_empty();
        if span > LONGEST + SNAP - last.time || (span <= SNAP && !is_first) {
            return None;
        }
        let time = last.time + span;
        let stored_time = step.amount as Nanos * SOURCE_UNIT;
        let (source, arrival) = match step.kind {
            PostureKind::New => {
                self.store(time, step)?;
                (
                    time,
                    if step.cut {
                        PostureTransition::Cut
                    } else {
                        PostureTransition::Blend
                    },
                )
            }
            PostureKind::Recall => (time - stored_time, PostureTransition::Blend),
            PostureKind::Repeat => (last.source + stored_time, PostureTransition::Repeat),
            PostureKind::Hold => (last.source, PostureTransition::Cut),
        };
        let times = &self.timeline.times;
        if !(times.first()?..=times.last()?).contains(&&source) {
            return None;
        }
        self.timeline.stored_at(source, &mut self.current);
        self.timeline.keys.push(PostureKey {
            time,
            source,
            arrival,
        });
        Some(())
    }

    fn store(&mut self, time: Nanos, step: &PostureStep) -> Option<()> {
        let posture = self.moved_by(&step.moves, step.amount);
        let timeline = &mut self.timeline;
        if !(1..=MAX_PRECISION).contains(&step.amount)
            || !timeline.shape.is_in_range(&posture, 2.0 * MAX_PART_VALUE)
        {
            return None;
        }
        if !timeline.postures.is_empty() {
            for (moved, steps) in self.moved.iter_mut().zip(&step.moves) {
                *moved |= *steps != 0;
            }
        }
        timeline.times.push(time);
        timeline.postures.push(posture);
        Some(())
    }

    fn value_count(&self) -> usize {
        self.timeline.postures.len() * self.timeline.shape.values()
    }

    /// For each part, whether its transform or any of its `numbers` has moved.
    pub(super) fn moved_parts(&self, numbers: impl Iterator<Item = usize>) -> Vec<bool> {
        let (transforms, mut rest) = self
            .moved
            .split_at(self.timeline.shape.parts * TRANSFORM_VALUES);
        let parts = transforms.chunks(TRANSFORM_VALUES).zip(numbers);
        parts
            .map(|(transform, count)| {
                let own;
                (own, rest) = rest.split_at(count);
                transform.contains(&true) || own.contains(&true)
            })
            .collect()
    }
}

/// Codes keys as they are decided, which leaves nothing to do at the finish line.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct PostureWriter {
    pub(super) units: PostureUnits,
    builder: TimelineBuilder,
    model: PostureModel,
    bytes: RangeWriter,
}

impl PostureWriter {
    pub fn new(shape: PostureShape, units: PostureUnits) -> Self {
        Self {
            builder: TimelineBuilder::new(shape, &units),
            model: PostureModel::new(shape),
            bytes: RangeWriter::new(),
            units,
        }
    }

    pub fn built(&self) -> &TimelineBuilder {
        &self.builder
    }

    /// Whether there might not be room for this many more keys.
    pub fn is_full(&self, keys: usize) -> bool {
        let timeline = &self.builder.timeline;
        timeline.keys.len() + keys > MAX_POSTURE_KEYS
            || self.builder.value_count() + keys * timeline.shape.values() > MAX_POSTURE_VALUES
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.byte_count()
    }

    pub fn write(&mut self, mut step: PostureStep) {
        let grid = self.builder.grid;
        let is_first = self.builder.timeline.keys.is_empty();
        let accepted = self.builder.advance(&step).and_then(|()| {
            let span = |gap| grid.span(gap);
            self.model.code(&mut self.bytes, &mut step, is_first, span)
        });
        debug_assert!(accepted.is_some(), "the recorder let {step:?} through");
    }

    pub(super) fn finish(self) -> (TimelineBuilder, Vec<u8>) {
        let mut coded = self.bytes.finish();
        let for_keys = self.builder.timeline.keys.len().div_ceil(KEYS_PER_BYTE);
        let for_values = self.builder.value_count().div_ceil(VALUES_PER_BYTE);
        coded.resize(coded.len().max(for_keys).max(for_values), 0);
        (self.builder, coded)
    }
}

/// Fails unless `coded` is exactly `count` keys, and at least one.
pub(super) fn read_postures(
    shape: PostureShape,
    units: &PostureUnits,
    count: usize,
    coded: &[u8],
    limits: &DecodeLimits,
) -> Result<TimelineBuilder, FormatError> {
    const DAMAGED: FormatError = FormatError::Damaged("the keys of its parts cannot be decoded");
    if count == 0 || count.div_ceil(KEYS_PER_BYTE) > coded.len() {
        return Err(DAMAGED);
    }
    let (most_values, too_many) = &limits.posture_values;
    let mut reader = RangeReader::new(coded).ok_or(DAMAGED)?;
    let mut builder = TimelineBuilder::new(shape, units);
    let mut model = PostureModel::new(shape);
    let grid = builder.grid;
    for index in 0..count {
        let mut step = PostureStep::new(PostureKind::Hold, grid.gap(0), 0);
        let read = model.code(&mut reader, &mut step, index == 0, |gap| grid.span(gap));
        read.and_then(|()| builder.advance(&step)).ok_or(DAMAGED)?;
        if builder.value_count() > coded.len().saturating_mul(VALUES_PER_BYTE) {
            return Err(DAMAGED);
        }
        if builder.value_count() > *most_values {
            return Err(too_many.clone());
        }
    }
    reader.is_finished().then_some(builder).ok_or(DAMAGED)
}
