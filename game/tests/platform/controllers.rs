//! A rider is carried wherever its controller runs.

use super::{
    rig::*,
    side_on::*,
    support::{
        at, enter_scratch_folder, order_step, rerun_in_own_process, set_velocity, vec3,
        velocity_of, world_position, Dim, World, DIMS, TICK,
    },
};
use fyrox::{
    asset::untyped::{ResourceKind, UntypedResource},
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    resource::curve::CurveResourceState,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType, Scene},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::MotionKit;
use std::fmt;

/// What a controller does with the velocity that it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Style {
    #[default]
    Stands,
    WritesBack,
    Brakes,
    /// At the deck's own speed, which is the hardest to tell from writing back.
    Walks,
    /// A position-based kinematic body.
    OrdersAWalk,
}

const STYLES: [Style; 5] = [
    Style::Stands,
    Style::WritesBack,
    Style::Brakes,
    Style::Walks,
    Style::OrdersAWalk,
];

/// A 12 m deck that goes along X at 2 m/s, and a rider at its middle.
#[derive(Clone, Copy, Debug, Default)]
struct Trip {
    deck: Handle<Node>,
    rider: Handle<Node>,
    style: Style,
}

impl Trip {
    fn new(world: &mut World, dim: Dim, style: Style, height: f32) -> Self {
        let script = platform(2.0, &[[0.0; 3], [90.0, 0.0, 0.0]]);
        let base = at("Deck", vec3(0.0, height, 0.0)).with_script(script);
        let kinematic = RigidBodyType::KinematicPositionBased;
        let deck = world.add_block(dim, base, kinematic, [12.0, 0.5]);
        let kind = match style {
            Style::OrdersAWalk => kinematic,
            _ => RigidBodyType::Dynamic,
        };
        let base = at("Rider", vec3(0.0, height + ON_DECK, 0.0));
        let rider = world.add_block(dim, base, kind, [1.0; 2]);
        Self { deck, rider, style }
    }

    fn control(self, graph: &mut Graph) {
        let read = velocity_of(graph, self.rider);
        let along = match self.style {
            Style::Stands => 0.0,
            Style::WritesBack => read.x,
            Style::Brakes => read.x * 0.8,
            Style::Walks => 2.0,
            Style::OrdersAWalk => return order_step(graph, self.rider, vec3(2.0 * TICK, 0.0, 0.0)),
        };
        set_velocity(graph, self.rider, vec3(along, read.y, 0.0));
    }

    /// Where the rider is along the deck.
    fn place(self, graph: &Graph) -> f32 {
        (world_position(graph, self.rider) - world_position(graph, self.deck)).x
    }

    /// How far it is from where it should be, `seconds` after it was at `start`.
    fn slip(self, graph: &Graph, start: f32, seconds: f32) -> f32 {
        let walks = matches!(self.style, Style::Walks | Style::OrdersAWalk);
        let walked = if walks { 2.0 * seconds } else { 0.0 };
        (self.place(graph) - start - walked).abs()
    }

    #[track_caller]
    fn assert_carried(self, world: &mut World, between_ticks: impl Fn(&mut Graph)) {
        world.run_watching(0.25, |world| between_ticks(world.graph_mut()));
        let start = self.place(world.graph());
        world.run_watching(1.5, |world| between_ticks(world.graph_mut()));
        let slip = self.slip(world.graph(), start, 1.5);
        assert!(slip < CENTIMETRE, "{self:?} slipped by {slip} m");
        assert!(world.position(self.deck).x > 3.0);
    }
}

fn trips() -> impl Iterator<Item = (World, Trip)> {
    DIMS.into_iter().flat_map(|dim| {
        STYLES.map(|style| {
            let mut world = World::new();
            let trip = Trip::new(&mut world, dim, style, 0.0);
            (world, trip)
        })
    })
}

/// As the editor's "Set As Root Node" does. The root then comes last in the order of scripts.
fn choose_new_root(world: &mut World) {
    let new_root = world.add_pivot(at("Level", Vector3::zeros()));
    let graph = world.graph_mut();
    graph.change_hierarchy_root(graph.get_root(), new_root);
}

#[test]
fn any_node_may_be_the_root() {
    for (mut world, trip) in trips() {
        world.drive(trip.rider, move |it| trip.control(&mut it.scene.graph));
        choose_new_root(&mut world);
        trip.assert_carried(&mut world, |_| {});
    }
}

#[test]
fn the_root_may_change_in_mid_ride() {
    for (mut world, trip) in trips() {
        world.drive(trip.rider, move |it| trip.control(&mut it.scene.graph));
        world.run(0.25);
        choose_new_root(&mut world);
        trip.assert_carried(&mut world, |_| {});
    }
}

#[test]
fn the_controller_may_be_on_the_root() {
    for (mut world, trip) in trips() {
        let root = world.graph().get_root();
        world.drive(root, move |it| trip.control(&mut it.scene.graph));
        trip.assert_carried(&mut world, |_| {});
    }
}

#[derive(Debug)]
struct Steer;

impl ScriptMessagePayload for Steer {}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3a1f7c52-94be-4d0a-b1c6-58e0d27f6a13")]
struct SteersByMessage {
    #[visit(skip)]
    #[reflect(hidden)]
    trip: Trip,
}

impl ScriptTrait for SteersByMessage {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let node = context.handle;
        context.message_dispatcher.subscribe_to::<Steer>(node);
        context.message_sender.send_to_target(node, Steer);
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        self.trip.control(&mut context.scene.graph);
        Ok(())
    }
}

