//! What drawing between ticks costs, beside the same scenes with it switched off.
//!
//! `scripts/bench drawing`

#[path = "../shared/mod.rs"]
mod shared;

use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    scene::{
        camera::CameraBuilder,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use motionkit::{CameraMovement, MotionKit, MovingPlatform};
use motionkit_test_support::{at, vec3, Screen, World, TICK};
use shared::median;
use std::time::Instant;

const WARM_UP_TICKS: usize = 30;
const TIMED_TICKS: usize = 300;

/// Milliseconds of one tick, and of what follows it.
struct Times {
    engine: f64,
    /// Finding what the tick has moved.
    reading: f64,
    /// Interpolating for one frame, and putting the true transforms back.
    frame: f64,
}

fn main() {
    println!(
        "| Moving | Still | Added to a tick, ms | Added to a frame, ms | The tick itself, ms |"
    );
    println!("|---:|---:|---:|---:|---:|");
    for (moving, still) in [(100, 0), (100, 10_000), (100, 100_000), (1000, 0)] {
        let mut games = [true, false].map(|is_on| game(moving, still, is_on));
        let mut times = [Vec::new(), Vec::new()];
        // They take turns, to share the machine's moods.
        for _ in 0..TIMED_TICKS {
            for ((screen, world), times) in games.iter_mut().zip(&mut times) {
                times.push(time_tick(screen, world));
            }
        }
        let [on, off] = times.map(|times| Times {
            engine: median(times.iter().map(|it| it.engine).collect()),
            reading: median(times.iter().map(|it| it.reading).collect()),
            frame: median(times.iter().map(|it| it.frame).collect()),
        });
        println!(
            "| {moving} | {still} | {:.3} | {:.3} | {:.3} |",
            on.reading - off.reading,
            on.frame - off.frame,
            off.engine
        );
    }
}

/// Each moving thing is a platform that travels and spins, with a collider and a mesh below it.
fn game(moving: usize, still: usize, is_on: bool) -> (Screen, World) {
    let mut world = World::new();
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let surface = SurfaceBuilder::new(cube).build();
    let add_mesh = |world: &mut World, place: Vector3<f32>| -> Handle<Node> {
        let mesh = MeshBuilder::new(at("Mesh", place)).with_surfaces(vec![surface.clone()]);
        mesh.build(world.graph_mut()).to_base()
    };
    for index in 0..still {
        add_mesh(&mut world, grid(index) - Vector3::y() * 5.0);
    }
    let mut last_mesh = Handle::NONE;
    for index in 0..moving {
        let mut script = MovingPlatform::default();
        *script.waypoints = vec![Vector3::zeros().into(), vec3(0.0, 100.0, 0.0).into()];
        *script.rotation.spin = vec3(0.0, 40.0, 0.0);
        last_mesh = add_mesh(&mut world, Vector3::zeros());
        let base = at("Deck", grid(index)).with_script(script);
        let kind = RigidBodyType::KinematicPositionBased;
        world.add_box(base.with_child(last_mesh), kind, Vector3::repeat(1.0));
    }
    let mut script = CameraMovement::default();
    *script.target = last_mesh;
    let base = at("Camera", grid(moving - 1) + vec3(0.0, 3.0, -3.0)).with_script(script);
    CameraBuilder::new(base).build(world.graph_mut());

    let mut screen = Screen::new(60.0);
    if !is_on {
        screen.plugin = MotionKit::default().without_interpolation();
    }
    // A large scene is read a slice at a time, so it takes longer to meet every node.
    for _ in 0..WARM_UP_TICKS + still / 500 {
        screen.frame(&mut world, |_| {});
    }
    let drawn = screen.draw(&mut world, |world| {
        world.graph()[last_mesh].global_position()
    });
    assert_eq!(drawn != world.graph()[last_mesh].global_position(), is_on);
    world.log.forget();
    (screen, world)
}

/// Rows of 100, 5 m apart.
fn grid(index: usize) -> Vector3<f32> {
    vec3((index % 100) as f32, 0.0, (index / 100) as f32) * 5.0
}

fn time_tick(screen: &mut Screen, world: &mut World) -> Times {
    Times {
        engine: milliseconds(|| screen.tick(world, TICK)),
        reading: milliseconds(|| screen.next_event(world)),
        frame: milliseconds(|| {
            screen.lag = TICK / 2.0;
            screen.draw(world, |_| {});
        }),
    }
}

fn milliseconds(act: impl FnOnce()) -> f64 {
    let start = Instant::now();
    act();
    start.elapsed().as_secs_f64() * 1e3
}
