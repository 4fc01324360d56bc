//! The mesh's casts, against a slow and obvious twin.

use super::{triangle::Triangle, MeshBuilder, TriangleMesh};
use crate::geometry::{CapsuleSweep, CollisionWorld, Vec3};
use fastrand::Rng;

/// In small steps, as a game builds it.
fn built(triangles: Vec<[Vec3; 3]>) -> TriangleMesh {
    let mut builder = MeshBuilder::default();
    triangles.chunks(700).for_each(|chunk| builder.add(chunk));
    let mut calls = (0..1000).map(|_| builder.advance(&mut 500));
    calls.find_map(|mesh| mesh).unwrap()
}

fn point(rng: &mut Rng, size: f32) -> Vec3 {
    Vec3::from_fn(|_, _| (2.0 * rng.f32() - 1.0) * size)
}

fn scattered(rng: &mut Rng) -> Vec<[Vec3; 3]> {
    let mut triangle = |index: usize| {
        let centre = point(rng, 8.0);
        let size = [0.2, 1.0, 5.0][index % 3];
        [(); 3].map(|()| centre + point(rng, size))
    };
    (0..40).map(&mut triangle).collect()
}

fn cuboid(centre: Vec3, size: Vec3) -> Vec<[Vec3; 3]> {
    let corner = |index: usize| {
        centre + Vec3::from_fn(|axis, _| ((index >> axis & 1) as f32 - 0.5) * size[axis])
    };
    let faces = [
        [0, 1, 3, 2],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 3, 7, 6],
        [0, 2, 6, 4],
        [1, 3, 7, 5],
    ];
    let halves = faces
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.map(|half| half.map(corner)).collect()
}

#[test]
fn the_nearest_point_is_that_of_a_fine_grid_on_the_triangle() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let [a, b, c] = [(); 3].map(|()| point(rng, 1.0));
        let from = point(rng, 2.0);
        let grid = (0..=100).flat_map(|u| (0..=100 - u).map(move |v| (u as f32, v as f32)));
        let slow = grid
            .map(|(u, v)| (a + (b - a) * (u / 100.0) + (c - a) * (v / 100.0) - from).norm())
            .fold(f32::INFINITY, f32::min);
        let found = Triangle::new([a, b, c]).unwrap().nearest(from).distance;
        assert!((-1e-5..0.02).contains(&(slow - found)), "{found} {slow}");
    }
}

#[test]
fn a_sweep_stops_at_the_first_touch() {
    let mut hits = 0;
    let mut misses = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let corners = scattered(rng);
        let triangles: Vec<_> = corners.iter().filter_map(|it| Triangle::new(*it)).collect();
        let radius = [0.0, 0.3, 0.3][seed as usize % 3];
        let mut sweep = CapsuleSweep::sphere(point(rng, 6.0), point(rng, 6.0), radius);
        if seed % 3 == 2 {
            sweep.from[1] += point(rng, 1.0);
            sweep.to[1] += point(rng, 2.0);
        }
        let gap = |fraction: f32| {
            let [near, far] = sweep.ends_at(fraction);
            let count = if sweep.is_sphere() { 0 } else { 40 };
            let points = (0..=count).map(|step| near.lerp(&far, step as f32 / 40.0));
            let distances =
                points.flat_map(|at| triangles.iter().map(move |it| it.nearest(at).distance));
            distances.fold(f32::INFINITY, f32::min) - radius
        };
        let hit = built(corners).sweep(&sweep);
        let free = hit.map_or(1.0, |hit| hit.fraction);
        if hit.is_some() {
            assert!(gap(free) < 0.01, "seed {seed}: {}", gap(free));
        }
        if free > 0.0 {
            let steps = if radius > 0.0 { 100 } else { 4000 };
            let least = (0..steps - 20).map(|step| gap(free * step as f32 / steps as f32));
            let least = least.fold(f32::INFINITY, f32::min);
            assert!(
                least > if radius > 0.0 { -1e-3 } else { 1e-4 },
                "seed {seed}: {least}"
            );
        }
        if hit.is_some() {
            hits += 1;
        } else {
            misses += 1;
        }
    }
    assert!(hits > 30 && misses > 30, "{hits} {misses}");
}

