//! The id of a course that was given none. It labels laps and names their files. Equal ids mean equal
//! gates, and different ids mean nothing: a lap is then judged by its route.

use super::gate::{GateState, Role};
use const_fnv1a_hash::fnv1a_hash_64;

/// Whether an id was made from gates, by this release or an earlier one.
pub fn is_automatic_id(id: &str) -> bool {
    let digits = id.strip_prefix("course-").or(id.strip_prefix("gates-"));
    digits.is_some_and(|digits| digits.len() == 8 && u32::from_str_radix(digits, 16).is_ok())
}

/// From each gate's role, place, direction and size. Only the sequence of the checkpoints' numbers
/// matters, and not the order of `gates`.
pub(super) fn course_id(gates: &[GateState]) -> String {
    let mut roles: Vec<Role> = gates.iter().map(|gate| gate.role).collect();
    roles.sort();
    roles.dedup();
    let fingerprints = gates.iter().map(|gate| {
        let role = match gate.role {
            Role::Checkpoint(_) => roles.partition_point(|role| *role < gate.role) as i64,
            other => role_number(other),
        };
        let lengths = gate.opening.translation.vector.iter().chain(&gate.size);
        // Steps of 0.07 leave the usual angles, such as 30 degrees, clear of a rounding boundary.
        let turn = gate.opening.rotation.to_rotation_matrix().into_inner();
        let way = turn.column(2).map(|part| (part / 0.07).round() as i64);
        let across = turn
            .column(0)
            .map(|part| (part.abs() / 0.07).round() as i64);
        let axes = way.iter().chain(&across).copied();
        let fingerprint = hash(lengths.map(decimetres).chain(axes).chain([role]));
        // Hashed again, or two gates that swap roles could leave the sum as it was.
        hash([fingerprint.rotate_left(32) as i64].into_iter())
    });
    format!("course-{:08x}", sum(fingerprints))
}

/// The label on the first release's recordings, from each gate's role and place.
pub(super) fn first_release_id(gates: &[GateState]) -> String {
    let fingerprints = gates.iter().map(|gate| {
        let place = gate.opening.translation.vector;
        hash(place.iter().map(decimetres).chain([role_number(gate.role)]))
    });
    format!("gates-{:08x}", sum(fingerprints))
}

fn role_number(role: Role) -> i64 {
    match role {
        Role::Checkpoint(order) => i64::from(order),
        Role::Start => -1,
        Role::Finish => -2,
        Role::StartFinish => -3,
    }
}

fn decimetres(metres: &f32) -> i64 {
    (metres * 10.0).round() as i64
}

fn sum(fingerprints: impl Iterator<Item = u64>) -> u64 {
    fingerprints.fold(0, u64::wrapping_add) >> 32
}

fn hash(numbers: impl Iterator<Item = i64>) -> u64 {
    let bytes: Vec<u8> = numbers.flat_map(i64::to_le_bytes).collect();
    fnv1a_hash_64(&bytes, None)
}
