//! Saved games, cloned scenes and copied triggers.

use super::{level::*, rig::*};
use crate::support::*;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::node::Node,
    script::ScriptTrait,
};
use motionkit::{ghost::GateKind, trigger::*, Trigger};
use std::path::{Path, PathBuf};

#[test]
fn a_clone_that_was_saved_in_mid_race_retries_from_the_start_of_the_same_level() {
    for dim in DIMS {
        for (laps, countdown) in [(1, 0.0), (1, 1.0), (0, 0.0)] {
            let mut level = Level::bare(dim);
            level.add_floor(-10.0, 40.0);
            level.add_gate(GateKind::Start, 2.0);
            level.add_gate(GateKind::Finish, 30.0);
            level.recorder = level.add_recorder(level.player, laps, countdown);
            // Once it is collected, no trigger is left running.
            let coin = level.add_coin(9.0);
            let pushed = level.add_crate(18.0);
            level.walk_to(20.0);
            level.save_and_load(&format!("clone_{laps}_{countdown}"));
            level.run(0.2);
            // A countdown puts the racer back, so loading begins another try.
            assert_eq!(level.is_enabled(coin), countdown > 0.0);
            level.retry();
            level.assert_at(level.player, STANDING);
            level.assert_at(pushed, vec3(18.0, 0.5, 0.0));
            assert!(level.is_enabled(coin));
        }
    }
}

#[test]
fn the_gates_of_a_race_that_was_lost_by_loading_are_no_respawn_points() {
    for dim in DIMS {
        let mut level = Level::course(dim, 1, 0.0);
        level.add_gate(GateKind::Checkpoint { order: 1 }, 10.0);
        level.respawn_at_gates(NONE);
        level.walk_to(20.0);
        level.save_and_load("lost_gate");
        level.run(0.2);
        let place = level.kill_player();
        level.assert_near(place, STANDING, 0.01);
    }
}

fn fired(heard: &Heard<TriggerEvent>) -> Vec<Handle<Node>> {
    let triggers = heard.take().into_iter().filter_map(|event| match event {
        TriggerEvent::Fired { trigger, .. } => Some(trigger),
        _ => None,
    });
    triggers.collect()
}

#[test]
fn a_copy_of_a_used_trigger_fires_and_the_original_stays_used() {
    for when in [When::BodyEnters, When::GameStarts] {
        let mut level = Level::bare(Dim::Three);
        level.add_floor(-10.0, 10.0);
        let mut script = Trigger::new(when, []);
        *script.once = true;
        let original = level.add_trigger(STANDING, script);
        level.run(0.2);
        let graph = level.graph_mut();
        let copy = graph.add_node(graph.copy_single_node(original));
        level.save_and_load("copied");
        let heard = level.listen::<TriggerEvent>();
        level.run(0.2);
        assert_eq!(fired(&heard), [copy]);

        let graph = level.graph_mut();
        let second_copy = graph.add_node(graph.copy_single_node(original));
        level.run(0.2);
        assert_eq!(fired(&heard), [second_copy]);
    }
}

/// A kill zone, in the form in which version 0.1 saved one in mid-game.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b600")]
struct OldTrigger {
    actions: InheritableVariable<Vec<Action>>,
    size: InheritableVariable<Vector3<f32>>,
    #[reflect(hidden)]
    progress: OldProgress,
}

impl ScriptTrait for OldTrigger {}

#[derive(Clone, Debug, Default, Visit)]
struct OldProgress {
    has_started: bool,
    respawn_points: Vec<OldPoints>,
}

#[derive(Clone, Debug, Default, Visit)]
struct OldPoints {
    body: Handle<Node>,
    parent: Handle<Node>,
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    point: Handle<Node>,
}

#[test]
fn starts_and_points_that_version_0_1_saved_still_hold() {
    let start = vec3(-5.0, 0.8, 0.0);
    for has_point in [false, true] {
        let mut level = Level::bare(Dim::Three);
        level.add_floor(-10.0, 40.0);
        let flag = level.add_pivot(at("Flag", vec3(20.0, 0.0, 0.0)));
        let points = OldPoints {
            body: level.player,
            parent: level.graph().get_root(),
            position: start,
            rotation: UnitQuaternion::identity(),
            point: if has_point { flag } else { NONE },
        };
        let zone = OldTrigger {
            actions: vec![Action::new(Effect::Respawn, NONE)].into(),
            size: vec3(500.0, 4.0, 500.0).into(),
            progress: OldProgress {
                has_started: true,
                respawn_points: vec![points],
            },
        };
        level.add_pivot(at("Zone", vec3(0.0, -10.0, 0.0)).with_script(zone));
        level.save("data/trigger_version_0_1.rgs");
        level.world = World::load("data/trigger_version_0_1.rgs");
        level.run(0.2);
        level.save_and_load("upgraded");
        level.run(0.2);
        let place = level.kill_player();
        let wanted = if has_point {
            vec3(20.0, 0.81, 0.0)
        } else {
            start
        };
        level.assert_near(place, wanted, 0.02);
    }
}

fn frozen_race() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("settings/frozen/version_3_mid_race.rgs")
}

#[test]
fn the_frozen_race_keeps_its_flag_and_retries_from_the_start_of_its_level() {
    let world = World::load(frozen_race().to_str().unwrap());
    let [door, pushed, coin] = ["Barrier", "Crate", "Coin"].map(|name| world.find(name));
    let mut level = Level {
        dim: Dim::Three,
        player: world.find("Player"),
        recorder: world.find("Recorder"),
        world,
    };
    level.run(0.2);
    assert!(level.is_open(door) && !level.is_enabled(coin));
    let place = level.kill_player();
    level.assert_near(place, vec3(15.0, 0.81, 0.0), 0.02);

    level.retry();
    level.step(TICK);
    assert!(level.is_shut(door) && level.is_enabled(coin));
    level.assert_at(pushed, vec3(18.0, 0.5, 0.0));
    let place = level.kill_player();
    level.assert_near(place, STANDING, 0.01);
    level.finish();
}

#[test]
#[ignore = "writes the sample of a new version, once"]
fn freeze() {
    assert!(
        !frozen_race().exists(),
        "a frozen scene is never written again"
    );
    let mut level = Level::course(Dim::Three, 1, 0.0);
    let door = level.add_barrier(12.0, true);
    level.add_switch(6.0, door);
    let coin = level.add_coin(9.0);
    level.graph_mut()[coin].set_name("Coin");
    let flag = doing(When::BodyEnters, Effect::SetRespawnPoint, NONE);
    level.add_trigger(vec3(15.0, 1.0, 0.0), flag);
    level.add_crate(18.0);
    level.walk_to(20.0);
    level.save(frozen_race().to_str().unwrap());
}
