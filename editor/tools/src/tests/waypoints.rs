use super::{
    desk::{from_above, Desk, SCENE_FILE},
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
use std::f32::consts::FRAC_PI_2;

/// A selected ferry from the origin to (4, 0, 0).
fn one_ferry() -> (Desk, Handle<Node>) {
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let desk = Desk::with(scene);
    desk.select(ferry);
    (desk, ferry)
}

fn inspector_shows(desk: &Desk, wanted: fyrox::core::algebra::Vector3<f32>) -> bool {
    desk.ask(move |editor| {
        let widgets = editor.engine.user_interfaces.first().linear_iter();
        let mut fields = widgets.filter_map(|widget| widget.cast::<Vec3Editor<f32>>());
        fields.any(|field| (field.value - wanted).norm() < 0.03)
    })
}

fn has_a_mode(desk: &Desk) -> bool {
    desk.ask(|editor| {
        (editor
            .scenes
            .current_scene_entry_ref()
            .current_interaction_mode)
            .is_some()
    })
}

#[test]
fn every_path_is_drawn_and_the_selected_one_gets_handles() {
    let mut scene = Scene::new();
    let [near, far] = [0.0, 3.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    script(&mut scene, far).waypoints[1].wait = 1.5;
    let collider = scene.graph[far].children()[0];
    let desk = Desk::with(scene);
    for end in [v(4.0, 0.0, 0.0), v(4.0, 0.0, 3.0)] {
        assert!(desk.line_ends(DIM).contains(&end));
    }
    assert!(!desk.line_ends(WAIT).is_empty());
    assert_eq!(desk.marks(), []);

    desk.select(collider);
    assert_eq!(desk.labels(), ["0", "1: waits 1.5 s"]);
    assert!((desk.dots(WAIT)[0] - desk.screen(v(4.0, 0.0, 3.0))).norm() < 1.0);
    assert!(desk.shows("Length 4.00 m, period 5.50 s"));

    desk.act(move |editor| {
        crate::stage::scene_mut(editor).unwrap().graph[near].set_position(v(0.0, 2.0, 0.0));
    });
    assert!(desk.line_ends(DIM).contains(&v(4.0, 2.0, 0.0)));
}

#[test]
fn a_drag_is_one_undo_step_and_the_inspector_keeps_up() {
    let (desk, ferry) = one_ferry();
    let steps = desk.undo_steps();
    desk.press(desk.screen(v(4.0, 0.0, 0.0)));
    for point in [v(3.0, 0.0, 1.0), v(2.0, 0.0, 3.0)] {
        desk.move_to(desk.screen(point));
        assert!(inspector_shows(&desk, point));
    }
    desk.release();
    assert_near(waypoints(&desk, ferry)[1].position, v(2.0, 0.0, 3.0));
    assert_eq!(desk.undo_steps(), steps + 1);

    desk.control(KeyCode::KeyZ);
    assert_eq!(waypoints(&desk, ferry)[1].position, v(4.0, 0.0, 0.0));
    assert!(inspector_shows(&desk, v(4.0, 0.0, 0.0)));
    desk.control(KeyCode::KeyY);
    assert_near(waypoints(&desk, ferry)[1].position, v(2.0, 0.0, 3.0));
    assert_eq!(desk.selected(), ferry);
}

#[test]
fn an_arrow_of_the_gizmo_snaps_under_a_moved_turned_and_scaled_parent() {
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(0.0, 0.0, 0.0));
    let parent = pivot(&mut scene, at("Parent", v(1.2, 0.0, 3.1)).with_child(ferry));
    scene.graph[parent].set_rotation_y(FRAC_PI_2);
    scene.graph[parent].set_uniform_scale(2.0);
    let desk = Desk::with(scene);
    desk.act(|editor| {
        let grid = &mut editor.settings.move_mode_settings;
        (grid.grid_snapping, grid.x_snap_step) = (true, 0.5);
    });
    desk.select(ferry);

    // The platform's +X is the world's -Z.
    let end = v(1.2, 0.0, -0.9);
    desk.click(desk.screen(end));
    desk.drag(end + v(0.0, 0.0, -1.0), end + v(0.0, 0.0, -2.4));
    assert_eq!(waypoints(&desk, ferry)[1].position, v(5.5, 0.0, 0.0));
}

#[test]
fn a_click_changes_nothing_and_one_elsewhere_gives_the_viewport_back() {
    let (desk, _) = one_ferry();
    let (steps, nodes) = (
        desk.undo_steps(),
        desk.look(|stage| stage.graph.node_count()),
    );
    let end = desk.screen(v(4.0, 0.0, 0.0));
    desk.press(end);
    desk.move_to(end + Vector2::new(2.0, 0.0));
    desk.release();
    assert!(!has_a_mode(&desk) && !desk.is_unsaved());
    assert_eq!(desk.undo_steps(), steps);

    desk.click(desk.screen(v(-4.0, 0.0, 4.0)));
    assert!(has_a_mode(&desk));
    assert_eq!(desk.look(|stage| stage.graph.node_count()), nodes);
}

#[test]
fn adding_inserting_and_deleting_are_an_undo_step_each() {
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(-3.0, 0.0, 0.0));
    script(&mut scene, ferry).waypoints[0].speed_factor = 0.5;
    let desk = Desk::with(scene);
    desk.select(ferry);
    let along = || -> Vec<f32> {
        let list = waypoints(&desk, ferry);
        list.iter().map(|point| point.position.x.round()).collect()
    };

    desk.click_text("Add Point");
    assert_eq!(along(), [0.0, 4.0, 8.0]);
    desk.drag(v(-1.0, 0.0, 0.0), v(-2.0, 0.0, 2.0));
    let inserted = waypoints(&desk, ferry)[1];
    assert_near(inserted.position, v(1.0, 0.0, 2.0));
    assert_eq!(inserted.speed_factor, 0.5);
    desk.click(desk.screen(v(1.0, 0.0, 0.0)));
    desk.click_text("Delete Point");
    assert_eq!(along(), [0.0, 1.0, 8.0]);

    for before in [&[0.0, 1.0, 4.0, 8.0][..], &[0.0, 4.0, 8.0], &[0.0, 4.0]] {
        desk.control(KeyCode::KeyZ);
        assert_eq!(along(), before);
    }
}

