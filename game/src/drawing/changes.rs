//! Finds the nodes whose cached global transform a tick has changed.
//!
//! The engine tells nobody, so each is compared with a copy. Reading every node of a large scene
//! would take too long, so each tick reads those that are likely to move, and a slice of the rest.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{base::Base, camera::Camera, graph::Graph, node::Node},
};

/// Nodes. A scene with no more than this is read whole in every tick.
const SLICE: u32 = 1024;
/// A node that has moved is read in every tick for this many more.
const WATCH_TICKS: u64 = 600;
/// The same for one that may only have been put somewhere, as all are when the origin shifts.
const SHORT_WATCH_TICKS: u64 = 2;

/// A node that has moved, or lies below one that has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub node: Handle<Node>,
    pub before: Matrix4<f32>,
    pub now: Matrix4<f32>,
    /// False if the node is new, has just been shown, or was not read in the last tick.
    pub is_continuous: bool,
}

/// What is known of the node in one slot of the graph's pool.
#[derive(Clone, Debug, Default)]
struct Slot {
    transform: Matrix4<f32>,
    node: Handle<Node>,
    read_in: u64,
    watched_until: u64,
    /// Its place among the changes of the tick in which it was read.
    change: Option<u32>,
    is_continuous: bool,
    is_shown: bool,
    is_watched: bool,
}

#[derive(Debug, Default)]
pub(super) struct ChangeFinder {
    slots: Vec<Slot>,
    changes: Vec<Change>,
    watched: Vec<Handle<Node>>,
    cameras: Vec<Handle<Node>>,
    next_index: u32,
    tick: u64,
}

impl ChangeFinder {
    /// Call after each tick. `views` count as changed even if they are not, and `bodies` are read
    /// however long they have been still.
    pub fn find(
        &mut self,
        graph: &Graph,
        views: impl Iterator<Item = Handle<Node>>,
        bodies: impl Iterator<Item = Handle<Node>>,
    ) {
        self.tick += 1;
        self.changes.clear();
        let capacity = graph.capacity();
        self.slots.resize(capacity as usize, Slot::default());
        self.drop_unwatched(graph);
        for node in views {
            self.read(graph, node, true);
        }
        for node in bodies {
            self.read(graph, node, false);
        }
        for index in 0..self.watched.len() {
            self.read(graph, self.watched[index], false);
        }
        for _ in 0..capacity.min(SLICE) {
            self.next_index += 1;
            if self.next_index >= capacity {
                self.next_index = 0;
            }
            self.read(graph, graph.handle_from_index(self.next_index), false);
        }
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The node's place among [`Self::changes`].
    pub fn change_of(&self, node: Handle<Node>) -> Option<usize> {
        let slot = self.slots.get(node.index() as usize)?;
        let is_current = slot.node == node && slot.read_in == self.tick;
        slot.change.filter(|_| is_current).map(|it| it as usize)
    }

    pub fn cameras(&self) -> &[Handle<Node>] {
        &self.cameras
    }

    fn drop_unwatched(&mut self, graph: &Graph) {
        self.cameras.retain(|&node| graph.is_valid_handle(node));
        self.watched.retain(|&node| {
            if !graph.is_valid_handle(node) {
                return false;
            }
            let slot = &mut self.slots[node.index() as usize];
            slot.is_watched = self.tick <= slot.watched_until;
            slot.is_watched
        });
    }

    /// With `is_included`, the node counts as changed even if it is not.
    fn read(&mut self, graph: &Graph, handle: Handle<Node>, is_included: bool) {
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        let base: &Base = node;
        let now = base.global_transform();
        let index = handle.index() as usize;
        let is_new = self.slots[index].node != handle;
        if is_new {
            self.meet(node);
        }
        let slot = &mut self.slots[index];
        if slot.read_in != self.tick {
            let is_shown = base.global_visibility() && base.is_globally_enabled();
            let has_appeared = is_new || (is_shown && !slot.is_shown);
            slot.is_continuous = !has_appeared && slot.read_in + 1 == self.tick;
            slot.is_shown = is_shown;
            slot.read_in = self.tick;
            slot.change = None;
        }
        if slot.change.is_some() || (slot.transform == now && !is_included) {
            return;
        }

        let is_continuous = slot.is_continuous;
        slot.change = Some(self.changes.len() as u32);
        self.changes.push(Change {
            node: handle,
            before: std::mem::replace(&mut slot.transform, now),
            now,
            is_continuous,
        });
        let ticks = if is_continuous {
            WATCH_TICKS
        } else {
            SHORT_WATCH_TICKS
        };
        self.watch(handle, self.tick + ticks);
        self.read(graph, base.parent(), false);
        for &child in base.children() {
            self.read(graph, child, true);
        }
    }

    fn meet(&mut self, node: &Node) {
        let handle = node.handle();
        self.slots[handle.index() as usize] = Slot {
            transform: node.global_transform(),
            node: handle,
            ..Slot::default()
        };
        let is_camera = node.cast::<Camera>().is_some();
        if is_camera {
            self.cameras.push(handle);
        }
        if is_camera || node.script_count() > 0 {
            self.watch(handle, u64::MAX);
        }
    }

    fn watch(&mut self, node: Handle<Node>, until: u64) {
        let slot = &mut self.slots[node.index() as usize];
        slot.watched_until = slot.watched_until.max(until);
        if !std::mem::replace(&mut slot.is_watched, true) {
            self.watched.push(node);
        }
    }
}
