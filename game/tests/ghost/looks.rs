//! The see-through copy.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
    walker::*,
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::{LevelOfDetail, LodGroup},
        camera::CameraBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        dim2::rectangle::RectangleBuilder,
        mesh::RenderPath,
        node::Node,
        rigidbody::RigidBodyType,
        sound::SoundBuilder,
    },
};
use motionkit::ghost::{Facing, GhostCommand::*, GhostEvent};
use motionkit_core::Pose;

fn parts(rig: &Rig) -> Vec<Handle<Node>> {
    rig.graph().traverse_handle_iter(rig.ghost()).collect()
}

#[test]
fn the_ghost_of_a_car_has_its_meshes_and_nothing_that_acts() {
    let mut world = World::new();
    let origin = Vector3::zeros();
    let hub = add_cube(&mut world, at("Hub", vec3(0.0, 0.5, 0.0)));
    let wheel = at("Wheel", vec3(1.0, 0.0, 0.0)).with_child(hub);
    let kinematic = RigidBodyType::KinematicPositionBased;
    let wheel = world.add_body(wheel, kinematic, ColliderShape::ball(0.3));
    world.drive(hub, |_| {});
    let sensor = ColliderBuilder::new(at("Sensor", origin)).with_sensor(true);
    let sensor = sensor.build(world.graph_mut());
    let horn = SoundBuilder::new(at("Horn", origin)).build(world.graph_mut());
    let car = at("Car", origin).with_script(script()).with_child(wheel);
    let car = world.add_box(
        car.with_child(sensor).with_child(horn),
        kinematic,
        Vector3::repeat(1.0),
    );
    world.graph_mut()[car].set_uniform_scale(2.0);
    let bystander = at("Bystander", vec3(0.0, 0.0, 20.0));
    let bystander = world.add_box(bystander, RigidBodyType::Dynamic, Vector3::repeat(1.0));
    let body = world.graph_mut()[bystander].as_rigid_body_mut();
    body.set_gravity_scale(0.0);
    let feeler = world.graph()[bystander].children()[0];
    let mut rig = Rig::around(world, car);
    rig.add_sprint();

    rig.command(SetRecording(ghost_of("", 8, straight)));
    rig.command(Play);
    rig.run_watching(8.5, |world| {
        let (feeler, physics) = (&world.graph()[feeler], &world.graph().physics);
        let feeler: &Collider = feeler.cast().unwrap();
        assert_eq!(feeler.contacts(physics).count(), 0);
        assert_eq!(feeler.intersects(physics).count(), 0);
    });

    assert_eq!(count!(rig.events.take(), GhostEvent::Started { .. }), 0);
    assert_eq!(rig.position(bystander), vec3(0.0, 0.0, 20.0));
    let [_, _, mesh] = parts(&rig)[..] else {
        panic!("only the way to the mesh is copied");
    };
    for part in parts(&rig).into_iter().map(|part| &rig.graph()[part]) {
        assert!((part.is_pivot() || part.is_mesh()) && part.script_count() == 0);
    }
    assert!((rig.position(mesh) - vec3(2.0, 1.0, 40.0)).norm() <= 0.01);
    assert_eq!(
        rig.graph()[mesh].as_mesh().render_path(),
        RenderPath::Forward
    );
    assert!(!rig.graph()[mesh].cast_shadows());
    assert!((1..255).contains(&color_of(&rig, mesh).a));
    assert_eq!(color_of(&rig, hub), Color::RED);
    assert_eq!(
        rig.graph()[hub].as_mesh().render_path(),
        RenderPath::Deferred
    );
}

