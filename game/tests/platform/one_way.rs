//! Decks that are solid only from above.

use super::{
    rig::*,
    side_on::*,
    support::{at, set_velocity, vec3, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        dim2,
        node::Node,
        rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased},
    },
};
use motionkit::{
    platform::{AtEnd, PlatformEvent},
    MovingPlatform,
};

/// Where a crate's centre is on the floor of [`with_floor`].
const ON_FLOOR: f32 = -2.5;

fn one_way(mut script: MovingPlatform) -> MovingPlatform {
    *script.riders.one_way = true;
    script
}

fn ledge() -> MovingPlatform {
    one_way(platform(2.0, &[[0.0; 3]]))
}

fn with_floor(dim: Dim) -> (World, Handle<Node>) {
    let mut world = World::new();
    let floor = world.add_static(dim, [0.0, -3.5], [60.0, 1.0]);
    (world, floor)
}

fn add_crate(world: &mut World, dim: Dim, x: f32, y: f32) -> Handle<Node> {
    world.add_block(dim, at("Crate", vec3(x, y, 0.0)), Dynamic, [1.0; 2])
}

fn throw(world: &mut World, body: Handle<Node>, x: f32, y: f32) {
    set_velocity(world.graph_mut(), body, vec3(x, y, 0.0));
}

fn groups(memberships: u32, filter: u32) -> InteractionGroups {
    InteractionGroups::new(BitMask(memberships), BitMask(filter))
}

fn groups_of(world: &World, body: Handle<Node>) -> InteractionGroups {
    let collider = &world.graph()[world.graph()[body].children()[0]];
    let planar = collider.cast().map(dim2::collider::Collider::solver_groups);
    let solid = collider.cast().map(Collider::solver_groups);
    solid.or(planar).unwrap()
}

#[test]
fn one_body_jumps_through_and_is_carried_while_another_stands_on_top() {
    for dim in DIMS {
        for script in [
            ledge(),
            one_way(platform(1.0, &[[0.0; 3], [1.0, 0.2, 0.0]])),
        ] {
            let (mut world, _) = with_floor(dim);
            let heard = world.listen::<PlatformEvent>();
            let base = at("One-way ledge", vec3(0.0, 0.0, 0.0)).with_script(script);
            let deck = world.add_block(dim, base, KinematicPositionBased, [8.0, 0.5]);
            let sitter = add_crate(&mut world, dim, -2.0, ON_DECK);
            let jumper = add_crate(&mut world, dim, 2.0, ON_FLOOR);
            world.run(0.5);
            throw(&mut world, jumper, 0.0, 9.0);
            world.assert_keeps([deck, sitter], vec3(-2.0, ON_DECK, 0.0), 2.5, CENTIMETRE);
            let offset = world.offset(deck, jumper);
            assert!(
                (offset.y - ON_DECK).abs() < CENTIMETRE,
                "{dim:?}: {offset:?}"
            );
            assert_eq!(boardings(&heard), ["on", "on"]);
            for body in [deck, sitter, jumper] {
                assert_eq!(groups_of(&world, body), InteractionGroups::default());
            }
            assert!(world.log.warnings("One-way ledge").is_empty());
        }
    }
}

#[test]
fn a_jump_that_falls_short_falls_back_and_a_fast_fall_lands() {
    for dim in DIMS {
        let (mut world, _) = with_floor(dim);
        world.add_side_on_deck(dim, ledge());
        let short = add_crate(&mut world, dim, -2.0, ON_FLOOR);
        let fast = add_crate(&mut world, dim, 2.0, 9.0);
        world.run(0.1);
        throw(&mut world, short, 0.0, 7.7);
        throw(&mut world, fast, 0.0, -25.0);
        let mut highest = ON_FLOOR;
        world.run_watching(3.0, |world| highest = highest.max(world.position(short).y));
        assert!(highest > 0.4);
        assert_near(world.position(short), [-2.0, ON_FLOOR, 0.0], 0.02);
        assert_near(world.position(fast), [2.0, ON_DECK, 0.0], 0.02);
    }
}

#[test]
fn it_passes_every_kind_of_body_from_the_side_and_from_above_and_then_lifts_it() {
    for (dim, kind) in cases() {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        world.add_static(dim, [0.0, 0.0], [60.0, 0.5]);
        let hero = world.add_hero(dim, kind, 0.0).node;
        let points = [
            [0.0; 3],
            [16.0, 0.0, 0.0],
            [8.0, 3.0, 0.0],
            [8.0, -2.0, 0.0],
        ];
        let mut script = one_way(platform(4.0, &points));
        *script.timing.at_end = AtEnd::Stop;
        let base = at("Deck", vec3(-8.0, ON_DECK, 0.0)).with_script(script);
        let deck = world.add_block(dim, base, KinematicPositionBased, [4.0, 0.5]);
        world.run_watching(8.0, |world| {
            assert_near(world.position(hero), [0.0, ON_DECK, 0.0], CENTIMETRE);
        });
        let events = words(&heard);
        assert!(!events.contains(&"blocked".to_owned()), "{events:?}");
        assert_eq!(events.last().unwrap(), "finished");
        if !KINEMATIC.contains(&kind) {
            world.send(deck, motionkit::platform::PlatformCommand::GoTo(2));
            world.run(4.0);
            assert!((world.offset(deck, hero).y - ON_DECK).abs() < CENTIMETRE);
            assert!(world.position(hero).y > 4.0);
        }
    }
}

