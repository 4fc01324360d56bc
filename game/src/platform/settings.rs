//! What the inspector shows, beyond the script's first three fields.

use crate::{engine::visit_fallback, riders::USUAL_HOVER};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    scene::{collider::BitMask, node::Node},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The script's fields, apart from its state.
#[derive(Clone, Copy)]
pub(super) struct PlatformSettings<'a> {
    pub speed: f32,
    pub waypoints: &'a Vec<Waypoint>,
    pub looped: bool,
    pub path: &'a PathSettings,
    pub timing: &'a TimingSettings,
    pub rotation: &'a RotationSettings,
    pub riders: &'a RiderSettings,
}

/// A point on a platform's path.
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a701")]
#[visit(optional)]
#[non_exhaustive]
pub struct Waypoint {
    /// Metres from where the platform was placed, along its own axes, whatever its scale.
    pub position: Vector3<f32>,
    /// Seconds to stand here. At zero it passes straight through.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub wait: f32,
    /// Multiplies the speed between this waypoint and the next. Must be above zero.
    #[reflect(min_value = 0.0, step = 0.1, display_name = "Factor")]
    pub speed_factor: f32,
    /// How the platform is turned here, relative to how it was placed. Used only when Facing is
    /// FromWaypoints.
    pub rotation: UnitQuaternion<f32>,
}

impl Waypoint {
    /// The same waypoint, with a wait of so many seconds.
    pub fn with_wait(self, wait: f32) -> Self {
        Self { wait, ..self }
    }
}

impl From<Vector3<f32>> for Waypoint {
    fn from(position: Vector3<f32>) -> Self {
        Self {
            position,
            wait: 0.0,
            speed_factor: 1.0,
            rotation: UnitQuaternion::identity(),
        }
    }
}

impl Default for Waypoint {
    fn default() -> Self {
        Vector3::zeros().into()
    }
}

/// The shape of the path, and whether it is drawn.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct PathSettings {
    /// Joins the waypoints with a smooth curve instead of straight segments.
    pub smooth: InheritableVariable<bool>,
    /// Another platform, whose Waypoints, Looped and Smooth this one uses instead of its own. With
    /// none, it has its own path.
    #[reflect(display_name = "Borrow")]
    pub borrow_from: InheritableVariable<Handle<Node>>,
    /// Draws the path as a line in the game.
    pub show: InheritableVariable<bool>,
    /// The colour of that line.
    pub color: InheritableVariable<Color>,
}

impl Default for PathSettings {
    fn default() -> Self {
        Self {
            smooth: false.into(),
            borrow_from: Handle::NONE.into(),
            show: false.into(),
            color: Color::WHITE.into(),
        }
    }
}

/// When the platform starts and stops.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional, pre_visit_method = "visit_fallbacks")]
#[non_exhaustive]
pub struct TimingSettings {
    /// What sets the platform going.
    pub start: InheritableVariable<Start>,
    /// What the platform does after the last waypoint.
    pub at_end: InheritableVariable<AtEnd>,
    /// Seconds to reach full speed after a wait or an end, and to brake before one. At zero it
    /// starts and stops instantly.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub ease: InheritableVariable<f32>,
    /// The part of a cycle that is already done when it starts, from 0 to 1. At zero it starts at
    /// the first waypoint.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub start_offset: InheritableVariable<f32>,
    /// The platform starts afresh with each lap of a GhostMove, so that it is where the ghosts
    /// found it. With a rider aboard it does not jump.
    #[reflect(display_name = "Restart Each Lap")]
    pub restart_with_lap: InheritableVariable<bool>,
}

impl Default for TimingSettings {
    fn default() -> Self {
        Self {
            start: Default::default(),
            at_end: Default::default(),
            ease: Default::default(),
            start_offset: Default::default(),
            restart_with_lap: true.into(),
        }
    }
}

impl TimingSettings {
    fn visit_fallbacks(&mut self, visitor: &mut Visitor) {
        let name = "RestartWithLapFallback";
        visit_fallback(&mut self.restart_with_lap, name, false, visitor);
    }
}

/// What sets a platform going.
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
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a702")]
#[non_exhaustive]
pub enum Start {
    /// The start of the game.
    #[default]
    AtOnce,
    /// A rider stepping on to it while it is empty.
    WhenRidden(
        /// What happens once it is empty again.
        #[reflect(display_name = "Settings")]
        WhenRidden,
    ),
    /// A [`PlatformCommand`](super::PlatformCommand).
    OnMessage,
}

/// The settings of [`Start::WhenRidden`].
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct WhenRidden {
    /// Goes back to its start when nobody is on it, and waits there.
    #[reflect(display_name = "Return")]
    pub return_when_empty: bool,
    /// Seconds that it must be empty before it goes back. At zero, a jump sends it back.
    #[reflect(min_value = 0.0, step = 0.1, display_name = "Delay")]
    pub return_delay: f32,
}

