//! Ghosts and trails live only while their script keeps them alive.
//!
//! Each tick the script gives them just enough lifetime to outlast it, and the engine deletes them
//! when that runs out. So they go when the script is removed or disabled or its node is deleted,
//! and those in a scene that was saved in mid-game go on the first tick after loading.

use fyrox::scene::node::Node;

/// Lets `node` outlast a tick of `dt`, with a margin for rounding.
pub(crate) fn keep_alive(node: &mut Node, dt: f32) {
    node.set_lifetime(Some(dt * 1.001 + 1e-6));
}
