//! Lets a field's default change without changing saved scenes.
//!
//! The engine saves nothing for an unmodified field. If no prefab then gives it a value, it loads
//! as today's default, and not as the value that it had.

use fyrox::core::{variable::InheritableVariable, visitor::prelude::*};

/// Call just before `field` is visited. An unmodified value is saved under `name`, beside the
/// field's group. A file without `name` is from when the default was `old_default`.
pub(crate) fn visit_fallback<T: Visit + Copy>(
    field: &mut InheritableVariable<T>,
    name: &str,
    old_default: T,
    visitor: &mut Visitor,
) {
    if visitor.is_reading() {
        let mut fallback = old_default;
        let _ = fallback.visit(name, visitor);
        field.set_value_silent(fallback);
    } else if !field.is_modified() {
        let _ = field.get_value_mut_silent().visit(name, visitor);
    }
}
