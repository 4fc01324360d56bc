//! A user interface of our own for the built-in panels, beside whatever the game has.

use super::{panel::Panel, widgets::stack};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    gui::{
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        Orientation, Thickness, UiContainer, UiNode, UserInterface,
    },
};

const NAME: &str = "GhostMove HUD";

#[derive(Default)]
pub(super) struct Overlay {
    pub handle: Handle<UserInterface>,
    row: Handle<UiNode>,
}

impl Overlay {
    /// `None` if there is none, or the game has removed or replaced it.
    pub fn get<'a>(&self, uis: &'a UiContainer) -> Option<&'a UserInterface> {
        let ui = uis.try_get(self.handle).ok()?;
        (ui.try_get_node(self.row).ok()?.name() == NAME).then_some(ui)
    }

    pub fn add_panel(&mut self, uis: &mut UiContainer) -> Option<Panel> {
        if self.get(uis).is_none() {
            self.open(uis);
        }
        let ui = uis.try_get_mut(self.handle).ok()?;
        let panel = Panel::build(&mut ui.build_ctx());
        ui.send(panel.root, WidgetMessage::LinkWith(self.row));
        Some(panel)
    }

    pub fn close(&mut self, uis: &mut UiContainer) {
        if self.get(uis).is_some() {
            uis.remove(self.handle);
        }
        *self = Self::default();
    }

    fn open(&mut self, uis: &mut UiContainer) {
        // The engine gives it the window's size at its first update.
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let context = &mut ui.build_ctx();
        let row = WidgetBuilder::new()
            .with_name(NAME)
            .with_margin(Thickness::uniform(6.0));
        self.row = stack(row, Orientation::Horizontal, [], context);
        ScreenBuilder::new(WidgetBuilder::new().with_child(self.row)).build(context);
        // Games reach their own interface with `first()`, and may add it later than this. So the
        // first slot is left free for it.
        let is_first = uis.iter().next().is_none();
        let placeholder = is_first.then(|| uis.add(UserInterface::default()));
        self.handle = uis.add(ui);
        if let Some(placeholder) = placeholder {
            uis.remove(placeholder);
        }
    }
}
