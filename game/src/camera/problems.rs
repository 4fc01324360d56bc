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
use motionkit_core::camera::{AvoidanceMode, Fit, Frame, RigSettings, Tracking};
use std::ops::RangeInclusive;

const ABOVE_ZERO: RangeInclusive<f32> = 0.001..=1e6;
const ZERO_OR_MORE: RangeInclusive<f32> = 0.0..=1e6;
const RIGHT_ANGLE: RangeInclusive<f32> = 0.0..=90.0;
const ZOOMED_IN: RangeInclusive<f32> = 0.01..=1.0;
const ZOOMED_OUT: RangeInclusive<f32> = 1.0..=1000.0;

/// The settings, with the default in place of each bad one.
pub(super) struct ValidSettings {
    pub rig: RigSettings,
    pub thin_size: f32,
    /// Radians for each step of the mouse.
    pub mouse_speed: f32,
    /// Radians a second.
    pub key_speed: f32,
}

pub(super) fn new_check(graph: &Graph, node: Handle<Node>) -> SettingsCheck<'_> {
    SettingsCheck::new(graph, node, "CameraMovement")
}

/// A setting's name, its value, the values that are allowed, and the default that it replaces.
type Row<'a> = (&'static str, f32, RangeInclusive<f32>, &'a mut f32);

impl ValidSettings {
    pub fn new(check: &mut SettingsCheck, settings: &CameraSettings) -> Self {
        let orbit = OrbitSettings::default();
        let mut valid = Self {
            rig: RigSettings::default(),
            thin_size: *ObstacleSettings::default().thin_size,
            mouse_speed: orbit.mouse_speed.to_radians(),
            key_speed: orbit.key_speed.to_radians(),
        };
        valid.rig.smooth = check.number("smooth", settings.smooth, ABOVE_ZERO, valid.rig.smooth);
        valid.rig.lens = lens_of(check.graph, check.node).unwrap_or_default();
        valid.follow(check, settings.follow);
        valid.aim(check, settings.aim);
        valid.obstacles(check, settings.obstacles);
        valid.orbit(check, settings.orbit);
        valid.lens(check, settings.lens);
        valid.group(check, settings.group);
        valid
    }

    fn follow(&mut self, check: &mut SettingsCheck, given: &FollowSettings) {
        let rig = &mut self.rig;
        #[rustfmt::skip]
        let numbers = [
            ("follow.max_lag", *given.max_lag, ZERO_OR_MORE, &mut rig.max_lag),
            ("follow.cut_distance", *given.cut_distance, ZERO_OR_MORE, &mut rig.cut_distance),
        ];
        set_numbers(check, numbers);
        rig.hold_height = *given.hold_height;
        rig.dead_zone = checked_parts(check, "follow.dead_zone", *given.dead_zone);
        rig.axis_rates = checked_parts(check, "follow.axis_rates", *given.axis_rates);
        let turn_rate = match &*given.frame {
            OffsetFrame::World => return,
            OffsetFrame::Heading(heading) => {
                rig.frame = Frame::Heading;
                heading.turn_rate
            }
            OffsetFrame::Travel(travel) => {
                rig.frame = Frame::Travel;
                let field = "follow.frame.min_speed";
                rig.min_speed = check.number(field, travel.min_speed, ZERO_OR_MORE, rig.min_speed);
                travel.turn_rate
            }
        };
        rig.turn_rate = check.number(
            "follow.frame.turn_rate",
            turn_rate,
            ABOVE_ZERO,
            rig.turn_rate,
        );
    }

    fn aim(&mut self, check: &mut SettingsCheck, given: &AimSettings) {
        let rig = &mut self.rig;
        if rig.lens.is_orthographic || *given.mode == AimMode::Slide {
            rig.tracking = Tracking::Slide;
        }
        if given.look_offset.norm() < 1e6 {
            rig.look_offset = *given.look_offset;
        } else {
            let advice =
                "is not a usable offset, so zero is used. Set each part to a number of metres.";
            check.report("aim.look_offset", advice);
        }
        rig.look_ahead = check.number("aim.look_ahead", *given.look_ahead, ZERO_OR_MORE, 0.0);
        let rate = check.number("aim.rate", *given.rate, ZERO_OR_MORE, 0.0);
        rig.aim_rate = if rate > 0.0 { rate } else { rig.smooth };
    }

