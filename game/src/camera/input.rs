//! Orbit and zoom from the mouse and keys.

use super::{
    problems::ValidSettings,
    settings::{OrbitMouse, OrbitSettings},
};
use fyrox::{
    core::algebra::Vector2,
    engine::input::InputState,
    event::{DeviceEvent, ElementState, Event, MouseButton, MouseScrollDelta, WindowEvent},
    gui::key::KeyBinding,
    utils::translate_key_from_ui,
};
use motionkit_core::camera::Rig;

/// The logarithm of the zoom for a notch of the wheel, and for a second of a key.
const ZOOM_PER_NOTCH: f32 = 0.12;
const ZOOM_PER_SECOND: f32 = 1.0;
const PIXELS_PER_NOTCH: f32 = 40.0;

/// What the mouse did since the last tick. The engine's input state keeps only a tick's last
/// motion, has no wheel, and numbers the buttons differently on each system.
#[derive(Clone, Debug, Default)]
pub(super) struct OrbitInput {
    dragging: bool,
    dragged: Vector2<f32>,
    notches: f32,
}

impl OrbitInput {
    pub fn hear(&mut self, event: &Event<()>, settings: &OrbitSettings) {
        let mouse = *settings.mouse;
        if !*settings.enabled || mouse == OrbitMouse::Off {
            *self = Self::default();
            return;
        }
        match event {
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta },
                ..
            } if self.dragging || mouse == OrbitMouse::Always => {
                self.dragged += Vector2::new(delta.0 as f32, delta.1 as f32);
            }
            Event::WindowEvent { event, .. } => match event {
                WindowEvent::MouseInput { state, button, .. } if drags(mouse, *button) => {
                    self.dragging = *state == ElementState::Pressed;
                }
                WindowEvent::Focused(false) => self.dragging = false,
                WindowEvent::MouseWheel { delta, .. } => {
                    self.notches += match delta {
                        MouseScrollDelta::LineDelta(_, lines) => *lines,
                        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                    };
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// Hands one tick's input to `rig`, or drops it if there is none.
    pub fn apply(
        &mut self,
        rig: Option<&mut Rig>,
        keys: &InputState,
        settings: &OrbitSettings,
        checked: &ValidSettings,
        seconds: f32,
    ) {
        let dragged = std::mem::take(&mut self.dragged) * checked.mouse_speed;
        let notches = std::mem::take(&mut self.notches);
        let Some(rig) = rig.filter(|_| *settings.enabled) else {
            return;
        };
        let held = |key: &KeyBinding| match key {
            KeyBinding::Some(code) if keys.is_key_down(translate_key_from_ui(*code)) => seconds,
            _ => 0.0,
        };
        let raise = if *settings.invert_y {
            -dragged.y
        } else {
            dragged.y
        };
        let yaw = (held(&settings.left_key) - held(&settings.right_key)) * checked.key_speed;
        let pitch = (held(&settings.up_key) - held(&settings.down_key)) * checked.key_speed;
        let zoom = (held(&settings.zoom_out_key) - held(&settings.zoom_in_key)) * ZOOM_PER_SECOND;
        rig.orbit(
            yaw - dragged.x,
            pitch + raise,
            (zoom - notches * ZOOM_PER_NOTCH).exp(),
        );
    }
}

fn drags(mouse: OrbitMouse, button: MouseButton) -> bool {
    matches!(
        (mouse, button),
        (OrbitMouse::LeftButton, MouseButton::Left)
            | (OrbitMouse::RightButton, MouseButton::Right)
            | (OrbitMouse::MiddleButton, MouseButton::Middle)
    )
}
