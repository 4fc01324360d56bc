//! Plays a course in the engine, with one camera.

use super::{
    baselines::{Baseline, BaselineCamera, BaselineScript, POSTS},
    course::{Course, Scenery},
};
use crate::support::{at, World, TICK};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{camera::OffsetFrame, CameraMovement};
use motionkit_core::Pose;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    CameraMovement,
    SpringArm,
    FiveRays,
}

impl Contender {
    pub fn label(self) -> &'static str {
        match self {
            Self::CameraMovement => "CameraMovement",
            Self::SpringArm => "Spring arm",
            Self::FiveRays => "Five rays",
        }
    }
}

/// What a camera did in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub camera: Pose,
    /// Of the whole engine tick.
    pub time: Duration,
}

/// A world that holds the scenery, which has joined its physics.
pub fn build(scenery: &Scenery) -> World {
    let mut world = World::new();
    match scenery {
        Scenery::Mesh(triangles) => drop(world.add_triangles(triangles)),
        Scenery::Blocks(blocks) => {
            for block in blocks {
                let base = at("Block", block.pose.translation.vector);
                let body = world.add_box(base, RigidBodyType::Static, block.size);
                let graph = world.graph_mut();
                graph[body].set_rotation(block.pose.rotation);
                if block.is_post() {
                    let collider = graph[body].children()[0];
                    let collider = graph.try_get_mut_of_type::<Collider>(collider).unwrap();
                    let mut groups = collider.collision_groups();
                    groups.memberships = POSTS;
                    collider.set_collision_groups(groups);
                }
            }
        }
    }
    world.run(2.0 * TICK);
    world.log.forget();
    world
}

/// Adds a target and a camera to the course's `world`, plays the route, and takes them out again.
pub fn play(world: &mut World, course: &Course, contender: Contender) -> Vec<Frame> {
    let target = world.add_pivot(at("Target", Vector3::zeros()));
    put(world, target, &course.route[0]);
    let base = at("Camera", course.route[0].translation.vector + course.offset);
    let baseline = |baseline| BaselineScript {
        camera: Some(BaselineCamera {
            baseline,
            target,
            last: course.route[0],
            offset: course.offset,
            turns: course.kind.turns(),
        }),
    };
    let camera = world.add_pivot(match contender {
        Contender::CameraMovement => {
            let mut script = CameraMovement::default();
            *script.target = target;
            if course.kind.turns() {
                *script.follow.frame = OffsetFrame::Heading(Default::default());
            }
            base.with_script(script)
        }
        Contender::SpringArm => base.with_script(baseline(Baseline::SpringArm { share: 1.0 })),
        Contender::FiveRays => base.with_script(baseline(Baseline::FiveRays {
            lag: Vector3::zeros(),
            lift: 0.0,
            hits: Vec::new(),
        })),
    });
    let tick = |pose: &Pose| {
        put(world, target, pose);
        let started = Instant::now();
        world.step(TICK);
        Frame {
            time: started.elapsed(),
            camera: world.pose(camera),
        }
    };
    let frames = course.route.iter().map(tick).collect();
    for node in [camera, target] {
        world.graph_mut().remove_node(node);
    }
    world.step(TICK);
    frames
}

fn put(world: &mut World, node: Handle<Node>, pose: &Pose) {
    let transform = world.graph_mut()[node].local_transform_mut();
    transform
        .set_position(pose.translation.vector)
        .set_rotation(pose.rotation);
}
