//! Saving, prefabs and copies.

use super::{
    picture::{boxed, SIDE_ON},
    stage::*,
    support::{at, vec3, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::Reflect, variable::InheritableVariable},
    graph::SceneGraph,
    gui::key::KeyBinding,
    scene::{collider::BitMask, graph::Graph, node::Node},
};
use motionkit::{
    camera::{
        AimMode, AvoidFirst, CameraCommand, HeadingFrame, OffsetFrame, OrbitMouse, TravelFrame,
    },
    CameraMovement,
};

/// A root with a target, a camera that follows it, and a node that the camera ignores.
fn add_rig(world: &mut World, edit: impl FnOnce(&mut CameraMovement)) -> Handle<Node> {
    let target = world.add_pivot(at("Target", START));
    let fence = world.add_pivot(at("Fence", START));
    let mut script = CameraMovement::default();
    script.target.set_value_and_mark_modified(target);
    script.obstacles.ignore.push(fence);
    edit(&mut script);
    let camera = world.add_pivot(at("Camera", START + home()).with_script(script));
    let root = at("Rig", Vector3::zeros());
    world.add_pivot(root.with_child(target).with_child(fence).with_child(camera))
}

fn child(world: &World, root: Handle<Node>, name: &str) -> Handle<Node> {
    world.graph().find_by_name(root, name).unwrap().0
}

#[test]
fn every_setting_survives_saving() {
    let mut world = World::new();
    add_rig(&mut world, |script| {
        let mut travel = TravelFrame::default();
        travel.min_speed = 2.5;
        *script.follow.frame = OffsetFrame::Travel(travel);
        *script.target_tag = "Car".into();
        *script.aim.look_offset = vec3(0.1, 0.2, 0.3);
        *script.obstacles.places = 9;
        *script.aim.mode = AimMode::Slide;
        *script.bounds = boxed(START, home().abs());
        *script.obstacles.first = AvoidFirst::PullIn;
        *script.obstacles.groups = BitMask(6);
        *script.orbit.mouse = OrbitMouse::Always;
        (script as &mut dyn Reflect).apply_recursively_mut(
            &mut |value| {
                let value = value as &mut dyn Reflect;
                value.downcast_mut::<f32>(&mut |it| it.into_iter().for_each(|it| *it += 0.25));
                value.downcast_mut::<bool>(&mut |it| it.into_iter().for_each(|it| *it = !*it));
                value.downcast_mut::<KeyBinding>(&mut |it| {
                    it.into_iter().for_each(|it| *it = KeyBinding::NotSet)
                });
            },
            &[],
        );
    });
    world.save("data/camera_settings.rgs");
    let loaded = World::load("data/camera_settings.rgs");
    let [saved, read] = [&world, &loaded].map(|it| it.script::<CameraMovement>(it.find("Camera")));
    assert_ne!(
        *saved.obstacles.hold,
        *CameraMovement::default().obstacles.hold
    );
    assert_eq!((&read.target, &read.smooth), (&saved.target, &saved.smooth));
    assert_eq!(
        (&read.target_tag, &read.debug),
        (&saved.target_tag, &saved.debug)
    );
    assert_eq!((&read.follow, &read.aim), (&saved.follow, &saved.aim));
    assert_eq!(
        (&read.obstacles, &read.orbit),
        (&saved.obstacles, &saved.orbit)
    );
    assert_eq!(
        (&read.bounds, &read.lens, &read.group),
        (&saved.bounds, &saved.lens, &saved.group)
    );
}

#[test]
fn an_instance_overrides_one_value_and_inherits_the_rest() {
    const PREFAB: &str = "data/camera_prefab.rgs";
    let mut prefab = World::new();
    add_rig(&mut prefab, |script| *script.smooth = 2.0);
    prefab.save(PREFAB);
    let mut level = World::new();
    level.add_pivot(at("Other", START));
    let root = level.instantiate(PREFAB);
    let camera = child(&level, root, "Camera");
    *level.script_mut::<CameraMovement>(camera).obstacles.radius = 0.5;
    level.save("data/camera_level.rgs");

    let script = prefab.script_mut::<CameraMovement>(prefab.find("Camera"));
    (
        *script.smooth,
        *script.obstacles.hold,
        *script.obstacles.radius,
    ) = (4.0, 4.0, 4.0);
    prefab.save(PREFAB);

    let level = World::load("data/camera_level.rgs");
    let script = level.script::<CameraMovement>(level.find("Camera"));
    assert_eq!(
        (
            *script.smooth,
            *script.obstacles.hold,
            *script.obstacles.radius
        ),
        (4.0, 4.0, 0.5)
    );
    assert_eq!(*script.target, level.find("Target"));
    assert_eq!(*script.obstacles.ignore, [level.find("Fence")]);
}

