//! Turns settings into values that are safe to use, and says which were not.

use super::{
    framing_settings::{GroupFit, GroupSettings, LensSettings},
    lens::lens_of,
    settings::{
        AimMode, AimSettings, AvoidFirst, CameraSettings, FollowSettings, ObstacleSettings,
        OffsetFrame, OrbitSettings,
    },
};
use crate::problem::SettingsCheck;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::camera::{Fit, Frame, Remedy, Tracking, Tuning};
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

pub(super) fn new_check(graph: &Graph, node: Handle<Node>) -> SettingsCheck<'_> {
    SettingsCheck::new(graph, node, "CameraMovement")
}

impl ValidSettings {
    pub fn new(check: &mut SettingsCheck, settings: &CameraSettings) -> Self {
        let orbit = OrbitSettings::default();
        let mut valid = Self {
            tuning: Tuning::default(),
            thin_size: *ObstacleSettings::default().thin_size,
            mouse_speed: orbit.mouse_speed.to_radians(),
            key_speed: orbit.key_speed.to_radians(),
        };
        set(
            check,
            &mut valid.tuning.smooth,
            "smooth",
            settings.smooth,
            ABOVE_ZERO,
        );
        valid.tuning.lens = lens_of(check.graph, check.node).unwrap_or_default();
        valid.follow(check, settings.follow);
        valid.aim(check, settings.aim);
        valid.obstacles(check, settings.obstacles);
        valid.orbit(check, settings.orbit);
        valid.lens(check, settings.lens);
        valid.group(check, settings.group);
        valid
    }

    fn lens(&mut self, check: &mut SettingsCheck, given: &LensSettings) {
        let tuning = &mut self.tuning;
        tuning.pixel_snap = *given.pixel_snap;
        let (slot, field) = (&mut tuning.speed_fov, "lens.speed_fov");
        set_angle(check, slot, field, *given.speed_fov, 0.0..=90.0);
        let (slot, field) = (&mut tuning.full_speed, "lens.full_speed");
        set(check, slot, field, *given.full_speed, ABOVE_ZERO);
    }

    fn group(&mut self, check: &mut SettingsCheck, given: &GroupSettings) {
        let tuning = &mut self.tuning;
        tuning.fit = match *given.fit {
            GroupFit::Distance => Fit::Distance,
            GroupFit::Zoom => Fit::Zoom,
        };
        let [closest, widest] = &mut tuning.group_zoom_limits;
        #[rustfmt::skip]
        let numbers = [
            (&mut tuning.group_margin, "group.margin", *given.margin, ZERO_OR_MORE),
            (closest, "group.min_zoom", *given.min_zoom, 0.01..=1.0),
            (widest, "group.max_zoom", *given.max_zoom, 1.0..=1000.0),
        ];
        for (slot, field, value, allowed) in numbers {
            set(check, slot, field, value, allowed);
        }
    }

    fn follow(&mut self, check: &mut SettingsCheck, given: &FollowSettings) {
        let tuning = &mut self.tuning;
        for (slot, field, value) in [
            (&mut tuning.max_lag, "follow.max_lag", *given.max_lag),
            (
                &mut tuning.cut_distance,
                "follow.cut_distance",
                *given.cut_distance,
            ),
        ] {
            set(check, slot, field, value, ZERO_OR_MORE);
        }
        tuning.hold_height = *given.hold_height;
        for (slot, field, value) in [
            (&mut tuning.dead_zone, "follow.dead_zone", *given.dead_zone),
            (
                &mut tuning.axis_rates,
                "follow.axis_rates",
                *given.axis_rates,
            ),
        ] {
            match value.iter().find(|part| !ZERO_OR_MORE.contains(*part)) {
                None => *slot = value,
                Some(part) => {
                    let advice = format!(
                        "has a part that is {part}, so zero is used. Set each part to 0 or more."
                    );
                    check.report(field, advice);
                }
            }
        }
        let turn_rate;
        (tuning.frame, turn_rate) = match &*given.frame {
            OffsetFrame::World => return,
            OffsetFrame::Heading(heading) => (Frame::Heading, heading.turn_rate),
            OffsetFrame::Travel(travel) => {
                let (slot, field) = (&mut tuning.min_speed, "follow.frame.min_speed");
                set(check, slot, field, travel.min_speed, ZERO_OR_MORE);
                (Frame::Travel, travel.turn_rate)
            }
        };
        let field = "follow.frame.turn_rate";
        set(check, &mut tuning.turn_rate, field, turn_rate, ABOVE_ZERO);
    }

    fn aim(&mut self, check: &mut SettingsCheck, given: &AimSettings) {
        let tuning = &mut self.tuning;
        if tuning.lens.is_orthographic || *given.mode == AimMode::Slide {
            tuning.tracking = Tracking::Slide;
        }
        if given.look_offset.norm() < 1e6 {
            tuning.look_offset = *given.look_offset;
        } else {
            let advice =
                "is not a usable offset, so zero is used. Set each part to a number of metres.";
            check.report("aim.look_offset", advice);
        }
        tuning.look_ahead = check.number("aim.look_ahead", *given.look_ahead, ZERO_OR_MORE, 0.0);
        let rate = check.number("aim.rate", *given.rate, ZERO_OR_MORE, 0.0);
        tuning.aim_rate = if rate > 0.0 { rate } else { tuning.smooth };
    }

