//! Runs and jumps at random, and judges the outcome with none of the player's own queries.

use super::rig::{Game, Kind};
use crate::support::{vec3, Dim};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use motionkit::player::PlayerCommand;
use motionkit_core::Pose;
use parry3d::{query::contact, shape::SharedShape};

/// The bot is put somewhere else this often, in seconds, so that it sees the whole level.
const VISIT_SECONDS: f32 = 20.0;
/// A body that stays within half a metre for this many seconds, and never rises by a jump, is trapped.
const PATIENCE: f32 = 6.0;

type Solid = (Handle<Node>, SharedShape);

pub struct Level {
    /// In 2D each is drawn out along Z.
    pub solids: Vec<Solid>,
    pub decks: Vec<Solid>,
    /// Places for its feet.
    pub starts: Vec<Vector3<f32>>,
    /// Below this height it has left the level.
    pub bottom: f32,
}

#[derive(Debug, Default)]
pub struct Outcome {
    /// Where it was trapped, and where it was last seen standing before it left the level.
    pub traps: Vec<Vector3<f32>>,
    pub exits: Vec<Vector3<f32>>,
    /// The furthest that it was inside a solid, and above the ground that it left, with the places.
    pub deepest: (f32, Vector3<f32>),
    pub highest: (f32, Vector3<f32>),
    /// Physics sees a deck that runs into it a step late.
    pub deepest_in_deck: f32,
    pub metres: f32,
}

pub fn play(
    game: &mut Game,
    kind: Kind,
    level: &Level,
    rate: f32,
    seconds: f32,
    seed: u64,
) -> Outcome {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut outcome = Outcome::default();
    let mut seconds_left = seconds;
    while seconds_left > 0.5 {
        game.place(level.starts[random.usize(..level.starts.len())]);
        let mut visit = Visit {
            game: &mut *game,
            level,
            shape: shape_of(kind),
            outcome: &mut outcome,
        };
        seconds_left -= visit.run(&mut random, rate, seconds_left.min(VISIT_SECONDS));
    }
    outcome
}

fn shape_of(kind: Kind) -> SharedShape {
    match kind {
        Kind::Capsule | Kind::FlatCapsule => SharedShape::capsule_y(0.4, 0.4),
        Kind::Box | Kind::FlatBox => SharedShape::cuboid(0.4, 0.8, 0.4),
        Kind::Cylinder => SharedShape::cylinder(0.8, 0.4),
        Kind::Ball | Kind::FlatBall => SharedShape::ball(0.5),
    }
}

struct Visit<'a> {
    game: &'a mut Game,
    level: &'a Level,
    shape: SharedShape,
    outcome: &'a mut Outcome,
}

impl Visit<'_> {
    /// Returns the seconds that it took.
    fn run(&mut self, random: &mut fastrand::Rng, rate: f32, seconds: f32) -> f32 {
        let dt = 1.0 / rate;
        let mut take_off = self.game.feet();
        let mut anchor = (self.game.feet(), 0.0);
        let mut next_turn = 0.0;
        let mut next_jump = 0.0;
        for tick in 0..(seconds * rate) as usize {
            let time = tick as f32 * dt;
            if time >= next_turn {
                next_turn = time + 0.2 + 1.5 * random.f32();
                self.turn(random);
            }
            if time >= next_jump {
                next_jump = time + 0.1 + 2.0 * random.f32();
                self.game.jump();
            }
            let before = self.game.feet();
            self.game.world.step(dt);
            let feet = self.game.feet();
            self.outcome.metres += (feet - before).xz().norm();
            if self.game.is_grounded() {
                take_off = feet;
            }
            if feet.y - take_off.y > self.outcome.highest.0 {
                self.outcome.highest = (feet.y - take_off.y, take_off);
            }
            // A start may be a little inside a wall.
            let pose = self.game.world.pose(self.game.player);
            let depth_in = |solids: &[Solid]| {
                if time > 0.5 {
                    self.depth_in(solids, pose)
                } else {
                    0.0
                }
            };
            let depth = depth_in(&self.level.solids);
            let in_deck = depth_in(&self.level.decks);
            self.outcome.deepest_in_deck = self.outcome.deepest_in_deck.max(in_deck);
            if depth > self.outcome.deepest.0 {
                self.outcome.deepest = (depth, feet);
            }
            if (feet - anchor.0).norm() > 0.5 || feet.y > take_off.y + 0.25 {
                anchor = (feet, time);
            }
            // No jump can free it from under a low roof.
            if time - anchor.1 > PATIENCE / 2.0 && !self.has_headroom() {
                anchor = (feet, time);
            }
            if time - anchor.1 > PATIENCE {
                self.outcome.traps.push(feet);
                return time;
            }
            if feet.y < self.level.bottom {
                self.outcome.exits.push(take_off);
                return time + dt;
            }
        }
        seconds
    }

    fn turn(&mut self, random: &mut fastrand::Rng) {
        let (x, z) = (random.f32() * std::f32::consts::TAU).sin_cos();
        let pace = [0.0, 0.3, 1.0, 1.0, 1.0, 1.0][random.usize(..6)];
        let way = match self.game.dim {
            Dim::Two => vec3(x.signum(), 0.0, 0.0),
            Dim::Three => vec3(x, 0.0, z),
        };
        (self.game.world).send(self.game.player, PlayerCommand::Steer(way * pace));
    }

    fn has_headroom(&self) -> bool {
        let mut raised = self.game.world.pose(self.game.player);
        raised.translation.y += 0.6;
        self.depth_in(&self.level.solids, raised) < 0.05
    }

    fn depth_in(&self, solids: &[Solid], pose: Pose) -> f32 {
        let mut deepest = 0.0_f32;
        for (node, solid) in solids {
            let place = self.game.world.pose(*node);
            let touch = contact(&place.into(), &*solid.0, &pose.into(), &*self.shape.0, 0.0);
            deepest = deepest.max(touch.unwrap().map_or(0.0, |touch| -touch.dist));
        }
        deepest
    }
}
