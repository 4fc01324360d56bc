//! What a camera keeps for a race: how it was when the race began, and whom a replay stands in for.

use super::orders::Orders;
use crate::{engine::is_within, world::CameraCue};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::camera::ViewAngles;

/// What Retry gives back. The default is a camera as it was placed.
#[derive(Clone, Debug, Default)]
pub(super) struct RetryState {
    pub orders: Orders,
    pub angles: ViewAngles,
}

/// Follows a race's ghost in the racer's place, for as long as the replay lasts.
#[derive(Clone, Debug, Default)]
pub(super) struct StandIn {
    replaced: Option<Replaced>,
}

#[derive(Clone, Copy, Debug)]
struct Replaced {
    racer: Handle<Node>,
    before: Watching,
}

/// The node that a `Follow` asks for, and the side that it is watched from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watching {
    pub node: Handle<Node>,
    pub angles: ViewAngles,
}

impl StandIn {
    /// The racer whose replay is being shown.
    pub fn racer(&self) -> Option<Handle<Node>> {
        self.replaced.map(|replaced| replaced.racer)
    }

    /// What `cue` asks of a camera that follows `followed`, and is watching as in `now`. `None` if
    /// the cue is about another racer.
    pub fn hear(
        &mut self,
        cue: &CameraCue,
        followed: Handle<Node>,
        now: Watching,
        graph: &Graph,
    ) -> Option<Watching> {
        let racer = cue.racer;
        let replaced = match self.replaced {
            Some(replaced) if replaced.racer == racer => replaced,
            None if is_within(graph, followed, racer) => Replaced { racer, before: now },
            _ => return None,
        };
        if cue.stand_in.is_some() {
            self.replaced = Some(replaced);
            let node = cue.stand_in;
            Some(Watching { node, ..now })
        } else {
            self.replaced = None;
            Some(replaced.before)
        }
    }
}
