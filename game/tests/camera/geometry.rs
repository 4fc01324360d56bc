//! Every kind of collider, under seeded random motion.

use super::{
    stage::*,
    support::{at, vec3, World},
};
use fastrand::Rng;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        collider::{ColliderShape, GeometrySource},
        mesh::{
            surface::{self, SurfaceBuilder},
            MeshBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
        terrain::TerrainBuilder,
    },
};
use std::f32::consts::TAU;

/// A box whose collider is a triangle mesh.
fn mesh_box(world: &mut World, centre: Vector3<f32>, size: Vector3<f32>) -> Handle<Node> {
    let mesh: Handle<Node> = MeshBuilder::new(at("Mesh", centre))
        .with_surfaces(vec![SurfaceBuilder::new(surface::CUBE.resource()).build()])
        .build(world.graph_mut())
        .to_base();
    world.graph_mut()[mesh].set_scale(size);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh)]);
    world.add_body(
        at("Mesh body", Vector3::zeros()),
        RigidBodyType::Static,
        shape,
    )
}

/// Replaces the stage's boxes with triangle meshes, keeping them as the judge of clearance.
fn as_meshes(stage: &mut Stage) {
    for (body, size) in stage.boxes.clone() {
        let centre = stage.world.position(body);
        mesh_box(&mut stage.world, centre, size);
        stage.script().obstacles.ignore.push(body);
    }
    // A mesh is seen only once it has joined the physics world.
    stage.world.run(0.25);
}

/// Wanders among boxes and roofs, with sudden turns. Returns the share of ticks hidden.
fn wander(seed: u64, height: f32, meshes: bool) -> f32 {
    let mut rng = Rng::with_seed(seed);
    let mut stage = Stage::following(|world| world.add_pivot(at("Target", Vector3::y() * height)));
    for index in 0..40 {
        let mut within = |low: f32, high: f32| low + rng.f32() * (high - low);
        let place = yaw(within(0.0, 360.0)) * Vector3::z() * within(5.0, 20.0);
        let (size, lift) = match index % 4 {
            0 => (
                vec3(within(3.0, 8.0), 0.4, within(3.0, 8.0)),
                within(2.2, 4.0),
            ),
            1 => (vec3(0.1, within(1.0, 9.0), within(1.0, 6.0)), 0.0),
            _ => (
                vec3(within(0.4, 5.0), within(1.0, 6.0), within(0.4, 2.0)),
                0.0,
            ),
        };
        stage.block(place + Vector3::y() * (lift + size.y / 2.0), size);
    }
    if meshes {
        as_meshes(&mut stage);
    }
    stage.world.run(0.1);
    let mut seen = Vec::new();
    for _ in 0..500 {
        if seen.len() >= 1200 {
            break;
        }
        let here = stage.world.position(stage.target);
        let velocity = yaw(rng.f32() * 360.0) * Vector3::z() * (1.0 + 7.0 * rng.f32());
        let way = |share: f32| here + velocity * share + Vector3::y() * 0.25;
        let is_free = (1..=60).all(|step| stage.clearance(way(step as f32 / 60.0)) > 0.2);
        if is_free && way(1.0).norm() < 20.0 {
            seen.extend(stage.walk(velocity, 1.0, |stage| {
                let clearance = stage.clearance(stage.eye());
                assert!(
                    clearance > 0.08,
                    "seed {seed}: {clearance} at {:?}",
                    stage.eye()
                );
                stage.is_open(stage.drawn(stage.target) + Vector3::y() * 0.03, stage.eye())
            }));
        }
    }
    assert_eq!(seen.len(), 1200, "the target is boxed in");
    seen.iter().filter(|seen| !**seen).count() as f32 / seen.len() as f32
}

#[test]
fn it_stays_outside_boxes_and_triangle_meshes() {
    for meshes in [false, true] {
        // At the height of a chest, and of feet.
        let runs = (0..6).map(|seed| wander(seed, [1.5, 0.0][seed as usize % 2], meshes));
        let hidden = runs.sum::<f32>() / 6.0;
        assert!(hidden < 0.005, "meshes {meshes}: hidden {hidden}");
    }
}

