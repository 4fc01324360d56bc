//! The ground that a racer has driven since its last gate.
//!
//! A teleport may lose ground but never gain it. Nothing says where the track runs between two
//! gates, so the only ground that is known to be no gain is what the racer has already driven. After
//! a teleport to anywhere else it passes no gate until it is back there.

use super::gate::{GateState, Role};
use super::moment::Moment;
use nalgebra::Vector3;

type Point = Vector3<f32>;

/// Metres between the points of a leg, until it grows long.
const SPACING: f32 = 1.0;
const MOST_SEGMENTS: usize = 1024;
/// The track is taken to be as wide as its last gate, within these limits in metres to each side.
const LEAST_REACH: f32 = 2.0;
const MOST_REACH: f32 = 25.0;
/// This many times further aside will do, if that is no nearer to the next gate.
const WIDE_REACH: f32 = 3.0;
/// Metres of gain that are put down to rounding.
const ROUNDING: f32 = 0.1;
/// The racer may gain what it would have driven in the tick of the teleport, up to this many seconds.
const LONGEST_TICK: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Segment {
    from: Point,
    to: Point,
}

impl Segment {
    fn nearest(&self, point: Point) -> Point {
        let along = self.to - self.from;
        match (point - self.from).dot(&along) / along.norm_squared() {
            part if part >= 1.0 => self.to,
            part if part > 0.0 => self.from + along * part,
            _ => self.from,
        }
    }

    /// How far `point` is past the end. Being lifted off a slope is no gain.
    fn overshoot(&self, point: Point) -> f32 {
        let mut direction = (self.to - self.from)
            .try_normalize(1e-6)
            .unwrap_or_default();
        if direction.y.abs() < 0.7 {
            direction.y = 0.0;
        }
        (point - self.to).dot(&direction)
    }
}

/// The route from one gate on, in the course's frame.
#[derive(Clone, Debug)]
pub(super) struct DrivenLeg {
    gate: GateState,
    /// The last one grows with each step.
    segments: Vec<Segment>,
    spacing: f32,
    latest: Moment,
    speed: f32,
    is_off_route: bool,
}

impl DrivenLeg {
    /// Begins where the racer passed `gate`.
    pub fn new(gate: GateState, at_gate: Moment) -> Self {
        let to = at_gate.position();
        let from = to - gate.opening.rotation * Vector3::z() * 0.01;
        Self {
            gate,
            segments: vec![Segment { from, to }],
            spacing: SPACING,
            latest: at_gate,
            speed: 0.0,
            is_off_route: false,
        }
    }

    /// The gate that it began at.
    pub fn gate(&self) -> &GateState {
        &self.gate
    }

    /// Whether a teleport has put the racer on ground that it had not driven, and it is not back yet.
    pub fn is_off_route(&self) -> bool {
        self.is_off_route
    }

    /// Notes that the racer has come through the leg's gate again, at whatever point.
    pub fn rejoin(&mut self) {
        self.is_off_route = false;
    }

    /// Takes the racer's next position. `to_goal` gives a point's distance from the gate that is due.
    pub fn follow(&mut self, now: &Moment, to_goal: impl Fn(Point) -> f32) {
        let before = std::mem::replace(&mut self.latest, *now);
        let from = before.position();
        let to = now.position();
        let seconds = (now.time - before.time) as f32;
        if now.teleported || self.is_off_route {
            let allowance = ROUNDING + std::mem::take(&mut self.speed) * seconds.min(LONGEST_TICK);
            self.is_off_route = !self.holds(to, allowance, to_goal);
        } else if from != to {
            if seconds > 1e-5 {
                self.speed = (to - from).norm() / seconds;
            }
            self.extend(from, to);
        } else {
            self.speed = 0.0;
        }
    }

    fn extend(&mut self, from: Point, to: Point) {
        let spacing = self.spacing;
        let Some(last) = self.segments.last_mut().filter(|last| last.to == from) else {
            return self.add(Segment { from, to });
        };
        let grown = last.to - last.from;
        let step = to - from;
        if grown.norm() < 2.0 * spacing && grown.dot(&step) >= 0.0 || grown.norm() < spacing {
            last.to = to;
        } else {
            self.add(Segment { from, to });
        }
    }

    fn add(&mut self, segment: Segment) {
        if self.segments.len() == MOST_SEGMENTS {
            self.spacing *= 2.0;
            // Of a pair with a teleport between, one is forgotten, which can only cost the racer.
            let join = |pair: &[Segment]| Segment {
                from: pair[0].from,
                to: if pair[0].to == pair[1].from {
                    pair[1].to
                } else {
                    pair[0].to
                },
            };
            self.segments = self.segments.chunks_exact(2).map(join).collect();
        }
        self.segments.push(segment);
    }

    /// Whether `point` is on or beside the route, and not beyond its end.
    fn holds(&self, point: Point, allowance: f32, to_goal: impl Fn(Point) -> f32) -> bool {
        let distance = |segment: &Segment| (segment.nearest(point) - point).norm();
        // A segment that has only just begun has no direction to speak of.
        let segments = self.segments.iter().enumerate();
        let has_grown = |segment: &Segment| (segment.to - segment.from).norm() > ROUNDING / 2.0;
        let segments = segments.filter(|(index, segment)| *index == 0 || has_grown(segment));
        let nearest = segments.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        let Some((index, segment)) = nearest else {
            return false;
        };
        let reach = (self.gate.size.norm() / 2.0).clamp(LEAST_REACH, MOST_REACH);
        let beside = segment.nearest(point);
        let is_no_nearer = beside != segment.from && to_goal(point) >= to_goal(beside);
        let is_near = distance(segment) <= reach * if is_no_nearer { WIDE_REACH } else { 1.0 };
        is_near
            && segment.overshoot(point) <= allowance
            && !self.is_before_line(point, index, reach)
    }

    /// Just behind a circuit's line is the end of the lap, however near to its beginning.
    fn is_before_line(&self, point: Point, nearest: usize, reach: f32) -> bool {
        let start = self.segments[0].from;
        let is_early = |segment: &Segment| (segment.from - start).norm() < reach;
        self.gate.role == Role::StartFinish
            && self.gate.local(point).z <= 0.0
            && self.segments[..=nearest].iter().all(is_early)
    }
}
