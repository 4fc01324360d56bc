//! What the ghost of an animated model costs, and how close it stays.
//!
//! `scripts/bench ghost_parts MODEL [CLIP,CLIP,...] [MODEL [CLIPS]]...`

#[path = "../shared/mod.rs"]
mod shared;

mod crowd;
mod figure;
mod run;

use figure::ModelFile;
use motionkit_test_support as support;
use std::{path::Path, process::ExitCode};

fn main() -> ExitCode {
    let mut files: Vec<ModelFile> = Vec::new();
    for argument in std::env::args().skip(1).filter(|text| text != "--bench") {
        match (Path::new(&argument).is_file(), files.last_mut()) {
            (true, _) => files.push(ModelFile::copy_in(argument.as_ref())),
            (false, Some(file)) => file.clips = argument.split(',').map(str::to_owned).collect(),
            (false, None) => break,
        }
    }
    if files.is_empty() {
        eprintln!(
            "Name .glb or .fbx files, each followed by its clips if you like: Hero.glb Run,Idle"
        );
        return ExitCode::from(2);
    }
    let columns: Vec<_> = files.iter().map(measure).collect();
    for (row, (label, _)) in columns[0].iter().enumerate() {
        let cells: Vec<&str> = columns.iter().map(|column| &*column[row].1).collect();
        println!("| {label} | {} |", cells.join(" | "));
        if row == 0 {
            println!("|---{}|", "|--:".repeat(cells.len()));
        }
    }
    ExitCode::SUCCESS
}

/// The label and the value of each row.
fn measure(file: &ModelFile) -> Vec<(&'static str, String)> {
    let [animated, rigid] = run::measure(file, true);
    let still = run::measure(file, false);
    let [ghosts, travelling, standing] = crowd::measure(file, &animated.ghost);
    let nodes = animated
        .ghost
        .moving_parts()
        .map_or(0, |parts| parts.parts().len());
    let bytes = |outcome: &run::Outcome| outcome.ghost.to_bytes().len();
    let micros = |seconds: f64| format!("{:.0}", seconds * 1e6);
    vec![
        ("Model", file.name.clone()),
        ("Nodes recorded", nodes.to_string()),
        ("Bytes a minute", bytes(&animated).to_string()),
        ("Worst joint, cm", format!("{:.2}", animated.error * 100.0)),
        ("Root alone: bytes a minute", bytes(&rigid).to_string()),
        (
            "Root alone: worst joint, cm",
            format!("{:.0}", rigid.error * 100.0),
        ),
        ("Recording: mean tick, µs", micros(animated.mean_tick)),
        ("Recording: 99th percentile, µs", micros(animated.slow_tick)),
        ("Starting, µs", micros(animated.start)),
        ("Finishing, µs", micros(animated.finish)),
        ("Sending the ghost out, µs", micros(animated.launch)),
        (
            "No clip: bytes a minute, parts on and off",
            still.each_ref().map(|it| bytes(it).to_string()).join(", "),
        ),
        (
            "No clip: mean tick, µs, parts on and off",
            still.each_ref().map(|it| micros(it.mean_tick)).join(", "),
        ),
        ("100 ghosts, ms a tick", format!("{ghosts:.2}")),
        (
            "Ratio to 100 `AnimationPlayer`s that travel",
            format!("{travelling:.2}"),
        ),
        (
            "Ratio to 100 that stay on the spot",
            format!("{standing:.2}"),
        ),
    ]
}
