//! Tidies our scripts' rows in the inspector, where that takes a view of the whole script.

mod relevance;
mod script_name;

use crate::open_scene::OpenScene;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::Reflect,
        variable::InheritableVariable,
    },
    graph::SceneGraph,
    gui::{
        grid::{Column, Grid, GridMessage, Row},
        inspector::{make_property_margin, ContextEntry, Inspector},
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
    script::Script,
};
use fyroxed_base::{plugins::inspector::InspectorPlugin, Editor};
use std::any::TypeId;

/// Hides the fields that do not apply, and gives coordinates room.
pub(crate) fn tidy(editor: &Editor) -> Option<()> {
    let open_scene = OpenScene::of(editor)?;
    let node = open_scene
        .graph
        .try_get_node(*open_scene.selection.first()?)
        .ok()?;
    let ui = editor.engine.user_interfaces.first();
    let panel = editor.plugins.try_get::<InspectorPlugin>()?.inspector;
    let mut scripts = node.scripts().filter(|it| is_ours(it)).peekable();
    scripts.peek()?;
    for (handle, inspector) in inspectors(ui, panel.to_base()) {
        let shown = inspector.context().object_type_id;
        if let Some(script) = scripts.next_if(|it| type_of(it) == shown) {
            script_name::correct(ui, handle, script.id());
            let nested = inspectors(ui, handle);
            for row in nested.flat_map(|(_, it)| &it.context().entries) {
                tidy_row(ui, row, relevance::applies(script, &row.property_path));
            }
        }
    }
    Some(())
}

fn is_ours(script: &Script) -> bool {
    (**script).type_name().starts_with("motionkit::")
}

fn type_of(script: &Script) -> TypeId {
    let mut id = TypeId::of::<()>();
    Reflect::as_any(script, &mut |any| id = any.type_id());
    id
}

/// From the top down.
fn inspectors(
    ui: &UserInterface,
    root: Handle<UiNode>,
) -> impl Iterator<Item = (Handle<UiNode>, &Inspector)> {
    let mut pending = vec![root];
    std::iter::from_fn(move || loop {
        let handle = pending.pop()?;
        let widget = ui.try_get_node(handle).ok()?;
        pending.extend(widget.children().iter().rev());
        if let Some(inspector) = widget.cast::<Inspector>() {
            return Some((handle, inspector));
        }
    })
}

fn tidy_row(ui: &UserInterface, row: &ContextEntry, applies: bool) {
    let container = row.property_container;
    let editor = row.property_editor;
    let Ok(widget) = ui.try_get_node(container) else {
        return;
    };
    // This row's editor has been moved to a heading.
    if editor != container && !widget.has_descendant(editor, ui) {
        return;
    }
    if widget.visibility() != applies {
        ui.send(container, WidgetMessage::Visibility(applies));
    }
    let is_one_line = |grid: &Grid| grid.columns.borrow().len() == 2;
    if has_coordinates(row) && widget.cast::<Grid>().is_some_and(is_one_line) {
        ui.send(editor, WidgetMessage::Column(0));
        ui.send(editor, WidgetMessage::Row(1));
        ui.send(editor, WidgetMessage::Margin(make_property_margin(4)));
        ui.send(container, GridMessage::Rows(vec![Row::auto(); 2]));
        ui.send(container, GridMessage::Columns(vec![Column::stretch()]));
    }
}

/// Beside their label, three numbers get a digit each.
fn has_coordinates(row: &ContextEntry) -> bool {
    [
        TypeId::of::<Vector3<f32>>(),
        TypeId::of::<InheritableVariable<Vector3<f32>>>(),
        TypeId::of::<UnitQuaternion<f32>>(),
    ]
    .contains(&row.property_value_type_id)
}