#[test]
fn a_copy_of_a_running_camera_follows_its_own_target() {
    let mut world = World::new();
    let original = add_rig(&mut world, |_| {});
    world.run(0.5);
    // Through a scratch graph, as the editor's clipboard does.
    let duplicate = |from: &Graph, root, to: &mut Graph| {
        from.copy_node(
            root,
            to,
            false,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        )
        .0
    };
    let mut clipboard = Graph::new();
    let copied = duplicate(world.graph(), original, &mut clipboard);
    let copy = duplicate(&clipboard, copied, world.graph_mut());
    let [camera, target, fence] =
        ["Camera", "Target", "Fence"].map(|name| child(&world, copy, name));
    assert_eq!(
        *world.script::<CameraMovement>(camera).obstacles.ignore,
        [fence]
    );
    world.run(0.1);
    world.graph_mut()[target].set_position(vec3(50.0, 0.0, 0.0));
    world.run(0.1);
    assert_near(world.position(camera), vec3(50.0, 0.0, 0.0) + home(), 1e-3);
    assert_near(
        world.position(child(&world, original, "Camera")),
        START + home(),
        1e-3,
    );
}

/// Saves the game and loads it in its place.
fn reload(stage: &mut Stage, name: &str) {
    let path = format!("data/camera_{name}.rgs");
    stage.world.save(&path);
    stage.world = World::load(&path);
}

#[test]
fn a_game_saved_while_it_climbs_or_lags_keeps_its_home() {
    let mut stage = Stage::new();
    let wall = stage.wall(2.0, 5.0);
    for _ in 0..3 {
        stage.walk(vec3(4.0, 0.0, 0.0), 1.0, |_| {});
        assert!(stage.pitch() > 45.0);
        reload(&mut stage, "climbing");
        stage.wait(0.2, Stage::assert_sound);
    }
    stage.remove(wall);
    stage.wait(15.0, |_| {});
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn a_saved_game_keeps_the_way_that_the_offset_has_turned() {
    let frames = [
        OffsetFrame::Heading(HeadingFrame::default()),
        OffsetFrame::Travel(TravelFrame::default()),
    ];
    for frame in frames {
        let mut stage = Stage::new();
        *stage.script().follow.frame = frame;
        stage.wait(0.1, |_| {});
        stage.world.graph_mut()[stage.target].set_rotation(yaw(90.0));
        stage.walk(vec3(4.0, 0.0, 0.0), 1.0, |_| {});
        reload(&mut stage, "turned");
        stage.wait(0.1, |_| {});
        assert_near(stage.offset(), yaw(90.0) * home(), 0.01);
    }
}

#[test]
fn a_saved_camera_that_is_then_moved_takes_its_new_place_as_home() {
    let mut stage = Stage::new();
    stage.wait(0.1, |_| {});
    reload(&mut stage, "moved");
    let offset = vec3(3.0, 2.0, 0.0);
    stage.world.graph_mut()[stage.camera].set_position(START + offset);
    stage.wait(1.0, |_| {});
    assert_near(stage.offset(), offset, 0.01);
}

#[test]
fn a_game_saved_in_a_zone_keeps_the_cameras_own_size_and_rotation() {
    let mut stage = Stage::new().orthographic(SIDE_ON + vec3(2.0, 1.0, 0.0), Vector3::z());
    stage.zone(START, Vector3::repeat(4.0), |zone| *zone.zoom = 2.0);
    stage.wait(0.5, |_| {});
    reload(&mut stage, "zoomed");
    stage.wait(0.1, |stage| assert_eq!(stage.lens_setting(), 10.0));
    stage.put_target(START + vec3(50.0, 0.0, 0.0));
    stage.wait(0.1, |_| {});
    assert_eq!((stage.lens_setting(), stage.rotation().angle()), (5.0, 0.0));
    assert_near(stage.offset(), SIDE_ON + vec3(2.0, 1.0, 0.0), 1e-3);
}

#[test]
fn a_camera_that_only_turns_goes_back_to_its_place_after_a_saved_cut_scene() {
    let mut stage = Stage::new();
    *stage.script().aim.mode = AimMode::TurnOnly;
    let node = stage.world.add_pivot(at("View", vec3(9.0, 5.0, 0.0)));
    let blend_seconds = 0.0;
    stage.world.send(
        stage.camera,
        CameraCommand::Shot {
            node,
            blend_seconds,
        },
    );
    stage.walk(vec3(4.0, 0.0, 0.0), 1.0, |_| {});
    assert_near(stage.eye(), vec3(9.0, 5.0, 0.0), 1e-4);
    reload(&mut stage, "turning");
    stage.wait(0.1, |_| {});
    assert_near(stage.eye(), START + home(), 1e-4);
}

#[test]
fn a_camera_that_was_saved_when_none_swung_still_does_not() {
    let path = "data/camera_unmodified_swing.rgs";
    let saved_swing = || {
        let world = World::load(path);
        let script = world.script::<CameraMovement>(world.find("Camera"));
        *script.obstacles.max_swing
    };
    let mut world = World::new();
    add_rig(&mut world, |script| {
        let swing = &mut script.obstacles.max_swing;
        *swing = InheritableVariable::new_non_modified(**swing);
    });
    world.save(path);
    assert_eq!(saved_swing(), 45.0);

    let text = std::fs::read_to_string(path).unwrap();
    std::fs::write(path, text.replace("MaxSwingFallback", "Unknown")).unwrap();
    assert_eq!(saved_swing(), 0.0);
}
