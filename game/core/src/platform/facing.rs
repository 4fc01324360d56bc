//! Rotations that face along a path, fixed in advance so that they depend on the place alone.

use super::{path::Path, plan::Plan};
use nalgebra::{Matrix3, Rotation3, UnitQuaternion, Vector3};
use std::f32::consts::PI;

type Rotation = UnitQuaternion<f32>;

/// A direction whose level part is shorter than this has no heading.
const VERTICAL: f32 = 1e-3;
/// A heading that reverses while the path is this steep means that it went over the top.
const STEEP: f32 = 0.98;

/// Rotations at increasing distances along a path.
#[derive(Clone, Debug, Default)]
pub(super) struct PathRotations(Vec<(f64, Rotation)>);

impl PathRotations {
    pub fn new(plan: &Plan, path: &Path, upright: bool, corner: f32) -> Self {
        let mut directions: Vec<(f64, Vector3<f32>)> = Vec::new();
        for piece in &path.pieces {
            let Some([leaving, arriving]) = piece.directions() else {
                continue;
            };
            let end = piece.start + piece.length;
            let margin = if plan.smooth {
                0.0
            } else {
                f64::from(corner).min(piece.length / 2.0)
            };
            directions.push((piece.start + margin, leaving));
            directions.push((end - margin, arriving));
        }
        let mut keys = if plan.planar {
            turn_in_plane(&directions, upright)
        } else {
            turn_in_space(&directions, upright, plan.looped, path.length())
        };
        if plan.looped && !keys.is_empty() {
            let first = keys[0];
            let last = keys[keys.len() - 1];
            keys.insert(0, (last.0 - path.length(), last.1));
            keys.push((first.0 + path.length(), first.1));
        }
        Self(keys)
    }

    /// `None` on a path that goes nowhere.
    pub fn at(&self, distance: f64) -> Option<Rotation> {
        let after = self.0.partition_point(|key| key.0 <= distance);
        let (start, from) = *self.0.get(after.saturating_sub(1))?;
        Some(match self.0.get(after) {
            Some((end, to)) if after > 0 => {
                slerp(&from, to, ((distance - start) / (end - start)) as f32)
            }
            _ => from,
        })
    }
}

/// Interpolates between two rotations by the shorter way, at an even rate.
pub(super) fn slerp(from: &Rotation, to: &Rotation, share: f32) -> Rotation {
    if from == to {
        return *from;
    }
    // nalgebra's slerp loses most of its digits on small angles.
    let turn = super::motion::rotation_vector(&(from.inverse() * to));
    from * super::motion::from_rotation_vector(turn * share)
}

fn turn_in_plane(directions: &[(f64, Vector3<f32>)], upright: bool) -> Vec<(f64, Rotation)> {
    let facing = |&(distance, direction): &(f64, Vector3<f32>)| {
        let angle = direction.y.atan2(direction.x);
        (
            distance,
            Rotation::from_axis_angle(&Vector3::z_axis(), angle),
        )
    };
    // In 2D, any turn at all is a tilt.
    directions.iter().filter(|_| !upright).map(facing).collect()
}

fn turn_in_space(
    directions: &[(f64, Vector3<f32>)],
    upright: bool,
    looped: bool,
    length: f64,
) -> Vec<(f64, Rotation)> {
    let level_side =
        |direction: &Vector3<f32>| Vector3::y().cross(direction).try_normalize(VERTICAL);
    let mut sides = directions.iter().filter_map(|key| level_side(&key.1));
    let mut side = sides.next().unwrap_or_else(Vector3::x);
    let mut inverted = false;
    let mut was_steep = false;
    let mut facing = |&(distance, direction): &(f64, Vector3<f32>)| {
        let steep = direction.y.abs() > STEEP;
        if let Some(level) = level_side(&direction) {
            if !upright && (steep || was_steep) {
                inverted = level.dot(&side) < 0.0;
            }
            side = if inverted { -level } else { level };
        }
        was_steep = steep;
        let forward = if upright {
            side.cross(&Vector3::y())
        } else {
            direction
        };
        let up = forward.cross(&side).normalize();
        let axes = Matrix3::from_columns(&[up.cross(&forward), up, forward]);
        let rotation = Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes));
        (distance, Rotation::new_normalize(rotation.into_inner()))
    };
    let mut keys: Vec<(f64, Rotation)> = directions.iter().map(&mut facing).collect();
    // A loop that goes over the top once would come home upside down, so it rolls on the way.
    if let Some(first) = directions.first().filter(|_| looped) {
        let again = facing(first).1;
        if (again * Vector3::x()).dot(&(keys[0].1 * Vector3::x())) < -0.9 && !upright {
            for (distance, rotation) in &mut keys {
                let roll = PI * (*distance / length) as f32;
                *rotation *= Rotation::from_axis_angle(&Vector3::z_axis(), roll);
            }
        }
    }
    keys
}
