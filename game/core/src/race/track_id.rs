//! The id of a course that was given none.

use super::gate::{GateState, Role};

/// FNV-1a of a gate's role and place in decimetres. Saved laps are filed under it: never change it.
pub(super) fn fingerprint(gate: &GateState) -> u64 {
    let role = match gate.role {
        Role::Checkpoint(order) => i64::from(order),
        Role::Start => -1,
        Role::Finish => -2,
        Role::StartFinish => -3,
    };
    let place = gate.opening.translation.vector;
    let decimetres = place.iter().map(|metres| (metres * 10.0).round() as i64);
    let bytes = decimetres.chain([role]).flat_map(i64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A sum, so that the order of the nodes in the scene does not matter.
pub(super) fn layout_id(fingerprints: impl Iterator<Item = u64>) -> String {
    format!(
        "gates-{:08x}",
        fingerprints.fold(0, u64::wrapping_add) >> 32
    )
}
