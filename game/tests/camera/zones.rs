//! CameraZone, and shots by message.

use super::{
    picture::SIDE_ON,
    stage::*,
    support::{at, vec3},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{
        camera::{CameraBuilder, OrthographicProjection, PerspectiveProjection, Projection},
        node::Node,
    },
};
use motionkit::{
    camera::{CameraCommand, OffsetFrame, ViewNode, ViewOffset, ZoneBounds, ZoneView},
    CameraZone,
};

const RIGHT: Vector3<f32> = Vector3::new(4.0, 0.0, 0.0);
/// A box of this size, at [`AHEAD`], begins 2 m from the start along +X.
const SIZE: Vector3<f32> = Vector3::new(20.0, 10.0, 20.0);
const AHEAD: Vector3<f32> = Vector3::new(12.0, 1.5, 0.0);

fn from_offset(offset: Vector3<f32>) -> ZoneView {
    let mut view = ViewOffset::default();
    view.offset = offset;
    ZoneView::Offset(view)
}

fn from_node(node: Handle<Node>, turns: bool) -> ZoneView {
    let mut view = ViewNode::default();
    (view.node, view.turns) = (node, turns);
    ZoneView::Node(view)
}

/// A camera that is turned off, with a field of view of 40°.
fn add_view(stage: &mut Stage, position: Vector3<f32>, towards: Vector3<f32>) -> Handle<Node> {
    let camera = CameraBuilder::new(at("View", position)).enabled(false);
    let lens = PerspectiveProjection {
        fov: 40f32.to_radians(),
        ..Default::default()
    };
    let graph = stage.world.graph_mut();
    let node = camera
        .with_projection(Projection::Perspective(lens))
        .build(graph);
    graph[node].set_rotation(UnitQuaternion::face_towards(
        &(towards - position),
        &Vector3::y(),
    ));
    node.to_base()
}

fn shot(node: Handle<Node>, blend_seconds: f32) -> CameraCommand {
    CameraCommand::Shot {
        node,
        blend_seconds,
    }
}

#[test]
fn a_zone_gives_another_offset_and_zoom_in_its_blend_time() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        *stage.script().smooth = 1000.0;
        let offset = vec3(0.0, 2.0, 5.0);
        stage.zone(AHEAD, SIZE, |zone| {
            (*zone.view, *zone.zoom, *zone.blend) = (from_offset(offset), 2.0, 2.0);
        });
        stage.walk(RIGHT, 0.4, |stage| {
            assert_near(stage.offset(), home(), 0.01)
        });
        for (way, end) in [(RIGHT, offset * 2.0), (-RIGHT, home())] {
            // It goes round the target, and keeps it in the middle.
            let check =
                |stage: &Stage| assert!(stage.distance() > 5.9 && stage.on_screen().norm() < 0.01);
            assert!(
                stage
                    .top_speed(way, 0.5, check)
                    .max(stage.top_speed(Vector3::zeros(), 1.2, check))
                    < 25.0
            );
            assert!((stage.offset() - end).norm() > 0.5);
            stage.wait(0.8, check);
            assert_near(stage.offset(), end, 0.01);
        }
    }
}

#[test]
fn a_zones_offset_is_behind_a_target_that_the_view_turns_with() {
    let mut stage = Stage::new().placed(yaw(90.0) * home(), Vector3::x());
    stage.world.graph_mut()[stage.target].set_rotation(yaw(90.0));
    *stage.script().follow.frame = OffsetFrame::Heading(Default::default());
    stage.zone(START, SIZE, |zone| {
        *zone.view = from_offset(vec3(0.0, 1.0, -3.0))
    });
    stage.wait(0.1, |stage| {
        assert_near(stage.offset(), vec3(-3.0, 1.0, 0.0), 1e-3)
    });
}

