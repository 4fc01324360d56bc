//! The parts of the built-in panel. Each sends the UI a message only when it has changed.

use super::wording::{TextLine, PLAIN, QUIET};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        button::{ButtonBuilder, ButtonMessage},
        decorator::DecoratorBuilder,
        formatted_text::WrapMode,
        message::UiMessage,
        stack_panel::StackPanelBuilder,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};

/// The width of the panel's contents, in pixels.
pub(super) const WIDTH: f32 = 232.0;
pub(super) const PLATE: Color = Color::from_rgba(16, 20, 30, 205);

fn solid(color: Color) -> Brush {
    Brush::Solid(color)
}

pub(super) fn plate(widget: WidgetBuilder, color: Color, radius: f32) -> BorderBuilder {
    BorderBuilder::new(widget.with_background(solid(color).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
}

pub(super) fn stack(
    widget: WidgetBuilder,
    orientation: Orientation,
    children: impl IntoIterator<Item = Handle<UiNode>>,
    context: &mut BuildContext,
) -> Handle<UiNode> {
    StackPanelBuilder::new(widget.with_children(children))
        .with_orientation(orientation)
        .build(context)
        .to_base()
}

/// A widget that is shown only at times.
pub(super) struct OptionalWidget {
    pub handle: Handle<UiNode>,
    is_shown: bool,
}

impl OptionalWidget {
    pub fn new(handle: Handle<UiNode>, is_shown: bool) -> Self {
        Self { handle, is_shown }
    }

    pub fn show(&mut self, is_shown: bool, ui: &UserInterface) {
        if std::mem::replace(&mut self.is_shown, is_shown) != is_shown {
            ui.send(self.handle, WidgetMessage::Visibility(is_shown));
        }
    }
}

pub(super) struct Label {
    pub handle: Handle<UiNode>,
    shown: TextLine,
}

impl Label {
    pub fn new(name: &str, size: f32, context: &mut BuildContext) -> Self {
        Self::of(Self::empty(name, size), context)
    }

    pub fn centred(name: &str, size: f32, context: &mut BuildContext) -> Self {
        let text = Self::empty(name, size);
        Self::of(
            text.with_horizontal_text_alignment(HorizontalAlignment::Center),
            context,
        )
    }

    fn empty(name: &str, size: f32) -> TextBuilder {
        let widget = WidgetBuilder::new().with_name(name).with_visibility(false);
        let text = TextBuilder::new(widget).with_wrap(WrapMode::Word);
        text.with_font_size(size.into())
    }

    fn of(text: TextBuilder, context: &mut BuildContext) -> Self {
        Self {
            handle: text.build(context).to_base(),
            shown: TextLine::default(),
        }
    }

    pub fn show(&mut self, line: TextLine, ui: &UserInterface) {
        if line.text.is_empty() != self.shown.text.is_empty() {
            let visibility = WidgetMessage::Visibility(!line.text.is_empty());
            ui.send(self.handle, visibility);
        }
        if line.text != self.shown.text {
            ui.send(self.handle, TextMessage::Text(line.text.clone()));
        }
        if line.color != self.shown.color {
            let brush = solid(line.color).into();
            ui.send(self.handle, WidgetMessage::Foreground(brush));
        }
        self.shown = line;
    }
}

pub(super) struct KeyButton {
    pub handle: Handle<UiNode>,
    label: Label,
}

impl KeyButton {
    /// `width` includes the gap to its neighbours.
    pub fn new(name: &str, width: f32, context: &mut BuildContext) -> Self {
        let text = TextBuilder::new(WidgetBuilder::new())
            .with_font_size(14.0.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center);
        let label = Label::of(text, context);
        let normal = Color::opaque(58, 68, 88);
        let back = DecoratorBuilder::new(plate(WidgetBuilder::new(), normal, 5.0))
            .with_normal_brush(solid(normal).into())
            .with_hover_brush(solid(Color::opaque(80, 94, 122)).into())
            .with_selected_brush(solid(Color::opaque(44, 124, 190)).into())
            .with_pressed_brush(solid(Color::opaque(44, 124, 190)).into())
            .build(context);
        let widget = WidgetBuilder::new()
            .with_name(name)
            .with_width(width - 4.0)
            .with_height(26.0)
            .with_margin(Thickness::uniform(2.0));
        let button = ButtonBuilder::new(widget).with_back(back);
        Self {
            handle: button.with_content(label.handle).build(context).to_base(),
            label,
        }
    }

    pub fn is_clicked(&self, message: &UiMessage) -> bool {
        message.destination() == self.handle && message.data() == Some(&ButtonMessage::Click)
    }

    pub fn show(&mut self, text: impl Into<String>, is_useful: bool, ui: &UserInterface) {
        let color = if is_useful {
            PLAIN
        } else {
            QUIET.with_new_alpha(110)
        };
        self.show_line(TextLine::new(text, color), ui);
    }

    pub fn show_line(&mut self, line: TextLine, ui: &UserInterface) {
        self.label.show(line, ui);
    }
}

/// Shows how far playback has got, and can be clicked or dragged.
pub(super) struct SeekBar {
    pub handle: Handle<UiNode>,
    fill: Handle<UiNode>,
    filled: f32,
}

impl SeekBar {
    pub const NAME: &str = "Seek";
    const LENGTH: f32 = WIDTH - 4.0;

    pub fn new(context: &mut BuildContext) -> Self {
        let fill = WidgetBuilder::new()
            .with_width(0.0)
            .with_hit_test_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left);
        let fill = plate(fill, Color::opaque(70, 190, 255), 0.0).build(context);
        let track = WidgetBuilder::new()
            .with_name(Self::NAME)
            .with_width(Self::LENGTH)
            .with_height(12.0)
            .with_margin(Thickness::uniform(2.0))
            .with_child(fill);
        let track = plate(track, Color::opaque(58, 68, 88), 0.0).build(context);
        Self {
            handle: track.to_base(),
            fill: fill.to_base(),
            filled: 0.0,
        }
    }

    pub fn show(&mut self, fraction: f64, ui: &UserInterface) {
        let filled = (fraction as f32 * Self::LENGTH).round();
        if std::mem::replace(&mut self.filled, filled) != filled {
            ui.send(self.fill, WidgetMessage::Width(filled));
        }
    }

    pub fn fraction_at(&self, cursor: Vector2<f32>, ui: &UserInterface) -> f64 {
        let bounds = ui[self.handle].screen_bounds();
        f64::from((cursor.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0)
    }
}
