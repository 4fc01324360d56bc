//! A floating origin moves the whole world in one tick, and nothing else changes.

use super::{
    rig::*,
    side_on::*,
    support::{at, velocity_of, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit::platform::PlatformEvent;

const SHIFT: Vector3<f32> = Vector3::new(-1000.0, 20.0, 0.0);

#[derive(Clone, Copy, Debug)]
enum When {
    BetweenTicks,
    EarlierScript,
    LaterScript,
    /// Which also brings the engine's cached transforms up to date.
    LaterScriptInWorldSpace,
}

const TIMES: [When; 4] = [
    When::BetweenTicks,
    When::EarlierScript,
    When::LaterScript,
    When::LaterScriptInWorldSpace,
];

struct Game {
    world: World,
    earlier: Director,
}

impl Game {
    fn new() -> Self {
        let mut world = World::new();
        let earlier = world.add_director();
        Self { world, earlier }
    }

    /// Plays for a second, and has `nodes` shifted in the next tick.
    fn shift(&mut self, nodes: &[Handle<Node>], under_one_parent: bool, when: When) {
        println!("{when:?}, under one parent: {under_one_parent}");
        let mut nodes = nodes.to_vec();
        if under_one_parent {
            let parent = self.world.add_pivot(at("World", Vector3::zeros()));
            nodes
                .drain(..)
                .for_each(|node| self.world.graph_mut().link_nodes(node, parent));
            nodes.push(parent);
        }
        let later = self.world.add_director();
        self.world.run(1.0);
        let shift = move |graph: &mut Graph| {
            for &node in &nodes {
                let place = **graph[node].local_transform().position() + SHIFT;
                match when {
                    When::LaterScriptInWorldSpace => graph.set_global_position(node, place),
                    _ => graph[node].set_position(place),
                }
            }
        };
        match when {
            When::BetweenTicks => shift(self.world.graph_mut()),
            When::EarlierScript => self.earlier.next_tick(move |it| shift(&mut it.scene.graph)),
            _ => later.next_tick(move |it| shift(&mut it.scene.graph)),
        }
    }
}

fn ways() -> impl Iterator<Item = (When, bool)> {
    TIMES
        .into_iter()
        .flat_map(|when| [(when, false), (when, true)])
}

#[test]
fn the_path_and_the_ride_go_with_the_world() {
    for (dim, kind) in cases() {
        for (when, under_one_parent) in ways() {
            let mut game = Game::new();
            let heard = game.world.listen::<PlatformEvent>();
            let deck = game
                .world
                .add_side_on_deck(dim, platform(5.0, &[[0.0; 3], [6.0, 8.0, 0.0]]));
            let hero = game.world.add_hero(dim, kind, 1.0).node;
            game.shift(&[deck, hero], under_one_parent, when);
            let offset = game.world.offset(deck, hero);
            for _ in 0..120 {
                game.world.assert_keeps([deck, hero], offset, TICK, 0.003);
                for body in [deck, hero] {
                    assert!(velocity_of(game.world.graph(), body).norm() < 5.1);
                }
            }
            assert_near(game.world.position(deck) - SHIFT, [3.0, 4.0, 0.0], 0.001);
            assert_eq!(boardings(&heard), ["on"]);
        }
    }
}

#[test]
fn empty_decks_plain_nodes_borrowers_and_attached_nodes_go_too() {
    for dim in DIMS {
        for (when, under_one_parent) in ways() {
            let mut game = Game::new();
            let world = &mut game.world;
            let borrower = world.add_side_on_deck(dim, ferry(2.0));
            let lender = world.add_side_on_deck(dim, ferry(2.0));
            let cloud = world.add_pivot(at("Cloud", Vector3::zeros()).with_script(ferry(2.0)));
            let lamp = world.add_pivot(at("Lamp", Vector3::zeros()));
            *world.platform(borrower).path.borrow_from = lender;
            world.platform(cloud).riders.attached.push(lamp);
            let nodes = [borrower, lender, cloud, lamp];
            game.shift(&nodes, under_one_parent, when);
            game.world.run_watching(1.0, |world| {
                for deck in [borrower, lender] {
                    assert!((velocity_of(world.graph(), deck).x - 2.0).abs() < 0.02);
                }
            });
            for node in nodes {
                assert_near(game.world.position(node) - SHIFT, [4.0, 0.0, 0.0], 0.001);
            }
        }
    }
}

#[test]
fn a_jump_keeps_its_momentum_across_a_shift() {
    for (when, under_one_parent) in ways() {
        let mut game = Game::new();
        let deck = game
            .world
            .add_side_on_deck(Dim::Three, platform(4.0, &[[0.0; 3], [90.0, 0.0, 0.0]]));
        let hero = game.world.add_hero(Dim::Three, Kind::KinematicOrder, 0.0);
        hero.steer(0.0, 1.0);
        game.shift(&[deck, hero.node], under_one_parent, when);
        hero.steer(0.0, -1.0);
        game.world.run(0.95);
        assert!(game.world.offset(deck, hero.node).x.abs() < CENTIMETRE);
    }
}

#[test]
fn a_deck_that_is_teleported_alone_leaves_its_rider() {
    for (dim, kind) in cases() {
        for when in TIMES {
            let mut game = Game::new();
            let deck = game.world.add_side_on_deck(dim, ferry(2.0));
            let hero = game.world.add_hero(dim, kind, 0.0).node;
            game.shift(&[deck], false, when);
            game.world.run(1.0);
            assert_near(game.world.position(deck) - SHIFT, [4.0, 0.0, 0.0], 0.001);
            assert!((1.9..4.1).contains(&game.world.position(hero).x));
        }
    }
}

#[test]
fn a_loaded_game_may_be_shifted_before_its_first_tick() {
    for (dim, kind) in cases_of(&[Kind::Crate]) {
        let mut world = World::new();
        let deck = world.add_side_on_deck(dim, platform(5.0, &[[0.0; 3], [6.0, 8.0, 0.0]]));
        let rider = world.add_hero(dim, kind, 1.0).node;
        let mut script = ferry(2.0);
        *script.path.borrow_from = deck;
        let borrower = world.add_pivot(at("Borrower", Vector3::zeros()).with_script(script));
        world.run(1.0);
        let path = format!("data/platform_shifted_{dim:?}.rgs");
        world.save(&path);
        let mut loaded = World::load(&path);
        for node in [deck, rider, borrower] {
            loaded.graph_mut()[node].local_transform_mut().offset(SHIFT);
        }
        for _ in 0..120 {
            world.step(TICK);
            loaded.step(TICK);
            for node in [deck, rider, borrower] {
                let place = world.position(node).into();
                assert_near(loaded.position(node) - SHIFT, place, CENTIMETRE);
            }
        }
    }
}
