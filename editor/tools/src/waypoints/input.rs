//! What the mouse and the keys do to waypoints. Plugins see each event before the viewport does.

use super::{
    edit,
    handles::{spot_at, HandleKind},
    waypoint_drag::WaypointDrag,
    Drag, WaypointTool,
};
use crate::open_scene::OpenScene;
use fyrox::{
    core::{algebra::Vector2, math::ray::Ray, TypeUuidProvider},
    gui::{
        key::HotKey,
        message::{KeyCode, MouseButton, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    interaction::{
        move_mode::MoveInteractionMode, plane::PlaneKind, rotate_mode::RotateInteractionMode,
        scale_mode::ScaleInteractionMode, select_mode::SelectInteractionMode,
    },
    Editor,
};
use motionkit::editor_support::Dimension;

/// Pixels that a click may wander without moving its waypoint.
const CLICK_SLACK: f32 = 3.0;

impl WaypointTool {
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let Some(event) = message.data::<WidgetMessage>().filter(|_| self.can_edit()) else {
            return;
        };
        if let WidgetMessage::KeyDown(key) = *event {
            if !message.handled() && self.on_key(key, editor) {
                message.set_handled(true);
            }
        } else if message.destination() == editor.scene_viewer.frame() {
            self.on_mouse(event, editor);
        }
    }

    fn on_mouse(&mut self, event: &WidgetMessage, editor: &mut Editor) {
        use MouseButton::Left;
        match *event {
            WidgetMessage::MouseDown { button: Left, pos } => {
                let is_ours = self.on_press(pos, editor).is_some();
                if !is_ours {
                    self.let_go(editor);
                }
            }
            WidgetMessage::MouseMove { pos, .. } => {
                self.on_move(pos, editor);
            }
            WidgetMessage::MouseUp { button: Left, .. } => {
                if let Some(command) = self.end_drag(editor) {
                    editor.message_sender.do_command(command);
                }
            }
            _ => {}
        }
    }

    /// Returns whether the key was used.
    fn on_key(&mut self, code: KeyCode, editor: &mut Editor) -> bool {
        let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
        if self.pick.is_none() {
            return false;
        } else if editor.settings.key_bindings.remove_selection
            == (HotKey::Some { code, modifiers })
        {
            self.delete(editor);
        } else if code == KeyCode::Escape && self.drag.is_some() {
            self.cancel_drag(editor);
        } else if code == KeyCode::Escape {
            self.let_go(editor);
        } else {
            return false;
        }
        true
    }

    /// `None` if the press is on nothing of ours.
    fn on_press(&mut self, screen: Vector2<f32>, editor: &mut Editor) -> Option<()> {
        self.cancel_drag(editor);
        let (spot, part) = self.aim(screen, editor)?;
        let pointer = self.pointer(screen, editor)?;
        let path = self.path.as_ref()?;
        let flat = Dimension::of(OpenScene::of(editor)?.graph, path.node) == Dimension::Two;
        let list = self.list(editor)?;
        let before = list.clone();
        let (name, index) = match spot {
            HandleKind::Waypoint(index) => ("Move Waypoint", index),
            HandleKind::Segment(segment) => {
                edit::insert(list, &path.route, segment);
                ("Insert Waypoint", segment + 1)
            }
        };
        let start = list.get(index).map(|waypoint| waypoint.position);
        self.reshaped = Some(path.node);
        self.drag = Some(Drag {
            name,
            before,
            waypoint_drag: start.and_then(|start| WaypointDrag::new(start, part, &pointer, flat)),
            pressed_at: Some(screen),
        });
        self.pick(editor, index);
        Some(())
    }

    /// What a press here takes, and by which part. Dots are drawn over the gizmo, so they win, but
    /// a plus sign gives way: it often lies along an arrow.
    fn aim(
        &mut self,
        screen: Vector2<f32>,
        editor: &mut Editor,
    ) -> Option<(HandleKind, PlaneKind)> {
        let viewport = &editor.engine.user_interfaces.first()[editor.scene_viewer.frame()];
        let view = OpenScene::of(editor)?.view;
        let place = viewport.screen_to_local(screen);
        let spot = spot_at(&self.path.as_ref()?.route, view, place);
        let spot = spot.filter(|_| !is_in_special_mode(editor));
        let arrow = self.pick.as_mut().and_then(|pick| {
            let part = pick.gizmo.touch(editor, pixel(screen, editor))?;
            Some((HandleKind::Waypoint(pick.index), part))
        });
        let dot = spot.map(|spot| (spot, PlaneKind::SMART));
        match spot {
            Some(HandleKind::Waypoint(_)) => dot,
            _ => arrow.or(dot),
        }
    }

    fn on_move(&mut self, screen: Vector2<f32>, editor: &mut Editor) -> Option<()> {
        let pick = self.pick.as_mut()?;
        let Some(drag) = &mut self.drag else {
            pick.gizmo.touch(editor, pixel(screen, editor));
            return None;
        };
        drag.pressed_at
            .take_if(|start| (screen - *start).norm() > CLICK_SLACK);
        let index = pick.index;
        let waypoint_drag = drag.waypoint_drag.filter(|_| drag.pressed_at.is_none())?;
        let pointer = self.pointer(screen, editor)?;
        let position = waypoint_drag.position(&pointer, &editor.settings.move_mode_settings)?;
        self.list(editor)?.get_mut(index)?.position = position;
        self.reshaped = self.path.as_ref().map(|path| path.node);
        Some(())
    }

    /// The ray under the pointer, in the waypoints' own frame.
    fn pointer(&self, screen: Vector2<f32>, editor: &Editor) -> Option<Ray> {
        let bounds = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
        let camera = OpenScene::of(editor)?.camera;
        let ray = camera.make_ray(screen - bounds.position, bounds.size);
        let route = &self.path.as_ref()?.route;
        let [near, far] = [0.0, 1.0].map(|end| route.world_to_waypoint(ray.get_point(end)));
        Some(Ray::from_two_points(near, far))
    }
}

fn pixel(screen: Vector2<f32>, editor: &Editor) -> Vector2<f32> {
    let ui = editor.engine.user_interfaces.first();
    screen - editor.scene_viewer.frame_bounds(ui).position
}

/// Modes such as the collider's shape editor have handles of their own, and keep their clicks.
fn is_in_special_mode(editor: &Editor) -> bool {
    let ordinary = [
        SelectInteractionMode::type_uuid(),
        MoveInteractionMode::type_uuid(),
        RotateInteractionMode::type_uuid(),
        ScaleInteractionMode::type_uuid(),
    ];
    let mode = editor
        .scenes
        .current_scene_entry_ref()
        .current_interaction_mode;
    mode.is_some_and(|mode| !ordinary.contains(&mode))
}
