//! A walled yard of random obstacles, with a lift and a ferry.

use super::{bot::Level, rig::Game};
use crate::support::{at, vec3, Dim};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    scene::rigidbody::RigidBodyType,
};
use motionkit::MovingPlatform;
use parry3d::shape::SharedShape;

/// Metres from the middle to each wall. The platforms have the part where x is negative.
const HALF_WIDTH: f32 = 14.0;

pub fn build_yard(game: &mut Game, seed: u64) -> Level {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let is_flat = game.dim == Dim::Two;
    let mut yard = Yard {
        game,
        level: Level {
            solids: Vec::new(),
            decks: Vec::new(),
            starts: Vec::new(),
            bottom: -1.0,
        },
    };
    let width = 2.0 * HALF_WIDTH;
    let unturned = UnitQuaternion::identity();
    for tile in [-0.75, -0.25, 0.25, 0.75] {
        let size = vec3(HALF_WIDTH / 2.0, 1.0, width);
        yard.add(vec3(tile * HALF_WIDTH, -0.5, 0.0), size, unturned);
    }
    for side in [-HALF_WIDTH, HALF_WIDTH] {
        yard.add(vec3(side, 10.0, 0.0), vec3(1.0, 20.0, width), unturned);
        if !is_flat {
            yard.add(
                vec3(0.0, 10.0, side / 2.0),
                vec3(width, 20.0, 1.0),
                unturned,
            );
        }
    }
    for index in 0..if is_flat { 12 } else { 36 } {
        let (size, height, tilt) = match index % 6 {
            // A pebble, a plank, a block, a ramp, a steep slab and a low roof.
            0 => (Vector3::repeat(between(0.05, 0.3)), 0.0, between(0.0, 1.5)),
            1 => (vec3(0.06, between(0.1, 1.0), 3.0), 0.0, 0.0),
            2 => (vec3(between(0.5, 2.0), between(0.1, 2.2), 2.0), 0.0, 0.0),
            3 => (vec3(3.5, 0.5, 2.0), 0.0, between(-0.85, 0.85)),
            4 => (vec3(3.0, 0.4, 3.0), 0.0, between(0.9, 2.2)),
            _ => (vec3(1.5, 0.3, 2.0), between(1.8, 3.0), between(-0.5, 0.5)),
        };
        let mut centre = vec3(between(0.0, HALF_WIDTH - 1.0), height, 0.0);
        let mut turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), tilt);
        if !is_flat {
            centre.z = between(-6.0, 6.0);
            turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), between(0.0, 6.3)) * turn;
        }
        yard.add(centre, size, turn);
        yard.level
            .starts
            .push(vec3(centre.x.min(HALF_WIDTH - 1.5), 4.0, centre.z));
    }
    yard.add_platform(
        vec3(-12.0, -2.2, 0.0),
        vec3(3.0, 4.0, 3.0),
        vec3(0.0, 2.0, 0.0),
        0.8,
    );
    yard.add_platform(
        vec3(-8.0, 0.2, 0.0),
        vec3(2.0, 0.3, 3.0),
        vec3(3.5, 0.0, 0.0),
        3.0,
    );
    yard.game.world.run(0.1);
    yard.level
}

struct Yard<'a> {
    game: &'a mut Game,
    level: Level,
}

impl Yard<'_> {
    fn add(&mut self, centre: Vector3<f32>, size: Vector3<f32>, turn: UnitQuaternion<f32>) {
        let node = (self.game).add_box(at("Block", centre), RigidBodyType::Static, size);
        self.game.world.graph_mut()[node].set_rotation(turn);
        self.level.solids.push((node, self.shape(size)));
    }

    fn add_platform(
        &mut self,
        centre: Vector3<f32>,
        size: Vector3<f32>,
        travel: Vector3<f32>,
        speed: f32,
    ) {
        let mut platform = MovingPlatform::default();
        *platform.speed = speed;
        *platform.waypoints = vec![Vector3::zeros().into(), travel.into()];
        let base = at("Deck", centre).with_script(platform);
        let node = (self.game).add_box(base, RigidBodyType::KinematicPositionBased, size);
        self.level.decks.push((node, self.shape(size)));
        self.level.starts.extend([vec3(centre.x, 3.0, 0.0); 4]);
    }

    fn shape(&self, size: Vector3<f32>) -> SharedShape {
        let depth = if self.game.dim == Dim::Two {
            20.0
        } else {
            size.z
        };
        SharedShape::cuboid(size.x / 2.0, size.y / 2.0, depth / 2.0)
    }
}
