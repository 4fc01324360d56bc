//! Platforms and riders run on the time by which physics has advanced.

use super::{
    rig::*,
    side_on::*,
    support::{at, force_step, switch_physics, vec3, velocity_of, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::GraphUpdateSwitches, node::Node},
};
use motionkit::{platform::PlatformEvent, ClockCommand, MovingPlatform};

/// 2 m/s, up and along.
fn slope() -> MovingPlatform {
    platform(2.0, &[[0.0; 3], [30.0, 40.0, 0.0]])
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    BetweenTicks,
    EarlierScript,
    LaterScript,
    Message,
    PhysicsSwitch,
    TimeSwitch,
    WholeSwitch,
}

const PAUSES: [Pause; 7] = [
    Pause::BetweenTicks,
    Pause::EarlierScript,
    Pause::LaterScript,
    Pause::Message,
    Pause::PhysicsSwitch,
    Pause::TimeSwitch,
    Pause::WholeSwitch,
];

struct Game {
    world: World,
    pair: [Handle<Node>; 2],
    directors: [Director; 2],
}

impl Game {
    fn new(dim: Dim, kind: Kind) -> Self {
        let mut world = World::new();
        let earlier = world.add_director();
        let pair = [
            world.add_side_on_deck(dim, slope()),
            world.add_hero(dim, kind, 1.0).node,
        ];
        let directors = [earlier, world.add_director()];
        Self {
            world,
            pair,
            directors,
        }
    }

    /// Takes effect in the next tick. Returns the switches for that.
    fn set_paused(&mut self, how: Pause, paused: bool) -> GraphUpdateSwitches {
        let mut switches = GraphUpdateSwitches::default();
        let by_script = |director: &Director| {
            director.next_tick(move |context| switch_physics(&mut context.scene.graph, !paused));
        };
        match how {
            Pause::BetweenTicks => switch_physics(self.world.graph_mut(), !paused),
            Pause::EarlierScript => by_script(&self.directors[0]),
            Pause::LaterScript => by_script(&self.directors[1]),
            Pause::Message if paused => self.world.sender().send_global(ClockCommand::Pause),
            Pause::Message => self.world.sender().send_global(ClockCommand::Resume),
            Pause::PhysicsSwitch => (switches.physics, switches.physics2d) = (!paused, !paused),
            Pause::TimeSwitch => switches.physics_dt = !paused,
            Pause::WholeSwitch => switches.paused = paused,
        }
        switches
    }

    fn travelled(&self) -> f32 {
        self.world.position(self.pair[0]).norm()
    }
}

#[test]
fn a_lift_and_its_rider_go_on_from_where_they_were_however_the_game_pauses() {
    for (dim, kind) in cases() {
        for how in PAUSES {
            println!("{how:?}");
            let mut game = Game::new(dim, kind);
            let (heard, [deck, rider]) = (game.world.listen::<PlatformEvent>(), game.pair);
            game.world.run(1.0);
            let offset = game.world.offset(deck, rider);
            let switches = game.set_paused(how, true);
            for _ in 0..180 {
                game.world.step_with(TICK, switches.clone());
            }
            // A step of no length still carries out the order that was given for it.
            let early = if how == Pause::TimeSwitch {
                2.0 * TICK
            } else {
                0.0
            };
            assert!(
                (game.travelled() - 2.0 - early).abs() < 1e-4,
                "{}",
                game.travelled()
            );
            assert_near(game.world.offset(deck, rider), offset.into(), 0.001);
            game.set_paused(how, false);
            for _ in 0..60 {
                game.world.assert_keeps([deck, rider], offset, TICK, 0.001);
                assert!(velocity_of(game.world.graph(), rider).norm() < 2.05);
            }
            assert!(
                (game.travelled() - 4.0).abs() < 1e-4,
                "{}",
                game.travelled()
            );
            assert_eq!(boardings(&heard), ["on"]);
        }
    }
}

#[test]
fn a_game_may_start_paused() {
    for (dim, kind) in cases() {
        let mut game = Game::new(dim, kind);
        game.set_paused(Pause::BetweenTicks, true);
        game.world.run(1.0);
        assert_eq!(game.travelled(), 0.0);
        game.set_paused(Pause::BetweenTicks, false);
        game.world
            .assert_keeps(game.pair, vec3(1.0, ON_DECK, 0.0), 1.0, 0.003);
        assert!((game.travelled() - 2.0).abs() < 1e-4);
    }
}

