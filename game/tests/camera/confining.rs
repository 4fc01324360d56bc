//! Bounds.

use super::{
    picture::{boxed, SIDE_ON},
    stage::*,
    support::{at, vec3},
};
use fastrand::Rng;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        dim2::rectangle::RectangleBuilder,
        node::Node,
        tilemap::{TileDefinitionHandle, TileMapBuilder, Tiles},
    },
};
use motionkit::camera::{
    AimMode, BoundsNode, CameraBounds, CameraCommand, ViewOffset, ZoneBounds, ZoneView,
};

fn around(node: Handle<Node>) -> CameraBounds {
    let mut bounds = BoundsNode::default();
    bounds.node = node;
    CameraBounds::Node(bounds)
}

/// How far the picture reaches beyond a box, along the two axes other than `normal`.
fn overshoot(stage: &Stage, normal: usize, centre: Vector3<f32>, size: Vector3<f32>) -> f32 {
    let [low, high] = stage.shown(normal, centre[normal]);
    let beyond = (high - centre).sup(&(centre - low)) - size / 2.0;
    most(
        (0..3)
            .filter(|axis| *axis != normal)
            .map(|axis| beyond[axis]),
    )
}

#[test]
fn no_tick_shows_anything_beyond_the_bounds() {
    let above = vec3(-6.0, 14.0, -6.0);
    let views = [
        (true, SIDE_ON, 2),
        (true, above, 1),
        (false, vec3(0.0, 0.0, -6.0), 2),
        (false, vec3(0.0, 6.0, -1.0), 1),
    ];
    for (seed, (ticks, (is_orthographic, offset, normal))) in each_rate(views).enumerate() {
        let rng = &mut Rng::with_seed(seed as u64);
        let stage = Stage::new().at_rate(ticks).placed(offset, -offset);
        let mut stage = if is_orthographic {
            stage.orthographic(offset, -offset)
        } else {
            stage
        };
        let mut size = Vector3::repeat(90.0);
        size[normal] = 0.0;
        let script = stage.script();
        (*script.bounds, *script.aim.mode) = (boxed(START, size), AimMode::Slide);
        (*script.aim.look_ahead, *script.lens.pixel_snap) = (0.5, seed % 8 < 4);
        *script.obstacles.avoid = false;
        stage.zone(START + size / 2.0, Vector3::repeat(80.0), |zone| {
            let mut view = ViewOffset::default();
            view.offset = vec3(3.0, 2.0, 1.0);
            (*zone.zoom, *zone.view) = (1.3, ZoneView::Offset(view));
        });
        let mut closest = f32::MIN;
        for _ in 0..16 {
            let [width, height] = [[1280, 720], [2100, 900], [600, 1000]][rng.usize(0..3)];
            stage.window(width, height);
            stage.send(CameraCommand::Shake {
                degrees: 10.0,
                seconds: 1.0,
            });
            let zoom = 0.6 + rng.f32();
            stage.send(CameraCommand::Orbit {
                yaw_degrees: 0.0,
                pitch_degrees: 0.0,
                zoom,
            });
            let goal = START + size.map(|side| side * 1.1 * (rng.f32() - 0.5));
            let velocity = (goal - stage.drawn(stage.target)) / 1.5;
            let found = stage.walk(velocity, 1.5, |stage| overshoot(stage, normal, START, size));
            closest = closest.max(most(found));
        }
        assert!(closest.abs() < 2e-3, "{closest} in case {seed}");
    }
}

#[test]
fn it_comes_to_a_gentle_stop_at_the_bounds_and_leaves_them_at_once() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        *stage.script().smooth = 4.0;
        *stage.script().bounds = boxed(START, vec3(40.0, 40.0, 0.0));
        stage.walk(vec3(5.0, 0.0, 0.0), 2.9, |_| {});
        assert!(stage.top_speed(vec3(5.0, 0.0, 0.0), 0.9, |_| {}) < 0.5);
        stage.wait(2.0, |_| {});
        assert!((stage.shown(2, 0.0)[1].x - 20.0).abs() < 1e-3);
        stage.walk(vec3(-5.0, 0.0, 0.0), 3.0, |_| {});
        assert!((stage.offset().x - 1.25).abs() < 0.02);
    }
}

