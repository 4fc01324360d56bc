//! Judges a camera's poses, with none of CameraMovement's code.

use super::{
    baselines::free_share,
    course::{Block, Course, Scenery, Triangle},
    play::Frame,
};
use crate::support::TICK;
use fyrox::{core::algebra::Vector3, scene::graph::Graph};
use parry3d::{
    query::{PointQuery, Ray, RayCast},
    shape::TriMesh,
};

/// From the engine's default camera to the corners of its near plane, at 16:9.
const LENS: f32 = 0.047;
const TICKS_A_SECOND: usize = 60;

/// A course's geometry, apart from the engine's.
pub struct Judge<'a> {
    course: &'a Course,
    /// Without box posts, which every camera may look past.
    mesh: TriMesh,
}

impl<'a> Judge<'a> {
    pub fn new(course: &'a Course) -> Self {
        let triangles: Vec<Triangle> = match &course.scenery {
            Scenery::Mesh(triangles) => triangles.clone(),
            Scenery::Blocks(blocks) => (blocks.iter().filter(|it| !it.is_post()))
                .flat_map(Block::triangles)
                .collect(),
        };
        let indices = (0..triangles.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
        let points = triangles.iter().flatten().map(|&point| point.into());
        let mesh = TriMesh::new(points.collect(), indices.collect()).unwrap();
        Self { course, mesh }
    }

    /// `graph` holds the course's scenery.
    pub fn score(&self, graph: &Graph, frames: &[Frame]) -> Score {
        let mut score = Score::default();
        let target = |tick: usize| self.course.route[tick].translation.vector;
        let eye = |tick: usize| frames[tick].camera.translation.vector;
        let home = self.course.offset.norm();
        let mut was_jumping = false;
        let pitch = |tick: usize| {
            let forward = frames[tick].camera.rotation * Vector3::z();
            (-forward.y).atan2(forward.xz().norm()).to_degrees()
        };
        let mut reversals = Reversals::new(pitch(TICKS_A_SECOND / 2));
        for tick in TICKS_A_SECOND / 2..frames.len() - TICKS_A_SECOND {
            let has_jumped = (tick - 2..=tick).any(|it| (target(it) - target(it - 1)).norm() > 1.5);
            if has_jumped || self.is_within(target(tick), 0.3) {
                continue;
            }
            let camera = frames[tick].camera;
            let offset = eye(tick) - target(tick);
            let sight = Ray::new(target(tick).into(), offset.into());
            let ahead = camera.inverse_transform_point(&target(tick + TICKS_A_SECOND).into());
            let half_height = ahead.z * 37.5f32.to_radians().tan();
            let change = (eye(tick) - 2.0 * eye(tick - 1) + eye(tick - 2)).norm();
            let turn = camera.rotation.angle_to(&frames[tick - 1].camera.rotation);
            let is_pulled_in = offset.norm() < 0.9 * home;
            let mut count = |measure: Measure, happens: bool| {
                if happens {
                    score.counts[measure as usize] += 1;
                }
            };
            count(Measure::Inside, self.is_within(eye(tick), LENS));
            count(Measure::Hidden, self.mesh.intersects_local_ray(&sight, 1.0));
            count(Measure::Close, offset.norm() < 0.5 * home);
            count(Measure::Steep, pitch(tick) > 60.0);
            count(Measure::High, pitch(tick) > 45.0);
            count(Measure::Bobs, reversals.is_reversal(pitch(tick)));
            count(
                Measure::Blind,
                ahead.y.abs().max(ahead.x.abs() * 9.0 / 16.0) > half_height,
            );
            count(Measure::Jumps, change > 1.0 && !was_jumping);
            count(Measure::Snaps, turn > 10f32.to_radians());
            count(
                Measure::PulledIn,
                is_pulled_in && self.some_angle_is_clear(graph, tick),
            );
            was_jumping = change > 1.0;
            score.accelerations.push(f64::from(change / (TICK * TICK)));
            score
                .microseconds
                .push(1e6 * frames[tick].time.as_secs_f64());
            score.degrees += f64::from(turn.to_degrees());
            score.tilt_degrees += f64::from((pitch(tick) - pitch(tick - 1)).abs());
        }
        score
    }

    fn is_within(&self, point: Vector3<f32>, distance: f32) -> bool {
        match &self.course.scenery {
            Scenery::Blocks(blocks) => blocks.iter().any(|it| it.distance_to(point) < distance),
            Scenery::Mesh(_) => {
                (self
                    .mesh
                    .project_local_point_with_max_dist(point.into(), false, distance))
                .is_some_and(|it| (Vector3::from(it.point) - point).norm() < distance)
            }
        }
    }

    /// Whether the camera's sphere fits at the full distance at any pitch from 0° to 90°.
    fn some_angle_is_clear(&self, graph: &Graph, tick: usize) -> bool {
        let Course {
            kind,
            route,
            offset,
            ..
        } = self.course;
        let back = if kind.turns() {
            route[tick].rotation * -Vector3::z()
        } else {
            *offset
        };
        let back = Vector3::new(back.x, 0.0, back.z).normalize();
        (0..=90).step_by(5).any(|degrees| {
            let (sin, cos) = (degrees as f32).to_radians().sin_cos();
            let way = (back * cos + Vector3::y() * sin) * offset.norm();
            free_share(graph, route[tick].translation.vector, way) >= 1.0
        })
    }
}

/// Finds where the pitch turns back by 5° or more.
struct Reversals {
    /// The furthest that the pitch has gone in its present direction.
    extreme: f32,
    /// 1 or -1, or 0 before the pitch has moved that far.
    direction: f32,
}

impl Reversals {
    fn new(pitch: f32) -> Self {
        Self {
            extreme: pitch,
            direction: 0.0,
        }
    }

