//! The order of a tick.
//!
//! 1. **Before scripts.** The clock is read, and each scene system prepares.
//! 2. **Update.** Every script's `on_update`, ours and the game's, in the order of their nodes.
//! 3. [`Phase::AfterScripts`].
//! 4. The messages that were sent from `on_update`.
//! 5. [`Phase::AfterMessages`].
//! 6. The engine steps physics.
//!
//! The engine has no script order or late update. A message arrives after every `on_update`, and
//! one that is sent again on arriving goes behind all that were sent meanwhile.

use fyrox::{
    core::pool::Handle,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender},
};

/// The parts of a tick that follow `on_update`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Every script has moved its nodes.
    AfterScripts,
    /// What they sent about that has arrived too, and every pose is final.
    AfterMessages,
}

#[derive(Debug)]
struct PhaseMessage {
    phase: Phase,
    script_index: usize,
}

impl ScriptMessagePayload for PhaseMessage {}

impl Phase {
    /// Call in every `on_update` of a script that requests the phases.
    pub(crate) fn subscribe(context: &mut ScriptContext) {
        super::subscribe::<PhaseMessage>(context);
    }

    /// Has a script's `on_message` called for each phase, later in this tick.
    pub(crate) fn request(sender: &ScriptMessageSender, node: Handle<Node>, script_index: usize) {
        Self::AfterScripts.send(sender, node, script_index);
    }

    /// The phase that `message` begins for the running script, and not for another on its node.
    /// Call it once for every message.
    pub(crate) fn of(
        message: &dyn ScriptMessagePayload,
        context: &ScriptMessageContext,
    ) -> Option<Self> {
        let message = message.downcast_ref::<PhaseMessage>()?;
        let phase = (message.script_index == context.script_index).then_some(message.phase)?;
        if phase == Self::AfterScripts {
            Self::AfterMessages.send(context.message_sender, context.handle, context.script_index);
        }
        Some(phase)
    }

    fn send(self, sender: &ScriptMessageSender, node: Handle<Node>, script_index: usize) {
        let message = PhaseMessage {
            phase: self,
            script_index,
        };
        sender.send_to_target(node, message);
    }
}
