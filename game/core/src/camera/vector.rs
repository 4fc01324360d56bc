//! The solver's vector type.

pub(super) type Vec3 = nalgebra::Vector3<f32>;
