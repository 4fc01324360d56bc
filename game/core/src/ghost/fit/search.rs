//! A beam search for the keys that take the fewest bits.
//!
//! Every sample holds the few cheapest chains of keys that end on it. A new sample extends the most
//! promising chains before it. Every `LOOK_AHEAD` samples the old part of the best chain is written
//! and the others are dropped, so neither time nor memory per sample grows with the recording.

use super::sample::{write_in_full, Sample};
use super::segment::{MissHistory, PendingSample, Segment, StepCollector};
use crate::ghost::format::KeyWriter;
use crate::ghost::time::Nanos;
use crate::ghost::track::{Predictor, Quantity, Step, Vector};

/// Chains kept for each sample.
const WIDTH: usize = 3;
/// The most chains that a new sample tries to extend.
const OPEN_CHAINS: usize = 18;
/// The same for a quick search, which keeps one chain for each sample.
const QUICK_OPEN_CHAINS: usize = 3;
/// The most samples in one segment.
const LONGEST_SEGMENT: usize = 256;
/// A key is final once this many samples have followed it.
const LOOK_AHEAD: usize = 96;

/// The last key of a chain.
#[derive(Clone, Copy, Debug)]
struct Link<Q: Quantity> {
    predictor: Predictor<Q>,
    /// Bits since the track last began or cut.
    cost: f64,
    /// The link before, and the step from it. `None` for the last key written.
    origin: Option<(LinkId, Step)>,
}

/// Where a link is kept: the number of its sample, and its rank in that sample's beam.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct LinkId {
    sample: u64,
    rank: usize,
}

/// Cheapest first, with holes where chains were dropped.
type Beam<Q> = [Option<Link<Q>>; WIDTH];

/// A chain that later samples may extend.
#[derive(Clone, Copy, Debug)]
struct OpenChain {
    id: LinkId,
    cost: f64,
    /// The longest time between two samples since its last key.
    longest_tick: Nanos,
    history: MissHistory,
}

#[derive(Clone, Debug)]
pub(super) struct BeamSearch<Q: Quantity> {
    cycle: Nanos,
    pub tolerance: f32,
    /// A quick search spends a fraction of the time, and more bytes. The tolerance holds either way.
    pub is_quick: bool,
    /// The samples from the last key written onwards, a beam for each, and the first one's number.
    pending: Vec<PendingSample<Q>>,
    beams: Vec<Beam<Q>>,
    first: u64,
    /// The chains that may be extended, oldest first.
    open: Vec<OpenChain>,
    /// A running mean, by which chains that end on different samples are compared.
    bits_per_sample: f64,
}

impl<Q: Quantity> BeamSearch<Q> {
    pub fn new(cycle: Nanos, tolerance: f32) -> Self {
        Self {
            cycle,
            tolerance,
            is_quick: false,
            pending: Vec::new(),
            beams: Vec::new(),
            first: 0,
            open: Vec::new(),
            bits_per_sample: 1.0,
        }
    }

    pub fn push(&mut self, sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
        let mut entry = PendingSample {
            sample,
            allowance: Q::allowance(self.tolerance, sample.value),
            travelled: Vector::zeros(),
        };
        let Some(last) = self.pending.last().copied().filter(|_| !sample.cut) else {
            self.flush(writer);
            write_in_full(sample, writer);
            let mut beam = [None; WIDTH];
            beam[0] = Some(Link {
                predictor: *writer.predictor(),
                cost: 0.0,
                origin: None,
            });
            self.pending.push(entry);
            return self.add_beam(beam);
        };
        entry.travelled =
            last.travelled + Q::between(last.sample.value, sample.value, Vector::zeros());
        self.pending.push(entry);
        let beam = self.extend_chains(sample.time - last.sample.time, writer);
        self.add_beam(beam);
        if self.newest().is_multiple_of(LOOK_AHEAD as u64) {
            self.commit(LOOK_AHEAD, writer);
        }
    }

    /// Writes keys up to the latest sample, and forgets the samples.
    pub fn flush(&mut self, writer: &mut KeyWriter<Q>) {
        if !self.beams.is_empty() {
            self.commit(0, writer);
        }
        self.pending.clear();
        self.beams.clear();
        self.open.clear();
        self.first = 0;
    }

    fn width(&self) -> usize {
        if self.is_quick {
            1
        } else {
            WIDTH
        }
    }

    fn newest(&self) -> u64 {
        self.first + self.pending.len() as u64 - 1
    }

    fn link(&self, id: LinkId) -> Option<&Link<Q>> {
        self.beams[id.sample.checked_sub(self.first)? as usize][id.rank].as_ref()
    }

