//! Bones, child nodes, blend shapes and sprite frames, recorded and replayed.

use super::{
    rig::*,
    support::{at, vec3, World, TICK},
    walker::*,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::{Texture, TextureResource},
    scene::{
        dim2::rectangle::RectangleBuilder,
        mesh::{surface::BlendShape, MeshBuilder, RenderPath},
        node::Node,
    },
};
use motionkit::ghost::{Facing, GhostCommand::*};
use motionkit_core::Pose;

fn seek(rig: &mut Rig, tick: usize) {
    rig.command(Seek(tick as f64 * f64::from(TICK)));
}

#[track_caller]
fn assert_at(rig: &Rig, node: Handle<Node>, place: Vector3<f32>) {
    let error = (rig.position(node) - place).norm();
    let name = rig.graph()[node].name();
    assert!(
        error <= 0.03,
        "{name} is {error} m off at {} s",
        rig.ghost_time()
    );
}

#[test]
fn every_joint_is_within_3_cm_forwards_backwards_and_after_a_seek() {
    let (mut rig, nodes) = walker("Walker");
    let seen = record(&mut rig, 300, |rig, tick| {
        rig.graph_mut()[nodes[0]].set_rotation_y(f32::from(tick) * 0.01);
        nodes.map(|node| rig.position(node))
    });
    let check = |rig: &Rig, tick: usize| {
        for (name, place) in JOINTS.into_iter().zip(seen[tick]) {
            assert_at(rig, copy_of(rig, name), place);
        }
    };
    rig.command(Play);
    for tick in 0..300 {
        check(&rig, tick);
        rig.step(TICK);
    }
    rig.command(Reverse);
    for tick in (0..=300).rev() {
        check(&rig, tick);
        rig.step(TICK);
    }
    for tick in [250, 3, 141] {
        seek(&mut rig, tick);
        check(&rig, tick);
    }
}

#[test]
fn a_lap_that_starts_and_ends_between_ticks_has_its_parts() {
    let (mut rig, nodes) = walker("Sprinter");
    rig.add_sprint();
    let seen: Vec<_> = (0..200_u8)
        .map(|tick| {
            rig.put(Pose::translation(0.0, 0.0, 0.07 + f32::from(tick) * 0.2));
            let place = rig.position(nodes[4]);
            rig.step(TICK);
            place
        })
        .collect();
    for (tick, place) in seen.into_iter().enumerate().take(155).skip(5) {
        rig.command(Seek((tick as f64 - 4.65) / 60.0));
        assert_at(&rig, copy_of(&rig, "Boot"), place);
    }
}

#[test]
fn with_the_switch_off_or_nothing_moving_the_file_is_the_roots_alone() {
    let (mut rig, _) = walker("Rigid");
    *rig.settings().parts.enabled = false;
    record(&mut rig, 90, |_, _| ());
    let off = rig.state().recording().unwrap().clone();
    assert!(off.moving_parts().is_none());

    *rig.settings().parts.enabled = true;
    let clips = rig.find("Clips");
    rig.graph_mut().remove_node(clips);
    record(&mut rig, 90, |_, _| ());
    assert_eq!(rig.state().recording().unwrap().to_bytes(), off.to_bytes());
}

#[test]
fn scale_visibility_and_blend_shapes_are_replayed() {
    let mut rig = Rig::new("Shifter", |_| {});
    let racer = rig.racer;
    let smile = BlendShape {
        weight: 0.0,
        name: "Smile".into(),
    };
    let face = MeshBuilder::new(at("Face", Vector3::y())).with_blend_shapes(vec![smile]);
    let face = face.build(rig.graph_mut()).to_base();
    let shield = add_cube(&mut rig, at("Shield", Vector3::x()).with_enabled(false));
    let hat = add_cube(&mut rig, at("Hat", Vector3::z()));
    for part in [face, shield, hat] {
        rig.graph_mut().link_nodes(part, racer);
    }
    record(&mut rig, 100, |rig, tick| {
        let graph = rig.graph_mut();
        graph[racer].set_uniform_scale(1.0 + f32::from(tick) / 100.0);
        graph[racer].set_visibility(tick != 70);
        graph[face].as_mesh_mut().blend_shapes_mut()[0].weight = f32::from(tick);
        graph[shield].set_enabled((20..30).contains(&tick));
        graph[hat].set_visibility(tick < 50);
    });
    for tick in (0..=100).rev() {
        seek(&mut rig, tick);
        let [face, shield, hat] =
            ["Face", "Shield", "Hat"].map(|name| &rig.graph()[copy_of(&rig, name)]);
        let root = &rig.graph()[rig.ghost()];
        assert!((root.local_transform().scale().x - 1.0 - tick as f32 / 100.0).abs() < 0.02);
        assert!((face.as_mesh().blend_shapes()[0].weight - tick as f32).abs() <= 2.01);
        assert_eq!(
            [root.visibility(), shield.visibility(), hat.visibility()],
            [tick != 70, (20..30).contains(&tick), tick < 50]
        );
    }
}

