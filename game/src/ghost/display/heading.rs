//! Which way a ghost travels, for one that stays upright.

use fyrox::core::algebra::{UnitQuaternion, Vector3};
use motionkit_core::ghost::Ghost;
use std::f32::consts::PI;

const SAMPLE_SECONDS: f64 = 1.0 / 30.0;
/// A heading is taken over this many metres, so that a wobble on the spot turns nothing.
const STRIDE: f32 = 0.2;
const TURN_SECONDS: f64 = 0.25;

/// Headings are computed once for the whole route, so that each depends on the time alone.
pub(super) struct Headings {
    strides: Vec<(f64, UnitQuaternion<f32>)>,
    is_2d: bool,
}

impl Headings {
    pub fn of(ghost: &Ghost, is_2d: bool) -> Self {
        let mut strides = Vec::new();
        let mut cuts = ghost.cuts().iter().peekable();
        let mut anchor = (0.0, ghost.position_at(0.0));
        for sample in 1..=(ghost.duration() / SAMPLE_SECONDS).ceil() as u32 {
            let time = f64::from(sample) * SAMPLE_SECONDS;
            let place = ghost.position_at(time);
            while cuts.next_if(|cut| **cut <= time).is_some() {
                anchor = (time, place);
            }
            let moved = place - anchor.1;
            if moved.xz().norm() >= STRIDE {
                // In 2D, the right of the screen is -X.
                let yaw = if !is_2d {
                    moved.x.atan2(moved.z)
                } else if moved.x > 0.0 {
                    PI
                } else {
                    0.0
                };
                let middle = time - (time - anchor.0).min(TURN_SECONDS) / 2.0;
                strides.push((middle, upright(yaw)));
                anchor = (time, place);
            }
        }
        if strides.is_empty() {
            let look = ghost.pose_at(0.0).rotation * Vector3::z();
            strides.push((0.0, upright(look.x.atan2(look.z))));
        }
        Self { strides, is_2d }
    }

    pub fn at(&self, time: f64) -> UnitQuaternion<f32> {
        let passed = self.strides.partition_point(|(at, _)| *at <= time);
        let (since, from) = self.strides[passed.saturating_sub(1)];
        match self.strides.get(passed) {
            Some(&(until, to)) if passed > 0 && !self.is_2d => {
                let turning = (until - since).min(TURN_SECONDS);
                let fraction = (1.0 - (until - time) / turning).max(0.0) as f32;
                from.try_slerp(&to, fraction, 1e-6).unwrap_or(from)
            }
            _ => from,
        }
    }
}

fn upright(yaw: f32) -> UnitQuaternion<f32> {
    UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw)
}
