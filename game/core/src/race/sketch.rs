//! A coarse picture of the static level round a route, which tells two levels with the same gates apart.
//!
//! It is the distance to the level along a fixed set of probes. A probe is three rays side by side and
//! takes the furthest hit, so it sees walls and floors, however they are built, and does not see crates.
//! Saved sketches are compared by casting the same probes again: never change where they go.

use super::route::is_exact;
use crate::ghost::Ghost;
use nalgebra::Vector3;

type Point = Vector3<f32>;

/// The places along the route that probes start from, and the probes from each.
const STATIONS: usize = 64;
const PROBES_PER_STATION: usize = 4;
const PROBES: usize = STATIONS * PROBES_PER_STATION;
/// The route is read at this many even steps of time.
const ROUTE_STEPS: u32 = 512;
/// Metres that a probe reaches, and the unit that its distance is stored in.
const REACH: f32 = 30.0;
const UNIT: f32 = 0.125;
/// Metres between a probe's outer rays. Anything narrower is a prop, and no part of the level's shape.
const WIDTH: f32 = 3.0;
/// Metres above the route, so that a racer whose origin is at its feet does not graze the floor.
const LIFT: f32 = 0.1;
/// Radians from each probe to the next. The golden angle favours no direction.
const TURN: f32 = 2.399_963;

/// Two distances agree within this many metres, plus this share of the shorter.
const TOLERANCE_METRES: f32 = 1.0;
const TOLERANCE_SHARE: f32 = 0.25;
/// With more probes than this in disagreement, it is another level: 8% of them.
const MOST_DISAGREEMENTS: usize = 20;
/// Two routes that stay within this many metres of each other see the same part of a level.
const SAME_VIEW: f32 = 5.0;
/// A level in which more pieces than this come and go has no one shape to sketch.
pub const MOST_CHANGING_PIECES: usize = 256;

/// The static colliders of a scene, in the course's frame.
pub trait Level {
    /// Whether it lies in the XY plane.
    fn is_flat(&self) -> bool;

    /// False while physics does not yet know of every collider.
    fn is_ready(&self) -> bool;

    /// The metres to the first collider on the way, leaving out those that are placed at `ignored`.
    /// Zero if `from` is inside one.
    fn raycast(&self, from: Point, travel: Point, ignored: &[Point]) -> Option<f32>;

    /// The places of the colliders that came, went or moved during a lap, as a door does.
    fn changing_pieces(&self) -> Vec<Point>;

    /// A bit for each kind of shape among the racer's colliders. Zero if it has none.
    fn racer_shapes(&self) -> u8 {
        0
    }
}

/// How well a saved lap suits the track as it is today.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackMatch {
    /// The lap belongs to something else.
    Other,
    /// The lap belongs here, though it may also belong to a slightly different track.
    Similar,
    /// No difference can be found.
    Same,
}

/// What the level looked like from a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// How often the route goes through a wall: never, unless the racer can pass through some.
    walls_crossed: u8,
    distances: Vec<u8>,
    /// The pieces that were left out, since they are not the same throughout a lap.
    ignored: Vec<Point>,
    /// See [`Level::racer_shapes`]. A ball's lap is no time for a walker, and would make it cartwheel.
    racer_shapes: u8,
}

impl Sketch {
    /// `None` if the level cannot be sketched.
    pub(crate) fn draw(route: &Ghost, level: &dyn Level) -> Option<Self> {
        let ignored = level.changing_pieces();
        if !level.is_ready() || ignored.len() > MOST_CHANGING_PIECES {
            return None;
        }
        let view = FilteredLevel {
            level,
            ignored: &ignored,
        };
        let walls_crossed = view.walls_crossed(route);
        let distances = view.distances(route).collect();
        Some(Self {
            walls_crossed,
            distances,
            ignored,
            racer_shapes: level.racer_shapes(),
        })
    }

    /// Looks at `level` from the route that this was drawn from.
    pub(super) fn compare(&self, route: &Ghost, level: &dyn Level) -> TrackMatch {
        let shapes = [self.racer_shapes, level.racer_shapes()];
        let is_other_racer = !shapes.contains(&0) && shapes[0] & shapes[1] == 0;
        if !level.is_ready() || is_other_racer {
            return TrackMatch::Other;
        }
        let view = FilteredLevel {
            level,
            ignored: &self.ignored,
        };
        let pairs = view.distances(route).zip(&self.distances);
        let disagreeing = pairs.filter(|(now, then)| !agree(*now, **then));
        let disagreements = disagreeing.take(MOST_DISAGREEMENTS + 1).count();
        // Where a route does go through walls, a nudge may change the count.
        let most_walls = self.walls_crossed.saturating_mul(2);
        if disagreements > MOST_DISAGREEMENTS || view.walls_crossed(route) > most_walls {
            TrackMatch::Other
        } else if disagreements > 0 {
            TrackMatch::Similar
        } else {
            TrackMatch::Same
        }
    }