#[test]
fn a_sprites_frame_sheet_and_flip_are_exact_and_the_original_is_left_alone() {
    let mut world = World::new();
    let material = MaterialResource::new_embedded(Material::standard_2d());
    let base = at("Hero", Vector3::zeros()).with_script(script());
    let hero = RectangleBuilder::new(base)
        .with_material(material.clone())
        .build(world.graph_mut());
    let mut rig = Rig::around(world, hero.to_base());
    let sheets = [(); 2].map(|()| TextureResource::new_embedded(Texture::default()));
    let seen = record(&mut rig, 120, |rig, tick| {
        let frame = Rect::new(f32::from(tick / 5 % 6) / 6.0, 0.0, 1.0 / 6.0, 1.0);
        let sheet = Some(sheets[usize::from(tick >= 47)].clone());
        material.data_ref().bind("diffuseTexture", sheet.clone());
        rig.graph_mut()[hero].set_uv_rect(frame);
        rig.graph_mut()[hero].set_flip_x(tick % 50 > 30);
        (frame, tick % 50 > 30, sheet)
    });
    for (tick, wanted) in seen.into_iter().enumerate().rev() {
        seek(&mut rig, tick);
        let ghost = rig.graph()[rig.ghost()].as_rectangle();
        let sheet = ghost.material().data_ref().texture("diffuseTexture");
        assert!(
            (ghost.uv_rect(), ghost.is_flip_x(), sheet) == wanted,
            "tick {tick}"
        );
    }
    assert!(material.data_ref().texture("diffuseTexture") == Some(sheets[1].clone()));
}

#[test]
fn listed_wheels_and_a_part_that_changes_its_parent_keep_their_places() {
    let (mut rig, nodes) = walker("Cart");
    let wheel = add_cube(&mut rig, at("Wheel", Vector3::zeros()));
    let nut = add_cube(&mut rig, at("Nut", Vector3::x() * 0.4));
    rig.graph_mut().link_nodes(nut, wheel);
    *rig.settings().parts.extra = vec![wheel];
    let seen = record(&mut rig, 120, |rig, tick| {
        let beside = rig.position(rig.racer) + vec3(1.0, 0.1 * f32::from(tick).sin(), 0.0);
        let spin = UnitQuaternion::new(Vector3::z() * f32::from(tick) * 0.4);
        rig.graph_mut()[wheel]
            .local_transform_mut()
            .set_position(beside)
            .set_rotation(spin);
        if tick == 60 {
            rig.graph_mut().link_nodes(nodes[4], nodes[1]);
        }
        [nut, nodes[4]].map(|node| rig.position(node))
    });
    for (tick, [nut, boot]) in seen.into_iter().enumerate() {
        seek(&mut rig, tick);
        assert_at(&rig, copy_of(&rig, "Nut"), nut);
        assert_at(&rig, copy_of(&rig, "Boot"), boot);
    }
}

#[test]
fn a_model_that_is_replaced_in_mid_recording_is_still_followed() {
    let (mut rig, mut nodes) = walker("Reborn");
    let seen = record(&mut rig, 60, |rig, tick| {
        if tick == 30 {
            let racer = rig.racer;
            rig.graph_mut().remove_node(nodes[0]);
            nodes = add_leg(rig, racer);
        }
        rig.position(nodes[4])
    });
    for (tick, place) in seen.into_iter().enumerate() {
        seek(&mut rig, tick);
        let boot = copy_of(&rig, "Boot");
        assert_at(&rig, boot, place);
        assert!(rig.graph()[boot].global_visibility());
    }
}

