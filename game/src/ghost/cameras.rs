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
    /// Every camera, in use or not, when the scene had `node_count` nodes.
    known: Vec<Handle<Node>>,
    node_count: u32,
}

impl Cameras {
    /// Searches again if no known camera is in use and the scene may have gained one.
    pub fn review(&mut self, graph: &Graph) {
        let is_gone = |camera: &Handle<Node>| !graph.is_valid_handle(*camera);
        let may_differ = self.node_count != graph.node_count() || self.known.iter().any(is_gone);
        if may_differ && self.in_use(graph).is_none() {
            let cameras = graph.pair_iter().filter(|(_, node)| node.is_camera());
            self.known = cameras.map(|(handle, _)| handle).collect();
            self.node_count = graph.node_count();
        }
    }

    /// `None` for an orthographic camera too, since nothing looms large in one.
    pub fn eye(&self, graph: &Graph) -> Option<Vector3<f32>> {
        let camera = self.in_use(graph)?;
        matches!(camera.projection(), Projection::Perspective(_)).then(|| camera.global_position())
    }

    fn in_use<'a>(&self, graph: &'a Graph) -> Option<&'a Camera> {
        self.known.iter().find_map(|handle| {
            let camera = graph.try_get_node(*handle).ok()?.cast::<Camera>()?;
            (camera.is_enabled() && camera.is_globally_enabled()).then_some(camera)
        })
    }
}
