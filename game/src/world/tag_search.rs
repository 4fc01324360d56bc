//! Finds the node that has a tag, without reading a large scene on every tick.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// While it waits for a node, it reads this many a tick, or more if that would take over
/// [`MOST_TICKS`] to read them all.
const NODES_A_TICK: u32 = 1000;
const MOST_TICKS: u32 = 30;

#[derive(Clone, Debug, Default)]
pub(crate) struct TagSearch {
    tag: String,
    /// The last answer.
    known: Handle<Node>,
    /// Where to read on, while no enabled node is known to have the tag.
    waiting_at: Option<u32>,
}

/// A node that has the tag.
pub(crate) struct Tagged {
    pub node: Handle<Node>,
    /// How many others could have been chosen, if they have just been counted.
    pub rivals: usize,
}

impl TagSearch {
    /// A disabled node, such as a pooled player, is chosen only if there is no other.
    pub fn find(&mut self, graph: &Graph, tag: &str) -> Option<Tagged> {
        if self.tag != tag {
            *self = Self {
                tag: tag.to_owned(),
                ..Self::default()
            };
        }
        let has_tag = |node: &&Node| !tag.is_empty() && node.tag() == tag;
        let known = graph.try_get_node(self.known).ok().filter(has_tag);
        let unchanged = known.map(|it| Tagged {
            node: it.handle(),
            rivals: 0,
        });
        if known.is_some_and(|it| it.is_globally_enabled()) {
            self.waiting_at = None;
            return unchanged;
        }
        let has_lost_it = self.known.is_some() && known.is_none();
        if let Some(start) = self.waiting_at.filter(|_| !has_lost_it) {
            let capacity = graph.capacity();
            let end = capacity.min(start + NODES_A_TICK.max(capacity.div_ceil(MOST_TICKS)));
            self.waiting_at = Some(if end < capacity { end } else { 0 });
            let is_better = |node: &Node| known.is_none() || node.is_globally_enabled();
            let mut slice = (start..end)
                .filter_map(|index| graph.try_get_node(graph.handle_from_index(index)).ok());
            if !slice.any(|node| has_tag(&node) && is_better(node)) {
                return unchanged;
            }
        }

        let tagged: Vec<&Node> = graph.linear_iter().filter(has_tag).collect();
        let any_enabled = tagged.iter().any(|it| it.is_globally_enabled());
        let mut in_play =
            (tagged.into_iter()).filter(|it| it.is_globally_enabled() || !any_enabled);
        let first = in_play.next();
        let chosen = known.filter(|_| !any_enabled).or(first);
        self.known = chosen.map_or(Handle::NONE, |it| it.handle());
        self.waiting_at = (!any_enabled).then_some(0);
        chosen.map(|it| Tagged {
            node: it.handle(),
            rivals: in_play.count(),
        })
    }
}
