use super::{
    driver::{from_above, EditorDriver, SCENE_FILE},
    placement::with_player,
    scenes::*,
};
use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on},
    gui::message::KeyCode,
    resource::model::{Model, ModelResourceExtension},
    scene::{camera::CameraBuilder, rigidbody::RigidBodyBuilder, Scene},
};
use motionkit::{
    ghost::{GateKind, GhostFile},
    CameraMovement, GhostMove, MovingPlatform, RaceGate,
};
use motionkit_test_support::rerun_in_own_process;
use std::{fs, path::Path};

#[test]
fn each_mistake_is_listed_selects_its_node_and_goes_when_the_node_does() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let origin = v(0.0, 0.0, 0.0);
    let mut recorder = GhostMove::default();
    let mut gate = RaceGate::default();
    recorder
        .ghosts
        .files
        .push(GhostFile::new("data/lost.ghost"));
    *gate.kind = GateKind::Start;
    let camera = CameraBuilder::new(at("Eye", origin).with_script(CameraMovement::default()));
    let hollow = RigidBodyBuilder::new(at("Hollow", origin).with_script(MovingPlatform::default()));
    let short = ferry(&mut scene, origin);
    script(&mut scene, short).waypoints.clear();
    let mistakes = [
        (
            "CameraMovement on \"Eye\"",
            camera.build(&mut scene.graph).to_base(),
        ),
        (
            "MovingPlatform on \"Hollow\"",
            hollow.build(&mut scene.graph).to_base(),
        ),
        ("MovingPlatform on \"Ferry\": `waypoints`", short),
        (
            "RaceGate on \"Line\"",
            pivot(&mut scene, at("Line", origin).with_script(gate)),
        ),
        (
            "GhostMove on \"Tape\"",
            pivot(&mut scene, at("Tape", origin).with_script(recorder)),
        ),
    ];
    let driver = EditorDriver::with(scene);
    driver.menu("Check Set-up");
    assert!(driver.shows("5 mistakes."));

    for (start, node) in mistakes {
        driver.click_text(start);
        assert_eq!(driver.selected(), node);
        driver.key(KeyCode::Delete);
        assert!(!driver.shows(start));
    }
    assert!(driver.shows("No mistakes found."));
    driver.control(KeyCode::KeyZ);
    assert!(driver.shows("1 mistake."));
}

/// A gate's name, kind, place along Z, and way through.
type Gate = (&'static str, GateKind, f32, f32);

/// The gates that the check names, of a course along Z whose racer is at the origin.
fn faulty_gates(gates: &[Gate]) -> Vec<&'static str> {
    let mut scene = Scene::new();
    let racer = at("Racer", v(0.0, 0.0, 0.0)).with_tag("Player".into());
    pivot(&mut scene, racer.with_script(GhostMove::default()));
    for &(name, kind, z, way) in gates {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.direction = Vector3::z() * way;
        pivot(&mut scene, at(name, v(0.0, 0.0, z)).with_script(gate));
    }
    let driver = EditorDriver::with(scene);
    driver.menu("Check Set-up");
    let names = gates.iter().map(|gate| gate.0);
    names
        .filter(|name| driver.shows(&format!("RaceGate on {name:?}")))
        .collect()
}

const START: Gate = ("Start", GateKind::Start, 2.0, 1.0);
const FINISH: Gate = ("Finish", GateKind::Finish, 30.0, 1.0);
const LINE: Gate = ("Line", GateKind::StartFinish, 2.0, 1.0);

fn checkpoint(order: u32, z: f32, way: f32) -> Gate {
    let name = ["Zero", "One", "Two"][order as usize];
    (name, GateKind::Checkpoint { order }, z, way)
}

