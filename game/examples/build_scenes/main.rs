//! Writes first drafts of the scenes in `data`, from the project's top folder:
//!
//! `cargo run -p motionkit --example build_scenes -- NAME...`
//!
//! The saved scenes are the originals, and people edit them: this overwrites such edits.

mod camera_2d;
mod camera_course;
mod camera_rooms;
mod ghost;
mod kit;
mod minimal;
mod platforms;
mod race;
mod robot;
mod side_on;
mod sprint;
mod time_trial;

use fyrox::{core::visitor::Visitor, engine::executor::Executor, scene::Scene};
use std::{error::Error, process::ExitCode};

type Builder = fn() -> Scene;

const SCENES: &[(&str, Builder)] = &[
    ("camera_2d", camera_2d::build),
    ("camera_course", camera_course::build),
    ("camera_rooms", camera_rooms::build),
    ("ghost", ghost::build),
    ("minimal", minimal::build),
    ("platforms", platforms::build),
    ("robot", robot::build),
    ("scene", time_trial::build),
    ("side_on", side_on::build),
    ("sprint", sprint::build),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let known: Vec<&str> = SCENES.iter().map(|(name, _)| *name).collect();
    if names.is_empty() || names.iter().any(|name| !known.contains(&name.as_str())) {
        eprintln!("Name the scenes to overwrite: {}", known.join(", "));
        return Ok(ExitCode::from(2));
    }
    for (name, build) in SCENES {
        if names.iter().any(|wanted| wanted == name) {
            let mut visitor = Visitor::new();
            build().save("Scene", &mut visitor)?;
            visitor.save_ascii_to_file(format!("data/{name}.rgs"))?;
        }
    }
    // Gives each new scene its .meta file.
    Executor::new(None)
        .resource_manager
        .update_or_load_registry();
    Ok(ExitCode::SUCCESS)
}
