//! The obstacle course that ships in `data`.

use crate::support::{vec3, World, TICK};
use fyrox::scene::graph::physics::RayCastOptions;
use motionkit::{player::PlayerCommand, CameraMovement};

#[test]
fn the_marble_stays_in_view_all_along_the_course() {
    let mut world = World::new();
    let scene = world.read_scene("data/camera_course.rgs");
    world.replace_scene(scene);
    let [camera, marble] = ["Camera", "Marble"].map(|name| world.find(name));
    assert_eq!(
        world
            .script::<CameraMovement>(camera)
            .problems(world.graph(), camera),
        []
    );

    // Behind two walls, past the posts and pillars, through door and tunnel, into the shelter.
    let corners = [
        (0.0, 9.0),
        (-4.0, 9.0),
        (0.0, 10.0),
        (0.0, 19.0),
        (-4.0, 19.0),
        (0.0, 21.0),
        (0.0, 75.0),
        (-5.0, 75.0),
        (-5.0, 69.5),
    ];
    let (mut offsets, mut hidden, mut hits) = (Vec::new(), 0, Vec::new());
    for (x, z) in corners {
        for tick in 0.. {
            assert!(tick < 1500, "the marble is stuck on its way to {x}, {z}");
            let ahead = vec3(x, 0.5, z) - world.position(marble);
            if ahead.norm() < 0.2 {
                break;
            }
            world.send(
                marble,
                PlayerCommand::Steer((ahead / 2.0).cap_magnitude(1.0)),
            );
            world.step(TICK);
            let [eye, ball] = [camera, marble].map(|node| world.graph()[node].global_position());
            let sight = RayCastOptions {
                ray_origin: eye.into(),
                ray_direction: ball - eye,
                max_len: (ball - eye).norm(),
                groups: Default::default(),
                sort_results: false,
            };
            world.graph().physics.cast_ray(sight, &mut hits);
            let graph = world.graph();
            let owners = hits
                .iter()
                .map(|hit| graph[graph[graph[hit.collider].parent()].parent()].name());
            hidden += owners
                .filter(|group| {
                    ["Walls", "Pillars", "Doorway", "Tunnel", "Shelter"].contains(group)
                })
                .count();
            offsets.push(eye - ball);
        }
    }
    assert!(hidden * 200 < offsets.len(), "hidden for {hidden} ticks");
    assert!(offsets.iter().any(|it| it.y > 5.0), "it never climbed");
    assert!(
        offsets.iter().any(|it| it.y < 1.2 && it.norm() > 6.0),
        "it never went low"
    );
    assert!(
        offsets.last().unwrap().norm() < 3.0,
        "it did not come closer"
    );
}
