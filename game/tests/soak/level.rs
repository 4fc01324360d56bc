//! Lanes of riders and a circuit, under what a real game does to a scene.

use super::{
    circuit::{Circuit, Driver, SHORTEST_LAP},
    lane::Lane,
    support::{force_step, switch_physics, vec3, Dim, Heard, World, TICK},
    walker::{Gait, Walker},
};
use fastrand::Rng;
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use motionkit::{ghost::GhostEvent, platform::PlatformEvent};
use std::collections::VecDeque;

const TICKS_AN_ACTION: usize = 12;
const ACTIONS_TO_TELL: usize = 12;

pub struct Level {
    pub world: World,
    dim: Dim,
    random: Rng,
    lanes: [Lane; 5],
    circuit: Circuit,
    heard: (Heard<PlatformEvent>, Heard<GhostEvent>),
    paused: bool,
    forced_step: Option<f32>,
    latest_actions: VecDeque<String>,
    pub laps: u32,
}

impl Level {
    pub fn new(dim: Dim, seed: u64) -> Self {
        let mut world = World::new();
        let scripts = &world.engine.serialization_context.script_constructors;
        scripts.add::<Walker>("Walker").add::<Driver>("Driver");
        let lane_x = |gait: Gait| gait as usize as f32 * 30.0;
        Self {
            dim,
            random: Rng::with_seed(seed),
            lanes: Gait::ALL.map(|gait| Lane::new(&mut world, dim, gait, lane_x(gait))),
            circuit: Circuit::new(&mut world, dim, vec3(-60.0, 0.0, 0.0)),
            heard: (world.listen(), world.listen()),
            paused: false,
            forced_step: None,
            latest_actions: VecDeque::new(),
            laps: 0,
            world,
        }
    }

    /// The fewest metres that any kind of rider has been carried.
    pub fn carried(&self) -> f32 {
        let each = self.lanes.iter().map(|lane| lane.carried);
        each.fold(f32::INFINITY, f32::min)
    }

    /// Does one thing and plays on. Returns the seconds that physics advanced by.
    pub fn play(&mut self) -> f32 {
        let action = self.act();
        self.latest_actions.push_front(action);
        self.latest_actions.truncate(ACTIONS_TO_TELL);
        (0..TICKS_AN_ACTION).map(|tick| self.step(tick)).sum()
    }

    fn act(&mut self) -> String {
        let (world, random) = (&mut self.world, &mut self.random);
        if self.paused && random.bool() {
            self.paused = false;
            switch_physics(world.graph_mut(), true);
            return "resuming".into();
        }
        if self.forced_step.is_some() && random.u32(..4) == 0 {
            self.forced_step = None;
            force_step(world.graph_mut(), None);
            return "full speed".into();
        }
        match random.u32(..400) {
            0 => self.save_and_load(),
            1..=12 => {
                self.paused = true;
                switch_physics(world.graph_mut(), false);
                "a pause".into()
            }
            13..=20 => {
                self.forced_step = Some(TICK * (0.05 + random.f32() * 0.25));
                force_step(world.graph_mut(), self.forced_step);
                format!("steps of {:?}", self.forced_step)
            }
            21..=28 => self.shift_origin(),
            29..=50 => self.circuit.act(world, random),
            _ => {
                let index = random.usize(..self.lanes.len());
                let action = self.lanes[index].act(world, random);
                format!("{:?}: {action}", Gait::ALL[index])
            }
        }
    }

    fn shift_origin(&mut self) -> String {
        let mut metres = || (self.random.f32() * 2000.0 - 1000.0).round();
        let goal = vec3(metres(), metres(), 0.0);
        let shift: Vector3<f32> = goal - self.world.position(self.world.find("Centre"));
        let graph = self.world.graph_mut();
        for node in graph[graph.get_root()].children().to_vec() {
            graph[node].local_transform_mut().offset(shift);
        }
        format!("an origin shift by {shift:?}")
    }

    pub fn save_and_load(&mut self) -> String {
        let world = &mut self.world;
        // A test's listeners cannot be saved.
        while let Some((listener, _)) = world.graph().find_by_name_from_root("Listener") {
            world.graph_mut().remove_node(listener);
        }
        let path = format!("data/soak_{:?}.rgs", self.dim);
        world.save(&path);
        let scene = world.read_scene(&path);
        world.replace_scene(scene);
        self.heard = (world.listen(), world.listen());
        self.lanes.iter_mut().for_each(|lane| lane.aboard = false);
        "saving and loading".into()
    }

    fn step(&mut self, count: usize) -> f32 {
        let tick = match self.random.u32(..20) {
            0 => 3.0 * TICK,
            1 => TICK / 3.0,
            _ => TICK,
        };
        let step = self.forced_step.unwrap_or(tick) * f32::from(!self.paused);
        let before = self.lanes.each_ref().map(|lane| lane.places(&self.world));
        self.world.step(tick);
        let mut outcome = self.listen();
        for (lane, before) in self.lanes.iter_mut().zip(before) {
            outcome = outcome.and(lane.check(&mut self.world, before, [tick, step]));
        }
        if let Err(fault) = outcome {
            let actions = &self.latest_actions;
            panic!("{fault}\nin tick {count}, of {tick} s and a step of {step}, after, latest first: {actions:#?}");
        }
        step
    }

    fn listen(&mut self) -> Result<(), String> {
        for event in self.heard.0.take() {
            let (rider, aboard) = match event {
                PlatformEvent::RiderOn { rider, .. } => (rider, true),
                PlatformEvent::RiderOff { rider, .. } => (rider, false),
                _ => continue,
            };
            let lane = self.lanes.iter_mut().find(|lane| lane.rider == rider);
            lane.ok_or("something that is no rider rode")?.aboard = aboard;
        }
        for event in self.heard.1.take() {
            if let GhostEvent::Lap { time, .. } = event {
                self.laps += 1;
                if time < f64::from(SHORTEST_LAP) {
                    return Err(format!("a lap of {time} s was counted"));
                }
            }
        }
        Ok(())
    }
}
