//! Drives a game's own widgets, found by name.

use super::{
    readout::Readout,
    rival_list::RivalAction,
    wording::{clock, medal_line, signed},
    Request,
};
use crate::ghost::{CustomHud, Ghost, GhostCommand, GhostMove};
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

/// What a widget is for.
#[derive(Clone, Copy)]
enum WidgetRole {
    Text(fn(&GhostMove, &Readout) -> String),
    Button(fn(&Readout) -> GhostCommand),
    RivalButton(RivalAction),
    /// The widget is visible while there are results.
    Results,
}

impl WidgetRole {
    fn suits(self, widget: &UiNode) -> bool {
        match self {
            Self::Text(_) => widget.cast::<Text>().is_some(),
            Self::Button(_) | Self::RivalButton(_) => widget.cast::<Button>().is_some(),
            Self::Results => true,
        }
    }

    fn widget_kind(self) -> &'static str {
        match self {
            Self::Text(_) => "Text",
            Self::Button(_) | Self::RivalButton(_) => "Button",
            Self::Results => "widget",
        }
    }
}

/// A figure that has a widget to itself comes with no words, so that the game can add its own.
fn roles(names: &CustomHud) -> [(&String, WidgetRole); 21] {
    use WidgetRole::{Button, RivalButton, Text};
    fn time_of(best: Option<&Ghost>) -> String {
        best.map(|best| clock(best.duration())).unwrap_or_default()
    }
    [
        (&names.time_text, Text(|_, now| now.time.text.clone())),
        (&names.status_text, Text(|_, now| now.status())),
        (&names.lap_text, Text(|_, now| now.lap.clone())),
        (&names.total_text, Text(|_, now| now.total.clone())),
        (
            &names.gap_text,
            Text(|script, _| script.gap().map(signed).unwrap_or_default()),
        ),
        (&names.rival_text, Text(|_, now| now.rival_name.clone())),
        (
            &names.split_text,
            Text(|script, _| latest_split(script).unwrap_or_default()),
        ),
        (
            &names.best_lap_text,
            Text(|script, _| time_of(script.best())),
        ),
        (
            &names.best_race_text,
            Text(|script, _| time_of(script.best_race())),
        ),
        (
            &names.notice_text,
            Text(|_, now| now.notice_or_unsaved().to_owned()),
        ),
        (&names.countdown_text, Text(|_, now| now.countdown.clone())),
        (
            &names.medal_text,
            Text(|script, _| medal(script).unwrap_or_default()),
        ),
        (&names.lap_times_text, Text(|script, _| lap_times(script))),
        (&names.results_widget, WidgetRole::Results),
        (&names.record_button, Button(|_| GhostCommand::Record)),
        (&names.play_button, Button(|_| GhostCommand::Play)),
        (&names.retry_button, Button(|_| GhostCommand::Retry)),
        (&names.replay_button, Button(replay_command)),
        (&names.next_rival_button, RivalButton(RivalAction::PickNext)),
        (&names.share_button, RivalButton(RivalAction::Share)),
        (&names.paste_button, RivalButton(RivalAction::Paste)),
    ]
}

fn latest_split(script: &GhostMove) -> Option<String> {
    let split = script.session()?.splits().last()?;
    let gap = split.gap.map(|gap| format!("  {}", signed(gap)));
    Some(clock(split.time) + &gap.unwrap_or_default())
}

fn medal(script: &GhostMove) -> Option<String> {
    Some(medal_line(script.race_status()?.medal?).text)
}

fn lap_times(script: &GhostMove) -> String {
    let times = script
        .race_status()
        .into_iter()
        .flat_map(|race| &race.lap_times);
    times.copied().map(clock).collect::<Vec<_>>().join("\n")
}

fn replay_command(now: &Readout) -> GhostCommand {
    if now.is_replay {
        GhostCommand::Stop
    } else {
        GhostCommand::WatchReplay
    }
}

struct NamedWidget {
    name: String,
    role: WidgetRole,
    /// `None` if it was not found.
    address: Option<(Handle<UserInterface>, Handle<UiNode>)>,
}

impl NamedWidget {
    /// With `None`, blanks or hides it.
    fn show(&self, now: Option<&(&GhostMove, Readout)>, uis: &UiContainer) -> Option<()> {
        let (ui, handle) = self.address?;
        let ui = uis.try_get(ui).ok()?;
        // The game may have swapped its interface since the search, and reused the handle.
        let widget = ui
            .try_get_node(handle)
            .ok()
            .filter(|it| it.name() == self.name)?;
        match self.role {
            WidgetRole::Text(text_of) => {
                let text = now.map(|(script, readout)| text_of(script, readout));
                let text = text.unwrap_or_default();
                if widget.cast::<Text>()?.text() != text {
                    ui.send(handle, TextMessage::Text(text));
                }
            }
            WidgetRole::Results => {
                let is_wanted = now.is_some_and(|(_, readout)| readout.results.is_some());
                if widget.visibility() != is_wanted {
                    ui.send(handle, WidgetMessage::Visibility(is_wanted));
                }
            }
            WidgetRole::Button(_) | WidgetRole::RivalButton(_) => {}
        }
        Some(())
    }
}

pub(super) struct CustomWidgets(Vec<NamedWidget>);

impl CustomWidgets {
    /// Looks in every user interface but `except`.
    pub fn find(names: &CustomHud, uis: &UiContainer, except: Handle<UserInterface>) -> Self {
        let given = roles(names)
            .into_iter()
            .filter(|(name, _)| !name.is_empty());
        let widgets = given.map(|(name, role)| {
            let mut others = uis.pair_iter().filter(|(ui, _)| *ui != except);
            let address = others.find_map(|(place, ui)| {
                let mut all = ui.nodes().pair_iter();
                let (widget, _) = all.find(|(_, it)| it.name() == name && role.suits(it))?;
                Some((place, widget))
            });
            let name = name.clone();
            NamedWidget {
                name,
                role,
                address,
            }
        });
        Self(widgets.collect())
    }

    /// The first name that was given and not found, and what it should have named.
    pub fn missing(&self) -> Option<(&str, &'static str)> {
        let lost = self.0.iter().find(|widget| widget.address.is_none())?;
        Some((&lost.name, lost.role.widget_kind()))
    }

    /// With `None`, blanks the texts.
    pub fn show(&self, script: Option<&GhostMove>, uis: &UiContainer) {
        let now = script.zip(script.and_then(Readout::of));
        for widget in &self.0 {
            widget.show(now.as_ref(), uis);
        }
    }

    /// What the player asked for with this message, if it is a click of one of these buttons.
    pub fn request(
        &self,
        script: &GhostMove,
        message: &UiMessage,
        place: Handle<UserInterface>,
        ui: &UserInterface,
    ) -> Option<Request> {
        if message.data() != Some(&ButtonMessage::Click) {
            return None;
        }
        let clicked = Some((place, message.destination()));
        let mut widgets = self.0.iter().filter(|widget| widget.address == clicked);
        let request = widgets.find_map(|widget| match widget.role {
            WidgetRole::Button(command_of) => {
                Some(Request::Command(command_of(&Readout::of(script)?)))
            }
            WidgetRole::RivalButton(action) => Some(Request::Rivals(action)),
            _ => None,
        })?;
        // A button that kept the focus would be pressed again by Space.
        ui.send(message.destination(), WidgetMessage::Unfocus);
        Some(request)
    }
}