#[test]
fn a_course_that_cannot_be_finished_by_going_forwards_is_reported() {
    if rerun_in_own_process() {
        return;
    }
    let swapped = [checkpoint(1, 20.0, 1.0), checkpoint(2, 10.0, 1.0)];
    let courses: [(&[Gate], &str); 7] = [
        (&[START, checkpoint(1, 40.0, 1.0), FINISH], "One"),
        (&[START, swapped[0], swapped[1], FINISH], "One"),
        (&[LINE, swapped[0], swapped[1]], "One"),
        (&[START, checkpoint(1, 10.0, -1.0), FINISH], "One"),
        (&[START, ("Finish", GateKind::Finish, 30.0, -1.0)], "Finish"),
        (&[("Start", GateKind::Start, 2.0, -1.0), FINISH], "Start"),
        (&[("Start", GateKind::Start, -2.0, 1.0), FINISH], "Start"),
    ];
    for (gates, culprit) in courses {
        assert_eq!(faulty_gates(gates), [culprit], "{gates:?}");
    }
}

#[test]
fn circuits_and_courses_that_turn_back_are_no_mistake() {
    if rerun_in_own_process() {
        return;
    }
    let finish_at = |z, way| ("Finish", GateKind::Finish, z, way);
    let courses: [&[Gate]; 5] = [
        &[LINE, checkpoint(1, 20.0, 1.0), checkpoint(2, -20.0, 1.0)],
        &[LINE, checkpoint(1, -20.0, 1.0)],
        &[START, checkpoint(1, 20.0, 1.0), finish_at(-5.0, 1.0)],
        &[START, checkpoint(1, 20.0, 1.0), finish_at(5.0, -1.0)],
        &[
            START,
            checkpoint(1, 20.0, 1.0),
            checkpoint(1, 10.0, 1.0),
            FINISH,
        ],
    ];
    for gates in courses {
        assert_eq!(faulty_gates(gates), [""; 0], "{gates:?}");
    }
}

#[test]
fn a_finish_that_is_disabled_or_out_of_the_2d_plane_is_reported() {
    if rerun_in_own_process() {
        return;
    }
    let driver = with_player(true);
    driver.menu("Create Start and Finish");
    driver.menu("Check Set-up");
    let finish = driver.find("Finish");
    driver.edit(finish, |node| node.set_position(v(-12.0, 4.0, -10.0)));
    assert!(driver.shows("outside the racer's plane"));
    driver.edit(finish, |node| node.set_position(v(-12.0, 4.0, 0.0)));
    assert!(driver.shows("No mistakes found."));
    driver.edit(finish, |node| {
        node.set_enabled(false);
    });
    assert!(driver.shows("no Trigger enables it"));
}

#[test]
fn the_samples_have_no_mistakes() {
    if rerun_in_own_process() {
        return;
    }
    let driver = EditorDriver::new();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    let mut scenes = Vec::new();
    for folder in ["", "prefabs"] {
        fs::create_dir_all(Path::new("data").join(folder)).unwrap();
        for file in fs::read_dir(data.join(folder)).into_iter().flatten() {
            let from = file.unwrap().path();
            let to = Path::new("data").join(from.strip_prefix(&data).unwrap());
            if from.is_file() {
                fs::copy(&from, &to).unwrap();
            }
            if folder.is_empty() && to.extension().is_some_and(|it| it == "rgs") {
                scenes.push(to);
            }
        }
    }
    assert!(scenes.len() >= 10);
    let resources = driver.ask(|editor| editor.engine.resource_manager.clone());
    resources.update_or_load_registry();
    for path in scenes {
        let sample = block_on(resources.request::<Model>(&path)).unwrap();
        let mut scene = Scene::new();
        sample.instantiate(&mut scene);
        driver.open(scene, SCENE_FILE, from_above());
        driver.menu("Check Set-up");
        let mistakes = driver.texts().into_iter().map(|(text, _)| text);
        let mistakes: Vec<_> = mistakes.filter(|text| text.contains(" on \"")).collect();
        assert!(driver.shows("No mistakes found."), "{path:?}: {mistakes:?}");
    }
}
