//! Hides a node in a way that is not saved.
//!
//! The engine saves only the fields that are marked as modified, and a node whose visibility was not
//! saved loads visible. The mark is private, but reflection reaches it.

use fyrox::{
    core::{reflect::Reflect, variable::VariableFlags},
    scene::base::Base,
};

/// What [`reveal`] needs to leave a node as it was.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hidden(VariableFlags);

/// `None` if the node is hidden already.
pub(crate) fn hide_unsaved(node: &mut Base) -> Option<Hidden> {
    if !node.visibility() {
        return None;
    }
    let flags = replace_flags(node, VariableFlags::NONE);
    node.set_visibility(false);
    replace_flags(node, VariableFlags::NONE);
    Some(Hidden(flags))
}

/// A visibility that the game has set meanwhile stands.
pub(crate) fn reveal(node: &mut Base, hidden: Hidden) {
    let mut flags = replace_flags(node, VariableFlags::NONE);
    if !flags.contains(VariableFlags::MODIFIED) {
        node.set_visibility(true);
        flags = hidden.0;
    }
    replace_flags(node, flags);
}

fn replace_flags(node: &mut Base, flags: VariableFlags) -> VariableFlags {
    let mut old = flags;
    node.field_mut("visibility", &mut |field| {
        let Some(field) = field else {
            return;
        };
        field.as_inheritable_variable_mut(&mut |variable| {
            if let Some(variable) = variable {
                old = variable.flags();
                variable.set_flags(flags);
            }
        });
    });
    old
}
