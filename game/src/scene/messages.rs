//! Script messages: events that nobody has to hear, and a late update.

use fyrox::{
    core::pool::Handle,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptMessageSender},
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

#[derive(Debug)]
struct LateUpdate {
    script_index: usize,
}

impl ScriptMessagePayload for LateUpdate {}

/// Has the running script's `on_message` called this tick, after every script's `on_update` and
/// before physics. The engine has no script priority, so this is how to be independent of order.
pub(crate) fn request_late_update(context: &mut ScriptContext) {
    // Renewed each time: removing any script from a node ends all the node's subscriptions.
    context
        .message_dispatcher
        .subscribe_to::<LateUpdate>(context.handle);
    let script_index = context.script_index;
    context
        .message_sender
        .send_to_target(context.handle, LateUpdate { script_index });
}

/// Whether `message` is the late update that this script, not another on its node, asked for.
pub(crate) fn is_late_update(
    message: &dyn ScriptMessagePayload,
    context: &ScriptMessageContext,
) -> bool {
    message
        .downcast_ref::<LateUpdate>()
        .is_some_and(|late| late.script_index == context.script_index)
}

#[derive(Debug)]
struct LastUpdate {
    script_index: usize,
}

impl ScriptMessagePayload for LastUpdate {}

/// Like [`request_late_update`], but after the late updates too, and after the messages that
/// scripts sent from `on_update`. For a script that must see every node's final pose.
pub(crate) fn request_last_update(context: &mut ScriptContext) {
    context
        .message_dispatcher
        .subscribe_to::<LastUpdate>(context.handle);
    request_late_update(context);
}

/// Whether `message` is the last update that this script asked for. It must be shown every
/// message, since it answers the late update by going to the back of the queue.
pub(crate) fn is_last_update(
    message: &dyn ScriptMessagePayload,
    context: &ScriptMessageContext,
) -> bool {
    let script_index = context.script_index;
    if is_late_update(message, context) {
        let last = LastUpdate { script_index };
        context.message_sender.send_to_target(context.handle, last);
    }
    message
        .downcast_ref::<LastUpdate>()
        .is_some_and(|last| last.script_index == script_index)
}
