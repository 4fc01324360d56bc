//! A player's whole career, at random: no best gets slower, goes missing or turns up on another level.

use super::{
    matching::save_in,
    support::{at, vec3, Dim, World, TICK},
};
use crate::trigger::level::Level;
use fastrand::Rng;
use fyrox::{core::pool::Handle, scene::node::Node, scene::rigidbody::RigidBodyType::Static};
use motionkit::{
    ghost::{GateKind, Ghost, RacePhase},
    GhostMove, RaceGate,
};
use std::path::Path;

const LEVELS: usize = 3;

/// What the maker has changed in a level.
#[derive(Clone, Default)]
struct Edits {
    finish_moved: f32,
    finish_widened: f32,
    wall_moved: f32,
    /// The places of static crates, out of the player's way.
    crates: Vec<f32>,
}

impl Edits {
    fn change_a_little(&mut self, random: &mut Rng) {
        match random.u8(0..4) {
            0 => self.finish_moved = random.f32() - 0.5,
            1 => self.finish_widened += 0.1,
            2 => self.wall_moved = 0.6 * random.f32() - 0.3,
            _ => self.crates.push(30.0 * random.f32()),
        }
    }
}

/// Every level has the same gates, a switch, a door and a loose crate. Only a wall differs: beside the
/// course in 3D, and above it in 2D.
fn build(dim: Dim, number: usize, edits: &Edits, folder: &Path) -> Level {
    let mut level = Level::with_floor(dim);
    level.add_gate(GateKind::Start, 2.0);
    let finish = level.add_gate(GateKind::Finish, 30.0 + edits.finish_moved);
    level.script_mut::<RaceGate>(finish).size.x += edits.finish_widened;
    let door = level.add_barrier(12.0, true);
    level.add_switch(6.0, door);
    level.add_crate(27.0);
    add_wall(
        &mut level,
        dim,
        [15.0, [5.0, 11.0, 60.0][number] + edits.wall_moved],
        80.0,
    );
    for &x in &edits.crates {
        add_wall(&mut level, dim, [x, 3.5], 1.0);
    }
    level.recorder = level.add_recorder(level.player, 1, 0.5);
    let recorder = level.recorder;
    save_in(level.script_mut(recorder), folder);
    level
}

fn add_wall(world: &mut World, dim: Dim, [x, away]: [f32; 2], length: f32) -> Handle<Node> {
    match dim {
        Dim::Two => world.add_block(dim, at("Wall", vec3(x, away, 0.0)), Static, [length, 1.0]),
        Dim::Three => world.add_box(
            at("Wall", vec3(x, 1.0, away)),
            Static,
            vec3(length, 2.0, 1.0),
        ),
    }
}

fn script(level: &Level) -> &GhostMove {
    level.script(level.recorder)
}

/// Retries, and steers this hard to the finish. Returns the times of the lap and of the race.
fn race(level: &mut Level, throttle: f32) -> [f64; 2] {
    level.steer(0.0);
    level.retry();
    level.steer(throttle);
    level.run_until(|level| script(level).race_status().unwrap().phase == RacePhase::Finished);
    let status = script(level).race_status().unwrap();
    [status.lap_times[0], status.time]
}

fn live_a_career(dim: Dim, seed: u64) {
    let mut random = Rng::with_seed(seed);
    let folder = tempfile::tempdir().unwrap();
    let mut edits: [Edits; LEVELS] = Default::default();
    let mut bests = [[f64::INFINITY; 2]; LEVELS];
    let mut number = 0;
    let mut level = build(dim, number, &edits[number], folder.path());
    for turn in 0..24 {
        level.run(4.0 * TICK);
        let case = format!("{dim:?}, seed {seed}, turn {turn}");
        let shown = [script(&level).best(), script(&level).best_race()];
        let shown = shown.map(|best| best.map_or(f64::INFINITY, Ghost::duration));
        assert_eq!(shown, bests[number], "{case}");
        match random.u8(0..7) {
            0..3 => {
                let throttle = 0.6 + 0.4 * random.f32();
                let first = race(&mut level, throttle);
                level.run(random.f32());
                let second = race(&mut level, throttle);
                for kind in 0..2 {
                    assert!(
                        (first[kind] - second[kind]).abs() < 1e-3,
                        "{case}: {first:?}, {second:?}"
                    );
                    bests[number][kind] = bests[number][kind].min(first[kind]).min(second[kind]);
                }
            }
            3 => {
                level.retry();
                level.steer(1.0);
                level.run(4.0 * random.f32());
                level.save_and_load(&format!("career_{seed}"));
            }
            4 => {
                edits[number].change_a_little(&mut random);
                drop(level);
                level = build(dim, number, &edits[number], folder.path());
            }
            _ => {
                number = random.usize(..LEVELS);
                drop(level);
                level = build(dim, number, &edits[number], folder.path());
            }
        }
    }
}

#[test]
fn no_best_is_lost_or_misplaced_and_the_same_inputs_give_the_same_time() {
    for seed in 0..4 {
        live_a_career(Dim::Three, seed);
        live_a_career(Dim::Two, seed);
    }
}