    fn obstacles(&mut self, check: &mut SettingsCheck, given: &ObstacleSettings) {
        let rig = &mut self.rig;
        let mut places = rig.places as f32;
        let counts = *RigSettings::PLACES.start() as f32..=*RigSettings::PLACES.end() as f32;
        #[rustfmt::skip]
        let numbers = [
            ("obstacles.min_distance", *given.min_distance, ZERO_OR_MORE, &mut rig.min_distance),
            ("obstacles.radius", *given.radius, 0.01..=100.0, &mut rig.radius),
            ("obstacles.places", *given.places as f32, counts, &mut places),
            ("obstacles.anticipation", *given.anticipation, 0.0..=5.0, &mut rig.anticipation),
            ("obstacles.hold", *given.hold, ZERO_OR_MORE, &mut rig.hold),
            ("obstacles.return_rate", *given.return_rate, ABOVE_ZERO, &mut rig.return_rate),
            ("obstacles.thin_size", *given.thin_size, ZERO_OR_MORE, &mut self.thin_size),
        ];
        set_numbers(check, numbers);
        #[rustfmt::skip]
        let angles = [
            ("obstacles.max_climb", *given.max_climb, RIGHT_ANGLE, &mut rig.max_climb),
            ("obstacles.max_swing", *given.max_swing, RIGHT_ANGLE, &mut rig.max_swing),
        ];
        set_angles(check, angles);
        rig.avoid = *given.avoid;
        rig.avoidance_mode = match *given.first {
            AvoidFirst::Climb => AvoidanceMode::Climb,
            AvoidFirst::PullIn => AvoidanceMode::PullIn,
        };
        let near_plane = near_plane_radius(check.graph, check.node);
        rig.radius = rig.radius.max(near_plane.unwrap_or(0.0));
        rig.places = places as usize;
    }

    fn orbit(&mut self, check: &mut SettingsCheck, given: &OrbitSettings) {
        let rig = &mut self.rig;
        #[rustfmt::skip]
        let angles = [
            ("orbit.mouse_speed", *given.mouse_speed, ZERO_OR_MORE, &mut self.mouse_speed),
            ("orbit.key_speed", *given.key_speed, ZERO_OR_MORE, &mut self.key_speed),
        ];
        set_angles(check, angles);
        let [low, high] = rig.pitch_limits.map(|it| it.to_degrees().round());
        let low = check.number("orbit.min_pitch", *given.min_pitch, -90.0..=90.0, low);
        let high = check.number(
            "orbit.max_pitch",
            *given.max_pitch,
            low..=90.0,
            high.max(low),
        );
        rig.pitch_limits = [low.to_radians(), high.to_radians()];
        let [closest, furthest] = &mut rig.zoom_limits;
        #[rustfmt::skip]
        let numbers = [
            ("orbit.min_zoom", *given.min_zoom, ZOOMED_IN, closest),
            ("orbit.max_zoom", *given.max_zoom, ZOOMED_OUT, furthest),
            ("orbit.return_after", *given.return_after, ZERO_OR_MORE, &mut rig.return_after),
        ];
        set_numbers(check, numbers);
    }

    fn lens(&mut self, check: &mut SettingsCheck, given: &LensSettings) {
        let rig = &mut self.rig;
        rig.pixel_snap = *given.pixel_snap;
        let degrees = check.number("lens.speed_fov", *given.speed_fov, RIGHT_ANGLE, 0.0);
        rig.speed_fov = degrees.to_radians();
        rig.full_speed = check.number(
            "lens.full_speed",
            *given.full_speed,
            ABOVE_ZERO,
            rig.full_speed,
        );
        let effects = *given.motion_effects;
        rig.motion_effects = check.number("lens.motion_effects", effects, 0.0..=1.0, 1.0);
    }

    fn group(&mut self, check: &mut SettingsCheck, given: &GroupSettings) {
        let rig = &mut self.rig;
        rig.fit = match *given.fit {
            GroupFit::Distance => Fit::Distance,
            GroupFit::Zoom => Fit::Zoom,
        };
        let [closest, widest] = &mut rig.group_zoom_limits;
        #[rustfmt::skip]
        let numbers = [
            ("group.margin", *given.margin, ZERO_OR_MORE, &mut rig.group_margin),
            ("group.min_zoom", *given.min_zoom, ZOOMED_IN, closest),
            ("group.max_zoom", *given.max_zoom, ZOOMED_OUT, widest),
        ];
        set_numbers(check, numbers);
    }
}

/// Writes each value that is allowed over its default.
fn set_numbers<'a>(check: &mut SettingsCheck, rows: impl IntoIterator<Item = Row<'a>>) {
    for (field, value, allowed, slot) in rows {
        *slot = check.number(field, value, allowed, *slot);
    }
}

/// Like [`set_numbers`], for settings in degrees and defaults in radians.
fn set_angles<'a>(check: &mut SettingsCheck, rows: impl IntoIterator<Item = Row<'a>>) {
    for (field, degrees, allowed, slot) in rows {
        let default = (slot.to_degrees() * 1e3).round() / 1e3;
        *slot = check.number(field, degrees, allowed, default).to_radians();
    }
}

/// `value` if each part is 0 or more, and otherwise zero.
fn checked_parts(
    check: &mut SettingsCheck,
    field: &'static str,
    value: Vector3<f32>,
) -> Vector3<f32> {
    let Some(part) = value.iter().find(|part| !ZERO_OR_MORE.contains(*part)) else {
        return value;
    };
    let advice = format!("has a part that is {part}, so zero is used. Set each part to 0 or more.");
    check.report(field, advice);
    Vector3::zeros()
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
