//! Turns samples into steps on the course, each held back until it is known whether it was driven.

use super::course::{Course, GateCrossing};
use super::moment::Moment;
use crate::teleport::{DelayedDetector, TeleportDetector};
use nalgebra::Vector3;
use std::collections::VecDeque;

/// Samples nearer than this, in seconds, are one instant.
const INSTANT: f64 = 1e-5;

/// The racer's move from one sample to the next.
#[derive(Debug)]
pub struct Step {
    /// Its end.
    pub moment: Moment,
    /// The gates on the way.
    pub crossings: Vec<GateCrossing>,
    /// The numbers that the game set in this tick.
    pub channels: Vec<(String, f32)>,
}

/// The steps that have not been dealt with yet.
#[derive(Debug, Default)]
pub struct StepQueue {
    /// Metres, as in the recording's settings.
    pub shortest_teleport: f32,
    waiting: VecDeque<Step>,
    verdicts: DelayedDetector,
    /// For the moves that take no time, which no later sample can explain.
    motion: TeleportDetector,
    /// The end of the latest step, and its length in seconds.
    latest: Option<(Moment, f32)>,
    /// Where the racer has gone since, while the clock stood.
    untimed: Option<Moment>,
}

impl StepQueue {
    /// Takes a sample in the course's frame. `origin_shifted` says that the origin moved in this tick.
    pub fn push(&mut self, mut now: Moment, origin_shifted: bool, course: &mut Course) {
        // A game may well announce a shift of the origin as a teleport.
        if origin_shifted && self.is_one_step_on(&now) {
            now.teleported = false;
        }
        let is_same_instant = |(latest, _): (Moment, f32)| now.time - latest.time < INSTANT;
        if !now.teleported && self.latest.is_some_and(is_same_instant) {
            self.untimed = Some(now);
        } else {
            self.add(now, course);
        }
    }

    /// Takes in what the racer did while the clock stood, when there is no time to wait.
    pub fn flush(&mut self, course: &mut Course) {
        if let Some(now) = self.untimed {
            self.add(now, course);
        }
    }

    /// The oldest, once it has been judged. In a hurry, a step that is in doubt is a teleport.
    pub fn pop(&mut self, in_a_hurry: bool) -> Option<Step> {
        let teleported = if in_a_hurry {
            self.verdicts.strict_verdict(self.shortest_teleport)?
        } else {
            self.verdicts.verdict(self.shortest_teleport)?
        };
        let mut step = self.waiting.pop_front()?;
        step.moment.teleported = teleported;
        Some(step)
    }

    /// The step that was added last, while it waits.
    pub fn newest(&mut self) -> Option<&mut Step> {
        self.waiting.back_mut()
    }

    /// The gates that the waiting steps went through.
    pub fn crossings(&self) -> impl Iterator<Item = &GateCrossing> {
        self.waiting.iter().flat_map(|step| &step.crossings)
    }

    fn add(&mut self, mut now: Moment, course: &mut Course) {
        // A script may move the racer once more before it learns of a pause, but not drive on.
        if let Some(untimed) = self.untimed.take() {
            now.teleported |= !self.is_one_step_on(&untimed);
            self.verdicts.skip_to(untimed.position());
        }
        let before = self.latest.map_or(now, |(latest, _)| latest);
        let seconds = (now.time - before.time) as f32;
        if now.teleported {
            self.motion = TeleportDetector::default();
        } else {
            let moved = now.position() - before.position();
            self.motion.jump_in(moved, Vector3::zeros(), seconds);
        }
        self.latest = Some((now, seconds));
        self.verdicts.push(now.time, now.position(), now.teleported);
        self.waiting.push_back(Step {
            moment: now,
            crossings: course.follow(now.position(), seconds),
            channels: Vec::new(),
        });
    }

    /// Whether one more step like the latest could have reached `next`.
    fn is_one_step_on(&self, next: &Moment) -> bool {
        self.latest.is_some_and(|(latest, seconds)| {
            let moved = next.position() - latest.position();
            let mut motion = self.motion;
            motion.jump_in(moved, Vector3::zeros(), seconds).is_none()
        })
    }
}