#[test]
fn a_zone_can_give_the_view_of_a_node() {
    for (ticks, turns) in each_rate([false, true]) {
        let mut stage = Stage::new().at_rate(ticks);
        let view = add_view(&mut stage, vec3(20.0, 7.0, 9.0), AHEAD);
        stage.zone(AHEAD, SIZE, |zone| *zone.view = from_node(view, turns));
        stage.wait(0.1, |_| {});
        let is_level = |stage: &Stage| assert!((stage.rotation() * Vector3::x()).y.abs() < 0.03);
        assert!(stage.top_speed(RIGHT, 2.0, is_level) < 45.0);
        stage.wait(6.0, |stage| {
            assert_near(stage.eye(), stage.drawn(view), 1e-4)
        });
        assert!((stage.lens_setting() - 40.0).abs() < 1e-3);
        let turn = stage
            .rotation()
            .coords
            .dot(&stage.world.pose(view).rotation.coords);
        assert_eq!(
            (turn.abs() > 0.99999, stage.on_screen().norm() < 0.01),
            (!turns, turns)
        );
        assert!(stage.top_speed(-RIGHT, 2.0, is_level) < 45.0);
        stage.wait(8.0, |_| {});
        assert_near(stage.offset(), home(), 0.01);
        assert!((stage.lens_setting() - 75.0).abs() < 1e-4);
    }
}

#[test]
fn in_2d_a_node_gives_its_place_and_size_but_not_its_depth() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        let view = add_view(&mut stage, vec3(14.0, 4.0, 0.0), START);
        let lens = OrthographicProjection {
            vertical_size: 8.0,
            ..Default::default()
        };
        stage.world.graph_mut()[view]
            .as_camera_mut()
            .set_projection(Projection::Orthographic(lens));
        let (centre, size) = (AHEAD + vec3(0.0, 0.0, 7.0), vec3(20.0, 10.0, 0.0));
        stage.zone(centre, size, |zone| *zone.view = from_node(view, true));
        stage.walk(RIGHT, 2.0, |stage| {
            assert_eq!(stage.rotation().angle(), 0.0)
        });
        assert_near(stage.eye(), vec3(14.0, 4.0, 0.0) + SIDE_ON, 1e-4);
        assert_eq!(stage.lens_setting(), 8.0);
    }
}

#[test]
fn the_highest_priority_wins_and_then_the_smallest() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        let [small, large, high] =
            [(4.0, 0, 2.0), (20.0, 0, 3.0), (30.0, 1, 4.0)].map(|(size, priority, zoom)| {
                stage.zone(START, Vector3::repeat(size), |zone| {
                    (*zone.priority, *zone.zoom) = (priority, zoom)
                })
            });
        // A camera that starts in a zone starts with its shot.
        stage.wait(0.1, |stage| assert_eq!(stage.lens_setting(), 20.0));
        stage.world.graph_mut()[high].set_enabled(false);
        stage.wait(1.2, |_| {});
        assert_eq!(stage.lens_setting(), 10.0);
        for (gone, size) in [(small, 15.0), (large, 5.0)] {
            stage.remove(gone);
            let sizes = stage.wait(1.2, Stage::lens_setting);
            assert!(most(sizes.windows(2).map(|pair| (pair[1] - pair[0]).abs())) < 0.8);
            assert_eq!(stage.lens_setting(), size);
        }
    }
}

#[test]
fn standing_on_an_edge_does_not_flicker() {
    for (ticks, has_neighbour) in each_rate([false, true]) {
        let mut stage = Stage::new().at_rate(ticks).side_on();
        stage.zone(AHEAD, SIZE, |zone| (*zone.zoom, *zone.blend) = (2.0, 0.0));
        if has_neighbour {
            stage.zone(AHEAD - Vector3::x() * SIZE.x, SIZE, |zone| {
                *zone.blend = 0.0
            });
        }
        stage.wait(0.1, |_| {});
        let mut sizes = Vec::new();
        for step in 0..40 {
            stage.put_target(START + Vector3::x() * (2.0 + [-0.1, 0.1][step % 2]));
            sizes.extend(stage.wait(0.1, Stage::lens_setting));
        }
        sizes.dedup();
        assert_eq!(sizes, [5.0, 10.0]);
    }
}

