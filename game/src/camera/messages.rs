//! Messages to and from a camera.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

/// Send one to the camera's node, or globally to reach every camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraCommand {
    /// Follows another node, from the same offset, until the next `Follow` or until the `target`
    /// setting changes.
    Follow {
        /// `Handle::NONE` goes back to the target in the settings.
        target: Handle<Node>,
        /// How long the move takes. At zero it is a cut.
        blend_seconds: f32,
    },
    /// Goes straight to the best place, with no easing.
    Cut,
    /// Shakes the view. It turns the camera, or moves one that keeps its rotation.
    Shake {
        /// The greatest turn, up to 45.
        degrees: f32,
        /// How long it takes to die away.
        seconds: f32,
    },
    /// Orbits as the mouse does, whether or not `orbit.enabled` is set.
    Orbit {
        /// Turns the view to the left by this much.
        yaw_degrees: f32,
        /// Raises the camera by this much.
        pitch_degrees: f32,
        /// Multiplies the distance, or an orthographic size; 1 leaves it as it is.
        zoom: f32,
    },
    /// Uses another shot, whatever zone the target is in, until the next `Shot`: for cut-scenes.
    Shot {
        /// A [`CameraZone`](super::CameraZone) gives its shot, and any other node the view from
        /// where it is. `Handle::NONE` goes back to the zones.
        node: Handle<Node>,
        /// How long the move takes. At zero it is a cut.
        blend_seconds: f32,
    },
    /// Keeps this node in view too.
    Join(Handle<Node>),
    /// Stops keeping this node in view, unless it is the last.
    Leave(Handle<Node>),
    /// Undoes the player's orbit, but not the zoom, and swings back behind the target.
    Recentre,
    /// Sets `lens.motion_effects`, from 0 to 1: for a comfort option in a game's menu.
    MotionEffects(f32),
}

impl ScriptMessagePayload for CameraCommand {}

/// Sent to every script that subscribes to this type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CameraEvent {
    /// An obstacle has come between the camera and its target.
    #[non_exhaustive]
    TargetHidden {
        /// The camera's node.
        camera: Handle<Node>,
        /// What it follows.
        target: Handle<Node>,
    },
    /// The target, which was hidden, is in view again.
    #[non_exhaustive]
    TargetSeen {
        /// The camera's node.
        camera: Handle<Node>,
        /// What it follows.
        target: Handle<Node>,
    },
}

impl ScriptMessagePayload for CameraEvent {}
