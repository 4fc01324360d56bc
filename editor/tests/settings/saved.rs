//! A scene saved by a released version loads whole in this one.

use crate::{
    fields,
    support::{at, vec3, World},
    version_1,
};
use fyrox::scene::graph::Graph;
use std::path::{Path, PathBuf};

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
        .join("tests/settings/frozen")
        .join(name)
}

#[test]
fn the_frozen_scene_loads_with_every_value() {
    let world = World::load(frozen("version_1.rgs").to_str().unwrap());
    assert_holds_version_1(world.graph());
}

#[test]
fn a_frozen_scene_changes_every_field_from_its_default() {
    let scripts = version_1::scripts();
    let frozen: Vec<_> = scripts
        .iter()
        .flat_map(|script| fields::of(script))
        .collect();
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
    let path = frozen("version_1.rgs");
    assert!(!path.exists(), "a frozen scene is never written again");
    let mut world = World::new();
    for script in version_1::scripts() {
        let node = world.add_pivot(at("Sample", vec3(0.0, 0.0, 0.0)));
        world.graph_mut()[node].add_script(motionkit::RaceGate::default());
        *world.graph_mut()[node].script_mut(0).unwrap() = script;
    }
    world.save(path.to_str().unwrap());
}
