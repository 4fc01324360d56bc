//! The two usual follow cameras, as scripts. Like ours, they ignore posts.

use super::course::{heading, turn};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{
        collider::{BitMask, InteractionGroups},
        graph::{
            physics::{Intersection, QueryFilter, RayCastOptions},
            Graph,
        },
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use motionkit_core::Pose;
use parry3d::shape::Ball;
use std::f32::consts::FRAC_PI_2;

pub const RADIUS: f32 = 0.3;
/// Box posts are members of this group alone. CameraMovement is not told: it measures them.
pub const POSTS: BitMask = BitMask(1);
/// Rates, per second. Following and turning, and the limit on lag, are CameraMovement's defaults.
const FOLLOW_RATE: f32 = 1.5;
const TURN_RATE: f32 = 3.0;
const MOST_LAG: f32 = 3.0;
const CLIMB_RATE: f32 = 6.0;
pub const OUT_RATE: f32 = 4.0;

#[derive(Clone, Debug)]
pub enum Baseline {
    /// Fixed to the target. One sphere sweep to home: in at once, out smoothly.
    SpringArm { share: f32 },
    /// Trails the target, never closer than home, and eases up to the first of five places on the
    /// arc that a ray reaches.
    FiveRays {
        lag: Vector3<f32>,
        lift: f32,
        hits: Vec<Intersection>,
    },
}

#[derive(Clone, Debug)]
pub struct BaselineCamera {
    pub baseline: Baseline,
    pub target: Handle<Node>,
    pub last: Pose,
    /// From the target to home.
    pub offset: Vector3<f32>,
    pub turns: bool,
}

impl BaselineCamera {
    fn update(&mut self, graph: &Graph, seconds: f32) -> Pose {
        let transform = graph[self.target].local_transform();
        let target = **transform.position();
        let pose = Pose::from_parts(target.into(), **transform.rotation());
        let moved = target - std::mem::replace(&mut self.last, pose).translation.vector;
        let left = |rate: f32| (-rate * seconds).exp();
        if self.turns {
            let behind = turn(-heading(&pose)) * -self.offset;
            self.offset = turn(-behind.x.atan2(behind.z) * (1.0 - left(TURN_RATE))) * self.offset;
        }
        let (way, share) = match &mut self.baseline {
            Baseline::SpringArm { share } => {
                let free = free_share(graph, target, self.offset);
                *share = free.min(free + (*share - free) * left(OUT_RATE));
                (self.offset, *share)
            }
            Baseline::FiveRays { lag, lift, hits } => {
                *lag = ((*lag - moved) * left(FOLLOW_RATE)).cap_magnitude(MOST_LAG);
                let trailing = self.offset + *lag;
                let across = trailing.xz();
                let length = trailing.norm().max(self.offset.norm());
                let back = across.normalize();
                let lowest = trailing.y.atan2(across.norm());
                let place = |lift: f32| {
                    let (up, out) = (lowest + (0.99 * FRAC_PI_2 - lowest) * lift).sin_cos();
                    Vector3::new(back.x * out, up, back.y * out) * length
                };
                let is_clear = |lift: &f32| !is_blocked(graph, target, place(*lift), hits);
                // With no ray clear, a climb would only put it in the ceiling.
                let goal = [0.0, 0.25, 0.5, 0.75, 1.0]
                    .into_iter()
                    .find(is_clear)
                    .unwrap_or(0.0);
                *lift = goal + (*lift - goal) * left(CLIMB_RATE);
                (place(*lift), 1.0)
            }
        };
        let rotation = UnitQuaternion::face_towards(&-way, &Vector3::y());
        Pose::from_parts((target + way * share).into(), rotation)
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b81f4c2a-7d35-4e09-a6c8-19e3f05d72b4")]
pub struct BaselineScript {
    #[visit(skip)]
    #[reflect(hidden)]
    pub camera: Option<BaselineCamera>,
}

impl ScriptTrait for BaselineScript {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some(camera) = &mut self.camera {
            let pose = camera.update(graph, context.dt);
            let transform = graph[context.handle].local_transform_mut();
            transform
                .set_position(pose.translation.vector)
                .set_rotation(pose.rotation);
        }
        Ok(())
    }
}

fn all_but_posts() -> InteractionGroups {
    InteractionGroups::new(BitMask::all(), !POSTS)
}

fn is_blocked(
    graph: &Graph,
    from: Vector3<f32>,
    offset: Vector3<f32>,
    hits: &mut Vec<Intersection>,
) -> bool {
    let ray = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: offset,
        max_len: offset.norm(),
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
    let ball = Ball::new(RADIUS);
    let start = Pose::from(from);
    let hit = graph
        .physics
        .cast_shape(graph, &ball, &start, &offset, 1.0, true, filter);
    hit.map_or(1.0, |(_, touch)| touch.toi)
}
