//! How far ahead of a ghost, or behind it, a player is.
//!
//! The gap is the player's time less the time at which the ghost was in the same place. A route can
//! pass one place many times, so each passage is scored by its distance from the player plus a
//! share of the way to it along the route from the last match, and the lowest score wins.

use super::time::{nanos, seconds};
use super::track::{Key, PositionQuantity, Vector};
use super::Ghost;
use std::ops::Range;

/// What a metre skipped along the route adds to the score, in metres from the player.
const SKIP_COST: f32 = 0.1;
/// Going against the ghost's direction scores like skipping this many seconds of its route.
const WRONG_WAY_SECONDS: f32 = 2.0;
/// The legs that an update may always search. Far from the route every leg is a candidate, so the
/// whole route is searched only as often as twice this many legs an update pays for.
const NEARBY_LEGS: u64 = 48;
/// Searches of the whole route that are allowed from the start, for an early respawn.
const FREE_SEARCHES: u64 = 8;

/// Follows one run along a ghost's route.
#[derive(Clone, Debug)]
pub struct GapTracker {
    ghost: Ghost,
    /// The ghost's times between which a match is sought, and the legs that they touch.
    window: Range<f64>,
    legs: Range<usize>,
    /// The player's time at the last match, and the ghost's.
    time: f64,
    ghost_time: f64,
    /// The player's last direction of travel, and the place from which the next is measured.
    direction: Vector,
    measured_from: Option<Vector>,
    updates: u64,
    legs_searched: u64,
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
            window: 0.0..ghost.duration(),
            legs: 0..ghost.0.position.keys.len() - 1,
            ghost,
            time: 0.0,
            ghost_time: 0.0,
            direction: Vector::zeros(),
            measured_from: None,
            updates: 0,
            legs_searched: 0,
        }
    }

    /// Seeks matches only between two of the ghost's times, the earlier first, as in one lap of a race.
    pub fn confine(&mut self, from: f64, to: f64) {
        let track = &self.ghost.0.position;
        let end = (track.index_at(nanos(to), 0) + 1).min(track.keys.len() - 1);
        self.legs = track.index_at(nanos(from), 0).min(end.saturating_sub(1))..end;
        self.window = from..to;
        self.ghost_time = self.within_window(self.ghost_time);
    }

    /// Says that at `time` the player was where the ghost was at `ghost_time`, as is known at a
    /// checkpoint.
    pub fn anchor(&mut self, time: f64, ghost_time: f64) {
        if time.is_finite() && ghost_time.is_finite() {
            self.time = time;
            self.ghost_time = self.within_window(ghost_time);
        }
    }

    /// The gap in seconds, positive when the player is behind. Call it every tick, with the time
    /// since the run began. It allocates nothing, and its mean cost does not grow with the route.
    pub fn update(&mut self, time: f64, position: Vector) -> f64 {
        if time.is_finite() && position.norm_squared().is_finite() {
            self.follow_direction(position);
            let (nearest, legs) = self.nearest_passage(position, self.affordable_legs());
            self.updates += 1;
            self.legs_searched += legs;
            self.ghost_time = self.locate(time, position, self.within_window(nearest));
            self.time = time;
        }
        self.time - self.ghost_time
    }

    fn within_window(&self, ghost_time: f64) -> f64 {
        ghost_time.min(self.window.end).max(self.window.start)
    }

    /// Places this near to each other cannot be told apart in the recording.
    fn blur(&self) -> f32 {
        2.5 * self.ghost.position_tolerance().max(0.001)
    }

    fn follow_direction(&mut self, position: Vector) {
        let moved = position - *self.measured_from.get_or_insert(position);
        if let Some(direction) = moved.try_normalize(self.blur()) {
            self.direction = direction;
            self.measured_from = Some(position);
        }
    }

    fn affordable_legs(&self) -> u64 {
        let all = self.ghost.0.position.keys.len() as u64;
        let budget = FREE_SEARCHES * all + 2 * NEARBY_LEGS * self.updates;
        if self.legs_searched + all <= budget {
            all
        } else {
            NEARBY_LEGS
        }
    }

    fn locate(&self, time: f64, position: Vector, nearest: f64) -> f64 {
        let is_at = |ghost_time: f64, place: Vector| {
            (self.ghost.position_at(ghost_time) - place).norm() <= self.blur()
        };
        // Where the ghost stood still, many times match. The one that keeps the gap steady is best.
        let in_step = self.within_window(self.ghost_time + time - self.time);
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

    fn leg(&self, index: usize) -> Option<Leg<'_>> {
        let keys = &self.ghost.0.position.keys;
        self.legs.contains(&index).then(|| Leg {
            from: &keys[index],
            to: &keys[index + 1],
        })
    }

    /// Walks the route both ways from the last match, until skipping further cannot pay or
    /// `most_legs` are searched. Returns the ghost's time there, and the number of legs searched.
    fn nearest_passage(&self, position: Vector, most_legs: u64) -> (f64, u64) {
        let track = &self.ghost.0.position;
        let current = track
            .index_at(nanos(self.ghost_time), 0)
            .min(self.legs.end.saturating_sub(1));
        let behind = self
            .leg(current)
            .map_or(0.0, |leg| leg.length() * leg.part_at(self.ghost_time));
        let start = self.ghost.position_at(self.window.start);
        let at_start = (self.ghost.position_at(self.ghost_time) - start).norm() <= self.blur();

        let mut best = Match {
            score: f32::INFINITY,
            ghost_time: self.ghost_time,
        };
        // The next leg each way, and the metres along the route from the last match to it.
        let mut ahead = current;
        let mut to_ahead = -behind;
        let mut back = current.wrapping_sub(1);
        let mut to_back = behind;
        for searched in 0..most_legs {
            let next = self.leg(ahead).filter(|leg| {
                // Whoever backs away from the start of a circuit is not about to finish it.
                let wraps = at_start
                    && leg.time_at(0.0) > self.window.start.midpoint(self.window.end)
                    && to_ahead > 3.0 * (position - start).norm();
                to_ahead * SKIP_COST < best.score && !wraps
            });
            let previous = self.leg(back).filter(|_| to_back * SKIP_COST < best.score);
            if let Some(leg) = next.filter(|_| previous.is_none() || to_ahead <= to_back) {
                self.consider(ahead, leg, to_ahead, position, &mut best);
                ahead += 1;
                to_ahead += leg.length();
            } else if let Some(leg) = previous {
                to_back += leg.length();
                self.consider(back, leg, -to_back, position, &mut best);
                back = back.wrapping_sub(1);
            } else {
                return (best.ghost_time, searched);
            }
        }
        (best.ghost_time, most_legs)
    }

    /// Scores the leg at `index`, which starts `ahead` metres along the route from the last match.
    fn consider(&self, index: usize, leg: Leg, ahead: f32, position: Vector, best: &mut Match) {
        let part = leg.nearest_part(position);
        let distance = leg.distance(part, position);
        let against = (-self.direction.dot(&leg.to.delta)).max(0.0);
        let wrong_way = distance * against / leg.length().max(f32::MIN_POSITIVE)
            + SKIP_COST * WRONG_WAY_SECONDS * against / leg.seconds() as f32;
        let score = distance + wrong_way + SKIP_COST * (ahead + leg.length() * part).abs();
        // An end of a leg is a passage only if the route gets no nearer beyond it. Otherwise the
        // cost of skipping would hold the match back.
        let beyond = match part {
            0.0 => self.leg(index.wrapping_sub(1)),
            1.0 => self.leg(index + 1),
            _ => None,
        };
        let is_nearer =
            |other: Leg| other.distance(other.nearest_part(position), position) < distance * 0.9999;
        if score < best.score && !beyond.is_some_and(is_nearer) {
            *best = Match {
                score,
                ghost_time: leg.time_at(part),
            };
        }
    }
}

