//! The marks that are drawn over the viewport, in front of everything in the scene.

use crate::view::Viewport;
use fyrox::core::{
    algebra::{Vector2, Vector3},
    color::Color,
};

/// Keeps marks readable on a background of their own colour.
pub(crate) const RIM: Color = Color::opaque(16, 20, 28);

/// Sizes and places are in UI units.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line {
        ends: [Vector2<f32>; 2],
        width: f32,
        color: Color,
    },
    Dot {
        center: Vector2<f32>,
        radius: f32,
        color: Color,
    },
    Plus {
        center: Vector2<f32>,
        color: Color,
    },
    Label {
        /// The bottom left corner.
        corner: Vector2<f32>,
        text: String,
    },
}

/// Takes world points, and keeps a mark for whatever is in sight.
#[derive(Debug)]
pub(crate) struct Painter {
    pub view: Viewport,
    pub marks: Vec<Mark>,
}

impl Painter {
    pub fn new(view: Viewport) -> Self {
        Self {
            view,
            marks: Vec::new(),
        }
    }

    pub fn line(&mut self, from: Vector3<f32>, to: Vector3<f32>, width: f32, color: Color) {
        if let Some(ends) = self.view.line([from, to]) {
            self.stroke(ends, width, color);
        }
    }

    pub fn curve(&mut self, points: &[Vector3<f32>], width: f32, color: Color) {
        for (width, color) in [(width + 2.0, RIM), (width, color)] {
            for pair in points.windows(2) {
                self.line(pair[0], pair[1], width, color);
            }
        }
    }

    /// An arrowhead at `tip`, pointing away from `tail`.
    pub fn arrowhead(&mut self, tail: Vector3<f32>, tip: Vector3<f32>, color: Color) {
        let (Some(place), Some([from, to])) = (self.view.point(tip), self.view.line([tail, tip]))
        else {
            return;
        };
        if let Some(back) = (from - to).try_normalize(1e-3) {
            let across = Vector2::new(-back.y, back.x);
            for (width, color) in [(4.5, RIM), (2.5, color)] {
                for side in [-6.0, 6.0] {
                    self.stroke([place, place + back * 9.0 + across * side], width, color);
                }
            }
        }
    }

    pub fn dot(&mut self, point: Vector3<f32>, radius: f32, color: Color) {
        if let Some(center) = self.view.point(point) {
            let discs = [(radius + 1.5, RIM), (radius, color)];
            self.marks.extend(discs.map(|(radius, color)| Mark::Dot {
                center,
                radius,
                color,
            }));
        }
    }

    /// A dark dot with a plus sign on it.
    pub fn plus(&mut self, point: Vector3<f32>, color: Color) {
        self.dot(point, 5.0, RIM);
        if let Some(center) = self.view.point(point) {
            self.marks.push(Mark::Plus { center, color });
        }
    }

    pub fn label(&mut self, point: Vector3<f32>, text: impl Into<String>) {
        if let Some(place) = self.view.point(point) {
            let corner = place + Vector2::new(11.0, -8.0);
            let text = text.into();
            self.marks.push(Mark::Label { corner, text });
        }
    }

    fn stroke(&mut self, ends: [Vector2<f32>; 2], width: f32, color: Color) {
        if ends[0] != ends[1] {
            self.marks.push(Mark::Line { ends, width, color });
        }
    }
}
