//! Runs our code ahead of the game's. The engine has no priorities: plugins run in the order in
//! which they were added, and scripts in the order in which their nodes were made.

use fyrox::{
    plugin::PluginContainer,
    scene::node::Node,
    script::{Script, ScriptTrait},
};

/// Replaces the node's script with the one that `renew` makes of it, with no `on_deinit`. The
/// engine starts it in the next tick, before it updates any script.
pub(crate) fn restart_script<T: ScriptTrait>(node: &mut Node, renew: impl Fn(&mut T) -> T) {
    for slot in node.scripts_mut() {
        if let Some(renewed) = slot.cast_mut().map(&renew) {
            *slot = Script::new(renewed);
        }
    }
}

/// The game's own plugins keep their order.
pub(crate) fn put_our_plugin_first(plugins: &mut [PluginContainer]) {
    let is_ours = |plugin: &PluginContainer| match plugin {
        PluginContainer::Static(plugin) => (**plugin).assembly_name() == env!("CARGO_PKG_NAME"),
        PluginContainer::Dynamic(_) => false,
    };
    if let Some(index) = plugins.iter().position(is_ours) {
        plugins[..=index].rotate_right(1);
    }
}
