//! The game clock: the time by which physics has really advanced.
//!
//! Physics steps after the scripts, and anything may pause it until then. So each tick plans for
//! the step that it expects, and the next tick measures the step and makes up the difference.

use super::{
    bodies::BodyIndex,
    pause::{ClockCommand, Pause},
};
use crate::engine::{Dimension, StepMeter};
use fyrox::scene::graph::Graph;

/// One physics world's time, as a tick sees it. Everything is in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GameTime {
    /// Counts the scene's ticks, paused or not, from 1.
    pub tick: u64,
    /// The time of the poses that physics has given its bodies.
    pub now: f64,
    /// What the latest step added to `now`. `None` if physics took none in the last tick, and zero
    /// if it took one in which no time passed.
    pub last_step: Option<f32>,
    /// The step that is expected in this tick. Zero while the game is paused.
    pub step: f32,
    /// How far to advance in this tick whatever is moved directly, and not by physics: `step`,
    /// corrected for the steps that turned out otherwise than expected.
    pub advance: f32,
    /// The sum of every `advance`: the time of what is moved directly. It never goes back.
    pub planned: f64,
    /// The same for bodies that are given orders.
    pub orders: OrderTime,
    /// A [`ClockCommand::Pause`] is in force. A game may also stop physics by itself.
    pub is_paused: bool,
}

/// An order waits for the next step, so it can be given during a pause that may end at any moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct OrderTime {
    /// The length of the next step, whenever that is taken.
    pub step: f32,
    /// How much further ahead to plan than the last tick did.
    pub advance: f32,
    /// How far beyond `now` the plan then reaches: `step`, unless the step has become shorter.
    pub lead: f32,
}

#[derive(Debug, Default)]
struct WorldClock {
    /// `None` until the scene has had a body of this world.
    meter: Option<StepMeter>,
    time: GameTime,
    /// How far `planned` is ahead of `now`.
    lead: f32,
    /// The scene's settings gave no reason to doubt the last step.
    expected_step: bool,
}

impl WorldClock {
    /// `step` is the length that the next one will have, and `runs` whether it is due in this tick.
    fn begin_tick(&mut self, last_step: Option<f32>, step: f32, runs: bool) {
        let time = &mut self.time;
        time.tick += 1;
        time.last_step = last_step.map(|measured| snap_to(time.orders.step, measured));
        let passed = time.last_step.unwrap_or(0.0);
        time.now += f64::from(passed);
        let stalled = self.expected_step && passed == 0.0;
        self.expected_step = runs && step > 0.0;

        time.step = if runs && !stalled { step } else { 0.0 };
        self.lead -= passed;
        time.advance = shortfall(self.lead, time.step);
        self.lead += time.advance;
        time.planned += f64::from(time.advance);

        let orders = &mut time.orders;
        // A body must not leap for the steps that physics took while the scripts were held up.
        orders.lead = (orders.lead - passed).max(-step);
        let is_waiting = passed == 0.0 && orders.lead > 0.0 && time.step == 0.0;
        orders.advance = shortfall(orders.lead, if is_waiting { 0.0 } else { step });
        orders.lead += orders.advance;
        orders.step = step;
    }
}

/// A measured step is rounded, so the expected length is the more precise if the two agree.
fn snap_to(expected: f32, measured: f32) -> f32 {
    let agree = (measured - expected).abs() <= 1e-6 + expected * 1e-3;
    if measured > 0.0 && agree {
        expected
    } else {
        measured
    }
}

/// What a plan that is `lead` ahead lacks, to reach the end of `step`.
fn shortfall(lead: f32, step: f32) -> f32 {
    if step > 0.0 {
        (step - lead).max(0.0)
    } else {
        0.0
    }
}

/// A scene's time in both physics worlds, and its pause.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    /// In the order of [`Dimension::BOTH`].
    worlds: [WorldClock; 2],
    pause: Option<Pause>,
    /// Both physics switches have been off since the scene began. Version 0.1 saved a paused game so.
    began_stopped: bool,
}

impl Clock {
    /// A world that has no bodies keeps the other's time. With none in either, that is the tick's.
    pub(crate) fn time(&self, dimension: Dimension) -> &GameTime {
        &self.worlds[dimension as usize].time
    }

    /// The pause that is in force.
    pub(super) fn pause_mut(&mut self) -> Option<&mut Pause> {
        self.pause.as_mut()
    }

