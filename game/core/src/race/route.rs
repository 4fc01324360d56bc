//! Whether a recorded route goes through today's gates.

use super::gate::{Crossing, GateState, Role};
use crate::ghost::Ghost;
use nalgebra::Vector3;

/// Metres by which a start or a finish may have moved along the route.
const NUDGE: f32 = 2.0;
/// Metres added to each side of a gate, for a nudge and for the recording's own error.
const MARGIN: f32 = 1.0;
/// Metres from its first place within which a gate that travels may have been met.
const ROAMING: f32 = 30.0;
/// Metres a second backwards that are only the recording's error, in a racer that starts from rest.
const DRIFT: f32 = 0.1;
const SAMPLE_SECONDS: f64 = 0.05;
const MOST_SAMPLES: f64 = 100_000.0;

/// Whether `lap` runs from a start to a finish through every checkpoint, and was timed at no others.
pub(super) fn drove_lap(lap: &Ghost, gates: &[GateState]) -> bool {
    let checkpoints = gates.iter().filter(|gate| gate.role.is_checkpoint());
    lap.splits().len() == checkpoints.count()
        && is_at(lap, 0.0, Role::Start, gates)
        && is_at(lap, lap.duration(), Role::Finish, gates)
        && (!is_exact(lap) || passes_checkpoints(&points(lap, 0.0, lap.duration()), gates))
}

/// Whether each lap of `race` does so. With a standing start it begins some way before the line.
pub(super) fn drove_race(race: &Ghost, is_standing: bool, gates: &[GateState]) -> bool {
    if !is_at(race, race.duration(), Role::Finish, gates) {
        return false;
    }
    if !is_standing && !is_at(race, 0.0, Role::Start, gates) {
        return false;
    }
    let lap_starts = [0.0].iter().chain(race.splits());
    let mut laps = lap_starts.zip(race.splits());
    !is_exact(race)
        || laps.all(|(&start, &end)| {
            let route = points(race, start, end);
            let mut starts = gates.iter().filter(|gate| gate.role.begins_a_lap());
            starts.any(|gate| first_crossing(&route, gate).is_some())
                && passes_checkpoints(&route, gates)
        })
}

/// With its keys a cycle apart, only a route's ends are sure to be where the racer was.
pub(super) fn is_exact(route: &Ghost) -> bool {
    (f32::MIN_POSITIVE..MARGIN).contains(&route.position_tolerance())
}

/// Whether the route is going through a start, or a finish, at `time`. A course may have several.
pub(super) fn is_at(route: &Ghost, time: f64, role: Role, gates: &[GateState]) -> bool {
    let serves = |gate: &&GateState| gate.role == role || gate.role == Role::StartFinish;
    gates.iter().filter(serves).any(|gate| {
        let place = gate.local(route.position_at(time));
        if gate.moves {
            return place.norm() <= ROAMING;
        }
        let half = (gate.size / 2.0).add_scalar(MARGIN);
        let way_through = gate.opening.rotation * Vector3::z();
        place.x.abs() <= half.x
            && place.y.abs() <= half.y
            && place.z.abs() <= NUDGE
            && route.velocity_at(time).dot(&way_through) > -DRIFT
    })
}

/// A lap begins and ends on a line, so its route is drawn out a little at both ends.
fn points(route: &Ghost, start: f64, end: f64) -> Vec<Vector3<f32>> {
    let beyond = |time: f64, metres: f32| {
        let direction = route.velocity_at(time).try_normalize(1e-6);
        route.position_at(time) + direction.unwrap_or_default() * metres
    };
    let steps = ((end - start) / SAMPLE_SECONDS)
        .ceil()
        .clamp(1.0, MOST_SAMPLES);
    let times = (0..=steps as u32).map(|step| start + (end - start) * f64::from(step) / steps);
    let mut points = vec![beyond(start, -NUDGE)];
    points.extend(times.map(|time| route.position_at(time)));
    points.push(beyond(end, NUDGE));
    points
}

/// In their order. Checkpoints that share a number may come in any order.
fn passes_checkpoints(route: &[Vector3<f32>], gates: &[GateState]) -> bool {
    let mut checkpoints: Vec<&GateState> = gates.iter().collect();
    checkpoints.retain(|gate| gate.role.is_checkpoint());
    checkpoints.sort_by_key(|gate| gate.role);
    let mut rest = route;
    for group in checkpoints.chunk_by(|a, b| a.role == b.role) {
        let last_step = group.iter().try_fold(0, |latest: usize, gate| {
            Some(latest.max(first_crossing(rest, gate)?))
        });
        match last_step {
            Some(step) => rest = &rest[step..],
            None => return false,
        }
    }
    true
}

/// The first step that goes forwards through the gate. One that travels may have been met anywhere.
fn first_crossing(route: &[Vector3<f32>], gate: &GateState) -> Option<usize> {
    if gate.moves {
        return Some(0);
    }
    let size = gate.size.add_scalar(2.0 * MARGIN);
    route.windows(2).position(|step| {
        let crossing = Crossing::find(gate.local(step[0]), gate.local(step[1]), size);
        crossing.is_some_and(|it| it.forwards)
    })
}
