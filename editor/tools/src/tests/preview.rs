use super::{driver::EditorDriver, scenes::*};
use crate::{overlay::Overlay, painter::Mark};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    gui::message::OsEvent,
    scene::{node::Node, Scene},
};
use motionkit_test_support::rerun_in_own_process;

/// The ends of the slider's track and its clock, as they are drawn.
fn slider(driver: &EditorDriver) -> ([Vector2<f32>; 2], String) {
    driver.ask(|editor| {
        let widgets = editor.engine.user_interfaces.first().linear_iter();
        let mut overlays = widgets.filter_map(|widget| widget.cast::<Overlay>());
        let slider = overlays
            .find(|overlay| overlay.is_hit_test_visible())
            .unwrap();
        match &slider.marks[..] {
            [_, Mark::Line { ends, .. }, .., Mark::Label { text, .. }] => {
                (ends.map(|end| end + slider.screen_position()), text.clone())
            }
            marks => panic!("{marks:?} is no slider"),
        }
    })
}

/// Drags the slider, with the pointer straying above it.
pub fn seek(driver: &EditorDriver, share: f32) {
    let ([start, end], _) = slider(driver);
    driver.press(start + Vector2::new(0.0, 7.0));
    driver.move_to(start.lerp(&end, share) - Vector2::new(0.0, 100.0));
    driver.release();
    driver.move_to(end);
}

fn drawn(driver: &EditorDriver, node: Handle<Node>) -> Vector3<f32> {
    driver.look(move |open_scene| open_scene.graph[node].global_position())
}

#[test]
fn the_slider_poses_every_platform_and_nothing_is_saved() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let [slow, quick, carried] = [0.0, 3.0, 1.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    *script(&mut scene, quick).speed = 3.0;
    scene.graph.link_nodes(carried, quick);
    let collider = scene.graph[slow].children()[0];
    let driver = EditorDriver::with(scene);
    driver.select(slow);
    let saved = driver.save();
    let steps = driver.undo_steps();

    seek(&driver, 0.125);
    assert_eq!(slider(&driver).1, "1.00 / 8.0 s");
    assert_near(drawn(&driver, collider), v(2.0, 0.0, 0.0));
    assert_near(drawn(&driver, quick), v(3.0, 0.0, 3.0));
    assert_near(drawn(&driver, carried), v(5.0, 0.0, 4.0));
    assert!(!driver.is_unsaved());
    assert_eq!(driver.undo_steps(), steps);
    assert!(driver.save() == saved);
    assert_near(drawn(&driver, slow), v(2.0, 0.0, 0.0));

    driver.input(OsEvent::MouseWheel(0.0, 2.0));
    assert_near(drawn(&driver, slow), v(2.2, 0.0, 0.0));

    driver.click_text("Stop");
    assert_eq!(drawn(&driver, collider), v(0.0, 0.0, 0.0));
    assert_eq!(drawn(&driver, carried), v(0.0, 0.0, 4.0));
}

#[test]
fn playing_keeps_the_editor_awake_and_pausing_lets_it_idle() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let driver = EditorDriver::with(scene);
    let falls_idle = || (0..100).any(|_| driver.ask(|editor| !editor.is_active()));
    driver.select(ferry);

    driver.click_text("Play");
    assert_ne!(drawn(&driver, ferry), drawn(&driver, ferry));
    assert!(!falls_idle());

    driver.click_text("Pause");
    assert_eq!(drawn(&driver, ferry), drawn(&driver, ferry));
    driver.move_to(driver.screen(v(-3.0, 0.0, 3.0)));
    assert!(falls_idle());

    driver.click_text("Play");
    driver.save();
    assert!(falls_idle());
}
