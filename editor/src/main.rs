//! The Fyrox editor, with the motionkit demo connected to it.

use fyroxed_base::{
    fyrox::{core::log::Log, event_loop::EventLoop},
    Editor, StartupData,
};

fn main() {
    Log::set_file_name("motionkit.log");
    let event_loop = EventLoop::new().unwrap();
    let editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: vec!["data/scene.rgs".into()],
        named_objects: false,
    }));
    editor.run(event_loop)
}