#[test]
fn another_version_of_the_model_plays_what_matches_with_one_message() {
    let (mut rig, nodes) = walker("Revised");
    let seen = record(&mut rig, 60, |rig, _| rig.position(nodes[3]));
    rig.graph_mut()[nodes[4]].set_name("Sandal");
    rig.command(Play);
    rig.command(Play);
    seek(&mut rig, 40);
    assert_at(&rig, copy_of(&rig, "Foot"), seen[40]);
    let warnings = rig.log.warnings("\"Revised\"");
    assert!(
        warnings.len() == 1 && warnings[0].contains("\"Boot\""),
        "{warnings:?}"
    );
}

#[test]
fn a_ghost_with_no_parts_does_not_keep_the_posture_of_the_last_one() {
    let (mut rig, nodes) = walker("Understudy");
    record(&mut rig, 60, |rig, tick| {
        rig.graph_mut()[nodes[4]].set_visibility(tick != 30)
    });
    seek(&mut rig, 30);
    assert!(!rig.graph()[copy_of(&rig, "Boot")].visibility());
    rig.command(SetRecording(ghost_of("", 1, straight)));
    rig.command(Play);
    assert!(rig.graph()[copy_of(&rig, "Boot")].visibility());
}

#[test]
fn a_ghost_that_faces_its_travel_is_not_turned_twice() {
    let (mut rig, nodes) = walker("Compass");
    *rig.settings().ghosts.facing = Facing::Travel;
    record(&mut rig, 60, |rig, tick| {
        rig.put(Pose::translation(f32::from(tick) * 0.1, 0.0, 0.0));
        rig.graph_mut()[nodes[0]].set_rotation(yaw(if tick % 60 == 0 { 0.0 } else { 90.0 }));
    });
    seek(&mut rig, 30);
    let model = rig.pose(copy_of(&rig, "Model"));
    assert_near(
        &model,
        &Pose::from_parts(vec3(3.0, 0.0, 0.0).into(), yaw(90.0)),
    );
}

#[test]
fn the_users_own_ghost_plays_the_parts_and_can_wear_the_ghost_look() {
    let (mut rig, nodes) = walker("Owner");
    let own = rig.add_pivot(at("Own", Vector3::zeros()));
    let own_nodes = add_leg(&mut rig, own);
    rig.graph_mut()[own_nodes[2]]
        .local_transform_mut()
        .set_pre_rotation(yaw(40.0));
    *rig.settings().ghost = own;
    let seen = record(&mut rig, 60, |rig, _| rig.position(nodes[4]));
    for (tick, place) in seen.into_iter().enumerate() {
        seek(&mut rig, tick);
        assert_at(&rig, own_nodes[4], place);
    }
    for (tinted, alpha, path) in [
        (true, 140, RenderPath::Forward),
        (false, 255, RenderPath::Deferred),
    ] {
        *rig.settings().ghosts.tint_own = tinted;
        rig.run(0.3);
        assert_eq!(color_of(&rig, own_nodes[4]).a, alpha);
        assert_eq!(rig.graph()[own_nodes[4]].as_mesh().render_path(), path);
    }
    assert_eq!(color_of(&rig, own_nodes[4]), Color::RED);
}

#[test]
fn bad_parts_and_bad_settings_each_get_one_message_and_the_ghost_stays_finite() {
    let (mut rig, nodes) = walker("Broken");
    *rig.settings().parts.accuracy = f32::NAN;
    *rig.settings().parts.extra = vec![Handle::NONE, rig.graph().root()];
    record(&mut rig, 60, |rig, tick| {
        let x = if (20..40).contains(&tick) {
            f32::NAN
        } else {
            0.0
        };
        rig.graph_mut()[nodes[4]].set_position(vec3(x, 40.0, 0.0));
    });
    seek(&mut rig, 30);
    assert!(rig.position(copy_of(&rig, "Boot")).sum().is_finite());
    let warnings = rig.log.warnings("\"Broken\"");
    assert_eq!(warnings.len(), 3, "{warnings:?}");
}

#[test]
fn the_robot_sample_records_its_limbs() {
    let mut world = World::new();
    world.replace_scene(world.read_scene("data/robot.rgs"));
    let robot = world.find("Robot");
    *world
        .script_mut::<motionkit::GhostMove>(robot)
        .race
        .save_best = false;
    let mut rig = Rig::around(world, robot);
    rig.command(Record);
    rig.run(1.0);
    rig.command(Record);
    let parts = rig.state().recording().unwrap().moving_parts().unwrap();
    let elbow = parts
        .parts()
        .iter()
        .position(|part| part.name == "Left elbow");
    assert!(parts.changes(elbow.unwrap()));
}
