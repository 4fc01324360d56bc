//! Recordings and laps: what begins them, what goes into them, and what ends them.

use super::{
    course::Passage,
    problems::{or_default, positive_or},
    script::{DEFAULT_CYCLE, DEFAULT_MINUTES},
    session::{Session, Tick},
    Accuracy, Ghost, GhostEvent, GhostMove, StopReason,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::node::Node,
};
use motionkit_core::{
    ghost::{limits, GapTracker, RecordError, RecordSettings, Recorder},
    race::{Lap, Moment, Progress, Role},
};

/// A recording under way.
pub(super) struct Take {
    recorder: Recorder,
    began: f64,
    pub elapsed: f64,
    /// `None` for a recording begun by hand.
    lap: Option<Lap<Handle<Node>>>,
    rival: Option<(Ghost, GapTracker)>,
    pub gap: Option<f64>,
    has_complained: bool,
}

/// The lap time at a checkpoint, and how far behind the rival that was.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub time: f64,
    pub gap: Option<f64>,
}

impl Take {
    /// A game that sends something unusable tends to do so every tick.
    fn complain(&mut self, what: &str, result: Result<(), RecordError>, tick: &Tick) {
        if let Err(error) = result {
            if !std::mem::replace(&mut self.has_complained, true) {
                tick.warn(&format!("{what:?} was left out of the recording. {error}"));
            }
        }
    }
}

fn record_settings(script: &GhostMove) -> RecordSettings {
    let (accuracy, usual) = (&script.accuracy, Accuracy::default());
    let mut settings = RecordSettings::default();
    settings.cycle = f64::from(positive_or(*script.record_cycle, DEFAULT_CYCLE));
    settings.position_tolerance = or_default(*accuracy.position, *usual.position);
    settings.angle_tolerance = or_default(*accuracy.angle, *usual.angle);
    settings.number_tolerance = or_default(*accuracy.channels, *usual.channels);
    settings.teleport_distance = or_default(*accuracy.teleport, 0.0);
    settings
}

impl Session {
    pub(super) fn is_in_lap(&self) -> bool {
        self.take.as_ref().is_some_and(|take| take.lap.is_some())
    }

    /// Deals with the step that ends at `now`: first the gates on the way, then `now` itself.
    pub(super) fn follow(&mut self, now: Moment, tick: &mut Tick) {
        let passages = self.course.follow(&now, tick);
        if let Some(before) = self.watch.followed {
            for passage in passages {
                let at_gate = before.towards(&now, passage.crossing.fraction);
                self.record(at_gate, tick);
                self.pass(passage, at_gate, tick);
            }
        }
        self.record(now, tick);
    }

    /// Stops waiting to see whether the last step was a teleport.
    pub(super) fn catch_up(&mut self, tick: &mut Tick) {
        if let Some(moment) = self.watch.flush() {
            self.follow(moment, tick);
        }
    }

    pub(super) fn record_by_hand(&mut self, tick: &mut Tick) {
        self.catch_up(tick);
        match self.watch.followed {
            Some(now) => {
                self.end_playback(tick);
                self.begin(now, None, tick);
            }
            None => self.notify("There is no target to record"),
        }
    }

    pub(super) fn lose_target(&mut self, tick: &mut Tick) {
        self.stop_recording(StopReason::TargetLost, tick);
        self.notify("The target is gone");
        self.review(tick);
    }

    pub(super) fn stop_recording(&mut self, reason: StopReason, tick: &mut Tick) -> Option<Ghost> {
        let recorder = self.take.take()?.recorder;
        self.ribbon.end(tick);
        let name = &tick.settings.race.player_name;
        let recording = recorder.finish(self.library.track_id(), name)?;
        self.library.last = Some(recording.clone());
        tick.announce(GhostEvent::Stopped {
            node: tick.node,
            reason,
            recording: recording.clone(),
        });
        Some(recording)
    }

    pub(super) fn set_channel(&mut self, name: &str, value: f32, tick: &Tick) {
        if let Some(take) = &mut self.take {
            let result = take.recorder.set_number(name, value);
            take.complain(name, result, tick);
        }
        if !value.is_finite() {
            return;
        }
        if let Some(known) = self.channels.iter_mut().find(|known| known.0 == name) {
            known.1 = value;
        } else if self.channels.len() < limits::MAX_NUMBERS {
            self.channels.push((name.to_owned(), value));
        }
    }

    pub(super) fn mark(&mut self, name: &str, tick: &Tick) {
        if let Some(take) = &mut self.take {
            let result = take.recorder.mark(self.watch.clock - take.began, name);
            take.complain(name, result, tick);
        }
    }

