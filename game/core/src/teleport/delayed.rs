//! Tells a teleport from fast motion by the samples that follow it, for recordings and lap times.
//!
//! A long step is motion if it follows on from the motion before it, or if it begins a run of three
//! like steps. Ticks in which nothing moves may lie between them, as when poses come over a network.

use nalgebra::Vector3;
use std::collections::VecDeque;

type Vector = Vector3<f32>;

/// A step follows on if it is within this many times the expected step of it.
const LEEWAY: f32 = 3.0;
/// Fewer like steps than this are so many teleports.
const RUN: usize = 3;
/// Anything slower, in metres a second, is motion: a step between two sparse samples, say.
const SLOWEST: f32 = 20.0;
/// Anything faster, in metres a second, gets no benefit of the doubt.
const CERTAIN: f32 = 1000.0;
/// A shorter step, in metres, is a tick with no news.
const STILL: f32 = 0.005;
/// After this many seconds with no news, the target is at rest.
const LONGEST_GAP: f32 = 0.3;
const SHORTEST_TICK: f32 = 1e-5;

/// The move between two samples.
#[derive(Clone, Copy, Debug)]
struct SampleMove {
    moved: Vector,
    length: f32,
    /// Seconds since the sample before, and since the last one that moved.
    tick: f32,
    span: f32,
    /// Whether it is a teleport, if that is known already.
    verdict: Option<bool>,
}

impl SampleMove {
    fn leads_to(&self, next: &Self) -> bool {
        let is_near = |expected: Vector| (next.moved - expected).norm() <= LEEWAY * expected.norm();
        let velocity = self.moved / self.span;
        let is_intermittent = self.span > 1.5 * self.tick;
        let catches_up = || (next.moved - velocity * next.span).norm() <= next.length / 2.0;
        is_near(velocity * next.tick) || (is_intermittent && is_near(self.moved)) || catches_up()
    }

    fn is_like(&self, next: &Self) -> bool {
        let is_aligned = self.moved.dot(&next.moved) > 0.5 * self.length * next.length;
        next.verdict != Some(true) && is_aligned && self.leads_to(next) && next.leads_to(self)
    }
}

/// Takes samples, and gives a verdict on each in turn.
#[derive(Clone, Debug, Default)]
pub(crate) struct DelayedDetector {
    latest: Option<(f64, Vector)>,
    /// Seconds since the last sample that moved.
    still_for: f32,
    /// The last step that was motion.
    motion: Option<SampleMove>,
    /// The last of a run of like steps that were guessed to be teleports, and how many there were.
    guessed: Option<(SampleMove, usize)>,
    waiting: VecDeque<SampleMove>,
}

impl DelayedDetector {
    /// The first sample counts as a teleport.
    pub fn push(&mut self, time: f64, position: Vector, announced: bool) {
        let before = self.latest.replace((time, position));
        let (then, from) = before.unwrap_or((time, position));
        let tick = ((time - then) as f32).max(SHORTEST_TICK);
        let moved = position - from;
        let span = self.still_for + tick;
        let length = moved.norm();
        self.still_for = if length > STILL {
            0.0
        } else {
            span.min(LONGEST_GAP)
        };
        self.waiting.push_back(SampleMove {
            moved,
            length,
            tick,
            span,
            verdict: (announced || before.is_none()).then_some(true),
        });
    }

    /// Has the next step measured from `position`.
    pub fn skip_to(&mut self, position: Vector) {
        if let Some(latest) = &mut self.latest {
            latest.1 = position;
        }
    }

    /// Whether the oldest sample was reached by a teleport, or `None` until later ones show. Steps
    /// under `shortest` metres never are, and with 0 only announced ones are.
    pub fn verdict(&mut self, shortest: f32) -> Option<bool> {
        let step = *self.waiting.front()?;
        let is_long = shortest > 0.0 && step.length >= shortest.max(SLOWEST * step.tick);
        let is_sudden = is_long && !self.motion.is_some_and(|motion| motion.leads_to(&step));
        let is_teleport = match step.verdict {
            Some(known) => known,
            None if !is_sudden => false,
            None => match self.like_followers(&step) {
                (count, _) if self.guessed_before(&step) + 1 + count >= RUN => self.accept(count),
                (_, true) if self.still_for < LONGEST_GAP => return None,
                _ => true,
            },
        };
        Some(self.settle(is_teleport))
    }

    /// The likelier verdict, for a caller that cannot wait.
    pub fn guess(&mut self, shortest: f32) -> bool {
        if let Some(known) = self.verdict(shortest) {
            return known;
        }
        let Some(&step) = self.waiting.front() else {
            return false;
        };
        let (followers, _) = self.like_followers(&step);
        let is_certain = step.length > CERTAIN * step.tick;
        let is_motion = match self.motion {
            Some(_) => followers > 0 && !is_certain,
            None => followers > 0 || (self.waiting.len() == 1 && !is_certain),
        };
        if is_motion {
            self.accept(followers);
        } else {
            self.guessed = Some((step, self.guessed_before(&step) + 1));
        }
        self.settle(!is_motion)
    }

