//! Orbit and zoom from the mouse and keys.

use super::{
    problems::ValidSettings,
    settings::{OrbitMouse, OrbitSettings},
};
use crate::{
    engine::{free_cursor, hold_cursor},
    world::{pending_look_drag, Input, InputAction},
};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::{DeviceEvent, ElementState, Event, MouseButton, MouseScrollDelta, WindowEvent},
    gui::key::KeyBinding,
    keyboard::{Key, NamedKey},
};
use motionkit_core::camera::Rig;

/// The logarithm of the zoom for a notch of the wheel, and for a second of a key.
const ZOOM_PER_NOTCH: f32 = 0.12;
const ZOOM_PER_SECOND: f32 = 1.0;
const PIXELS_PER_NOTCH: f32 = 40.0;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Screen {
    #[default]
    Game,
    /// There are buttons, which need the cursor.
    Results,
    /// The same, and the player may orbit whatever the settings say.
    Replay,
}

/// What the mouse did since the last tick. The engine's input state keeps only a tick's last
/// motion, has no wheel, and numbers the buttons differently on each system.
#[derive(Clone, Debug, Default)]
pub(super) struct OrbitInput {
    /// The yaw and pitch by which a pointer turned the view in the last tick.
    pub looked: Vector2<f32>,
    /// The yaw and pitch for a step of the mouse. Zero while the player cannot orbit.
    look_scale: Vector2<f32>,
    takes_touch: bool,
    pub screen: Screen,
    /// By a key, a button or a message.
    pub is_recentre_asked: bool,
    dragging: bool,
    dragged: Vector2<f32>,
    notches: f32,
    /// In the `Always` mode: the player has asked for the cursor.
    is_cursor_freed: bool,
    holds_cursor: bool,
    was_playing: bool,
}

impl OrbitInput {
    pub fn hear(&mut self, event: &Event<()>, settings: &OrbitSettings) {
        let mouse = self.mouse(settings);
        if mouse == OrbitMouse::Off {
            self.dragging = false;
            self.dragged = Vector2::zeros();
            self.notches = 0.0;
            return;
        }
        // A drag may outlast the screen that it began on, and its release would not be heard.
        self.dragging &= mouse != OrbitMouse::Always;
        match event {
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta },
                ..
            } if self.dragging || self.holds_cursor => {
                self.dragged += Vector2::new(delta.0 as f32, delta.1 as f32);
            }
            Event::WindowEvent { event, .. } => match event {
                WindowEvent::MouseInput { state, button, .. } if drags(mouse, *button) => {
                    self.dragging = *state == ElementState::Pressed;
                }
                WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                    self.is_cursor_freed = false
                }
                // No binding: it must work in a text box too, and on a key remapped to Escape.
                WindowEvent::KeyboardInput { event, .. } => {
                    let is_escape = event.logical_key == Key::Named(NamedKey::Escape);
                    self.is_cursor_freed |= is_escape && event.state.is_pressed();
                }
                WindowEvent::Focused(false) => {
                    self.dragging = false;
                    self.is_cursor_freed = true;
                }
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

    /// Holds or frees the cursor. A paused game leaves it free for its menus.
    pub fn keep_cursor(
        &mut self,
        settings: &OrbitSettings,
        is_playing: bool,
        graphics: &GraphicsContext,
    ) {
        let is_playing = is_playing && self.screen == Screen::Game;
        // The Escape that paused the game must not leave the cursor free after it.
        if !self.was_playing {
            self.is_cursor_freed = false;
        }
        self.was_playing = is_playing;
        let is_wanted = self.mouse(settings) == OrbitMouse::Always;
        if is_wanted && is_playing && !self.is_cursor_freed {
            self.holds_cursor = true;
            hold_cursor(graphics);
        } else {
            self.let_go_of_cursor(graphics);
        }
    }

    pub fn let_go_of_cursor(&mut self, graphics: &GraphicsContext) {
        if std::mem::take(&mut self.holds_cursor) {
            free_cursor(graphics);
        }
    }

    /// Hands one tick's input to `rig`, or drops it if there is none.
    pub fn apply(
        &mut self,
        rig: Option<&mut Rig>,
        keys: Input,
        settings: &OrbitSettings,
        checked: &ValidSettings,
        dt: f32,
    ) {
        let dragged = std::mem::take(&mut self.dragged) + keys.look_drag();
        self.takes_touch = keys.takes_touch();
        self.looked = Vector2::zeros();
        self.look_scale = Vector2::zeros();
        let notches = std::mem::take(&mut self.notches);
        let Some(rig) = rig.filter(|_| self.is_on(settings)) else {
            return;
        };
        let held = |key: &KeyBinding| if keys.is_down(key) { dt } else { 0.0 };
        let raise = if *settings.invert_y { -1.0 } else { 1.0 };
        self.look_scale = Vector2::new(-1.0, raise) * checked.mouse_speed;
        self.looked = rig.allowed_look(dragged.component_mul(&self.look_scale), &checked.rig);
        let yaw = (held(&settings.left_key) - held(&settings.right_key)) * checked.key_speed;
        let pitch = (held(&settings.up_key) - held(&settings.down_key)) * checked.key_speed;
        let stick = keys.look_stick() * checked.key_speed * dt;
        let lower = if *settings.invert_y {
            -stick.y
        } else {
            stick.y
        };
        let zoom = (held(&settings.zoom_out_key) - held(&settings.zoom_in_key)) * ZOOM_PER_SECOND;
        rig.look(self.looked);
        rig.orbit(
            yaw - stick.x,
            pitch - lower,
            (zoom - notches * ZOOM_PER_NOTCH).exp(),
        );
        self.is_recentre_asked |= keys.pressed(InputAction::Recentre, &settings.recentre_key);
    }

    fn is_on(&self, settings: &OrbitSettings) -> bool {
        *settings.enabled || self.screen == Screen::Replay
    }

    /// When the mouse orbits, on the present screen.
    fn mouse(&self, settings: &OrbitSettings) -> OrbitMouse {
        match *settings.mouse {
            _ if !self.is_on(settings) => OrbitMouse::Off,
            OrbitMouse::Always if self.screen != Screen::Game => OrbitMouse::RightButton,
            mouse => mouse,
        }
    }

    /// The yaw and pitch that the mouse or a finger has asked for since the last tick.
    pub fn pending_look(&self) -> Vector2<f32> {
        let touched = self.takes_touch.then(pending_look_drag);
        (self.dragged + touched.unwrap_or_default()).component_mul(&self.look_scale)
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
