//! Lists the scenes in `data`, and asks which to play.

use std::{
    fs,
    io::{stdin, stdout, IsTerminal, Write},
    path::PathBuf,
};

/// Any other scene in the folder is listed after these.
const SAMPLES: &[(&str, &str)] = &[
    (
        "scene",
        "The demo: a marble races a ghost, by ferry, call lift and door",
    ),
    ("side_on", "The same kind of race in 2D"),
    (
        "kart",
        "A kart race: three laps, a jump and a sliding bridge",
    ),
    ("sprint", "The shortest race: one straight"),
    ("platforms", "One of each kind of platform"),
    ("camera_course", "Walls, posts and a tunnel for the camera"),
    ("ghost", "A circuit, for laps against your own ghost"),
    (
        "robot",
        "A jointed figure, whose ghost runs and jumps as it did",
    ),
    ("camera_rooms", "Rooms, each with a shot of its own"),
    ("camera_2d", "A side-scroller whose view keeps to each room"),
    ("minimal", "The three main scripts and no player"),
];

fn path(name: &str) -> PathBuf {
    PathBuf::from(format!("data/{name}.rgs"))
}

/// Prints the list, and reads a number or a name. `None` if the answer is empty.
pub fn choose() -> Result<Option<PathBuf>, String> {
    let samples = list()?;
    for (index, (name, about)) in samples.iter().enumerate() {
        println!("{:2}  {name:14} {about}", index + 1);
    }
    if stdin().is_terminal() {
        print!("Play which? ");
        stdout().flush().map_err(|error| error.to_string())?;
    }
    let answer = stdin().lines().next().and_then(Result::ok);
    let Some(answer) = answer.as_deref().map(str::trim).filter(|it| !it.is_empty()) else {
        return Ok(None);
    };
    let mut numbered = samples.iter().zip(1..);
    match numbered.find(|((name, _), number)| name == answer || answer.parse() == Ok(*number)) {
        Some(((name, _), _)) => Ok(Some(path(name))),
        None => Err(format!(
            "there is no sample {answer}. Give a number or a name from the list."
        )),
    }
}

fn list() -> Result<Vec<(String, &'static str)>, String> {
    let files = fs::read_dir("data").map_err(|error| {
        format!("the `data` folder cannot be read. Run this from the project's top folder.\nCause: {error}")
    })?;
    let names = files
        .flatten()
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".rgs")?.to_owned()));
    let place = |name: &str| SAMPLES.iter().position(|(known, _)| *known == name);
    let mut names: Vec<_> = names
        .map(|name| (place(&name).unwrap_or(usize::MAX), name))
        .collect();
    names.sort();
    let about = |place: usize| SAMPLES.get(place).map_or("", |sample| sample.1);
    Ok(names
        .into_iter()
        .map(|(place, name)| (name, about(place)))
        .collect())
}
