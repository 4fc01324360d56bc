//! Turns a pose a tick into a [`Ghost`].

use super::fit::{Fitter, PartsRecorder, Sample};
use super::limits::{
    MAX_COORDINATE, MAX_FILE_BYTES, MAX_KEYS, MAX_MARKERS, MAX_NUMBERS, MAX_PARTS,
    MAX_PART_NUMBERS, MAX_SPLITS,
};
use super::parts::{Part, PartBox, PartsSample};
use super::record_error::RecordError;
use super::recording::{Ghost, Marker, NamedNumber, Recording};
use super::root::RootFitters;
use super::settings::RecordSettings;
use super::text::label;
use super::time::{nanos, seconds, Nanos, LONGEST, SHORTEST_TICK};
use super::track::{NumberQuantity, Vector};
use crate::{teleport::DelayedDetector, Pose};
use std::sync::Arc;

/// Records one run. Its work for each tick is bounded, however long the run.
#[derive(Clone, Debug)]
pub struct Recorder {
    settings: RecordSettings,
    /// The caller's clock at the first sample.
    start: f64,
    /// The latest tick. It is fitted only when the next one shows whether it was a teleport.
    latest: Option<RootSample>,
    has_fitted: bool,
    cut_announced: bool,
    teleports: DelayedDetector,
    root: RootFitters,
    parts: Option<Box<PartsRecorder>>,
    /// Runs beside `root`, and replaces it if a part ever changes. Until then it gets the
    /// quick search, since it will probably be thrown away.
    tight_root: Option<Box<RootFitters>>,
    numbers: Vec<Channel>,
    markers: Vec<Marker>,
    splits: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct RootSample {
    time: Nanos,
    position: Vector,
    rotation: [f32; 4],
    cut: bool,
}

#[derive(Clone, Debug)]
struct Channel {
    name: String,
    /// As last set, and as it was at the latest tick.
    value: f32,
    at_latest: f32,
    fitter: Fitter<NumberQuantity>,
}

impl Channel {
    fn fit(&mut self, time: Nanos, cut: bool) {
        let value = Vector::new(self.at_latest, 0.0, 0.0);
        self.fitter.push(Sample { time, value, cut });
    }
}

impl Recorder {
    /// A recorder with nothing in it.
    pub fn new(settings: RecordSettings) -> Self {
        let settings = settings.within_range();
        Self {
            settings,
            start: 0.0,
            latest: None,
            has_fitted: false,
            cut_announced: false,
            teleports: DelayedDetector::default(),
            root: RootFitters::new(&settings),
            parts: None,
            tight_root: None,
            numbers: Vec::new(),
            markers: Vec::new(),
            splits: Vec::new(),
        }
    }

    /// Records one tick. The first becomes the ghost's time zero. Ticks may be uneven; one that
    /// comes within 10 microseconds of the last is the same instant, and is ignored.
    pub fn push(&mut self, time: f64, pose: Pose) -> Result<(), RecordError> {
        let position = pose.translation.vector;
        let rotation = pose.rotation.coords.normalize();
        position.iter().try_for_each(|&part| check_range(part))?;
        check_time(time)?;
        if !(0.5..2.0).contains(&rotation.norm()) {
            return Err(RecordError::NotFinite);
        }
        let mut tick = RootSample {
            time: 0,
            position,
            rotation: rotation.into(),
            cut: true,
        };
        if let Some(latest) = self.latest {
            tick.time = nanos(time - self.start);
            if tick.time <= latest.time - SHORTEST_TICK {
                return Err(RecordError::TimeRunsBackwards);
            } else if tick.time < latest.time + SHORTEST_TICK {
                return Ok(());
            } else if tick.time > LONGEST || self.is_full() {
                return Err(RecordError::Full);
            }
        } else {
            self.start = time;
        }
        self.teleports.push(time, position, self.cut_announced);
        if let Some(latest) = self.latest {
            self.fit(latest);
        }
        for channel in &mut self.numbers {
            channel.at_latest = channel.value;
        }
        self.latest = Some(tick);
        self.cut_announced = false;
        Ok(())
    }

    /// Records the parts of a model too, within `tolerance` metres in the world, beginning with
    /// `sample`, which also stands for any ticks before it. Parts that never change are not kept.
    #[doc(hidden)]
    pub fn begin_parts(
        &mut self,
        parts: Vec<Part>,
        boxes: &[PartBox],
        tolerance: f32,
        time: f64,
        sample: &PartsSample,
    ) -> Result<(), RecordError> {
        let time = self.parts_time(time)?;
        check_range(tolerance)?;
        let numbers: usize = parts.iter().map(|part| part.numbers.len()).sum();
        let in_order = parts
            .iter()
            .zip(0..)
            .all(|(part, i)| part.parent < i.max(1));
        if !(1..=MAX_PARTS).contains(&parts.len()) || numbers > MAX_PART_NUMBERS || !in_order {
            return Err(RecordError::TooManyParts);
        }
        // A lone node is the root, whose own tolerances say how near it stays.
        let is_lone = parts.len() == 1;
        let parts = PartsRecorder::new(parts, boxes, tolerance, time, sample);
        if !is_lone {
            let tight = self.root.tightened(parts.tolerance(), parts.reach());
            self.tight_root = Some(Box::new(tight));
        }
        self.parts = Some(Box::new(parts));
        Ok(())
    }

