//! What the parts of a session share.

use super::{
    library::Library,
    output::{Notice, Output},
};
use crate::ghost::messages::GhostEvent;
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit_core::{
    ghost::RecordSettings,
    race::{Course, RaceRules},
};
use std::collections::VecDeque;

/// A script's settings, with every bad value already replaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::ghost) struct SessionSettings {
    /// For the next recording.
    pub record: RecordSettings,
    /// The longest recording by hand and the longest lap, in seconds.
    pub recording_limit: f64,
    pub lap_limit: f64,
    pub use_gates: bool,
    pub race: RaceRules,
    /// Empty for a track that is known by its gates and its level.
    pub track_id: String,
    pub player_name: String,
    pub show_best: bool,
    pub show_last: bool,
}

/// The time of the target's latest sample, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct SampleTime {
    pub time: f64,
    /// How much later than that the picture drawn in this tick will be.
    pub lead: f64,
}

#[derive(Debug, Default)]
pub(super) struct Shared {
    /// The node that has the script.
    pub node: Handle<Node>,
    pub settings: SessionSettings,
    pub course: Course,
    pub library: Library,
    /// `None` when there is no target.
    pub now: Option<SampleTime>,
    pub outputs: VecDeque<Output>,
}

impl Shared {
    pub fn emit(&mut self, output: Output) {
        self.outputs.push_back(output);
    }

    pub fn announce(&mut self, event: GhostEvent) {
        self.emit(Output::Event(event));
    }

    pub fn notify(&mut self, notice: Notice) {
        self.emit(Output::Notice(notice));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.emit(Output::Warning(text.into()));
    }
}
