//! The preview's time slider.
//!
//! It is drawn from marks, because moving a real widget makes the editor lay its whole interface
//! out again, which in a large scene takes longer than the rest of the frame.

use crate::{
    overlay::Overlay,
    painter::{Mark, RIM},
    paths::BRIGHT,
};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        message::{MouseButton, UiMessage},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, UserInterface,
    },
};

/// UI units before the track, and after it, where the clock is.
const MARGINS: [f32; 2] = [10.0, 116.0];
/// Seconds for each notch of the mouse wheel.
const NOTCH: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Seek {
    /// To a place on the slider, from 0 to 1.
    To(f32),
    /// By a number of seconds.
    By(f64),
}

pub(crate) struct Slider {
    pub widget: Handle<Overlay>,
}

impl Slider {
    pub fn new(context: &mut BuildContext, widget: WidgetBuilder) -> Self {
        let widget = Overlay::build(context, widget);
        Self { widget }
    }

    pub fn seek(&self, message: &UiMessage, ui: &mut UserInterface) -> Option<Seek> {
        if message.destination() != self.widget {
            return None;
        }
        let pointer = match *message.data::<WidgetMessage>()? {
            WidgetMessage::MouseDown {
                pos,
                button: MouseButton::Left,
            } => {
                ui.capture_mouse(self.widget);
                pos
            }
            WidgetMessage::MouseMove { pos, .. } if ui.captured_node() == self.widget => pos,
            WidgetMessage::MouseUp { .. } => {
                ui.release_mouse_capture();
                return None;
            }
            WidgetMessage::MouseWheel { amount, .. } => {
                return Some(Seek::By(f64::from(amount) * NOTCH));
            }
            _ => return None,
        };
        let [start, end] = self.track(ui);
        let along = ui[self.widget].screen_to_local(pointer).x - start.x;
        Some(Seek::To((along / (end.x - start.x)).clamp(0.0, 1.0)))
    }

    pub fn show(&self, ui: &mut UserInterface, share: f32, clock: String) {
        let [start, end] = self.track(ui);
        let knob = start.lerp(&end, share);
        let line = |ends, width, color| Mark::Line { ends, width, color };
        let beyond = Vector2::x() * MARGINS[0];
        let marks = vec![
            // Only what is drawn can be clicked.
            line(
                [start - beyond, end + beyond],
                2.0 * start.y,
                Color::TRANSPARENT,
            ),
            line([start, end], 6.0, RIM),
            line([start, knob], 4.0, BRIGHT),
            Mark::Dot {
                center: knob,
                radius: 7.0,
                color: Color::WHITE,
            },
            Mark::Label {
                corner: end + Vector2::new(16.0, 8.0),
                text: clock,
            },
        ];
        ui[self.widget].show(marks);
    }

    fn track(&self, ui: &UserInterface) -> [Vector2<f32>; 2] {
        let size = ui[self.widget].actual_local_size();
        let end = (size.x - MARGINS[1]).max(2.0 * MARGINS[0]);
        [MARGINS[0], end].map(|x| Vector2::new(x, size.y / 2.0))
    }
}
