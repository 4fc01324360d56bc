//! The groups of settings. Each field is inherited from a prefab on its own.

use super::framing_settings::{CameraBounds, GroupSettings, LensSettings};
use crate::engine::visit_fallback;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    gui::{key::KeyBinding, message::KeyCode},
    scene::{collider::BitMask, node::Node},
};
use motionkit_core::camera::RigSettings;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What the camera's offset turns with.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "0d6c1f0b-52a4-4c57-8a3e-7f41b9e2c6d8")]
#[visit(optional)]
#[non_exhaustive]
pub enum OffsetFrame {
    /// Nothing: the offset is fixed in the world.
    #[default]
    World,
    /// The way the target faces, as for a car. Its pitch and roll are left out.
    Heading(
        /// How the offset turns.
        #[reflect(display_name = "Settings")]
        HeadingFrame,
    ),
    /// The way the target travels, as for a ball. The camera moves in behind it.
    Travel(
        /// How the offset turns.
        #[reflect(display_name = "Settings")]
        TravelFrame,
    ),
}

/// The settings of [`OffsetFrame::Heading`].
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct HeadingFrame {
    /// How quickly the offset turns after the target, per second. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.5)]
    pub turn_rate: f32,
}

impl Default for HeadingFrame {
    fn default() -> Self {
        Self { turn_rate: 3.0 }
    }
}

/// The settings of [`OffsetFrame::Travel`].
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct TravelFrame {
    /// How quickly the offset turns behind the target, per second. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.5)]
    pub turn_rate: f32,
    /// Slower travel than this, in metres a second, does not turn it. At zero any travel does.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub min_speed: f32,
}

impl Default for TravelFrame {
    fn default() -> Self {
        Self {
            turn_rate: 1.5,
            min_speed: RigSettings::default().min_speed,
        }
    }
}

/// How the camera's position follows the target.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct FollowSettings {
    /// What the offset turns with: nothing (World), the way the target faces (Heading, for cars),
    /// or the way it travels (Travel, for balls).
    pub frame: InheritableVariable<OffsetFrame>,
    /// The furthest that the camera trails behind its place, in metres. One that faces the target
    /// trails by 40% of this along its view or in height. At zero there is no limit.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub max_lag: InheritableVariable<f32>,
    /// The camera cuts when the target jumps further than this, in metres, or when a dynamic body
    /// jumps at all. At zero it never cuts for a jump.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub cut_distance: InheritableVariable<f32>,
    /// The size of a box in which the target moves without being followed, in metres: across the
    /// view, up, and away along the ground. At zero every move is followed.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub dead_zone: InheritableVariable<Vector3<f32>>,
    /// How quickly it catches up, per second: across the view, up, and away along the ground. An
    /// axis at zero uses Smooth.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub axis_rates: InheritableVariable<Vector3<f32>>,
    /// Whether it keeps its height during a jump. It follows on landing, or in a long fall.
    pub hold_height: InheritableVariable<bool>,
}

impl Default for FollowSettings {
    fn default() -> Self {
        let defaults = RigSettings::default();
        Self {
            frame: OffsetFrame::World.into(),
            max_lag: defaults.max_lag.into(),
            cut_distance: defaults.cut_distance.into(),
            dead_zone: Vector3::zeros().into(),
            axis_rates: Vector3::zeros().into(),
            hold_height: false.into(),
        }
    }
}

/// How the camera keeps its target in view.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "e60b3d95-7a42-4c1f-9d87-24c5f8a1b0e3")]
#[non_exhaustive]
pub enum AimMode {
    /// The camera follows and faces the target. An orthographic camera slides instead.
    #[default]
    Auto,
    /// The camera follows, and keeps the rotation that it was placed with.
    Slide,
    /// The camera stays where it is, and turns to face the target.
    TurnOnly,
}

/// Where the camera looks.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct AimSettings {
    /// Auto follows and faces the target, or slides if the camera is orthographic. Slide keeps the
    /// rotation that it was placed with. TurnOnly stays where it is.
    pub mode: InheritableVariable<AimMode>,
    /// From the target's origin to the point that is watched, in metres. Its sideways part turns
    /// with the view, and stops short of walls. At zero the origin is watched.
    #[reflect(step = 0.1)]
    pub look_offset: InheritableVariable<Vector3<f32>>,
    /// Looks at where the target will be in this many seconds. At zero it looks at the target.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub look_ahead: InheritableVariable<f32>,
    /// How quickly the aim catches up, per second. At zero it uses Smooth.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub rate: InheritableVariable<f32>,
}

