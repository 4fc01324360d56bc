//! The line of text that tells the player the keys.

use fyrox::{
    core::{algebra::Vector2, color::Color},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        Thickness, UserInterface,
    },
};

const CONTROLS: &str =
    "WASD or arrows: roll     Space: jump     Backspace: restart     R: record     P: replay";

pub(super) fn build() -> UserInterface {
    // The engine resizes it to the window on every tick.
    let mut ui = UserInterface::new(Vector2::repeat(1.0));
    let context = &mut ui.build_ctx();
    let text = WidgetBuilder::new()
        .with_margin(Thickness::uniform(8.0))
        .with_foreground(Brush::Solid(Color::WHITE).into());
    let text = TextBuilder::new(text)
        .with_text(CONTROLS)
        .with_font_size(16.0.into())
        .build(context);
    let panel = WidgetBuilder::new()
        .with_child(text)
        .with_margin(Thickness::uniform(12.0))
        .on_row(1)
        .with_background(Brush::Solid(Color::from_rgba(16, 22, 34, 170)).into());
    let panel = BorderBuilder::new(panel)
        .with_stroke_thickness(Thickness::zero().into())
        .build(context);
    let corner = GridBuilder::new(WidgetBuilder::new().with_child(panel))
        .add_rows(vec![Row::stretch(), Row::auto()])
        .add_columns(vec![Column::auto(), Column::stretch()])
        .build(context);
    ScreenBuilder::new(WidgetBuilder::new().with_child(corner)).build(context);
    ui
}
