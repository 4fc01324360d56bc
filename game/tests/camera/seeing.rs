//! Answering obstacles.

use super::{
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        debug::Line,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use motionkit::CameraMovement;

fn collider(stage: &mut Stage, body: Handle<Node>) -> &mut Collider {
    let graph = stage.world.graph_mut();
    let collider = graph[body].children()[0];
    graph.try_get_mut_of_type(collider).unwrap()
}

fn never_swinging() -> Stage {
    let mut stage = Stage::new();
    stage.script().obstacles.max_swing = 0.0.into();
    stage
}

#[test]
fn it_climbs_ahead_of_time_holds_and_comes_down_slowly() {
    let mut stage = never_swinging();
    stage.block(vec3(14.0, 2.5, -2.5), vec3(4.0, 5.0, 0.5));
    let ticks = stage.walk(vec3(4.0, 0.0, 0.0), 12.0, |stage| {
        stage.assert_sound();
        assert!(stage.distance() > 5.99);
        (stage.pitch(), stage.eye())
    });
    let (pitches, eyes): (Vec<_>, Vec<_>) = ticks.into_iter().unzip();
    assert!(longest_step(&eyes) < 0.45, "{}", longest_step(&eyes));
    let peak = most(pitches.iter().copied());
    let last_above = |pitch: f32| pitches.iter().rposition(|it| *it > pitch).unwrap() as f32 * TICK;
    let first_above = |pitch: f32| pitches.iter().position(|it| *it > pitch).unwrap() as f32 * TICK;
    let (climb, descent) = (
        first_above(peak - 3.0) - first_above(23.0),
        last_above(23.0) - last_above(peak - 3.0),
    );
    assert!(descent > 2.0 * climb, "{climb} s up, {descent} s down");
    // The target clears the wall's end at 4 s.
    assert!(last_above(peak - 3.0) > 4.8);
    assert!((stage.offset().y - home().y).abs() < 0.01);
}

#[test]
fn a_slow_approach_to_a_wall_is_a_smooth_climb() {
    let mut stage = Stage::new();
    stage.wall(7.0, 3.5);
    let pitches = stage.walk(vec3(0.0, 0.0, -0.5), 11.0, |stage| {
        stage.assert_sound();
        stage.pitch()
    });
    assert!(stage.pitch() > 55.0);
    assert!(deepest_fall(&pitches) < 0.01);
    let late = pitches[pitches.len() / 2..]
        .windows(2)
        .map(|pair| pair[1] - pair[0]);
    assert!(most(late) < 0.35);
}

#[test]
fn it_returns_home_when_the_wall_is_removed() {
    let mut stage = Stage::new();
    let wall = stage.wall(2.0, 5.0);
    stage.world.run(1.0);
    stage.remove(wall);
    assert!(longest_step(&stage.wait(9.0, Stage::eye)) < 0.15);
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn it_does_not_stay_stranded_above_a_beam() {
    let mut stage = Stage::new();
    stage.block(vec3(0.0, 4.5, -3.0), vec3(60.0, 1.0, 1.0));
    let wall = stage.wall(3.0, 4.0);
    stage.wait(1.0, Stage::assert_sound);
    assert!(stage.pitch() > 55.0);
    stage.remove(wall);
    stage.wait(8.0, Stage::assert_sound);
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn it_goes_lower_under_a_ceiling_and_keeps_its_distance() {
    let mut stage = Stage::new();
    stage.block(vec3(0.0, 2.65, 0.0), vec3(60.0, 0.3, 60.0));
    stage.wait(1.0, Stage::assert_sound);
    assert!((stage.distance() - 6.0).abs() < 0.01);
    let grazing = (0.7f32 / 6.0).asin().to_degrees();
    assert!(
        (grazing - 1.0..grazing).contains(&stage.pitch()),
        "{}",
        stage.pitch()
    );
}

#[test]
fn it_comes_closer_in_a_tunnel_across_its_view_and_eases_out() {
    let mut stage = never_swinging();
    stage.block(vec3(15.0, 1.5, -1.75), vec3(10.0, 3.0, 0.5));
    stage.block(vec3(15.0, 3.25, 0.0), vec3(10.0, 0.5, 4.0));
    let ticks = stage.walk(vec3(4.0, 0.0, 0.0), 12.0, |stage| {
        stage.assert_sound();
        (stage.drawn(stage.target).x, stage.distance(), stage.eye())
    });
    let distances = |from: f32, to: f32| -> Vec<f32> {
        let part = ticks.iter().filter(|tick| (from..to).contains(&tick.0));
        part.map(|tick| tick.1).collect()
    };
    assert!(
        (1.4..2.0).contains(&least(distances(14.0, 18.0))),
        "{:?}",
        distances(14.0, 18.0)
    );
    assert!(deepest_fall(&distances(20.5, 48.0)) < 0.01);
    assert!(least(distances(26.0, 48.0)) > 6.0);
    // It glides in and out, with no cut.
    let steps = ticks.windows(2).map(|pair| (pair[1].2 - pair[0].2).norm());
    assert_eq!(steps.filter(|step| *step > 0.45).count(), 0);
}

#[test]
fn it_glides_closer_as_the_target_backs_into_a_dead_end() {
    let mut stage = Stage::new();
    stage.wall(9.0, 3.0);
    stage.block(vec3(0.0, 3.15, 0.0), vec3(60.0, 0.3, 60.0));
    let eyes = stage.walk(vec3(0.0, 0.0, -4.0), 2.0, |stage| {
        stage.assert_sound();
        stage.eye()
    });
    assert!(stage.distance() < 1.5);
    assert!(longest_step(&eyes) < 0.2, "{}", longest_step(&eyes));
}

#[test]
fn it_cuts_to_the_near_side_of_a_door_that_shuts() {
    let mut stage = Stage::new();
    stage.block(vec3(0.0, 4.25, 0.0), vec3(60.0, 0.5, 60.0));
    let kind = RigidBodyType::KinematicPositionBased;
    let door = stage.body(kind, vec3(0.0, -3.0, -3.0), vec3(60.0, 4.0, 0.3));
    stage.world.run(1.0);
    assert!(stage.eye().z < -5.0);
    stage.world.graph_mut()[door].set_position(vec3(0.0, 2.0, -3.0));
    stage.world.step(TICK);
    stage.wait(1.0, |stage| {
        stage.assert_sound();
        assert!(stage.eye().z > -2.85);
    });
}

#[test]
fn a_moving_obstacle_never_swallows_it() {
    for speed in [1.0, 5.0, 20.0] {
        for from in [Vector3::x(), -Vector3::z(), Vector3::y()] {
            let mut stage = Stage::new();
            let kind = RigidBodyType::KinematicVelocityBased;
            let block = stage.body(kind, START + home() + from * 6.0, Vector3::repeat(3.0));
            let body = stage
                .world
                .graph_mut()
                .try_get_mut_of_type::<RigidBody>(block);
            body.unwrap().set_lin_vel(-from * speed);
            let hidden = stage.wait(9.0 / speed, |stage| {
                stage.assert_outside();
                !stage.sees_target()
            });
            assert!(hidden.into_iter().filter(|hidden| *hidden).count() <= 6);
        }
    }
}

#[test]
fn sensors_own_colliders_groups_and_listed_nodes_do_not_block() {
    type Exempt = fn(&mut Stage, Handle<Node>);
    let ways: [Exempt; 5] = [
        |stage, wall| {
            collider(stage, wall).set_is_sensor(true);
        },
        |stage, wall| {
            stage.world.graph_mut().link_nodes(wall, stage.target);
        },
        |stage, wall| {
            let groups = InteractionGroups::new(BitMask(4), BitMask::all());
            collider(stage, wall).set_collision_groups(groups);
            stage.script().obstacles.groups = BitMask(!4).into();
        },
        |stage, wall| stage.script().obstacles.ignore = vec![wall].into(),
        |stage, _| stage.script().obstacles.avoid = false.into(),
    ];
    for exempt in ways {
        let mut stage = Stage::new();
        let wall = stage.wall(3.0, 5.0);
        exempt(&mut stage, wall);
        stage.wait(0.5, |stage| assert_near(stage.offset(), home(), 1e-3));
    }
}

#[test]
fn the_body_that_carries_the_target_does_not_block() {
    let mut stage = Stage::following(|world| {
        let car = world.add_box(
            at("Car", vec3(0.0, 1.0, 0.0)),
            RigidBodyType::Dynamic,
            vec3(2.0, 2.0, 5.0),
        );
        let seat = world.add_pivot(at("Seat", Vector3::y() * 0.5));
        world.graph_mut().link_nodes(seat, car);
        seat
    });
    stage.wait(0.5, |stage| assert_near(stage.offset(), home(), 0.02));
}

#[test]
fn a_thin_wall_blocks_and_so_does_a_post_when_thin_size_is_zero() {
    for (size, thin_size) in [(vec3(6.0, 4.0, 0.02), 0.3), (vec3(0.2, 4.0, 0.2), 0.0)] {
        let mut stage = never_swinging();
        stage.script().obstacles.thin_size = thin_size.into();
        stage.block(vec3(0.0, 2.0, -3.0), size);
        stage.wait(0.2, Stage::assert_sound);
        assert!(stage.pitch() > 40.0);
    }
}

#[test]
fn it_can_swing_round_a_tall_obstacle() {
    let mut stage = Stage::new();
    stage.script().obstacles.max_swing = 45.0.into();
    let tower = stage.block(vec3(0.2, 15.0, -3.0), vec3(1.0, 30.0, 1.0));
    stage.wait(2.0, Stage::assert_sound);
    assert!((stage.pitch() - 20.0).abs() < 0.1 && (stage.distance() - 6.0).abs() < 0.01);
    assert!(
        (-1.6..-1.0).contains(&stage.offset().x),
        "{:?}",
        stage.offset()
    );
    stage.remove(tower);
    stage.world.run(8.0);
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn it_fits_a_gap_narrower_than_itself() {
    let mut stage = Stage::new();
    for x in [-0.7, 0.7] {
        stage.block(vec3(x, 5.0, 0.0), vec3(1.0, 10.0, 60.0));
    }
    stage.walk(vec3(0.0, 0.0, 2.0), 2.0, |stage| {
        assert!(stage.sees_target() && stage.clearance(stage.eye()) > 0.15);
        assert!(stage.distance() > 5.99);
    });
}

#[test]
fn the_preview_shows_five_places_and_agrees_with_the_game() {
    let mut stage = Stage::new();
    stage.wall(3.0, 3.5);
    let script = stage.world.script::<CameraMovement>(stage.camera);
    let preview = script.preview(stage.world.graph(), stage.camera).unwrap();
    assert_eq!(preview.target, stage.target);
    let arc = preview.arc;
    let seen: Vec<bool> = arc.places.iter().map(|place| place.sees_target).collect();
    assert_eq!(seen, [false, false, true, true, true]);
    for (place, pitch) in arc.places.iter().zip([20f32, 37.5, 55.0, 72.5, 90.0]) {
        let (up, back) = pitch.to_radians().sin_cos();
        assert_near(place.position, START + vec3(0.0, up, -back) * 6.0, 1e-3);
    }
    stage.world.run(1.0);
    assert_near(stage.eye(), arc.chosen, 0.02);
}

#[test]
fn the_debug_switch_draws_the_places_and_leaves_other_lines_alone() {
    let mut stage = Stage::new();
    stage.wall(3.0, 3.5);
    let scene = stage.world.scene;
    stage.world.engine.scenes[scene]
        .drawing_context
        .add_line(Line {
            begin: START,
            end: Vector3::zeros(),
            color: Color::BLUE,
        });
    let counts = |stage: &Stage| {
        let lines = &stage.world.engine.scenes[scene].drawing_context.lines;
        [Color::BLUE, Color::RED, Color::GREEN]
            .map(|color| lines.iter().filter(|it| it.color == color).count())
    };
    stage.script().debug = true.into();
    stage.world.run(0.5);
    // Each place is drawn at full size and in the small copy.
    assert_eq!(counts(&stage), [1, 4, 6]);
    stage.script().debug = false.into();
    stage.world.step(TICK);
    assert_eq!(counts(&stage), [1, 0, 0]);
    stage.script().debug = true.into();
    stage.world.step(TICK);
    stage.world.graph_mut().remove_node(stage.camera);
    stage.world.run(2.0 * TICK);
    assert_eq!(counts(&stage), [1, 0, 0]);
}
