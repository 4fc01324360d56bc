use crate::support::*;
use motionkit_core::{nalgebra, Pose};

fn other_items() {
    let _: fn(Pose) -> Isometry3<f32> = identity;
    let _: fn(nalgebra::Vector3<f32>) -> Vector3<f32> = identity;
}
