use super::{driver::EditorDriver, scenes::*};
use fyrox::{
    core::pool::Handle,
    gui::message::KeyCode,
    scene::{camera::CameraBuilder, dim2::rectangle::RectangleBuilder, node::Node, Scene},
};
use motionkit::{ghost::GateKind, CameraMovement, GhostMove, MovingPlatform, RaceGate};
use motionkit_test_support::rerun_in_own_process;

/// A scene with a camera and a body, whose collider is selected.
fn hero() -> (EditorDriver, Handle<Node>) {
    let mut scene = Scene::new();
    let hero = block(&mut scene, at("Hero", v(2.0, 1.0, 3.0)), v(0.5, 0.5, 0.5));
    let collider = scene.graph[hero].children()[0];
    CameraBuilder::new(at("Old", v(0.0, 0.0, 0.0))).build(&mut scene.graph);
    let driver = EditorDriver::with(scene);
    driver.select(collider);
    (driver, hero)
}

fn cameras_that_are_on(driver: &EditorDriver) -> Vec<String> {
    driver.look(|open_scene| {
        let nodes = open_scene.nodes().map(|(_, node)| node);
        let on = nodes.filter(|node| node.is_camera() && node.as_camera().is_enabled());
        on.map(|node| node.name_owned()).collect()
    })
}

#[test]
fn each_set_up_is_free_of_mistakes_and_is_one_undo_step() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, _) = hero();
    let count = || driver.look(|open_scene| open_scene.nodes().count());
    let before = count();
    let selected = driver.selected();
    driver.menu("Check Set-up");
    for name in [
        "Moving Platform",
        "Follow Camera",
        "Ghost Recorder",
        "Race Gate",
    ] {
        driver.menu(&format!("Create {name}"));
        assert_eq!(
            driver.look(|open_scene| open_scene.graph[open_scene.selection[0]].name_owned()),
            name
        );
        let after = count();
        driver.control(KeyCode::KeyZ);
        assert_eq!((count(), driver.selected()), (before, selected));
        driver.control(KeyCode::KeyY);
        assert_eq!(count(), after);
        assert!(driver.shows("No mistakes found."), "{name}");
        driver.control(KeyCode::KeyZ);
    }
}

#[test]
fn a_camera_and_then_a_recorder_are_wired_to_the_selected_body() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, hero) = hero();
    driver.menu("Create Follow Camera");
    driver.menu("Create Ghost Recorder");
    let targets = driver.look(|open_scene| {
        let (_, camera) = open_scene.scripts::<CameraMovement>().next().unwrap();
        let (_, recorder) = open_scene.scripts::<GhostMove>().next().unwrap();
        [*camera.target, *recorder.target]
    });
    assert_eq!(targets, [hero; 2]);
    assert_eq!(cameras_that_are_on(&driver), ["Follow Camera"]);

    driver.control(KeyCode::KeyZ);
    driver.control(KeyCode::KeyZ);
    assert_eq!(cameras_that_are_on(&driver), ["Old"]);
}

#[test]
fn gates_line_up_into_a_course_that_times_the_selected_body() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, hero) = hero();
    let checkpoint = |order| GateKind::Checkpoint { order };
    for (z, wanted) in [
        (3.0, GateKind::StartFinish),
        (13.0, checkpoint(1)),
        (23.0, checkpoint(2)),
    ] {
        driver.menu("Create Race Gate");
        let (position, kind) = driver.look(|open_scene| {
            let (node, gate) = open_scene.selected::<RaceGate>().next().unwrap();
            (open_scene.graph[node].global_position(), *gate.kind)
        });
        assert_near(position, v(2.0, 1.0, z));
        assert_eq!(kind, wanted);
    }
    assert_eq!(timed(&driver), [hero]);
}

#[test]
fn a_second_platform_gets_a_name_of_its_own() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, _) = hero();
    driver.menu("Create Moving Platform");
    driver.menu("Create Moving Platform");
    let name = driver.look(|open_scene| open_scene.graph[open_scene.selection[0]].name_owned());
    assert_eq!(name, "Moving Platform 2");
}

fn timed(driver: &EditorDriver) -> Vec<Handle<Node>> {
    driver.look(|open_scene| {
        let recorders = open_scene.scripts::<GhostMove>();
        recorders.map(|(_, recorder)| *recorder.target).collect()
    })
}

#[test]
fn a_gate_at_a_marker_times_the_tagged_player_and_never_the_marker() {
    if rerun_in_own_process() {
        return;
    }
    for tag in ["Player", ""] {
        let mut scene = Scene::new();
        let hero = at("Hero", v(0.0, 1.0, 0.0)).with_tag(tag.into());
        let hero = block(&mut scene, hero, v(0.5, 0.5, 0.5));
        let marker = pivot(&mut scene, at("Marker", v(0.0, 1.0, 9.0)));
        let driver = EditorDriver::with(scene);
        driver.select(marker);
        driver.menu("Create Race Gate");
        let place =
            driver.look(|open_scene| open_scene.graph[open_scene.selection[0]].global_position());
        assert_near(place, v(0.0, 1.0, 9.0));
        assert_eq!(
            timed(&driver),
            Vec::from_iter((tag == "Player").then_some(hero))
        );
        driver.menu("Check Set-up");
        assert_eq!(driver.shows("No mistakes found."), tag == "Player");
    }
}

#[test]
fn gates_of_a_2d_scene_face_and_line_up_to_the_right_of_the_screen() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let hero = at("Hero", v(0.0, 1.0, 0.0)).with_tag("Player".into());
    let hero = RectangleBuilder::new(hero).build(&mut scene.graph);
    // The player decides, whatever the scenery is made of.
    block(
        &mut scene,
        at("Backdrop", v(0.0, 0.0, 9.0)),
        v(1.0, 1.0, 1.0),
    );
    let driver = EditorDriver::with(scene);
    driver.select(hero.to_base());
    for x in [0.0, -10.0] {
        driver.menu("Create Race Gate");
        let opening = driver.look(|open_scene| {
            let (node, gate) = open_scene.selected::<RaceGate>().next().unwrap();
            gate.opening_for(open_scene.dimension(), open_scene.graph, node)
                .unwrap()
        });
        assert_near(opening.translation.vector, v(x, 1.0, 0.0));
        assert_near(opening * v(0.0, 0.0, 1.0), v(-1.0, 0.0, 0.0));
    }
}

#[test]
fn platforms_restart_with_laps_whether_they_or_the_gates_came_first() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, hero) = hero();
    let restarts = || -> Vec<bool> {
        driver.look(|open_scene| {
            let platforms = open_scene.scripts::<MovingPlatform>();
            platforms
                .map(|(_, it)| *it.timing.restart_with_lap)
                .collect()
        })
    };
    driver.menu("Create Moving Platform");
    driver.select(hero);
    driver.menu("Create Race Gate");
    driver.menu("Create Moving Platform");
    assert_eq!(restarts(), [true, true]);
    driver.control(KeyCode::KeyZ);
    driver.control(KeyCode::KeyZ);
    assert_eq!(restarts(), [true]);
}
