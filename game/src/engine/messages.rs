//! Script messages: events that nobody has to hear, and subscriptions that last.

use fyrox::{
    core::pool::Handle,
    script::{ScriptContext, ScriptMessagePayload, ScriptMessageSender},
};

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

/// Subscribes the running script's node. Call it in every `on_update`, because removing any script
/// from a node ends all the node's subscriptions.
pub(crate) fn subscribe<Message: ScriptMessagePayload>(context: &mut ScriptContext) {
    context
        .message_dispatcher
        .subscribe_to::<Message>(context.handle);
}
