//! Draws the touch controls.

use super::layout::{TouchLayout, BUTTONS, STICK_RADIUS};
use crate::{
    hud::{
        widgets::{plate, OptionalWidget},
        wording::PLAIN,
    },
    world::InputAction,
};
use fyrox::{
    core::{
        algebra::{Matrix3, Vector2},
        color::Color,
    },
    gui::{
        brush::Brush,
        text::TextBuilder,
        vector_image::{Primitive, VectorImageBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment,
    },
};

const DISC: Color = Color::from_rgba(16, 20, 30, 130);
const KNOB: Color = Color::from_rgba(240, 243, 248, 170);
const KNOB_RADIUS: f32 = 24.0;
/// The size of a button under a finger, which would hide a change of colour.
const HELD_SIZE: f32 = 1.15;

/// A round widget that no pointer can hit.
struct Disc {
    widget: OptionalWidget,
    radius: f32,
}

impl Disc {
    fn new(name: &str, label: &str, radius: f32, color: Color, context: &mut BuildContext) -> Self {
        let text = WidgetBuilder::new().with_foreground(Brush::Solid(PLAIN).into());
        let text = TextBuilder::new(text)
            .with_text(label)
            .with_font_size(14.0.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(context);
        // A border's rounded corners have too few sides to pass for a circle.
        let circle = Primitive::Circle {
            center: Vector2::repeat(radius),
            radius,
            segments: 64,
        };
        let paint = WidgetBuilder::new().with_foreground(Brush::Solid(color).into());
        let circle = VectorImageBuilder::new(paint).with_primitives(vec![circle]);
        let widget = WidgetBuilder::new()
            .with_name(&format!("Touch {name}"))
            .with_width(2.0 * radius)
            .with_height(2.0 * radius)
            .with_visibility(false)
            .with_hit_test_visibility(false)
            .with_child(circle.build(context))
            .with_child(text);
        let handle = plate(widget, Color::TRANSPARENT, 0.0)
            .build(context)
            .to_base();
        Self {
            widget: OptionalWidget::new(handle, false),
            radius,
        }
    }

    fn show(&mut self, middle: Option<Vector2<f32>>, scale: f32, ui: &UserInterface) {
        self.widget.show(middle.is_some(), ui);
        let Some(middle) = middle else {
            return;
        };
        let corner = middle.add_scalar(-self.radius * scale);
        let transform = Matrix3::new_scaling(scale).append_translation(&corner);
        if transform != *ui[self.widget.handle].render_transform() {
            ui.send(
                self.widget.handle,
                WidgetMessage::RenderTransform(transform),
            );
        }
    }
}

pub(super) struct TouchView {
    stick: Disc,
    knob: Disc,
    buttons: Vec<Disc>,
}

impl TouchView {
    pub fn build(context: &mut BuildContext) -> Self {
        Self {
            stick: Disc::new("Stick", "", STICK_RADIUS, DISC, context),
            knob: Disc::new("Knob", "", KNOB_RADIUS, KNOB, context),
            buttons: BUTTONS
                .iter()
                .map(|it| Disc::new(it.label, it.label, it.radius, DISC, context))
                .collect(),
        }
    }

    /// `thumb` is the middle of the stick and of its knob, while it is held.
    pub fn show(
        &mut self,
        layout: TouchLayout,
        thumb: Option<[Vector2<f32>; 2]>,
        is_held: impl Fn(InputAction) -> bool,
        ui: &UserInterface,
    ) {
        let stick = layout.stick().map(|rest| thumb.unwrap_or([rest; 2]));
        self.stick.show(stick.map(|it| it[0]), layout.scale, ui);
        self.knob.show(stick.map(|it| it[1]), layout.scale, ui);
        for (disc, button) in self.buttons.iter_mut().zip(&BUTTONS) {
            let size = if is_held(button.action) {
                HELD_SIZE
            } else {
                1.0
            };
            disc.show(layout.button(button), layout.scale * size, ui);
        }
    }

    pub fn hide(&mut self, ui: &UserInterface) {
        let discs = [&mut self.stick, &mut self.knob].into_iter();
        for disc in discs.chain(&mut self.buttons) {
            disc.widget.show(false, ui);
        }
    }
}
