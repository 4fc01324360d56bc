//! Script messages to and from a platform.

use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

/// An order for a [`MovingPlatform`](super::MovingPlatform), sent to its node or to all platforms.
/// It takes effect in the tick after it is delivered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlatformCommand {
    /// Sets off, or carries on after a pause. One that has stopped at the end of its path goes back.
    Start,
    /// Holds the platform where it is, spin, belt and all.
    Pause,
    /// Turns the platform back the way it came. One that has finished sets off again; a paused one stays so.
    Reverse,
    /// Changes the `speed` setting, in metres a second.
    SetSpeed(f32),
    /// Sends the platform to the waypoint with this index, with no waits on the way, to stop there.
    GoTo(usize),
    /// Puts the platform back as it was when the game began, undoing `SetSpeed` too. Riders are left behind.
    Restart,
    /// Puts the platform where [`Route::pose_at`](super::Route::pose_at) has it at this time, in seconds.
    /// Riders are left behind.
    Seek(f64),
    /// Ends this body's ride, on whichever platform, before the next physics step. It keeps none of
    /// the platform's velocity.
    EndRide(Handle<Node>),
}

impl ScriptMessagePayload for PlatformCommand {}

/// News from a [`MovingPlatform`](super::MovingPlatform), sent to every script that subscribes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlatformEvent {
    /// The platform arrived at a waypoint, or passed through it.
    #[non_exhaustive]
    WaypointReached {
        /// The platform's node.
        platform: Handle<Node>,
        /// The waypoint's index.
        waypoint: usize,
    },
    /// The platform came to rest: at the end of a single passage, where it was sent, or back at its start.
    #[non_exhaustive]
    Finished {
        /// The platform's node.
        platform: Handle<Node>,
    },
    /// A body came to stand on the platform, or on another of its riders.
    #[non_exhaustive]
    RiderOn {
        /// The platform's node.
        platform: Handle<Node>,
        /// The rider's rigid body.
        rider: Handle<Node>,
    },
    /// A rider left the platform, or was deleted.
    #[non_exhaustive]
    RiderOff {
        /// The platform's node.
        platform: Handle<Node>,
        /// The rider's rigid body.
        rider: Handle<Node>,
    },
    /// The platform stopped or turned back so as not to crush a body.
    #[non_exhaustive]
    Blocked {
        /// The platform's node.
        platform: Handle<Node>,
        /// The rigid body in its way.
        body: Handle<Node>,
    },
}

impl ScriptMessagePayload for PlatformEvent {}