    /// Records the parts at a time on the same clock as the ticks. It must come before any tick
    /// that is later. A time that is not after the last is ignored.
    #[doc(hidden)]
    pub fn push_parts(&mut self, time: f64, sample: &PartsSample) -> Result<(), RecordError> {
        let time = self.parts_time(time)?;
        let Some(parts) = &mut self.parts else {
            return Ok(());
        };
        let result = parts.push(time, sample);
        if let Some(tight) = self.tight_root.take_if(|_| parts.has_changed()) {
            self.root = *tight;
            self.root.set_quick(false);
        }
        result
    }

    fn parts_time(&self, time: f64) -> Result<Nanos, RecordError> {
        check_time(time)?;
        Ok(nanos(time - self.start).clamp(0, LONGEST))
    }

    /// Announces that the next tick is a teleport, to be replayed as a cut.
    pub fn cut(&mut self) {
        self.cut_announced = true;
    }

    /// Sets a named number for the next tick and those after it. Its first value also stands for
    /// the time before it was set.
    pub fn set_number(&mut self, name: &str, value: f32) -> Result<(), RecordError> {
        check_range(value)?;
        let find = |name: &str| self.numbers.iter().position(|channel| channel.name == name);
        if let Some(index) = find(name).or_else(|| find(&label(name))) {
            self.numbers[index].value = value;
            return Ok(());
        }
        if self.numbers.len() == MAX_NUMBERS {
            return Err(RecordError::TooManyNumbers);
        }
        let fitter = self.settings.fitter(self.settings.number_tolerance);
        let mut channel = Channel {
            name: label(name),
            value,
            at_latest: value,
            fitter,
        };
        if self.has_fitted {
            channel.fit(0, true);
        }
        self.numbers.push(channel);
        Ok(())
    }

    /// Adds a marker, at a time on the same clock as the ticks.
    pub fn mark(&mut self, time: f64, name: &str) -> Result<(), RecordError> {
        check_time(time)?;
        if self.markers.len() == MAX_MARKERS {
            return Err(RecordError::TooManyMarkers);
        }
        self.markers.push(Marker {
            time,
            name: label(name),
        });
        Ok(())
    }

    /// Adds the time at which a checkpoint was passed, on the same clock as the ticks.
    pub fn split(&mut self, time: f64) -> Result<(), RecordError> {
        check_time(time)?;
        if self.splits.len() == MAX_SPLITS {
            return Err(RecordError::TooManySplits);
        }
        self.splits.push(time);
        Ok(())
    }

    /// Seconds from the first tick to the latest.
    pub fn duration(&self) -> f64 {
        self.latest.map_or(0.0, |tick| seconds(tick.time))
    }

    /// The finished recording, or `None` if it has no ticks. Markers and splits outside it move to
    /// its nearer end. The labels are made [plain](super::plain_text), and shortened if need be.
    pub fn finish(mut self, track_id: &str, name: &str) -> Option<Ghost> {
        let last = self.latest?;
        self.fit(last);
        let start = self.start;
        let place = |time: &mut f64| *time = seconds(nanos(*time - start).clamp(0, last.time));
        self.splits.iter_mut().for_each(place);
        self.splits.sort_by(f64::total_cmp);
        self.markers
            .iter_mut()
            .for_each(|marker| place(&mut marker.time));
        self.markers.sort_by(|a, b| a.time.total_cmp(&b.time));
        let numbers = self.numbers.into_iter().map(|channel| NamedNumber {
            name: channel.name,
            tolerance: self.settings.number_tolerance,
            track: channel.fitter.finish(),
        });
        Some(Ghost(Arc::new(Recording {
            track_id: label(track_id),
            name: label(name),
            duration: last.time,
            position_tolerance: self.root.position_tolerance,
            angle_tolerance: self.root.angle_tolerance,
            splits: self.splits,
            markers: self.markers,
            position: self.root.position.finish(),
            rotation: self.root.rotation.finish(),
            parts: self.parts.and_then(|parts| parts.finish()).map(Arc::new),
            numbers: numbers.collect(),
            gate_times: Vec::new(),
            platforms: Vec::new(),
        })))
    }

    fn fit(&mut self, mut tick: RootSample) {
        tick.cut = self.teleports.guess(self.settings.teleport_distance);
        let RootSample { time, cut, .. } = tick;
        if let Some(parts) = self.parts.as_mut().filter(|parts| parts.has_changed()) {
            self.root.allow_for(parts.reach());
            parts.fit_until(time, cut);
        }
        self.root.push(time, tick.position, tick.rotation, cut);
        if let Some(tight) = &mut self.tight_root {
            tight.set_quick(true);
            tight.push(time, tick.position, tick.rotation, cut);
        }
        for channel in &mut self.numbers {
            channel.fit(time, cut);
        }
        self.has_fitted = true;
    }

    /// Leaves room for the keys that are not yet decided, and for the markers and splits.
    fn is_full(&self) -> bool {
        let numbers = self.numbers.iter().map(|channel| channel.fitter.size());
        let parts = self.parts.as_ref().map_or(0, |parts| parts.byte_count());
        let sizes = numbers.chain([
            self.root.position.size(),
            self.root.rotation.size(),
            (0, parts),
        ]);
        let (keys, bytes) = sizes.fold((0, 0), |sum, size| (sum.0 + size.0, sum.1 + size.1));
        keys > MAX_KEYS - 50_000 || bytes > MAX_FILE_BYTES - (40 << 20)
    }
}

fn check_time(time: f64) -> Result<(), RecordError> {
    time.is_finite().then_some(()).ok_or(RecordError::NotFinite)
}

fn check_range(value: f32) -> Result<(), RecordError> {
    if !value.is_finite() {
        Err(RecordError::NotFinite)
    } else if value.abs() > MAX_COORDINATE {
        Err(RecordError::TooFar)
    } else {
        Ok(())
    }
}
