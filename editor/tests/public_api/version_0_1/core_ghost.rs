use crate::support::*;
use motionkit_core::ghost::{
    load, load_for_track, plain_text, save, BestLaps, FileError, FileFault, FormatError,
    GapTracker, Ghost, Marker, RecordError, RecordSettings, Recorder, Replay, WrongTrack,
};

fn best_laps() {
    implements!(BestLaps: Clone + Debug + PanicSafe + Portable);
    fn new(folder: impl Into<PathBuf>) -> BestLaps {
        BestLaps::new(folder)
    }
    let _: fn(&BestLaps, &str) -> PathBuf = BestLaps::path;
    let _: fn(&BestLaps, &str) -> Result<Option<Ghost>, FileError> = BestLaps::load;
    let _: fn(&BestLaps, &Ghost) -> Result<bool, FileError> = BestLaps::save_if_best;
}

fn file_error() {
    implements!(FileError: Debug + Display + Error + Portable);
    let _: PathBuf = any::<FileError>().path;
    let _: FileFault = any::<FileError>().cause;
    let _: Option<PathBuf> = any::<FileError>().set_aside;
}

fn file_fault() {
    implements!(FileFault: Debug + Display + Error);
    implements!(FileFault: From<FormatError> + From<WrongTrack> + From<io::Error> + Portable);
    match any::<FileFault>() {
        FileFault::Io(value) => is::<io::Error>(value),
        FileFault::Format(value) => is::<FormatError>(value),
        FileFault::WrongTrack(value) => is::<WrongTrack>(value),
        _ => {}
    }
}

fn format_error() {
    implements!(FormatError: Clone + Debug + Display + Eq);
    implements!(FormatError: Error + PanicSafe + PartialEq + Portable);
    match any::<FormatError>() {
        FormatError::NotAGhost => {}
        FormatError::Newer => {}
        FormatError::Damaged(value) => is::<&'static str>(value),
        FormatError::OverLimit(value) => is::<&'static str>(value),
        _ => {}
    }
}

fn gap_tracker() {
    implements!(GapTracker: Clone + Debug + PanicSafe + Portable);
    let _: fn(Ghost) -> GapTracker = GapTracker::new;
    let _: fn(&mut GapTracker, f64, f64) = GapTracker::anchor;
    let _: fn(&mut GapTracker, f64, Vector3<f32>) -> f64 = GapTracker::update;
}

fn record_error() {
    implements!(RecordError: Clone + Copy + Debug + Display);
    implements!(RecordError: Eq + Error + PanicSafe + PartialEq + Portable);
    match any::<RecordError>() {
        RecordError::NotFinite => {}
        RecordError::TooFar => {}
        RecordError::TimeRunsBackwards => {}
        RecordError::Full => {}
        RecordError::TooManyNumbers => {}
        RecordError::TooManyMarkers => {}
        RecordError::TooManySplits => {}
        _ => {}
    }
}

fn recorder() {
    implements!(Recorder: Clone + Debug + PanicSafe + Portable);
    let _: fn(RecordSettings) -> Recorder = Recorder::new;
    let _: fn(&mut Recorder, f64, motionkit_core::Pose) -> Result<(), RecordError> = Recorder::push;
    let _: fn(&mut Recorder) = Recorder::cut;
    let _: fn(&mut Recorder, &str, f32) -> Result<(), RecordError> = Recorder::set_number;
    let _: fn(&mut Recorder, f64, &str) -> Result<(), RecordError> = Recorder::mark;
    let _: fn(&mut Recorder, f64) -> Result<(), RecordError> = Recorder::split;
    let _: fn(&Recorder) -> f64 = Recorder::duration;
    let _: fn(&Recorder) -> bool = Recorder::previous_was_cut;
    let _: fn(Recorder, &str, &str) -> Option<Ghost> = Recorder::finish;
}

fn ghost() {
    implements!(Ghost: Clone + Debug + PanicSafe + PartialEq + Portable);
    let _: fn(&[u8]) -> Result<Ghost, FormatError> = Ghost::from_bytes;
    let _: fn(&Ghost) -> Vec<u8> = Ghost::to_bytes;
    let _: fn(&Ghost) -> f64 = Ghost::duration;
    let _: fn(&Ghost) -> &str = Ghost::track_id;
    let _: fn(&Ghost) -> &str = Ghost::name;
    let _: fn(&Ghost) -> f32 = Ghost::position_tolerance;
    let _: fn(&Ghost) -> f32 = Ghost::angle_tolerance;
    let _: fn(&Ghost) -> &[f64] = Ghost::splits;
    let _: fn(&Ghost) -> &[f64] = Ghost::cuts;
    let _: fn(&Ghost, &str) -> Result<(), WrongTrack> = Ghost::check_track;
    let _: fn(&Ghost, f64) -> motionkit_core::Pose = Ghost::pose_at;
    let _: fn(&Ghost, f64) -> Vector3<f32> = Ghost::position_at;
    let _: fn(&Ghost, f64) -> Vector3<f32> = Ghost::velocity_at;
    fn number_names(value: &Ghost) -> impl Iterator<Item = &str> {
        Ghost::number_names(value)
    }
    let _: fn(&Ghost, &str, f64) -> Option<f32> = Ghost::number_at;
    fn numbers_at(value: &Ghost, time: f64) -> impl Iterator<Item = (&str, f32)> {
        Ghost::numbers_at(value, time)
    }
    let _: fn(&Ghost) -> &[Marker] = Ghost::markers;
    fn markers_between(value: &Ghost, from: f64, to: f64) -> impl Iterator<Item = &Marker> {
        Ghost::markers_between(value, from, to)
    }
    fn position_key_times(value: &Ghost) -> impl ExactSizeIterator<Item = f64> + '_ {
        Ghost::position_key_times(value)
    }
    fn rotation_key_times(value: &Ghost) -> impl ExactSizeIterator<Item = f64> + '_ {
        Ghost::rotation_key_times(value)
    }
}

fn marker() {
    implements!(Marker: Clone + Debug + PanicSafe + PartialEq + Portable);
    let _: f64 = any::<Marker>().time;
    let _: String = any::<Marker>().name;
}

fn wrong_track() {
    implements!(WrongTrack: Clone + Debug + Display + Eq);
    implements!(WrongTrack: Error + PanicSafe + PartialEq + Portable);
    let _: String = any::<WrongTrack>().expected;
    let _: String = any::<WrongTrack>().found;
}

fn replay() {
    implements!(Replay: Clone + Debug + PanicSafe + Portable);
    let _: fn(Ghost) -> Replay = Replay::new;
    let _: fn(&Replay) -> &Ghost = Replay::ghost;
    let _: fn(&mut Replay, f64) -> motionkit_core::Pose = Replay::pose_at;
}

fn record_settings() {
    implements!(RecordSettings: Clone + Copy + Debug + Default + PanicSafe + PartialEq + Portable);
    let _: f64 = any::<RecordSettings>().cycle;
    let _: f32 = any::<RecordSettings>().position_tolerance;
    let _: f32 = any::<RecordSettings>().angle_tolerance;
    let _: f32 = any::<RecordSettings>().number_tolerance;
    let _: f32 = any::<RecordSettings>().teleport_distance;
}

fn other_items() {
    let _: fn(&Path) -> Result<Ghost, FileError> = load;
    let _: fn(&Path, &str) -> Result<Ghost, FileError> = load_for_track;
    let _: fn(&Path, &Ghost) -> Result<Option<PathBuf>, FileError> = save;
    let _: fn(&str) -> String = plain_text;
}
