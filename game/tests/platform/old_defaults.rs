//! Two defaults have changed, and a saved scene keeps the values that it had.

use super::{rig::*, support::World};
use fyrox::core::variable::InheritableVariable;
use motionkit::{platform::OnCrush, MovingPlatform};
use std::fs;

const OLD: (OnCrush, bool) = (OnCrush::PushOn, false);
const NEW: (OnCrush, bool) = (OnCrush::Stop, true);

fn values(path: &str) -> (OnCrush, bool) {
    let world = World::load(path);
    let script = world.script::<MovingPlatform>(world.find("Deck"));
    (*script.riders.on_crush, *script.timing.restart_with_lap)
}

/// Neither release saved the fallbacks.
fn make_old(path: &str) {
    let text = fs::read_to_string(path).unwrap();
    fs::write(path, text.replace("Fallback", "Unknown")).unwrap();
}

#[test]
fn an_unmodified_field_keeps_the_default_of_its_day_however_often_it_is_saved() {
    let path = "data/platform_unmodified.rgs";
    let mut script = MovingPlatform::default();
    script.riders.on_crush = InheritableVariable::new_non_modified(*script.riders.on_crush);
    script.timing.restart_with_lap =
        InheritableVariable::new_non_modified(*script.timing.restart_with_lap);
    let mut world = World::new();
    world.add_deck(script);
    world.save(path);
    let text = fs::read_to_string(path).unwrap();
    for frozen in [
        "OnCrushFallback[Id<u32:1>]",
        "RestartWithLapFallback<bool:true>",
    ] {
        assert!(text.contains(frozen), "{frozen}");
    }
    assert_eq!(values(path), NEW);

    make_old(path);
    assert_eq!(values(path), OLD);
    World::load(path).save(path);
    assert_eq!(values(path), OLD);
}

#[test]
fn a_scene_that_lacks_the_groups_has_the_old_defaults() {
    let path = "data/platform_no_groups.rgs";
    let mut world = World::new();
    world.add_deck(MovingPlatform::default());
    world.save(path);
    assert_eq!(values(path), NEW);
    let text = fs::read_to_string(path).unwrap();
    let text = text.replace("Riders[", "A[").replace("Timing[", "B[");
    fs::write(path, text).unwrap();
    assert_eq!(values(path), OLD);
}

#[test]
fn an_old_instance_goes_on_inheriting_from_its_prefab() {
    let prefab_path = "data/platform_crush_prefab.rgs";
    let level_path = "data/platform_crush_level.rgs";
    let mut prefab = World::new();
    let original = prefab.add_deck(MovingPlatform::default());
    prefab.save(prefab_path);
    let mut level = World::new();
    level.instantiate(prefab_path);
    level.save(level_path);
    make_old(level_path);
    for wanted in [OLD, NEW, (OnCrush::Reverse, false)] {
        let script = prefab.platform(original);
        *script.riders.on_crush = wanted.0;
        *script.timing.restart_with_lap = wanted.1;
        prefab.save(prefab_path);
        assert_eq!(values(level_path), wanted);
    }
}
