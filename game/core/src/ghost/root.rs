//! The position and rotation of the recorded node, while they are being fitted.

use super::fit::{Fitter, Sample, ROOT_SHARE};
use super::limits::MIN_ANGLE_TOLERANCE;
use super::settings::RecordSettings;
use super::time::Nanos;
use super::track::{PositionQuantity, RotationQuantity, Vector};

/// Leaves room for a model to stretch out before its rotation needs costly exact keys.
const REACH_MARGIN: f32 = 1.25;

#[derive(Clone, Debug)]
pub(super) struct RootFitters {
    pub position_tolerance: f32,
    pub angle_tolerance: f32,
    pub position: Fitter<PositionQuantity>,
    pub rotation: Fitter<RotationQuantity>,
    /// How far an error of rotation may move any part, in metres, if that is limited.
    rotation_allowance: Option<f32>,
}

impl RootFitters {
    pub fn new(settings: &RecordSettings) -> Self {
        Self {
            position_tolerance: settings.position_tolerance,
            angle_tolerance: settings.angle_tolerance,
            position: settings.fitter(settings.position_tolerance),
            rotation: settings.fitter(settings.angle_tolerance.to_radians()),
            rotation_allowance: None,
        }
    }

    /// A copy whose errors take only their share of `tolerance`, for parts within `reach` of the
    /// root. A tolerance that is off stays off.
    pub fn tightened(&self, tolerance: f32, reach: f32) -> Self {
        let share = tolerance * ROOT_SHARE;
        let position_tolerance = self.position_tolerance.min(share);
        let angle_tolerance = self.angle_for(share, reach * REACH_MARGIN);
        let mut tight = self.clone();
        tight.position.narrow(position_tolerance);
        tight.rotation.narrow(angle_tolerance.to_radians());
        tight.rotation_allowance = Some(share);
        // The header's tolerances must hold at every tick, including any fitted already.
        if !self.position.has_fitted() {
            tight.position_tolerance = position_tolerance;
            tight.angle_tolerance = angle_tolerance;
        }
        tight
    }

    /// Keeps the share of a tightened root from here on, for parts that have moved further out.
    pub fn allow_for(&mut self, reach: f32) {
        if let Some(rotation_allowance) = self.rotation_allowance {
            let angle = self.angle_for(rotation_allowance, reach);
            self.rotation.narrow(angle.to_radians());
        }
    }

    fn angle_for(&self, rotation_allowance: f32, reach: f32) -> f32 {
        // In whole thousandths of a degree, since the file's header is shown to people.
        let angle = (((rotation_allowance / reach).to_degrees() * 1e3).floor() / 1e3)
            .max(MIN_ANGLE_TOLERANCE);
        angle.min(self.angle_tolerance)
    }

    pub fn set_quick(&mut self, is_quick: bool) {
        self.position.set_quick(is_quick);
        self.rotation.set_quick(is_quick);
    }

    pub fn push(&mut self, time: Nanos, position: Vector, rotation: [f32; 4], cut: bool) {
        self.position.push(Sample {
            time,
            value: position,
            cut,
        });
        self.rotation.push(Sample {
            time,
            value: rotation,
            cut,
        });
    }
}
