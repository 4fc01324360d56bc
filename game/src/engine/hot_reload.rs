//! Lets a script outlive a reload of the game that added it.
//!
//! `add_script` is generic, so a script that a hot-reloaded game adds runs from that game's library.
//! A reload takes only the game's own scripts out of the scene, and would leave ours with no code.
//! So ours hands its fields to a new one from the registered constructor, before it starts.

use fyrox::{
    core::{pool::Handle, reflect::Reflect, SafeLock},
    plugin::PluginContainer,
    resource::model::loader::ModelLoader,
    scene::base::{Base, ScriptRecord},
    script::{Script, ScriptContext, ScriptTrait},
};
use std::sync::Mutex;

/// The address of each new script whose `on_init` is still to come, and the engine's time then.
/// The game's library has a list of its own, which the new script never sees: hence the time.
static REBUILT: Mutex<Vec<(usize, f32)>> = Mutex::new(Vec::new());

/// Call first in `on_init`, and return at once if it gives true: another script has taken this
/// one's place, and gets its own `on_init`. It does nothing in a game that cannot be reloaded.
pub(crate) fn rebuild_for_hot_reload<T: ScriptTrait>(
    script: &mut T,
    context: &mut ScriptContext,
) -> bool {
    let is_dynamic = |plugin: &PluginContainer| matches!(plugin, PluginContainer::Dynamic(_));
    if !context.plugins.iter().any(is_dynamic) {
        return false;
    }
    let time = context.elapsed_time;
    let key = |script: &T| (std::ptr::from_ref(script).addr(), time);
    let mut rebuilt = REBUILT.lock().unwrap_or_else(|error| error.into_inner());
    if let Some(index) = rebuilt.iter().position(|known| *known == key(script)) {
        rebuilt.swap_remove(index);
        return false;
    }
    let Some(mut replacement) = construct(script, context) else {
        return false;
    };
    let Some(fields) = replacement.cast_mut::<T>() else {
        return false;
    };
    std::mem::swap(script, fields);
    rebuilt.push(key(fields));
    let node: &mut Base = &mut context.scene.graph[context.handle];
    put_in_slot(node, context.script_index, replacement);
    // The engine now takes the node for deleted, and drops the old script. With the true handle it
    // would put that back, or end the subscriptions of all the node's scripts.
    context.handle = Handle::new(u32::MAX, 1);
    true
}

/// Scripts are not given the constructors, but the loader of scenes has them.
fn construct(like: &impl ScriptTrait, context: &ScriptContext) -> Option<Script> {
    let loaders = context.resource_manager.state().loaders.clone();
    let loaders = loaders.safe_lock();
    let serialization = &loaders.find::<ModelLoader>()?.serialization_context;
    serialization.script_constructors.try_create(&like.id())
}

/// `replace_script` also marks the slot for deletion, so the script is moved to an unmarked one.
fn put_in_slot(node: &mut Base, index: usize, script: Script) {
    node.replace_script(index, Some(script));
    node.field_mut("scripts", &mut |field| {
        let Some(field) = field else { return };
        field.downcast_mut::<Vec<ScriptRecord>>(&mut |slots| {
            if let Some(slot) = slots.and_then(|slots| slots.get_mut(index)) {
                let mut marked = std::mem::take(slot);
                **slot = marked.take();
            }
        });
    });
}
