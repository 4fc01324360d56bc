//! Finds the nodes that make up something's looks.

use super::node_state::number_names;
use crate::engine::{is_within, lineage};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use motionkit_core::ghost::parts::Part;

/// Which nodes count, besides the enabled ones below the origin.
#[derive(Clone, Copy, Default)]
pub(in crate::ghost) struct PartsChoice<'a> {
    /// Nodes elsewhere that count too, with all below them.
    pub extra: &'a [Handle<Node>],
    /// A node that does not count.
    pub except: Handle<Node>,
    /// Whether disabled nodes count, since a recording may show them.
    pub disabled: bool,
}

/// Everything that is drawn, its bones, and the nodes that link them to the origin. The origin
/// comes first, and every parent before its children.
#[derive(Clone, Default, PartialEq)]
pub(in crate::ghost) struct VisualParts {
    pub nodes: Vec<Handle<Node>>,
    pub parts: Vec<Part>,
    /// The indices of the meshes, rectangles and sprites.
    pub drawn: Vec<usize>,
    pub indices: FxHashMap<Handle<Node>, usize>,
}

impl VisualParts {
    /// `origin` itself may be disabled, as when a game puts the player away during a replay.
    pub fn of(graph: &Graph, origin: Handle<Node>, choice: PartsChoice) -> Self {
        let mut finder = PartsFinder {
            graph,
            choice,
            tops: vec![origin],
            coarse: FxHashSet::default(),
            found: Self::default(),
        };
        let is_outside = |node: &&Handle<Node>| {
            graph.is_valid_handle(**node) && !is_within(graph, origin, **node)
        };
        finder.tops.extend(choice.extra.iter().filter(is_outside));
        lineage(graph, origin).for_each(|node| finder.note_coarse_levels(node));
        finder.add(origin);
        for top in finder.tops.clone() {
            finder.add_drawn(top);
        }
        for index in finder.found.drawn.clone() {
            let mesh = graph[finder.found.nodes[index]].cast::<Mesh>();
            let surfaces = mesh.into_iter().flat_map(Mesh::surfaces);
            for &bone in surfaces.flat_map(|surface| surface.bones()) {
                if graph.is_valid_handle(bone) {
                    finder.add(bone);
                }
            }
        }
        finder.found
    }

    pub fn origin(&self) -> Handle<Node> {
        self.nodes[0]
    }
}

struct PartsFinder<'a> {
    graph: &'a Graph,
    choice: PartsChoice<'a>,
    /// The origin and the extra nodes.
    tops: Vec<Handle<Node>>,
    /// Levels of detail other than the finest.
    coarse: FxHashSet<Handle<Node>>,
    found: VisualParts,
}

impl PartsFinder<'_> {
    fn note_coarse_levels(&mut self, node: &Node) {
        let levels = node.lod_group().map_or(&[][..], |group| &group.levels);
        if let Some(finest) = levels.iter().min_by(|a, b| a.begin().total_cmp(&b.begin())) {
            let objects = levels.iter().flat_map(|level| &level.objects);
            let coarse = objects.filter(|object| !finest.objects.contains(object));
            self.coarse.extend(coarse);
        }
    }

    fn add_drawn(&mut self, handle: Handle<Node>) {
        let graph = self.graph;
        let Ok(node) = graph.try_get_node(handle) else {
            return;
        };
        self.note_coarse_levels(node);
        if node.is_mesh() || node.is_rectangle() || node.is_sprite() {
            let index = self.add(handle);
            if !self.found.drawn.contains(&index) {
                self.found.drawn.push(index);
                self.found.parts[index].numbers = number_names(node);
            }
        }
        for &child in node.children() {
            // A node with a lifetime is a passing effect, or another ghost.
            if child != self.choice.except
                && (self.choice.disabled || graph[child].is_enabled())
                && graph[child].lifetime().is_none()
                && !self.coarse.contains(&child)
            {
                self.add_drawn(child);
            }
        }
    }

    /// Adds a node after those that link it to the origin, and returns its index. One that is not
    /// linked to it, such as a jointed wheel, hangs from the origin itself.
    fn add(&mut self, handle: Handle<Node>) -> usize {
        if let Some(&index) = self.found.indices.get(&handle) {
            return index;
        }
        let mut part = Part::default();
        if !self.found.nodes.is_empty() {
            let node = &self.graph[handle];
            let is_above = |&top: &Handle<Node>| is_within(self.graph, node.parent(), top);
            part.name = node.name_owned();
            part.parent = if self.tops.iter().any(is_above) {
                self.add(node.parent())
            } else {
                self.found.indices.get(&node.parent()).copied().unwrap_or(0)
            };
        }
        self.found.indices.insert(handle, self.found.nodes.len());
        self.found.nodes.push(handle);
        self.found.parts.push(part);
        self.found.nodes.len() - 1
    }
}
