//! The choices of a CameraZone.

use super::framing_settings::BoundsNode;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    scene::node::Node,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Where the camera watches from, in a zone.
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
#[type_uuid(id = "d2905c6f-84ab-4e17-b3d9-5fa1c7e0628b")]
#[visit(optional)]
#[non_exhaustive]
pub enum ZoneView {
    /// Where it does outside the zone.
    #[default]
    Same,
    /// The camera follows from another offset.
    Offset(
        /// The offset.
        #[reflect(display_name = "Settings")]
        ViewOffset,
    ),
    /// The camera takes the place of a node, and stays there.
    Node(
        /// Which node.
        #[reflect(display_name = "Settings")]
        ViewNode,
    ),
}

/// The settings of [`ZoneView::Offset`].
#[derive(Clone, Debug, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct ViewOffset {
    /// From the watched point to the camera, in metres. A camera that slides keeps its own depth,
    /// so for that one zero centres the target.
    #[reflect(step = 0.5)]
    pub offset: Vector3<f32>,
}

impl Default for ViewOffset {
    fn default() -> Self {
        Self {
            offset: Vector3::new(0.0, 2.0, -6.0),
        }
    }
}

/// The settings of [`ZoneView::Node`].
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
#[visit(optional)]
#[non_exhaustive]
pub struct ViewNode {
    /// Any node; the view is along its +Z. A camera that is turned off also gives its field of view
    /// or size.
    pub node: Handle<Node>,
    /// Whether the view turns to face the target. An orthographic one never does.
    pub turns: bool,
}

/// What the camera stays inside, in a zone.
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
#[type_uuid(id = "7be4a031-19f5-4c62-a8d0-e63b92f4c57a")]
#[visit(optional)]
#[non_exhaustive]
pub enum ZoneBounds {
    /// The camera's own bounds.
    #[default]
    Same,
    /// The zone's box, as for a room.
    ThisZone,
    /// The box around a node.
    Node(
        /// Which node.
        #[reflect(display_name = "Settings")]
        BoundsNode,
    ),
}
