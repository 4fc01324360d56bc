//! The solver's vector and rotation types.

pub(super) type Vec2 = nalgebra::Vector2<f32>;
pub(super) type Vec3 = nalgebra::Vector3<f32>;
pub(super) type Rotation = nalgebra::UnitQuaternion<f32>;

/// A turn about the vertical.
pub(super) fn yawed(yaw: f32) -> Rotation {
    Rotation::from_axis_angle(&Vec3::y_axis(), yaw)
}

/// The way that a camera faces, about the vertical. Looking straight down, that is the top of its
/// picture.
pub fn yaw_of(rotation: &Rotation) -> f32 {
    let (ahead, up) = (rotation * Vec3::z(), rotation * Vec3::y());
    let facing = ahead - up * ahead.y;
    facing.x.atan2(facing.z)
}

/// Looks along `way` with a level horizon. `yaw` is kept if that is straight up or down.
pub(super) fn looking(way: Vec3, yaw: f32) -> Rotation {
    let across = way.xz().norm();
    let is_upright = across <= 1e-3 * way.y.abs();
    let yaw = if is_upright { yaw } else { way.x.atan2(way.z) };
    yawed(yaw) * Rotation::from_axis_angle(&Vec3::x_axis(), (-way.y).atan2(across))
}