#[test]
fn the_controller_may_act_on_a_message() {
    for (mut world, trip) in trips() {
        world.graph_mut()[trip.rider].add_script(SteersByMessage { trip });
        trip.assert_carried(&mut world, |_| {});
    }
}

#[test]
fn a_game_loop_may_set_the_velocity_between_ticks() {
    let sets_velocity = |trip: &Trip| !matches!(trip.style, Style::Brakes | Style::OrdersAWalk);
    for (mut world, trip) in trips().filter(|(_, trip)| sets_velocity(trip)) {
        // The rider stands at first, as a player does.
        let standing = Trip {
            style: Style::Stands,
            ..trip
        };
        world.run_watching(0.25, |world| standing.control(world.graph_mut()));
        trip.assert_carried(&mut world, |graph| trip.control(graph));
    }
}

#[test]
fn a_push_between_ticks_gains_none_of_the_decks_speed() {
    for dim in DIMS {
        let mut world = World::new();
        let trip = Trip::new(&mut world, dim, Style::WritesBack, 0.0);
        world.run(0.25);
        world.run_watching(1.0, |world| {
            let pushed = velocity_of(world.graph(), trip.rider) - Vector3::x() * 3.0 * TICK;
            set_velocity(world.graph_mut(), trip.rider, pushed);
        });
        assert!((velocity_of(world.graph(), trip.rider).x + 1.0).abs() < 0.05);
    }
}

type OnUpdate = dyn FnMut(&mut PluginContext, u32);

/// A game's plugin. It counts the ticks for `update`, and ends the game after `last_tick`.
#[derive(Visit, Reflect)]
#[reflect(non_cloneable)]
struct Game {
    tick: u32,
    last_tick: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    update: Box<OnUpdate>,
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Game")
    }
}

impl Plugin for Game {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.tick += 1;
        (self.update)(context, self.tick);
        if self.tick == self.last_tick {
            context.loop_controller.exit();
        }
        Ok(())
    }
}

/// Runs the real executor, with the plugins in the README's order.
fn play(mut world: World, last_tick: u32, update: impl FnMut(&mut PluginContext, u32) + 'static) {
    enter_scratch_folder();
    world.engine.set_resource_hot_reloading_enabled(false);
    // Every tick then has the usual length, however slow the machine.
    world.engine.set_throttle_threshold(f32::MAX);
    world.engine.add_plugin(Game {
        tick: 0,
        last_tick,
        update: Box::new(update),
    });
    world.engine.add_plugin(MotionKit::default());
    world.engine.run();
}

/// Every style in both dimensions, one above another.
fn all_trips(world: &mut World) -> Vec<Trip> {
    let cases = DIMS.into_iter().flat_map(|dim| STYLES.map(|it| (dim, it)));
    let add = |(index, (dim, style))| Trip::new(world, dim, style, index as f32 * 10.0);
    cases.enumerate().map(add).collect()
}

#[test]
fn the_controller_may_be_in_a_plugin() {
    if rerun_in_own_process() {
        return;
    }
    let mut world = World::new();
    let trips = all_trips(&mut world);
    let scene = world.scene;
    let mut starts = Vec::new();
    play(world, 120, move |context, tick| {
        let graph = &mut context.scenes[scene].graph;
        if tick == 30 {
            starts = trips.iter().map(|trip| trip.place(graph)).collect();
        }
        for (trip, &start) in trips.iter().zip(&starts) {
            let slip = trip.slip(graph, start, (tick - 30) as f32 * TICK);
            assert!(slip < CENTIMETRE, "{trip:?} slipped by {slip} m");
            assert!(tick < 120 || world_position(graph, trip.deck).x > 3.0);
        }
        trips.iter().for_each(|trip| trip.control(graph));
    });
}

#[test]
fn riders_keep_their_places_while_the_engine_waits_for_a_resource() {
    if rerun_in_own_process() {
        return;
    }
    let mut world = World::new();
    let mut trips = Vec::new();
    for (dim, kind) in cases() {
        let deck = world.add_side_on_deck(dim, ferry(2.0));
        let rider = world.add_hero(dim, kind, 0.0).node;
        for node in [deck, rider] {
            let transform = world.graph_mut()[node].local_transform_mut();
            transform.offset(vec3(0.0, trips.len() as f32 * 10.0, 0.0));
        }
        trips.push(Trip {
            deck,
            rider,
            ..Trip::default()
        });
    }
    let scene = world.scene;
    let mut slow = UntypedResource::new_pending(Uuid::new_v4(), ResourceKind::Embedded);
    let mut held_at = 0.0;
    play(world, 120, move |context, tick| {
        let graph = &context.scenes[scene].graph;
        let travelled = world_position(graph, trips[0].deck).x;
        for trip in &trips {
            let slip = trip.place(graph).abs();
            // A plugin is shown a position-based rider where this tick will take it.
            assert!(
                slip < 2.0 * TICK + CENTIMETRE,
                "{trip:?}: {slip} m in tick {tick}"
            );
        }
        match tick {
            20 => {
                context.resource_manager.state().add_resource(&mut slow);
                context.scenes.add(Scene::new());
                // The executor notices a new scene only between frames.
                *context.lag = 0.0;
            }
            25 => held_at = travelled,
            80 => {
                assert_eq!(travelled, held_at, "the scripts were not held");
                slow.commit_ok(CurveResourceState::default());
            }
            120 => assert!(travelled > held_at + 1.0),
            _ => {}
        }
    });
}