#[test]
fn an_interrupted_blend_keeps_its_place_and_its_speed() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        let views =
            [vec3(9.0, 5.0, 0.0), vec3(-4.0, 8.0, 6.0)].map(|it| add_view(&mut stage, it, START));
        let zone = stage.zone(AHEAD, Vector3::zeros(), |zone| {
            *zone.view = from_offset(vec3(5.0, 1.0, 0.0))
        });
        let mut trace = stage.wait(0.1, |stage| (stage.eye(), stage.tick));
        for node in [views[0], zone, views[1], Handle::NONE].repeat(3) {
            stage.send(shot(node, 1.0));
            trace.extend(stage.wait(0.45, |stage| (stage.eye(), stage.tick)));
        }
        let velocities: Vec<_> = (trace.windows(2))
            .map(|pair| ((pair[1].0 - pair[0].0) / pair[1].1, pair[1].1))
            .collect();
        let change = |pair: &[(Vector3<f32>, f32)]| {
            (pair[1].0 - pair[0].0).norm() * 2.0 / (pair[0].1 + pair[1].1)
        };
        // One blend of 15 m in a second reaches 90 m/s². Dropping its speed at once would be 600.
        let hardest = most(velocities.windows(2).map(change));
        assert!(hardest < 150.0, "{hardest} {ticks:?}");
        stage.wait(1.0, |_| {});
        assert_near(stage.offset(), home(), 1e-3);
    }
}

/// The length of the longest step, none of which may touch a box.
fn longest_open_step(stage: &mut Stage, seconds: f32) -> f32 {
    let mut last = stage.eye();
    most(stage.wait(seconds, |stage| {
        assert!(
            stage.is_open(last, stage.eye()),
            "from {last:?} to {:?}",
            stage.eye()
        );
        assert!(stage.clearance(stage.eye()) > 0.1);
        (stage.eye() - std::mem::replace(&mut last, stage.eye())).norm() / stage.tick
    }))
}

#[test]
fn a_blend_goes_round_a_pillar_and_through_a_door() {
    for (ticks, is_door) in each_rate([false, true]) {
        let mut stage = Stage::new().at_rate(ticks);
        if is_door {
            stage.doorway(1.0);
            stage.block(vec3(0.0, 6.1, 0.0), vec3(60.0, 0.2, 60.0));
        } else {
            stage.block(vec3(2.0, 10.0, 1.0), vec3(1.0, 20.0, 1.0));
        }
        let place = if is_door {
            vec3(1.0, 2.5, 7.0)
        } else {
            vec3(4.0, 4.0, 7.0)
        };
        let view = add_view(&mut stage, place, START);
        stage.wait(0.5, |_| {});
        assert!(!stage.is_open(stage.eye(), place));
        for (node, end) in [(view, place), (Handle::NONE, stage.eye())] {
            stage.send(shot(node, 1.5));
            assert!(longest_open_step(&mut stage, 1.6) < 25.0);
            assert_near(stage.eye(), end, 1e-3);
        }
    }
}

#[test]
fn a_blend_into_a_shut_room_is_a_cut() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        stage.block(vec3(0.0, 50.0, 3.0), vec3(200.0, 100.0, 0.3));
        let view = add_view(&mut stage, vec3(0.0, 3.0, 9.0), START);
        stage.wait(0.2, |_| {});
        stage.send(shot(view, 2.0));
        stage.wait(0.5, |stage| {
            assert_near(stage.eye(), vec3(0.0, 3.0, 9.0), 1e-4)
        });
    }
}

#[test]
fn a_blend_to_another_offset_stays_out_of_walls() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        stage.block(vec3(4.0, 1.75, 0.0), vec3(0.3, 3.5, 6.0));
        let zone = stage.zone(AHEAD, Vector3::zeros(), |zone| {
            *zone.view = from_offset(vec3(2.0, 2.0, 6.0))
        });
        stage.wait(0.2, |_| {});
        stage.send(shot(zone, 2.0));
        assert!(longest_open_step(&mut stage, 8.0) < 30.0);
        assert_near(stage.offset(), vec3(2.0, 2.0, 6.0), 0.01);
    }
}

