//! Recordings of motion, and the `.ghost` file that holds one.
//!
//! A [`Ghost`] gives the pose at any time, and turns into bytes and back. The scripts and the `ghost`
//! command make one with the internal `Recorder`, which keeps only the keys that its tolerances need.
//!
//! ```
//! use motionkit_core::ghost::{Ghost, RecordSettings, Recorder};
//! use motionkit_core::Pose;
//!
//! let mut recorder = Recorder::new(RecordSettings::default());
//! for tick in 0..=600 {
//!     let time = f64::from(tick) / 60.0;
//!     recorder.push(time, Pose::translation(3.0 * time as f32, 0.0, 0.0))?;
//! }
//! let bytes = recorder.finish("harbour", "First try").unwrap().to_bytes();
//!
//! let ghost = Ghost::from_bytes(&bytes)?;
//! assert!((ghost.pose_at(5.0).translation.x - 15.0).abs() <= 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod fit;
mod format;
mod gap;
pub mod limits;
#[doc(hidden)]
pub mod parts;
mod record_error;
mod recorder;
mod recording;
mod root;
mod settings;
mod text;
mod time;
mod track;

pub(crate) use file::{clear_old_drafts, set_aside};
pub use file::{load, load_for_track, save, FileError, FileFault};
#[doc(hidden)]
pub use file::{read, read_shared_bytes, write_atomically};
pub use format::FormatError;
#[doc(hidden)]
pub use format::CODE_PREFIX;
pub(crate) use format::{FieldReader, FieldWriter};
#[doc(hidden)]
pub use gap::GapTracker;
#[doc(hidden)]
pub use record_error::RecordError;
#[doc(hidden)]
pub use recorder::Recorder;
pub use recording::{Ghost, Marker, WrongTrack};
#[doc(hidden)]
pub use settings::RecordSettings;
pub(crate) use text::label;
#[doc(hidden)]
pub use text::plain_text;
