//! The editor's move gizmo, lent to a waypoint.

use fyrox::core::{algebra::Vector2, Uuid};
use fyroxed_base::{
    camera::PickingOptions,
    interaction::{
        calculate_gizmo_distance_scaling, gizmo::move_gizmo::MoveGizmo, plane::PlaneKind,
    },
    scene::GameScene,
    Editor, Message,
};
use motionkit::editor_support::set_world_pose;
use motionkit_core::Pose;

/// While the gizmo is lent, its scene has no interaction mode, so the node's own gizmo is out of
/// the way.
pub(super) struct Gizmo {
    arrows: MoveGizmo,
    scene: Uuid,
    mode_before: Option<Uuid>,
}

impl Gizmo {
    pub fn new(editor: &mut Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_mut();
        let scene = entry.controller.downcast_ref::<GameScene>()?;
        let gizmo = Self {
            arrows: MoveGizmo::new(scene, &mut editor.engine),
            scene: entry.id,
            mode_before: entry.current_interaction_mode,
        };
        entry.set_interaction_mode(&mut editor.engine, None);
        Some(gizmo)
    }

    /// The gizmo's scene need not be the current one any more, or even open.
    pub fn remove(self, editor: &mut Editor) {
        let Some(entry) = editor.scenes.entry_by_scene_id_mut(self.scene) else {
            return;
        };
        if let Some(scene) = entry.controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            self.arrows.destroy(graph);
        }
        if entry.current_interaction_mode.is_none() {
            entry.set_interaction_mode(&mut editor.engine, self.mode_before);
            editor.message_sender.send(Message::SyncInteractionModes);
        }
    }

    pub fn place(&self, editor: &mut Editor, pose: &Pose) {
        let controller = editor.scenes.current_scene_controller_ref();
        let Some(scene) = controller.downcast_ref::<GameScene>() else {
            return;
        };
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let origin = self.arrows.origin;
        let camera = scene.camera_controller.camera;
        set_world_pose(graph, origin.to_base(), pose);
        self.arrows.set_visible(graph, true);
        graph.update_hierarchical_data_for_descendants(origin);
        let scale = calculate_gizmo_distance_scaling(graph, camera, origin);
        let scale = scale * editor.settings.graphics.gizmo_scale;
        self.arrows.transform(graph).set_scale(scale);
        graph.update_hierarchical_data_for_descendants(origin);
    }

    /// The part under the pointer, which lights up. `pixel` is from the viewport's corner.
    pub fn touch(&mut self, editor: &mut Editor, pixel: Vector2<f32>) -> Option<PlaneKind> {
        let controller = editor.scenes.current_scene_controller_mut();
        let scene = controller.downcast_mut::<GameScene>()?;
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let origin = self.arrows.origin;
        let options = PickingOptions {
            cursor_pos: pixel,
            editor_only: true,
            filter: Some(&mut |node, _| node != origin),
            ignore_back_faces: false,
            use_picking_loop: false,
            method: Default::default(),
            settings: &editor.settings.selection,
        };
        let touched = scene.camera_controller.pick(graph, options);
        let node = touched.map(|touched| touched.node).unwrap_or_default();
        self.arrows.handle_pick(node, graph)
    }
}
