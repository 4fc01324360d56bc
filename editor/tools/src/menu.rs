//! The MotionKit menu.

use crate::create::{CameraKind, LevelObject, Preset};
use fyrox::{
    core::{pool::Handle, Uuid},
    graph::SceneGraph,
    gui::{
        menu::{ItemsContainer, MenuItem, MenuItemMessage, MenuItemPlacement},
        message::UiMessage,
        widget::WidgetMessage,
        UserInterface,
    },
};
use fyroxed_base::menu::{create_menu_item, create_root_menu_item};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Choice {
    Create(Preset),
    Preview,
    Check,
}

const CHOICES: [(&str, Choice); 20] = [
    ("Create Moving Platform", Choice::Create(Preset::Platform)),
    ("Create Follow Camera", camera(CameraKind::Plain)),
    ("Create Ghost Recorder", Choice::Create(Preset::Recorder)),
    ("Create Race Gate", Choice::Create(Preset::Gate)),
    (
        "Create Player",
        Choice::Create(Preset::Level(LevelObject::Character)),
    ),
    (
        "Create Ball Player",
        Choice::Create(Preset::Level(LevelObject::Ball)),
    ),
    (
        "Create Floor",
        Choice::Create(Preset::Level(LevelObject::Floor)),
    ),
    (
        "Create Door with Plate",
        Choice::Create(Preset::Level(LevelObject::Door)),
    ),
    (
        "Create Lift with Buttons",
        Choice::Create(Preset::Level(LevelObject::Lift)),
    ),
    (
        "Create Start and Finish",
        Choice::Create(Preset::Level(LevelObject::Course)),
    ),
    (
        "Create Kill Zone",
        Choice::Create(Preset::Level(LevelObject::KillZone)),
    ),
    (
        "Create Trigger",
        Choice::Create(Preset::Level(LevelObject::Trigger)),
    ),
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
    ("Create Camera Zone", Choice::Create(Preset::CameraZone)),
    ("Play or Pause Preview", Choice::Preview),
    ("Check Set-up", Choice::Check),
];

const fn camera(kind: CameraKind) -> Choice {
    Choice::Create(Preset::Camera(kind))
}

pub(crate) struct Menu {
    root: Handle<MenuItem>,
    items: [Handle<MenuItem>; CHOICES.len()],
}

impl Menu {
    pub fn new(ui: &mut UserInterface, editor_menu: &fyroxed_base::menu::Menu) -> Self {
        let context = &mut ui.build_ctx();
        let items =
            CHOICES.map(|(text, _)| create_menu_item(text, Uuid::new_v4(), vec![], context));
        let root = create_root_menu_item("MotionKit", Uuid::new_v4(), items.to_vec(), context);

        // The menu bar has no message that adds an item, so this does what its builder does.
        *ui[root].placement = MenuItemPlacement::Bottom;
        let row = ui[editor_menu.file_menu.menu].parent();
        ui.send(root, WidgetMessage::link_with(row));
        if let Ok(siblings) = ui.try_get_mut_of_type::<ItemsContainer>(editor_menu.menu.to_base()) {
            siblings.items.push(root);
        }
        Self { root, items }
    }

    pub fn choice(&self, message: &UiMessage) -> Option<Choice> {
        let MenuItemMessage::Click = message.data()? else {
            return None;
        };
        let clicked = |&item: &Handle<MenuItem>| message.destination() == item;
        Some(CHOICES[self.items.iter().position(clicked)?].1)
    }

    pub fn set_enabled(&self, ui: &UserInterface, enabled: bool) {
        ui.send_sync(self.root, WidgetMessage::Enabled(enabled));
    }
}
