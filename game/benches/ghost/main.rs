//! What ghosts cost in a real engine. Run with `scripts/bench ghost [replay | recording | race]`.

#[path = "../shared/mod.rs"]
mod shared;

mod race;
mod recording;
mod replay;

use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    scene::{
        base::BaseBuilder,
        mesh::{
            surface::{SurfaceBuilder, CUBE},
            MeshBuilder,
        },
        node::Node,
    },
};
use motionkit_core::Pose;
use motionkit_test_support as support;
use shared::median;
use support::{vec3, World};

fn main() {
    let parts: [(&str, fn()); 3] = [
        ("replay", replay::report),
        ("recording", recording::report),
        ("race", race::report),
    ];
    let is_asked = |part: &str| std::env::args().any(|argument| argument == part);
    let runs_all = !parts.iter().any(|(name, _)| is_asked(name));
    for (name, report) in parts {
        if runs_all || is_asked(name) {
            report();
        }
    }
}

/// A weaving, bumpy circuit of about a minute at 20 m/s. Each `driver` takes another line.
fn route(time: f64, driver: u32) -> Pose {
    let wave = |rate: f64| (rate * time + f64::from(driver)).sin() as f32;
    let angle = (time * std::f64::consts::TAU / 60.0) % std::f64::consts::TAU;
    let (sin, cos) = (angle as f32).sin_cos();
    let radius = 190.0 + 3.0 * wave(0.9) + 0.3 * wave(3.7);
    let position = vec3(radius * cos, 0.5 * wave(2.1), radius * sin);
    let yaw = 0.3 * wave(1.3) - angle as f32;
    let rotation = UnitQuaternion::from_euler_angles(0.1 * wave(4.3), yaw, 0.1 * wave(2.9));
    Pose::from_parts(position.into(), rotation)
}

fn add_cube(world: &mut World, base: BaseBuilder) -> Handle<Node> {
    MeshBuilder::new(base)
        .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
        .build(world.graph_mut())
        .to_base()
}