#[test]
fn a_skinned_mesh_follows_the_ghosts_own_bones() {
    let mut rig = Rig::new("Skin", |_| {});
    let racer = rig.racer;
    let inside = rig.add_pivot(at("Spine", vec3(0.0, 1.0, 0.0)));
    let outside = rig.add_pivot(at("Tail", vec3(2.0, 0.0, 0.0)));
    rig.graph_mut().link_nodes(inside, racer);
    *rig.graph_mut()[racer].as_mesh_mut().surfaces_mut()[0].bones = vec![inside, outside];
    rig.command(SetRecording(ghost_of("", 2, straight)));
    rig.command(Seek(2.0));

    let bones = rig.graph()[rig.ghost()].as_mesh().surfaces()[0].bones();
    assert_near(&rig.pose(bones[0]), &Pose::translation(0.0, 1.0, 10.0));
    assert_near(&rig.pose(bones[1]), &Pose::translation(2.0, 0.0, 10.0));
}

#[test]
fn a_2d_ghost_is_see_through_and_never_edge_on() {
    let mut world = World::new();
    let base = at("Paper", Vector3::zeros()).with_script(script());
    let paper = RectangleBuilder::new(base).build(world.graph_mut());
    let mut rig = Rig::around(world, paper.to_base());
    *rig.settings().ghosts.facing = Facing::Travel;
    let route = |time: f64| Pose::translation(3.0 * (time as f32).sin(), time as f32, 0.0);
    rig.record(4.0, route);
    for (time, heading) in [(1.0, 180.0), (3.0, 0.0)] {
        rig.command(Seek(time));
        let expected = Pose::from_parts(route(time).translation, yaw(heading));
        assert_near(&rig.ghost_pose(), &expected);
    }
    assert!(rig.graph()[rig.ghost()].as_rectangle().color().a < 255);
    assert_eq!(rig.graph()[paper].color(), Color::WHITE);
}

#[test]
fn a_target_with_no_meshes_still_has_a_ghost_to_see() {
    let mut world = World::new();
    let bare = world.add_pivot(at("Bare", Vector3::zeros()).with_script(script()));
    let mut rig = Rig::around(world, bare);
    rig.record(0.5, straight);
    rig.command(Play);
    let ghost = &rig.graph()[rig.ghost()];
    assert!(ghost.is_mesh() && ghost.global_visibility());
}

#[test]
fn the_copy_follows_a_change_of_model_and_outlasts_a_disabled_target() {
    let mut rig = Rig::new("Garage", |_| {});
    let spare = add_cube(&mut rig, at("Spoiler", Vector3::y()).with_enabled(false));
    let car = add_cube(&mut rig, at("Car", Vector3::zeros()).with_child(spare));
    *rig.settings().target = car;
    rig.record(0.5, straight);
    rig.command(Play);
    assert_eq!(parts(&rig).len(), 1);

    rig.graph_mut()[spare].set_enabled(true);
    rig.graph_mut()[car].set_enabled(false);
    rig.run(0.1);
    rig.command(Play);
    assert_eq!(parts(&rig).len(), 2);
}

#[test]
fn a_ghost_fades_near_the_camera_moving_or_not() {
    let mut rig = Rig::new("Shy", |_| {});
    rig.record(4.0, straight);
    rig.command(Play);
    let camera = CameraBuilder::new(at("Camera", vec3(0.0, 0.0, 10.0))).build(rig.graph_mut());
    let alphas = [1.0, 0.6, 0.4, 1.0].map(|seconds| {
        rig.run(seconds);
        let ghost = rig.ghost();
        let alpha = color_of(&rig, ghost).a;
        assert_eq!(rig.graph()[ghost].global_visibility(), alpha > 0);
        alpha
    });
    assert!(matches!(alphas, [140, 68..=71, 0, 140]), "{alphas:?}");

    rig.command(Pause);
    rig.graph_mut()[camera].set_position(vec3(0.0, 0.0, 15.0));
    rig.run(0.1);
    assert_eq!(color_of(&rig, rig.ghost()).a, 0);
    *rig.settings().ghosts.fade_distance = 0.0;
    rig.step(TICK);
    assert_eq!(color_of(&rig, rig.ghost()).a, 140);
}

#[test]
fn a_deleted_copy_comes_back_and_a_moved_root_misplaces_nothing() {
    let mut rig = Rig::new("Phoenix", |_| {});
    rig.record(4.0, winding);
    rig.command(Play);
    let (ghost, root) = (rig.ghost(), rig.graph().root());
    rig.graph_mut().remove_node(ghost);
    rig.graph_mut()[root].set_position(vec3(5.0, 6.0, 7.0));
    rig.run(1.0);
    assert_near(&rig.ghost_pose(), &winding(1.0));
}

