//! Recordings: what begins them, what goes into them, and what ends them.

use super::{
    course::Course,
    problems::{or_default, positive_or},
    script::{DEFAULT_CYCLE, DEFAULT_MINUTES},
    state::{GhostContext, Session},
    Accuracy, Ghost, GhostEvent, GhostMove, StopReason,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::node::Node,
};
use motionkit_core::{
    ghost::{limits, GapTracker, RecordError, RecordSettings, Recorder},
    race::{Lap, Moment},
};

/// How far past a checkpoint, in the rival's time, another line through it may seem to be.
const BEYOND_SECONDS: f64 = 1.0;

/// A recording under way.
pub(super) struct ActiveRecording {
    recorder: Recorder,
    began: f64,
    pub elapsed: f64,
    /// `None` for a recording begun by hand.
    pub lap: Option<Lap<Handle<Node>>>,
    rival: Option<(Ghost, GapTracker)>,
    pub gap: Option<f64>,
    has_complained: bool,
}

impl ActiveRecording {
    /// There is no gap while the racer is well beyond a checkpoint that is still due, or behind the
    /// start of a circuit: by its place alone it would seem far ahead.
    fn measure_gap(&mut self, now: &Moment, passed: usize, course: &Course) {
        let Some((ghost, tracker)) = &mut self.rival else {
            return;
        };
        let gap = tracker.update(self.elapsed, now.pose.translation.vector);
        let due = rival_split(ghost, passed, course).unwrap_or(f64::INFINITY);
        self.gap = (self.elapsed - gap <= due + BEYOND_SECONDS).then_some(gap);
    }

    /// Notes checkpoint `index` as passed now. Returns how far behind the rival that is.
    pub fn split(&mut self, index: usize, course: &Course, tick: &GhostContext) -> Option<f64> {
        let result = self.recorder.split(self.elapsed);
        self.complain("split", result, tick);
        let (ghost, tracker) = self.rival.as_mut()?;
        let theirs = rival_split(ghost, index, course)?;
        tracker.anchor(self.elapsed, theirs);
        Some(self.elapsed - theirs)
    }

    /// A game that sends something unusable tends to do so every tick.
    fn complain(&mut self, what: &str, result: Result<(), RecordError>, tick: &GhostContext) {
        if let Err(error) = result {
            if !std::mem::replace(&mut self.has_complained, true) {
                tick.warn(&format!("{what:?} was left out of the recording. {error}"));
            }
        }
    }
}

/// Splits taken at other checkpoints than the course's say nothing about these.
fn rival_split(rival: &Ghost, index: usize, course: &Course) -> Option<f64> {
    let splits = rival.splits();
    let fits = splits.len() == course.checkpoint_count();
    splits.get(index).copied().filter(|_| fits)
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
    pub(super) fn follow(&mut self, now: Moment, tick: &mut GhostContext) {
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
    pub(super) fn catch_up(&mut self, tick: &mut GhostContext) {
        if let Some(moment) = self.watch.flush() {
            self.follow(moment, tick);
        }
    }

    pub(super) fn record_by_hand(&mut self, tick: &mut GhostContext) {
        self.catch_up(tick);
        match self.watch.followed {
            Some(now) => {
                self.end_playback(tick);
                self.begin(now, None, tick);
            }
            None => self.notify("There is no target to record"),
        }
    }

    pub(super) fn lose_target(&mut self, tick: &mut GhostContext) {
        self.stop_recording(StopReason::TargetLost, tick);
        self.notify("The target is gone");
        self.review(tick);
    }

    pub(super) fn stop_recording(
        &mut self,
        reason: StopReason,
        tick: &mut GhostContext,
    ) -> Option<Ghost> {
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

    pub(super) fn set_channel(&mut self, name: &str, value: f32, tick: &GhostContext) {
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

    pub(super) fn mark(&mut self, name: &str, tick: &GhostContext) {
        if let Some(take) = &mut self.take {
            let result = take.recorder.mark(self.watch.clock - take.began, name);
            take.complain(name, result, tick);
        }
    }

    pub(super) fn begin(
        &mut self,
        first: Moment,
        lap: Option<Lap<Handle<Node>>>,
        tick: &mut GhostContext,
    ) {
        let rival = self.library.rival().filter(|_| lap.is_some());
        let mut take = ActiveRecording {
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
    fn record(&mut self, mut now: Moment, tick: &mut GhostContext) {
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
                take.measure_gap(&now, self.splits.len(), &self.course);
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
}
