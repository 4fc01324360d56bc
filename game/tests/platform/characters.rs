//! Riders that have scripts of their own, which know nothing of platforms.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{collider::ColliderShape, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{platform::PlatformEvent, MovingPlatform};
use std::sync::{Arc, Mutex};

/// The ways in which games move a character.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    SetsVelocity,
    BlendsVelocity,
    KinematicVelocity,
    KinematicCall,
    KinematicCallFromGlobal,
    WritesTransform,
}

const STYLES: [Style; 6] = [
    Style::SetsVelocity,
    Style::BlendsVelocity,
    Style::KinematicVelocity,
    Style::KinematicCall,
    Style::KinematicCallFromGlobal,
    Style::WritesTransform,
];

struct Game {
    world: World,
    deck: Handle<Node>,
    hero: Handle<Node>,
    /// The velocity that the player asks for.
    input: Arc<Mutex<Vector3<f32>>>,
}

impl Game {
    fn new(script: MovingPlatform, style: Style, hero_first: bool) -> Self {
        println!("{style:?}, hero first: {hero_first}");
        let mut world = World::new();
        let input = Arc::new(Mutex::new(Vector3::zeros()));
        let early = hero_first.then(|| add_hero(&mut world, style, input.clone()));
        let deck = world.add_deck(script);
        let hero = early.unwrap_or_else(|| add_hero(&mut world, style, input.clone()));
        Self {
            world,
            deck,
            hero,
            input,
        }
    }

    fn walk(&mut self, velocity: [f32; 3], seconds: f32) {
        *self.input.lock().unwrap() = velocity.into();
        self.world.run(seconds);
        *self.input.lock().unwrap() = Vector3::zeros();
    }

    fn place(&self) -> Vector3<f32> {
        self.world.place_on(self.deck, self.hero)
    }
}

fn add_hero(world: &mut World, style: Style, input: Arc<Mutex<Vector3<f32>>>) -> Handle<Node> {
    let (kind, hover) = match style {
        Style::SetsVelocity | Style::BlendsVelocity => (RigidBodyType::Dynamic, 0.0),
        Style::KinematicVelocity => (RigidBodyType::KinematicVelocityBased, 0.0),
        _ => (RigidBodyType::KinematicPositionBased, 0.03),
    };
    let base = at("Hero", vec3(1.0, ON_DECK + hover, 0.0));
    let hero = world.add_body(base, kind, ColliderShape::capsule_y(0.2, 0.3));
    world.body(hero).lock_rotations(true);
    world.drive(hero, move |context| {
        let (wanted, body) = (*input.lock().unwrap(), body(&mut context.scene.graph, hero));
        let (velocity, step) = (body.lin_vel(), wanted * context.dt);
        let position = **body.local_transform().position();
        match style {
            Style::SetsVelocity => {
                let rise = if wanted.y > 0.0 { wanted.y } else { velocity.y };
                body.set_lin_vel(vec3(wanted.x, rise, wanted.z));
            }
            Style::BlendsVelocity => {
                body.set_lin_vel(velocity.lerp(&vec3(wanted.x, velocity.y, wanted.z), 0.3));
            }
            Style::KinematicVelocity => {
                body.set_lin_vel(wanted);
            }
            Style::KinematicCall => body.set_next_kinematic_translation(position + step),
            Style::KinematicCallFromGlobal => {
                body.set_next_kinematic_translation(body.global_position() + step);
            }
            Style::WritesTransform => {
                body.local_transform_mut().offset(step);
            }
        }
    });
    hero
}

fn diagonal() -> MovingPlatform {
    platform(6.0, &[[0.0; 3], [8.0, 6.0, 0.0]])
}

#[test]
fn a_character_that_stands_still_is_carried_in_either_script_order() {
    for style in STYLES {
        for hero_first in [false, true] {
            for script in [diagonal(), ferry(0.02), turntable(70.0)] {
                let Game {
                    mut world,
                    deck,
                    hero,
                    ..
                } = Game::new(script, style, hero_first);
                let slip = world.slip(deck, &[hero], 20.0, uneven_ticks());
                assert!(slip < CENTIMETRE, "{slip} m");
                let [deck, hero] = [deck, hero].map(|node| world.graph()[node].look_vector());
                assert!(deck.angle(&hero).to_degrees() < 1.0);
            }
        }
    }
}

