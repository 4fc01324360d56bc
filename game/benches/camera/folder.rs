//! Reads a folder of levels: `NAME.glb` is a mesh, and `NAME.csv` a route through it.

use crate::{
    course::Course,
    glb::read_mesh,
    support::{vec3, TICK},
};
use fyrox::core::algebra::{Quaternion, UnitQuaternion, Vector3};
use motionkit_core::Pose;
use std::{error::Error, fs, path::Path};

const MOST_SECONDS: f32 = 120.0;
/// A route that is faster than this on average, in metres a second, is a kart's.
const KART_SPEED: f32 = 7.0;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Each level's name and courses.
pub fn read(folder: &Path) -> Outcome<Vec<(String, Vec<Course>)>> {
    let mut levels = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_none_or(|it| it != "glb") {
            continue;
        }
        let csv = path.with_extension("csv");
        let triangles = read_mesh(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let route = read_route(&csv).map_err(|error| format!("{}: {error}", csv.display()))?;
        let step = |pair: &[Pose]| (pair[1].translation.vector - pair[0].translation.vector).norm();
        let speed = route.windows(2).map(step).sum::<f32>() / (route.len() as f32 * TICK);
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        levels.push((name, Course::in_mesh(triangles, &route, speed > KART_SPEED)));
    }
    if levels.is_empty() {
        return Err("it holds no .glb file".into());
    }
    levels.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(levels)
}

/// The pose at each tick, along a cubic through the rows.
fn read_route(path: &Path) -> Outcome<Vec<Pose>> {
    let mut rows: Vec<(f32, Vector3<f32>, UnitQuaternion<f32>)> = Vec::new();
    for line in fs::read_to_string(path)?.lines().skip(1) {
        let cells: Vec<f32> = line
            .split(',')
            .map(|it| it.trim().parse())
            .collect::<Result<_, _>>()?;
        let (&[time, x, y, z, qx, qy, qz, qw], true) =
            (&cells[..], cells.iter().all(|it| it.is_finite()))
        else {
            return Err(format!("{line:?} is not time,x,y,z,qx,qy,qz,qw").into());
        };
        if rows.last().is_none_or(|last| time > last.0) {
            let rotation = UnitQuaternion::new_normalize(Quaternion::new(qw, qx, qy, qz));
            rows.push((time, vec3(x, y, z), rotation));
        }
    }
    let seconds = rows
        .last()
        .map_or(0.0, |last| last.0 - rows[0].0)
        .min(MOST_SECONDS);
    if seconds < 2.0 {
        return Err("the route is shorter than two seconds".into());
    }
    let velocity = |index: usize| {
        let before = rows[index.saturating_sub(1)];
        let after = rows[(index + 1).min(rows.len() - 1)];
        (after.1 - before.1) / (after.0 - before.0)
    };
    let pose = |tick: usize| {
        let time = rows[0].0 + tick as f32 * TICK;
        let next = rows
            .partition_point(|row| row.0 <= time)
            .min(rows.len() - 1);
        let (start, from, first) = rows[next - 1];
        let (end, to, last) = rows[next];
        let span = end - start;
        let share = (time - start) / (end - start);
        let bend = velocity(next - 1) * (1.0 - share) - velocity(next) * share;
        let position = from.lerp(&to, share * share * (3.0 - 2.0 * share))
            + bend * (span * share * (1.0 - share));
        Pose::from_parts(position.into(), first.slerp(&last, share))
    };
    Ok((0..(seconds / TICK) as usize).map(pose).collect())
}