#[test]
fn a_rider_that_it_would_press_into_the_ceiling_falls_through() {
    for dim in DIMS {
        let (mut world, _) = with_floor(dim);
        let heard = world.listen::<PlatformEvent>();
        world.add_static(dim, [0.0, 4.5], [20.0, 1.0]);
        let deck = world.add_side_on_deck(dim, one_way(lift(2.0)));
        let riders = [-2.0, 0.0, 2.0].map(|x| add_crate(&mut world, dim, x, ON_DECK));
        world.run_watching(4.0, |world| {
            assert!(riders.iter().all(|&it| world.position(it).y < 3.54));
        });
        assert_near(world.position(deck), [0.0, 8.0, 0.0], 1e-3);
        for rider in riders {
            assert!((world.position(rider).y - ON_FLOOR).abs() < 0.02);
        }
        assert!(!words(&heard).contains(&"blocked".to_owned()));
    }
}

#[test]
fn the_games_own_solver_groups_mean_what_they_did_and_come_back() {
    const HIGH: u32 = 1 << 31;
    for dim in DIMS {
        let (mut world, floor) = with_floor(dim);
        world.graph_mut()[floor].set_position(vec3(0.0, -2.0, 0.0));
        let deck = world.add_side_on_deck(dim, ledge());
        let passer = add_crate(&mut world, dim, -3.0, -1.0);
        let choosy = add_crate(&mut world, dim, 0.0, ON_DECK);
        let ghostly = add_crate(&mut world, dim, 3.0, ON_DECK);
        let own = [
            (floor, groups(HIGH, !0)),
            (deck, groups(2, !0)),
            (passer, groups(4, !0)),
            (choosy, groups(8, 2)),
            (ghostly, groups(!0, !2)),
        ];
        for (body, groups) in own {
            world.set_solver_groups(body, groups);
        }
        world.run(2.0);
        for (body, y) in [(passer, -1.0), (choosy, ON_DECK), (ghostly, -1.0)] {
            assert!((world.position(body).y - y).abs() < 0.02, "{dim:?} {body}");
        }
        let path = format!("data/platform_one_way_{dim:?}.rgs");
        world.save(&path);
        for mut world in [World::load(&path), world] {
            world.run(0.5);
            assert!((world.position(choosy).y - ON_DECK).abs() < 0.02);
            *world.platform(deck).riders.one_way = false;
            world.step(TICK);
            for (body, groups) in own {
                assert_eq!(groups_of(&world, body), groups);
            }
        }
    }
}

#[test]
fn a_hundred_bodies_pass_a_hundred_decks_at_once() {
    for dim in DIMS {
        let mut world = World::new();
        let mut jumpers = Vec::new();
        for index in 0..100 {
            let x = index as f32 * 3.0;
            let base = at("Ledge", vec3(x, 0.0, 0.0)).with_script(ledge());
            world.add_block(dim, base, KinematicPositionBased, [2.0, 0.5]);
            jumpers.push(add_crate(&mut world, dim, x, ON_FLOOR));
            throw(&mut world, jumpers[index], 0.0, 9.0);
        }
        world.run(2.0);
        for jumper in jumpers {
            assert!((world.position(jumper).y - ON_DECK).abs() < CENTIMETRE);
        }
    }
}

#[test]
fn past_the_limit_a_deck_is_solid_and_says_so_once() {
    for (count, passes) in [(31, true), (32, false)] {
        let mut world = World::new();
        for _ in 0..count {
            world.add_deck_at(&format!("One of {count}"), vec3(0.0, 0.0, 0.0), ledge());
        }
        let jumper = world.add_crate(0.0, ON_FLOOR, 0.0);
        throw(&mut world, jumper, 0.0, 9.0);
        world.run(2.0);
        assert_eq!(world.position(jumper).y > 0.0, passes);
        let warnings = world.log.warnings(&format!("One of {count}"));
        assert_eq!(warnings.len(), if passes { 0 } else { 1 });
    }
}

#[test]
fn a_body_that_goes_straight_up_through_it_lands_whatever_its_speed() {
    for dim in DIMS {
        let (mut world, _) = with_floor(dim);
        let base = at("Deck", vec3(0.0, 0.0, 0.0)).with_script(ledge());
        world.add_block(dim, base, KinematicPositionBased, [50.0, 0.5]);
        let places = (0..30).map(|index| index as f32 * 1.5 - 22.0);
        let jumpers: Vec<_> = places
            .map(|x| add_crate(&mut world, dim, x, ON_FLOOR))
            .collect();
        world.run(0.5);
        for (index, &jumper) in jumpers.iter().enumerate() {
            throw(&mut world, jumper, 0.0, 8.1 + index as f32 * 0.3);
        }
        world.run(5.0);
        for (index, jumper) in jumpers.into_iter().enumerate() {
            let place = [index as f32 * 1.5 - 22.0, ON_DECK, 0.0];
            assert_near(world.position(jumper), place, 0.05);
        }
    }
}
