//! How a race reaches the scene's triggers. A message would miss those on disabled nodes, such as
//! a coin that was collected.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum LevelCue {
    /// The first try begins.
    Remember,
    /// `racer` begins another try.
    Restore { racer: Handle<Node> },
    /// A lap begins, and the platforms are about to be told.
    BeforeLap,
    /// The platforms have been told.
    AfterLap,
}

/// A script component. Its function acts on every script of that kind in the scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LevelHook(pub fn(&mut Graph, &ScriptMessageSender, LevelCue));

impl LevelHook {
    /// One that does nothing, if the scene has none.
    pub(super) fn find(graph: &Graph) -> Self {
        let mut nodes = graph.linear_iter();
        let found = nodes.find_map(|node| node.try_get_script_component::<Self>());
        found.copied().unwrap_or(Self(|_, _, _| {}))
    }

    pub(super) fn call(self, graph: &mut Graph, sender: &ScriptMessageSender, cue: LevelCue) {
        (self.0)(graph, sender, cue);
    }
}
