//! Seeded levels that are one triangle mesh each: a house to jog through, and a kart track.

use super::course::{turn, Block, Course, Triangle};
use crate::support::{vec3, TICK};
use fastrand::Rng;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use motionkit_core::Pose;
use std::f32::consts::{FRAC_PI_2, TAU};

const ROOMS: i32 = 4;
const ROOM_SIZE: f32 = 12.0;

/// A grid of rooms of several heights, with a door in every inner wall, and pillars and posts.
pub fn house(seed: u64, seconds: f32) -> Vec<Course> {
    let rng = &mut Rng::with_seed(seed);
    let middle = |[x, z]: [i32; 2]| vec3(x as f32, 0.0, z as f32) * ROOM_SIZE;
    let door_shifts: Vec<f32> = (0..2 * ROOMS * ROOMS)
        .map(|_| 6.0 * rng.f32() - 3.0)
        .collect();
    // The door in a room's wall on the side of -Z, or of -X.
    let door = |room: [i32; 2], side: usize| {
        let shift = door_shifts[2 * (room[0] * ROOMS + room[1]) as usize + side];
        middle(room) + turn(side as f32 * FRAC_PI_2) * vec3(shift, 0.0, -ROOM_SIZE / 2.0)
    };

    let mut room = [1, 1];
    let mut corners = vec![middle([1, 1])];
    while (corners.len() as f32) < 3.0 * seconds {
        let side = rng.usize(0..2);
        let step = if rng.bool() { 1 } else { -1 };
        let mut next = room;
        next[1 - side] += step;
        if (0..ROOMS).contains(&next[1 - side]) {
            let through = door(if step > 0 { next } else { room }, side);
            let way = (middle(next) - middle(room)).normalize();
            let mut wander = || middle(next) + vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 10.4;
            let first = wander();
            let second = wander();
            corners.extend([through - way * 2.0, through + way * 2.0, first, second]);
            room = next;
        }
    }
    let route = jog(&corners, seconds);

    let width = ROOMS as f32 * ROOM_SIZE;
    let centre = (middle([0, 0]) + middle([ROOMS - 1; 2])) / 2.0;
    let mut blocks = vec![Block::new(
        centre - Vector3::y(),
        0.0,
        vec3(width, 1.0, width),
    )];
    for yaw in [0.0, 1.0, 2.0, 3.0].map(|quarter| quarter * FRAC_PI_2) {
        let foot = centre + turn(yaw) * Vector3::z() * (width / 2.0);
        blocks.push(Block::new(foot, yaw, vec3(width, 9.0, 0.4)));
    }
    for room in (0..ROOMS * ROOMS).map(|index| [index / ROOMS, index % ROOMS]) {
        let height = [3.2, 4.5, 6.0, 8.0][rng.usize(0..4)];
        let roof = middle(room) + Vector3::y() * height;
        blocks.push(Block::new(roof, 0.0, vec3(ROOM_SIZE, 0.4, ROOM_SIZE)));
        for side in (0..2).filter(|side| room[1 - side] > 0) {
            let yaw = side as f32 * FRAC_PI_2;
            let opening = 2.0 + 2.0 * rng.f32();
            let wall = middle(room) + turn(yaw) * vec3(0.0, 0.0, -ROOM_SIZE / 2.0);
            let shift = (turn(-yaw) * (door(room, side) - wall)).x;
            let [left, right] = [shift - opening / 2.0, shift + opening / 2.0];
            let half = ROOM_SIZE / 2.0;
            for (from, to, bottom) in [(-half, left, 0.0), (left, right, 2.8), (right, half, 0.0)] {
                let foot = wall + turn(yaw) * vec3((from + to) / 2.0, bottom, 0.0);
                blocks.push(Block::new(foot, yaw, vec3(to - from, 9.0 - bottom, 0.4)));
            }
        }
        for thickness in [0.15, 0.8] {
            let foot = middle(room) + vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 9.0;
            let pillar = Block::new(foot, 0.0, vec3(thickness, height, thickness));
            if route
                .iter()
                .all(|it| pillar.distance_to(it.translation.vector) > 0.6)
            {
                blocks.push(pillar);
            }
        }
    }
    Course::in_mesh(
        blocks.iter().flat_map(Block::triangles).collect(),
        &route,
        false,
    )
}

