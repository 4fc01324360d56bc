//! Steers a sample's player, watching the platforms as a person does.

use crate::support::{vec3, World, TICK};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use motionkit::player::PlayerCommand;

/// Seconds of play after which a player counts as stuck.
const PATIENCE: f32 = 120.0;

/// Drives the demo from the start to beyond the finish, calling `watch` after each tick.
pub fn drive_lap(world: &mut World, watch: impl FnMut(&mut World)) {
    let start = world.engine.elapsed_time();
    ByMessage {
        world,
        watch,
        start,
    }
    .play_demo();
}

pub fn player(world: &World) -> Handle<Node> {
    let mut nodes = world.graph().pair_iter();
    nodes.find(|(_, node)| node.tag() == "Player").unwrap().0
}

pub fn assert_not_stuck(world: &World, start: f32) {
    let seconds = world.engine.elapsed_time() - start;
    let place = world.position(player(world));
    assert!(seconds < PATIENCE, "the player is stuck at {place:?}");
}

pub trait Pilot {
    fn world(&self) -> &World;

    /// Pushes along a world direction for one tick.
    fn steer(&mut self, direction: Vector3<f32>);

    fn play_demo(&mut self) {
        self.pass(vec3(2.6, 0.0, 9.2), 1.0);
        self.pass(vec3(-2.4, 0.0, 13.4), 1.0);
        self.pass(vec3(-2.0, 0.0, 15.8), 1.0);
        let quay = vec3(0.0, 0.0, -2.8);
        self.ride(&["Ferry"], quay, vec3(0.0, 0.0, 22.0), vec3(0.0, 0.0, 30.0));
        // Over the call button, and to the lift's edge.
        self.ride(&["Lift"], quay, vec3(0.0, 0.0, 41.0), vec3(0.0, 4.0, 41.0));
        let decks = ["Loop 1", "Loop 2", "Loop 3"];
        self.ride(&decks, quay, vec3(1.5, 4.0, 52.0), vec3(-2.0, 4.0, 60.0));
        // Unhurried, so that a player can beat this lap.
        self.finish(vec3(0.0, 4.0, 68.0), 0.6);
    }

    /// Goes on over the line, where the results hold the player.
    fn finish(&mut self, line: Vector3<f32>, throttle: f32) {
        self.pass(line, throttle);
        let way = self.way_to(line).normalize();
        for _ in 0..60 {
            self.steer(way * throttle);
        }
        self.steer(Vector3::zeros());
    }

    fn pass(&mut self, point: Vector3<f32>, throttle: f32) {
        while self.way_to(point).norm() > 1.0 {
            self.steer(self.way_to(point).normalize() * throttle);
        }
    }

    /// Waits at `quay` from `board` until one of `decks` is there, and stays on it as far as `leave`.
    fn ride(
        &mut self,
        decks: &[&str],
        quay: Vector3<f32>,
        board: Vector3<f32>,
        leave: Vector3<f32>,
    ) {
        let edge = board + quay;
        let deck = loop {
            let waiting = decks.iter().find(|deck| self.is_at(deck, board));
            match waiting {
                Some(deck) if self.way_to(edge).norm() < 1.5 => break deck,
                _ => self.steer(self.way_to(edge) * 0.5),
            }
        };
        while !self.is_at(deck, leave) {
            self.steer(self.way_to(self.position(deck)) * 0.5);
        }
    }

    fn position(&self, name: &str) -> Vector3<f32> {
        self.world().position(self.world().find(name))
    }

    fn is_at(&self, deck: &str, place: Vector3<f32>) -> bool {
        (self.position(deck) - place).norm() < 0.3
    }

    fn way_to(&self, point: Vector3<f32>) -> Vector3<f32> {
        let way = point - self.world().position(player(self.world()));
        vec3(way.x, 0.0, way.z)
    }
}

struct ByMessage<'a, Watch> {
    world: &'a mut World,
    watch: Watch,
    start: f32,
}

impl<Watch: FnMut(&mut World)> Pilot for ByMessage<'_, Watch> {
    fn world(&self) -> &World {
        self.world
    }

    fn steer(&mut self, direction: Vector3<f32>) {
        let marble = player(self.world);
        self.world.send(marble, PlayerCommand::Steer(direction));
        self.world.step(TICK);
        (self.watch)(self.world);
        assert_not_stuck(self.world, self.start);
    }
}
