//! Speeds the viewport up when frames are slow, as they are with no graphics driver. Nothing that
//! it changes is saved, in the scene or in the settings.

use fyroxed_base::{
    fyrox::{
        core::log::Log,
        engine::{ApplicationLoopController, GraphicsContext},
        renderer::QualitySettings,
    },
    plugin::EditorPlugin,
    scene::GameScene,
    Editor,
};
use motionkit_demo::slow_frames::{
    disable_sky_anisotropy, lowest_quality, small_environment_map, FrameMonitor,
};

#[derive(Default)]
pub struct EditorQuality {
    monitor: FrameMonitor,
    last_frame_seconds: f32,
    is_slow: bool,
}

impl EditorQuality {
    fn watch_frames(&mut self, editor: &mut Editor) {
        let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else {
            return;
        };
        // An update may come with no new frame, which shows as the very same time.
        let seconds = graphics.renderer.get_statistics().pure_frame_time;
        if seconds == self.last_frame_seconds {
            return;
        }
        self.last_frame_seconds = seconds;
        self.is_slow = self.monitor.observe(seconds, None).is_some();
        if !self.is_slow {
            return;
        }
        Log::warn(
            "Frames are slow, so the viewport's quality is lower until the editor closes. A graphics driver is probably missing.",
        );
        // Settings that the user chose are left alone.
        if editor.settings.graphics.quality == QualitySettings::default() {
            Log::verify(graphics.renderer.set_quality_settings(&lowest_quality()));
        }
    }
}

impl EditorPlugin for EditorQuality {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if !self.is_slow {
            self.watch_frames(editor);
        }
        if !self.is_slow {
            return;
        }
        // Asset previews have scenes of their own.
        editor.engine.scenes.iter().for_each(disable_sky_anisotropy);
        let controller = editor.scenes.current_scene_controller_ref();
        if let Some(edited) = controller.downcast_ref::<GameScene>() {
            let scene = &mut editor.engine.scenes[edited.scene];
            let camera = edited.camera_controller.camera;
            if scene.graph[camera].environment_ref().is_none() {
                let map = small_environment_map(scene);
                scene.graph[camera].set_environment(map);
            }
        }
    }
}
