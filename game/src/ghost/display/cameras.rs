//! Finds where the scene is being seen from, without searching it every tick.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
        node::Node,
    },
};

#[derive(Default)]
pub(super) struct Cameras {
    in_use: Handle<Node>,
    /// The scene's node count when a search found no camera at all, in use or not.
    none_among: Option<u32>,
}

impl Cameras {
    /// Searches again if the known camera is no longer in use.
    pub fn review(&mut self, graph: &Graph) {
        if in_use(graph, self.in_use).is_some() || self.none_among == Some(graph.node_count()) {
            return;
        }
        let mut cameras = graph
            .pair_iter()
            .filter(|(_, node)| node.is_camera())
            .peekable();
        self.none_among = cameras.peek().is_none().then(|| graph.node_count());
        let found = cameras.find(|(handle, _)| in_use(graph, *handle).is_some());
        self.in_use = found.map_or(Handle::NONE, |(handle, _)| handle);
    }

    /// `None` for an orthographic camera too, in which a near ghost does not fill the picture.
    pub fn camera_position(&self, graph: &Graph) -> Option<Vector3<f32>> {
        let camera = in_use(graph, self.in_use)?;
        matches!(camera.projection(), Projection::Perspective(_)).then(|| camera.global_position())
    }
}

fn in_use(graph: &Graph, node: Handle<Node>) -> Option<&Camera> {
    let camera = graph.try_get_node(node).ok()?.cast::<Camera>()?;
    (camera.is_enabled() && camera.is_globally_enabled()).then_some(camera)
}
