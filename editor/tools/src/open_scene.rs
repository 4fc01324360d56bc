//! The open scene, as the tools see it.

use crate::view::Viewport;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node, Scene},
    script::ScriptTrait,
};
use fyroxed_base::{scene::GameScene, Editor};
use motionkit::{editor_support::Dimension, CameraMovement};

/// The scene that is being edited, and its selection.
#[derive(Clone, Copy)]
pub(crate) struct OpenScene<'a> {
    pub graph: &'a Graph,
    /// Holds the user's nodes. The editor's own lie outside it.
    pub root: Handle<Node>,
    pub selection: &'a [Handle<Node>],
    /// The editor's own camera.
    pub camera: &'a Camera,
    pub view: Viewport,
}

impl<'a> OpenScene<'a> {
    /// `None` when no scene is open, or a user interface is.
    pub fn of(editor: &'a Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let scene = entry.controller.downcast_ref::<GameScene>()?;
        let graph = &editor.engine.scenes[scene.scene].graph;
        let viewport = &editor.engine.user_interfaces.first()[editor.scene_viewer.frame()];
        let camera = &graph[scene.camera_controller.camera];
        Some(Self {
            graph,
            camera,
            root: scene.scene_content_root,
            selection: entry.selection.as_graph().map_or(&[], |all| all.nodes()),
            view: Viewport {
                view_projection: camera.view_projection_matrix(),
                size: viewport.actual_local_size(),
            },
        })
    }

    /// The user's nodes.
    pub fn nodes(self) -> impl Iterator<Item = (Handle<Node>, &'a Node)> {
        self.graph.traverse_iter(self.root)
    }

    /// Every script of one kind, with its node.
    pub fn scripts<T: ScriptTrait>(self) -> impl Iterator<Item = (Handle<Node>, &'a T)> {
        self.nodes()
            .flat_map(|(handle, node)| node.try_get_scripts().map(move |script| (handle, script)))
    }

    /// The nearest script of one kind at or above each selected node. A click in the viewport
    /// selects a mesh, and the script is usually on the mesh's parent.
    pub fn selected<T: ScriptTrait>(self) -> impl Iterator<Item = (Handle<Node>, &'a T)> {
        self.selection.iter().filter_map(move |&selected| {
            self.lineage(selected)
                .find_map(|node| Some((node.handle(), node.try_get_script()?)))
        })
    }

    /// The node that has the tag which cameras follow by default.
    pub fn player(self) -> Option<Handle<Node>> {
        let tag = CameraMovement::default().target_tag;
        let tagged = self.nodes().filter(|(_, node)| node.tag() == *tag);
        let player = tagged.min_by_key(|(_, node)| !node.is_globally_enabled());
        player.map(|(handle, _)| handle)
    }

    /// The player's dimension, or else the whole scene's. Only an empty scene goes by the view,
    /// since 3D scenes are edited in orthographic views too.
    pub fn dimension(self) -> Dimension {
        let tells = |(_, node): (Handle<Node>, &Node)| {
            node.is_rigid_body() || node.is_rigid_body2d() || node.is_mesh() || node.is_rectangle()
        };
        let mut witnesses = self.player().into_iter().chain([self.root]);
        match witnesses.find(|&node| self.graph.traverse_iter(node).any(tells)) {
            Some(node) => Dimension::of(self.graph, node),
            None if self.camera.projection().is_orthographic() => Dimension::Two,
            None => Dimension::Three,
        }
    }

    /// The node, then its parent, and so on.
    pub fn lineage(self, node: Handle<Node>) -> impl Iterator<Item = &'a Node> {
        std::iter::successors(self.graph.try_get_node(node).ok(), move |child| {
            self.graph.try_get_node(child.parent()).ok()
        })
    }
}

/// The scene that is being edited.
pub(crate) fn scene_mut(editor: &mut Editor) -> Option<&mut Scene> {
    let controller = editor.scenes.current_scene_controller_ref();
    let handle = controller.downcast_ref::<GameScene>()?.scene;
    Some(&mut editor.engine.scenes[handle])
}
