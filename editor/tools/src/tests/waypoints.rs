use super::{
    driver::{from_above, EditorDriver, SCENE_FILE},
    scenes::*,
};
use crate::paths::{BRIGHT, DIM, WAIT};
use fyrox::{
    core::{algebra::Vector2, futures::executor::block_on, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    gui::{message::KeyCode, vec::Vec3Editor},
    resource::model::{Model, ModelResourceExtension},
    scene::{camera::Projection, node::Node, Scene},
};
use fyroxed_base::settings::scene::SceneCameraSettings;
use motionkit_test_support::rerun_in_own_process;
use std::f32::consts::FRAC_PI_2;

/// A selected ferry from the origin to (4, 0, 0).
fn one_ferry() -> (EditorDriver, Handle<Node>) {
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let driver = EditorDriver::with(scene);
    driver.select(ferry);
    (driver, ferry)
}

fn inspector_shows(driver: &EditorDriver, wanted: fyrox::core::algebra::Vector3<f32>) -> bool {
    driver.ask(move |editor| {
        let widgets = editor.engine.user_interfaces.first().linear_iter();
        let mut fields = widgets.filter_map(|widget| widget.cast::<Vec3Editor<f32>>());
        fields.any(|field| (field.value - wanted).norm() < 0.03)
    })
}

fn has_a_mode(driver: &EditorDriver) -> bool {
    driver.ask(|editor| {
        (editor
            .scenes
            .current_scene_entry_ref()
            .current_interaction_mode)
            .is_some()
    })
}

#[test]
fn every_path_is_drawn_and_the_selected_one_gets_handles() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let [near, far] = [0.0, 3.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    script(&mut scene, far).waypoints[1].wait = 1.5;
    let collider = scene.graph[far].children()[0];
    let driver = EditorDriver::with(scene);
    for end in [v(4.0, 0.0, 0.0), v(4.0, 0.0, 3.0)] {
        assert!(driver.line_ends(DIM).contains(&end));
    }
    assert!(!driver.line_ends(WAIT).is_empty());
    assert_eq!(driver.marks(), []);

    driver.select(collider);
    assert_eq!(driver.labels(), ["0", "1: waits 1.5 s"]);
    assert!((driver.dots(WAIT)[0] - driver.screen(v(4.0, 0.0, 3.0))).norm() < 1.0);
    assert!(driver.shows("Length 4.00 m, period 5.50 s"));

    driver.act(move |editor| {
        crate::open_scene::scene_mut(editor).unwrap().graph[near].set_position(v(0.0, 2.0, 0.0));
    });
    assert!(driver.line_ends(DIM).contains(&v(4.0, 2.0, 0.0)));
}

#[test]
fn a_drag_is_one_undo_step_and_the_inspector_keeps_up() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, ferry) = one_ferry();
    let steps = driver.undo_steps();
    driver.press(driver.screen(v(4.0, 0.0, 0.0)));
    for point in [v(3.0, 0.0, 1.0), v(2.0, 0.0, 3.0)] {
        driver.move_to(driver.screen(point));
        assert!(inspector_shows(&driver, point));
    }
    driver.release();
    assert_near(waypoints(&driver, ferry)[1].position, v(2.0, 0.0, 3.0));
    assert_eq!(driver.undo_steps(), steps + 1);

    driver.control(KeyCode::KeyZ);
    assert_eq!(waypoints(&driver, ferry)[1].position, v(4.0, 0.0, 0.0));
    assert!(inspector_shows(&driver, v(4.0, 0.0, 0.0)));
    driver.control(KeyCode::KeyY);
    assert_near(waypoints(&driver, ferry)[1].position, v(2.0, 0.0, 3.0));
    assert_eq!(driver.selected(), ferry);
}

#[test]
fn an_arrow_of_the_gizmo_snaps_under_a_moved_turned_and_scaled_parent() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let parent = pivot(&mut scene, at("Parent", v(1.2, 0.0, 3.1)).with_child(ferry));
    scene.graph[parent].set_rotation_y(FRAC_PI_2);
    scene.graph[parent].set_uniform_scale(2.0);
    let driver = EditorDriver::with(scene);
    driver.act(|editor| {
        let grid = &mut editor.settings.move_mode_settings;
        grid.grid_snapping = true;
        grid.x_snap_step = 0.5;
    });
    driver.select(ferry);

    // The platform's +X is the world's -Z.
    let end = v(1.2, 0.0, -0.9);
    driver.click(driver.screen(end));
    driver.drag(end + v(0.0, 0.0, -1.0), end + v(0.0, 0.0, -2.4));
    assert_eq!(waypoints(&driver, ferry)[1].position, v(5.5, 0.0, 0.0));
}

