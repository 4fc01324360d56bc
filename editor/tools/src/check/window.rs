//! The window that lists set-up mistakes.

use super::{mistakes, Mistake};
use crate::open_scene::OpenScene;
use fyrox::{
    core::pool::Handle,
    gui::{
        button::{Button, ButtonBuilder, ButtonMessage},
        formatted_text::WrapMode,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::{StackPanel, StackPanelBuilder},
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
        BuildContext, Thickness, UserInterface,
    },
    scene::node::Node,
};
use fyroxed_base::Editor;

/// Each row is several widgets, and one bad prefab can put a mistake on every instance.
const MAX_ROWS: usize = 100;

pub(crate) struct CheckWindow {
    window: Handle<Window>,
    summary: Handle<Text>,
    list: Handle<StackPanel>,
    rows: Vec<(Handle<Button>, Handle<Node>)>,
    listed: Option<Vec<Mistake>>,
    is_open: bool,
}

impl CheckWindow {
    pub fn new(ui: &mut UserInterface) -> Self {
        let context = &mut ui.build_ctx();
        let summary = paragraph(context, "");
        let list = StackPanelBuilder::new(WidgetBuilder::new().with_child(summary)).build(context);
        let scroller = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_horizontal_scroll_allowed(false)
            .with_content(list)
            .build(context);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(460.0).with_height(280.0))
            .with_title(WindowTitle::text("MotionKit Check"))
            .with_content(scroller)
            .can_minimize(false)
            .open(false)
            .build(context);
        Self {
            window,
            summary,
            list,
            rows: Vec::new(),
            listed: None,
            is_open: false,
        }
    }

    pub fn open(&mut self, ui: &UserInterface) {
        self.is_open = true;
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: false,
            focus_content: false,
        };
        ui.send(self.window, open);
    }

    /// The node of the mistake that was clicked, if one was.
    pub fn on_ui_message(&mut self, message: &UiMessage) -> Option<Handle<Node>> {
        if let Some(WindowMessage::Close) = message.data_for(self.window) {
            self.is_open = false;
        }
        let ButtonMessage::Click = message.data()? else {
            return None;
        };
        let row = self.rows.iter().find(|(row, _)| message.is_from(*row));
        row.map(|&(_, node)| node)
    }

    pub fn refresh(&mut self, editor: &mut Editor) {
        if !self.is_open {
            return;
        }
        let found = OpenScene::of(editor).map(mistakes).unwrap_or_default();
        if self.listed.as_ref() == Some(&found) {
            return;
        }
        let ui = editor.engine.user_interfaces.first_mut();
        ui.send(self.summary, TextMessage::Text(summary(found.len())));
        for (row, _) in self.rows.drain(..) {
            ui.send(row, WidgetMessage::Remove);
        }
        for mistake in found.iter().take(MAX_ROWS) {
            let context = &mut ui.build_ctx();
            let row = ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(2.0)))
                .with_content(paragraph(context, &mistake.text))
                .build(context);
            ui.send(row, WidgetMessage::link_with(self.list));
            self.rows.push((row, mistake.node));
        }
        self.listed = Some(found);
    }
}

fn summary(count: usize) -> String {
    match count {
        0 => "No mistakes found.".to_owned(),
        1 => "1 mistake. Click it to select its node.".to_owned(),
        2..=MAX_ROWS => format!("{count} mistakes. Click one to select its node."),
        _ => format!("The first {MAX_ROWS} of {count} mistakes. Click one to select its node."),
    }
}

fn paragraph(context: &mut BuildContext, text: &str) -> Handle<Text> {
    TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(5.0)))
        .with_wrap(WrapMode::Word)
        .with_text(text)
        .build(context)
}
