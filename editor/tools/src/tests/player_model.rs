use super::{
    driver::{from_above, EditorDriver, SCENE_FILE},
    scenes::*,
};
use crate::player_model::STAND_IN;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        futures::executor::block_on,
        math::{aabb::AxisAlignedBoundingBox, TriangleDefinition},
        pool::Handle,
        visitor::Visitor,
    },
    graph::SceneGraph,
    gui::message::KeyCode,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        dim2::rectangle::RectangleBuilder,
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::AnimatedVertex,
            MeshBuilder,
        },
        node::Node,
        Scene,
    },
};
use fyroxed_base::scene::commands::graph::LinkNodesCommand;
use motionkit::CameraMovement;
use motionkit_test_support::rerun_in_own_process;

fn save_prefab(driver: &EditorDriver, mut prefab: Scene) -> ModelResource {
    let mut visitor = Visitor::new();
    prefab.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file("data/prefab.rgs").unwrap();
    let resources = driver.ask(|editor| editor.engine.resource_manager.clone());
    resources.update_or_load_registry();
    block_on(resources.request::<Model>("data/prefab.rgs")).unwrap()
}

/// An editor with a skinned model at the origin, which is returned: a triangle on one bone, with
/// its lowest edge at `feet`.
fn with_figure(height: f32, feet: f32) -> (EditorDriver, Handle<Node>) {
    let mut prefab = Scene::new();
    let hips = v(0.0, feet + height / 2.0, 0.0);
    let corners = [(-0.2, 0.0), (0.2, 0.0), (0.0, 1.0)].map(|(x, y)| AnimatedVertex {
        position: v(x * height, feet + y * height, 0.0),
        bone_weights: [1.0, 0.0, 0.0, 0.0],
        ..Default::default()
    });
    let vertices = VertexBuffer::new(3, corners.to_vec()).unwrap();
    let triangles = TriangleBuffer::new(vec![TriangleDefinition([0, 1, 2])]);
    let data = SurfaceResource::new_embedded(SurfaceData::new(vertices, triangles));
    let skin = MeshBuilder::new(at("Skin", v(0.0, 0.0, 0.0))).build(&mut prefab.graph);
    let bone = at("Hips", hips).with_inv_bind_pose_transform(Matrix4::new_translation(&-hips));
    let bone = pivot(&mut prefab, bone);
    prefab.graph[skin].add_surface(SurfaceBuilder::new(data).with_bones(vec![bone]).build());

    let driver = EditorDriver::new();
    let mut scene = Scene::new();
    let model = save_prefab(&driver, prefab).instantiate(&mut scene);
    driver.open(scene, SCENE_FILE, from_above());
    (driver, model)
}

/// A new player, moved to `position` and turned to face +X.
fn create_player(driver: &EditorDriver, item: &str, position: Vector3<f32>) -> Handle<Node> {
    driver.menu(item);
    let player = driver.selected();
    driver.edit(player, move |node| {
        node.set_position(position);
        node.set_rotation(UnitQuaternion::face_towards(&Vector3::x(), &Vector3::y()));
    });
    player
}

/// By the engine's own measure.
fn skin_box(driver: &EditorDriver) -> AxisAlignedBoundingBox {
    let skin = driver.find("Skin");
    driver.look(move |it| {
        it.graph[skin]
            .as_mesh()
            .accurate_world_bounding_box(it.graph)
    })
}

fn visible_stand_ins(driver: &EditorDriver, player: Handle<Node>) -> usize {
    driver.look(move |open_scene| {
        let parts = open_scene.graph.traverse_iter(player);
        let shown = parts.filter(|(_, it)| it.name() == STAND_IN && it.visibility());
        shown.count()
    })
}

