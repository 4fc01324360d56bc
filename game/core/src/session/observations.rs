//! Holds each tick's sample back until it is known whether the target got there by a teleport.

use crate::race::{GateCrossing, JumpFinder, Moment};
use std::collections::VecDeque;

/// Everything that belongs to one tick.
#[derive(Debug)]
pub(super) struct Observation {
    pub moment: Moment,
    /// The gates on the way from the tick before.
    pub crossings: Vec<GateCrossing>,
    /// The numbers that the game set in this tick.
    pub channels: Vec<(String, f32)>,
}

#[derive(Debug, Default)]
pub(super) struct Observations {
    waiting: VecDeque<Observation>,
    jumps: JumpFinder,
    /// How many at the front have been judged.
    judged: usize,
}

impl Observations {
    pub fn push(&mut self, moment: Moment, crossings: Vec<GateCrossing>, shortest_teleport: f32) {
        self.waiting.push_back(Observation {
            moment,
            crossings,
            channels: Vec::new(),
        });
        let judged = self.jumps.push(moment, shortest_teleport);
        judged.into_iter().for_each(|moment| self.settle(moment));
    }

    pub fn newest(&mut self) -> Option<&mut Observation> {
        self.waiting.back_mut()
    }

    pub fn has_crossings(&self) -> bool {
        self.waiting.iter().any(|tick| !tick.crossings.is_empty())
    }

    /// Judges what is held back on what is known, when there is no time to wait.
    pub fn flush(&mut self) {
        let judged = self.jumps.flush();
        self.settle(judged);
    }

    /// The oldest, once it has been judged.
    pub fn pop(&mut self) -> Option<Observation> {
        self.judged = self.judged.checked_sub(1)?;
        self.waiting.pop_front()
    }

    fn settle(&mut self, judged: Option<Moment>) {
        if let Some(moment) = judged {
            self.waiting[self.judged].moment = moment;
            self.judged += 1;
        }
    }
}
