use super::{desk::Desk, scenes::*};
use crate::{overlay::Overlay, sketch::Mark};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    gui::message::OsEvent,
    scene::{node::Node, Scene},
};

/// The ends of the slider's track and its clock, as they are drawn.
fn slider(desk: &Desk) -> ([Vector2<f32>; 2], String) {
    desk.ask(|editor| {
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
pub fn seek(desk: &Desk, share: f32) {
    let ([start, end], _) = slider(desk);
    desk.press(start + Vector2::new(0.0, 7.0));
    desk.move_to(start.lerp(&end, share) - Vector2::new(0.0, 100.0));
    desk.release();
    desk.move_to(end);
}

fn drawn(desk: &Desk, node: Handle<Node>) -> Vector3<f32> {
    desk.look(move |stage| stage.graph[node].global_position())
}

#[test]
fn the_slider_poses_every_platform_and_nothing_is_saved() {
    let mut scene = Scene::new();
    let [slow, quick, carried] = [0.0, 3.0, 1.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    *script(&mut scene, quick).speed = 3.0;
    scene.graph.link_nodes(carried, quick);
    let collider = scene.graph[slow].children()[0];
    let desk = Desk::with(scene);
    desk.select(slow);
    let (saved, steps) = (desk.save(), desk.undo_steps());

    seek(&desk, 0.125);
    assert_eq!(slider(&desk).1, "1.00 / 8.0 s");
    assert_near(drawn(&desk, collider), v(2.0, 0.0, 0.0));
    assert_near(drawn(&desk, quick), v(3.0, 0.0, 3.0));
    assert_near(drawn(&desk, carried), v(5.0, 0.0, 4.0));
    assert!(!desk.is_unsaved());
    assert_eq!(desk.undo_steps(), steps);
    assert!(desk.save() == saved);
    assert_near(drawn(&desk, slow), v(2.0, 0.0, 0.0));

    desk.input(OsEvent::MouseWheel(0.0, 2.0));
    assert_near(drawn(&desk, slow), v(2.2, 0.0, 0.0));

    desk.click_text("Stop");
    assert_eq!(drawn(&desk, collider), v(0.0, 0.0, 0.0));
    assert_eq!(drawn(&desk, carried), v(0.0, 0.0, 4.0));
}

#[test]
fn playing_keeps_the_editor_awake_and_pausing_lets_it_idle() {
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let desk = Desk::with(scene);
    let falls_idle = || (0..100).any(|_| desk.ask(|editor| !editor.is_active()));
    desk.select(ferry);

    desk.click_text("Play");
    assert_ne!(drawn(&desk, ferry), drawn(&desk, ferry));
    assert!(!falls_idle());

    desk.click_text("Pause");
    assert_eq!(drawn(&desk, ferry), drawn(&desk, ferry));
    desk.move_to(desk.screen(v(-3.0, 0.0, 3.0)));
    assert!(falls_idle());

    desk.click_text("Play");
    desk.save();
    assert!(falls_idle());
}
