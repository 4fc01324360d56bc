//! A scene saved by a released version loads whole in this one.

use super::{
    fields,
    support::{at, vec3, World},
    version_1, version_2,
};
use fyrox::{scene::graph::Graph, script::Script};
use std::{
    fs,
    path::{Path, PathBuf},
};

fn assert_holds_version_1(graph: &Graph) {
    let loaded: Vec<_> = graph
        .linear_iter()
        .flat_map(|node| node.scripts())
        .collect();
    let wanted = version_1::scripts();
    assert_eq!(loaded.len(), wanted.len(), "a script was dropped");
    for (loaded, wanted) in loaded.into_iter().zip(&wanted) {
        assert_eq!(fields::of(loaded), fields::of(wanted));
    }
}

pub fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("settings/frozen")
        .join(name)
}

#[test]
fn the_frozen_scene_loads_with_every_value() {
    let world = World::load(frozen("version_1.rgs").to_str().unwrap());
    assert_holds_version_1(world.graph());
}

/// A line for each value: the script's number, the field, and the value.
fn listing<'a>(scripts: impl Iterator<Item = &'a Script>) -> Vec<String> {
    let lines = scripts.enumerate().flat_map(|(index, script)| {
        let line = move |it: fields::Field| Some(format!("{index} {} = {}", it.path, it.value?));
        fields::of(script).into_iter().filter_map(line)
    });
    lines.collect()
}

fn scripts_of(world: &World) -> impl Iterator<Item = &Script> {
    world.graph().linear_iter().flat_map(|node| node.scripts())
}

#[test]
fn the_later_frozen_scenes_load_with_every_value() {
    for version in ["version_2", "version_3"] {
        let world = World::load(frozen(&format!("{version}.rgs")).to_str().unwrap());
        let mut loaded = listing(scripts_of(&world));
        let wanted = fs::read_to_string(frozen(&format!("{version}.txt"))).unwrap();
        assert!(!wanted.is_empty());
        for line in wanted.lines() {
            let found = loaded.iter().position(|it| it == line);
            loaded.remove(found.unwrap_or_else(|| panic!("lost: {line}")));
        }
    }
}

#[test]
fn a_frozen_scene_changes_every_field_from_its_default() {
    let worlds = ["version_1.rgs", "version_2.rgs", "version_3.rgs"];
    let worlds = worlds.map(|name| World::load(frozen(name).to_str().unwrap()));
    let scripts = worlds.iter().flat_map(scripts_of);
    let frozen: Vec<_> = scripts.flat_map(|script| fields::of(script)).collect();
    let mut unchanged = fields::defaults();
    unchanged.retain(|default| {
        let differs = |field: &fields::Field| field.is(default) && field.value != default.value;
        default.value.is_some() && !frozen.iter().any(differs)
    });
    assert!(unchanged.is_empty(), "{unchanged:#?}");
}

#[test]
#[ignore = "writes the sample of a new version, once"]
fn freeze() {
    let path = frozen("version_3.rgs");
    assert!(!path.exists(), "a frozen scene is never written again");
    let (mut world, scripts) = (World::new(), version_2::scripts());
    let values = listing(scripts.iter()).join("\n") + "\n";
    fs::write(path.with_extension("txt"), values).unwrap();
    for script in scripts {
        let node = world.add_pivot(at("Sample", vec3(0.0, 0.0, 0.0)));
        world.graph_mut()[node].add_script(motionkit::RaceGate::default());
        *world.graph_mut()[node].script_mut(0).unwrap() = script;
    }
    world.save(path.to_str().unwrap());
}
