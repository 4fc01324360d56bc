//! A track's keys as coded bytes, and back.

use super::model::Model;
use super::range::{RangeReader, RangeWriter};
use crate::ghost::time::{seconds, Nanos, SNAP};
use crate::ghost::track::{Grid, Motion, Pen, Quantity, Step, Track};

/// Coded keys are padded to this density, so that a small file cannot unpack into a huge track.
pub(super) const MAX_KEYS_PER_BYTE: usize = 4;

/// The track so far, and what the next step is coded against. Writing and reading share it.
#[derive(Clone, Debug)]
struct Progress<Q: Quantity> {
    track: Track<Q>,
    pen: Pen<Q>,
    model: Model,
}

impl<Q: Quantity> Progress<Q> {
    fn new(grid: Grid) -> Self {
        Self {
            track: Track {
                grid,
                keys: Vec::new(),
                cuts: Vec::new(),
                coded: Vec::new(),
            },
            pen: Pen::new(),
            model: Model::new(Q::AXES),
        }
    }

    fn advance(&mut self, step: Step) -> Option<()> {
        let Track {
            grid, keys, cuts, ..
        } = &mut self.track;
        let (first, cut) = (keys.is_empty(), matches!(step.motion, Motion::Cut(_)));
        if first != (step.gap.count == 0) || (first && !cut) {
            return None;
        }
        let next = self.pen.after(grid, step)?;
        self.model.learn(&self.pen, grid, step);
        self.pen = next;
        if cut && !first {
            cuts.push(seconds(next.key.time));
        }
        // Doubling would make a long recording's memory per minute depend on where it stops.
        if keys.len() == keys.capacity() {
            keys.reserve_exact(keys.len() / 8 + 64);
        }
        keys.push(next.key);
        Some(())
    }
}

/// Codes keys as they are decided, which leaves nothing to do at the finish line.
#[derive(Clone, Debug)]
pub(in crate::ghost) struct KeyWriter<Q: Quantity> {
    progress: Progress<Q>,
    bytes: RangeWriter,
}

impl<Q: Quantity> KeyWriter<Q> {
    pub fn new(grid: Grid) -> Self {
        Self {
            progress: Progress::new(grid),
            bytes: RangeWriter::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.progress.track.grid
    }

    pub fn pen(&self) -> &Pen<Q> {
        &self.progress.pen
    }

    pub fn model(&self) -> &Model {
        &self.progress.model
    }

    pub fn key_count(&self) -> usize {
        self.progress.track.keys.len()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.byte_count()
    }

    pub fn write(&mut self, step: Step) {
        let Progress { track, pen, model } = &self.progress;
        model.write(pen, &track.grid, step, &mut self.bytes);
        let accepted = self.progress.advance(step);
        debug_assert!(accepted.is_some(), "the recorder let {step:?} through");
    }

    pub fn finish(self) -> Track<Q> {
        let mut track = self.progress.track;
        track.coded = self.bytes.finish();
        let padded = track.keys.len().div_ceil(MAX_KEYS_PER_BYTE);
        track.coded.resize(padded.max(track.coded.len()), 0);
        track
    }
}

/// `None` unless `coded` is exactly `count` keys, the last of them at `duration`.
pub(super) fn read_keys<Q: Quantity>(
    grid: Grid,
    count: usize,
    duration: Nanos,
    coded: &[u8],
) -> Option<Track<Q>> {
    let mut reader = RangeReader::new(coded)?;
    let mut progress = Progress::<Q>::new(grid);
    for _ in 0..count {
        let step = progress.model.read(&progress.pen, &grid, &mut reader)?;
        progress.advance(step)?;
    }
    let mut track = progress.track;
    if (track.keys.last()?.time - duration).abs() > SNAP || !reader.is_finished() {
        return None;
    }
    track.keys.shrink_to_fit();
    track.coded = coded.to_vec();
    Some(track)
}
