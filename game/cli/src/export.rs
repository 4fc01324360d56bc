//! `ghost export`: a ghost becomes CSV.

use crate::failure::{tell, Failure};
use crate::input;
use crate::lap_csv::rate;
use crate::output::{protect_input, write_text};
use motionkit_core::ghost::Ghost;
use nalgebra::Vector4;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The ghost: a file, a share code or a link
    ghost: PathBuf,
    /// Rows a second
    #[arg(long, value_name = "HZ", default_value_t = 60.0, value_parser = rate)]
    rate: f64,
    /// The CSV file to write [default: standard output]
    #[arg(short, long, value_name = "CSV")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let ghost = input::load(&options.ghost)?;
    if let Some(path) = &options.output {
        protect_input(&options.ghost, path)?;
        write_text(path, |file| write_rows(&ghost, options.rate, file))?;
    } else {
        write_rows(&ghost, options.rate, out)?;
    }
    warn_of_extras(&ghost);
    Ok(())
}

fn warn_of_extras(ghost: &Ghost) {
    let extras = [
        ("splits", ghost.splits().len()),
        ("markers", ghost.markers().len()),
        ("named numbers", ghost.number_names().count()),
        ("moving parts", ghost.moving_parts().iter().count()),
    ];
    let held = extras.iter().filter(|(_, count)| *count > 0);
    let held: Vec<&str> = held.map(|(name, _)| *name).collect();
    if !held.is_empty() {
        tell(format_args!(
            "the CSV holds poses only, not the ghost's {}; `ghost info` lists those",
            held.join(" or ")
        ));
    }
}

fn write_rows(ghost: &Ghost, rate: f64, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "time,x,y,z,qx,qy,qz,qw")?;
    // A duration that was rounded down must not lose its last row.
    let last_row = ((ghost.duration() + 5e-6) * rate) as u64;
    let mut previous = Vector4::w();
    for row in 0..=last_row {
        let time = row as f64 / rate;
        let pose = ghost.pose_at(time);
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
