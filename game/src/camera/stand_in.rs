//! Follows a race's ghost in the racer's place, for as long as the replay lasts.

use super::messages::CameraCommand;
use crate::{engine::is_within, world::CameraCue};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

#[derive(Clone, Debug, Default)]
pub(super) struct StandIn {
    /// The racer that is stood in for, and the node that a `Follow` had asked for before.
    replaced: Option<(Handle<Node>, Handle<Node>)>,
}

impl StandIn {
    /// What `cue` means for a camera that follows `followed`, and was last `asked` for that node.
    pub fn command(
        &mut self,
        cue: &CameraCue,
        followed: Handle<Node>,
        asked: Handle<Node>,
        graph: &Graph,
    ) -> Option<CameraCommand> {
        let (racer, asked) = match self.replaced {
            Some((racer, _)) if racer != cue.racer => return None,
            Some(replaced) => replaced,
            None => is_within(graph, followed, cue.racer).then_some((cue.racer, asked))?,
        };
        self.replaced = cue.stand_in.is_some().then_some((racer, asked));
        Some(CameraCommand::Follow {
            target: self.replaced.map_or(asked, |_| cue.stand_in),
            blend_seconds: 0.0,
        })
    }
}
