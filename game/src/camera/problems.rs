//! Turns settings into values that are safe to use, and says which were not.

use super::settings::{AimSettings, CameraSettings, ObstacleSettings, OffsetFrame, OrbitSettings};
use crate::problem::Problem;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::camera::{Frame, Tuning};
use std::ops::RangeInclusive;

const ABOVE_ZERO: RangeInclusive<f32> = 0.001..=1e6;
const ZERO_OR_MORE: RangeInclusive<f32> = 0.0..=1e6;

/// The settings, with the default in place of each bad one.
pub(super) struct ValidSettings {
    pub tuning: Tuning,
    pub thin_size: f32,
    /// Radians for each step of the mouse.
    pub mouse_speed: f32,
    /// Radians a second.
    pub key_speed: f32,
}

/// Collects what is wrong with one camera.
pub(super) struct CameraCheck<'a> {
    pub graph: &'a Graph,
    pub node: Handle<Node>,
    pub problems: Vec<Problem>,
}

impl<'a> CameraCheck<'a> {
    pub fn new(graph: &'a Graph, node: Handle<Node>) -> Self {
        Self {
            graph,
            node,
            problems: Vec::new(),
        }
    }

    pub fn report(&mut self, field: &'static str, advice: impl Into<String>) {
        let problem = Problem::new(self.graph, self.node, "CameraMovement", field, advice);
        self.problems.push(problem);
    }

    pub fn settings(&mut self, settings: &CameraSettings) -> ValidSettings {
        let mut tuning = Tuning::default();
        self.set(&mut tuning.smooth, "smooth", settings.smooth, ABOVE_ZERO);
        let follow = settings.follow;
        self.frame(&mut tuning, &follow.frame);
        self.set(
            &mut tuning.max_lag,
            "follow.max_lag",
            *follow.max_lag,
            ZERO_OR_MORE,
        );
        let cut_distance = *follow.cut_distance;
        self.set(
            &mut tuning.cut_distance,
            "follow.cut_distance",
            cut_distance,
            ZERO_OR_MORE,
        );
        self.aim(&mut tuning, settings.aim);
        let thin_size = self.obstacles(&mut tuning, settings.obstacles);
        let (mouse_speed, key_speed) = self.orbit(&mut tuning, settings.orbit);
        ValidSettings {
            tuning,
            thin_size,
            mouse_speed,
            key_speed,
        }
    }

    fn frame(&mut self, tuning: &mut Tuning, frame: &OffsetFrame) {
        let turn_rate;
        (tuning.frame, turn_rate) = match frame {
            OffsetFrame::World => return,
            OffsetFrame::Heading(heading) => (Frame::Heading, heading.turn_rate),
            OffsetFrame::Travel(travel) => {
                let field = "follow.frame.min_speed";
                self.set(&mut tuning.min_speed, field, travel.min_speed, ZERO_OR_MORE);
                (Frame::Travel, travel.turn_rate)
            }
        };
        self.set(
            &mut tuning.turn_rate,
            "follow.frame.turn_rate",
            turn_rate,
            ABOVE_ZERO,
        );
    }

    fn aim(&mut self, tuning: &mut Tuning, aim: &AimSettings) {
        if aim.look_offset.norm() < 1e6 {
            tuning.look_offset = *aim.look_offset;
        } else {
            let advice =
                "is not a usable offset, so zero is used. Set each part to a number of metres.";
            self.report("aim.look_offset", advice);
        }
        self.set(
            &mut tuning.look_ahead,
            "aim.look_ahead",
            *aim.look_ahead,
            ZERO_OR_MORE,
        );
        let mut rate = 0.0;
        self.set(&mut rate, "aim.rate", *aim.rate, ZERO_OR_MORE);
        tuning.aim_rate = if rate > 0.0 { rate } else { tuning.smooth };
    }

