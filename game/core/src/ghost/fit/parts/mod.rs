//! Chooses the keys of a model's moving parts while its samples arrive.

mod keys;
mod line;
mod metric;
mod nearest;
mod recorder;
mod repeat;

pub(in crate::ghost) use recorder::{PartsRecorder, ROOT_SHARE};
