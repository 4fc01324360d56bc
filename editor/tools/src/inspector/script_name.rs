//! Keeps the name in the inspector's Script list true.
//!
//! When the selection moves between two nodes of one type, Fyrox 1.0.1 shows the new script's fields
//! under the old script's name.

use fyrox::{
    core::{pool::Handle, Uuid},
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        expander::Expander,
        UiNode, UserInterface,
    },
};

/// `fields` is the inspector of the script whose id is `script`.
pub(super) fn correct(ui: &UserInterface, fields: Handle<UiNode>, script: Uuid) -> Option<()> {
    let (section, _) = ui.find_up(fields, &mut |it| it.cast::<Expander>().is_some())?;
    let is_the_script = |&item: &Handle<UiNode>| {
        let entry = ui[item].user_data_cloned::<(Uuid, Option<String>)>();
        entry.is_some_and(|(id, _)| id == script)
    };
    let (list, index) = ui.traverse_iter(section).find_map(|(_, widget)| {
        let list = widget.cast::<DropdownList>()?;
        Some((list, list.items.iter().position(is_the_script)?))
    })?;
    if *list.selection != Some(index) {
        ui.send_sync(list.handle, DropdownListMessage::Selection(Some(index)));
    }
    Some(())
}