#[test]
fn a_room_smaller_than_the_view_is_centred() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        *stage.script().bounds = boxed(vec3(0.0, 3.0, 0.0), vec3(60.0, 6.0, 0.0));
        stage.walk(vec3(4.0, 1.0, 0.0), 3.0, |stage| {
            assert!((stage.eye().y - 3.0).abs() < 1e-4)
        });
        assert!(stage.eye().x > 8.0);
    }
}

#[test]
fn bounds_can_be_taken_from_a_node() {
    type Make = fn(&mut Stage) -> Handle<Node>;
    fn rectangle(stage: &mut Stage, x: f32, width: f32) -> Handle<Node> {
        let graph = stage.world.graph_mut();
        let node = RectangleBuilder::new(at("Backdrop", vec3(x, 10.0, 0.0))).build(graph);
        graph[node].set_scale(vec3(width, 30.0, 1.0));
        node.to_base()
    }
    // Each reaches from -30 to 10 along X, and from -5 to 25 along Y.
    let makers: [Make; 4] = [
        |stage| rectangle(stage, -10.0, 40.0),
        |stage| stage.zone(vec3(-10.0, 10.0, 0.0), vec3(40.0, 30.0, 0.0), |_| {}),
        |stage| {
            let level = stage.world.add_pivot(at("Level", Vector3::zeros()));
            let sprite = rectangle(stage, 0.0, 1.0);
            let parts = [
                rectangle(stage, -25.0, 10.0),
                rectangle(stage, 5.0, 10.0),
                stage.target,
            ];
            let graph = stage.world.graph_mut();
            graph.link_nodes(sprite, stage.target);
            parts
                .into_iter()
                .for_each(|part| graph.link_nodes(part, level));
            level
        },
        |stage| {
            let mut tiles = Tiles::default();
            for cell in [[-10, -5], [29, 24]] {
                tiles.insert(cell.into(), TileDefinitionHandle::new(0, 0, 0, 0));
            }
            let map = TileMapBuilder::new(at("Tiles", Vector3::zeros())).with_tiles(&tiles);
            map.build(stage.world.graph_mut()).to_base()
        },
    ];
    for (ticks, make) in each_rate(makers) {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        let node = make(&mut stage);
        *stage.script().bounds = around(node);
        for (side, corner) in [(0, vec3(-30.0, -5.0, 0.0)), (1, vec3(10.0, 25.0, 0.0))] {
            stage.wait(0.1, |_| {});
            stage.put_target(corner * 3.0);
            stage.wait(1.2, |_| {});
            assert_near(stage.shown(2, 0.0)[side], corner, 1e-3);
        }
    }
}

#[test]
fn from_room_to_room_it_shows_only_the_rooms() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        let size = vec3(24.0, 12.0, 0.0);
        for x in [0.0, 24.0] {
            stage.zone(vec3(x, 5.0, 0.0), size, |zone| {
                *zone.bounds = ZoneBounds::ThisZone
            });
        }
        let within = |x: f32, width: f32| {
            move |stage: &Stage| {
                assert!(overshoot(stage, 2, vec3(x, 5.0, 0.0), vec3(width, 12.0, 0.0)) < 1e-3);
            }
        };
        stage.walk(vec3(5.0, 0.0, 0.0), 2.3, within(0.0, 24.0));
        stage.send(CameraCommand::Shake {
            degrees: 2.0,
            seconds: 2.0,
        });
        assert!(stage.top_speed(vec3(5.0, 0.0, 0.0), 1.2, within(12.0, 48.0)) < 50.0);
        stage.walk(vec3(5.0, 0.0, 0.0), 3.0, within(24.0, 24.0));
    }
}

#[test]
fn a_3d_camera_stays_in_its_box_and_out_of_walls() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        let (centre, size) = (vec3(0.0, 2.5, 0.0), vec3(30.0, 5.0, 16.0));
        *stage.script().bounds = boxed(centre, size);
        stage.block(vec3(8.0, 1.75, -6.0), vec3(6.0, 3.5, 0.3));
        let check = |stage: &Stage| {
            stage.assert_outside();
            assert!(
                ((stage.eye() - centre).abs() - size / 2.0).max() < 1e-3,
                "{:?}",
                stage.eye()
            );
        };
        stage.walk(vec3(0.0, 0.0, -2.0), 2.0, check);
        stage.wait(6.0, check);
        assert!((stage.eye().z + 8.0).abs() < 1e-3 && stage.on_screen().norm() < 0.01);
        stage.walk(vec3(3.0, 0.0, 0.0), 2.7, check);
        stage.wait(3.0, check);
        stage.assert_sound();
    }
}