#[test]
fn a_click_changes_nothing_and_one_elsewhere_gives_the_viewport_back() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, _) = one_ferry();
    let steps = driver.undo_steps();
    let nodes = driver.look(|open_scene| open_scene.graph.node_count());
    let end = driver.screen(v(4.0, 0.0, 0.0));
    driver.press(end);
    driver.move_to(end + Vector2::new(2.0, 0.0));
    driver.release();
    assert!(!has_a_mode(&driver) && !driver.is_unsaved());
    assert_eq!(driver.undo_steps(), steps);

    driver.click(driver.screen(v(-4.0, 0.0, 4.0)));
    assert!(has_a_mode(&driver));
    assert_eq!(
        driver.look(|open_scene| open_scene.graph.node_count()),
        nodes
    );
}

#[test]
fn adding_inserting_and_deleting_are_an_undo_step_each() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(-3.0, 0.0, 0.0));
    script(&mut scene, ferry).waypoints[0].speed_factor = 0.5;
    let driver = EditorDriver::with(scene);
    driver.select(ferry);
    let along = || -> Vec<f32> {
        let list = waypoints(&driver, ferry);
        list.iter().map(|point| point.position.x.round()).collect()
    };

    driver.click_text("Add Point");
    assert_eq!(along(), [0.0, 4.0, 8.0]);
    driver.drag(v(-1.0, 0.0, 0.0), v(-2.0, 0.0, 2.0));
    let inserted = waypoints(&driver, ferry)[1];
    assert_near(inserted.position, v(1.0, 0.0, 2.0));
    assert_eq!(inserted.speed_factor, 0.5);
    driver.click(driver.screen(v(1.0, 0.0, 0.0)));
    driver.click_text("Delete Point");
    assert_eq!(along(), [0.0, 1.0, 8.0]);

    for before in [&[0.0, 1.0, 4.0, 8.0][..], &[0.0, 4.0, 8.0], &[0.0, 4.0]] {
        driver.control(KeyCode::KeyZ);
        assert_eq!(along(), before);
    }
}

#[test]
fn the_delete_key_spares_the_last_waypoint_and_the_node() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, ferry) = one_ferry();
    driver.click(driver.screen(v(4.0, 0.0, 0.0)));
    for _ in 0..3 {
        driver.key(KeyCode::Delete);
    }
    assert_eq!(waypoints(&driver, ferry).len(), 1);

    driver.key(KeyCode::Escape);
    driver.key(KeyCode::Delete);
    assert!(driver.look(move |open_scene| !open_scene.graph.is_valid_handle(ferry)));
    assert!(driver.line_ends(DIM).is_empty());
}

#[test]
fn an_interrupted_drag_leaves_no_trace() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, ferry) = one_ferry();
    let saved = driver.save();
    let interruptions: [&dyn Fn(); 3] = [
        &|| driver.key(KeyCode::Escape),
        &|| assert!(driver.save() == saved),
        &|| driver.control(KeyCode::KeyY),
    ];
    for interrupt in interruptions {
        driver.press(driver.screen(v(4.0, 0.0, 0.0)));
        driver.move_to(driver.screen(v(2.0, 0.0, 3.0)));
        assert_near(waypoints(&driver, ferry)[1].position, v(2.0, 0.0, 3.0));
        interrupt();
        driver.release();
        assert_eq!(waypoints(&driver, ferry)[1].position, v(4.0, 0.0, 0.0));
    }
}

