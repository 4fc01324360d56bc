//! The plate that lists the rivals to pick from, with Share and Paste.

use super::{
    widgets::{plate, stack, KeyButton, Label, OptionalWidget, PLATE},
    wording::{clock, notice_text, with_key, TextLine, NOTICE, PLAIN, QUIET},
};
use crate::{
    ghost::{GhostMove, GhostSource, Notice, Rival},
    world::{control_name, InputAction},
};
use fyrox::gui::{
    message::UiMessage, widget::WidgetBuilder, BuildContext, HorizontalAlignment, Orientation,
    Thickness, UserInterface, VerticalAlignment,
};

/// A longer list shows the page that has the chosen rival.
const ROWS: usize = 5;

/// What a button of the list, or a game's own button, asks for.
#[derive(Clone, Copy)]
pub(super) enum RivalAction {
    Pick(GhostSource),
    PickNext,
    Share,
    Paste,
}

/// What the list says.
pub(super) struct RivalChoices {
    rivals: Vec<Rival>,
    chosen: Option<usize>,
    key_name: Option<String>,
    /// What came of the latest share or paste.
    pub notice: TextLine,
}

impl RivalChoices {
    /// `None` while the player is racing or watching.
    pub fn of(script: &GhostMove) -> Option<Self> {
        let session = script.session().filter(|it| it.is_open_to_picks())?;
        let rivals = session.rivals();
        let chosen = session.rival().map(|rival| rival.source);
        let notice = script.notice().filter(Notice::is_about_sharing);
        Some(Self {
            chosen: rivals.iter().position(|it| Some(it.source) == chosen),
            rivals,
            key_name: control_name(InputAction::NextRival, &script.controls.rival_key),
            notice: TextLine::new(notice.map(notice_text).unwrap_or_default(), NOTICE),
        })
    }

    /// Whether there is anything to pick or to share.
    pub fn is_useful(&self) -> bool {
        self.rivals.len() > 1 || self.has_own_ghost()
    }

    fn has_own_ghost(&self) -> bool {
        let is_own = |it: &Rival| matches!(it.source, GhostSource::Best | GhostSource::Last);
        self.rivals.iter().any(is_own)
    }

    fn heading(&self) -> String {
        match self.rivals.len() {
            0 => String::new(),
            1 => "Rival".to_owned(),
            _ => with_key("Choose a rival", self.key_name.clone()),
        }
    }

    /// The time comes first, so that no name can push it out of the button.
    fn row(&self, index: usize) -> Option<(TextLine, GhostSource)> {
        let rival = self.rivals.get(index)?;
        let text = format!("{}  {}", clock(rival.time()), rival.name());
        let line = if self.chosen == Some(index) {
            TextLine::new(format!("» {text} «"), NOTICE)
        } else {
            TextLine::new(text, PLAIN)
        };
        Some((line, rival.source))
    }
}

/// A button that picks a rival, and is hidden while it has none.
struct PickButton {
    button: KeyButton,
    widget: OptionalWidget,
    source: Option<GhostSource>,
}

impl PickButton {
    fn new(name: &str, width: f32, context: &mut BuildContext) -> Self {
        let button = KeyButton::new(name, width, context);
        Self {
            widget: OptionalWidget::new(button.handle, true),
            button,
            source: None,
        }
    }

    fn show(&mut self, row: Option<(TextLine, GhostSource)>, ui: &UserInterface) {
        self.widget.show(row.is_some(), ui);
        self.source = row.map(|(line, source)| {
            self.button.show_line(line, ui);
            source
        });
    }
}

pub(super) struct RivalList {
    pub plate: OptionalWidget,
    heading: Label,
    rows: [PickButton; ROWS],
    next_page: PickButton,
    share: KeyButton,
    paste: KeyButton,
    notice: Label,
}

impl RivalList {
    /// `width` is that of its contents, and `padding` the room round them.
    pub fn build(width: f32, padding: f32, context: &mut BuildContext) -> Self {
        let heading = Label::centred("Rivals", 15.0, context);
        let rows = std::array::from_fn(|row| {
            PickButton::new(&format!("Rival {}", row + 1), width, context)
        });
        let next_page = PickButton::new("More Rivals", width, context);
        let [share, paste] =
            ["Share", "Paste"].map(|name| KeyButton::new(name, width / 2.0, context));
        let notice = Label::centred("Share notice", 15.0, context);

        let down = Orientation::Vertical;
        let spaced = |margin| WidgetBuilder::new().with_margin(Thickness::uniform(margin));
        let picks = rows.iter().chain([&next_page]);
        let picks = picks.map(|pick: &PickButton| pick.button.handle);
        let apart = WidgetBuilder::new().with_margin(Thickness {
            top: 4.0,
            bottom: 8.0,
            ..Thickness::zero()
        });
        let picks = stack(apart, down, picks, context);
        let buttons = [share.handle, paste.handle];
        let buttons = stack(spaced(0.0), Orientation::Horizontal, buttons, context);
        let parts = [heading.handle, picks, buttons, notice.handle];
        let column = stack(spaced(padding).with_width(width), down, parts, context);
        let hidden = spaced(6.0)
            .with_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_child(column);
        Self {
            plate: OptionalWidget::new(plate(hidden, PLATE, 8.0).build(context).to_base(), false),
            heading,
            rows,
            next_page,
            share,
            paste,
            notice,
        }
    }

    /// With `None`, hides it.
    pub fn show(&mut self, choices: Option<&RivalChoices>, ui: &UserInterface) {
        self.plate.show(choices.is_some(), ui);
        let Some(choices) = choices else {
            return;
        };
        self.heading
            .show(TextLine::new(choices.heading(), QUIET), ui);
        let page = choices.chosen.unwrap_or(0) / ROWS;
        let pages = choices.rivals.len().div_ceil(ROWS);
        for (index, row) in (page * ROWS..).zip(&mut self.rows) {
            row.show(choices.row(index), ui);
        }
        let next_page = (pages > 1).then(|| {
            let line = TextLine::new(format!("More ({} of {pages})", page + 1), QUIET);
            (line, choices.rivals[(page + 1) % pages * ROWS].source)
        });
        self.next_page.show(next_page, ui);
        self.share.show("Share", choices.has_own_ghost(), ui);
        self.paste.show("Paste", true, ui);
        self.notice.show(choices.notice.clone(), ui);
    }

    /// What the player asked for with this message, if it is one of this list's.
    pub fn action(&self, message: &UiMessage) -> Option<RivalAction> {
        if self.share.is_clicked(message) {
            return Some(RivalAction::Share);
        }
        if self.paste.is_clicked(message) {
            return Some(RivalAction::Paste);
        }
        let mut picks = self.rows.iter().chain([&self.next_page]);
        let pick = picks.find(|pick| pick.button.is_clicked(message))?;
        pick.source.map(RivalAction::Pick)
    }
}
