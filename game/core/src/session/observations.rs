//! Turns samples into steps on the course, each held back until it is known whether it was driven.

use super::inputs::TargetSample;
use crate::race::{Course, GateCrossing, Moment};
use crate::teleport::DelayedDetector;
use std::collections::VecDeque;

/// Samples nearer than this, in seconds, are one instant.
const INSTANT: f64 = 1e-5;
/// An ordinary step is up to this many metres, or this many times the step before.
const ORDINARY_STEP: (f32, f32) = (1.0, 3.0);

/// Everything that belongs to one step.
#[derive(Debug)]
pub(super) struct Observation {
    /// Its end, in the course's frame.
    pub moment: Moment,
    /// The gates on the way.
    pub crossings: Vec<GateCrossing>,
    /// The numbers that the game set in this tick.
    pub channels: Vec<(String, f32)>,
}

#[derive(Debug, Default)]
pub(super) struct Observations {
    /// Metres, as in the recording's settings.
    pub shortest_teleport: f32,
    waiting: VecDeque<Observation>,
    detector: DelayedDetector,
    /// The end of the latest step, and its length.
    latest: Option<(Moment, f32)>,
    /// Where the target has gone since, while the clock stood.
    untimed: Option<Moment>,
}

impl Observations {
    /// `shifted` says that the origin moved in this tick.
    pub fn push(&mut self, sample: &TargetSample, shifted: bool, course: &mut Course) {
        let mut now = Moment {
            time: sample.time,
            pose: sample.pose,
            teleported: sample.teleported,
        };
        now.pose.translation.vector -= course.origin();
        // A game may well announce a shift of the origin as a teleport.
        now.teleported &= !(shifted && self.is_ordinary(&now));
        let is_same_instant = |(latest, _): (Moment, f32)| now.time - latest.time < INSTANT;
        if !now.teleported && self.latest.is_some_and(is_same_instant) {
            self.untimed = Some(now);
        } else {
            self.add(now, course);
        }
    }

    /// Takes in what the target did while the clock stood, when there is no time to wait.
    pub fn flush(&mut self, course: &mut Course) {
        if let Some(now) = self.untimed {
            self.add(now, course);
        }
    }

    /// The oldest, once it has been judged. In a hurry, a step that is in doubt is a teleport.
    pub fn pop(&mut self, in_a_hurry: bool) -> Option<Observation> {
        let teleported = match in_a_hurry {
            true => self.detector.strict_verdict(self.shortest_teleport)?,
            false => self.detector.verdict(self.shortest_teleport)?,
        };
        let mut observation = self.waiting.pop_front()?;
        observation.moment.teleported = teleported;
        Some(observation)
    }

    pub fn newest(&mut self) -> Option<&mut Observation> {
        self.waiting.back_mut()
    }

    pub fn crossings(&self) -> impl Iterator<Item = &GateCrossing> {
        self.waiting.iter().flat_map(|step| &step.crossings)
    }

    fn add(&mut self, mut now: Moment, course: &mut Course) {
        let position = now.pose.translation.vector;
        // A script may move the target once more before it learns of a pause, but not drive on.
        if let Some(untimed) = self.untimed.take() {
            now.teleported |= !self.is_ordinary(&untimed);
            self.detector.skip_to(untimed.pose.translation.vector);
        }
        let (before, last_step) = self.latest.unwrap_or((now, 0.0));
        let step = (position - before.pose.translation.vector).norm();
        // A step that may be a teleport must not pass for the usual one.
        let usual = step.min(ORDINARY_STEP.0.max(last_step * ORDINARY_STEP.1));
        self.latest = Some((now, if now.teleported { 0.0 } else { usual }));
        self.detector.push(now.time, position, now.teleported);
        self.waiting.push_back(Observation {
            moment: now,
            crossings: course.follow(position, (now.time - before.time) as f32),
            channels: Vec::new(),
        });
    }

    fn is_ordinary(&self, next: &Moment) -> bool {
        self.latest.is_some_and(|(latest, step)| {
            let moved = next.pose.translation.vector - latest.pose.translation.vector;
            moved.norm() <= ORDINARY_STEP.0.max(step * ORDINARY_STEP.1)
        })
    }
}