/// At 4.5 m/s from corner to corner, rounding each and turning to face the way.
fn jog(corners: &[Vector3<f32>], seconds: f32) -> Vec<Pose> {
    let mut position = corners[0];
    let mut velocity = Vector3::zeros();
    let mut next = 1;
    let mut rotation = UnitQuaternion::face_towards(&(corners[1] - corners[0]), &Vector3::y());
    let tick = |_| {
        if (corners[next] - position).norm() < 0.8 {
            next += 1;
        }
        let way = (corners[next] - position).normalize();
        velocity += (way * 4.5 - velocity).cap_magnitude(20.0 * TICK);
        position += velocity * TICK;
        rotation = rotation.slerp(&turn(way.x.atan2(way.z)), 8.0 * TICK);
        Pose::from_parts(position.into(), rotation)
    };
    (0..(seconds / TICK) as usize).map(tick).collect()
}

/// A hilly, banked circuit between cliffs, a third of it in tunnels, and a kart that weaves.
pub fn track(seed: u64, seconds: f32) -> Vec<Course> {
    const SECTIONS: usize = 600;
    let rng = &mut Rng::with_seed(seed);
    let phases = [(); 4].map(|()| rng.f32() * TAU);
    let centre = |angle: f32| {
        let wave = |count: f32, phase: usize| (count * angle + phases[phase]).sin();
        let radius = 110.0 + 25.0 * wave(3.0, 0) + 12.0 * wave(7.0, 1);
        turn(angle) * vec3(0.0, 6.0 * wave(5.0, 2), radius)
    };
    // The road's frame, leaning into its bend.
    let road = |angle: f32| {
        let [before, here, after] = [-0.01, 0.0, 0.01].map(|step| centre(angle + step));
        let bend =
            ((after - here).normalize() - (here - before).normalize()) / (after - here).norm();
        let up = Vector3::y() + (bend * 6.0).cap_magnitude(0.3);
        Pose::from_parts(
            here.into(),
            UnitQuaternion::face_towards(&(after - before), &up),
        )
    };
    let outline = [
        (-7.5, 5.0),
        (-6.0, 0.0),
        (6.0, 0.0),
        (7.5, 5.0),
        (0.0, 6.0),
        (-7.5, 5.0),
    ];
    let ring = |section: usize| {
        let frame = road(TAU * section as f32 / SECTIONS as f32);
        outline.map(|(x, y)| frame.transform_point(&vec3(x, y, 0.0).into()).coords)
    };
    let mut triangles: Vec<Triangle> = Vec::new();
    for section in 0..SECTIONS {
        let near = ring(section);
        let far = ring(section + 1);
        for side in 0..if section / 40 % 3 == 0 { 5 } else { 3 } {
            triangles.push([near[side], far[side], far[side + 1]]);
            triangles.push([near[side], far[side + 1], near[side + 1]]);
        }
    }

    let place = |angle: f32| {
        road(angle) * Pose::translation(4.5 * (17.0 * angle + phases[3]).sin(), 0.0, 0.0)
    };
    let mut angle = 0.0;
    let tick = |tick: usize| {
        let here = place(angle);
        let ahead = place(angle + 0.005);
        let way = ahead.translation.vector - here.translation.vector;
        angle += 0.005 * (10.0 * tick as f32 * TICK).min(22.0) * TICK / way.norm();
        let rotation = UnitQuaternion::face_towards(&way, &(here.rotation * Vector3::y()));
        Pose::from_parts(here.translation, rotation)
    };
    let route: Vec<_> = (0..(seconds / TICK) as usize).map(tick).collect();
    Course::in_mesh(triangles, &route, true)
}
