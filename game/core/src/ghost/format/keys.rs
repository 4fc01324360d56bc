//! A track's keys as coded bytes, and back.

use super::model::KeyModel;
use super::range::{RangeReader, RangeWriter};
use crate::ghost::time::{seconds, Nanos, SNAP};
use crate::ghost::track::{Grid, Predictor, Quantity, Step, Track, Transition};

/// Coded keys are padded to this density, so that a small file cannot unpack into a huge track.
pub(super) const MAX_KEYS_PER_BYTE: usize = 4;

/// The track so far, and what the next step is coded against. Writing and reading share it.
#[derive(Clone, Debug)]
struct CodingState<Q: Quantity> {
    track: Track<Q>,
    predictor: Predictor<Q>,
    model: KeyModel,
}

impl<Q: Quantity> CodingState<Q> {
    fn new(grid: Grid) -> Self {
        Self {
            track: Track {
                grid,
                keys: Vec::new(),
                cuts: Vec::new(),
                coded: Vec::new(),
            },
            predictor: Predictor::new(),
            model: KeyModel::new(Q::AXES),
        }
    }

    fn advance(&mut self, step: Step) -> Option<()> {
        let Track {
            grid, keys, cuts, ..
        } = &mut self.track;
        let first = keys.is_empty();
        let cut = matches!(step.transition, Transition::Cut(_));
        if first != (step.gap.count == 0) || (first && !cut) {
            return None;
        }
        let next = self.predictor.after(grid, step)?;
        self.model.learn(&self.predictor, grid, step);
        self.predictor = next;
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
    state: CodingState<Q>,
    bytes: RangeWriter,
}

impl<Q: Quantity> KeyWriter<Q> {
    pub fn new(grid: Grid) -> Self {
        Self {
            state: CodingState::new(grid),
            bytes: RangeWriter::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.state.track.grid
    }

    pub fn predictor(&self) -> &Predictor<Q> {
        &self.state.predictor
    }

    pub fn model(&self) -> &KeyModel {
        &self.state.model
    }

    pub fn key_count(&self) -> usize {
        self.state.track.keys.len()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.byte_count()
    }

    pub fn write(&mut self, step: Step) {
        let CodingState {
            track,
            predictor,
            model,
        } = &self.state;
        model.write(predictor, &track.grid, step, &mut self.bytes);
        let accepted = self.state.advance(step);
        debug_assert!(accepted.is_some(), "the recorder let {step:?} through");
    }

    pub fn finish(self) -> Track<Q> {
        let mut track = self.state.track;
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
    let mut state = CodingState::<Q>::new(grid);
    for _ in 0..count {
        let step = state.model.read(&state.predictor, &grid, &mut reader)?;
        state.advance(step)?;
    }
    let mut track = state.track;
    if (track.keys.last()?.time - duration).abs() > SNAP || !reader.is_finished() {
        return None;
    }
    track.keys.shrink_to_fit();
    track.coded = coded.to_vec();
    Some(track)
}