impl Default for WhenRidden {
    fn default() -> Self {
        Self {
            return_when_empty: true,
            return_delay: 2.0,
        }
    }
}

/// What a platform does after its last waypoint.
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
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a703")]
#[non_exhaustive]
pub enum AtEnd {
    /// Goes round again if it is looped, and otherwise there and back, for ever.
    #[default]
    KeepGoing,
    /// Stops after one passage, or one lap.
    Stop,
    /// Jumps to the first waypoint, leaving its riders behind, and goes again.
    Restart,
}

/// How the platform turns.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct RotationSettings {
    /// Which way the platform faces as it travels.
    pub facing: InheritableVariable<Facing>,
    /// A steady turn on top of that, in degrees a second about its own axes. With one waypoint this
    /// makes a turntable. Zero is no spin.
    pub spin: InheritableVariable<Vector3<f32>>,
}

/// Which way a platform faces as it travels.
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
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a704")]
#[non_exhaustive]
pub enum Facing {
    /// As it was placed.
    #[default]
    Fixed,
    /// With its +Z, or in 2D its +X, towards the end of the path. It backs up on the way home.
    AlongPath(
        /// How it follows slopes and corners.
        #[reflect(display_name = "Settings")]
        AlongPath,
    ),
    /// Turning evenly from each waypoint's rotation to the next, by the shorter way.
    FromWaypoints(
        /// How fast it may turn.
        #[reflect(display_name = "Settings")]
        FromWaypoints,
    ),
}

/// The settings of [`Facing::AlongPath`].
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct AlongPath {
    /// Stays level on slopes, instead of pitching with them.
    pub upright: bool,
    /// Metres before and after a corner over which it turns. At zero it snaps round. A smooth path
    /// has no corners.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub corner: f32,
}

impl Default for AlongPath {
    fn default() -> Self {
        Self {
            upright: true,
            corner: 1.0,
        }
    }
}

/// The settings of [`Facing::FromWaypoints`].
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct FromWaypoints {
    /// The fastest it turns, in degrees a second. It slows down on a segment that is too short for
    /// its turn, such as a hinged door's. Zero is no limit.
    #[reflect(min_value = 0.0, step = 5.0, display_name = "Speed")]
    pub turn_speed: f32,
}

impl Default for FromWaypoints {
    fn default() -> Self {
        Self { turn_speed: 90.0 }
    }
}

/// What rides, and how.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional, pre_visit_method = "visit_fallbacks")]
#[non_exhaustive]
pub struct RiderSettings {
    /// A body rides if one of its colliders is a member of one of these collision groups. With
    /// none, nothing does.
    pub groups: InheritableVariable<BitMask>,
    /// How much of the platform's velocity a rider takes with it.
    pub on_leave: InheritableVariable<OnLeave>,
    /// What the platform does when it is about to crush a body against something solid.
    pub on_crush: InheritableVariable<OnCrush>,
    /// Nodes with no rigid body that travel with the platform, wherever they are.
    pub attached: InheritableVariable<Vec<Handle<Node>>>,
    /// Makes the deck a conveyor belt: the velocity of its surface, in metres a second along its
    /// own axes. With one waypoint it stays in place. Zero is no belt.
    pub conveyor: InheritableVariable<Vector3<f32>>,
    /// Metres that a rider may be above the deck. Raise it for a car that hovers on rays. At zero
    /// a rider must touch the deck.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub hover: InheritableVariable<f32>,
    /// Bodies pass through the deck from below and from the side, and land on its top. With one
    /// waypoint this makes a ledge.
    pub one_way: InheritableVariable<bool>,
}

impl Default for RiderSettings {
    fn default() -> Self {
        Self {
            groups: BitMask::all().into(),
            on_leave: Default::default(),
            on_crush: Default::default(),
            attached: Default::default(),
            conveyor: Default::default(),
            hover: USUAL_HOVER.into(),
            one_way: false.into(),
        }
    }
}

impl RiderSettings {
    fn visit_fallbacks(&mut self, visitor: &mut Visitor) {
        let name = "OnCrushFallback";
        visit_fallback(&mut self.on_crush, name, OnCrush::PushOn, visitor);
    }
}

/// How much of a platform's velocity a rider takes with it when it leaves.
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
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a705")]
#[non_exhaustive]
pub enum OnLeave {
    /// All of it, so a jump straight up lands on the same spot.
    #[default]
    KeepAll,
    /// Only what points against gravity.
    KeepUpward,
    /// None of it.
    KeepNone,
}

/// What a platform does when it is about to crush a body against something solid.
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
#[type_uuid(id = "0b6f6f52-8a0d-4c57-a4c4-3d1f5be0a706")]
#[non_exhaustive]
pub enum OnCrush {
    /// Carries on, pressing the body into the level. It never reports being blocked.
    PushOn,
    /// Stands still until the way is clear.
    #[default]
    Stop,
    /// Turns back.
    Reverse,
}
