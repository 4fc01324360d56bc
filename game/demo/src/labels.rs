//! The demo's text on screen: the keys, and "Paused".

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        wrap_panel::WrapPanelBuilder,
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment,
    },
};

const CONTROLS: [&str; 3] = ["WASD or arrows: move", "Space: jump", "Escape: pause"];

/// Returns the interface and its "Paused" label, which starts hidden.
pub(super) fn build(with_controls: bool) -> (UserInterface, Handle<UiNode>) {
    // The engine resizes it to the window on every tick.
    let mut ui = UserInterface::new(Vector2::repeat(1.0));
    let context = &mut ui.build_ctx();

    // The label's panel dims the whole picture.
    let paused = text("Paused", 48.0)
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(context)
        .to_base();
    let paused = panel(context, WidgetBuilder::new().with_visibility(false), paused);

    // In a narrow window the line wraps between two keys.
    let keys = CONTROLS.map(|key| text(key, 14.0).build(context).to_base());
    let keys = WrapPanelBuilder::new(WidgetBuilder::new().with_children(keys))
        .with_orientation(Orientation::Horizontal)
        .build(context);
    let corner = WidgetBuilder::new()
        .with_visibility(with_controls)
        .with_margin(Thickness::uniform(12.0))
        .with_horizontal_alignment(HorizontalAlignment::Left)
        .with_vertical_alignment(VerticalAlignment::Bottom);
    let controls = panel(context, corner, keys.to_base());

    let window = GridBuilder::new(WidgetBuilder::new().with_children([paused, controls]))
        .add_row(Row::stretch())
        .add_column(Column::stretch())
        .build(context);
    ScreenBuilder::new(WidgetBuilder::new().with_child(window)).build(context);
    (ui, paused)
}

fn text(words: &str, size: f32) -> TextBuilder {
    let left = size * 0.6;
    let top = size * 0.3;
    let widget = WidgetBuilder::new()
        .with_margin(Thickness {
            left,
            top,
            right: left,
            bottom: top,
        })
        .with_foreground(Brush::Solid(Color::WHITE).into());
    TextBuilder::new(widget)
        .with_text(words)
        .with_font_size(size.into())
}

fn panel(
    context: &mut BuildContext,
    place: WidgetBuilder,
    content: Handle<UiNode>,
) -> Handle<UiNode> {
    let widget = place
        .with_child(content)
        .with_background(Brush::Solid(Color::from_rgba(16, 22, 34, 170)).into());
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .build(context)
        .to_base()
}
