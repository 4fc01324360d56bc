//! The first release gave some different courses one id, so a lap filed under it is checked.

use super::gate::{Crossing, GateState, Role};
use crate::ghost::Ghost;

const SAMPLE_SECONDS: f64 = 0.05;
const MOST_SAMPLES: f64 = 100_000.0;
/// Metres added to each side of a gate, for the recording's own error.
const MARGIN: f32 = 1.0;

/// Whether `lap` went through these gates, the right way, and was timed at no others.
pub(super) fn drove(lap: &Ghost, gates: &[GateState]) -> bool {
    let is_checkpoint = |gate: &&GateState| matches!(gate.role, Role::Checkpoint(_));
    let (timed, due) = (
        lap.splits().len(),
        gates.iter().filter(is_checkpoint).count(),
    );
    // With its keys a cycle apart, only its ends are sure to be where the racer was.
    let is_exact = (f32::MIN_POSITIVE..MARGIN).contains(&lap.position_tolerance());
    if timed > due || !is_exact {
        return timed == due;
    }
    // A lap begins and ends on a line, so its route is drawn out a little at both ends.
    let duration = lap.duration();
    let beyond = |time: f64, seconds: f32| lap.position_at(time) + lap.velocity_at(time) * seconds;
    let count = (duration / SAMPLE_SECONDS).ceil().clamp(1.0, MOST_SAMPLES);
    let mut route = vec![beyond(0.0, -1.0)];
    route.extend((0..=count as u32).map(|at| lap.position_at(duration * f64::from(at) / count)));
    route.push(beyond(duration, 1.0));
    let is_passed = |gate: &GateState| {
        let size = gate.size.add_scalar(2.0 * MARGIN);
        let crossing = |step: &[_]| Crossing::find(gate.local(step[0]), gate.local(step[1]), size);
        gate.moves || route.windows(2).filter_map(crossing).any(|it| it.forwards)
    };
    // A course may have several starts or finishes, of which a lap needs one.
    let passes = |role: Role| {
        let serves = |gate: &&GateState| [role, Role::StartFinish].contains(&gate.role);
        gates.iter().filter(serves).any(is_passed)
    };
    passes(Role::Start) && passes(Role::Finish) && gates.iter().filter(is_checkpoint).all(is_passed)
}