#[test]
fn slow_motion_slows_a_lift_and_its_rider_whenever_in_the_tick_it_is_set() {
    for (dim, kind) in cases() {
        for director in [None, Some(0), Some(1)] {
            println!("set by {director:?}");
            let mut game = Game::new(dim, kind);
            let [deck, rider] = game.pair;
            game.world.run(1.0);
            let offset = game.world.offset(deck, rider);
            for (step, travelled) in [(Some(TICK / 10.0), 2.2), (None, 4.2)] {
                match director {
                    None => force_step(game.world.graph_mut(), step),
                    Some(index) => game.directors[index]
                        .next_tick(move |context| force_step(&mut context.scene.graph, step)),
                }
                // A kinematic rider has been moved by the time that a script sets it.
                let is_placed = matches!(kind, Kind::KinematicOrder | Kind::WritesTransform);
                game.world.assert_keeps(
                    [deck, rider],
                    offset,
                    TICK,
                    if is_placed { 0.031 } else { 0.002 },
                );
                for _ in 1..60 {
                    assert!(velocity_of(game.world.graph(), deck).norm() < 3.9);
                    game.world.assert_keeps([deck, rider], offset, TICK, 0.002);
                }
                assert!(
                    (game.travelled() - travelled).abs() < 1e-3,
                    "{}",
                    game.travelled()
                );
            }
        }
    }
}

#[test]
fn a_jump_is_as_long_with_a_pause_in_it() {
    for dim in DIMS {
        let mut world = World::new();
        let deck = world.add_side_on_deck(dim, platform(4.0, &[[0.0; 3], [90.0, 0.0, 0.0]]));
        let hero = world.add_hero(dim, Kind::SetsVelocity, 0.0);
        world.run(1.0);
        hero.steer(0.0, 5.0);
        world.step(TICK);
        hero.steer(0.0, 0.0);
        world.run(0.3);
        for (on, seconds) in [(false, 6.0), (true, 2.0)] {
            switch_physics(world.graph_mut(), on);
            world.run(seconds);
        }
        assert_near(world.offset(deck, hero.node), [0.0, ON_DECK, 0.0], 0.05);
    }
}

#[test]
fn a_plain_node_keeps_the_time_of_the_only_physics_that_is_used() {
    for dim in DIMS {
        let mut world = World::new();
        world.add_static(dim, [0.0, -9.0], [1.0; 2]);
        let cloud = world.add_pivot(at("Cloud", vec3(0.0, 0.0, 0.0)).with_script(ferry(2.0)));
        let switch = |world: &mut World, used: bool, unused: bool| {
            let graph = world.graph_mut();
            *graph.physics.enabled = if dim == Dim::Three { used } else { unused };
            *graph.physics2d.enabled = if dim == Dim::Two { used } else { unused };
        };
        for (used, unused, x) in [(true, false, 2.0), (false, true, 2.0), (true, true, 4.0)] {
            switch(&mut world, used, unused);
            world.run(1.0);
            assert_near(world.position(cloud), [x, 0.0, 0.0], 1e-4);
        }
    }
}

#[test]
fn a_scene_with_no_bodies_ignores_physics_and_is_paused_by_the_message() {
    let mut world = World::new();
    switch_physics(world.graph_mut(), false);
    force_step(world.graph_mut(), Some(0.001));
    let cloud = world.add_pivot(at("Cloud", vec3(0.0, 0.0, 0.0)).with_script(ferry(2.0)));
    world.run(1.0);
    for (command, x) in [(ClockCommand::Pause, 2.0), (ClockCommand::Resume, 4.0)] {
        world.sender().send_global(command);
        world.step(0.0);
        world.run(1.0);
        assert_near(world.position(cloud), [x, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_game_that_is_saved_from_its_pause_menu_resumes_exactly() {
    for dim in DIMS {
        let mut world = World::new();
        let deck = world.add_side_on_deck(dim, slope());
        let base = at("Crate", vec3(1.0, ON_DECK, 0.0));
        let rider = world.add_block(
            dim,
            base,
            fyrox::scene::rigidbody::RigidBodyType::Dynamic,
            [1.0; 2],
        );
        world.run(1.0);
        let offset = world.offset(deck, rider);
        world.sender().send_global(ClockCommand::Pause);
        world.run(1.0);
        assert!((world.platform(deck).time() - 1.0).abs() < 1e-4);
        let path = format!("data/platform_paused_{dim:?}.rgs");
        world.save(&path);
        let mut world = World::load(&path);
        assert!((world.position(deck).norm() - 2.0).abs() < 1e-4);
        world.assert_keeps([deck, rider], offset, 1.0, 0.002);
        assert!((world.position(deck).norm() - 4.0).abs() < 2.1 * TICK);
    }
}
