//! What a gate tells the racers.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

/// Sent by each gate as it starts, so that nobody has to search the scene for new ones.
#[derive(Debug)]
pub(crate) struct GateAdded(pub Handle<Node>);

impl ScriptMessagePayload for GateAdded {}
