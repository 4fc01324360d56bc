//! What a player costs, how it fares on real ground, and how smoothly it animates.
//!
//! `scripts/bench player [cost] [yards] [FOLDER] [MODEL]`, where each level of the folder is a
//! `NAME.glb` with a `NAME.csv` of `time,x,y,z` at floor level.

#[path = "../../tests/player/bot.rs"]
mod bot;
#[path = "../shared/glb.rs"]
mod glb;
#[allow(dead_code)]
#[path = "../../tests/player/rig.rs"]
mod rig;

#[path = "../../tests/player/yard.rs"]
mod yard;

mod cost;
mod levels;
mod limbs;

use motionkit_test_support as support;
use std::{error::Error, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    arguments.retain(|text| text != "--bench");
    if arguments.is_empty() {
        arguments = vec!["cost".into(), "yards".into()];
    }
    for argument in &arguments {
        let path = Path::new(argument);
        match argument.as_str() {
            "cost" => cost::print(),
            "yards" => levels::print_yards(),
            _ if path.is_dir() => levels::print_folder(path)?,
            _ if path.is_file() => limbs::print(path)?,
            _ => return Err(format!("{argument} is not cost, yards, a folder or a model").into()),
        }
        println!();
    }
    Ok(())
}
