//! What the executors and the editor do when there is no graphics driver, and frames are drawn on
//! the processor.

mod monitor;
mod plugin;
mod remedies;

pub use monitor::{FrameMonitor, QualityStep};
pub use plugin::install;
pub use remedies::{disable_sky_anisotropy, lowest_quality, small_environment_map};
