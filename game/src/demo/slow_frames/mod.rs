//! What the executors and the editor do when there is no graphics driver, and frames are drawn on
//! the processor. Not part of the stable API.

mod monitor;
mod plugin;
mod remedies;

pub use monitor::{FrameMonitor, QualityStep};
pub use plugin::install;
pub use remedies::{
    disable_sky_anisotropy, is_software_renderer, lowest_quality, small_environment_map,
};
