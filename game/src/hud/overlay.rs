//! A user interface of our own for the built-in panels, beside whatever the game has.

use super::{panel::Panel, widgets::stack};
use crate::world::{last_device, Device};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        pool::Handle,
    },
    engine::GraphicsContext,
    graph::SceneGraph,
    gui::{
        widget::{WidgetBuilder, WidgetMessage},
        Orientation, UiContainer, UiNode, UserInterface,
    },
};

const NAME: &str = "GhostMove HUD";
/// In a window of fewer pixels than this from top to bottom the panels shrink, down to [`SMALLEST`].
const FULL_HEIGHT: f32 = 540.0;
const SMALLEST: f32 = 0.75;
/// The shares of the free room that are left of the race cards, and above them.
const CARD_ANCHOR: Vector2<f32> = Vector2::new(0.5, 0.25);

/// Fingers need larger buttons than a mouse does.
const TOUCH_SCALE: f32 = 1.15;
/// The interface's size until the engine gives it the window's, at its first update.
const FIRST_SIZE: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// Interfaces are laid out in the screen's own pixels, of which `density` make an ordinary one.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub size: Vector2<f32>,
    pub density: f32,
}

#[derive(Default)]
pub(super) struct HudLayer {
    pub handle: Handle<UserInterface>,
    row: Handle<UiNode>,
    pub cards: Handle<UiNode>,
}

impl HudLayer {
    /// `None` if there is none, or the game has removed or replaced it.
    pub fn get<'a>(&self, uis: &'a UiContainer) -> Option<&'a UserInterface> {
        let ui = uis.try_get(self.handle).ok()?;
        (ui.try_get_node(self.row).ok()?.name() == NAME).then_some(ui)
    }

    pub fn screen(&self, graphics: &GraphicsContext, uis: &UiContainer) -> Screen {
        match graphics {
            GraphicsContext::Initialized(graphics) => {
                let size = graphics.window.inner_size();
                Screen {
                    size: Vector2::new(size.width, size.height).cast(),
                    density: graphics.window.scale_factor() as f32,
                }
            }
            GraphicsContext::Uninitialized(_) => Screen {
                size: self.get(uis).map_or(FIRST_SIZE, UserInterface::screen_size),
                density: 1.0,
            },
        }
    }

    pub fn add_panel(&mut self, uis: &mut UiContainer) -> Option<Panel> {
        self.open(uis);
        let ui = uis.try_get_mut(self.handle).ok()?;
        let panel = Panel::build(&mut ui.build_ctx());
        ui.send(panel.root, WidgetMessage::LinkWith(self.row));
        ui.send(panel.card.root, WidgetMessage::LinkWith(self.cards));
        Some(panel)
    }

    /// Whether the game's `first()` would find it, although the game has an interface of its own.
    pub fn is_in_the_way(&self, uis: &UiContainer) -> bool {
        let mut handles = uis.pair_iter().map(|(handle, _)| handle);
        handles.next() == Some(self.handle) && handles.next().is_some()
    }

    /// In a small window the panels shrink, and they always fit.
    pub fn fit(&self, density: f32, uis: &UiContainer) {
        let Some(ui) = self.get(uis) else {
            return;
        };
        let window = ui.screen_size();
        let usual = (window.y / FULL_HEIGHT).clamp(SMALLEST * density, density);
        let [row_scale, card_scale] = match last_device() {
            Device::Touch => [density, density * TOUCH_SCALE],
            _ => [usual; 2],
        };
        for (row, usual, anchor) in [
            (self.row, row_scale, Vector2::zeros()),
            (self.cards, card_scale, CARD_ANCHOR),
        ] {
            let wanted = ui[row].desired_size();
            let scale = usual.min(window.x / wanted.x).min(window.y / wanted.y);
            let corner = (window - wanted * scale)
                .component_mul(&anchor)
                .map(f32::round);
            let transform = Matrix3::new_scaling(scale).append_translation(&corner);
            if scale > 0.0 && transform != *ui[row].render_transform() {
                ui.send(row, WidgetMessage::RenderTransform(transform));
            }
        }
    }

    pub fn close(&mut self, uis: &mut UiContainer) {
        if self.get(uis).is_some() {
            uis.remove(self.handle);
        }
        *self = Self::default();
    }

    /// Does nothing if it is open.
    pub fn open(&mut self, uis: &mut UiContainer) {
        if self.get(uis).is_some() {
            return;
        }
        let mut ui = UserInterface::new(FIRST_SIZE);
        let context = &mut ui.build_ctx();
        let row = WidgetBuilder::new().with_name(NAME);
        self.row = stack(row, Orientation::Horizontal, [], context);
        self.cards = stack(WidgetBuilder::new(), Orientation::Horizontal, [], context);
        self.handle = add_behind_others(ui, uis);
    }
}

/// Games reach their own interface with `first()`, and may add it later than this. So `ui` goes
/// behind all that there are and a free slot, and the free slots are handed out in order again.
fn add_behind_others(ui: UserInterface, uis: &mut UiContainer) -> Handle<UserInterface> {
    let last = uis.pair_iter().map(|(ui, _)| ui.index()).max().unwrap_or(0);
    let mut spares = Vec::new();
    let handle = loop {
        match uis.add(UserInterface::default()) {
            slot if slot.index() > last => break slot,
            slot => spares.push(slot),
        }
    };
    uis[handle] = ui;
    // The engine reuses the slot that was freed last.
    spares.sort_by_key(|slot| std::cmp::Reverse(slot.index()));
    spares.into_iter().for_each(|slot| uis.remove(slot));
    handle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_grows_with_the_screens_scale() {
        let mut overlay = HudLayer::default();
        let mut uis = UiContainer::new();
        let panel = overlay.add_panel(&mut uis).unwrap();
        let [normal, doubled] = [1.0, 2.0].map(|scale| {
            uis[overlay.handle].set_screen_size(Vector2::new(2560.0, 1440.0));
            overlay.fit(scale, &uis);
            let ui = &mut uis[overlay.handle];
            while ui.poll_message().is_some() {}
            ui.update(Vector2::new(2560.0, 1440.0), 0.0, &Default::default());
            ui[panel.root].screen_bounds().w()
        });
        assert!(
            normal > 200.0 && doubled == 2.0 * normal,
            "{normal}, {doubled}"
        );
    }
}
