//! Seeded random levels of boxes, each with a route through it.

use crate::{
    course::{behind, turn, Block, Course, RouteKind, Scenery},
    support::{vec3, TICK},
};
use fastrand::Rng;
use fyrox::core::algebra::Vector3;
use motionkit_core::Pose;
use std::{f32::consts::TAU, ops::Range};

pub const TARGET_HEIGHT: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Walking,
    Driving,
}

pub struct Level {
    /// The target's position at each tick.
    pub route: Vec<Vector3<f32>>,
    pub blocks: Vec<Block>,
    /// From the target to the camera: 6 m, 20° up, from a random side.
    pub offset: Vector3<f32>,
}

fn within(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + rng.f32() * (range.end - range.start)
}

impl Level {
    pub fn generate(seed: u64, gait: Gait, seconds: f32) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut level = Self {
            route: route(rng, gait, seconds),
            blocks: vec![Block::new(
                vec3(0.0, -1.0, 0.0),
                0.0,
                vec3(4000.0, 1.0, 4000.0),
            )],
            offset: behind(rng.f32() * TAU, 6.0),
        };
        // A road is roomier than a footpath, and its obstacles are further apart.
        let scale = if gait == Gait::Walking { 1.0 } else { 2.5 };
        let mut to_scenery = 8.0;
        let mut to_passage = 20.0 * scale;
        for tick in 1..level.route.len() {
            let step = level.route[tick] - level.route[tick - 1];
            let foot = level.route[tick] - Vector3::y() * TARGET_HEIGHT;
            let yaw = step.x.atan2(step.z);
            to_scenery -= step.norm();
            to_passage -= step.norm();
            if to_scenery < 0.0 {
                to_scenery = within(rng, 1.0..4.0) * scale;
                level.add(&[scenery(rng, foot)]);
            }
            if to_passage < 0.0 && level.add(&passage(rng, foot, yaw, scale)) {
                to_passage = within(rng, 30.0..60.0) * scale;
            }
        }
        level
    }

    pub fn into_course(self) -> Course {
        Course {
            kind: RouteKind::Boxes,
            scenery: Scenery::Blocks(self.blocks),
            route: self.route.into_iter().map(Pose::from).collect(),
            offset: self.offset,
        }
    }

    /// Adds walls and pillars far from the route, as densely as beside it, up to `colliders`.
    pub fn pad(&mut self, colliders: usize) {
        let rng = &mut Rng::with_seed(0);
        let half_width = 30.0 + 3.0 * (colliders as f32).sqrt();
        let middle = self.route[self.route.len() / 2];
        while self.blocks.len() < colliders {
            let [x, z] = [(); 2].map(|()| within(rng, -half_width..half_width));
            let block = scenery(rng, vec3(middle.x + x, 0.0, middle.z + z));
            if self
                .route
                .iter()
                .step_by(30)
                .all(|it| block.distance_to(*it) > 15.0)
            {
                self.blocks.push(block);
            }
        }
    }

    /// Adds all of `blocks`, unless one would be in the target's way.
    fn add(&mut self, blocks: &[Block]) -> bool {
        let in_the_way = |block: &Block| self.route.iter().any(|it| block.distance_to(*it) < 0.45);
        let fits = !blocks.iter().any(in_the_way);
        if fits {
            self.blocks.extend(blocks);
        }
        fits
    }
}

/// Straight runs with turns, changes of speed and stops, none of which the cameras are told about.
fn route(rng: &mut Rng, gait: Gait, seconds: f32) -> Vec<Vector3<f32>> {
    let (speeds, acceleration, widest_turn) = match gait {
        Gait::Walking => (1.5..6.0, 15.0, 2.0),
        Gait::Driving => (10.0..25.0, 12.0, 1.0),
    };
    let mut position = vec3(0.0, TARGET_HEIGHT, 0.0);
    let mut velocity = Vector3::zeros();
    let mut wanted = Vector3::zeros();
    let mut yaw = rng.f32() * TAU;
    let mut to_change = 0.5;
    let mut route = Vec::new();
    for _ in 0..(seconds / TICK).round() as usize {
        to_change -= TICK;
        if to_change < 0.0 {
            let stops = rng.f32() < 0.12;
            yaw += within(rng, -widest_turn..widest_turn);
            let speed = if stops {
                0.0
            } else {
                within(rng, speeds.clone())
            };
            wanted = turn(yaw) * Vector3::z() * speed;
            to_change = within(rng, if stops { 1.0..2.5 } else { 1.5..5.0 });
        }
        velocity += (wanted - velocity).cap_magnitude(acceleration * TICK);
        position += velocity * TICK;
        route.push(position);
    }
    route
}

/// A wall, a pillar or a post, within 8 m of `near`.
fn scenery(rng: &mut Rng, near: Vector3<f32>) -> Block {
    let foot = near + turn(rng.f32() * TAU) * Vector3::z() * within(rng, 1.0..8.0);
    let size = match rng.u32(0..5) {
        0 | 1 => vec3(
            within(rng, 3.0..10.0),
            within(rng, 2.0..5.0),
            within(rng, 0.2..0.8),
        ),
        2 | 3 => {
            let width = within(rng, 0.5..2.0);
            vec3(width, within(rng, 3.0..9.0), width)
        }
        _ => vec3(0.2, 4.0, 0.2),
    };
    Block::new(foot, rng.f32() * TAU, size)
}

/// A doorway in a wall, or a tunnel, that the route passes through.
fn passage(rng: &mut Rng, foot: Vector3<f32>, yaw: f32, scale: f32) -> [Block; 3] {
    let is_door = rng.bool();
    let (width, height, length, side, top) = if is_door {
        let width = within(rng, 1.0..2.5);
        let height = within(rng, 2.2..3.0);
        (
            width,
            height,
            0.3,
            within(rng, 2.0..5.0),
            within(rng, 0.5..2.0),
        )
    } else {
        let width = within(rng, 2.5..4.0);
        let height = within(rng, 2.5..3.5);
        (width, height, within(rng, 5.0..12.0) * scale, 0.4, 0.4)
    };
    let width = width * scale;
    let part =
        |x: f32, y: f32, size| Block::new(foot + turn(yaw) * vec3(x, y, length / 2.0), yaw, size);
    let flank = vec3(side, height + top, length);
    [
        part(-(width + side) / 2.0, 0.0, flank),
        part((width + side) / 2.0, 0.0, flank),
        part(0.0, height, vec3(width, top, length)),
    ]
}
