use nalgebra::Isometry3;

/// A position in metres and a rotation, with no scale.
pub type Pose = Isometry3<f32>;
