//! A hundred animated ghosts, against a hundred models that the engine animates.

use crate::{
    figure::{Figure, ModelFile},
    shared::median,
    support::{at, World, TICK},
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::node::Node,
};
use motionkit::{
    ghost::{Ghost, GhostCommand, GhostFile},
    GhostMove,
};
use std::time::Instant;

const CROWD: usize = 100;
/// Enough to pass through four clips.
const ROUNDS: usize = 58;
/// A script reviews its settings once in this many.
const TICKS_PER_ROUND: usize = 15;

/// The median milliseconds of the ghosts' tick, and its median ratio to that of models that travel
/// and of models that stay on the spot, in neighbouring rounds.
pub fn measure(file: &ModelFile, ghost: &Ghost) -> [f64; 3] {
    let (mut ghosts, mut script) = (World::new(), GhostMove::default());
    // Each entry is decoded on its own, so no two ghosts share memory.
    motionkit_core::ghost::save("crowd.ghost".as_ref(), ghost).unwrap();
    *script.ghosts.files = vec![GhostFile::new("crowd.ghost"); CROWD];
    let original = Figure::add(
        &mut ghosts,
        file,
        at("Runner", Vector3::zeros()).with_script(script),
    );
    original.stop(&mut ghosts);
    ghosts.step(TICK);
    ghosts.send(original.root, GhostCommand::Play);
    ghosts.step(TICK);
    assert_eq!(
        ghosts
            .script::<GhostMove>(original.root)
            .ghost_nodes()
            .count(),
        CROWD
    );

    let crowd = || {
        let mut world = World::new();
        let add = |index: usize| {
            let figure = Figure::add(&mut world, file, at("Model", Vector3::zeros()));
            figure.play(&mut world, index, 1.0);
            figure.root
        };
        let roots: Vec<_> = (0..CROWD).map(add).collect();
        (world, roots)
    };
    let ((mut travelling, roots), (mut standing, _)) = (crowd(), crowd());

    // The baseline's roots are written as a ghost's is, with nothing to work out.
    let round = |world: &mut World, moved: &[Handle<Node>], round: usize| {
        let began = Instant::now();
        for tick in round * TICKS_PER_ROUND..(round + 1) * TICKS_PER_ROUND {
            let time = tick as f32 * TICK;
            let rotation = UnitQuaternion::new(Vector3::y() * time);
            for &root in moved {
                let transform = world.graph_mut()[root].local_transform_mut();
                transform
                    .set_position(Vector3::x() * time)
                    .set_rotation(rotation);
            }
            world.step(TICK);
        }
        began.elapsed().as_secs_f64() * 1e3 / TICKS_PER_ROUND as f64
    };
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|index| {
            [
                round(&mut ghosts, &[], index),
                round(&mut travelling, &roots, index),
                round(&mut standing, &[], index),
            ]
        })
        .collect();
    let median_of = |pick: fn(&[f64; 3]) -> f64| median(rounds.iter().map(pick).collect());
    [
        median_of(|r| r[0]),
        median_of(|r| r[0] / r[1]),
        median_of(|r| r[0] / r[2]),
    ]
}
