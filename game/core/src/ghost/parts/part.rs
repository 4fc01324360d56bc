//! One part, and its state at an instant.

use nalgebra::{UnitQuaternion, Vector3};

/// A node of the recorded model. The first part is the recorded node itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Finds the part again in a model. The first part needs none.
    pub name: String,
    /// The index of an earlier part. The first part hangs from the ghost's pose, and has 0.
    pub parent: usize,
    /// The names of its other smooth values, such as blend shapes.
    pub numbers: Vec<String>,
}

/// The AABB of what a part draws or moves, in its own space. The error is measured at the corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartBox {
    /// The lowest corner.
    pub min: Vector3<f32>,
    /// The highest corner.
    pub max: Vector3<f32>,
}

impl PartBox {
    /// Grows to hold `point`, if that is finite.
    pub fn add(&mut self, point: Vector3<f32>) {
        if point.iter().all(|value| value.is_finite()) {
            self.min = self.min.inf(&point);
            self.max = self.max.sup(&point);
        }
    }
}

/// A part's place in its parent's space: scaled, then rotated, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalTransform {
    /// In the parent's units.
    pub position: Vector3<f32>,
    /// About the part's origin.
    pub rotation: UnitQuaternion<f32>,
    /// Along the part's own axes. Negative mirrors.
    pub scale: Vector3<f32>,
}

impl Default for LocalTransform {
    fn default() -> Self {
        Self {
            position: Vector3::zeros(),
            rotation: UnitQuaternion::identity(),
            scale: Vector3::repeat(1.0),
        }
    }
}

/// A part's discrete state, which is recorded exactly and never interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Appearance {
    /// Hides the parts below it too.
    pub hidden: bool,
    /// `None` for a part that is no sprite.
    pub sprite: Option<SpriteFrame>,
}

/// What a sprite shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SpriteFrame {
    /// The UUID of the texture, or 0 for none.
    pub sheet: u128,
    /// The left, top, width and height of the frame, as fractions of the sheet.
    pub rectangle: [f32; 4],
    /// Whether it is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is upside down.
    pub flip_y: bool,
}

/// Every part at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartsSample {
    /// One for each part.
    pub transforms: Vec<LocalTransform>,
    /// One for each part.
    pub appearances: Vec<Appearance>,
    /// The first part's numbers, then the second's, and so on.
    pub numbers: Vec<f32>,
}
