//! The demo's text on screen: the controls, and "Paused".

use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        color::Color,
        pool::Handle,
    },
    gui::{
        border::BorderBuilder,
        brush::Brush,
        stack_panel::StackPanelBuilder,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};
use motionkit::input::{Input, InputAction};

const SHADE: Color = Color::from_rgba(16, 22, 34, 170);
const ACTIONS: [(InputAction, &str); 8] = [
    (InputAction::Move, "move"),
    (InputAction::Drive, "drive"),
    (InputAction::Jump, "jump"),
    (InputAction::Use, "use"),
    (InputAction::Look, "look"),
    (InputAction::Recentre, "recentre"),
    (InputAction::Retry, "retry"),
    (InputAction::Pause, "pause"),
];

/// What the labels say, and the window that they are laid out for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Contents {
    /// One for each of [`ACTIONS`] that works just now.
    hints: [Option<String>; ACTIONS.len()],
    is_paused: bool,
    /// In the screen's own pixels, of which `density` make an ordinary one.
    window: Vector2<f32>,
    density: f32,
}

impl Contents {
    pub fn new(input: Input, is_paused: bool, window: Vector2<f32>, density: f32) -> Self {
        let is_driving = input.hint(InputAction::Drive).is_some();
        let hints = ACTIONS.map(|(action, verb)| {
            let verb = match action {
                InputAction::Jump if is_paused => return None,
                InputAction::Jump if is_driving => "drift",
                InputAction::Pause if is_paused => "resume",
                _ => verb,
            };
            Some(format!("{}: {verb}", input.hint(action)?))
        });
        Self {
            hints,
            is_paused,
            window,
            density,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    /// It covers the window, and dims the picture in a pause.
    sheet: Handle<UiNode>,
    plate: Handle<UiNode>,
    paused: Handle<UiNode>,
    hints: [Handle<UiNode>; ACTIONS.len()],
    shown: Contents,
}

impl Labels {
    /// They keep to the bottom left corner, which the race's cards leave free.
    pub fn build(context: &mut BuildContext) -> Self {
        let paused = text("Paused", 32.0, context);
        let hints = ACTIONS.map(|_| text("", 15.0, context));
        // In a narrow window the line wraps between two hints.
        let line = WrapPanelBuilder::new(WidgetBuilder::new().with_children(hints))
            .with_orientation(Orientation::Horizontal)
            .build(context);
        let column = WidgetBuilder::new().with_child(paused).with_child(line);
        let corner = WidgetBuilder::new()
            .with_margin(Thickness::uniform(12.0))
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_child(StackPanelBuilder::new(column).build(context));
        let plate = panel(corner, context);
        let sheet = WidgetBuilder::new().with_hit_test_visibility(false);
        Self {
            sheet: panel(sheet.with_child(plate), context),
            plate,
            paused,
            hints,
            shown: Contents::default(),
        }
    }

    pub fn show(&mut self, contents: Contents, ui: &UserInterface) {
        if contents == self.shown {
            return;
        }
        let size = contents.window / contents.density;
        let shade = if contents.is_paused {
            SHADE
        } else {
            Color::TRANSPARENT
        };
        ui.send_many(
            self.sheet,
            [
                WidgetMessage::Width(size.x),
                WidgetMessage::Height(size.y),
                WidgetMessage::RenderTransform(Matrix3::new_scaling(contents.density)),
                WidgetMessage::Background(Brush::Solid(shade).into()),
            ],
        );
        let has_text = contents.is_paused || contents.hints.iter().any(Option::is_some);
        ui.send(self.plate, WidgetMessage::Visibility(has_text));
        ui.send(self.paused, WidgetMessage::Visibility(contents.is_paused));
        for (&label, hint) in self.hints.iter().zip(&contents.hints) {
            ui.send(label, WidgetMessage::Visibility(hint.is_some()));
            ui.send(label, TextMessage::Text(hint.clone().unwrap_or_default()));
        }
        self.shown = contents;
    }
}

fn text(words: &str, size: f32, context: &mut BuildContext) -> Handle<UiNode> {
    let margin = Thickness {
        left: 8.0,
        top: 4.0,
        right: 8.0,
        bottom: 4.0,
    };
    let widget = WidgetBuilder::new()
        .with_visibility(false)
        .with_margin(margin)
        .with_foreground(Brush::Solid(Color::WHITE).into());
    TextBuilder::new(widget)
        .with_text(words)
        .with_font_size(size.into())
        .build(context)
        .to_base()
}

fn panel(widget: WidgetBuilder, context: &mut BuildContext) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(SHADE).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(context)
        .to_base()
}
