//! A beam search for the keys that take the fewest bits.
//!
//! Every sample holds the few cheapest chains of keys that end on it. A new sample extends the
//! chains of the samples before it. Now and then the old part of the best chain is written out and
//! its rivals are dropped, so neither time nor memory per sample grows with the recording.

use super::segment::{Offers, Segment, Target};
use super::{write_in_full, Sample};
use crate::ghost::format::KeyWriter;
use crate::ghost::time::Nanos;
use crate::ghost::track::{Pen, Quantity, Step, Vector};

/// Chains kept for each sample.
const WIDTH: usize = 4;
/// The most samples in one segment, which bounds the work for each.
const LONGEST_SEGMENT: usize = 256;
/// A key is final once this many samples have followed it.
const LOOK_AHEAD: usize = 96;
/// A chain is no longer extended after this many hopeless samples in a row.
const PATIENCE: u8 = 2;

/// The last key of a chain.
#[derive(Clone, Copy, Debug)]
struct Link<Q: Quantity> {
    pen: Pen<Q>,
    /// Bits since the last key written.
    cost: f32,
    /// `None` for the last key written.
    origin: Option<Origin>,
    misses: u8,
}

#[derive(Clone, Copy, Debug)]
struct Origin {
    step: Step,
    samples_back: usize,
    rank: usize,
}

/// Cheapest first, with holes where chains were dropped.
type Beam<Q> = [Option<Link<Q>>; WIDTH];

#[derive(Clone, Debug)]
pub(super) struct Search<Q: Quantity> {
    cycle: Nanos,
    tolerance: f32,
    /// The samples from the last key written onwards, and a beam for each.
    targets: Vec<Target<Q>>,
    beams: Vec<Beam<Q>>,
    since_commit: usize,
}

impl<Q: Quantity> Search<Q> {
    pub fn new(cycle: Nanos, tolerance: f32) -> Self {
        Self {
            cycle,
            tolerance,
            targets: Vec::new(),
            beams: Vec::new(),
            since_commit: 0,
        }
    }

    pub fn push(&mut self, sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
        let mut target = Target {
            sample,
            allowance: Q::allowance(self.tolerance, sample.value),
            travelled: Vector::zeros(),
        };
        let Some(last) = self.targets.last().filter(|_| !sample.cut) else {
            self.flush(writer);
            write_in_full(sample, writer);
            let mut beam = [None; WIDTH];
            beam[0] = Some(Link {
                pen: *writer.pen(),
                cost: 0.0,
                origin: None,
                misses: 0,
            });
            self.targets.push(target);
            self.beams.push(beam);
            return;
        };
        target.travelled =
            last.travelled + Q::between(last.sample.value, sample.value, Vector::zeros());
        self.targets.push(target);
        let beam = self.extend_chains(writer);
        self.beams.push(beam);

        self.since_commit += 1;
        if self.since_commit >= LOOK_AHEAD {
            self.commit(LOOK_AHEAD, writer);
        }
    }

    /// Writes keys up to the latest sample, and forgets the samples.
    pub fn flush(&mut self, writer: &mut KeyWriter<Q>) {
        self.commit(0, writer);
        self.targets.clear();
        self.beams.clear();
    }

