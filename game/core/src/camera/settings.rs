//! What a designer chooses, in the units that the stages use.

use super::view::Lens;
use crate::geometry::Vec3;
use std::{
    f32::consts::{FRAC_PI_2, FRAC_PI_4},
    ops::RangeInclusive,
};

/// What the camera's offset turns with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    /// Nothing.
    World,
    /// The target's heading.
    Heading,
    /// The direction in which the target travels.
    Travel,
}

/// What the camera tries first, when something is in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AvoidanceMode {
    /// Moving along the arc, to keep its distance.
    Climb,
    /// Coming closer, to keep its angle.
    PullIn,
    /// Coming closer, and nothing else. For an angle that the player chose.
    KeepAngle,
}

/// How the camera keeps its target in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tracking {
    /// The camera turns to face the target. Not for an orthographic lens.
    LookAt,
    /// The camera keeps its rotation.
    Slide,
}

/// How a perspective view takes in several targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// The camera moves back.
    Distance,
    /// Its field of view widens.
    Zoom,
}

/// Metres, seconds and radians. Rates are per second. Every number must be finite, and none but
/// `look_offset` and `pitch_limits` negative.
#[derive(Clone, Debug, PartialEq)]
pub struct RigSettings {
    /// The rate at which the position catches up. Above 0.
    pub smooth: f32,
    /// What the offset turns with.
    pub frame: Frame,
    /// The rate at which the offset turns.
    pub turn_rate: f32,
    /// [`Frame::Travel`] holds its direction below this speed.
    pub min_speed: f32,
    /// The most that the camera trails by; 0 for no limit.
    pub max_lag: f32,
    /// A jump of the target longer than this is a cut; 0 for never.
    pub cut_distance: f32,
    /// From the target's origin to the focus, which is the point that is watched.
    pub look_offset: Vec3,
    /// Seconds of travel by which the aim leads.
    pub look_ahead: f32,
    /// The rate at which the aim catches up. Above 0.
    pub aim_rate: f32,
    /// Whether obstacles move the camera.
    pub avoid: bool,
    /// Of the sphere that is kept clear. Above 0.
    pub radius: f32,
    /// How many places are tried from home to overhead, within [`Self::PLACES`].
    pub places: usize,
    /// How far ahead obstacles are foreseen.
    pub anticipation: f32,
    /// How long a climb is held once it is no longer needed.
    pub hold: f32,
    /// The rate at which a climb is given up. Above 0.
    pub return_rate: f32,
    /// The widest swing round an obstacle; 0 for none.
    pub max_swing: f32,
    /// The highest pitch that the camera climbs to.
    pub max_climb: f32,
    /// The nearest that the camera comes to the focus.
    pub min_distance: f32,
    /// What the camera tries first.
    pub avoidance_mode: AvoidanceMode,
    /// The lowest and highest pitch that orbiting reaches.
    pub pitch_limits: [f32; 2],
    /// The least and greatest multiple of the home distance that zooming reaches. Above 0.
    pub zoom_limits: [f32; 2],
    /// The pause after which an orbit returns home; 0 for never.
    pub return_after: f32,
    /// Whether the target goes where the view points it, as a player's character does.
    pub is_steered_by_view: bool,
    /// Whether the camera turns or slides.
    pub tracking: Tracking,
    /// The camera's projection, before any zoom.
    pub lens: Lens,
    /// The size of the box in which the target moves unfollowed: across the view, up, and away.
    pub dead_zone: Vec3,
    /// The rate for each of those axes; 0 for `smooth`.
    pub axis_rates: Vec3,
    /// Whether jumps are left unfollowed.
    pub hold_height: bool,
    /// Whether up and down are along the ground, as in a 2D game that is seen from above.
    pub is_height_ground: bool,
    /// The fraction of a tick by which the game advances.
    pub time_scale: f32,
    /// Whether an orthographic view keeps to whole pixels.
    pub pixel_snap: bool,
    /// What is added to the field of view at `full_speed`.
    pub speed_fov: f32,
    /// Above 0.
    pub full_speed: f32,
    /// The fraction of each shake, and of `speed_fov`, that is shown.
    pub motion_effects: f32,
    /// How several targets are taken in.
    pub fit: Fit,
    /// The space that is shown around each of several targets.
    pub group_margin: f32,
    /// The least and greatest zoom for several targets. Above 0.
    pub group_zoom_limits: [f32; 2],
}

impl RigSettings {
    /// The values that `places` may take.
    pub const PLACES: RangeInclusive<usize> = 2..=17;

    /// Whether obstacles move the camera. Coming closer changes nothing in an orthographic view.
    pub fn avoids_obstacles(&self) -> bool {
        self.avoid && !self.lens.is_orthographic
    }

    /// The rate at which the position catches up along each axis.
    pub(super) fn lag_rates(&self) -> Vec3 {
        self.axis_rates
            .map(|rate| if rate > 0.0 { rate } else { self.smooth })
    }
}

impl Default for RigSettings {
    fn default() -> Self {
        Self {
            smooth: 1.5,
            frame: Frame::World,
            turn_rate: 3.0,
            min_speed: 1.0,
            max_lag: 3.0,
            cut_distance: 10.0,
            look_offset: Vec3::zeros(),
            look_ahead: 0.0,
            aim_rate: 1.5,
            avoid: true,
            radius: 0.3,
            places: 5,
            anticipation: 1.0,
            hold: 0.8,
            return_rate: 1.5,
            max_swing: FRAC_PI_4,
            max_climb: FRAC_PI_2,
            min_distance: 0.5,
            avoidance_mode: AvoidanceMode::Climb,
            pitch_limits: [-10f32.to_radians(), 80f32.to_radians()],
            zoom_limits: [0.4, 2.0],
            return_after: 3.0,
            is_steered_by_view: false,
            tracking: Tracking::LookAt,
            lens: Lens::default(),
            dead_zone: Vec3::zeros(),
            axis_rates: Vec3::zeros(),
            hold_height: false,
            is_height_ground: false,
            time_scale: 1.0,
            pixel_snap: false,
            speed_fov: 0.0,
            full_speed: 30.0,
            motion_effects: 1.0,
            fit: Fit::Distance,
            group_margin: 2.0,
            group_zoom_limits: [1.0, 3.0],
        }
    }
}
