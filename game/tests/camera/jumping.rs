//! Holding the height, behind a real 2D body.

use super::{
    stage::*,
    support::{at, vec3, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        node::Node,
        rigidbody::{RigidBody as SolidBody, RigidBodyType},
    },
};

/// For a jump of 1.8 m.
const JUMP_SPEED: f32 = 5.943;

fn add_box(
    world: &mut World,
    centre: Vector3<f32>,
    width: f32,
    kind: RigidBodyType,
) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(width / 2.0, 0.5))
        .build(world.graph_mut());
    let body = RigidBodyBuilder::new(at("Box", centre).with_child(collider))
        .with_body_type(kind)
        .with_rotation_locked(true)
        .with_can_sleep(false);
    body.build(world.graph_mut()).to_base()
}

fn push(stage: &mut Stage, body: Handle<Node>, right: f32, up: f32) {
    let body = stage
        .world
        .graph_mut()
        .try_get_mut_of_type::<RigidBody>(body)
        .unwrap();
    body.set_lin_vel([right, body.lin_vel().y + up].into());
}

/// A runner at rest on a deck 8 m wide, which is returned too.
fn on_deck(ticks: &'static [f32]) -> (Stage, Handle<Node>) {
    let runner = |world: &mut World| add_box(world, START, 1.0, RigidBodyType::Dynamic);
    let mut stage = Stage::following(runner).at_rate(ticks).side_on();
    let kind = RigidBodyType::KinematicVelocityBased;
    let deck = add_box(&mut stage.world, START - Vector3::y(), 8.0, kind);
    *stage.script().smooth = 8.0;
    *stage.script().follow.hold_height = true;
    stage.wait(2.5, |_| {});
    (stage, deck)
}

fn jump(stage: &mut Stage, right: f32) {
    let runner = stage.target;
    push(stage, runner, right, JUMP_SPEED);
}

/// How far the camera and the target get from their present heights.
fn rises(stage: &mut Stage, seconds: f32) -> [f32; 2] {
    let heights = |stage: &Stage| [stage.eye().y, stage.drawn(stage.target).y];
    let (start, found) = (heights(stage), stage.wait(seconds, heights));
    [0, 1].map(|index| most(found.iter().map(|it| (it[index] - start[index]).abs())))
}

#[test]
fn a_jump_moves_the_view_by_less_than_a_centimetre() {
    for (ticks, holds) in each_rate([true, false]) {
        let (mut stage, _) = on_deck(ticks);
        *stage.script().follow.hold_height = holds;
        for seconds in [1.35, 1.35, 3.0] {
            jump(&mut stage, 0.5);
            let [camera, target] = rises(&mut stage, seconds);
            assert!(
                target > 1.65 && (camera < 0.01) == holds,
                "{camera} {target} {ticks:?}"
            );
        }
    }
}

#[test]
fn a_3d_camera_neither_rises_nor_tilts_for_a_jump() {
    for ticks in RATES {
        let (kind, centre) = (RigidBodyType::Dynamic, vec3(0.0, 0.5, 0.0));
        let mut stage =
            Stage::following(|world| world.add_box(at("Hero", centre), kind, Vector3::repeat(1.0)))
                .at_rate(ticks);
        *stage.script().follow.hold_height = true;
        stage.wait(6.0, |_| {});
        let rotation = stage.rotation();
        let body = stage
            .world
            .graph_mut()
            .try_get_mut_of_type::<SolidBody>(stage.target);
        body.unwrap().set_lin_vel(Vector3::y() * JUMP_SPEED);
        let [camera, target] = rises(&mut stage, 0.6);
        assert!(camera < 0.01 && target > 1.65, "{camera} {target}");
        assert!((stage.rotation().coords - rotation.coords).norm() < 1e-3);
        assert!(rises(&mut stage, 2.0)[0] < 0.01);
    }
}

#[test]
fn it_follows_on_landing_on_a_ledge() {
    for ticks in RATES {
        let (mut stage, _) = on_deck(ticks);
        add_box(
            &mut stage.world,
            START + vec3(12.0, 0.3, 0.0),
            20.0,
            RigidBodyType::Static,
        );
        jump(&mut stage, 3.0);
        assert!(rises(&mut stage, 0.85)[0] < 0.01);
        stage.wait(1.0, |_| {});
        assert!(stage.drawn(stage.target).y > START.y + 1.2);
        assert!(stage.offset().y.abs() < 0.03, "{:?}", stage.offset());
    }
}

#[test]
fn it_follows_a_long_fall() {
    for ticks in RATES {
        let (mut stage, _) = on_deck(ticks);
        jump(&mut stage, 6.0);
        stage.wait(3.0, |stage| {
            assert!(stage.target_in_picture().amax() < 0.75)
        });
        assert!(stage.eye().y < -15.0);
    }
}

#[test]
fn it_rides_a_lift_with_the_target_and_still_ignores_its_jump() {
    for (ticks, speed) in each_rate([2.0, -2.0]) {
        let (mut stage, deck) = on_deck(ticks);
        push(&mut stage, deck, 0.0, speed);
        stage.wait(3.0, |_| {});
        let above_deck = |stage: &Stage| stage.eye().y - stage.drawn(deck).y;
        let steady = above_deck(&stage);
        assert!((steady - (1.0 - speed / 8.0)).abs() < 0.02, "{steady}");
        jump(&mut stage, 0.0);
        let strays = stage.wait(2.5, |stage| (above_deck(stage) - steady).abs());
        assert!(
            most(strays.clone()) < 0.02,
            "{} {ticks:?} {speed}",
            most(strays)
        );
    }
}

#[test]
fn a_pause_or_slow_motion_in_mid_jump_is_no_landing() {
    for (is_pause, delay) in [(true, 0.3), (true, 0.9), (false, 0.3), (false, 0.9)] {
        let (mut stage, _) = on_deck(RATES[1]);
        jump(&mut stage, 0.0);
        for (is_held, seconds) in [(false, delay), (true, 1.0), (false, 2.0)] {
            let step = (is_held && !is_pause).then_some(0.1 * stage.tick);
            let physics = &mut stage.world.graph_mut().physics2d;
            *physics.enabled = !(is_held && is_pause);
            physics.integration_parameters.dt = step;
            assert!(
                rises(&mut stage, seconds)[0] < 0.01,
                "{is_pause} {delay} {seconds}"
            );
        }
    }
}

#[test]
fn slopes_and_ladders_are_followed() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        *stage.script().smooth = 8.0;
        *stage.script().follow.hold_height = true;
        stage.walk(vec3(3.0, 2.0, 0.0), 1.5, |stage| {
            assert!(stage.offset().y > -0.7)
        });
        assert!((stage.offset().y + 0.25).abs() < 0.01);
    }
}
