use super::{driver::EditorDriver, scenes::*};
use crate::{
    camera::{BOUNDS, DEAD_ZONE, HIDDEN, SEEN, VIEW, ZONE},
    open_scene::scene_mut,
    painter::Mark,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        camera::CameraBuilder,
        dim2::rectangle::RectangleBuilder,
        mesh::{
            surface::{SurfaceBuilder, CUBE},
            MeshBuilder,
        },
        node::Node,
        Scene,
    },
};
use motionkit::{camera::CameraBounds, CameraMovement, CameraZone};
use motionkit_test_support::rerun_in_own_process;

#[test]
fn the_tried_places_follow_a_wall_and_the_target_as_they_move() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let player = pivot(
        &mut scene,
        at("Hero", v(0.0, 0.0, 0.0)).with_tag("Player".into()),
    );
    let wall = block(&mut scene, at("Wall", v(2.0, 0.0, 20.0)), v(0.2, 1.2, 2.0));
    let camera = at("Camera", v(4.0, 1.0, 0.0)).with_script(CameraMovement::default());
    let camera = CameraBuilder::new(camera).build(&mut scene.graph).to_base();
    let driver = EditorDriver::with(scene);
    let seen_and_hidden = || (driver.dots(SEEN).len(), driver.dots(HIDDEN).len());
    // As the editor's gizmo does in mid-drag: with no command.
    let put = |node: Handle<Node>, position| {
        driver.act(move |editor| scene_mut(editor).unwrap().graph[node].set_position(position));
    };
    assert_eq!(seen_and_hidden(), (0, 0));
    driver.select(camera);
    assert_eq!(seen_and_hidden(), (5, 0));

    driver.select(wall);
    put(wall, v(2.0, 0.0, 0.0));
    assert_eq!(seen_and_hidden(), (3, 2));
    assert!((driver.dots(HIDDEN)[0] - driver.screen(v(4.0, 1.0, 0.0))).norm() < 1.0);

    driver.select(player);
    put(player, v(3.0, 0.0, 0.0));
    assert_eq!(seen_and_hidden(), (5, 0));

    driver.select(Handle::NONE);
    assert_eq!(seen_and_hidden(), (0, 0));
}

#[test]
fn the_view_dead_zone_bounds_and_zones_are_drawn_and_checked() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let origin = v(0.0, 0.0, 0.0);
    pivot(&mut scene, at("Hero", origin).with_tag("Player".into()));
    let mut script = CameraMovement::default();
    let mut zone = CameraZone::default();
    *script.follow.dead_zone = v(1.0, 1.0, 1.0);
    *script.bounds = CameraBounds::Box(Default::default());
    if let CameraBounds::Box(bounds) = &mut *script.bounds {
        bounds.size = v(6.0, 6.0, 6.0);
    }
    *zone.size = v(4.0, 4.0, 4.0);
    *zone.zoom = 0.0;
    pivot(&mut scene, at("Room", origin).with_script(zone));
    let camera = CameraBuilder::new(at("Camera", v(2.0, 1.0, 0.0)).with_script(script));
    let camera = camera.build(&mut scene.graph).to_base();
    let driver = EditorDriver::with(scene);
    let are_drawn = || {
        let has = |wanted: Color| {
            (driver.marks().iter())
                .any(|it| matches!(it, Mark::Line { color, .. } if *color == wanted))
        };
        [VIEW, DEAD_ZONE, BOUNDS, ZONE].map(has)
    };
    assert_eq!(are_drawn(), [false, false, false, true]);
    driver.select(camera);
    assert_eq!(are_drawn(), [true; 4]);
    driver.menu("Check Set-up");
    assert!(driver.shows("CameraZone on \"Room\": `zoom`"));
}

#[test]
fn each_ready_camera_shows_the_whole_subject_with_no_mistake() {
    if rerun_in_own_process() {
        return;
    }
    for is_flat in [false, true] {
        // A figure 1.8 m tall, with its origin at its feet.
        let mut scene = Scene::new();
        let body = at("Body", v(0.0, 0.9, 0.0));
        let body: Handle<Node> = if is_flat {
            RectangleBuilder::new(body)
                .build(&mut scene.graph)
                .to_base()
        } else {
            let surfaces = vec![SurfaceBuilder::new(CUBE.resource()).build()];
            MeshBuilder::new(body)
                .with_surfaces(surfaces)
                .build(&mut scene.graph)
                .to_base()
        };
        scene.graph[body].set_scale(v(0.6, 1.8, 0.4));
        let hero = pivot(&mut scene, at("Hero", v(3.0, 0.0, 0.0)).with_child(body));
        let driver = EditorDriver::with(scene);
        driver.menu("Check Set-up");
        driver.select(hero);
        for name in ["Third-person", "Chase", "Ball", "Top-down", "Side-scroller"] {
            driver.menu(&format!("Create {name} Camera"));
            let (places, watched) = driver.look(|open_scene| {
                let (node, script) = open_scene.selected::<CameraMovement>().next().unwrap();
                let mut camera = open_scene.graph[node].as_camera().clone();
                camera.calculate_matrices([16.0, 9.0].into());
                let place =
                    |y| (camera.view_projection_matrix()).transform_point(&[3.0, y, 0.0].into());
                (
                    [0.0, 1.8].map(place),
                    script.preview(open_scene.graph, node).unwrap().arc.focus,
                )
            });
            let [feet, head] = places.map(|it| it.coords.xy());
            assert!(
                feet.amax().max(head.amax()) < 0.7 && head.y - feet.y > 0.08,
                "{name}"
            );
            assert!(name != "Third-person" || (1.2..1.4).contains(&watched.y));
            assert!(driver.shows("No mistakes found."), "{name}");
        }
        driver.menu("Create Camera Zone");
        assert!(driver.look(|open_scene| open_scene
            .graph
            .try_get_node(open_scene.selection[0])
            .unwrap()
            .has_script::<CameraZone>()));
        assert!(driver.shows("No mistakes found."));
    }
}