    /// The beam of the newest target. It is never empty, for an exact key always reaches it.
    fn extend_chains(&mut self, writer: &KeyWriter<Q>) -> Beam<Q> {
        let (grid, newest) = (writer.grid(), self.beams.len());
        let time_of = |index: usize| self.targets[index].sample.time;
        let mut longest_ticks = [0; LONGEST_SEGMENT + 1];
        let mut reach = 0;
        while reach < newest.min(LONGEST_SEGMENT)
            && (reach == 0 || time_of(newest) - time_of(newest - reach) < self.cycle)
        {
            let tick = time_of(newest - reach) - time_of(newest - reach - 1);
            longest_ticks[reach + 1] = longest_ticks[reach].max(tick);
            reach += 1;
        }

        let mut best = Candidates {
            beam: [None; WIDTH],
            cost: 0.0,
            samples_back: 0,
            rank: 0,
        };
        // Long segments come first: they are the cheap ones, and rule out most of the rest unseen.
        for samples_back in (1..=reach).rev() {
            let start = newest - samples_back;
            for (rank, link) in self.beams[start].iter_mut().enumerate() {
                let Some(link) = link.as_mut().filter(|link| link.misses < PATIENCE) else {
                    continue;
                };
                (best.cost, best.samples_back, best.rank) = (link.cost, samples_back, rank);
                if best.limit() <= 0.0 {
                    continue;
                }
                let gap = grid.gap(time_of(newest) - link.pen.key.time);
                if samples_back > 1 && grid.span(gap) > self.cycle {
                    continue;
                }
                let segment = Segment {
                    model: writer.model(),
                    grid,
                    from: &link.pen,
                    gap,
                    targets: &self.targets[start..],
                    longest_tick: longest_ticks[samples_back],
                };
                let hopeful = segment.offer_steps(&mut best);
                if samples_back == 1 && best.beam[0].is_none() {
                    segment.offer_exact(&mut best);
                }
                link.misses = if hopeful { 0 } else { link.misses + 1 };
            }
        }
        best.beam
    }

    /// Writes the best chain, except for its keys among the last `undecided` samples.
    fn commit(&mut self, undecided: usize, writer: &mut KeyWriter<Q>) {
        self.since_commit = 0;
        let Some(newest) = self.beams.len().checked_sub(1) else {
            return;
        };
        let mut chain = Vec::new();
        let mut rank = self.beams[newest]
            .iter()
            .position(Option::is_some)
            .unwrap_or(0);
        let mut index = newest;
        while let Some(origin) = self.beams[index][rank].and_then(|link| link.origin) {
            if index + undecided <= newest {
                chain.push((index, rank, origin.step));
            }
            (index, rank) = (index - origin.samples_back, origin.rank);
        }
        for &(_, _, step) in chain.iter().rev() {
            writer.write(step);
        }
        if let Some(&(index, rank, _)) = chain.first() {
            self.keep_descendants(index, rank);
        }
    }

    /// Makes one link the start of every chain.
    fn keep_descendants(&mut self, index: usize, rank: usize) {
        self.targets.drain(..index);
        self.beams.drain(..index);
        let Some(root) = self.beams[0][rank] else {
            return;
        };
        self.beams[0] = [None; WIDTH];
        self.beams[0][rank] = Some(Link {
            origin: None,
            cost: 0.0,
            ..root
        });
        for index in 1..self.beams.len() {
            let descends = |origin: Origin| {
                let parent = index.checked_sub(origin.samples_back);
                parent.is_some_and(|parent| self.beams[parent][origin.rank].is_some())
            };
            self.beams[index] = self.beams[index].map(|link| {
                let link = link.filter(|link| link.origin.is_some_and(descends))?;
                Some(Link {
                    cost: link.cost - root.cost,
                    ..link
                })
            });
        }
        // Sums that grew for hours would lose their precision.
        let travelled = self.targets[0].travelled;
        for target in &mut self.targets {
            target.travelled -= travelled;
        }
    }
}

/// The beam being filled, and the link whose steps are on offer.
struct Candidates<Q: Quantity> {
    beam: Beam<Q>,
    cost: f32,
    samples_back: usize,
    rank: usize,
}

impl<Q: Quantity> Offers<Q> for Candidates<Q> {
    #[inline]
    fn limit(&self) -> f32 {
        self.beam[WIDTH - 1]
            .as_ref()
            .map_or(f32::INFINITY, |worst| worst.cost - self.cost)
    }

    fn offer(&mut self, cost: f32, step: Step, pen: Pen<Q>) {
        let cost = self.cost + cost;
        let beaten = |link: &Option<Link<Q>>| link.as_ref().is_none_or(|link| cost < link.cost);
        if let Some(place) = self.beam.iter().position(beaten) {
            let origin = Some(Origin {
                step,
                samples_back: self.samples_back,
                rank: self.rank,
            });
            self.beam.copy_within(place..WIDTH - 1, place + 1);
            self.beam[place] = Some(Link {
                pen,
                cost,
                origin,
                misses: 0,
            });
        }
    }
}