    /// Like [`Self::verdict`], but a step that is in doubt is a teleport.
    pub fn strict_verdict(&mut self, shortest: f32) -> Option<bool> {
        let known = self.verdict(shortest);
        known.or_else(|| (!self.waiting.is_empty()).then(|| self.settle(true)))
    }

    /// How many like steps follow the oldest, and whether more may.
    fn like_followers(&self, step: &SampleMove) -> (usize, bool) {
        let moves = self.waiting.iter().skip(1);
        let mut last = step;
        let mut count = 0;
        for next in moves.filter(|next| next.length > STILL || next.verdict.is_some()) {
            if !last.is_like(next) {
                return (count, false);
            }
            last = next;
            count += 1;
        }
        (count, true)
    }

    fn guessed_before(&self, step: &SampleMove) -> usize {
        let run = self.guessed.filter(|(last, _)| last.is_like(step));
        run.map_or(0, |(_, count)| count)
    }

    /// Makes the oldest step's followers motion, and returns its own verdict.
    fn accept(&mut self, followers: usize) -> bool {
        let moves = self.waiting.iter_mut().skip(1);
        for next in moves.filter(|next| next.length > STILL).take(followers) {
            next.verdict = Some(false);
        }
        false
    }

    fn settle(&mut self, is_teleport: bool) -> bool {
        if let Some(step) = self.waiting.pop_front().filter(|_| !is_teleport) {
            // A step in no time has no speed to go by.
            let is_news = step.length > STILL && step.tick > SHORTEST_TICK;
            let is_at_rest = step.length <= STILL && step.span >= LONGEST_GAP;
            if is_news || is_at_rest || (self.motion.is_none() && step.length <= STILL) {
                self.motion = Some(step);
            }
            if is_news || is_at_rest {
                self.guessed = None;
            }
        }
        is_teleport
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The places, a tick apart, that were reached by a teleport.
    fn teleports(route: &[f32], shortest: f32) -> Vec<f32> {
        let mut detector = DelayedDetector::default();
        let mut verdicts = Vec::new();
        for (tick, &x) in route.iter().enumerate() {
            detector.push(tick as f64 / 60.0, Vector::x() * x, false);
            verdicts.extend(std::iter::from_fn(|| detector.verdict(shortest)));
        }
        verdicts.extend(std::iter::from_fn(|| detector.strict_verdict(shortest)));
        assert_eq!(verdicts.len(), route.len());
        let judged = route.iter().zip(verdicts).skip(1);
        judged
            .filter_map(|(&x, is_teleport)| is_teleport.then_some(x))
            .collect()
    }

    #[test]
    fn a_lone_long_step_is_a_teleport() {
        assert_eq!(teleports(&[0.0, 0.1, 50.0, 50.1, 0.0], 1.0), [50.0, 0.0]);
    }

    #[test]
    fn speed_is_no_teleport_however_sudden() {
        assert_eq!(
            teleports(&[0.0, 0.0, 500.0, 1000.0, 1500.0, 1500.0], 1.0),
            []
        );
    }

    #[test]
    fn two_long_steps_or_unlike_ones_are_teleports() {
        assert_eq!(
            teleports(&[0.0, 0.0, 500.0, 1000.0, 1000.0], 1.0),
            [500.0, 1000.0]
        );
        assert_eq!(
            teleports(&[0.0, 0.0, 3.0, 30.0, 300.0], 1.0),
            [3.0, 30.0, 300.0]
        );
        assert_eq!(teleports(&[0.0, 0.0, 9.0, 0.0, 9.0], 1.0), [9.0, 0.0, 9.0]);
    }

    #[test]
    fn a_bounce_is_motion() {
        assert_eq!(teleports(&[0.0, 2.0, 4.0, 6.0, 8.0, 6.0, 6.0], 1.0), []);
    }

    #[test]
    fn a_teleport_is_found_among_steps_that_skip_ticks() {
        let route = [0.0, 0.0, 2.0, 2.0, 4.0, 4.0, 6.0, 6.0, 50.0, 50.0, 52.0];
        assert_eq!(teleports(&route, 1.0), [50.0]);
    }

    #[test]
    fn short_steps_and_a_zero_distance_find_nothing() {
        assert_eq!(teleports(&[0.0, 0.0, 0.9, 0.9], 1.0), []);
        assert_eq!(teleports(&[0.0, 0.0, 90.0, 90.0], 0.0), []);
    }
}
