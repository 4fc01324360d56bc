//! Lets a character controller tell riders what it stands on.

use fyrox::{core::pool::Handle, scene::node::Node};

/// A component of a script whose body may be clear of its ground, as it is while it takes a step.
/// It holds the body that the coming physics step ends on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Foothold(pub Option<Handle<Node>>);

pub(crate) fn foothold(body: &Node) -> Option<Handle<Node>> {
    body.try_get_script_component::<Foothold>()?.0
}

/// Whether a character controller moves `body`.
pub(crate) fn has_controller(body: &Node) -> bool {
    body.try_get_script_component::<Foothold>().is_some()
}
