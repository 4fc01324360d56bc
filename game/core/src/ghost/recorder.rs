//! Turns a pose a tick into a [`Ghost`].

use super::fit::{Fitter, Sample};
use super::limits::{
    MAX_COORDINATE, MAX_FILE_BYTES, MAX_KEYS, MAX_MARKERS, MAX_NUMBERS, MAX_SPLITS,
};
use super::recording::{Ghost, Marker, NamedNumber, Recording};
use super::settings::RecordSettings;
use super::teleport::TeleportDetector;
use super::text::label;
use super::time::{nanos, seconds, Nanos, LONGEST, SHORTEST_TICK};
use super::track::{Number, Position, Rotation, Vector};
use crate::Pose;
use std::sync::Arc;

/// Why a [`Recorder`] left something out. The recording so far is unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A time, pose or number is NaN or infinite, or a rotation has no length.
    #[error("a time, pose or number is not finite")]
    NotFinite,
    /// A coordinate or number is beyond [`MAX_COORDINATE`].
    #[error("a coordinate or number is beyond the limit of {MAX_COORDINATE:e}")]
    TooFar,
    /// A sample is earlier than the one before it.
    #[error("time runs backwards")]
    TimeRunsBackwards,
    /// The recording has reached the limit on its length, keys or bytes.
    #[error("the recording is full: a ghost holds 24 hours, 16 million keys and 256 MiB")]
    Full,
    /// There are [`MAX_NUMBERS`] other names already.
    #[error("a ghost holds no more than {MAX_NUMBERS} named numbers")]
    TooManyNumbers,
    /// There are [`MAX_MARKERS`] already.
    #[error("a ghost holds no more than {MAX_MARKERS} markers")]
    TooManyMarkers,
    /// There are [`MAX_SPLITS`] already.
    #[error("a ghost holds no more than {MAX_SPLITS} splits")]
    TooManySplits,
}

/// Records one run. Its work for each tick is bounded, however long the run.
#[derive(Clone, Debug)]
pub struct Recorder {
    settings: RecordSettings,
    /// The caller's clock at the first sample.
    start: f64,
    /// The latest tick. It is fitted only when the next one shows whether it was a teleport.
    latest: Option<RootSample>,
    previous: Option<RootSample>,
    cut_announced: bool,
    teleports: TeleportDetector,
    position: Fitter<Position>,
    rotation: Fitter<Rotation>,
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
    fitter: Fitter<Number>,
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
            previous: None,
            cut_announced: false,
            teleports: TeleportDetector::default(),
            position: settings.fitter(settings.position_tolerance),
            rotation: settings.fitter(settings.angle_tolerance.to_radians()),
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
        if self.previous.is_some() {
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

    /// Whether the tick before the latest was a teleport, found or announced. Finding one takes
    /// the tick after it.
    pub fn previous_was_cut(&self) -> bool {
        self.previous.is_some_and(|tick| tick.cut && tick.time > 0)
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
            position_tolerance: self.settings.position_tolerance,
            angle_tolerance: self.settings.angle_tolerance,
            splits: self.splits,
            markers: self.markers,
            position: self.position.finish(),
            rotation: self.rotation.finish(),
            numbers: numbers.collect(),
        })))
    }

    fn fit(&mut self, mut tick: RootSample) {
        tick.cut = self.teleports.guess(self.settings.teleport_distance);
        let RootSample { time, cut, .. } = tick;
        self.position.push(Sample {
            time,
            value: tick.position,
            cut,
        });
        self.rotation.push(Sample {
            time,
            value: tick.rotation,
            cut,
        });
        for channel in &mut self.numbers {
            channel.fit(time, cut);
        }
        self.previous = Some(tick);
    }

    /// Leaves room for the keys that are not yet decided, and for the markers and splits.
    fn is_full(&self) -> bool {
        let numbers = self.numbers.iter().map(|channel| channel.fitter.size());
        let sizes = numbers.chain([self.position.size(), self.rotation.size()]);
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
