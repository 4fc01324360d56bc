//! A widget that draws marks, and the one that lies over the viewport.
//!
//! The scene's own debug lines are one pixel wide, carry no text, and vanish inside the very
//! platform that they describe.

use crate::painter::Mark;
use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    gui::{
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        font::FontResource,
        formatted_text::FormattedTextBuilder,
        image::Image,
        message::UiMessage,
        widget::{Widget, WidgetBuilder, WidgetMessage},
        BuildContext, Control, UiNode, UserInterface,
    },
};

const LABEL_BACKGROUND: Color = Color::from_rgba(16, 20, 28, 190);

#[derive(Clone, Debug, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "7c0f5f0e-53c9-4a59-9f43-0b6a1de2c871")]
#[reflect(derived_type = "UiNode")]
pub(crate) struct Overlay {
    widget: Widget,
    font: FontResource,
    #[visit(skip)]
    #[reflect(hidden)]
    pub marks: Vec<Mark>,
}

define_widget_deref!(Overlay);

impl Overlay {
    pub fn build(context: &mut BuildContext, widget: WidgetBuilder) -> Handle<Self> {
        let overlay = Self {
            widget: widget.build(context),
            font: context.default_font(),
            marks: Vec::new(),
        };
        context.add(overlay)
    }

    /// An overlay that fills the viewport and lets clicks through.
    pub fn cover(ui: &mut UserInterface, viewport: Handle<Image>) -> Handle<Self> {
        let widget = WidgetBuilder::new().with_hit_test_visibility(false);
        let overlay = Self::build(&mut ui.build_ctx(), widget);
        ui.send(overlay, WidgetMessage::link_with(viewport));
        overlay
    }

    pub fn show(&mut self, marks: Vec<Mark>) {
        if marks != self.marks {
            self.marks = marks;
            self.invalidate_visual();
        }
    }

    fn commit(&self, context: &mut DrawingContext, color: Color) {
        let bounds = self.clip_bounds();
        let brush = Brush::Solid(color);
        context.commit(bounds, brush, CommandTexture::None, &self.material, None);
    }

    fn draw_label(&self, context: &mut DrawingContext, corner: Vector2<f32>, text: &str) {
        let mut label = FormattedTextBuilder::new(self.font.clone())
            .with_text(text.to_owned())
            .with_brush(Brush::Solid(Color::WHITE))
            .with_constraint(Vector2::repeat(f32::INFINITY))
            .with_super_sampling_scaling(self.visual_max_scaling())
            .build();
        let size = label.measure_and_arrange();
        let corner = (corner - Vector2::y() * size.y).map(f32::round);
        let plate = Rect::new(corner.x, corner.y, size.x, size.y).inflate(3.0, 1.0);
        context.push_rect_filled(&plate, None);
        self.commit(context, LABEL_BACKGROUND);
        context.draw_text(self.clip_bounds(), corner, &self.material, &label);
    }
}

impl Control for Overlay {
    /// Labels cover lines, and dots cover both, since dots are what the user clicks.
    fn draw(&self, context: &mut DrawingContext) {
        for mark in &self.marks {
            if let Mark::Line { ends, width, color } = *mark {
                push_line(context, ends, width, color);
            }
        }
        self.commit(context, Color::WHITE);
        for mark in &self.marks {
            if let Mark::Label { corner, text } = mark {
                self.draw_label(context, *corner, text);
            }
        }
        for mark in &self.marks {
            match *mark {
                Mark::Dot {
                    center,
                    radius,
                    color,
                } => {
                    context.push_circle_filled(center, radius, 16, color);
                }
                Mark::Plus { center, color } => {
                    for arm in [Vector2::x() * 4.0, Vector2::y() * 4.0] {
                        push_line(context, [center - arm, center + arm], 2.0, color);
                    }
                }
                Mark::Line { .. } | Mark::Label { .. } => {}
            }
        }
        self.commit(context, Color::WHITE);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// The colour is in the vertices, so that all lines take one draw call.
fn push_line(context: &mut DrawingContext, ends: [Vector2<f32>; 2], width: f32, color: Color) {
    let Some(along) = (ends[1] - ends[0]).try_normalize(0.0) else {
        return;
    };
    let across = Vector2::new(-along.y, along.x) * width / 2.0;
    let first = context.last_vertex_index();
    for pos in ends.iter().flat_map(|end| [end - across, end + across]) {
        context.push_vertex_raw(Vertex {
            pos,
            tex_coord: Vector2::zeros(),
            color,
        });
    }
    context.push_triangle(first, first + 1, first + 2);
    context.push_triangle(first + 1, first + 3, first + 2);
}
