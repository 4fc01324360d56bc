//! How far ahead of a ghost, or behind it, a player is.
//!
//! The gap is the player's time less the time at which the ghost was in the same place. A route can
//! pass one place many times, so each passage is scored by its distance from the player plus a
//! share of the way to it along the route from the last match, and the lowest score wins.

use super::time::{nanos, seconds};
use super::track::{Key, Position, Vector};
use super::Ghost;

/// What a metre skipped along the route adds to the score, in metres from the player.
const SKIP_COST: f32 = 0.1;
/// Going against the ghost's direction scores like skipping this many seconds of its route.
const WRONG_WAY_SECONDS: f32 = 1.0;

/// Follows one run along a ghost's route.
#[derive(Clone, Debug)]
pub struct GapTracker {
    ghost: Ghost,
    /// The player's time at the last match, and the ghost's.
    time: f64,
    ghost_time: f64,
    /// The player's last direction of travel, and the place from which the next is measured.
    direction: Vector,
    measured_from: Option<Vector>,
}

#[derive(Clone, Copy)]
struct Match {
    score: f32,
    ghost_time: f64,
}

impl GapTracker {
    /// Starts level with `ghost`, at the start of its route.
    pub fn new(ghost: Ghost) -> Self {
        Self {
            ghost,
            time: 0.0,
            ghost_time: 0.0,
            direction: Vector::zeros(),
            measured_from: None,
        }
    }

    /// Says that at `time` the player was where the ghost was at `ghost_time`, as is known at a
    /// checkpoint.
    pub fn anchor(&mut self, time: f64, ghost_time: f64) {
        if time.is_finite() && ghost_time.is_finite() {
            (self.time, self.ghost_time) = (time, ghost_time.clamp(0.0, self.ghost.duration()));
        }
    }

    /// The gap in seconds, positive when the player is behind. Call it every tick, with the time
    /// since the run began. It allocates nothing, and looks only at the route near the player.
    pub fn update(&mut self, time: f64, position: Vector) -> f64 {
        if time.is_finite() && position.norm_squared().is_finite() {
            self.follow_direction(position);
            self.ghost_time = self.locate(time, position);
            self.time = time;
        }
        self.time - self.ghost_time
    }

    /// Places this near to each other cannot be told apart in the recording.
    fn blur(&self) -> f32 {
        2.5 * self.ghost.position_tolerance().max(0.001)
    }

    fn follow_direction(&mut self, position: Vector) {
        let moved = position - *self.measured_from.get_or_insert(position);
        if let Some(direction) = moved.try_normalize(self.blur()) {
            (self.direction, self.measured_from) = (direction, Some(position));
        }
    }

    fn locate(&self, time: f64, position: Vector) -> f64 {
        let is_at = |ghost_time: f64, place: Vector| {
            (self.ghost.position_at(ghost_time) - place).norm() <= self.blur()
        };
        // Where the ghost stood still, many times match. The one that keeps the gap steady is best.
        let in_step = (self.ghost_time + time - self.time).clamp(0.0, self.ghost.duration());
        let nearest = self.nearest_passage(position);
        let place = self.ghost.position_at(nearest);
        let is_slow = self.ghost.velocity_at(in_step).norm() < 20.0 * self.blur();
        if is_at(in_step, position) || (is_slow && is_at(in_step, place)) {
            in_step
        } else if nearest < self.ghost_time && is_at(self.ghost_time, place) {
            self.ghost_time
        } else {
            nearest
        }
    }

    /// Walks the route both ways from the last match, until skipping further cannot pay.
    fn nearest_passage(&self, position: Vector) -> f64 {
        let track = &self.ghost.0.position;
        let Some(last) = track.keys.len().checked_sub(2) else {
            return 0.0;
        };
        let current = track.index_at(nanos(self.ghost_time), 0).min(last);
        let leg = |index: usize| Leg {
            from: &track.keys[index],
            to: &track.keys[index + 1],
        };
        let behind = leg(current).length() * leg(current).part_at(self.ghost_time);

        let mut best = Match {
            score: f32::INFINITY,
            ghost_time: self.ghost_time,
        };
        let mut consider = |index: usize, leg_start: f32| {
            let (this, part) = (leg(index), leg(index).nearest_part(position));
            // An end of a leg is a passage only if the route gets no nearer beyond it. Otherwise
            // the cost of skipping would hold the match back.
            let neighbour = match part {
                0.0 if index > 0 => Some(leg(index - 1)),
                1.0 if index < last => Some(leg(index + 1)),
                _ => None,
            };
            let distance = this.distance(part, position);
            let score = self.score(this, distance, leg_start + this.length() * part);
            let is_nearer = |other: Leg| {
                other.distance(other.nearest_part(position), position) < distance * 0.9999
            };
            if score < best.score && !neighbour.is_some_and(is_nearer) {
                best = Match {
                    score,
                    ghost_time: this.time_at(part),
                };
            }
            best.score
        };

        let (mut ahead, mut ahead_start) = (current, -behind);
        let (mut back, mut back_end) = (current, -behind);
        let mut bound = f32::INFINITY;
        loop {
            let may_advance = ahead <= last && ahead_start * SKIP_COST < bound;
            let may_retreat = back > 0 && -back_end * SKIP_COST < bound;
            if may_advance && (!may_retreat || ahead_start <= -back_end) {
                bound = consider(ahead, ahead_start);
                ahead_start += leg(ahead).length();
                ahead += 1;
            } else if may_retreat {
                back -= 1;
                back_end -= leg(back).length();
                bound = consider(back, back_end);
            } else {
                return best.ghost_time;
            }
        }
    }

    fn score(&self, leg: Leg, distance: f32, skipped: f32) -> f32 {
        let wrong_way = (-self.direction.dot(&leg.to.delta) / leg.seconds() as f32).max(0.0);
        let opposed = if wrong_way > 0.0 {
            wrong_way * leg.seconds() as f32 / leg.length()
        } else {
            0.0
        };
        distance * (1.0 + opposed) + SKIP_COST * (skipped.abs() + WRONG_WAY_SECONDS * wrong_way)
    }
}

/// The route between two keys. Across a cut it has no length, and stays at the first.
#[derive(Clone, Copy)]
struct Leg<'a> {
    from: &'a Key<Position>,
    to: &'a Key<Position>,
}

impl Leg<'_> {
    fn length(self) -> f32 {
        self.to.delta.norm()
    }

    fn seconds(self) -> f64 {
        seconds(self.to.time - self.from.time)
    }

    fn part_at(self, time: f64) -> f32 {
        ((time - seconds(self.from.time)) / self.seconds()).clamp(0.0, 1.0) as f32
    }

    fn time_at(self, part: f32) -> f64 {
        seconds(self.from.time) + self.seconds() * f64::from(part)
    }

    fn distance(self, part: f32, position: Vector) -> f32 {
        (position - self.from.value - self.to.offset(part)).norm()
    }

    /// How far through the leg, from 0 to 1, it is nearest to `position`.
    fn nearest_part(self, position: Vector) -> f32 {
        let wanted = position - self.from.value;
        let rounds = if self.to.bend == Vector::zeros() {
            1
        } else {
            4
        };
        let mut part = 0.5;
        for _ in 0..rounds {
            let tangent = self.to.delta + self.to.bend * (2.0 * part - 1.0);
            if tangent.norm_squared() < 1e-12 {
                return if rounds == 1 { 0.0 } else { part };
            }
            let along = (wanted - self.to.offset(part)).dot(&tangent) / tangent.norm_squared();
            part = (part + along).clamp(0.0, 1.0);
        }
        part
    }
}