/// What the camera tries first, when something is about to hide the target.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5b7d20c4-3e18-4a96-bf52-c90e6a41d7f3")]
#[non_exhaustive]
pub enum AvoidFirst {
    /// The camera keeps its distance, and comes closer only to spare a steep view or a big move.
    #[default]
    Climb,
    /// The camera keeps its angle, as a spring arm does, and climbs only near its least distance.
    PullIn,
}

/// How the camera answers obstacles.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional, pre_visit_method = "visit_fallbacks")]
#[non_exhaustive]
pub struct ObstacleSettings {
    /// Whether obstacles move the camera. When off, it passes through them.
    pub avoid: InheritableVariable<bool>,
    /// What it tries first: keeping its distance (Climb), or keeping its angle (PullIn).
    pub first: InheritableVariable<AvoidFirst>,
    /// The highest that it climbs, in degrees above the level; beyond that it comes closer. At
    /// zero it never climbs above its home.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0)]
    pub max_climb: InheritableVariable<f32>,
    /// The nearest that it comes to the watched point, in metres. It goes round to any side that
    /// has this much room, unless the player has chosen its angle. At zero it may come right up to
    /// the point.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub min_distance: InheritableVariable<f32>,
    /// The space kept clear around the camera, in metres. It grows by itself to cover the near
    /// plane. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// How many places are tried, from home to Max Climb: 2 to 17. More find narrower gaps.
    #[reflect(min_value = 2.0, max_value = 17.0)]
    pub places: InheritableVariable<u32>,
    /// It starts to climb this many seconds before the target would be hidden. At zero it waits
    /// until then.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub anticipation: InheritableVariable<f32>,
    /// It stays up this many seconds after the obstacle has gone. At zero it comes down at once.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub hold: InheritableVariable<f32>,
    /// How quickly it comes down again, per second. It must be above zero.
    #[reflect(min_value = 0.01, step = 0.5)]
    pub return_rate: InheritableVariable<f32>,
    /// It may swing sideways by up to this many degrees, where that is easier than a climb: mostly
    /// to look the way that the target goes. At zero it never swings.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0)]
    pub max_swing: InheritableVariable<f32>,
    /// Posts and rails narrower than this, in metres, do not move it. At zero everything does.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub thin_size: InheritableVariable<f32>,
    /// Whether thin things that hide the target fade, and the target itself when it is very close.
    pub fade: InheritableVariable<bool>,
    /// Only colliders that are members of one of these collision groups block it.
    pub groups: InheritableVariable<BitMask>,
    /// These nodes, and everything under them, never block it.
    pub ignore: InheritableVariable<Vec<Handle<Node>>>,
}

impl Default for ObstacleSettings {
    fn default() -> Self {
        let defaults = RigSettings::default();
        Self {
            avoid: defaults.avoid.into(),
            first: AvoidFirst::Climb.into(),
            max_climb: defaults.max_climb.to_degrees().round().into(),
            min_distance: defaults.min_distance.into(),
            radius: defaults.radius.into(),
            places: (defaults.places as u32).into(),
            anticipation: defaults.anticipation.into(),
            hold: defaults.hold.into(),
            return_rate: defaults.return_rate.into(),
            max_swing: defaults.max_swing.to_degrees().round().into(),
            thin_size: 0.3.into(),
            fade: true.into(),
            groups: BitMask::all().into(),
            ignore: Vec::new().into(),
        }
    }
}

impl ObstacleSettings {
    fn visit_fallbacks(&mut self, visitor: &mut Visitor) {
        visit_fallback(&mut self.max_swing, "MaxSwingFallback", 0.0, visitor);
    }
}

