//! A deck that passes through two walls, and a rider with a hit box between them.

use super::{
    support::{at, set_velocity, vec3, Dim, World, TICK},
    walker::{Gait, Walker, REACH},
};
use fastrand::Rng;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{dim2, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::PlatformCommand, MovingPlatform};

/// Metres a second.
const TOP_DECK_SPEED: f32 = 6.0;
const TOP_WALK_SPEED: f32 = 3.0;
/// Metres in a tick, for contacts that settle and for rounding a kilometre out.
const SLACK: f32 = 0.005;
const ON_DECK: f32 = 0.75;
const WALLS: [f32; 2] = [-3.5, 5.5];
const HIT_BOX: Vector3<f32> = Vector3::new(0.0, 1.2, 0.0);
const PATHS: [[f32; 2]; 4] = [[6.0, 0.0], [6.0, 0.0], [0.0, 6.0], [5.0, 3.0]];
/// A body that has stood on its deck for this many steps has finished landing.
const STEPS_TO_SETTLE: u32 = 8;

pub struct Lane {
    gait: Gait,
    deck: Handle<Node>,
    pub rider: Handle<Node>,
    hit_box: Handle<Node>,
    walls: [Handle<Node>; 2],
    /// As the platform's events have it.
    pub aboard: bool,
    steps_standing: u32,
    /// Metres that its script has asked for since physics last stepped.
    asked: f32,
    /// Metres over which the strictest check has held.
    pub carried: f32,
}

/// Positions from the lane's own origin, which no origin shift changes.
#[derive(Clone, Copy, Debug)]
pub struct Places {
    deck: Vector3<f32>,
    rider: Vector3<f32>,
    hit_box: Vector3<f32>,
}

impl Lane {
    pub fn new(world: &mut World, dim: Dim, gait: Gait, x: f32) -> Self {
        let walls = WALLS.map(|aside| {
            let base = at("Wall", vec3(x + aside, 0.0, 0.0));
            match dim {
                Dim::Two => world.add_block(dim, base, RigidBodyType::Static, [1.0, 60.0]),
                Dim::Three => world.add_box(base, RigidBodyType::Static, vec3(1.0, 60.0, 20.0)),
            }
        });
        let kinematic = RigidBodyType::KinematicPositionBased;
        let base = at("Deck", vec3(x, 0.0, 0.0)).with_script(platform(PATHS[0]));
        let deck = world.add_block(dim, base, kinematic, [8.0, 0.5]);
        let hit_box = world.add_block(dim, at("Hit box", HIT_BOX), kinematic, [0.4; 2]);
        world.make_sensor(hit_box);
        let speed = 0.0;
        let base = at("Rider", vec3(x, ON_DECK, 0.0)).with_script(Walker { gait, walls, speed });
        let rider = world.add_block(dim, base, gait.body_type(), [1.0; 2]);
        let graph = world.graph_mut();
        graph.link_nodes(hit_box, rider);
        if let Some(body) = graph[rider].cast_mut::<dim2::rigidbody::RigidBody>() {
            body.lock_rotations(true);
        } else {
            graph[rider].as_rigid_body_mut().lock_rotations(true);
        }
        Self {
            gait,
            deck,
            rider,
            hit_box,
            walls,
            aboard: false,
            steps_standing: 0,
            asked: 0.0,
            carried: 0.0,
        }
    }

    /// Does one thing, and says what.
    pub fn act(&mut self, world: &mut World, random: &mut Rng) -> String {
        let command = match random.u32(..20) {
            0 => return self.swap_script(world, random),
            1..=3 => {
                // Well away from where it is: a ride goes on through a move of under a metre.
                let Places { deck, rider, .. } = self.places(world);
                let aside = (2.0 + random.f32()).copysign(deck.x - rider.x);
                let goal = (deck.x + aside).clamp(WALLS[0] + REACH, WALLS[1] - REACH);
                if (goal - rider.x).abs() < 2.0 {
                    return "nothing".into();
                }
                self.respawn(world, aside);
                return "a respawn".into();
            }
            4..=10 if self.gait != Gait::Crate => {
                let speed = [0.0, random.f32() * 2.0 - 1.0][random.usize(..2)] * TOP_WALK_SPEED;
                world.script_mut::<Walker>(self.rider).speed = speed;
                return format!("a walk at {speed}");
            }
            4..=12 => PlatformCommand::Start,
            13 => PlatformCommand::Pause,
            14 => PlatformCommand::Reverse,
            15 => PlatformCommand::GoTo(random.usize(..2)),
            16 => PlatformCommand::EndRide(self.rider),
            // A deck that jumps into a dynamic body throws it out, as anything would.
            17 if !self.is_dynamic() => PlatformCommand::Restart,
            18 if !self.is_dynamic() => PlatformCommand::Seek(random.f64() * 9.0),
            _ => PlatformCommand::SetSpeed((0.02 + 0.98 * random.f32()) * TOP_DECK_SPEED),
        };
        world.send(self.deck, command);
        format!("{command:?}")
    }

