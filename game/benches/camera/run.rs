//! Plays one level in the engine, with the three cameras side by side.

use crate::{
    baselines::{FiveRays, SpringArm, POSTS},
    level::Level,
    support::{at, World, TICK},
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{collider::Collider, node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::CameraMovement;
use std::time::{Duration, Instant};

pub const CAMERAS: [&str; 3] = ["CameraMovement", "Five rays", "Spring arm"];

/// What one camera did in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub position: Vector3<f32>,
    pub casts: u32,
    pub time: Duration,
}

#[derive(Debug)]
struct Lap {
    is_last: bool,
}

impl ScriptMessagePayload for Lap {}

/// Notes when its message arrives for the second time. The camera works then too, and messages
/// keep the order of their senders' nodes, so a stopwatch on either side of it brackets its work.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3a9e5d17-84c2-4b70-a6f1-d20c7e48b395")]
struct Stopwatch {
    #[visit(skip)]
    #[reflect(hidden)]
    read_at: Option<Instant>,
}

impl ScriptTrait for Stopwatch {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        context
            .message_dispatcher
            .subscribe_to::<Lap>(context.handle);
        context
            .message_sender
            .send_to_target(context.handle, Lap { is_last: false });
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        self.read_at = Some(Instant::now());
        if message
            .downcast_ref::<Lap>()
            .is_some_and(|lap| !lap.is_last)
        {
            context
                .message_sender
                .send_to_target(context.handle, Lap { is_last: true });
        }
        Ok(())
    }
}

pub struct Stage {
    pub world: World,
    target: Handle<Node>,
    camera: Handle<Node>,
    stopwatches: [Handle<Node>; 2],
    five_rays: FiveRays,
    spring_arm: SpringArm,
}

impl Stage {
    pub fn new(level: &Level) -> Self {
        let mut world = World::new();
        for block in &level.blocks {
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
        // The baselines see colliders only once they have joined the physics world.
        world.run(2.0 * TICK);
        world.log.forget();
        let (start, offset) = (level.route[0], level.offset);
        let target = world.add_pivot(at("Target", start).with_tag("Player".into()));
        let stopwatch = || at("Stopwatch", start).with_script(Stopwatch::default());
        let before = world.add_pivot(stopwatch());
        let camera = at("Camera", start + offset).with_script(CameraMovement::default());
        let camera = world.add_pivot(camera);
        let after = world.add_pivot(stopwatch());
        Self {
            world,
            target,
            camera,
            stopwatches: [before, after],
            five_rays: FiveRays {
                offset,
                position: start + offset,
                hits: Vec::new(),
            },
            spring_arm: SpringArm { offset, share: 1.0 },
        }
    }

    /// One tick with the target at `target`. The samples are in the order of [`CAMERAS`].
    pub fn step(&mut self, target: Vector3<f32>) -> [Sample; 3] {
        self.world.graph_mut()[self.target].set_position(target);
        self.world.step(TICK);
        let (world, graph) = (&self.world, self.world.graph());
        let [before, after] = self
            .stopwatches
            .map(|node| world.script::<Stopwatch>(node).read_at);
        let ours = Sample {
            position: world.position(self.camera),
            casts: world.script::<CameraMovement>(self.camera).casts(),
            time: after.unwrap() - before.unwrap(),
        };
        [
            ours,
            timed(|| self.five_rays.update(graph, target)),
            timed(|| self.spring_arm.update(graph, target)),
        ]
    }
}

fn timed(update: impl FnOnce() -> (Vector3<f32>, u32)) -> Sample {
    let started = Instant::now();
    let (position, casts) = update();
    Sample {
        position,
        casts,
        time: started.elapsed(),
    }
}