/// When moving the mouse orbits the camera.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "8e2b7a45-91d3-4f6c-b0a8-3c5d1e9f7a62")]
#[non_exhaustive]
pub enum OrbitMouse {
    /// Never, and the wheel does not zoom.
    Off,
    /// While the right button is held.
    #[default]
    RightButton,
    /// While the left button is held.
    LeftButton,
    /// While the middle button is held.
    MiddleButton,
    /// Always. The cursor is held in the window until Escape frees it, and again after a click.
    /// It is free in a pause, and for a race's results and replay.
    Always,
}

/// How the player turns and zooms the camera.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct OrbitSettings {
    /// Whether the mouse and the keys below orbit and zoom the camera.
    pub enabled: InheritableVariable<bool>,
    /// When moving the mouse orbits. Unless it is Off, the wheel zooms.
    pub mouse: InheritableVariable<OrbitMouse>,
    /// Degrees for each step of the mouse. At zero only its wheel works.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub mouse_speed: InheritableVariable<f32>,
    /// Whether moving the mouse forward raises the camera instead of lowering it.
    pub invert_y: InheritableVariable<bool>,
    /// Degrees a second while a key is held. At zero only the zoom keys work.
    #[reflect(min_value = 0.0, step = 10.0)]
    pub key_speed: InheritableVariable<f32>,
    /// The lowest that orbiting goes, in degrees. Zero is level with the target.
    #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0)]
    pub min_pitch: InheritableVariable<f32>,
    /// The highest that orbiting goes, in degrees. Zero is level with the target.
    #[reflect(min_value = -90.0, max_value = 90.0, step = 5.0)]
    pub max_pitch: InheritableVariable<f32>,
    /// The closest zoom, as a multiple of the placed distance: above zero, and at most 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.1)]
    pub min_zoom: InheritableVariable<f32>,
    /// The furthest zoom, as a multiple of the placed distance: at least 1.
    #[reflect(min_value = 1.0, step = 0.1)]
    pub max_zoom: InheritableVariable<f32>,
    /// It returns home after this many seconds with no input. At zero it stays where it was left.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub return_after: InheritableVariable<f32>,
    /// Turns the view to the left.
    pub left_key: InheritableVariable<KeyBinding>,
    /// Turns the view to the right.
    pub right_key: InheritableVariable<KeyBinding>,
    /// Raises the camera.
    pub up_key: InheritableVariable<KeyBinding>,
    /// Lowers the camera.
    pub down_key: InheritableVariable<KeyBinding>,
    /// Brings the camera closer.
    pub zoom_in_key: InheritableVariable<KeyBinding>,
    /// Takes the camera further away.
    pub zoom_out_key: InheritableVariable<KeyBinding>,
    /// Swings the camera back behind the target.
    pub recentre_key: InheritableVariable<KeyBinding>,
}

impl Default for OrbitSettings {
    fn default() -> Self {
        let defaults = RigSettings::default();
        let key = |code| KeyBinding::Some(code).into();
        Self {
            enabled: false.into(),
            mouse: OrbitMouse::RightButton.into(),
            mouse_speed: 0.2.into(),
            invert_y: false.into(),
            key_speed: 120.0.into(),
            min_pitch: defaults.pitch_limits[0].to_degrees().round().into(),
            max_pitch: defaults.pitch_limits[1].to_degrees().round().into(),
            min_zoom: defaults.zoom_limits[0].into(),
            max_zoom: defaults.zoom_limits[1].into(),
            return_after: defaults.return_after.into(),
            left_key: key(KeyCode::KeyJ),
            right_key: key(KeyCode::KeyL),
            up_key: key(KeyCode::KeyI),
            down_key: key(KeyCode::KeyK),
            zoom_in_key: key(KeyCode::KeyU),
            zoom_out_key: key(KeyCode::KeyO),
            recentre_key: key(KeyCode::KeyC),
        }
    }
}

/// The script's settings, borrowed for a tick.
#[derive(Clone, Copy)]
pub(super) struct CameraSettings<'a> {
    pub target: Handle<Node>,
    pub smooth: f32,
    pub target_tag: &'a str,
    pub follow: &'a FollowSettings,
    pub aim: &'a AimSettings,
    pub obstacles: &'a ObstacleSettings,
    pub orbit: &'a OrbitSettings,
    pub bounds: &'a CameraBounds,
    pub lens: &'a LensSettings,
    pub group: &'a GroupSettings,
    pub debug: bool,
}
