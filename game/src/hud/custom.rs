//! Drives a game's own widgets, found by name.

use super::readout::Readout;
use crate::ghost::{CustomHud, GhostCommand};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        button::{Button, ButtonMessage},
        message::UiMessage,
        text::{Text, TextMessage},
        widget::WidgetMessage,
        UiContainer, UiNode, UserInterface,
    },
};

type WidgetAddress = (Handle<UserInterface>, Handle<UiNode>);

#[derive(Default)]
pub(super) struct CustomWidgets {
    names: CustomHud,
    time: Option<WidgetAddress>,
    status: Option<WidgetAddress>,
    record: Option<WidgetAddress>,
    play: Option<WidgetAddress>,
}

impl CustomWidgets {
    /// Looks in every user interface but `except`.
    pub fn find(names: &CustomHud, uis: &UiContainer, except: Handle<UserInterface>) -> Self {
        let find = |name: &str, fits: fn(&UiNode) -> bool| {
            let mut others = uis.pair_iter().filter(|(ui, _)| *ui != except);
            others.find_map(|(place, ui)| {
                let mut named = ui
                    .nodes()
                    .pair_iter()
                    .filter(|(_, node)| node.name() == name);
                let (widget, _) = named.find(|(_, node)| !name.is_empty() && fits(node))?;
                Some((place, widget))
            })
        };
        let is_text = |node: &UiNode| node.cast::<Text>().is_some();
        let is_button = |node: &UiNode| node.cast::<Button>().is_some();
        Self {
            time: find(&names.time_text, is_text),
            status: find(&names.status_text, is_text),
            record: find(&names.record_button, is_button),
            play: find(&names.play_button, is_button),
            names: names.clone(),
        }
    }

    /// The first name that was given and not found, and what it should have named.
    pub fn missing(&self) -> Option<(&str, &'static str)> {
        [
            (&self.names.time_text, self.time, "Text"),
            (&self.names.status_text, self.status, "Text"),
            (&self.names.record_button, self.record, "Button"),
            (&self.names.play_button, self.play, "Button"),
        ]
        .into_iter()
        .find(|(name, place, _)| !name.is_empty() && place.is_none())
        .map(|(name, _, kind)| (name.as_str(), kind))
    }

    /// With `None`, blanks the texts.
    pub fn show(&self, readout: Option<Readout>, uis: &UiContainer) {
        let texts = readout.map(|readout| (readout.status(), readout.time.text));
        let (status, time) = texts.unwrap_or_default();
        write(self.time, &self.names.time_text, time, uis);
        write(self.status, &self.names.status_text, status, uis);
    }

    pub fn command(
        &self,
        message: &UiMessage,
        place: Handle<UserInterface>,
        ui: &UserInterface,
    ) -> Option<GhostCommand> {
        if message.data() != Some(&ButtonMessage::Click) {
            return None;
        }
        let clicked = Some((place, message.destination()));
        let command = if clicked == self.record {
            GhostCommand::Record
        } else if clicked == self.play {
            GhostCommand::Play
        } else {
            return None;
        };
        // A button that kept the focus would be pressed again by Space.
        ui.send(message.destination(), WidgetMessage::Unfocus);
        Some(command)
    }
}

fn write(place: Option<WidgetAddress>, name: &str, text: String, uis: &UiContainer) -> Option<()> {
    let (ui, handle) = place?;
    let ui = uis.try_get(ui).ok()?;
    // The game may have swapped its interface since the search, and reused the handle.
    let widget = ui.try_get_node(handle).ok()?.cast::<Text>()?;
    if widget.name() == name && widget.text() != text {
        ui.send(handle, TextMessage::Text(text));
    }
    Some(())
}
