//! Adds the target's parts to each recording that a session makes.

use super::{sampler::PartsSampler, sheets::SpriteSheets};
use crate::ghost::context::GhostContext;
use motionkit_core::session::Session;

#[derive(Default)]
pub(in crate::ghost) struct PartsRecording {
    /// For the next recording. `None` if parts are not recorded.
    pub tolerance: Option<f32>,
    sampler: Option<PartsSampler>,
    /// The session's time at the latest sample of the target.
    time: f64,
}

impl PartsRecording {
    /// For a recording that has just begun.
    pub fn begin(
        &mut self,
        session: &mut Session,
        sheets: &mut SpriteSheets,
        context: &GhostContext,
    ) {
        let wanted = self.tolerance.zip(session.recorder_mut());
        self.sampler = wanted.and_then(|(tolerance, (recorder, began))| {
            PartsSampler::begin(recorder, self.time - began, tolerance, sheets, context)
        });
    }

    /// Before the session is shown the target's sample of this `time`, which may end the recording.
    pub fn sample(
        &mut self,
        time: f64,
        session: &mut Session,
        sheets: &mut SpriteSheets,
        context: &GhostContext,
    ) {
        self.time = time;
        if let (Some(sampler), Some((recorder, began))) =
            (&mut self.sampler, session.recorder_mut())
        {
            sampler.record(recorder, time - began, sheets, context);
        }
    }
}