    pub(super) fn begin_tick(&mut self, graph: &mut Graph, bodies: &BodyIndex, dt: f32) {
        if self.ticks() == 0 {
            Pause::remove_from_copy(graph);
            self.began_stopped = true;
        }
        self.follow_switches(graph);
        if let Some(pause) = &mut self.pause {
            pause.thaw(graph);
        }
        let measured = self.worlds.each_mut().map(|world| {
            let meter = world.meter.as_mut();
            meter.map(|meter| meter.measure(graph))
        });
        self.add_meters(graph, bodies);
        let is_paused = self.pause.is_some();
        for dimension in Dimension::BOTH {
            let index = dimension as usize;
            let source = self.source(dimension);
            let runs = source.map_or(!is_paused, |source| source.is_physics_on(graph));
            let world = &mut self.worlds[index];
            let unmeasured = Some(world.time.step).filter(|&step| step > 0.0);
            let last_step = measured[index].or(measured[1 - index]);
            let step = step_length(graph, source, dt);
            world.begin_tick(last_step.unwrap_or(unmeasured), step, runs);
            world.time.is_paused = is_paused;
        }
    }

    /// Takes in a change that a script has made to the step's length. Returns whether there was one.
    pub(super) fn revise_step(&mut self, graph: &Graph, dt: f32) -> bool {
        let mut changed = false;
        for dimension in Dimension::BOTH {
            let step = step_length(graph, self.source(dimension), dt);
            let orders = &mut self.worlds[dimension as usize].time.orders;
            changed |= orders.step != step;
            orders.step = step;
        }
        changed
    }

    pub(super) fn obey(&mut self, command: &ClockCommand, graph: &mut Graph) {
        let began_stopped = std::mem::take(&mut self.began_stopped);
        let is_first_tick = self.ticks() == 1;
        match command {
            ClockCommand::Pause => {
                self.pause
                    .get_or_insert_with(|| Pause::begin(graph, is_first_tick));
            }
            ClockCommand::Resume if began_stopped => {
                for dimension in Dimension::BOTH {
                    **dimension.switch_mut(graph) = true;
                }
            }
            ClockCommand::Resume => self.end_pause(graph),
        }
    }

    pub(super) fn end_tick(&mut self, graph: &mut Graph) {
        self.follow_switches(graph);
        for meter in self.worlds.iter_mut().filter_map(|it| it.meter.as_mut()) {
            meter.start(graph);
        }
    }

    /// Ends the pause, and takes the meters out of physics.
    pub(super) fn retire(&mut self, graph: &mut Graph) {
        self.end_pause(graph);
        for meter in self.worlds.iter_mut().filter_map(|it| it.meter.take()) {
            meter.remove(graph);
        }
    }

    fn ticks(&self) -> u64 {
        self.time(Dimension::Three).tick
    }

    fn add_meters(&mut self, graph: &mut Graph, bodies: &BodyIndex) {
        for dimension in Dimension::BOTH {
            if bodies.has_had_bodies(dimension) {
                let meter = &mut self.worlds[dimension as usize].meter;
                meter.get_or_insert_with(|| StepMeter::new(graph, dimension));
            }
        }
    }

    /// Takes in what the game has done to the physics switches.
    fn follow_switches(&mut self, graph: &mut Graph) {
        if Dimension::BOTH.iter().any(|it| it.is_physics_on(graph)) {
            self.began_stopped = false;
        }
        if self.pause.as_ref().is_some_and(|it| it.is_overruled(graph)) {
            self.end_pause(graph);
        }
    }

    fn end_pause(&mut self, graph: &mut Graph) {
        if let Some(pause) = self.pause.take() {
            pause.end(graph);
        }
    }

    /// The world whose time this one keeps.
    fn source(&self, dimension: Dimension) -> Option<Dimension> {
        let is_used = |&world: &Dimension| self.worlds[world as usize].meter.is_some();
        [dimension].into_iter().chain(Dimension::BOTH).find(is_used)
    }
}

/// The scene's settings may force a step on physics, whatever the tick.
fn step_length(graph: &Graph, world: Option<Dimension>, dt: f32) -> f32 {
    let forced = world.and_then(|world| world.physics().fixed_step(graph));
    let is_usable = |step: &f32| *step > 0.0 && step.is_finite();
    let mut steps = forced.into_iter().chain([dt]);
    steps.find(is_usable).unwrap_or(0.0)
}