#[test]
fn a_message_overrides_the_zones_until_it_is_taken_back() {
    for ticks in RATES {
        let mut stage = Stage::new().at_rate(ticks);
        stage.zone(START, SIZE, |zone| (*zone.zoom, *zone.priority) = (2.0, 9));
        let view = stage.world.add_pivot(at("Crane", vec3(0.0, 9.0, 0.0)));
        for is_deleted in [false, true] {
            stage.wait(0.1, |_| {});
            stage.send(shot(view, if is_deleted { f32::NAN } else { 0.0 }));
            for height in [9.0, 12.0] {
                stage.world.graph_mut()[view].set_position_xyz(0.0, height, 0.0);
                stage.wait(0.1, |stage| {
                    assert_near(stage.eye(), stage.drawn(view), 1e-4)
                });
            }
            match is_deleted {
                true => stage.remove(view),
                false => stage.send(shot(Handle::NONE, 1.0)),
            }
            assert!(stage.top_speed(Vector3::zeros(), 1.1, |_| {}) < 25.0);
            assert_near(stage.offset(), home() * 2.0, 1e-3);
        }
    }
}

#[test]
fn a_respawn_in_another_zone_is_a_cut() {
    let mut stage = Stage::new().side_on();
    stage.zone(AHEAD, SIZE, |zone| *zone.zoom = 2.0);
    stage.wait(0.1, |_| {});
    stage.put_target(AHEAD);
    stage.wait(0.1, |stage| assert_eq!(stage.lens_setting(), 10.0));
    assert_near(stage.offset(), SIDE_ON, 1e-4);
}

#[test]
fn each_bad_value_gets_one_message_and_changes_nothing() {
    type Spoil = fn(&mut CameraZone);
    let cases: [(&str, Spoil); 8] = [
        ("size", |it| it.size.y = -1.0),
        ("size", |it| it.size.y = f32::NAN),
        ("blend", |it| *it.blend = f32::NAN),
        ("zoom", |it| *it.zoom = 0.0),
        ("zoom", |it| *it.zoom = f32::INFINITY),
        ("view.offset", |it| {
            *it.view = from_offset(vec3(f32::NAN, 0.0, 0.0))
        }),
        ("view.node", |it| *it.view = from_node(Handle::NONE, false)),
        ("bounds.node", |it| {
            *it.bounds = ZoneBounds::Node(Default::default())
        }),
    ];
    for (index, (field, spoil)) in cases.into_iter().enumerate() {
        let (mut stage, name) = (Stage::new(), format!("Spoilt zone {index}"));
        let zone = stage.zone(START, SIZE, spoil);
        stage.world.graph_mut()[zone].set_name(&name);
        stage.wait(1.5, |stage| assert_near(stage.offset(), home(), 1e-3));
        let warnings = stage.world.log.warnings(&name);
        let found = stage
            .world
            .script::<CameraZone>(zone)
            .problems(stage.world.graph(), zone);
        assert!(matches!(&found[..], [it] if it.field == field), "{found:?}");
        assert!(
            matches!(&warnings[..], [it] if it.contains(&found[0].to_string())),
            "{warnings:?}"
        );
    }
}

#[test]
fn a_fall_through_stacked_rooms_never_leaves_the_screen() {
    // A larger room takes over only once the target is well out of the smaller one.
    for lower_width in [24.0, 40.0] {
        let mut stage = Stage::new();
        stage.put_target(vec3(0.0, 40.0, 0.0));
        let mut stage = stage.side_on();
        for (y, width) in [(36.0, 24.0), (24.0, lower_width), (12.0, 24.0)] {
            stage.zone(vec3(0.0, y, 0.0), vec3(width, 12.0, 0.0), |zone| {
                *zone.bounds = ZoneBounds::ThisZone;
            });
        }
        stage.wait(0.2, |_| {});
        let mut speed = 0.0;
        while stage.drawn(stage.target).y > 8.0 {
            speed += 9.81 / 60.0;
            stage.step(vec3(0.0, -speed, 0.0), 1.0 / 60.0);
            let height = stage.target_in_picture().y;
            assert!(height.abs() <= 1.0, "{height} at {speed} m/s");
        }
        stage.wait(3.0, |_| {});
        let [low, high] = stage.shown(2, 0.0);
        assert!(low.y > 5.99 && high.y < 18.01, "{low:?} {high:?}");
    }
}
