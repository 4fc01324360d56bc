//! The two usual follow cameras. Like ours, they ignore posts.

use crate::support::TICK;
use fyrox::{
    core::algebra::Vector3,
    scene::{
        collider::{BitMask, InteractionGroups},
        graph::{
            physics::{Intersection, QueryFilter, RayCastOptions},
            Graph,
        },
    },
};
use motionkit_core::Pose;
use parry3d::shape::Ball;

pub const RADIUS: f32 = 0.3;
/// Posts are members of this group alone. CameraMovement is not told: it measures them.
pub const POSTS: BitMask = BitMask(1);

fn all_but_posts() -> InteractionGroups {
    InteractionGroups::new(BitMask::all(), !POSTS)
}

pub fn is_blocked(
    graph: &Graph,
    from: Vector3<f32>,
    to: Vector3<f32>,
    hits: &mut Vec<Intersection>,
) -> bool {
    let ray = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: to - from,
        max_len: (to - from).norm(),
        groups: all_but_posts(),
        sort_results: false,
    };
    graph.physics.cast_ray(ray, hits);
    !hits.is_empty()
}

/// The share of `offset` that a sphere can travel from `from`.
pub fn free_share(graph: &Graph, from: Vector3<f32>, offset: Vector3<f32>) -> f32 {
    let filter = QueryFilter {
        groups: Some(all_but_posts()),
        ..Default::default()
    };
    let (ball, start) = (Ball::new(RADIUS), Pose::from(from));
    let hit = graph
        .physics
        .cast_shape(graph, &ball, &start, &offset, 1.0, true, filter);
    hit.map_or(1.0, |(_, touch)| touch.toi)
}

/// Five rays along the straight line from home to overhead, and a lerp to the first clear one.
pub struct FiveRays {
    pub offset: Vector3<f32>,
    pub position: Vector3<f32>,
    pub hits: Vec<Intersection>,
}

impl FiveRays {
    /// The same as CameraMovement's default.
    const SMOOTH: f32 = 1.5;

    /// Returns the position and the number of casts.
    pub fn update(&mut self, graph: &Graph, target: Vector3<f32>) -> (Vector3<f32>, u32) {
        let overhead = Vector3::y() * self.offset.norm();
        let (mut goal, mut casts) = (target, 0);
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            goal = target + self.offset.lerp(&overhead, share);
            casts += 1;
            if !is_blocked(graph, target, goal, &mut self.hits) {
                break;
            }
        }
        self.position = self.position.lerp(&goal, Self::SMOOTH * TICK);
        (self.position, casts)
    }
}

/// One sphere sweep from the target: in at once, out smoothly.
pub struct SpringArm {
    pub offset: Vector3<f32>,
    pub share: f32,
}

impl SpringArm {
    const OUT_RATE: f32 = 4.0;

    pub fn update(&mut self, graph: &Graph, target: Vector3<f32>) -> (Vector3<f32>, u32) {
        let free = free_share(graph, target, self.offset);
        self.share = free.min(free + (self.share - free) * (-Self::OUT_RATE * TICK).exp());
        (target + self.offset * self.share, 1)
    }
}
