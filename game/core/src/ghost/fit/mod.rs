//! Chooses a track's keys while its samples arrive.

mod cycle;
mod parts;
mod sample;
mod search;
mod segment;
mod tick;

use super::format::KeyWriter;
use super::time::Nanos;
use super::track::{Grid, Quantity, Track};
use cycle::EveryCycle;
pub(super) use parts::{PartsRecorder, ROOT_SHARE};
pub(super) use sample::Sample;
use search::BeamSearch;

/// A coarser grid makes corrections cheaper, and a finer one makes segments longer.
const STEP_PER_TOLERANCE: f32 = 1.25;

#[derive(Clone, Debug)]
pub(super) struct Fitter<Q: Quantity> {
    cycle: Nanos,
    tolerance: f32,
    /// The first samples wait here until they show the length of a tick.
    first_samples: Vec<Sample<Q>>,
    running: Option<(Method<Q>, KeyWriter<Q>)>,
}

#[derive(Clone, Debug)]
enum Method<Q: Quantity> {
    BeamSearch(BeamSearch<Q>),
    EveryCycle(EveryCycle<Q>),
}

impl<Q: Quantity> Fitter<Q> {
    /// With a `tolerance` of zero it keeps one sample every `cycle`.
    pub fn new(cycle: Nanos, tolerance: f32) -> Self {
        Self {
            cycle,
            tolerance,
            first_samples: Vec::new(),
            running: None,
        }
    }

    pub fn push(&mut self, sample: Sample<Q>) {
        if let Some((method, writer)) = &mut self.running {
            return method.push(sample, writer);
        }
        self.first_samples.push(sample);
        if self.first_samples.len() == tick::SAMPLES_NEEDED {
            self.running = Some(self.start());
        }
    }

    /// Whether any sample has been held to the tolerance yet.
    pub fn has_fitted(&self) -> bool {
        self.running.is_some()
    }

    /// Holds the next samples to `tolerance`, which is no more than the track's own.
    pub fn narrow(&mut self, tolerance: f32) {
        match &mut self.running {
            None => self.tolerance = self.tolerance.min(tolerance),
            Some((Method::BeamSearch(search), _)) => search.tolerance = tolerance,
            Some((Method::EveryCycle(_), _)) => {}
        }
    }

    /// Switches the quick search on or off from the next sample. The first few get the full search.
    pub fn set_quick(&mut self, is_quick: bool) {
        if let Some((Method::BeamSearch(search), _)) = &mut self.running {
            search.is_quick = is_quick;
        }
    }

    /// The keys and bytes written so far.
    pub fn size(&self) -> (usize, usize) {
        let writer = self.running.as_ref().map(|(_, writer)| writer);
        writer.map_or((0, 0), |writer| (writer.key_count(), writer.byte_count()))
    }

    /// At least one sample must have been pushed.
    pub fn finish(mut self) -> Track<Q> {
        let (method, mut writer) = self.running.take().unwrap_or_else(|| self.start());
        match method {
            Method::BeamSearch(mut search) => search.flush(&mut writer),
            Method::EveryCycle(mut cycles) => cycles.flush(&mut writer),
        }
        writer.finish()
    }

    fn start(&mut self) -> (Method<Q>, KeyWriter<Q>) {
        let first_samples = std::mem::take(&mut self.first_samples);
        let times: Vec<Nanos> = first_samples.iter().map(|sample| sample.time).collect();
        let tick = tick::estimate(&times);
        let (mut method, tick) = if self.tolerance > 0.0 {
            (
                Method::BeamSearch(BeamSearch::new(self.cycle, self.tolerance)),
                tick,
            )
        } else {
            (
                Method::EveryCycle(EveryCycle::new(self.cycle)),
                tick.max(self.cycle),
            )
        };
        let mut writer = KeyWriter::new(Grid {
            tick,
            step: self.tolerance * STEP_PER_TOLERANCE,
        });
        for sample in first_samples {
            method.push(sample, &mut writer);
        }
        (method, writer)
    }
}

impl<Q: Quantity> Method<Q> {
    fn push(&mut self, sample: Sample<Q>, writer: &mut KeyWriter<Q>) {
        match self {
            Self::BeamSearch(search) => search.push(sample, writer),
            Self::EveryCycle(cycles) => cycles.push(sample, writer),
        }
    }
}
