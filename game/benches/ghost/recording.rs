//! A long lap against a short one, and the tick in which a lap ends.

use crate::{
    add_cube, median, route,
    support::{at, vec3, Heard, World, TICK},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit::{ghost::GhostEvent, GhostMove, RaceGate};
use std::time::Instant;
use tempfile::TempDir;

struct Run {
    world: World,
    racer: Handle<Node>,
    gate: Handle<Node>,
    events: Heard<GhostEvent>,
    ticks: u32,
    /// Milliseconds that the engine took for each game second.
    seconds: Vec<f64>,
    bytes: i64,
    _saves: TempDir,
}

impl Run {
    /// Just past the start. The route goes round once a minute, so the gate is then put away.
    fn start() -> Self {
        let saves = tempfile::tempdir().unwrap();
        let mut script = GhostMove::default();
        *script.record_minutes = 120.0;
        *script.race.save_folder = saves.path().to_str().unwrap().into();
        let mut world = World::new();
        let racer = at("Racer", vec3(0.0, 0.0, 0.0)).with_script(script);
        let gate = at("Gate", vec3(190.0, 0.0, 5.0)).with_script(RaceGate::default());
        let mut run = Self {
            racer: add_cube(&mut world, racer),
            gate: world.add_pivot(gate),
            events: world.listen(),
            world,
            ticks: 0,
            seconds: Vec::new(),
            bytes: 0,
            _saves: saves,
        };
        run.tick_until(|event| matches!(event, GhostEvent::LapStarted { .. }));
        run.world.graph_mut()[run.gate].set_enabled(false);
        run
    }

    /// Returns the milliseconds that the engine took.
    fn tick(&mut self) -> f64 {
        let pose = route(f64::from(self.ticks) / 60.0, 0);
        self.ticks += 1;
        self.world.graph_mut()[self.racer]
            .local_transform_mut()
            .set_position(pose.translation.vector)
            .set_rotation(pose.rotation);
        let start = Instant::now();
        self.world.step(TICK);
        start.elapsed().as_secs_f64() * 1e3
    }

    /// Returns the cost of the tick in which the event came.
    fn tick_until(&mut self, wanted: fn(&GhostEvent) -> bool) -> f64 {
        for _ in 0..120 {
            let cost = self.tick();
            if self.events.take().iter().any(wanted) {
                return cost;
            }
        }
        panic!("the gate was not crossed");
    }

    fn second(&mut self) {
        let mut cost = 0.0;
        let memory = allocation_counter::measure(|| cost = (0..60).map(|_| self.tick()).sum());
        self.bytes += memory.bytes_current;
        self.seconds.push(cost);
    }

    /// Call it a second short of a whole minute. Returns the cost of the tick at the line.
    fn finish(&mut self) -> f64 {
        self.world.graph_mut()[self.gate].set_enabled(true);
        self.tick_until(|event| matches!(event, GhostEvent::NewBest { .. }))
    }
}

pub fn report() {
    // The hour takes turns with ten laps of six minutes, so both meet the same machine.
    let mut hour = Run::start();
    let (mut short_seconds, mut short_finishes, mut short_bytes) = (Vec::new(), Vec::new(), 0);
    for lap in 1..=10 {
        let mut short = Run::start();
        for _ in 0..359 {
            hour.second();
            short.second();
        }
        if lap < 10 {
            hour.second();
        }
        short_finishes.push(short.finish());
        short_seconds.append(&mut short.seconds);
        short_bytes = short.bytes;
    }
    let hour_finish = hour.finish();
    println!("| Lap, with its trail | Engine ms a minute | In its last 6 minutes | KB held a minute | KB held in all | Finish-line tick, ms |");
    println!("|---|---|---|---|---|---|");
    let short = (short_seconds, short_bytes, median(short_finishes));
    for (minutes, (seconds, bytes, finish)) in
        [(6, short), (60, (hour.seconds, hour.bytes, hour_finish))]
    {
        let late = median(seconds[seconds.len() - 359..].to_vec()) * 60.0;
        let (all, held) = (median(seconds) * 60.0, bytes / 1000);
        let rate = held / minutes;
        println!("| {minutes} minutes | {all:.0} | {late:.0} | {rate} | {held} | {finish:.2} |");
    }
}
