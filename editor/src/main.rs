//! The Fyrox editor, with motionkit and its demo connected to it.

mod slow_frames;

use fyroxed_base::{
    fyrox::{core::log::Log, event_loop::EventLoop},
    Editor, StartupData,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

fn main() -> ExitCode {
    if !Path::new("data").is_dir() {
        eprintln!("error: there is no `data` folder here. Run this from the project's top folder.");
        return ExitCode::FAILURE;
    }
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!(
            "error: there is no display to open a window on. Run this from a desktop session."
        );
        return ExitCode::FAILURE;
    };
    Log::set_file_name("motionkit.log");
    let scene = std::env::args_os().nth(1);
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: vec![scene.map_or("data/scene.rgs".into(), PathBuf::from)],
        named_objects: false,
    }));
    editor.add_game_plugin(motionkit::MotionKit::default());
    editor.add_game_plugin(motionkit_demo::Demo::default());
    editor.add_editor_plugin(motionkit_editor::MotionKitEditor::default());
    editor.add_editor_plugin(slow_frames::EditorQuality::default());
    editor.run(event_loop);
    ExitCode::SUCCESS
}