#[test]
fn posts_and_rails_are_thin_but_not_sheets_bricks_or_stairs() {
    let is_solid = |mut triangles: Vec<[Vec3; 3]>, height: f32| {
        triangles.extend(cuboid(
            Vec3::new(0.0, -0.5, 0.0),
            Vec3::new(50.0, 1.0, 50.0),
        ));
        let mut mesh = built(triangles);
        let across = CapsuleSweep::sphere(
            Vec3::new(0.0, height, -3.0),
            Vec3::new(0.0, height, 3.0),
            0.3,
        );
        assert!(mesh.sweep(&across).is_some());
        mesh.set_thin_size(0.3);
        mesh.sweep(&across).is_some()
    };
    let block = |y: f32, z: f32, size: [f32; 3]| cuboid(Vec3::new(0.0, y, z), size.into());
    assert!(!is_solid(block(1.0, 0.0, [0.25, 2.0, 0.25]), 1.0));
    assert!(
        !is_solid(block(1.0, 0.0, [0.25, 2.0, 0.25]), 2.0),
        "its end"
    );
    assert!(!is_solid(block(1.0, 0.0, [9.0, 0.1, 0.1]), 1.0));
    assert!(is_solid(block(1.0, 0.0, [0.4, 2.0, 0.2]), 1.0));
    assert!(is_solid(block(1.0, 0.0, [3.0, 2.0, 0.01]), 1.0));
    for depth in [0.0, 0.2] {
        let course =
            |row: usize| block(0.1 + 0.2 * row as f32, depth * row as f32, [3.0, 0.2, 0.2]);
        assert!(is_solid((0..10).flat_map(course).collect(), 1.0));
    }
}

#[test]
fn empty_flat_and_repeated_triangles_are_harmless() {
    let ray = CapsuleSweep::sphere(Vec3::new(0.2, 0.2, -1.0), Vec3::new(0.2, 0.2, 1.0), 0.0);
    let sound = [Vec3::zeros(), Vec3::x(), Vec3::y()];
    let broken = vec![
        [Vec3::x(); 3],
        [Vec3::repeat(f32::NAN), Vec3::x(), Vec3::y()],
    ];
    assert_eq!(built(broken).sweep(&ray), None);
    let hit = built(vec![sound; 3000]).sweep(&ray);
    assert_eq!(hit.map(|hit| hit.fraction), Some(0.5));
}

#[test]
fn a_mesh_of_many_parts_answers_as_its_triangles_do() {
    let rng = &mut Rng::with_seed(4);
    let corners: Vec<_> = (0..9000)
        .map(|_| {
            let centre = point(rng, 20.0);
            [(); 3].map(|()| centre + point(rng, 0.7))
        })
        .collect();
    let triangles: Vec<_> = corners.iter().filter_map(|it| Triangle::new(*it)).collect();
    let mut mesh = built(corners);
    assert!(mesh.parts.len() > 8);
    for _ in 0..200 {
        let from = point(rng, 20.0);
        let distances = triangles.iter().map(|it| it.nearest(from).distance);
        let found = mesh.nearest(from, 50.0).map(|it| it.distance);
        assert_eq!(found, distances.min_by(f32::total_cmp));

        let sweep = CapsuleSweep::sphere(from, point(rng, 20.0), 0.3);
        let hits = triangles.iter().filter_map(|it| it.sweep(&sweep, 1.0));
        let slow = hits.map(|hit| hit.fraction).fold(1.0, f32::min);
        let found = mesh.sweep(&sweep).map_or(1.0, |hit| hit.fraction);
        assert!((found - slow).abs() < 1e-4, "{found} {slow}");
    }
}

#[test]
fn past_its_limit_a_capsule_still_stops_at_a_wall() {
    let mut mesh = built(cuboid(Vec3::z() * 3.5, Vec3::new(9.0, 9.0, 1.0)));
    let mut sweep = CapsuleSweep::sphere(Vec3::zeros(), Vec3::z() * 5.0, 0.3);
    sweep.from[1].x = 1.0;
    sweep.to[1].x = 1.0;
    for limit in [usize::MAX, 0] {
        mesh.tests_left.set(limit);
        let fraction = mesh.sweep(&sweep).unwrap().fraction;
        assert!((5.0 * fraction - 2.7).abs() < 0.01, "{limit}: {fraction}");
    }
}