#[test]
fn undoing_on_a_prefab_instance_makes_it_inherit_again() {
    if rerun_in_own_process() {
        return;
    }
    let driver = EditorDriver::new();
    let mut prefab = Scene::new();
    let mut visitor = Visitor::new();
    ferry(&mut prefab, v(0.0, 0.0, 0.0));
    prefab.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file("data/ferry.rgs").unwrap();
    let resources = driver.ask(|editor| editor.engine.resource_manager.clone());
    resources.update_or_load_registry();
    let mut scene = Scene::new();
    let prefab = block_on(resources.request::<Model>("data/ferry.rgs")).unwrap();
    prefab.instantiate(&mut scene);
    let (ferry, _) = scene.graph.find_by_name_from_root("Ferry").unwrap();
    driver.open(scene, SCENE_FILE, from_above());
    driver.select(ferry);
    let inherited = driver.save();

    driver.click_text("Play");
    driver.drag(v(4.0, 0.0, 0.0), v(2.0, 0.0, 3.0));
    assert!(platform(&driver, ferry).waypoints.is_modified());
    assert!(driver.save() != inherited);
    driver.control(KeyCode::KeyZ);
    assert!(!platform(&driver, ferry).waypoints.is_modified());
    assert!(driver.save() == inherited);
}

#[test]
fn a_2d_platform_is_created_and_dragged_in_its_plane() {
    if rerun_in_own_process() {
        return;
    }
    let driver = EditorDriver::new();
    let side_on = SceneCameraSettings {
        position: v(3.0, 0.0, -5.0),
        projection: Projection::Orthographic(Default::default()),
        ..Default::default()
    };
    driver.open(Scene::new(), SCENE_FILE, side_on);
    driver.menu("Create Moving Platform");
    let node = driver.selected();
    assert!(driver.look(move |open_scene| open_scene.graph[node].is_rigid_body2d()));
    let start = driver.look(move |open_scene| open_scene.graph[node].global_position());

    driver.drag(start, start + v(-2.0, 3.0, 0.0));
    let dragged = waypoints(&driver, node)[0].position;
    assert_near(dragged, v(-2.0, 3.0, 0.0));
    assert_eq!(dragged.z, 0.0);
}

#[test]
fn a_borrowed_path_is_shown_but_not_edited() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let [owner, borrower] = [0.0, 3.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    *script(&mut scene, borrower).path.borrow_from = owner;
    let driver = EditorDriver::with(scene);
    driver.select(borrower);
    assert!(driver.shows("on the path of \"Ferry\""));
    assert!((driver.dots(BRIGHT)[1] - driver.screen(v(4.0, 0.0, 0.0))).norm() < 1.0);
    driver.drag(v(4.0, 0.0, 0.0), v(2.0, 0.0, -2.0));
    assert!(!driver.is_unsaved());
}

#[test]
fn another_scene_starts_clean_and_the_first_gets_its_mode_back() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, ferry) = one_ferry();
    let first = driver.ask(|editor| editor.scenes.current_scene_entry_ref().id);
    driver.click_text("Play");
    driver.press(driver.screen(v(4.0, 0.0, 0.0)));
    driver.move_to(driver.screen(v(2.0, 0.0, 3.0)));
    driver.open(Scene::new(), "data/other.rgs", from_above());
    driver.release();
    assert_eq!(driver.marks(), []);
    assert!(!driver.shows("Stop"));

    driver.act(move |editor| {
        (editor.message_sender).send(fyroxed_base::Message::SetCurrentScene(first))
    });
    assert!(has_a_mode(&driver));
    assert_eq!(waypoints(&driver, ferry)[1].position, v(4.0, 0.0, 0.0));
}

#[test]
fn bad_waypoints_and_speeds_draw_and_preview_safely() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let nan = f32::NAN;
    let lists = [
        vec![],
        vec![v(nan, 0.0, 0.0), v(1e30, 0.0, 0.0)],
        vec![v(1.0, 0.0, 0.0); 3],
    ];
    let nodes = lists.map(|list| {
        let node = ferry(&mut scene, v(0.0, 0.0, 0.0));
        *script(&mut scene, node).waypoints = list.into_iter().map(Into::into).collect();
        node
    });
    *script(&mut scene, nodes[2]).speed = nan;
    let driver = EditorDriver::with(scene);
    driver.menu("Play or Pause");
    for node in nodes {
        driver.select(node);
        let count = waypoints(&driver, node).len();
        driver.drag(v(0.0, 0.0, 0.0), v(1.0, 0.0, 1.0));
        driver.select(node);
        driver.click_text("Add Point");
        assert_eq!(waypoints(&driver, node).len(), count + 1);
        assert!(driver
            .look(move |open_scene| open_scene.graph[node].global_transform().sum().is_finite()));
    }
    assert!(driver
        .line_ends(DIM)
        .iter()
        .all(|end| end.sum().is_finite()));
}
