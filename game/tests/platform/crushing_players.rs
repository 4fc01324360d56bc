//! A new platform never presses a body into the level.

use super::{
    rig::*,
    side_on::*,
    support::{at, vec3, Dim, World, DIMS, TICK},
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        dim2,
        node::Node,
        rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased},
    },
};
use motionkit::{
    platform::{AtEnd, Facing, FromWaypoints, PlatformEvent},
    player::PlayerCommand,
    MovingPlatform, PlayerController,
};

const HEIGHT: f32 = 1.6;
const RADIUS: f32 = 0.4;

/// A floor whose top is at zero, and the menu's capsule standing on it at the origin.
fn player_on_floor(dim: Dim) -> (World, Handle<Node>) {
    let mut world = World::new();
    world.add_static(dim, [0.0, -2.0], [40.0, 4.0]);
    let base = at("Player", vec3(0.0, HEIGHT / 2.0, 0.0)).with_script(PlayerController::default());
    let player = if dim == Dim::Three {
        world.add_body(base, Dynamic, ColliderShape::capsule_y(0.4, RADIUS))
    } else {
        let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
            .with_shape(dim2::collider::ColliderShape::capsule_y(0.4, RADIUS))
            .build(world.graph_mut());
        let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
        body.build(world.graph_mut()).to_base()
    };
    (world, player)
}

fn one_way(speed: f32, to: [f32; 3]) -> MovingPlatform {
    let mut script = platform(speed, &[[0.0; 3], to]);
    *script.timing.at_end = AtEnd::Stop;
    script
}

#[test]
fn a_new_door_stops_with_the_player_against_the_wall_and_shuts_once_it_has_gone() {
    for dim in DIMS {
        for speed in [0.5, 2.0, 8.0] {
            let (mut world, player) = player_on_floor(dim);
            let heard = world.listen::<PlatformEvent>();
            world.add_static(dim, [4.0, 2.0], [4.0, 4.0]);
            let base =
                at("Door", vec3(-2.0, 1.5, 0.0)).with_script(one_way(speed, [3.0, 0.0, 0.0]));
            let door = world.add_block(dim, base, KinematicPositionBased, [2.0, 3.0]);
            world.run(1.0 + 3.0 / speed);
            let in_wall = world.position(player).x + RADIUS - 2.0;
            let opening = 1.0 - world.position(door).x;
            println!("{dim:?} at {speed}: {in_wall} m in the wall, open by {opening} m");
            assert!(in_wall < 0.005);
            assert!((0.79..0.82 + speed * TICK).contains(&opening));
            assert!(words(&heard).contains(&"blocked".to_owned()));

            world.graph_mut().remove_node(player);
            world.run(2.0);
            assert_near(world.position(door), [1.0, 1.5, 0.0], 1e-4);
        }
    }
}

#[test]
fn a_descending_deck_stops_at_head_height_whenever_the_player_jumps() {
    for dim in DIMS {
        let mut lowest = f32::MAX;
        for speed in [2.0, 5.0, 8.0] {
            for timing in 0..30 {
                let (mut world, player) = player_on_floor(dim);
                // Its underside would reach the head after a little over a second.
                let start = HEIGHT + 0.25 + speed * (1.1 + timing as f32 * TICK / 30.0);
                let script = one_way(speed, [0.0, 0.3 - start, 0.0]);
                let base = at("Deck", vec3(0.0, start, 0.0)).with_script(script);
                let deck = world.add_block(dim, base, KinematicPositionBased, [12.0, 0.5]);
                world.run((8 + 2 * timing) as f32 * TICK);
                world.send(player, PlayerCommand::Jump);
                world.run(2.0);
                let underside = world.position(deck).y - 0.25;
                let feet = world.position(player).y - HEIGHT / 2.0;
                let case = format!("{dim:?} at {speed}, timing {timing}: {underside}, {feet}");
                let head_height = HEIGHT - 0.01..HEIGHT + 0.02 + speed * TICK;
                assert!(head_height.contains(&underside), "{case}");
                assert!(feet > -0.01, "{case}");
                lowest = lowest.min(underside);
            }
        }
        println!("{dim:?}: the lowest underside is {lowest} m");
    }
}

#[test]
fn a_trapdoor_that_swings_down_stops_at_the_players_head() {
    for dim in DIMS {
        let (mut world, player) = player_on_floor(dim);
        let mut script = one_way(1.0, [0.0; 3]);
        script.waypoints[1].rotation = UnitQuaternion::from_euler_angles(0.0, 0.0, -1.0);
        *script.rotation.facing = Facing::FromWaypoints(FromWaypoints::default());
        let hinge = world.add_pivot(at("Hinge", vec3(-4.0, 2.5, 0.0)).with_script(script));
        let flap = world.add_static(dim, [3.0, 0.0], [6.0, 0.2]);
        world.graph_mut().link_nodes(flap, hinge);
        world.run(2.0);
        assert_near(world.position(player), [0.0, HEIGHT / 2.0, 0.0], 0.02);
        let swing = degrees_between(world.pose(hinge).rotation, yaw(0.0));
        assert!((9.0..11.6).contains(&swing), "{dim:?}: {swing}");
    }
}