#[test]
fn a_mesh_wall_gives_the_same_steady_place_as_a_box() {
    for height in [1.5, 0.0] {
        let settled = |meshes: bool| {
            let mut stage =
                Stage::following(|world| world.add_pivot(at("Target", Vector3::y() * height)));
            stage.wall(3.0, 3.5);
            if meshes {
                as_meshes(&mut stage);
            }
            stage.world.run(4.0);
            assert!(longest_step(&stage.wait(2.0, Stage::eye)) < 0.001);
            stage.eye()
        };
        assert_near(settled(true), settled(false), 0.1);
    }
}

#[test]
fn round_shapes_block_it() {
    let shapes = [
        ColliderShape::ball(1.5),
        ColliderShape::cylinder(1.5, 1.0),
        ColliderShape::cone(1.5, 1.5),
        ColliderShape::capsule_y(1.0, 0.5),
        ColliderShape::triangle(
            vec3(-3.0, -2.0, 0.0),
            vec3(3.0, -2.0, 0.0),
            vec3(0.0, 1.5, 0.0),
        ),
    ];
    // Each is 3.5 m high and 3 m behind. The sphere grazes it at this pitch.
    for (shape, grazing) in shapes.into_iter().zip([45.7, 51.1, 38.5, 40.4, 38.5]) {
        let mut stage = Stage::new();
        stage.world.add_body(
            at("Shape", vec3(0.0, 2.0, -3.0)),
            RigidBodyType::Static,
            shape,
        );
        stage.world.run(0.5);

        assert!(
            (grazing..grazing + 1.5).contains(&stage.pitch()),
            "{}",
            stage.pitch()
        );
    }
}

#[test]
fn it_stays_above_terrain() {
    let ground = |x: f32, z: f32| 6.0 + 3.0 * (x * TAU / 16.0).sin() * (z * TAU / 16.0).sin();
    let on_ground = |x: f32, z: f32| vec3(x, ground(x, z), z);
    for height in [1.0, 0.0] {
        let route = |tick: usize| {
            let (sin, cos) = (tick as f32 / 150.0).sin_cos();
            on_ground(10.0 * sin, 10.0 * cos) + Vector3::y() * height
        };
        let mut stage = Stage::following(|world| world.add_pivot(at("Target", route(0))));
        let terrain = TerrainBuilder::new(at("Terrain", Vector3::zeros()))
            .with_chunk_size([32.0, 32.0].into())
            .with_width_chunks(-1..1)
            .with_length_chunks(-1..1)
            .build(stage.world.graph_mut());
        stage.world.graph_mut()[terrain].for_each_height_map_pixel(|height, place| {
            *height = ground(place.x, place.y);
        });
        let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
        stage
            .world
            .add_body(at("Ground", Vector3::zeros()), RigidBodyType::Static, shape);
        stage.world.run(0.25);
        let (mut hidden, mut pitches) = (0, Vec::new());
        let mut distances = Vec::new();
        for tick in 0..940 {
            stage.put_target(route(tick));
            stage.world.run(1.0 / 60.0);
            let above = |point: Vector3<f32>| point.y - ground(point.x, point.z);
            assert!(
                above(stage.eye()) > 0.2,
                "{} at tick {tick}",
                above(stage.eye())
            );
            let mark = route(tick) + Vector3::y() * 0.1;
            let sight = (2..50).map(|step| mark.lerp(&stage.eye(), step as f32 / 50.0));
            hidden += usize::from(least(sight.map(above)) < 0.0);
            pitches.push(stage.pitch());
            distances.push(stage.distance());
        }
        // A ridge that it is past in a moment may bring it closer, and is not worth a climb.
        let pulled_in = distances.iter().filter(|it| **it <= 5.4).count();
        let nearest = least(distances);
        assert!(pulled_in < 20 && nearest > 4.5, "{pulled_in}, {nearest} m");
        assert!(hidden < 5, "hidden for {hidden} ticks");
        assert!(most(pitches) > 40.0);
    }
}
