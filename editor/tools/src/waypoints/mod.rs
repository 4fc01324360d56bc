//! Picks, drags, adds and deletes the waypoints of the selected platform.

mod edit;
mod gizmo;
mod handles;
mod input;
mod waypoint_drag;

use crate::{
    open_scene::{scene_mut, OpenScene},
    painter::Painter,
    paths::PlatformPath,
};
use edit::{List, SetWaypoints};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::node::Node,
};
use fyroxed_base::{plugins::inspector::InspectorPlugin, Editor};
use gizmo::Gizmo;
use motionkit::{editor_support::world_pose, MovingPlatform, Waypoint};
use motionkit_core::Pose;
use std::mem;
use waypoint_drag::WaypointDrag;

#[derive(Default)]
pub(crate) struct WaypointTool {
    /// The first selected platform's path.
    path: Option<PlatformPath>,
    pick: Option<Pick>,
    drag: Option<Drag>,
    /// The platform whose list a drag has changed since the last update.
    reshaped: Option<Handle<Node>>,
}

struct Pick {
    index: usize,
    gizmo: Gizmo,
}

/// The script's list is edited live. At the end it is put back, and one command makes the change.
struct Drag {
    name: &'static str,
    before: List,
    waypoint_drag: Option<WaypointDrag>,
    /// Where the button went down, until the pointer has moved far enough to mean a drag.
    pressed_at: Option<Vector2<f32>>,
}

impl WaypointTool {
    /// A borrowed path is edited on the platform that owns it.
    pub fn can_edit(&self) -> bool {
        self.path
            .as_ref()
            .is_some_and(|path| path.owner == path.node)
    }

    /// A path's only waypoint cannot be deleted.
    pub fn can_delete(&self) -> bool {
        let has_spare = |path: &PlatformPath| path.route.waypoints().len() > 1;
        self.pick.is_some() && self.path.as_ref().is_some_and(has_spare)
    }

    /// Returns the platform whose waypoints a drag has changed, if there is one.
    pub fn update(&mut self, editor: &mut Editor) -> Option<Handle<Node>> {
        let path = OpenScene::of(editor).and_then(|open_scene| {
            let (node, _) = open_scene.selected::<MovingPlatform>().next()?;
            PlatformPath::read(open_scene.graph, node)
        });
        if path.as_ref().map(|path| path.node) != self.path.as_ref().map(|path| path.node) {
            self.let_go(editor);
        }
        self.path = path;
        let entry = editor.scenes.current_scene_entry_ref();
        let has_no_mode = entry.current_interaction_mode.is_none();
        match (&self.pick, self.picked_pose(editor)) {
            (Some(pick), Some(pose)) if has_no_mode => pick.gizmo.place(editor, &pose),
            _ => self.let_go(editor),
        }
        self.reshaped.take().inspect(|_| sync_inspector(editor))
    }

    pub fn paint(&self, painter: &mut Painter) {
        if let Some(path) = &self.path {
            let picked = self.pick.as_ref().map(|pick| pick.index);
            handles::paint(&path.route, picked, self.can_edit(), painter);
        }
    }

    pub fn append(&mut self, editor: &mut Editor) {
        self.change(editor, "Add Waypoint", |list| {
            edit::append(list);
            list.len() - 1
        });
    }

    /// A neighbour is picked next, so that another press of Delete does not delete the node.
    pub fn delete(&mut self, editor: &mut Editor) {
        if let Some(&Pick { index, .. }) = self.pick.as_ref() {
            self.change(editor, "Delete Waypoint", |list| {
                if list.len() > 1 && index < list.len() {
                    list.remove(index);
                }
                index.saturating_sub(1)
            });
        }
    }

    /// Gives the viewport back to the editor.
    pub fn let_go(&mut self, editor: &mut Editor) {
        self.cancel_drag(editor);
        if let Some(pick) = self.pick.take() {
            pick.gizmo.remove(editor);
        }
    }

    /// Forgets the platform too, whose handle means something else in another scene.
    pub fn leave_scene(&mut self, editor: &mut Editor) {
        self.let_go(editor);
        self.path = None;
    }

    /// Puts the list back as it was, and returns the command that would redo the drag.
    fn end_drag(&mut self, editor: &mut Editor) -> Option<SetWaypoints> {
        let Drag { name, before, .. } = self.drag.take()?;
        let node = self.path.as_ref()?.node;
        self.reshaped = Some(node);
        let saved = self.list(editor)?;
        let list = mem::replace(saved, before);
        (*list != **saved).then_some(SetWaypoints { name, node, list })
    }

    pub fn cancel_drag(&mut self, editor: &mut Editor) {
        self.end_drag(editor);
    }

    /// `change` returns the index of the waypoint to pick.
    fn change(
        &mut self,
        editor: &mut Editor,
        name: &'static str,
        change: impl FnOnce(&mut Vec<Waypoint>) -> usize,
    ) -> Option<()> {
        self.cancel_drag(editor);
        let node = self.path.as_ref()?.node;
        let saved = self.list(editor)?;
        let mut list = saved.clone();
        let index = change(&mut list);
        if *list != **saved {
            let command = SetWaypoints { name, node, list };
            editor.message_sender.do_command(command);
            self.pick(editor, index);
        }
        Some(())
    }

    fn pick(&mut self, editor: &mut Editor, index: usize) {
        let gizmo = self.pick.take().map(|pick| pick.gizmo);
        let gizmo = gizmo.or_else(|| Gizmo::new(editor));
        self.pick = gizmo.map(|gizmo| Pick { index, gizmo });
    }

    fn list<'a>(&self, editor: &'a mut Editor) -> Option<&'a mut List> {
        let path = self.path.as_ref().filter(|_| self.can_edit())?;
        edit::list_mut(&mut scene_mut(editor)?.graph, path.node)
    }

    /// The gizmo's arrows lie along the axes of the numbers in the inspector.
    fn picked_pose(&self, editor: &Editor) -> Option<Pose> {
        let path = self.path.as_ref().filter(|_| self.can_edit())?;
        let position = path.route.waypoints().nth(self.pick.as_ref()?.index)?;
        let rotation = world_pose(OpenScene::of(editor)?.graph, path.node)?.rotation;
        Some(Pose::from_parts(position.into(), rotation))
    }
}

/// Syncs only the inspector: a sync of the whole editor on each frame of a drag is slow in large
/// scenes.
fn sync_inspector(editor: &mut Editor) {
    let is_inspector =
        |plugin: &dyn fyroxed_base::plugin::EditorPlugin| plugin.as_any().is::<InspectorPlugin>();
    let plugins = &mut editor.plugins.0;
    let Some(slot) = plugins
        .iter()
        .position(|plugin| plugin.as_deref().is_some_and(is_inspector))
    else {
        return;
    };
    if let Some(mut inspector) = plugins[slot].take() {
        inspector.on_sync_to_model(editor);
        editor.plugins.0[slot] = Some(inspector);
    }
}
