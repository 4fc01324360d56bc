//! Hands the editor's events to the tools.

use crate::{inspector, tools::Tools};
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};

/// The editor plugin. The editor also needs `motionkit::MotionKit` among its game plugins, for the
/// scripts themselves. Adding this twice is harmless.
#[derive(Default)]
pub struct MotionKitEditor {
    pub(crate) tools: Option<Tools>,
}

impl EditorPlugin for MotionKitEditor {
    fn on_start(&mut self, editor: &mut Editor) {
        // A plugin is out of the list while it runs, so only the first copy finds none started.
        let twin = editor.plugins.try_get::<Self>();
        if twin.is_none_or(|twin| twin.tools.is_none()) {
            self.tools = Some(Tools::new(editor));
        }
    }

    fn on_sync_to_model(&mut self, _: &mut Editor) {
        if let Some(tools) = &mut self.tools {
            tools.mark_stale();
        }
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        self.on_leave_preview_mode(editor);
        self.on_sync_to_model(editor);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if let Some(tools) = &mut self.tools {
            tools.leave_scene(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(tools) = &mut self.tools {
            tools.on_ui_message(message, editor);
        }
    }

    /// The editor calls this before every save, the Play button's too.
    fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        if let Some(tools) = &mut self.tools {
            tools.waypoints.cancel_drag(editor);
            tools.preview.pause();
        }
    }

    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        (self.tools.as_ref()).is_some_and(|tools| tools.preview.is_playing())
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(tools) = &mut self.tools {
            tools.update(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(tools) = &mut self.tools {
            tools.prepare_frame(editor);
            inspector::tidy(editor);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Some(tools) = &mut self.tools else {
            return;
        };
        // These messages would act on a drag's unfinished change, which is in no undo step yet.
        if let Message::DoCommand(_)
        | Message::UndoCurrentSceneCommand
        | Message::RedoCurrentSceneCommand
        | Message::SetCurrentScene(_)
        | Message::LoadScene(_)
        | Message::SaveSelectionAsPrefab(_) = message
        {
            tools.waypoints.cancel_drag(editor);
        }
    }
}