#[test]
fn a_character_walks_at_its_own_speed_while_carried() {
    for style in STYLES {
        for hero_first in [false, true] {
            let mut game = Game::new(diagonal(), style, hero_first);
            game.world.run(1.0);
            let start = game.place();
            game.walk([-2.0, 0.0, 1.0], 2.0);
            game.world.run(1.0);
            assert_near(game.place() - start, [-4.0, 0.0, 2.0], 0.03);
        }
    }
}

#[test]
fn a_character_that_overwrites_its_velocity_keeps_its_momentum_through_a_jump() {
    for hero_first in [false, true] {
        let script = platform(4.0, &[[0.0; 3], [40.0, 20.0, 0.0]]);
        let mut game = Game::new(script, Style::SetsVelocity, hero_first);
        game.world.run(1.0);
        game.walk([0.0, 5.0, 0.0], TICK);
        game.world.run(0.5);
        assert!(game.place().y > 1.9);
        game.world.run(2.0);
        assert_near(game.place(), [1.0, ON_DECK, 0.0], 0.05);
    }
}

#[test]
fn a_kinematic_character_keeps_its_momentum_through_a_jump() {
    let script = platform(4.0, &[[0.0; 3], [40.0, 0.0, 0.0]]);
    let mut game = Game::new(script, Style::KinematicCall, true);
    let heard = game.world.listen::<PlatformEvent>();
    game.world.run(1.0);
    let start = game.place();
    game.walk([0.0, 3.0, 0.0], 0.5);
    game.walk([0.0, -3.0, 0.0], 0.5);
    game.world.run(1.0);
    assert_near(game.place(), start.into(), 0.05);
    assert_eq!(boardings(&heard), ["on", "off", "on"]);
}

#[test]
fn a_character_that_walks_off_on_to_firm_ground_is_let_go() {
    for style in STYLES {
        let mut game = Game::new(ferry(1.0), style, true);
        game.world.add_wall([0.0, 0.0, 9.0], [60.0, 0.5, 10.0]);
        let heard = game.world.listen::<PlatformEvent>();
        game.walk([0.0, 0.0, 3.0], 2.0);
        game.world.run(1.0);
        let ashore = game.world.position(game.hero);
        game.world.run(1.0);
        assert_near(game.world.position(game.hero), ashore.into(), 0.001);
        assert_eq!(boardings(&heard), ["on", "off"]);
    }
}

#[test]
fn a_character_stays_upright_on_a_deck_that_tilts() {
    let mut script = turntable(0.0);
    *script.rotation.spin = vec3(0.0, 0.0, 3.0);
    let mut game = Game::new(script, Style::SetsVelocity, false);
    game.world.run(4.0);
    assert!(game.place().y < 0.8);
    assert!(degrees_between(game.world.pose(game.hero).rotation, yaw(0.0)) < 0.01);
}

#[test]
fn a_pushed_ball_rolls_and_jumps_on_a_deck_as_it_does_on_firm_ground() {
    let track = |script: MovingPlatform| {
        let mut world = World::new();
        let deck = world.add_deck(script);
        let base = at("Ball", vec3(-2.0, ON_DECK, 0.0));
        let ball = world.add_body(base, RigidBodyType::Dynamic, ColliderShape::ball(0.5));
        world.set_friction(&[ball], 1.6);
        world.body(ball).set_lin_damping(0.3);
        world.body(ball).set_ang_damping(0.5);
        world.run(0.5);
        world.drive(ball, move |context| {
            body(&mut context.scene.graph, ball).apply_force(vec3(1.5, 0.0, 0.7));
        });
        world.run(1.25);
        world.body(ball).apply_impulse(vec3(0.0, 5.0, 0.0));
        world.run(1.25);
        world.place_on(deck, ball)
    };
    let on_firm_ground = track(ferry(1e-6));
    assert!(on_firm_ground.x > -1.0);
    assert_near(track(diagonal()), on_firm_ground.into(), 0.05);
}