#[test]
fn nothing_piles_up_and_nothing_is_left_behind() {
    let ends: [fn(&mut Node); 3] = [
        |node| node.remove_script(0),
        |node| _ = node.set_enabled(false),
        |node| _ = node.set_lifetime(Some(0.0)),
    ];
    for end in ends {
        let mut rig = Rig::new("Tidy", |_| {});
        let (before, racer) = (rig.graph().node_count(), rig.racer);
        for _ in 0..5 {
            rig.record(0.3, straight);
            rig.command(Play);
            rig.step(30.0);
            assert_eq!(rig.graph().node_count(), before + 2);
        }
        end(&mut rig.graph_mut()[racer]);
        rig.run(0.1);
        let deleted = u32::from(!rig.graph().is_valid_handle(racer));
        assert_eq!(rig.graph().node_count(), before - deleted);
    }
}

#[test]
fn a_scene_saved_in_mid_game_loads_clean() {
    let mut world = World::new();
    let racer = add_cube(
        &mut world,
        at("Saved", Vector3::zeros()).with_script(script()),
    );
    let before = world.graph().node_count();
    for _ in 0..2 {
        world.step(TICK);
        assert_eq!(world.graph().node_count(), before);
        for command in [Record, Stop, Play] {
            world.graph_mut()[racer]
                .local_transform_mut()
                .offset(Vector3::x() * 0.5);
            world.send(racer, command);
            world.step(TICK);
        }
        assert_eq!(world.graph().node_count(), before + 2);
        world.save("data/ghost_mid_game.rgs");
        world = World::load("data/ghost_mid_game.rgs");
    }
}

#[test]
fn a_game_that_is_saved_while_the_users_ghost_is_tinted_loads_and_tints_it_again() {
    let (mut rig, _) = walker("Saver");
    let own = rig.add_pivot(at("Own", Vector3::zeros()));
    let boot = add_leg(&mut rig, own)[4];
    *rig.settings().ghost = own;
    *rig.settings().ghosts.tint_own = true;
    record(&mut rig, 60, |_, _| ());
    rig.command(Play);
    let tinted = color_of(&rig, boot);
    rig.save("data/tinted_own.rgs");

    let mut rig = Rig::around(World::load("data/tinted_own.rgs"), rig.racer);
    record(&mut rig, 60, |_, _| ());
    rig.command(Play);
    assert_eq!(color_of(&rig, boot), tinted);
}

#[test]
fn a_copy_has_only_the_finest_level_of_detail_and_keeps_two_sides() {
    let mut rig = Rig::new("Detailed", |_| {});
    let racer = rig.racer;
    let [far, near] = ["Far", "Near"].map(|name| add_cube(&mut rig, at(name, Vector3::y())));
    let cloth = MaterialResource::new_embedded(Material::standard_two_sides());
    let graph = rig.graph_mut();
    graph[near].as_mesh_mut().surfaces_mut()[0].set_material(cloth);
    graph.link_nodes(far, racer);
    graph.link_nodes(near, racer);
    let levels = vec![
        LevelOfDetail::new(0.3, 1.0, vec![far]),
        LevelOfDetail::new(0.0, 0.3, vec![near]),
    ];
    graph[racer].set_lod_group(Some(LodGroup { levels }));
    rig.record(0.2, straight);
    rig.command(Play);

    assert_eq!(rig.graph()[rig.ghost()].children(), [copy_of(&rig, "Near")]);
    let two_sided = [rig.ghost(), copy_of(&rig, "Near")].map(|node| {
        let material = rig.graph()[node].as_mesh().surfaces()[0]
            .material()
            .data_ref();
        let properties = material.property_group_ref("properties").unwrap();
        properties.property_ref("twoSided").unwrap().as_bool()
    });
    assert_eq!(two_sided, [Some(false), Some(true)]);
}
