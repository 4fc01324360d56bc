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
    /// The node that a `Follow` had asked for before the replay.
    asked: Handle<Node>,
}

impl StandIn {
    /// The node that `cue` asks for, of a camera that follows `followed` and was last `asked` to
    /// follow a node. `None` if the cue is about another racer.
    pub fn node_to_follow(
        &mut self,
        cue: &CameraCue,
        followed: Handle<Node>,
        asked: Handle<Node>,
        graph: &Graph,
    ) -> Option<Handle<Node>> {
        let racer = cue.racer;
        let replaced = match self.replaced {
            Some(replaced) if replaced.racer == racer => replaced,
            None if is_within(graph, followed, racer) => Replaced { racer, asked },
            _ => return None,
        };
        if cue.stand_in.is_some() {
            self.replaced = Some(replaced);
            Some(cue.stand_in)
        } else {
            self.replaced = None;
            Some(replaced.asked)
        }
    }
}