/// The route between two keys. Across a cut it has no length, and stays at the first.
#[derive(Clone, Copy)]
struct Leg<'a> {
    from: &'a Key<PositionQuantity>,
    to: &'a Key<PositionQuantity>,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ghost::{RecordSettings, Recorder};

    /// A winding road that never comes back.
    fn road(time: f64) -> Vector {
        Vector::new(10.0 * time as f32, 0.0, 20.0 * (time * 0.7).sin() as f32)
    }

    fn ticks(seconds: u32) -> impl Iterator<Item = f64> {
        (0..=seconds * 60).map(|tick| f64::from(tick) / 60.0)
    }

    fn tracker(seconds: u32) -> GapTracker {
        let mut recorder = Recorder::new(RecordSettings::default());
        for time in ticks(seconds) {
            recorder.push(time, road(time).into()).unwrap();
        }
        GapTracker::new(recorder.finish("", "").unwrap())
    }

    #[test]
    fn far_from_the_route_the_work_is_in_proportion_to_its_length() {
        let [short, long] = [60, 600].map(|seconds| {
            let mut tracker = tracker(seconds);
            for time in ticks(seconds) {
                tracker.update(time, road(time) + Vector::y() * 5000.0);
            }
            tracker.legs_searched
        });
        assert!(long < short * 12, "{short} legs, then {long}");
    }

    #[test]
    fn a_player_who_was_far_away_for_long_is_found_within_a_second() {
        let mut tracker = tracker(600);
        for time in ticks(200) {
            tracker.update(time, Vector::new(0.0, 5000.0, 0.0));
        }
        let gaps = ticks(1).map(|time| tracker.update(200.0 + time, road(500.0 + time)));
        let gap = gaps.fold(0.0, |_, gap| gap);
        assert!((gap + 300.0).abs() < 0.01, "{gap}");
    }
}
