//! The strip along the bottom of the viewport: the preview's controls and the selection's figures.

use crate::{
    preview::Preview,
    slider::{Seek, Slider},
};
use fyrox::{
    core::pool::Handle,
    gui::{
        border::{Border, BorderBuilder},
        button::{Button, ButtonBuilder, ButtonContent, ButtonMessage},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        image::Image,
        message::UiMessage,
        stack_panel::{StackPanel, StackPanelBuilder},
        style::{resource::StyleResourceExt, Style},
        text::{Text, TextBuilder, TextMessage},
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    },
};

/// What the user asked of the bar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Request {
    PlayOrPause,
    Stop,
    Seek(Seek),
    AddWaypoint,
    DeleteWaypoint,
}

/// What the bar shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BarStatus {
    pub visible: bool,
    pub playing: bool,
    pub figures: String,
    pub can_add: bool,
    pub can_delete: bool,
}

pub(crate) struct Bar {
    root: Handle<Border>,
    play: Handle<Button>,
    stop: Handle<Button>,
    slider: Slider,
    figures: Handle<Text>,
    waypoint_buttons: Handle<StackPanel>,
    add: Handle<Button>,
    delete: Handle<Button>,
    shown: Option<BarStatus>,
}

impl Bar {
    pub fn new(ui: &mut UserInterface, viewport: Handle<Image>) -> Self {
        let context = &mut ui.build_ctx();
        let play = button(context, 0, "Play", "Previews all platforms together.");
        let stop = button(context, 1, "Stop", "Ends the preview.");
        let slider = Slider::new(context, cell(2));
        let figures = TextBuilder::new(cell(0).with_vertical_alignment(VerticalAlignment::Center))
            .with_wrap(WrapMode::Word)
            .build(context);
        let add = button(context, 0, "Add Point", "Adds a waypoint at the end.");
        let delete = button(context, 0, "Delete Point", "Deletes the picked waypoint.");
        let waypoint_buttons = WidgetBuilder::new()
            .on_column(1)
            .with_child(add)
            .with_child(delete);
        let waypoint_buttons = StackPanelBuilder::new(waypoint_buttons)
            .with_orientation(Orientation::Horizontal)
            .build(context);

        let upper = [figures.to_base(), waypoint_buttons.to_base()];
        let lower = [play.to_base(), stop.to_base(), slider.widget.to_base()];
        let rows = [row(context, &upper, 0), row(context, &lower, 2)];
        let rows = WidgetBuilder::new()
            .with_margin(Thickness::uniform(2.0))
            .with_children(rows);
        let root = WidgetBuilder::new()
            .with_visibility(false)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_background(context.style.property(Style::BRUSH_PRIMARY))
            .with_child(StackPanelBuilder::new(rows).build(context));
        let root = BorderBuilder::new(root).build(context);
        ui.send(root, WidgetMessage::link_with(viewport));
        Self {
            root,
            play,
            stop,
            slider,
            figures,
            waypoint_buttons,
            add,
            delete,
            shown: None,
        }
    }

    pub fn request(&self, message: &UiMessage, ui: &mut UserInterface) -> Option<Request> {
        if let Some(seek) = self.slider.seek(message, ui) {
            return Some(Request::Seek(seek));
        }
        let buttons = [
            (self.play, Request::PlayOrPause),
            (self.stop, Request::Stop),
            (self.add, Request::AddWaypoint),
            (self.delete, Request::DeleteWaypoint),
        ];
        buttons.into_iter().find_map(|(button, request)| {
            matches!(message.data_from(button), Some(ButtonMessage::Click)).then_some(request)
        })
    }

    /// Sends nothing unless something changed: any message keeps the editor from idling.
    pub fn show(&mut self, ui: &mut UserInterface, status: BarStatus, preview: &Preview) {
        self.slider.show(ui, preview.share(), preview.clock());
        if self.shown.as_ref() == Some(&status) {
            return;
        }
        if self.shown.as_ref().map(|shown| shown.playing) != Some(status.playing) {
            let caption = if status.playing { "Pause" } else { "Play" };
            let content = ButtonContent::text(caption);
            ui.send_sync(self.play, ButtonMessage::Content(content));
        }
        ui.send_sync(self.root, WidgetMessage::Visibility(status.visible));
        ui.send_sync(self.figures, TextMessage::Text(status.figures.clone()));
        let editing = WidgetMessage::Visibility(status.can_add);
        ui.send_sync(self.waypoint_buttons, editing);
        ui.send_sync(self.delete, WidgetMessage::Enabled(status.can_delete));
        self.shown = Some(status);
    }
}

fn cell(column: usize) -> WidgetBuilder {
    WidgetBuilder::new()
        .on_column(column)
        .with_margin(Thickness::uniform(2.0))
}

fn button(context: &mut BuildContext, column: usize, caption: &str, tip: &str) -> Handle<Button> {
    let widget = cell(column)
        .with_width(if caption.len() > 5 { 86.0 } else { 52.0 })
        .with_height(22.0)
        .with_tooltip(make_simple_tooltip(context, tip));
    ButtonBuilder::new(widget).with_text(caption).build(context)
}

/// The cell at `wide` takes whatever width the others leave.
fn row(context: &mut BuildContext, cells: &[Handle<UiNode>], wide: usize) -> Handle<UiNode> {
    let columns = (0..cells.len()).map(|column| {
        if column == wide {
            Column::stretch()
        } else {
            Column::auto()
        }
    });
    GridBuilder::new(WidgetBuilder::new().with_children(cells.iter().copied()))
        .add_row(Row::auto())
        .add_columns(columns.collect())
        .build(context)
        .to_base()
}
