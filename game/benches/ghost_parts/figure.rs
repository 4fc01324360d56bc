//! A model file, and instances of it that play its clips.

use crate::support::{at, enter_scratch_folder, World};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, base::BaseBuilder, node::Node},
};
use std::{fs, path::Path};

const HIGHEST_JOINT: f32 = 1.5;

pub struct ModelFile {
    pub name: String,
    /// With none, the first clip that is named like each of run, walk, jump and idle.
    pub clips: Vec<String>,
}

impl ModelFile {
    /// The engine writes beside a model that it loads, so it is given a copy.
    pub fn copy_in(path: &Path) -> Self {
        let path = path.canonicalize().unwrap();
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        enter_scratch_folder();
        fs::copy(&path, Path::new("data").join(&name)).unwrap();
        copy_textures(path.parent().unwrap(), "data".as_ref(), 1);
        Self {
            name,
            clips: Vec::new(),
        }
    }
}

/// Those in `from`, and `depth` folders down.
fn copy_textures(from: &Path, to: &Path, depth: u8) {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        let (path, copy) = (entry.path(), to.join(entry.file_name()));
        let kind = path.extension().unwrap_or_default();
        if path.is_dir() && depth > 0 {
            copy_textures(&path, &copy, depth - 1);
        } else if ["png", "jpg", "jpeg", "tga"]
            .iter()
            .any(|known| kind == *known)
        {
            fs::create_dir_all(to).unwrap();
            fs::copy(path, copy).unwrap();
        }
    }
}

pub struct Figure {
    /// The node that carries the model.
    pub root: Handle<Node>,
    player: Handle<Node>,
    clips: Vec<String>,
}

impl Figure {
    pub fn add(world: &mut World, file: &ModelFile, base: BaseBuilder) -> Self {
        let model = world.instantiate(&format!("data/{}", file.name));
        let below: Vec<_> = world.graph().traverse_handle_iter(model).collect();
        let heights = below.iter().map(|&node| world.position(node).y);
        let scale = HIGHEST_JOINT / heights.fold(1e-3, f32::max);
        let scaled = world.add_pivot(at("Scaled", Vector3::zeros()).with_child(model));
        world.graph_mut()[scaled].set_uniform_scale(scale);
        let root = world.add_pivot(base.with_child(scaled));

        let found = world.graph().find_component::<AnimationPlayer>(root);
        let (player, animations) = found.expect("the model has no animations");
        let names: Vec<&str> = animations
            .animations()
            .iter()
            .map(|clip| clip.name())
            .collect();
        let mut clips = file.clips.clone();
        if clips.is_empty() {
            let like = |word| names.iter().find(|name| name.to_lowercase().contains(word));
            clips.extend(
                ["run", "walk", "jump", "idle"]
                    .into_iter()
                    .filter_map(like)
                    .map(|name| name.to_string()),
            );
        }
        if clips.is_empty() {
            clips.extend(names.iter().take(4).map(|name| name.to_string()));
        }
        for clip in &clips {
            assert!(
                names.contains(&clip.as_str()),
                "{clip:?} is not one of {names:?}"
            );
        }
        Self {
            root,
            player,
            clips,
        }
    }

    /// Starts clip number `turn`, counting round and round, and stops the others.
    pub fn play(&self, world: &mut World, turn: usize, speed: f32) {
        let player = world.graph_mut()[self.player].cast_mut::<AnimationPlayer>();
        for clip in player.unwrap().animations_mut().iter_mut() {
            let is_due = clip.name() == self.clips[turn % self.clips.len()];
            clip.set_enabled(is_due)
                .set_loop(true)
                .set_speed(speed)
                .rewind();
        }
    }

    pub fn stop(&self, world: &mut World) {
        let player = world.graph_mut()[self.player].cast_mut::<AnimationPlayer>();
        player.unwrap().animations_mut().clear();
    }
}