    fn is_reversal(&mut self, pitch: f32) -> bool {
        let change = pitch - self.extreme;
        if change * self.direction > 0.0 {
            self.extreme = pitch;
            return false;
        }
        if change.abs() < 5.0 {
            return false;
        }
        let had_direction = self.direction != 0.0;
        self.extreme = pitch;
        self.direction = change.signum();
        had_direction
    }
}

/// What is counted on each tick. docs/benchmarks/camera.md defines them.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Inside,
    Hidden,
    Close,
    PulledIn,
    High,
    Steep,
    Blind,
    Jumps,
    Snaps,
    Bobs,
}

#[derive(Clone, Debug, Default)]
pub struct Score {
    counts: [u32; 10],
    degrees: f64,
    tilt_degrees: f64,
    /// One for each tick.
    accelerations: Vec<f64>,
    microseconds: Vec<f64>,
}

impl Score {
    pub fn add(&mut self, other: &Self) {
        self.counts = std::array::from_fn(|index| self.counts[index] + other.counts[index]);
        self.degrees += other.degrees;
        self.tilt_degrees += other.tilt_degrees;
        self.accelerations.extend(&other.accelerations);
        self.microseconds.extend(&other.microseconds);
    }

    /// Jumps, snaps and bobs a minute; the others as a percentage of ticks.
    pub fn rate(&self, measure: Measure) -> f64 {
        let unit = match measure {
            Measure::Jumps | Measure::Snaps | Measure::Bobs => 60.0 * TICKS_A_SECOND as f64,
            _ => 100.0,
        };
        unit * f64::from(self.counts[measure as usize]) / self.ticks()
    }

    pub fn degrees_a_second(&self) -> f64 {
        self.degrees * TICKS_A_SECOND as f64 / self.ticks()
    }

    pub fn tilt_degrees_a_minute(&self) -> f64 {
        self.tilt_degrees * 60.0 * TICKS_A_SECOND as f64 / self.ticks()
    }

    pub fn acceleration_rms(&self) -> f64 {
        let squares = self.accelerations.iter().map(|it| it * it);
        (squares.sum::<f64>() / self.ticks()).sqrt()
    }

    pub fn acceleration_p99(&self) -> f64 {
        p99(&self.accelerations)
    }

    /// The mean and the 99th percentile.
    pub fn tick_microseconds(&self) -> [f64; 2] {
        [
            self.microseconds.iter().sum::<f64>() / self.ticks(),
            p99(&self.microseconds),
        ]
    }

    fn ticks(&self) -> f64 {
        self.accelerations.len() as f64
    }
}

pub fn p99(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
        .get(sorted.len() * 99 / 100)
        .copied()
        .unwrap_or(f64::NAN)
}
