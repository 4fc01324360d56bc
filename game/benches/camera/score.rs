//! Judges the cameras' positions, with none of CameraMovement's code.

use crate::{
    baselines::{free_share, is_blocked},
    level::Level,
    run::Sample,
    support::TICK,
};
use fyrox::{core::algebra::Vector3, scene::graph::Graph};

/// From the engine's default camera to the corners of its near plane, at 16:9.
const LENS: f32 = 0.047;

#[derive(Clone, Debug, Default)]
pub struct Score {
    pub ticks: u32,
    pub inside: u32,
    pub hidden: u32,
    pub close: u32,
    /// Too close on a tick when some angle was clear.
    pub needlessly_close: u32,
    /// Ticks on which its velocity changed by over a metre a tick, counted once for each jump.
    pub jumps: u32,
    pub casts: u64,
    pub seconds: f64,
    accelerations: Vec<f32>,
}

impl Score {
    /// Adds one camera's run through `level`, whose blocks are in `graph`.
    pub fn add(&mut self, graph: &Graph, level: &Level, samples: &[Sample]) {
        let hits = &mut Vec::new();
        for (sample, &target) in samples.iter().zip(&level.route) {
            let camera = sample.position;
            let close = (camera - target).norm() < 0.9 * level.offset.norm();
            self.ticks += 1;
            self.inside += level.blocks.iter().any(|it| it.distance_to(camera) < LENS) as u32;
            self.hidden += is_blocked(graph, target, camera, hits) as u32;
            self.close += close as u32;
            self.needlessly_close +=
                (close && some_angle_is_clear(graph, target, level.offset)) as u32;
            self.casts += u64::from(sample.casts);
            self.seconds += sample.time.as_secs_f64();
        }
        let mut was_jumping = false;
        for three in samples.windows(3) {
            let change =
                (three[2].position - three[1].position) - (three[1].position - three[0].position);
            self.accelerations.push(change.norm() / (TICK * TICK));
            let is_jumping = change.norm() > 1.0;
            self.jumps += (is_jumping && !was_jumping) as u32;
            was_jumping = is_jumping;
        }
    }

    pub fn percent(&self, count: u32) -> f64 {
        100.0 * f64::from(count) / f64::from(self.ticks)
    }

    pub fn acceleration_p99(&self) -> f32 {
        let mut sorted = self.accelerations.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        sorted[sorted.len() * 99 / 100]
    }
}

/// Whether the camera's sphere fits at the full distance at any pitch from 0° to 90°.
fn some_angle_is_clear(graph: &Graph, target: Vector3<f32>, offset: Vector3<f32>) -> bool {
    let back = Vector3::new(offset.x, 0.0, offset.z).normalize();
    (0..=90).step_by(5).any(|degrees| {
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        free_share(
            graph,
            target,
            (back * cos + Vector3::y() * sin) * offset.norm(),
        ) >= 1.0
    })
}
