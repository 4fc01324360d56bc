//! The ribbon.

use super::{rig::*, support::vec3};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    graph::SceneGraph,
    scene::mesh::vertex::StaticVertex,
};
use motionkit::ghost::GhostCommand::*;
use motionkit_core::Pose;

fn triangles(rig: &Rig) -> Vec<[Vector3<f32>; 3]> {
    let mut found = Vec::new();
    for surface in rig.graph()[rig.find("Ghost trail")].as_mesh().surfaces() {
        let data = surface.data_ref().data_ref();
        let vertices: &[StaticVertex] = data.vertex_buffer.cast_data_ref().unwrap();
        let corners = data.geometry_buffer.iter();
        found.extend(corners.map(|corners| corners.0.map(|i| vertices[i as usize].position)));
    }
    found
}

fn area(rig: &Rig) -> f32 {
    let area = |[a, b, c]: [Vector3<f32>; 3]| (b - a).cross(&(c - a)).norm() / 2.0;
    triangles(rig).into_iter().map(area).sum()
}

#[test]
fn it_grows_above_the_route_with_its_width_and_colour() {
    let mut rig = Rig::new("Snail", |script| *script.trail.width = 0.4);
    rig.command(Record);
    rig.go(vec3(0.0, 0.0, 10.0), 9.0);
    assert!((area(&rig) - 4.0).abs() < 0.05);
    rig.go(vec3(0.0, 0.0, 200.0), 9.0);
    rig.command(Stop);
    *rig.settings().trail.color = Color::GREEN;
    rig.go(vec3(0.0, 0.0, 210.0), 9.0);

    assert!((area(&rig) - 80.0).abs() < 0.01);
    for corner in triangles(&rig).into_iter().flatten() {
        assert_eq!((corner.x.abs(), corner.y), (0.2, 0.1));
    }
    let trail = rig.find("Ghost trail");
    assert_eq!(color_of(&rig, trail), Color::GREEN);
    assert!(!rig.graph()[trail].frustum_culling());
}

#[test]
fn it_climbs_turns_back_breaks_at_a_teleport_and_starts_afresh() {
    let mut rig = Rig::new("Acrobat", |script| *script.trail.width = 1.0);
    rig.record(3.0, straight);
    rig.teleport(Vector3::zeros());
    rig.command(Record);
    for (y, z) in [(5.0, 0.0), (5.0, 5.0), (5.0, 0.0)] {
        rig.go(vec3(0.0, y, z), 10.0);
    }
    rig.put(Pose::translation(100.0, 0.0, 0.0));
    rig.go(vec3(100.0, 0.0, 5.0), 10.0);
    rig.command(Stop);
    assert!((area(&rig) - 20.0).abs() < 0.2, "{}", area(&rig));
}

#[test]
fn it_can_be_turned_off_and_on() {
    let mut rig = Rig::new("Discreet", |_| {});
    rig.record(1.0, straight);
    *rig.settings().trail.show = false;
    rig.run(0.1);
    assert!(rig.graph().find_by_name_from_root("Ghost trail").is_none());
    *rig.settings().trail.show = true;
    rig.run(0.1);
    assert!((area(&rig) - 0.75).abs() < 0.01);
}

#[test]
fn a_long_trail_stops_growing() {
    let mut rig = Rig::new("Marathon", |script| *script.record_minutes = 60.0);
    rig.command(Record);
    rig.go(vec3(0.0, 0.0, 4000.0), 10.0);
    let early = triangles(&rig).len();
    rig.go(vec3(0.0, 0.0, 5000.0), 10.0);
    let late = triangles(&rig);
    assert!(late.len() <= early + 1024, "{early} then {}", late.len());
    assert!(late.last().unwrap()[2].z > 4999.0);
}
