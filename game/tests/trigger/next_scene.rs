//! `LoadScene`.

use super::{level::*, rig::*};
use crate::support::*;
use fyrox::graph::SceneGraph;
use motionkit::{trigger::*, MotionKit};
use std::time::{Duration, Instant};

/// A level whose player stands in a trigger, named `name`, that loads `path`.
fn exit_to(path: &str, name: &str) -> Level {
    let mut level = Level::with_floor(Dim::Three);
    let effect = Effect::LoadScene { path: path.into() };
    let exit = doing(When::BodyEnters, effect, NONE);
    level.add_pivot(at(name, STANDING).with_script(exit));
    level.save(&format!("data/{name}.rgs"));
    level.world = World::load(&format!("data/{name}.rgs"));
    level
}

/// Takes ticks as the executor does, while another thread reads the file.
fn play_until(level: &mut Level, mut is_done: impl FnMut(&mut Level) -> bool) {
    level.engine.add_plugin(MotionKit::default());
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done(level) {
        assert!(Instant::now() < deadline, "the load does not end");
        level.update_plugins(TICK);
        level.step(TICK);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn the_next_level_replaces_this_one_and_plays_even_if_its_path_was_picked_elsewhere() {
    let mut next = Level::with_floor(Dim::Two);
    next.add_pivot(at("Second level", ORIGIN));
    next.save("data/trigger_second_level.rgs");
    for folder in ["data/", "C:\\Users\\maker\\game\\data\\"] {
        let mut level = exit_to(&format!("{folder}trigger_second_level.rgs"), "trigger_exit");
        play_until(&mut level, |level| {
            !level.engine.scenes.is_valid_handle(level.scene)
        });
        let scenes: Vec<_> = level.engine.scenes.pair_iter().map(|it| it.0).collect();
        assert_eq!(scenes.len(), 1);
        level.scene = scenes[0];
        level.engine.register_scripted_scene(scenes[0]);
        assert!(level
            .graph()
            .find_by_name_from_root("Second level")
            .is_some());
        level.player = level.find("Player");
        level.walk_to(3.0);
    }
}

#[test]
fn a_scene_that_cannot_be_read_is_named_and_this_one_goes_on() {
    enter_scratch_folder();
    std::fs::write("data/trigger_no_scene.txt", "This is no scene.").unwrap();
    for (path, name) in [
        ("data/trigger_missing.rgs", "exit_to_nothing"),
        ("../trigger_missing.rgs", "exit_upwards"),
        ("data/trigger_no_scene.txt", "exit_to_text"),
    ] {
        let mut level = exit_to(path, name);
        let mut logged = Vec::new();
        play_until(&mut level, |level| {
            logged = level.log.warnings(&format!("Trigger on \"{name}\""));
            !logged.is_empty()
        });
        assert!(logged.len() == 1 && logged[0].contains(path), "{logged:?}");
        level.walk_to(3.0);
    }
}

#[test]
fn with_no_plugin_the_log_asks_for_it() {
    let mut level = exit_to("data/trigger_any.rgs", "exit_without_plugin");
    level.run(0.2);
    let logged = level.log.warnings("Trigger on \"exit_without_plugin\"");
    assert!(
        logged.len() == 1 && logged[0].contains("plugin"),
        "{logged:?}"
    );
}
