//! Vector and rotation types, and yaw: the angle about +Y, which is 0 along +Z.

pub(crate) type Vec2 = nalgebra::Vector2<f32>;
pub(crate) type Vec3 = nalgebra::Vector3<f32>;
pub(crate) type Rotation = nalgebra::UnitQuaternion<f32>;

/// A rotation about the vertical.
pub fn yaw_rotation(yaw: f32) -> Rotation {
    Rotation::from_axis_angle(&Vec3::y_axis(), yaw)
}

/// The yaw that a camera faces. For a camera that looks straight down, that is the top of its
/// picture.
pub fn yaw_of(rotation: &Rotation) -> f32 {
    let forward = rotation * Vec3::z();
    let up = rotation * Vec3::y();
    let facing = forward - up * forward.y;
    facing.x.atan2(facing.z)
}

/// Looks along `direction` with a level horizon. `yaw` is kept if the direction is vertical.
pub(crate) fn look_rotation(direction: Vec3, yaw: f32) -> Rotation {
    let horizontal = direction.xz().norm();
    let is_vertical = horizontal <= 1e-3 * direction.y.abs();
    let yaw = if is_vertical {
        yaw
    } else {
        direction.x.atan2(direction.z)
    };
    let pitch = (-direction.y).atan2(horizontal);
    yaw_rotation(yaw) * Rotation::from_axis_angle(&Vec3::x_axis(), pitch)
}
