//! Tells a moving part of the level from the bodies that ride on it.

use fyrox::scene::node::Node;

/// A component of each script that moves its node and carries riders. Unlike a registration, it
/// holds in the editor too, and before the script starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CarrierMarker;

/// False for the node of the running script, which the engine takes out while it runs.
pub(crate) fn is_carrier(node: &Node) -> bool {
    node.try_get_script_component::<CarrierMarker>().is_some()
}
