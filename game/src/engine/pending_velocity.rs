//! Tells a velocity that a game has written from one that physics has. The engine's flag for this
//! is private, but reflection reaches it.

use fyrox::{
    core::{reflect::Reflect, variable::VariableFlags},
    scene::node::Node,
};

/// Whether a 2D or 3D body's velocity has been set since the last physics step.
pub(crate) fn is_velocity_pending(body: &Node) -> bool {
    let mut is_pending = false;
    body.field("lin_vel", &mut |field| {
        let Some(field) = field else {
            return;
        };
        field.as_inheritable_variable(&mut |variable| {
            is_pending = variable.is_some_and(|it| it.flags().contains(VariableFlags::NEED_SYNC));
        });
    });
    is_pending
}
