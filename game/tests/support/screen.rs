//! The executor's loop for a display of any rate, with a look at the scene in place of each draw.

use super::{World, TICK};
use fyrox::{
    core::algebra::Vector3,
    event::Event,
    plugin::{error::GameResult, Plugin, PluginContext},
};
use motionkit::MotionKit;

/// Frames a second, none of them a multiple of the tick rate but the last.
pub const DISPLAY_RATES: [f32; 4] = [75.0, 144.0, 165.0, 240.0];

pub struct Screen {
    pub plugin: MotionKit,
    pub rate: f32,
    /// The seconds that have passed since the last tick was due.
    pub lag: f32,
}

impl Screen {
    pub fn new(rate: f32) -> Self {
        Self {
            plugin: MotionKit::default(),
            rate,
            lag: 0.0,
        }
    }

    /// Takes the ticks that are due, and calls `look` with what the renderer would be given.
    pub fn frame<T>(&mut self, world: &mut World, look: impl FnOnce(&mut World) -> T) -> T {
        self.lag += 1.0 / self.rate;
        while self.lag >= TICK {
            self.tick(world, TICK);
            self.lag -= TICK;
        }
        self.draw(world, look)
    }

    /// What `look` sees in each frame of `seconds`.
    pub fn watch<T>(
        &mut self,
        world: &mut World,
        seconds: f32,
        mut look: impl FnMut(&mut World) -> T,
    ) -> Vec<T> {
        let frames = 0..(seconds * self.rate).round() as usize;
        frames.map(|_| self.frame(world, &mut look)).collect()
    }

    pub fn run(&mut self, world: &mut World, seconds: f32) {
        self.watch(world, seconds, |_| {});
    }

    /// One tick of `seconds`, which leaves the backlog as it is.
    pub fn tick(&mut self, world: &mut World, seconds: f32) {
        self.call(world, seconds, |plugin, mut context| {
            plugin.update(&mut context)
        });
        world.step(seconds);
    }

    /// One frame, in which no time passes.
    pub fn draw<T>(&mut self, world: &mut World, look: impl FnOnce(&mut World) -> T) -> T {
        self.call(world, TICK, MotionKit::before_rendering);
        let seen = look(world);
        self.next_event(world);
        seen
    }

    /// The executor has an event for its plugins after every tick and every frame.
    pub fn next_event(&mut self, world: &mut World) {
        self.call(world, TICK, |plugin, context| {
            plugin.on_os_event(&Event::UserEvent(()), context)
        });
    }

    fn call(
        &mut self,
        world: &mut World,
        seconds: f32,
        act: impl FnOnce(&mut MotionKit, PluginContext) -> GameResult,
    ) {
        world.as_plugin(seconds, &Default::default(), |context| {
            *context.lag = self.lag;
            assert!(act(&mut self.plugin, context).is_ok());
        });
    }
}

/// The length of each step along a path.
pub fn steps_of(path: &[Vector3<f32>]) -> Vec<f32> {
    path.windows(2).map(|it| (it[1] - it[0]).norm()).collect()
}

/// How far the least typical of `steps` is from their mean, as a share of it. NaN if none moves.
pub fn unevenness(steps: &[f32]) -> f32 {
    let mean = steps.iter().sum::<f32>() / steps.len() as f32;
    let departures = steps.iter().map(|step| (step - mean).abs());
    departures.fold(0.0, f32::max) / mean
}
