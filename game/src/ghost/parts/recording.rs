//! Adds the target's parts to each recording that a session makes.

use super::{sampler::PartsSampler, sheets::SpriteSheets};
use crate::ghost::{
    context::GhostContext,
    session::{RecordingKind, Session},
};

#[derive(Default)]
pub(in crate::ghost) struct PartsRecording {
    /// For the next recording. `None` if parts are not recorded.
    pub tolerance: Option<f32>,
    /// In the order of [`RecordingKind::ALL`].
    samplers: [Option<PartsSampler>; 3],
    /// The session's time at the latest sample of the target.
    time: f64,
}

impl PartsRecording {
    /// For a recording that has just begun.
    pub fn begin(
        &mut self,
        kind: RecordingKind,
        session: &mut Session,
        sheets: &mut SpriteSheets,
        context: &GhostContext,
    ) {
        let wanted = self.tolerance.zip(session.recording_mut(kind));
        self.samplers[kind as usize] = wanted.and_then(|(tolerance, recording)| {
            let time = self.time - recording.began;
            PartsSampler::begin(&mut recording.recorder, time, tolerance, sheets, context)
        });
    }

    /// Before the session is shown the target's sample of this `time`, which may end a recording.
    pub fn sample(
        &mut self,
        time: f64,
        session: &mut Session,
        sheets: &mut SpriteSheets,
        context: &GhostContext,
    ) {
        self.time = time;
        for (sampler, kind) in self.samplers.iter_mut().zip(RecordingKind::ALL) {
            if let Some((sampler, recording)) = sampler.as_mut().zip(session.recording_mut(kind)) {
                sampler.record(
                    &mut recording.recorder,
                    time - recording.began,
                    sheets,
                    context,
                );
            }
        }
    }
}
