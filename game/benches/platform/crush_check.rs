//! What the default `on_crush` costs: each scene is timed beside a twin that is set to `PushOn`.

use crate::{
    hard_cases::tick_times,
    support::{at, vec3, Dim, World, DIMS},
};
use fyrox::{core::algebra::Vector3, scene::rigidbody::RigidBodyType};
use motionkit::{platform::OnCrush, MovingPlatform};

const TICKS: usize = 600;

struct Case {
    name: &'static str,
    platforms: usize,
    travel: Vector3<f32>,
    /// The rows of the pyramid of crates on each deck.
    rows: usize,
}

pub fn print() {
    let case = |name, platforms, travel, rows| Case {
        name,
        platforms,
        travel,
        rows,
    };
    let cases = [
        case("100 empty ferries", 100, Vector3::x(), 0),
        case("100 ferries, a crate on each", 100, Vector3::x(), 1),
        case("100 lifts, a crate on each", 100, Vector3::y(), 1),
        case("One lift with a heap of 28 crates", 1, Vector3::y(), 7),
    ];
    println!("\n| Case | World | `PushOn`, ms | `Stop`, ms | Ratio |\n|---|---|---:|---:|---:|");
    for case in &cases {
        for dim in DIMS {
            let worlds = [OnCrush::PushOn, OnCrush::Stop].map(|it| build(case, dim, it));
            let [without, with] = tick_times(worlds, TICKS, |_, _| {});
            let world = if dim == Dim::Two { "2D" } else { "3D" };
            let name = case.name;
            let ratio = with / without;
            println!("| {name} | {world} | {without:.3} | {with:.3} | {ratio:.2} |");
        }
    }
}

fn build(case: &Case, dim: Dim, on_crush: OnCrush) -> World {
    let mut world = World::new();
    let mut script = MovingPlatform::default();
    script.waypoints[1].position = case.travel;
    *script.riders.on_crush = on_crush;
    for index in 0..case.platforms {
        let home = vec3((index % 10) as f32, (index / 10) as f32, 0.0) * 12.0;
        let base = at("Deck", home).with_script(script.clone());
        world.add_block(dim, base, RigidBodyType::KinematicPositionBased, [8.0, 0.5]);
        for row in 0..case.rows {
            let count = case.rows - row;
            for place in 0..count {
                let x = (place as f32 - (count - 1) as f32 / 2.0) * 1.02;
                let base = at("Crate", home + vec3(x, 0.75 + row as f32, 0.0));
                world.add_block(dim, base, RigidBodyType::Dynamic, [1.0; 2]);
            }
        }
    }
    world
}