    /// Whether the sketches of two routes are of the same part of a level.
    pub(crate) fn sees_the_same(one: &Ghost, other: &Ghost) -> bool {
        let mut pairs = stations(one).into_iter().zip(stations(other));
        pairs.all(|(a, b)| (a - b).norm() <= SAME_VIEW)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![self.walls_crossed];
        bytes.extend(&self.distances);
        let coordinates = self.ignored.iter().flatten();
        bytes.extend(coordinates.flat_map(|value| value.to_le_bytes()));
        bytes.extend(Some(self.racer_shapes).filter(|shapes| *shapes != 0));
        bytes
    }

    /// `None` unless the bytes are a sketch.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&walls_crossed, rest) = bytes.split_first()?;
        let (distances, rest) = rest.split_at_checked(PROBES)?;
        let (coordinates, ending) = rest.as_chunks::<4>();
        let (places, _) = coordinates.as_chunks::<3>();
        let place = |place: &[[u8; 4]; 3]| Point::from(place.map(f32::from_le_bytes));
        (places.len() <= MOST_CHANGING_PIECES).then(|| Self {
            walls_crossed,
            distances: distances.to_vec(),
            ignored: places.iter().map(place).collect(),
            racer_shapes: ending.first().copied().unwrap_or(0),
        })
    }
}

fn agree(one: u8, other: u8) -> bool {
    let difference = f32::from(one.abs_diff(other)) * UNIT;
    let shorter = f32::from(one.min(other)) * UNIT;
    difference <= TOLERANCE_METRES + TOLERANCE_SHARE * shorter
}

/// The route's times and positions, at even steps of time.
fn samples(route: &Ghost) -> Vec<(f64, Point)> {
    let time = |step: u32| route.duration() * f64::from(step) / f64::from(ROUTE_STEPS);
    let sample = |time: f64| (time, route.position_at(time) + Point::y() * LIFT);
    (0..=ROUTE_STEPS).map(time).map(sample).collect()
}

/// Spaced evenly by distance, so that a place where the racer waited counts no more than any other.
fn stations(route: &Ghost) -> Vec<Point> {
    let samples = samples(route);
    let mut travelled = vec![0.0];
    let mut length = 0.0;
    for step in samples.windows(2) {
        length += (step[1].1 - step[0].1).norm();
        travelled.push(length);
    }
    let station = |index: usize| {
        let wanted = length * (index as f32 + 0.5) / STATIONS as f32;
        let sample = travelled.partition_point(|metres| *metres < wanted);
        samples[sample.min(samples.len() - 1)].1
    };
    (0..STATIONS).map(station).collect()
}

/// A level without the pieces that a sketch leaves out.
struct FilteredLevel<'a> {
    level: &'a dyn Level,
    ignored: &'a [Point],
}

impl FilteredLevel<'_> {
    /// Each probe's distance, in [`UNIT`]s.
    fn distances(&self, route: &Ghost) -> impl Iterator<Item = u8> + '_ {
        let stations = stations(route);
        (0..PROBES).map(move |probe| {
            let from = stations[probe / PROBES_PER_STATION];
            let hits = self.rays(from, self.direction(probe) * REACH);
            let metres = hits
                .map(|hit| hit.unwrap_or(REACH))
                .into_iter()
                .fold(0.0, f32::max);
            (metres / UNIT).round() as u8
        })
    }

    /// In 3D most probes are level, so that the floor, which every level has, does not outvote the walls.
    fn direction(&self, probe: usize) -> Point {
        let (sin, cos) = (probe as f32 * TURN).sin_cos();
        if self.level.is_flat() {
            Point::new(cos, sin, 0.0)
        } else if probe.is_multiple_of(PROBES_PER_STATION) {
            Point::new(cos, -1.0, sin).normalize()
        } else {
            Point::new(cos, 0.0, sin)
        }
    }

    /// Along the line from `from`, and on each side of it.
    fn rays(&self, from: Point, travel: Point) -> [Option<f32>; 3] {
        let axis = if self.level.is_flat() {
            Point::z()
        } else {
            Point::y()
        };
        let side = axis.cross(&travel).try_normalize(1e-6);
        let offset = side.unwrap_or_else(Point::x) * WIDTH / 2.0;
        [from - offset, from, from + offset]
            .map(|start| self.level.raycast(start, travel, self.ignored))
    }

    /// The steps of the route that run into something wider than a prop.
    fn walls_crossed(&self, route: &Ghost) -> u8 {
        if !is_exact(route) {
            return 0;
        }
        let cuts_until = |time: f64| route.cuts().partition_point(|cut| *cut <= time);
        let samples = samples(route);
        let driven = samples
            .windows(2)
            .filter(|step| cuts_until(step[0].0) == cuts_until(step[1].0));
        let walls = driven.filter(|step| self.meets_wall(step[0].1, step[1].1));
        u8::try_from(walls.count()).unwrap_or(u8::MAX)
    }

    fn meets_wall(&self, from: Point, to: Point) -> bool {
        let Some(direction) = (to - from).try_normalize(1e-6) else {
            return false;
        };
        // A ray that starts inside a collider says nothing of what is ahead.
        let is_ahead = |metres: &f32| *metres > 0.0;
        let hit = self.level.raycast(from, to - from, self.ignored);
        hit.filter(is_ahead).is_some_and(|metres| {
            let before = from + direction * (metres - WIDTH / 2.0);
            let sides = self.rays(before, direction * WIDTH);
            sides.iter().all(|side| side.as_ref().is_some_and(is_ahead))
        })
    }
}
