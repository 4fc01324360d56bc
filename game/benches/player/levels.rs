//! Ten minutes of the bot in each level, at each tick rate.

use crate::{
    bot::{play, Level, Outcome},
    cost,
    glb::read_mesh,
    rig::{Game, Kind, EVERY_CHARACTER, RATES},
    support::vec3,
    yard::build_yard,
};
use fyrox::core::algebra::Vector3;
use parry3d::shape::SharedShape;
use std::{error::Error, fs, path::Path};

const SECONDS: f32 = 600.0;
/// A route that is faster than this on average, in metres a second, is a kart's, and is left out.
const KART_SPEED: f32 = 7.0;
const HEADINGS: &str =
    "| Level | Body | Hz | Run, m | Trapped | Left the level | Deepest, cm | In a deck, cm | Highest, m |
|---|---|--:|--:|--:|--:|--:|--:|--:|";

pub fn print_yards() {
    println!("{HEADINGS}");
    for kind in EVERY_CHARACTER.into_iter().chain([Kind::Ball]) {
        for (seed, rate) in (11..).zip(RATES) {
            let mut game = Game::bare(kind, vec3(-2.0, 3.0, 0.0));
            let level = build_yard(&mut game, seed);
            let outcome = play(&mut game, kind, &level, rate, SECONDS, seed);
            print_row(&format!("Yard {seed}"), kind, rate, &outcome);
        }
    }
}

pub fn print_folder(folder: &Path) -> Result<(), Box<dyn Error>> {
    let entries = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = entries
        .filter(|it| it.extension().is_some_and(|it| it == "glb"))
        .collect();
    paths.sort();
    println!("{HEADINGS}");
    let mut costs = Vec::new();
    for path in paths {
        let Some(starts) = read_starts(&path.with_extension("csv"))? else {
            continue;
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let triangles = read_mesh(&path)?;
        let micros = cost::measure(Kind::Capsule, |game| {
            game.world.add_triangles(&triangles);
            starts.clone()
        });
        costs.push(format!("{name} {micros:.1}"));
        let points = triangles.iter().flatten();
        let corners = (0..triangles.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]);
        let vertices = points.clone().map(|it| [it.x, it.y, it.z].into());
        let mesh = SharedShape::trimesh(vertices.collect(), corners.collect())?;
        for rate in RATES {
            let mut game = Game::bare(Kind::Capsule, starts[0]);
            let level = Level {
                solids: vec![(game.world.add_triangles(&triangles), mesh.clone())],
                decks: Vec::new(),
                starts: starts.clone(),
                bottom: points.clone().map(|it| it.y).fold(f32::MAX, f32::min) - 1.0,
            };
            game.world.run(0.1);
            let outcome = play(&mut game, Kind::Capsule, &level, rate, SECONDS, rate as u64);
            print_row(&name, Kind::Capsule, rate, &outcome);
        }
    }
    println!("\nµs a tick: {}", costs.join(", "));
    Ok(())
}

/// Places along a route. `None` if it is a kart's.
fn read_starts(path: &Path) -> Result<Option<Vec<Vector3<f32>>>, Box<dyn Error>> {
    let mut places = Vec::new();
    let mut seconds = 0.0;
    for line in fs::read_to_string(path)?.lines().skip(1) {
        let cells: Result<Vec<f32>, _> = line.split(',').map(|it| it.trim().parse()).collect();
        let [time, x, y, z, ..] = cells?[..] else {
            return Err(format!("{}: {line:?} is not time,x,y,z", path.display()).into());
        };
        places.push(vec3(x, y + 0.1, z));
        seconds = time;
    }
    let metres: f32 = places.windows(2).map(|it| (it[1] - it[0]).norm()).sum();
    let starts = places.iter().step_by(places.len() / 200 + 1).copied();
    Ok((metres < KART_SPEED * seconds).then(|| starts.collect()))
}

fn print_row(name: &str, kind: Kind, rate: f32, outcome: &Outcome) {
    println!(
        "| {name} | {kind:?} | {rate} | {:.0} | {} | {} | {:.1} | {:.1} | {:.2} |",
        outcome.metres,
        outcome.traps.len(),
        outcome.exits.len(),
        outcome.deepest.0 * 100.0,
        outcome.deepest_in_deck * 100.0,
        outcome.highest.0,
    );
    if outcome.traps.len() + outcome.exits.len() > 0
        || outcome.deepest.0 > 0.05
        || outcome.highest.0 > 1.8
    {
        eprintln!("{outcome:.2?}");
    }
}
