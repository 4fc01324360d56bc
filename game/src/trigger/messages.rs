//! Script messages to and from a trigger.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

/// An order for a [`Trigger`](super::Trigger), sent to its node. It takes effect in the next tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TriggerCommand {
    /// Fires it, whatever its `when`, as if this body had. With `Handle::NONE`, actions that need a
    /// body take the one that has the trigger's tag.
    Fire(Handle<Node>),
}

impl ScriptMessagePayload for TriggerCommand {}

/// News from a [`Trigger`](super::Trigger), sent to every script that subscribes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TriggerEvent {
    /// It has carried out its actions.
    #[non_exhaustive]
    Fired {
        /// The trigger's node.
        trigger: Handle<Node>,
        /// The body that set it off, if one did.
        body: Handle<Node>,
    },
    /// The last body has left a trigger that it held.
    #[non_exhaustive]
    Released {
        /// The trigger's node.
        trigger: Handle<Node>,
        /// The last to leave.
        body: Handle<Node>,
    },
    /// A body was put back and stopped. A controller that keeps a velocity of its own should clear it.
    #[non_exhaustive]
    Respawned {
        /// The trigger's node.
        trigger: Handle<Node>,
        /// The body.
        body: Handle<Node>,
    },
}

impl ScriptMessagePayload for TriggerEvent {}