#[test]
fn the_delete_key_spares_the_last_waypoint_and_the_node() {
    let (desk, ferry) = one_ferry();
    desk.click(desk.screen(v(4.0, 0.0, 0.0)));
    for _ in 0..3 {
        desk.key(KeyCode::Delete);
    }
    assert_eq!(waypoints(&desk, ferry).len(), 1);

    desk.key(KeyCode::Escape);
    desk.key(KeyCode::Delete);
    assert!(desk.look(move |stage| !stage.graph.is_valid_handle(ferry)));
    assert!(desk.line_ends(DIM).is_empty());
}

#[test]
fn an_interrupted_drag_leaves_no_trace() {
    let (desk, ferry) = one_ferry();
    let saved = desk.save();
    let interruptions: [&dyn Fn(); 3] = [
        &|| desk.key(KeyCode::Escape),
        &|| assert!(desk.save() == saved),
        &|| desk.control(KeyCode::KeyY),
    ];
    for interrupt in interruptions {
        desk.press(desk.screen(v(4.0, 0.0, 0.0)));
        desk.move_to(desk.screen(v(2.0, 0.0, 3.0)));
        assert_near(waypoints(&desk, ferry)[1].position, v(2.0, 0.0, 3.0));
        interrupt();
        desk.release();
        assert_eq!(waypoints(&desk, ferry)[1].position, v(4.0, 0.0, 0.0));
    }
}