#[test]
fn a_deck_with_a_mesh_collider_stops_before_it_touches() {
    let (mut world, player) = player_on_floor(Dim::Three);
    let corners = [(-9.0, -9.0), (9.0, -9.0), (0.0, 9.0)];
    let deck = world.add_triangles(&[corners.map(|(x, z)| vec3(x, 6.0, z))]);
    world.graph_mut()[deck].add_script(one_way(8.0, [0.0, -5.9, 0.0]));
    world.run(2.0);
    assert_near(world.position(player), [0.0, HEIGHT / 2.0, 0.0], CENTIMETRE);
    assert!((1.59..1.76).contains(&(world.position(deck).y + 6.0)));
}

#[test]
fn a_ball_is_not_pressed_down_a_steep_ditch() {
    for dim in DIMS {
        let mut world = World::new();
        let (sin, cos) = 60_f32.to_radians().sin_cos();
        for side in [-1.0, 1.0] {
            let slope = world.add_static(dim, [side * sin, -cos], [8.0, 2.0]);
            world.graph_mut()[slope].set_rotation_z(side * 60_f32.to_radians());
        }
        let ball = world.add_block(dim, at("Ball", vec3(0.0, 1.0, 0.0)), Dynamic, [1.0; 2]);
        world.make_round(ball, 0.5);
        let base = at("Press", vec3(0.0, 4.0, 0.0)).with_script(one_way(3.0, [0.0, -3.5, 0.0]));
        let press = world.add_block(dim, base, KinematicPositionBased, [1.0, 0.5]);
        world.run(2.0);
        assert_near(world.position(ball), [0.0, 1.0, 0.0], CENTIMETRE);
        assert!((1.74..1.85).contains(&world.position(press).y), "{dim:?}");
    }
}

#[test]
fn a_heap_that_has_room_blocks_nothing() {
    for dim in DIMS {
        let mut world = World::new();
        let heard = world.listen::<PlatformEvent>();
        let deck = world.add_side_on_deck(dim, lift(4.0));
        for row in 0..5 {
            for place in 0..5 - row {
                let x = (place as f32 + row as f32 / 2.0) * 1.02 - 2.0;
                let base = at("Crate", vec3(x, ON_DECK + row as f32, 0.0));
                world.add_block(dim, base, Dynamic, [1.0; 2]);
            }
        }
        world.add_static(dim, [0.0, 15.8], [20.0, 1.0]);
        world.run(2.5);
        assert_near(world.position(deck), [0.0, 10.0, 0.0], 1e-3);
        assert!(!words(&heard).contains(&"blocked".to_owned()));
    }
}

#[test]
fn no_box_or_ball_is_pressed_into_the_floor_by_any_part_of_any_deck() {
    let mut random = fastrand::Rng::with_seed(21);
    let mut deepest = 0.0_f32;
    for case in 0..300 {
        let dim = DIMS[case % 2];
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let mut world = World::new();
        world.add_static(dim, [0.0, -2.0], [between(40.0, 200.0), 4.0]);
        let size = between(0.3, 2.0);
        let width = between(1.0, 30.0);
        let speed = between(0.5, 12.0);
        // Half of the boxes have their centres beyond the deck's edge.
        let is_round = case % 6 < 2;
        let overhang = if is_round { -0.1 } else { between(-0.3, 0.3) };
        let x = (width / 2.0 + overhang * size) * if case % 6 == 1 { 0.5 } else { 1.0 };
        let base = at("Body", vec3(x, size / 2.0, 0.0));
        let body = world.add_block(dim, base, Dynamic, [size; 2]);
        if is_round {
            world.make_round(body, size / 2.0);
        }
        let start = size + 0.25 + speed * between(0.1, 0.2);
        let script = one_way(speed, [0.0, 0.3 - start, 0.0]);
        let base = at("Deck", vec3(0.0, start, 0.0)).with_script(script);
        let deck = world.add_block(dim, base, KinematicPositionBased, [width, 0.5]);
        world.run(1.5);
        let depth = size - (world.position(deck).y - 0.25);
        assert!(
            depth > -0.05 - speed * TICK,
            "case {case} stops {depth} m short"
        );
        deepest = deepest.max(depth);
    }
    println!("the deepest press is {deepest} m");
    assert!(deepest < 0.01);
}

#[test]
fn a_deck_that_has_stopped_does_not_creep_down_on_a_player_that_runs_and_jumps_under_it() {
    let mut random = fastrand::Rng::with_seed(22);
    for case in 0..12 {
        let dim = DIMS[case % 2];
        let (mut world, player) = player_on_floor(dim);
        let script = one_way(2.0 + 6.0 * random.f32(), [0.0, -2.7, 0.0]);
        let base = at("Deck", vec3(0.0, 3.0, 0.0)).with_script(script);
        let deck = world.add_block(dim, base, KinematicPositionBased, [30.0, 0.5]);
        for _ in 0..100 {
            let wanted = vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 20.0;
            let way = (wanted - world.position(player)).cap_magnitude(random.f32());
            world.send(player, PlayerCommand::Steer(way));
            world.send(player, PlayerCommand::Jump);
            world.run(0.3);
            let underside = world.position(deck).y - 0.25;
            assert!(underside > HEIGHT - 0.01, "case {case}: {underside}");
        }
    }
}
