//! What a trigger can do.

use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    scene::node::Node,
};
use std::path::PathBuf;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// One thing that a trigger does.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b605")]
#[visit(optional)]
#[non_exhaustive]
pub struct Action {
    /// What to do.
    #[reflect(display_name = "Do")]
    pub effect: Effect,
    /// What to do it to. With none, a command goes to every platform, camera or ghost, Respawn
    /// and Launch take the body that set the trigger off, and the rest take the trigger's own node.
    pub node: Handle<Node>,
}

impl Action {
    /// `node` may be `Handle::NONE`.
    pub fn new(effect: Effect, node: Handle<Node>) -> Self {
        Self { effect, node }
    }

    pub(super) fn node_or(&self, default: Handle<Node>) -> Handle<Node> {
        if self.node.is_some() {
            self.node
        } else {
            default
        }
    }
}

/// What an [`Action`] does to its node.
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
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b606")]
#[non_exhaustive]
pub enum Effect {
    /// Sets a platform off, or ends its pause.
    #[default]
    PlatformStart,
    /// Sends a platform to a waypoint, to stop there.
    PlatformGoTo {
        /// The waypoint's number, from 0.
        waypoint: u32,
    },
    /// Holds a platform where it is.
    PlatformPause,
    /// Turns a platform back the way it came.
    PlatformReverse,
    /// Puts a platform back as it was when the game began.
    PlatformRestart,
    /// Changes a platform's speed.
    PlatformSpeed {
        /// Metres a second.
        #[strum(default_with = "one")]
        speed: f32,
    },
    /// Puts a platform where it would be at a time.
    PlatformSeek {
        /// Seconds from its start.
        time: f32,
    },
    /// Puts a body at its respawn point, or with none at its start, and stops it.
    Respawn,
    /// Puts a body at its start, and forgets its respawn point.
    RespawnAtStart,
    /// Makes the node the respawn point of the body that set the trigger off. With no node, after
    /// a race's GatePassed, that is the gate.
    SetRespawnPoint,
    /// Enables the node.
    Enable,
    /// Disables the node, which hides it and stops its physics and scripts.
    Disable,
    /// Plays a Sound node from its beginning.
    PlaySound,
    /// Fires another trigger.
    Fire,
    /// Pauses the game, or resumes it. Such a trigger works during a pause.
    PauseOrResume,
    /// Has a camera follow another node.
    CameraFollow {
        /// With none, the camera's own target.
        target: Handle<Node>,
        /// Seconds that the move takes. At zero it is a cut.
        #[strum(default_with = "one")]
        blend: f32,
    },
    /// Sends a camera straight to its place.
    CameraCut,
    /// Shakes a camera.
    CameraShake {
        /// The greatest turn, in degrees.
        #[strum(default_with = "one")]
        degrees: f32,
        /// Seconds until it has died away.
        #[strum(default_with = "one")]
        seconds: f32,
    },
    /// Turns a camera round its target.
    CameraOrbit {
        /// Degrees to the left.
        yaw: f32,
        /// Degrees up.
        pitch: f32,
        /// Multiplies the distance.
        #[strum(default_with = "one")]
        zoom: f32,
    },
    /// Starts a recording, or stops the one under way.
    GhostRecord,
    /// Ends the recording, or the replay.
    GhostStop,
    /// Runs the ghosts from the start.
    GhostPlay,
    /// Holds the ghosts.
    GhostPause,
    /// Lets them go on.
    GhostResume,
    /// Turns the replay round.
    GhostReverse,
    /// Sets the replay's pace.
    GhostSpeed {
        /// 1 is as recorded, and negative is backwards.
        #[strum(default_with = "one")]
        pace: f32,
    },
    /// Moves the ghosts to a time.
    GhostSeek {
        /// Seconds from their start.
        time: f32,
    },
    /// Records a marker.
    GhostMark {
        /// What the marker is called.
        name: String,
    },
    /// Ends the lap under way without counting it.
    AbandonLap,
    /// Forgets the best lap of this track, and deletes its file.
    ClearBest,
    /// Begins a race again.
    Retry,
    /// Replays the race that was just finished.
    WatchReplay,
    /// Throws a dynamic body, as a spring does.
    Launch {
        /// Metres a second, in the trigger's own axes. Straight up, it leaves the body running on.
        #[strum(default_with = "upwards")]
        velocity: Vector3<f32>,
    },
    /// Has a camera show something else for a while, such as a door that opens.
    CameraShot {
        /// The node to watch from, along its +Z, or a CameraZone for that zone's shot.
        view: Handle<Node>,
        /// Seconds that the camera stays there. At zero it turns back on arriving.
        #[strum(default_with = "two")]
        seconds: f32,
        /// Seconds that the move takes, each way. At zero it is a cut.
        #[strum(default_with = "one")]
        blend: f32,
    },
    /// Replaces this scene with another, such as the next level.
    LoadScene {
        /// The .rgs file, from the folder that the game runs in: data/level_2.rgs.
        path: PathBuf,
    },
}

fn one() -> f32 {
    1.0
}

fn two() -> f32 {
    2.0
}

fn upwards() -> Vector3<f32> {
    Vector3::new(0.0, 10.0, 0.0)
}
