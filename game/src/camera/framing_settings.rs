//! The settings for what the view takes in: its bounds, its lens, and further targets.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::node::Node,
};
use motionkit_core::camera::RigSettings;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What a camera stays inside.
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
#[type_uuid(id = "a47c90e2-6d1b-4f38-92a5-0be83d7c14f6")]
#[visit(optional)]
#[non_exhaustive]
pub enum CameraBounds {
    /// Nothing.
    #[default]
    None,
    /// A box that is given in numbers.
    Box(
        /// Where the box is.
        #[reflect(display_name = "Settings")]
        BoundsBox,
    ),
    /// The box around a node.
    Node(
        /// Which node.
        #[reflect(display_name = "Settings")]
        BoundsNode,
    ),
}

/// The settings of [`CameraBounds::Box`].
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct BoundsBox {
    /// The middle of the box, in the world, in metres.
    pub centre: Vector3<f32>,
    /// Its full size along the world's axes, in metres. Along a size of zero the camera stays at
    /// the centre. In 2D, Z does not matter.
    #[reflect(min_value = 0.0)]
    pub size: Vector3<f32>,
}

impl Default for BoundsBox {
    fn default() -> Self {
        Self {
            centre: Vector3::zeros(),
            size: Vector3::new(60.0, 30.0, 60.0),
        }
    }
}

/// The settings of [`CameraBounds::Node`].
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct BoundsNode {
    /// A tile map, rectangle, mesh, terrain or CameraZone, or a node that has some under it.
    pub node: Handle<Node>,
}

/// What the camera does with its projection.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct LensSettings {
    /// Whether an orthographic view moves by whole pixels of the screen, so that sprites do not
    /// shimmer.
    pub pixel_snap: InheritableVariable<bool>,
    /// Degrees that are added to the field of view at Full Speed. At zero speed changes nothing.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 5.0)]
    pub speed_fov: InheritableVariable<f32>,
    /// The speed at which all of Speed Fov is added, in metres a second. It must be above zero.
    #[reflect(min_value = 0.01, step = 5.0)]
    pub full_speed: InheritableVariable<f32>,
    /// Whether the whole scene is drawn between ticks, so that it moves evenly on any display.
    pub interpolate: InheritableVariable<bool>,
    /// How much of each shake, and of Speed Fov, is shown: from 0 to 1. At zero there is neither,
    /// for players whom they make sick.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub motion_effects: InheritableVariable<f32>,
}

impl Default for LensSettings {
    fn default() -> Self {
        Self {
            pixel_snap: false.into(),
            speed_fov: 0.0.into(),
            full_speed: RigSettings::default().full_speed.into(),
            interpolate: true.into(),
            motion_effects: 1.0.into(),
        }
    }
}

/// How a perspective camera takes in several targets. An orthographic one always zooms.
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
#[type_uuid(id = "3f9e61b8-c2d7-4a05-8e4c-71a6d0b5f923")]
#[non_exhaustive]
pub enum GroupFit {
    /// The camera moves back.
    #[default]
    Distance,
    /// Its field of view widens.
    Zoom,
}

/// Further targets, which are kept in view with the first.
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct GroupSettings {
    /// More nodes to keep in view. One leaves while it is disabled, and for good when deleted.
    pub others: InheritableVariable<Vec<Handle<Node>>>,
    /// Whether it moves back (Distance) or widens its view (Zoom) to show them all.
    pub fit: InheritableVariable<GroupFit>,
    /// The space shown around each target, in metres. At zero they reach the edge of the screen.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub margin: InheritableVariable<f32>,
    /// The closest view of several targets, as a multiple of the placed one: above zero, and at
    /// most 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.1)]
    pub min_zoom: InheritableVariable<f32>,
    /// The widest view of several targets, as a multiple of the placed one: at least 1.
    #[reflect(min_value = 1.0, step = 0.5)]
    pub max_zoom: InheritableVariable<f32>,
}

impl Default for GroupSettings {
    fn default() -> Self {
        let defaults = RigSettings::default();
        Self {
            others: Vec::new().into(),
            fit: GroupFit::Distance.into(),
            margin: defaults.group_margin.into(),
            min_zoom: defaults.group_zoom_limits[0].into(),
            max_zoom: defaults.group_zoom_limits[1].into(),
        }
    }
}
