//! Plays the demo's lap by steering the marble, watching the platforms as a player does.

use crate::support::{vec3, World, TICK};
use fyrox::core::algebra::Vector3;
use motionkit::player::PlayerCommand;

/// Seconds after which a lap counts as stuck.
const PATIENCE: f32 = 90.0;

/// Drives from the start to beyond the finish, calling `watch` after each tick.
pub fn drive_lap(world: &mut World, watch: impl FnMut(&mut World)) {
    let mut pilot = Pilot {
        world,
        watch,
        seconds: 0.0,
    };
    pilot.pass(vec3(2.6, 0.0, 9.2), 1.0);
    pilot.pass(vec3(-2.4, 0.0, 13.4), 1.0);
    pilot.pass(vec3(-2.0, 0.0, 15.8), 1.0);
    pilot.ride(&["Ferry"], vec3(0.0, 0.0, 22.0), vec3(0.0, 0.0, 30.0));
    // Over the call button, and to the lift's edge.
    pilot.ride(&["Lift"], vec3(0.0, 0.0, 41.0), vec3(0.0, 4.0, 41.0));
    let loop_decks = ["Loop 1", "Loop 2", "Loop 3"];
    pilot.ride(&loop_decks, vec3(1.5, 4.0, 52.0), vec3(-2.0, 4.0, 60.0));
    // Unhurried, so that a player can beat this lap.
    pilot.pass(vec3(0.0, 4.0, 68.0), 0.6);
    // Over the line, where the results hold the marble.
    for _ in 0..60 {
        pilot.steer(Vector3::z() * 0.6);
    }
    pilot.steer(Vector3::zeros());
}

struct Pilot<'a, Watch> {
    world: &'a mut World,
    watch: Watch,
    seconds: f32,
}

impl<Watch: FnMut(&mut World)> Pilot<'_, Watch> {
    fn pass(&mut self, point: Vector3<f32>, throttle: f32) {
        while self.way_to(point).norm() > 1.0 {
            self.steer(self.way_to(point).normalize() * throttle);
        }
    }

    /// Waits before `board` until one of `decks` is there, and stays on it as far as `leave`.
    fn ride(&mut self, decks: &[&str], board: Vector3<f32>, leave: Vector3<f32>) {
        let edge = board - vec3(0.0, 0.0, 2.8);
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

    fn steer(&mut self, direction: Vector3<f32>) {
        let marble = self.world.find("Marble");
        self.world.send(marble, PlayerCommand::Steer(direction));
        self.world.step(TICK);
        (self.watch)(self.world);
        self.seconds += TICK;
        let place = self.position("Marble");
        assert!(self.seconds < PATIENCE, "the marble is stuck at {place:?}");
    }

    fn position(&self, name: &str) -> Vector3<f32> {
        self.world.position(self.world.find(name))
    }

    fn is_at(&self, deck: &str, place: Vector3<f32>) -> bool {
        (self.position(deck) - place).norm() < 0.3
    }

    fn way_to(&self, point: Vector3<f32>) -> Vector3<f32> {
        let way = point - self.position("Marble");
        vec3(way.x, 0.0, way.z)
    }
}
