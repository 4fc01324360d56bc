//! What passing a gate does.

use super::{
    course::Passage,
    state::{GhostContext, Session},
    Ghost, GhostEvent, StopReason,
};
use motionkit_core::race::{Lap, LapOutcome, Moment, Role};

/// The lap time at a checkpoint, and how far behind the rival that was.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub time: f64,
    pub gap: Option<f64>,
}

impl Session {
    pub(super) fn pass(&mut self, passage: Passage, at_gate: Moment, tick: &mut GhostContext) {
        let Passage {
            gate,
            role,
            crossing,
        } = passage;
        if !matches!(role, Role::Checkpoint(_)) {
            self.review(tick);
        }
        let lap = self.take.as_mut().and_then(|take| take.lap.as_mut());
        match lap.map(|lap| lap.cross((gate, role), crossing.forwards, self.course.in_use())) {
            Some(LapOutcome::Split) => self.split(tick),
            Some(LapOutcome::Finished) => self.finish_lap(tick),
            Some(LapOutcome::Missed) => self.miss_checkpoint(tick),
            Some(LapOutcome::Void) if role == Role::StartFinish && !self.splits.is_empty() => {
                self.miss_checkpoint(tick);
            }
            _ => {}
        }
        if crossing.forwards && matches!(role, Role::Start | Role::StartFinish) {
            self.stop_recording(StopReason::Abandoned, tick);
            self.begin(at_gate, Some(Lap::default()), tick);
            let elapsed = self.watch.clock - at_gate.time;
            tick.announce(GhostEvent::LapStarted {
                node: tick.node,
                elapsed,
            });
            self.launch_rivals(elapsed + self.watch.lead, tick);
        }
    }

    fn miss_checkpoint(&mut self, tick: &GhostContext) {
        self.notify("Missed a checkpoint");
        tick.announce(GhostEvent::CheckpointMissed { node: tick.node });
    }

    fn split(&mut self, tick: &GhostContext) {
        let Some(take) = &mut self.take else {
            return;
        };
        let (index, time) = (self.splits.len(), take.elapsed);
        let gap = take.split(index, &self.course, tick);
        self.splits.push(Split { time, gap });
        tick.announce(GhostEvent::Split {
            node: tick.node,
            index,
            time,
            gap,
        });
    }

    fn finish_lap(&mut self, tick: &mut GhostContext) {
        let Some(lap) = self.stop_recording(StopReason::Finished, tick) else {
            return;
        };
        let (node, time) = (tick.node, lap.duration());
        let previous = self.library.best.as_ref().map(Ghost::duration);
        let is_best = previous.is_none_or(|previous| time < previous);
        self.notify(crate::hud::lap_notice(time, previous));
        tick.announce(GhostEvent::Lap { node, time });
        if is_best {
            self.library.keep_best(lap.clone(), tick);
            tick.announce(GhostEvent::NewBest {
                node,
                time,
                previous,
            });
        }
        self.library.last_lap = Some(lap);
    }
}