    /// Removes the platform's script, or gives it a new one at its first place.
    fn swap_script(&mut self, world: &mut World, random: &mut Rng) -> String {
        let origin = self.origin(world);
        let deck = &mut world.graph_mut()[self.deck];
        if deck.has_script::<MovingPlatform>() && random.bool() {
            deck.remove_all_scripts();
            return "removing a script".into();
        }
        let path = PATHS[random.usize(..PATHS.len())];
        deck.remove_all_scripts();
        deck.add_script(platform(path));
        deck.set_position(origin);
        self.respawn(world, 2.0_f32.copysign(-self.places(world).rider.x));
        format!("a new script, to {path:?}")
    }

    fn respawn(&mut self, world: &mut World, aside: f32) {
        let mut place = self.places(world).deck + vec3(aside, ON_DECK, 0.0);
        place.x = place.x.clamp(WALLS[0] + REACH, WALLS[1] - REACH);
        place += self.origin(world);
        let graph = world.graph_mut();
        graph[self.rider].set_position(place);
        graph[self.hit_box].set_position(HIT_BOX);
        set_velocity(graph, self.rider, Vector3::zeros());
        self.steps_standing = 0;
    }

    fn is_dynamic(&self) -> bool {
        self.gait.body_type() == RigidBodyType::Dynamic
    }

    fn origin(&self, world: &World) -> Vector3<f32> {
        world.position(self.walls[0]) - vec3(WALLS[0], 0.0, 0.0)
    }

    pub fn places(&self, world: &World) -> Places {
        let origin = self.origin(world);
        Places {
            deck: world.position(self.deck) - origin,
            rider: world.position(self.rider) - origin,
            hit_box: **world.graph()[self.hit_box].local_transform().position(),
        }
    }

    /// After a tick of `tick` seconds, in which physics advanced by `step`.
    pub fn check(
        &mut self,
        world: &mut World,
        before: Places,
        [tick, step]: [f32; 2],
    ) -> Result<(), String> {
        let now = self.places(world);
        let fail = |what: &str| Err(format!("{:?} {what}: {before:?} to {now:?}", self.gait));
        self.asked += world.script::<Walker>(self.rider).speed.abs() * tick.max(step);
        let moved = now.rider - before.rider;

        let sinks = match self.gait {
            // Physics lets a dynamic body sink in for a step.
            Gait::Crate | Gait::Dynamic => 0.5,
            // In a pause its own steps show at once, and use up the room that the deck's next makes.
            Gait::WritesTransform if step == 0.0 => 0.02 + TOP_DECK_SPEED * 3.0 * TICK,
            _ => 0.02,
        };
        let depth = |at: Places| (WALLS[0] - at.rider.x).max(at.rider.x - WALLS[1]) + REACH;
        if depth(now) > sinks.max(depth(before) + 1e-3) {
            return fail("is in a wall");
        }
        let fastest = TOP_DECK_SPEED
            + if self.is_dynamic() {
                TOP_WALK_SPEED
            } else {
                0.0
            };
        if moved.x.abs() > fastest * tick.max(step) + self.asked + SLACK {
            return fail("is faster than any deck");
        }
        if self.steps_standing >= STEPS_TO_SETTLE && self.aboard {
            let pushed_out = depth(before).max(0.0);
            if moved.norm() > (now.deck - before.deck).norm() + self.asked + pushed_out + SLACK {
                return fail("outran its deck");
            }
            if (now.hit_box - before.hit_box).norm() > SLACK {
                return fail("lost its hit box");
            }
            self.carried += moved.norm();
        }

        let place = now.rider - now.deck;
        let stands = self.aboard && place.x.abs() < 4.0 && (place.y - ON_DECK).abs() < 0.01;
        self.steps_standing = match stands {
            true => self.steps_standing + u32::from(step > 0.0),
            false => 0,
        };
        self.asked *= f32::from(step == 0.0);
        // Once over the edge, it would be crushed between the deck and a wall.
        let falls = self.is_dynamic() && place.x.abs() > 4.4;
        if falls || !(-5.0..25.0).contains(&now.rider.y) {
            self.respawn(world, 0.0);
        }
        Ok(())
    }
}

fn platform([x, y]: [f32; 2]) -> MovingPlatform {
    let mut script = MovingPlatform::default();
    script.waypoints[1].position = vec3(x, y, 0.0);
    // A deck that catches up with a new lap goes at twice the speed that a lane allows.
    *script.timing.restart_with_lap = false;
    script
}