    /// Returns the thin size.
    fn obstacles(&mut self, tuning: &mut Tuning, given: &ObstacleSettings) -> f32 {
        let mut thin_size = *ObstacleSettings::default().thin_size;
        let (mut places, mut max_swing) = (tuning.places as f32, 0.0);
        let place_counts = *Tuning::PLACES.start() as f32..=*Tuning::PLACES.end() as f32;
        self.set(
            &mut tuning.radius,
            "obstacles.radius",
            *given.radius,
            0.01..=100.0,
        );
        self.set(
            &mut places,
            "obstacles.places",
            *given.places as f32,
            place_counts,
        );
        self.set(
            &mut tuning.anticipation,
            "obstacles.anticipation",
            *given.anticipation,
            0.0..=5.0,
        );
        self.set(
            &mut tuning.hold,
            "obstacles.hold",
            *given.hold,
            ZERO_OR_MORE,
        );
        self.set(
            &mut tuning.return_rate,
            "obstacles.return_rate",
            *given.return_rate,
            ABOVE_ZERO,
        );
        self.set(
            &mut max_swing,
            "obstacles.max_swing",
            *given.max_swing,
            0.0..=90.0,
        );
        self.set(
            &mut thin_size,
            "obstacles.thin_size",
            *given.thin_size,
            ZERO_OR_MORE,
        );
        tuning.avoid = *given.avoid;
        tuning.radius = tuning.radius.max(self.near_plane_radius().unwrap_or(0.0));
        tuning.places = places as usize;
        tuning.max_swing = max_swing.to_radians();
        thin_size
    }

    /// Returns the speeds of the mouse and of the keys.
    fn orbit(&mut self, tuning: &mut Tuning, given: &OrbitSettings) -> (f32, f32) {
        let usual = OrbitSettings::default();
        let (mut mouse_speed, mut key_speed) = (*usual.mouse_speed, *usual.key_speed);
        let (mut low, mut high) = (*usual.min_pitch, *usual.max_pitch);
        let [closest, furthest] = &mut tuning.zoom_limits;
        self.set(
            &mut mouse_speed,
            "orbit.mouse_speed",
            *given.mouse_speed,
            ZERO_OR_MORE,
        );
        self.set(
            &mut key_speed,
            "orbit.key_speed",
            *given.key_speed,
            ZERO_OR_MORE,
        );
        self.set(&mut low, "orbit.min_pitch", *given.min_pitch, -90.0..=90.0);
        high = high.max(low);
        self.set(&mut high, "orbit.max_pitch", *given.max_pitch, low..=90.0);
        self.set(closest, "orbit.min_zoom", *given.min_zoom, 0.01..=1.0);
        self.set(furthest, "orbit.max_zoom", *given.max_zoom, 1.0..=1000.0);
        self.set(
            &mut tuning.return_after,
            "orbit.return_after",
            *given.return_after,
            ZERO_OR_MORE,
        );
        tuning.pitch_limits = [low.to_radians(), high.to_radians()];
        (mouse_speed.to_radians(), key_speed.to_radians())
    }

    /// Writes `value` over the default in `slot`, if it is `allowed`.
    fn set(
        &mut self,
        slot: &mut f32,
        field: &'static str,
        value: f32,
        allowed: RangeInclusive<f32>,
    ) {
        if allowed.contains(&value) {
            *slot = value;
            return;
        }
        let (low, high) = allowed.into_inner();
        let remedy = if high < 1e6 || value > high {
            format!("from {low} to {high}")
        } else if low > 0.0 {
            "above 0".to_owned()
        } else {
            "to 0 or more".to_owned()
        };
        self.report(
            field,
            format!("is {value}, so {slot} is used. Set it {remedy}."),
        );
    }

    /// From a perspective camera to the corners of its near plane.
    fn near_plane_radius(&self) -> Option<f32> {
        /// Assumed at the least, since the window's shape is unknown until the first frame.
        const WIDE_SCREEN: f32 = 21.0 / 9.0;
        let camera = self.graph.try_get_of_type::<Camera>(self.node).ok()?;
        let Projection::Perspective(lens) = camera.projection() else {
            return None;
        };
        let matrix = camera.projection_matrix();
        let aspect = (matrix.m22 / matrix.m11).max(WIDE_SCREEN);
        let slope = (lens.fov / 2.0).tan();
        let radius = Vector3::new(slope * aspect, slope, 1.0).norm() * lens.z_near;
        (radius < 100.0).then_some(radius)
    }
}
