//! Long runs of seeded random play. Each has a process of its own, because it
//! reads the process's memory. `MOTIONKIT_SOAK_MINUTES` sets each one's game time, and
//! `MOTIONKIT_SOAK_SEED` the seed.

mod abuse;
mod circuit;
mod growth;
mod lane;
mod level;
mod walker;

use crate::support::{self, rerun_in_own_process, Dim, World};
use abuse::Abuse;
use growth::{assert_finite, Growth};
use level::Level;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

fn length_in_seconds() -> f64 {
    setting("MOTIONKIT_SOAK_MINUTES", 16) as f64 * 60.0
}

fn seed() -> u64 {
    setting("MOTIONKIT_SOAK_SEED", 1)
}

#[test]
fn random_play_leaves_no_nan_and_memory_and_nodes_level_off() {
    if rerun_in_own_process() {
        return;
    }
    let (mut abuse, mut world) = (Abuse::new(seed()), World::demo());
    // A reload holds two scenes at once. Let memory reach that level before it is compared.
    for _ in 0..2 {
        world.run(1.0);
        world.reload_demo();
    }
    let (mut growth, length, mut seconds) = (Growth::new(&world), length_in_seconds(), 0.0);
    while seconds < length {
        let action = abuse.act(&mut world);
        for _ in 0..20 {
            let tick = abuse.tick();
            world.step(tick);
            seconds += f64::from(tick);
            assert_finite(&world, &action);
        }
        growth.measure(&mut world, seconds / length);
    }
    growth.assert_level();
}

#[test]
fn rides_and_laps_stay_true_in_2d() {
    play_level(Dim::Two);
}

#[test]
fn rides_and_laps_stay_true_in_3d() {
    play_level(Dim::Three);
}

fn play_level(dim: Dim) {
    if rerun_in_own_process() {
        return;
    }
    let mut level = Level::new(dim, seed());
    // As in the demo, let memory reach the level of two scenes.
    for _ in 0..2 {
        level.play();
        level.save_and_load();
    }
    let (mut growth, length, mut seconds) = (Growth::new(&level.world), length_in_seconds(), 0.0);
    while seconds < length {
        seconds += f64::from(level.play());
        assert_finite(&level.world, "an action");
        growth.measure(&mut level.world, seconds / length);
    }
    let (laps, carried) = (level.laps, level.carried());
    println!("{dim:?}: {laps} laps, and each kind of rider carried {carried:.0} m or more");
    // A run in which nobody rides or finishes would prove nothing.
    assert!(f64::from(laps) > length / 120.0 && f64::from(carried) > length / 10.0);
    growth.assert_level();
}
