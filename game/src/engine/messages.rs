//! Script messages: events that nobody has to hear, and subscriptions that last.

use super::phases::PhaseMessage;
use fyrox::{
    core::pool::Handle,
    script::{ScriptContext, ScriptMessagePayload, ScriptMessageSender},
};

/// A script that is added and removed between two ticks is never seen, so this is the fallback.
const TICKS_BETWEEN_RENEWALS: u8 = 32;

/// Call in `on_start` for each event type. The engine logs a warning for every message that has
/// no subscriber, so this subscribes a node that does not exist.
pub(crate) fn allow_unheard<Event: ScriptMessagePayload>(context: &mut ScriptContext) {
    context
        .message_dispatcher
        .subscribe_to::<Event>(Handle::NONE);
}

/// Sends an event to every script that subscribes to its type.
pub(crate) fn announce(sender: &ScriptMessageSender, event: impl ScriptMessagePayload) {
    sender.send_global(event);
}

/// Subscribes the running script's node.
pub(crate) fn subscribe<Message: ScriptMessagePayload>(context: &mut ScriptContext) {
    context
        .message_dispatcher
        .subscribe_to::<Message>(context.handle);
}

/// Keeps a script subscribed. Removing any script from a node ends all the node's subscriptions,
/// and renewing them in every tick would cost as much as moving a platform.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subscriptions {
    has_shared_node: bool,
    ticks_left: u8,
}

impl Subscriptions {
    /// Call in every `on_update`. When they are due, it renews the tick's phases and calls
    /// `renew`, which should [`subscribe`] to the script's own messages.
    pub(crate) fn keep(
        &mut self,
        context: &mut ScriptContext,
        renew: impl FnOnce(&mut ScriptContext),
    ) {
        self.has_shared_node |= context.scene.graph[context.handle].script_count() > 1;
        if self.has_shared_node || self.ticks_left == 0 {
            self.ticks_left = TICKS_BETWEEN_RENEWALS;
            subscribe::<PhaseMessage>(context);
            renew(context);
        }
        self.ticks_left -= 1;
    }
}