    fn begin(&mut self, first: Moment, lap: Option<Lap<Handle<Node>>>, tick: &mut Tick) {
        let rival = self.library.rival().filter(|_| lap.is_some());
        let mut take = Take {
            recorder: Recorder::new(record_settings(tick.settings)),
            began: first.time,
            elapsed: 0.0,
            lap,
            rival: rival.map(|ghost| (ghost.clone(), GapTracker::new(ghost.clone()))),
            gap: None,
            has_complained: false,
        };
        for (name, value) in &self.channels {
            let result = take.recorder.set_number(name, *value);
            take.complain(name, result, tick);
        }
        self.take = Some(Box::new(take));
        self.speed = 1.0;
        self.splits.clear();
        self.ribbon.begin(tick);
        self.cast.prepare(tick);
        tick.announce(GhostEvent::Started { node: tick.node });
        let first = Moment {
            teleported: false,
            ..first
        };
        self.record(first, tick);
    }

    /// Adds `now` to the recording, or as much of the way there as the time limit allows.
    fn record(&mut self, mut now: Moment, tick: &mut Tick) {
        let before = self.watch.followed.replace(now).unwrap_or(now);
        let Some(take) = &mut self.take else {
            return;
        };
        let minutes = positive_or(*tick.settings.record_minutes, DEFAULT_MINUTES);
        let deadline = take.began + (f64::from(minutes) * 60.0).min(limits::MAX_SECONDS);
        let mut time_is_up = now.time >= deadline;
        if now.time > deadline && now.time > before.time {
            let fraction = (deadline - before.time) / (now.time - before.time);
            now = before.towards(&now, fraction.max(0.0));
        }
        if now.teleported {
            take.recorder.cut();
        }
        take.elapsed = now.time - take.began;
        match take.recorder.push(take.elapsed, now.pose) {
            Ok(()) => {
                let position = now.pose.translation.vector;
                let tracker = take.rival.as_mut().map(|(_, tracker)| tracker);
                take.gap = tracker.map(|tracker| tracker.update(take.elapsed, position));
                self.ribbon.extend(&now, tick);
            }
            Err(RecordError::Full) => time_is_up = true,
            Err(error) => {
                tick.warn(&format!("the recording has stopped. {error}"));
                self.stop_recording(StopReason::TargetLost, tick);
                return;
            }
        }
        if time_is_up {
            self.stop_recording(StopReason::TimeUp, tick);
            self.notify("Time is up");
            let name = crate::problem::node_name(tick.graph, tick.node);
            Log::info(format!(
                "GhostMove on {name}: time is up, so the recording has stopped."
            ));
            tick.announce(GhostEvent::TimeUp { node: tick.node });
        }
    }

    fn pass(&mut self, passage: Passage, at_gate: Moment, tick: &mut Tick) {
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
            Some(Progress::Split) => self.split(tick),
            Some(Progress::Finished) => self.finish_lap(tick),
            Some(Progress::Missed) => self.miss_checkpoint(tick),
            Some(Progress::Void) if role == Role::StartFinish && !self.splits.is_empty() => {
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

    fn miss_checkpoint(&mut self, tick: &Tick) {
        self.notify("Missed a checkpoint");
        tick.announce(GhostEvent::CheckpointMissed { node: tick.node });
    }

    fn split(&mut self, tick: &Tick) {
        let Some(take) = &mut self.take else {
            return;
        };
        let (index, time) = (self.splits.len(), take.elapsed);
        let result = take.recorder.split(time);
        take.complain("split", result, tick);
        let checkpoints = self.course.checkpoint_count();
        let gap = take.rival.as_mut().and_then(|(ghost, tracker)| {
            // Splits taken at other checkpoints than these say nothing about this one.
            let theirs = Some(ghost.splits()).filter(|splits| splits.len() == checkpoints)?;
            let theirs = *theirs.get(index)?;
            tracker.anchor(time, theirs);
            Some(time - theirs)
        });
        self.splits.push(Split { time, gap });
        tick.announce(GhostEvent::Split {
            node: tick.node,
            index,
            time,
            gap,
        });
    }

    fn finish_lap(&mut self, tick: &mut Tick) {
        let Some(lap) = self.stop_recording(StopReason::Finished, tick) else {
            return;
        };
        let (node, time) = (tick.node, lap.duration());
        let previous = self.library.best.as_ref().map(Ghost::duration);
        let is_best = previous.is_none_or(|previous| time < previous);
        self.notify(super::hud::lap_notice(time, previous));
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
