//! The furthest that any joint of a model moves in a tick: in each clip alone, and under the player.

use crate::{
    rig::{Game, Kind},
    support::{enter_scratch_folder, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, node::Node},
};
use std::{collections::BTreeSet, error::Error, fs, path::Path};

pub fn print(path: &Path) -> Result<(), Box<dyn Error>> {
    // The engine writes beside a model that it loads, so it is given a copy.
    let bytes = fs::read(path)?;
    let copy = format!("data/{}", path.file_name().unwrap_or_default().display());
    enter_scratch_folder();
    fs::write(&copy, bytes)?;

    let mut figure = Figure::new(&copy)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut used = BTreeSet::new();
    let mut played = vec![0.0; figure.joints.len()];
    for _ in 0..400 {
        figure
            .game
            .steer([0.0, 0.0, 0.3, 1.0, -1.0][random.usize(..5)]);
        if random.f32() < 0.3 {
            figure.game.jump();
        }
        for _ in 0..random.usize(3..70) {
            figure.step(&mut played);
            let enabled = figure
                .clips()
                .animations()
                .iter()
                .filter(|it| it.is_enabled());
            used.extend(enabled.map(|clip| clip.name().to_owned()));
        }
    }
    let mut alone = vec![0.0; played.len()];
    for name in &used {
        Figure::new(&copy)?.play_alone(name, &mut alone);
    }
    println!("Furthest move in a tick, in cm, with {used:?}:\n");
    println!("| Joint | Under the player | In a clip alone |\n|---|--:|--:|");
    for ((joint, played), alone) in figure.joints.iter().zip(played).zip(alone) {
        let name = figure.game.world.graph()[*joint].name();
        if played > 0.001 {
            println!("| {name} | {:.1} | {:.1} |", played * 100.0, alone * 100.0);
        }
    }
    Ok(())
}

struct Figure {
    game: Game,
    joints: Vec<Handle<Node>>,
    clips: Handle<Node>,
}

impl Figure {
    fn new(path: &str) -> Result<Self, Box<dyn Error>> {
        let mut game = Game::bare(Kind::Capsule, Vector3::zeros());
        game.add_ground(-200.0, 200.0, 0.0);
        let model = game.world.instantiate(path);
        let graph = game.world.graph_mut();
        graph.link_nodes(model, game.player);
        let found = graph.find_component::<AnimationPlayer>(model);
        let clips = found.ok_or("the model has no clips")?.0;
        let joints = graph.traverse_handle_iter(model).collect();
        game.world.run(0.5);
        Ok(Self {
            game,
            joints,
            clips,
        })
    }

    fn clips(&mut self) -> &mut AnimationPlayer {
        self.game.world.graph_mut()[self.clips].cast_mut().unwrap()
    }

    /// Once through, so that the jump back to a clip's start does not count.
    fn play_alone(&mut self, name: &str, furthest: &mut [f32]) {
        self.game.world.graph_mut()[self.game.player].remove_all_scripts();
        self.game.world.step(TICK);
        let mut length = 0.0;
        for clip in self.clips().animations_mut().iter_mut() {
            let is_wanted = clip.name() == name;
            clip.set_enabled(is_wanted).set_loop(false).rewind();
            if is_wanted {
                length = clip.length();
            }
        }
        self.game.world.step(TICK);
        for _ in 0..(length / TICK) as usize {
            self.step(furthest);
        }
    }

    /// Raises each joint's `furthest` to its move in this tick, in the body's space.
    fn step(&mut self, furthest: &mut [f32]) {
        let before = self.places();
        self.game.world.step(TICK);
        for ((now, was), furthest) in self.places().into_iter().zip(before).zip(furthest) {
            *furthest = furthest.max((now - was).norm());
        }
    }

    fn places(&self) -> Vec<Vector3<f32>> {
        let world = &self.game.world;
        let into_body = world.pose(self.game.player).inverse();
        let place = |&joint: &Handle<Node>| (into_body * world.pose(joint)).translation.vector;
        self.joints.iter().map(place).collect()
    }
}
