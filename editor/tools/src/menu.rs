//! The MotionKit menu.

use crate::create::{CameraKind, LevelObject, Preset};
use fyrox::{
    core::{pool::Handle, Uuid},
    graph::SceneGraph,
    gui::{
        menu::{ItemsContainer, MenuItem, MenuItemMessage, MenuItemPlacement},
        message::UiMessage,
        widget::WidgetMessage,
        BuildContext, UserInterface,
    },
};
use fyroxed_base::menu::{create_menu_item, create_root_menu_item};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Create(Preset),
    UseModel,
    Preview,
    Check,
}

type Item = (&'static str, Choice);

/// The submenus.
pub(crate) const GROUPS: [(&str, &[Item]); 4] = [
    ("Player", &PLAYER),
    ("Camera", &CAMERA),
    ("Level", &LEVEL),
    ("Race", &RACE),
];

const PLAYER: [Item; 3] = [
    ("Create Player", level(LevelObject::Character)),
    ("Create Ball Player", level(LevelObject::Ball)),
    ("Use Selected Model", Choice::UseModel),
];

const CAMERA: [Item; 7] = [
    (
        "Create Third-person Camera",
        camera(CameraKind::ThirdPerson),
    ),
    ("Create Chase Camera", camera(CameraKind::Chase)),
    ("Create Ball Camera", camera(CameraKind::Ball)),
    ("Create Top-down Camera", camera(CameraKind::TopDown)),
    (
        "Create Side-scroller Camera",
        camera(CameraKind::SideScroller),
    ),
    ("Create Follow Camera", camera(CameraKind::Plain)),
    ("Create Camera Zone", Choice::Create(Preset::CameraZone)),
];

const LEVEL: [Item; 6] = [
    ("Create Floor", level(LevelObject::Floor)),
    ("Create Moving Platform", Choice::Create(Preset::Platform)),
    ("Create Door with Plate", level(LevelObject::Door)),
    ("Create Lift with Buttons", level(LevelObject::Lift)),
    ("Create Trigger", level(LevelObject::Trigger)),
    ("Create Kill Zone", level(LevelObject::KillZone)),
];

const RACE: [Item; 3] = [
    ("Create Start and Finish", Choice::Create(Preset::Course)),
    ("Create Race Gate", Choice::Create(Preset::Gate)),
    ("Create Ghost Recorder", Choice::Create(Preset::Recorder)),
];

/// These come after the submenus.
const TOOLS: [Item; 2] = [
    ("Play or Pause Preview", Choice::Preview),
    ("Check Set-up", Choice::Check),
];

const fn camera(kind: CameraKind) -> Choice {
    Choice::Create(Preset::Camera(kind))
}

const fn level(piece: LevelObject) -> Choice {
    Choice::Create(Preset::Level(piece))
}

pub(crate) struct Menu {
    root: Handle<MenuItem>,
    choices: Vec<(Handle<MenuItem>, Choice)>,
}

impl Menu {
    pub fn new(ui: &mut UserInterface, editor_menu: &fyroxed_base::menu::Menu) -> Self {
        let context = &mut ui.build_ctx();
        let mut choices = Vec::new();
        let mut build = |items: &[Item], context: &mut BuildContext| {
            let mut rows = Vec::new();
            for &(text, choice) in items {
                let row = create_menu_item(text, Uuid::new_v4(), vec![], context);
                choices.push((row, choice));
                rows.push(row);
            }
            rows
        };
        let mut rows = Vec::new();
        for (name, items) in GROUPS {
            let submenu = build(items, context);
            rows.push(create_menu_item(name, Uuid::new_v4(), submenu, context));
        }
        rows.extend(build(&TOOLS, context));
        let root = create_root_menu_item("MotionKit", Uuid::new_v4(), rows, context);

        // The menu bar has no message that adds an item, so this does what its builder does.
        *ui[root].placement = MenuItemPlacement::Bottom;
        let row = ui[editor_menu.file_menu.menu].parent();
        ui.send(root, WidgetMessage::link_with(row));
        if let Ok(siblings) = ui.try_get_mut_of_type::<ItemsContainer>(editor_menu.menu.to_base()) {
            siblings.items.push(root);
        }
        Self { root, choices }
    }

    pub fn choice(&self, message: &UiMessage) -> Option<Choice> {
        let MenuItemMessage::Click = message.data()? else {
            return None;
        };
        let clicked = self.choices.iter().find(|(row, _)| message.is_from(*row));
        clicked.map(|&(_, choice)| choice)
    }

    pub fn set_enabled(&self, ui: &UserInterface, enabled: bool) {
        ui.send_sync(self.root, WidgetMessage::Enabled(enabled));
    }
}