#[test]
fn one_step_stands_a_model_of_any_size_in_the_capsule_and_one_undo_takes_it_out() {
    if rerun_in_own_process() {
        return;
    }
    for (height, feet, is_dropped_on_player) in [(2.4, 0.0, true), (180.0, -90.0, false)] {
        let (driver, model) = with_figure(height, feet);
        let player = create_player(&driver, "Create Player", v(5.0, 0.8, 14.0));
        driver.menu("Check Set-up");
        if is_dropped_on_player {
            let link = move || LinkNodesCommand::new(model, player);
            driver.act(move |editor| editor.message_sender.do_command(link()));
            assert!(driver.shows("is away from the player's collider"));
        }
        driver.select(driver.find("Skin"));
        let before = driver.save();

        driver.menu("Use Selected Model");
        let drawn = skin_box(&driver);
        let half_width = 0.2 * 1.6;
        assert_near(drawn.min, v(5.0, 0.0, 14.0 - half_width));
        assert_near(drawn.max, v(5.0, 1.6, 14.0 + half_width));
        assert_eq!(driver.look(move |it| it.graph[model].parent()), player);
        assert_eq!(visible_stand_ins(&driver, player), 0);
        assert!(driver.shows("No mistakes found."));

        driver.control(KeyCode::KeyZ);
        assert!(driver.save() == before);
        driver.control(KeyCode::KeyY);
        assert_near(skin_box(&driver).min, drawn.min);
    }
}

#[test]
fn a_sprite_takes_the_place_of_the_2d_stand_in() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let sprite = RectangleBuilder::new(at("Hero", v(9.0, 3.0, 2.0))).build(&mut scene.graph);
    let sprite: Handle<Node> = sprite.to_base();
    let driver = EditorDriver::with(scene);
    driver.menu("Create Player");
    let player = driver.selected();
    driver.select(sprite);
    driver.menu("Use Selected Model");
    let drawn = driver.look(move |it| it.graph[sprite].world_bounding_box());
    assert_near(drawn.center(), driver.place(player) + v(0.0, 0.0, -0.1));
    assert!((drawn.max.y - drawn.min.y - 1.6).abs() < 0.001);
    assert_eq!(visible_stand_ins(&driver, player), 0);
}

#[test]
fn the_stand_in_of_a_prefab_player_is_hidden_since_it_cannot_be_deleted() {
    if rerun_in_own_process() {
        return;
    }
    let driver = EditorDriver::with(Scene::new());
    driver.menu("Create Player");
    let prefab = save_prefab(&driver, driver.copy_of_scene());
    let mut scene = Scene::new();
    prefab.instantiate(&mut scene);
    let hero = RectangleBuilder::new(at("Hero", v(9.0, 3.0, 2.0))).build(&mut scene.graph);
    driver.open(scene, "data/level.rgs", from_above());
    let player = driver.find("Player");
    let children = || driver.look(move |it| it.graph[player].children().len());
    let before = children();
    driver.select(hero.to_base());
    driver.menu("Use Selected Model");
    assert_eq!(visible_stand_ins(&driver, player), 0);
    assert_eq!(children(), before + 1);
    driver.control(KeyCode::KeyZ);
    assert_eq!(visible_stand_ins(&driver, player), 4);
}

#[test]
fn with_no_player_or_no_model_nothing_changes() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, model) = with_figure(1.8, 0.0);
    let assert_refused = |selected| {
        driver.select(selected);
        let steps = driver.undo_steps();
        driver.menu("Use Selected Model");
        assert_eq!(driver.undo_steps(), steps);
    };
    assert_refused(model);
    driver.menu("Create Player");
    for name in ["Floor", "Sun", "Player", STAND_IN] {
        assert_refused(driver.find(name));
    }
}

#[test]
fn the_third_person_camera_is_4_m_behind_a_skinned_model_that_was_moved() {
    if rerun_in_own_process() {
        return;
    }
    let (driver, model) = with_figure(1.6, 0.0);
    let player = create_player(&driver, "Create Player", v(5.0, 0.8, 14.0));
    driver.act(move |editor| {
        let link = LinkNodesCommand::new(model, player);
        editor.message_sender.do_command(link);
    });
    driver.edit(model, |node| node.set_position(v(0.0, -0.8, 0.0)));
    driver.menu("Check Set-up");
    assert!(driver.shows("is drawn as well as the stand-in"));
    driver.select(model);
    driver.menu("Create Third-person Camera");
    let camera = driver.look(|it| it.scripts::<CameraMovement>().next().unwrap().0);
    let behind = (driver.place(camera) - driver.place(player)).xz().norm();
    assert!((behind - 4.0).abs() < 0.03, "{behind} m");
}