    fn obstacles(&mut self, check: &mut SettingsCheck, given: &ObstacleSettings) {
        let tuning = &mut self.tuning;
        let mut places = tuning.places as f32;
        let counts = *Tuning::PLACES.start() as f32..=*Tuning::PLACES.end() as f32;
        #[rustfmt::skip]
        let numbers = [
            (&mut tuning.min_distance, "obstacles.min_distance", *given.min_distance, ZERO_OR_MORE),
            (&mut tuning.radius, "obstacles.radius", *given.radius, 0.01..=100.0),
            (&mut places, "obstacles.places", *given.places as f32, counts),
            (&mut tuning.anticipation, "obstacles.anticipation", *given.anticipation, 0.0..=5.0),
            (&mut tuning.hold, "obstacles.hold", *given.hold, ZERO_OR_MORE),
            (&mut tuning.return_rate, "obstacles.return_rate", *given.return_rate, ABOVE_ZERO),
            (&mut self.thin_size, "obstacles.thin_size", *given.thin_size, ZERO_OR_MORE),
        ];
        for (slot, field, value, allowed) in numbers {
            set(check, slot, field, value, allowed);
        }
        for (slot, field, value) in [
            (
                &mut tuning.max_climb,
                "obstacles.max_climb",
                *given.max_climb,
            ),
            (
                &mut tuning.max_swing,
                "obstacles.max_swing",
                *given.max_swing,
            ),
        ] {
            set_angle(check, slot, field, value, 0.0..=90.0);
        }
        tuning.avoid = *given.avoid;
        tuning.first = match *given.first {
            AvoidFirst::Climb => Remedy::Climb,
            AvoidFirst::PullIn => Remedy::PullIn,
        };
        let lens = near_plane_radius(check.graph, check.node);
        tuning.radius = tuning.radius.max(lens.unwrap_or(0.0));
        tuning.places = places as usize;
    }

    fn orbit(&mut self, check: &mut SettingsCheck, given: &OrbitSettings) {
        let tuning = &mut self.tuning;
        for (slot, field, value) in [
            (
                &mut self.mouse_speed,
                "orbit.mouse_speed",
                *given.mouse_speed,
            ),
            (&mut self.key_speed, "orbit.key_speed", *given.key_speed),
        ] {
            set_angle(check, slot, field, value, ZERO_OR_MORE);
        }
        let [low, high] = tuning.pitch_limits.map(|it| it.to_degrees().round());
        let low = check.number("orbit.min_pitch", *given.min_pitch, -90.0..=90.0, low);
        let high = check.number(
            "orbit.max_pitch",
            *given.max_pitch,
            low..=90.0,
            high.max(low),
        );
        tuning.pitch_limits = [low.to_radians(), high.to_radians()];
        let [closest, furthest] = &mut tuning.zoom_limits;
        #[rustfmt::skip]
        let numbers = [
            (closest, "orbit.min_zoom", *given.min_zoom, 0.01..=1.0),
            (furthest, "orbit.max_zoom", *given.max_zoom, 1.0..=1000.0),
            (&mut tuning.return_after, "orbit.return_after", *given.return_after, ZERO_OR_MORE),
        ];
        for (slot, field, value, allowed) in numbers {
            set(check, slot, field, value, allowed);
        }
    }
}

/// Writes `value` over the default in `slot`, if it is `allowed`.
fn set(
    check: &mut SettingsCheck,
    slot: &mut f32,
    field: &'static str,
    value: f32,
    allowed: RangeInclusive<f32>,
) {
    *slot = check.number(field, value, allowed, *slot);
}

/// Like [`set`], for a setting in degrees and a slot in radians.
fn set_angle(
    check: &mut SettingsCheck,
    slot: &mut f32,
    field: &'static str,
    degrees: f32,
    allowed: RangeInclusive<f32>,
) {
    let default = (slot.to_degrees() * 1e3).round() / 1e3;
    *slot = check.number(field, degrees, allowed, default).to_radians();
}

/// From a perspective camera to the corners of its near plane.
fn near_plane_radius(graph: &Graph, node: Handle<Node>) -> Option<f32> {
    /// Assumed at the least, since the window's shape is unknown until the first frame.
    const WIDE_SCREEN: f32 = 21.0 / 9.0;
    let camera = graph.try_get_of_type::<Camera>(node).ok()?;
    let Projection::Perspective(lens) = camera.projection() else {
        return None;
    };
    let matrix = camera.projection_matrix();
    let aspect = (matrix.m22 / matrix.m11).max(WIDE_SCREEN);
    let slope = (lens.fov / 2.0).tan();
    let radius = Vector3::new(slope * aspect, slope, 1.0).norm() * lens.z_near;
    (radius < 100.0).then_some(radius)
}
