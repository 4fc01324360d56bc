//! Makes the engine's editors take less room: groups open folded, and list items are numbered.

use fyrox::{
    core::{
        algebra::Vector2,
        pool::Handle,
        reflect::{FieldMetadata, FieldRef},
    },
    graph::SceneGraph,
    gui::{
        dropdown_list::DropdownList,
        expander::ExpanderMessage,
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            make_expander_container, Inspector, InspectorError, PropertyChanged,
        },
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, UiNode,
    },
};
use std::any::TypeId;

/// A longer list opens folded.
const MOST_OPEN_ITEMS: usize = 7;
/// Pixels for an item's arrow and number.
const NUMBER_WIDTH: f32 = 56.0;
/// Pixels. The engine lets a long drop-down list run off the screen, where it cannot be clicked.
const TALLEST_LIST: f32 = 460.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowLayout {
    /// Folded, if it is one of the script's own fields.
    Group,
    /// Always open, with a list that scrolls if it is long.
    Choice,
    /// Folded, if it is long.
    List,
    /// A list's item that shows its first field beside its number, with the rest folded.
    OneLine,
}

/// One of the engine's editors, laid out anew.
#[derive(Debug)]
pub(super) struct Compact<D> {
    layout: RowLayout,
    editor: D,
}

impl<D> Compact<D> {
    pub fn new(layout: RowLayout, editor: D) -> Self {
        Self { layout, editor }
    }
}

impl<D: PropertyEditorDefinition> PropertyEditorDefinition for Compact<D> {
    fn value_type_id(&self) -> TypeId {
        self.editor.value_type_id()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let field = context.property_info;
        // The engine calls an item "Waypoints[3]", of which "Waypo..." fits.
        let number = field.display_name.strip_suffix(']');
        let label = number.and_then(|name| name.rsplit('[').next());
        let metadata = FieldMetadata {
            display_name: label.unwrap_or(field.display_name),
            ..*field.metadata
        };
        let is_top_level = !context.base_path.contains(['.', '[']);
        let builder = context.build_context;
        let instance = self.editor.create_instance(PropertyEditorBuildContext {
            build_context: builder,
            property_info: &FieldRef {
                metadata: &metadata,
                value: field.value,
            },
            environment: context.environment,
            definition_container: context.definition_container,
            layer_index: context.layer_index,
            generate_property_string_values: context.generate_property_string_values,
            filter: context.filter,
            name_column_width: context.name_column_width,
            base_path: context.base_path,
            has_parent_object: context.has_parent_object,
        })?;
        let PropertyEditorInstance::Custom { container, editor } = instance else {
            return Ok(instance);
        };
        let mut items = 0;
        let value = field.value.field_value_as_reflect();
        value.as_list(&mut |list| items = list.map_or(0, |list| list.reflect_len()));
        match self.layout {
            RowLayout::Group if is_top_level => fold(builder, container),
            RowLayout::Choice => limit_list(builder, container),
            RowLayout::List if items > MOST_OPEN_ITEMS => fold(builder, container),
            RowLayout::OneLine if put_on_one_line(builder, editor, &metadata).is_some() => {
                builder.inner_mut().isolate_node(editor);
                builder[editor].set_row(0);
                builder.send_message(UiMessage::for_widget(container, WidgetMessage::Remove));
                let container = editor;
                return Ok(PropertyEditorInstance::Custom { container, editor });
            }
            _ => {}
        }
        Ok(instance)
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.editor.create_message(context)
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        self.editor.translate_message(context)
    }
}

fn fold(builder: &BuildContext, expander: Handle<UiNode>) {
    let message = UiMessage::for_widget(expander, ExpanderMessage::Expand(false));
    builder.send_message(message);
}

fn limit_list(builder: &mut BuildContext, choice: Handle<UiNode>) {
    let widgets = builder.inner().traverse_iter(choice);
    let lists = widgets.filter_map(|(_, widget)| Some(*widget.cast::<DropdownList>()?.list_view));
    for list in lists.collect::<Vec<_>>() {
        builder[list].set_max_size(Vector2::new(f32::INFINITY, TALLEST_LIST));
    }
}

/// The expander goes inside `inspector`, which hears only the editors that are below it.
fn put_on_one_line(
    builder: &mut BuildContext,
    inspector: Handle<UiNode>,
    item: &FieldMetadata,
) -> Option<()> {
    let fields = builder[inspector].cast::<Inspector>()?.context().clone();
    let (first, others) = fields.entries.split_first()?;
    builder[first.property_container].set_visibility(false);
    let rows = others.iter().map(|entry| entry.property_container);
    let rows = StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(builder);
    let number = item.display_name;
    let header = first.property_editor;
    let line = make_expander_container(2, number, item.doc, header, rows, NUMBER_WIDTH, builder);
    builder.link(line, fields.stack_panel);
    fold(builder, line);
    Some(())
}
