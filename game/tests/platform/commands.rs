//! Following a path, starting, and messages in and out.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use motionkit::{
    platform::{AtEnd, PlatformCommand, PlatformEvent, Start, WhenRidden},
    MovingPlatform,
};

const CORNER: [[f32; 3]; 3] = [[0.0; 3], [4.0, 0.0, 0.0], [4.0, 0.0, 3.0]];

/// Delivers a command with no time passing.
fn command(world: &mut World, node: Handle<Node>, command: PlatformCommand) {
    world.send(node, command);
    world.step(0.0);
}

#[test]
fn with_its_defaults_it_goes_there_and_back() {
    let mut world = World::new();
    let deck = world.add_deck(MovingPlatform::default());
    for x in [2.0, 4.0, 2.0, 0.0, 2.0] {
        world.run(1.0);
        assert_near(world.position(deck), [x, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn it_is_where_the_pure_function_says_however_long_the_tick() {
    let mut world = World::new();
    let mut script = platform(2.0, &CORNER);
    (*script.looped, *script.path.smooth) = (true, true);
    (*script.timing.ease, *script.timing.start_offset) = (0.5, 0.3);
    script.waypoints[1].wait = 1.0;
    let deck = world.add_deck_at("Deck", vec3(5.0, 1.0, -2.0), script);
    let route = world
        .script::<MovingPlatform>(deck)
        .route(world.graph(), deck);
    let mut time = 0.0;
    for dt in uneven_ticks().take(3000).chain([7.3, 1000.0, TICK]) {
        world.step(dt);
        time += f64::from(dt);
        assert_near(
            world.position(deck),
            route.pose_at(time).translation.into(),
            1e-4,
        );
    }
    assert!((world.platform(deck).time() - time).abs() < 1e-6);
    let running = world
        .script::<MovingPlatform>(deck)
        .route(world.graph(), deck);
    assert_eq!(running.pose_at(3.0), route.pose_at(3.0));
}

#[test]
fn one_long_tick_announces_every_waypoint() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    world.add_deck(platform(2.0, &CORNER));
    world.step(9.1);
    assert_eq!(
        words(&heard),
        [1, 2, 1, 0, 1].map(|i| format!("reached {i}"))
    );
}

#[test]
fn it_starts_pauses_reverses_and_seeks_on_command() {
    let mut world = World::new();
    let mut script = ferry(2.0);
    *script.timing.start = Start::OnMessage;
    let deck = world.add_deck(script);
    world.run(1.0);
    let script = [
        (PlatformCommand::Pause, 0.0),
        (PlatformCommand::Start, 2.0),
        (PlatformCommand::Pause, 2.0),
        (PlatformCommand::Start, 4.0),
        (PlatformCommand::Reverse, 2.0),
        (PlatformCommand::Reverse, 4.0),
        (PlatformCommand::Seek(6.0), 6.0),
        (PlatformCommand::Restart, 0.0),
    ];
    for (order, x) in script {
        command(&mut world, deck, order);
        world.run(1.0);
        assert_near(world.position(deck), [x, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn a_lift_answers_its_call_buttons_with_its_rider_aboard() {
    let mut world = World::new();
    let heard = world.listen::<PlatformEvent>();
    let mut script = platform(3.0, &[[0.0; 3], [0.0, 3.0, 0.0], [0.0, 6.0, 0.0]]);
    (*script.timing.start, *script.timing.ease) = (Start::OnMessage, 0.5);
    let deck = world.add_deck(script);
    let rider = world.add_crate(0.0, ON_DECK, 0.0);
    world.send(deck, PlatformCommand::GoTo(2));
    world.assert_carried(deck, &[rider], 5.0);
    assert_eq!(words(&heard), ["on", "reached 1", "reached 2", "finished"]);
    world.send(deck, PlatformCommand::GoTo(1));
    world.assert_carried(deck, &[rider], 5.0);
    assert_eq!(words(&heard), ["reached 1", "finished"]);
    assert_near(world.position(deck), [0.0, 3.0, 0.0], 0.0);
}

#[test]
fn it_starts_when_stepped_on_and_returns_when_empty_if_asked() {
    for return_when_empty in [false, true] {
        let mut world = World::new();
        let mut ridden = WhenRidden::default();
        ridden.return_when_empty = return_when_empty;
        let mut script = lift(5.0);
        (*script.timing.start, *script.timing.at_end) = (Start::WhenRidden(ridden), AtEnd::Stop);
        let deck = world.add_deck(script);
        world.run(2.0);
        assert_eq!(world.position(deck).y, 0.0);

        let rider = world.add_crate(0.0, 1.0, 0.0);
        world.run(6.0);
        assert_eq!(world.position(deck).y, 10.0);
        world.graph_mut().remove_node(rider);
        world.run(1.9);
        assert_eq!(world.position(deck).y, 10.0);
        world.run(3.0);
        let rest = if return_when_empty { 0.0 } else { 10.0 };
        assert_eq!(world.position(deck).y, rest);

        world.add_crate(0.0, rest + 1.0, 0.0);
        world.run(3.0);
        assert_eq!(world.position(deck).y, 10.0 - rest);
    }
}

#[test]
fn a_borrowed_path_is_shared_follows_edits_and_outlives_its_lender() {
    let mut world = World::new();
    let mut script = MovingPlatform::default();
    *script.timing.start_offset = 0.25;
    let borrower = world.add_pivot(at("Borrower", vec3(-30.0, 0.0, 0.0)).with_script(script));
    let lender = world.add_pivot(at("Lender", vec3(0.0, 2.0, 0.0)).with_script(ferry(2.0)));
    *world.platform(borrower).path.borrow_from = lender;
    world.run(1.0);
    assert_near(world.position(borrower), [7.0, 2.0, 0.0], 1e-4);
    let script = world.script::<MovingPlatform>(borrower);
    assert_eq!(script.path_owner(world.graph(), borrower), lender);

    world.platform(lender).waypoints[1].position = vec3(0.0, 0.0, 10.0);
    world.run(1.0);
    assert_near(world.position(borrower), [0.0, 2.0, 9.0], 1e-4);
    world.graph_mut().remove_node(lender);
    world.run(2.0);
    assert_near(world.position(borrower), [0.0, 2.0, 7.0], 1e-4);
    assert_eq!(world.log.warnings("Borrower").len(), 1);
}

#[test]
fn an_edit_anywhere_in_a_long_path_takes_effect_at_once() {
    let points: Vec<[f32; 3]> = (0..500_u16).map(|x| [x.into(), 0.0, 0.0]).collect();
    let mut world = World::new();
    let mut script = platform(1.0, &points);
    (*script.timing.start, *script.timing.at_end) = (Start::OnMessage, AtEnd::Stop);
    *script.timing.start_offset = 1.0;
    let node = world.add_pivot(at("Long", vec3(0.0, 0.0, 0.0)).with_script(script));
    world.step(TICK);
    world.platform(node).waypoints[499].position.y = 1.0;
    world.step(TICK);
    assert_near(world.position(node), [499.0, 1.0, 0.0], 1e-4);
    let mut replacement = world.platform(node).waypoints.to_vec();
    replacement[499].position.y = 2.0;
    world.platform(node).waypoints = replacement.into();
    world.step(TICK);
    assert_near(world.position(node), [499.0, 2.0, 0.0], 1e-4);
}

#[test]
fn the_path_is_drawn_once_beside_the_games_own_lines() {
    let mut world = World::new();
    let mut script = platform(2.0, &CORNER);
    *script.path.show = true;
    let deck = world.add_deck(script);
    let scene = world.scene;
    let count_after_a_while = |world: &mut World| {
        world.run(0.1);
        world.engine.scenes[scene].drawing_context.lines.len()
    };
    assert_eq!(count_after_a_while(&mut world), 2);
    let lines = &mut world.engine.scenes[scene].drawing_context.lines;
    let mut own = lines[1].clone();
    assert_near(own.end, CORNER[2], 0.0);
    own.end.y = 9.0;
    *lines = vec![own];
    assert_eq!(count_after_a_while(&mut world), 3);
    *world.platform(deck).looped = true;
    assert_eq!(count_after_a_while(&mut world), 4);
    *world.platform(deck).path.show = false;
    assert_eq!(count_after_a_while(&mut world), 1);
    *world.platform(deck).path.show = true;
    assert_eq!(count_after_a_while(&mut world), 4);
    world.graph_mut().remove_node(deck);
    assert_eq!(count_after_a_while(&mut world), 1);
}
