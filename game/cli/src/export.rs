//! `ghost export`: a ghost becomes CSV.

use crate::failure::{protect_input, Failure};
use motionkit_core::ghost::{self, Ghost, Replay};
use nalgebra::Vector4;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The ghost file
    ghost: PathBuf,
    /// Rows a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, value_parser = rate)]
    rate: f64,
    /// The CSV file to write [default: standard output]
    #[arg(short, long, value_name = "CSV")]
    output: Option<PathBuf>,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text
        .parse()
        .ok()
        .filter(|rate| *rate > 0.0 && *rate <= 50_000.0);
    rate.ok_or("give a positive number of rows a second, up to 50000")
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let ghost = ghost::load(&options.ghost)?;
    let Some(path) = &options.output else {
        return Ok(write_rows(&ghost, options.rate, out)?);
    };
    protect_input(&options.ghost, path)?;
    let written = File::create(path)
        .and_then(|file| write_rows(&ghost, options.rate, &mut BufWriter::new(file)));
    written.map_err(|error| Failure::of_file(path, error))
}

fn write_rows(ghost: &Ghost, rate: f64, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "time,x,y,z,qx,qy,qz,qw")?;
    // A duration that was rounded down must not lose its last row.
    let last_row = ((ghost.duration() + 5e-6) * rate) as u64;
    let (mut replay, mut previous) = (Replay::new(ghost.clone()), Vector4::w());
    for row in 0..=last_row {
        let time = row as f64 / rate;
        let pose = replay.pose_at(time);
        // q and -q are one rotation, but tools that blend the columns need them unbroken.
        let rotation = pose.rotation.coords;
        previous = rotation * rotation.dot(&previous).signum();
        write!(out, "{time:.6}")?;
        for value in pose.translation.vector.iter().chain(&previous) {
            // Adding zero turns -0 into 0.
            write!(out, ",{:.7}", value + 0.0)?;
        }
        writeln!(out)?;
    }
    out.flush()
}
