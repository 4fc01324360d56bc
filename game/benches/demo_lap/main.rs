//! Drives the demo's lap and reports the size and error of its ghost. Given an absolute path, it
//! also saves the ghost there: that is how `data/rival.ghost` is made.

#[path = "../../tests/demo/autopilot.rs"]
mod autopilot;

use motionkit::{ghost::Ghost, GhostMove};
use motionkit_core::Pose;
use motionkit_test_support as support;
use std::{error::Error, fs};
use support::World;

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::demo();
    let (marble, script) = (world.find("Marble"), world.find("Ghost"));
    *world.script_mut::<GhostMove>(script).race.player_name = "Rival".into();
    let mut truth: Vec<(f64, Pose)> = Vec::new();
    // Scripts see the pose that the tick before left.
    let mut seen = world.pose(marble);
    autopilot::drive_lap(&mut world, |world| {
        let time = world.script::<GhostMove>(script).recording_time();
        // The way to the line is a recording of its own.
        if time
            .zip(truth.last())
            .is_some_and(|(now, last)| now < last.0)
        {
            truth.clear();
        }
        truth.extend(time.map(|time| (time, seen)));
        seen = world.pose(marble);
    });

    let best = world.script::<GhostMove>(script).best();
    let bytes = best.ok_or("the lap did not count")?.to_bytes();
    let ghost = Ghost::from_bytes(&bytes)?;
    let (mut metres, mut degrees) = (0.0_f32, 0.0_f32);
    for (time, pose) in truth {
        let error = pose.inv_mul(&ghost.pose_at(time));
        metres = metres.max(error.translation.vector.norm());
        degrees = degrees.max(error.rotation.angle().to_degrees());
    }
    println!(
        "lap {:.2} s, {} bytes, {:.0} bytes a minute, worst error {:.2} cm and {degrees:.2} degrees",
        ghost.duration(),
        bytes.len(),
        bytes.len() as f64 * 60.0 / ghost.duration(),
        metres * 100.0,
    );
    if let Some(path) = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with("--"))
    {
        fs::write(path, bytes)?;
    }
    Ok(())
}
