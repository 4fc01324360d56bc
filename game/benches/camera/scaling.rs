//! What the camera costs in the open, in a large level, and with no target.

use crate::{
    boxes::{Gait, Level},
    course::Scenery,
    play::build,
    shared::median,
    support::{at, World, TICK},
};
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::CameraMovement;
use std::time::{Duration, Instant};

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

/// A level with a camera whose own work is timed, without the engine's.
struct TimedStage {
    world: World,
    target: Handle<Node>,
    camera: Handle<Node>,
    stopwatches: [Handle<Node>; 2],
}

impl TimedStage {
    fn new(level: &Level) -> Self {
        let mut world = build(&Scenery::Blocks(level.blocks.clone()));
        let start = level.route[0];
        let target = world.add_pivot(at("Target", start).with_tag("Player".into()));
        let stopwatch = || at("Stopwatch", start).with_script(Stopwatch::default());
        let before = world.add_pivot(stopwatch());
        let camera = at("Camera", start + level.offset).with_script(CameraMovement::default());
        let camera = world.add_pivot(camera);
        let after = world.add_pivot(stopwatch());
        Self {
            world,
            target,
            camera,
            stopwatches: [before, after],
        }
    }

    fn step(&mut self, target: Vector3<f32>) -> Duration {
        self.world.graph_mut()[self.target].set_position(target);
        self.world.step(TICK);
        let read = |node| self.world.script::<Stopwatch>(node).read_at.unwrap();
        read(self.stopwatches[1]) - read(self.stopwatches[0])
    }
}

pub fn most_casts_in_the_open() -> u32 {
    let most = |gait| {
        let mut level = Level::generate(0, gait, 30.0);
        level.blocks.truncate(1);
        let mut stage = TimedStage::new(&level);
        let casts = level.route.iter().map(|&target| {
            stage.step(target);
            stage.world.script::<CameraMovement>(stage.camera).casts()
        });
        casts.max().unwrap()
    };
    most(Gait::Walking).max(most(Gait::Driving))
}

/// The same walk among 1,000 colliders and among 10,000, tick about.
pub fn microseconds_by_size(seed: u64) -> [f64; 2] {
    let level = || Level::generate(seed, Gait::Walking, 15.0);
    let mut stages = [1_000, 10_000].map(|colliders| {
        let mut padded = level();
        padded.pad(colliders);
        [(); 2].map(|()| TimedStage::new(&padded))
    });
    // The first ticks read the whole graph once, and are left out.
    let route = level().route;
    let mut seconds = [0.0; 2];
    for (tick, &target) in route.iter().enumerate() {
        for ([first, second], total) in stages.iter_mut().zip(&mut seconds) {
            let time = first.step(target).min(second.step(target));
            *total += if tick < 2 { 0.0 } else { time.as_secs_f64() };
        }
    }
    seconds.map(|total| 1e6 * total / (route.len() - 2) as f64)
}

/// An engine tick among 100,000 nodes with a camera that has no target, as a multiple of one
/// without it. The median of ticks in one world, with the camera switched on and off.
pub fn cost_of_waiting() -> f64 {
    let mut world = World::new();
    for _ in 0..100_000 {
        world.add_pivot(at("Node", Vector3::zeros()));
    }
    let camera =
        world.add_pivot(at("Camera", Vector3::zeros()).with_script(CameraMovement::default()));
    world.run(3.0 * TICK);
    let ratio = |_| {
        let [with, without] = [true, false].map(|is_on| {
            world.graph_mut()[camera].set_enabled(is_on);
            world.step(TICK);
            let started = Instant::now();
            world.step(TICK);
            started.elapsed().as_secs_f64()
        });
        with / without
    };
    median((0..90).map(ratio).collect())
}