#[test]
fn undoing_on_a_prefab_instance_makes_it_inherit_again() {
    let desk = Desk::new();
    let (mut prefab, mut visitor) = (Scene::new(), Visitor::new());
    ferry(&mut prefab, v(0.0, 0.0, 0.0));
    prefab.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file("data/ferry.rgs").unwrap();
    let resources = desk.ask(|editor| editor.engine.resource_manager.clone());
    resources.update_or_load_registry();
    let mut scene = Scene::new();
    let prefab = block_on(resources.request::<Model>("data/ferry.rgs")).unwrap();
    prefab.instantiate(&mut scene);
    let (ferry, _) = scene.graph.find_by_name_from_root("Ferry").unwrap();
    desk.open(scene, SCENE_FILE, from_above());
    desk.select(ferry);
    let inherited = desk.save();

    desk.click_text("Play");
    desk.drag(v(4.0, 0.0, 0.0), v(2.0, 0.0, 3.0));
    assert!(platform(&desk, ferry).waypoints.is_modified());
    assert!(desk.save() != inherited);
    desk.control(KeyCode::KeyZ);
    assert!(!platform(&desk, ferry).waypoints.is_modified());
    assert!(desk.save() == inherited);
}

#[test]
fn a_2d_platform_is_created_and_dragged_in_its_plane() {
    let desk = Desk::new();
    let side_on = SceneCameraSettings {
        position: v(3.0, 0.0, -5.0),
        projection: Projection::Orthographic(Default::default()),
        ..Default::default()
    };
    desk.open(Scene::new(), SCENE_FILE, side_on);
    desk.menu("Create Moving Platform");
    let node = desk.selected();
    assert!(desk.look(move |stage| stage.graph[node].is_rigid_body2d()));
    let start = desk.look(move |stage| stage.graph[node].global_position());

    desk.drag(start, start + v(-2.0, 3.0, 0.0));
    let dragged = waypoints(&desk, node)[0].position;
    assert_near(dragged, v(-2.0, 3.0, 0.0));
    assert_eq!(dragged.z, 0.0);
}

#[test]
fn a_borrowed_path_is_shown_but_not_edited() {
    let mut scene = Scene::new();
    let [owner, borrower] = [0.0, 3.0].map(|z| ferry(&mut scene, v(0.0, 0.0, z)));
    *script(&mut scene, borrower).path.borrow_from = owner;
    let desk = Desk::with(scene);
    desk.select(borrower);
    assert!(desk.shows("on the path of \"Ferry\""));
    assert!((desk.dots(BRIGHT)[1] - desk.screen(v(4.0, 0.0, 0.0))).norm() < 1.0);
    desk.drag(v(4.0, 0.0, 0.0), v(2.0, 0.0, -2.0));
    assert!(!desk.is_unsaved());
}

#[test]
fn another_scene_starts_clean_and_the_first_gets_its_mode_back() {
    let (desk, ferry) = one_ferry();
    let first = desk.ask(|editor| editor.scenes.current_scene_entry_ref().id);
    desk.click_text("Play");
    desk.press(desk.screen(v(4.0, 0.0, 0.0)));
    desk.move_to(desk.screen(v(2.0, 0.0, 3.0)));
    desk.open(Scene::new(), "data/other.rgs", from_above());
    desk.release();
    assert_eq!(desk.marks(), []);
    assert!(!desk.shows("Stop"));

    desk.act(move |editor| {
        (editor.message_sender).send(fyroxed_base::Message::SetCurrentScene(first))
    });
    assert!(has_a_mode(&desk));
    assert_eq!(waypoints(&desk, ferry)[1].position, v(4.0, 0.0, 0.0));
}

#[test]
fn bad_waypoints_and_speeds_draw_and_preview_safely() {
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
    let desk = Desk::with(scene);
    desk.menu("Play or Pause");
    for node in nodes {
        desk.select(node);
        let count = waypoints(&desk, node).len();
        desk.drag(v(0.0, 0.0, 0.0), v(1.0, 0.0, 1.0));
        desk.select(node);
        desk.click_text("Add Point");
        assert_eq!(waypoints(&desk, node).len(), count + 1);
        assert!(desk.look(move |stage| stage.graph[node].global_transform().sum().is_finite()));
    }
    assert!(desk.line_ends(DIM).iter().all(|end| end.sum().is_finite()));
}
