//! What a racer's script lends the race for one call.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};
use motionkit_core::race::RaceProgress;

pub(crate) struct RaceContext<'a> {
    pub graph: &'a mut Graph,
    pub sender: &'a ScriptMessageSender,
    /// The node that is timed. It may have been deleted.
    pub target: Handle<Node>,
    pub times: PoseTimes,
    /// Where the course's frame is in the world.
    pub origin: Vector3<f32>,
    pub race: &'a RaceProgress,
}

/// The times, on the racer's clock, that the scene's poses belong to in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoseTimes {
    /// For a pose that physics gave. Physics runs after scripts, so this is a tick behind.
    pub stepped: f64,
    /// For a pose that a script wrote: the time of the picture that this tick draws.
    pub drawn: f64,
}

impl PoseTimes {
    pub fn of(self, is_moved_by_physics: bool) -> f64 {
        if is_moved_by_physics {
            self.stepped
        } else {
            self.drawn
        }
    }
}
