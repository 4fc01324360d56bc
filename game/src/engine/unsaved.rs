//! Keeps a script out of saved games.
//!
//! The engine saves a slot for every script, and loads one with the nil id as an empty slot. Even
//! that does harm: a node inherits its scripts' fields from a prefab only if it has as many slots.

use fyrox::core::visitor::{field::FieldKind, prelude::*};
use std::mem::{forget, swap};

/// Call from the `visit` of a script that has the nil id, while it is written. It shortens the
/// saved list of scripts by this slot. If another follows, the game has changed the list anyway,
/// and the empty slot stays.
pub(crate) fn omit_script_slot(visitor: &mut Visitor) -> VisitResult {
    // The regions are Scripts, then ItemN, then ScriptData.
    leave_region(visitor)?;
    let slot = visitor.current_region().unwrap_or_default().to_owned();
    leave_region(visitor)?;
    if let Some(FieldKind::U32(length)) = visitor.find_field("Length").map(|it| &mut it.kind) {
        let last = length.saturating_sub(1);
        if slot == format!("Item{last}") {
            *length = last;
        }
    }
    // The callers will each leave a region, so there must be as many as they entered.
    for name in [format!("Unused{slot}"), "Unused".to_owned()] {
        forget(visitor.enter_region(&name)?);
    }
    Ok(())
}

/// Only dropping a region's guard leaves it, so the visitor is lent to a guard of our own.
fn leave_region(visitor: &mut Visitor) -> VisitResult {
    let mut holder = Visitor::new();
    let mut guard = holder.enter_region("Holder")?;
    swap(&mut *guard, visitor);
    drop(guard);
    swap(&mut holder, visitor);
    Ok(())
}
