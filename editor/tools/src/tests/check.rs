use super::{driver::EditorDriver, scenes::*};
use fyrox::{
    gui::message::KeyCode,
    scene::{camera::CameraBuilder, rigidbody::RigidBodyBuilder, Scene},
};
use motionkit::{
    ghost::{GateKind, GhostFile},
    CameraMovement, GhostMove, MovingPlatform, RaceGate,
};
use motionkit_test_support::rerun_in_own_process;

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
