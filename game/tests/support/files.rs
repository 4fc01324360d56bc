//! Scenes and prefabs on disk.

use super::World;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle, visitor::Visitor},
    resource::model::{Model, ModelResourceExtension},
    scene::{node::Node, Scene, SceneLoader},
};
use std::{
    fs,
    path::Path,
    sync::{Mutex, Once},
};

/// Every engine in this process scans and rewrites the same `data` folder.
static DATA_FOLDER: Mutex<()> = Mutex::new(());

/// Makes the working directory a scratch folder that holds a copy of the project's `data`. The
/// engine resolves paths against it and writes there.
pub fn enter_scratch_folder() {
    static ENTERED: Once = Once::new();
    ENTERED.call_once(|| {
        // The program is in `target/debug/deps`. Cargo keeps `target/tmp` for tests' files.
        let program = std::env::current_exe().unwrap();
        let parent = program.ancestors().nth(3).unwrap().join("tmp");
        fs::create_dir_all(&parent).unwrap();
        let scratch = tempfile::Builder::new()
            .prefix("motionkit-")
            .tempdir_in(parent)
            .unwrap()
            .keep();
        let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../data");
        copy_folder(&data, &scratch.join("data"));
        std::env::set_current_dir(scratch).unwrap();
    });
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

impl World {
    /// Saves the scene as the editor does. `path` is like `data/my_test.rgs`, and one test's own.
    pub fn save(&mut self, path: &str) {
        enter_scratch_folder();
        let _alone = DATA_FOLDER.lock();
        let mut visitor = Visitor::new();
        let scene = &mut self.engine.scenes[self.scene];
        scene.save("Scene", &mut visitor).unwrap();
        visitor.save_ascii_to_file(path).unwrap();
    }

    /// A new engine playing the scene at `path`.
    pub fn load(path: &str) -> Self {
        let mut world = Self::new();
        let scene = world.read_scene(path);
        world.replace_scene(scene);
        world
    }

    pub fn read_scene(&self, path: &str) -> Scene {
        self.scan_data();
        let resources = &self.engine.resource_manager;
        let (loader, _) = block_on(SceneLoader::from_file(
            path,
            resources.resource_io().as_ref(),
            self.engine.serialization_context.clone(),
            self.engine.dyn_type_constructors.clone(),
            resources.clone(),
        ))
        .unwrap();
        block_on(loader.finish())
    }

    /// Adds an instance of the prefab at `path`, and returns its root.
    pub fn instantiate(&mut self, path: &str) -> Handle<Node> {
        self.scan_data();
        let prefab = block_on(self.engine.resource_manager.request::<Model>(path)).unwrap();
        prefab.instantiate(&mut self.engine.scenes[self.scene])
    }

    fn scan_data(&self) {
        enter_scratch_folder();
        let _alone = DATA_FOLDER.lock();
        self.engine.resource_manager.update_or_load_registry();
    }
}