    /// The beam of the newest sample. It is never empty, for an exact key always reaches it.
    fn extend_chains(&mut self, tick: Nanos, writer: &KeyWriter<Q>) -> Beam<Q> {
        let grid = writer.grid();
        let time = self.pending[self.pending.len() - 1].sample.time;
        let mut best = Candidates {
            beam: [None; WIDTH],
            width: self.width(),
            from: LinkId::default(),
            cost: 0.0,
        };
        // Long segments come first: they are the cheap ones, and rule out most of the rest unseen.
        self.open.retain_mut(|open| {
            let start = (open.id.sample - self.first) as usize;
            let Some(link) = &self.beams[start][open.id.rank] else {
                return false;
            };
            open.longest_tick = open.longest_tick.max(tick);
            let segment = Segment {
                model: writer.model(),
                grid,
                from: &link.predictor,
                gap: grid.gap(time - link.predictor.key.time),
                pending: &self.pending[start..],
                longest_tick: open.longest_tick,
            };
            let samples = segment.pending.len() - 1;
            if samples > 1 && (samples > LONGEST_SEGMENT || segment.span() > self.cycle) {
                return false;
            }
            best.from = open.id;
            best.cost = link.cost;
            segment.offer_steps(&mut open.history, &mut best);
            if samples == 1 && best.beam[0].is_none() {
                segment.offer_exact(&mut best);
            }
            !open.history.is_exhausted()
        });
        best.beam
    }

    /// Opens the chains of the newest sample, closing the least promising older ones to make room.
    fn add_beam(&mut self, beam: Beam<Q>) {
        let cheapest = |beam: &Beam<Q>| beam.iter().flatten().next().map_or(0.0, |link| link.cost);
        if let Some(before) = self.beams.last() {
            self.bits_per_sample +=
                (cheapest(&beam) - cheapest(before) - self.bits_per_sample) / 64.0;
        }
        let origins = beam.map(|link| Some(link?.origin?.0));
        let sample = self.newest();
        let most_open = if self.is_quick {
            QUICK_OPEN_CHAINS
        } else {
            OPEN_CHAINS
        };
        while self.open.len() + self.width() > most_open {
            let projected_cost = |open: &OpenChain| {
                open.cost + self.bits_per_sample * (sample - open.id.sample) as f64
            };
            // A chain that has just been extended may well go further, whatever its age.
            let idle = self
                .open
                .iter()
                .enumerate()
                .filter(|(_, open)| !origins.contains(&Some(open.id)));
            let Some((worst, _)) =
                idle.max_by(|a, b| projected_cost(a.1).total_cmp(&projected_cost(b.1)))
            else {
                break;
            };
            self.open.remove(worst);
        }
        self.open.extend(
            beam.iter()
                .flatten()
                .enumerate()
                .map(|(rank, link)| OpenChain {
                    id: LinkId { sample, rank },
                    cost: link.cost,
                    longest_tick: 0,
                    history: MissHistory::default(),
                }),
        );
        self.beams.push(beam);
    }

    /// Writes the best chain, except for its keys among the last `undecided` samples.
    fn commit(&mut self, undecided: usize, writer: &mut KeyWriter<Q>) {
        let mut chain = Vec::new();
        let mut id = LinkId {
            sample: self.newest(),
            rank: 0,
        };
        while let Some((before, step)) = self.link(id).and_then(|link| link.origin) {
            if id.sample + undecided as u64 <= self.newest() {
                chain.push((id, step));
            }
            id = before;
        }
        for &(_, step) in chain.iter().rev() {
            writer.write(step);
        }
        if let Some(&(root, _)) = chain.first() {
            self.keep_descendants(root);
        }
    }

    /// Makes one link the start of every chain.
    fn keep_descendants(&mut self, root: LinkId) {
        let link = self.link(root).map(|link| Link {
            origin: None,
            ..*link
        });
        let written = (root.sample - self.first) as usize;
        self.pending.drain(..written);
        self.beams.drain(..written);
        self.first = root.sample;
        self.open.retain(|open| open.id.sample >= root.sample);
        self.beams[0] = [None; WIDTH];
        self.beams[0][root.rank] = link;
        for index in 1..self.beams.len() {
            let descends = |link: &Link<Q>| {
                link.origin
                    .is_some_and(|(before, _)| self.link(before).is_some())
            };
            self.beams[index] = self.beams[index].map(|link| link.filter(descends));
        }
        // Sums that grew for hours would lose their precision.
        let travelled = self.pending[0].travelled;
        for entry in &mut self.pending {
            entry.travelled -= travelled;
        }
    }
}

/// The beam being filled, and the link whose steps are on offer.
struct Candidates<Q: Quantity> {
    beam: Beam<Q>,
    /// How many of the beam's slots are used.
    width: usize,
    from: LinkId,
    cost: f64,
}

impl<Q: Quantity> StepCollector<Q> for Candidates<Q> {
    #[inline]
    fn limit(&self) -> f32 {
        let worst = self.beam[self.width - 1].as_ref();
        worst.map_or(f32::INFINITY, |worst| (worst.cost - self.cost) as f32)
    }

    fn offer(&mut self, cost: f32, step: Step, predictor: Predictor<Q>) {
        let cost = self.cost + f64::from(cost);
        let beaten = |link: &Option<Link<Q>>| link.as_ref().is_none_or(|link| cost < link.cost);
        if let Some(rank) = self.beam[..self.width].iter().position(beaten) {
            self.beam.copy_within(rank..self.width - 1, rank + 1);
            self.beam[rank] = Some(Link {
                predictor,
                cost,
                origin: Some((self.from, step)),
            });
        }
    }
}
