//! Drawing between ticks changes nothing that the game can see.

use super::{
    animations::named,
    busy_scene::{self, Director, Layout, Observation},
};
use crate::{ghost::walker::add_leg, support::*};
use fyrox::{
    core::algebra::{UnitQuaternion, Vector3},
    graph::SceneGraph,
    scene::{camera::CameraBuilder, dim2, joint::JointBuilder, rigidbody::RigidBodyType},
};
use motionkit::{CameraMovement, MotionKit};

/// A heap and a chain in each physics world would share names, so a scene has one of them. It also
/// has a tumbling body that holds a joint of each kind, a skinned leg, and a following camera.
fn chaos(dim: Dim, seed: u64) -> World {
    let mut world = World::new();
    let scripts = &world.engine.serialization_context.script_constructors;
    scripts.add::<Director>("Director");
    busy_scene::build(&mut world, dim, Layout::Heap, seed);
    for (dim, x) in DIMS.into_iter().zip([0.0, 40.0]) {
        add_flail(&mut world, dim, x);
    }
    let ball = world.find("Game ball");
    let leg = add_leg(&mut world, ball);
    for node in leg {
        let name = format!("Game {}", world.graph()[node].name());
        world.graph_mut()[node].set_name(name);
    }
    world.drive(leg[2], |context| {
        let turn = UnitQuaternion::from_euler_angles(9.0 * context.elapsed_time, 0.0, 0.0);
        context.scene.graph[context.handle].set_rotation(turn);
    });
    let mut script = CameraMovement::default();
    *script.target = ball;
    *script.lens.speed_fov = 30.0;
    let base = at("Game camera", vec3(-12.0, 5.0, -6.0)).with_script(script);
    CameraBuilder::new(base).build(world.graph_mut());
    world
}

/// Two falling bodies whose joint lies below one of them, so that it moves in every tick.
fn add_flail(world: &mut World, dim: Dim, x: f32) {
    let [handle, head] = [0.0, 1.0].map(|side| {
        let base = at(
            &format!("Game flail {dim:?} {side}"),
            vec3(x + side, 8.0, 0.0),
        );
        let body = world.add_block(dim, base, RigidBodyType::Dynamic, [0.5; 2]);
        set_velocity(world.graph_mut(), body, Vector3::y() * 6.0 * side);
        body
    });
    let base = named(&format!("Game flail joint {dim:?}"));
    let joint = match dim {
        Dim::Two => dim2::joint::JointBuilder::new(base)
            .with_body1(handle.transmute())
            .with_body2(head.transmute())
            .build_node(),
        Dim::Three => JointBuilder::new(base)
            .with_body1(handle.transmute())
            .with_body2(head.transmute())
            .build_node(),
    };
    let joint = world.graph_mut().add_node(joint);
    world.graph_mut().link_nodes(joint, handle);
}

fn observe(world: &World, in_depth: bool) -> Observation {
    let graph = world.graph();
    let mut seen = busy_scene::observe(graph, in_depth);
    let camera = graph[world.find("Game camera")].as_camera();
    let lens = (camera.view_projection_matrix(), camera.projection());
    seen.insert("Lens".to_owned(), format!("{lens:?}"));
    let bounds = ["Game Model", "Game Boot"].map(|it| graph[world.find(it)].world_bounding_box());
    seen.insert("Bounds".to_owned(), format!("{bounds:?}"));
    seen
}

#[test]
fn a_chaotic_game_goes_the_same_way_to_the_bit() {
    for (seed, dim, rate) in [
        (1, Dim::Three, 144.0),
        (2, Dim::Two, 165.0),
        (3, Dim::Three, 45.0),
    ] {
        let mut worlds = [(); 2].map(|()| chaos(dim, seed));
        let mut screens = [rate; 2].map(Screen::new);
        screens[1].plugin = MotionKit::default().without_interpolation();
        let mut blended = 0;
        let frames = (5.0 * rate) as usize;
        for frame in 0..frames {
            let [on, off] = [0, 1].map(|twin| {
                let world = &mut worlds[twin];
                let drawn = screens[twin].frame(world, |world| {
                    world.graph()[world.find("Game Boot")].global_transform()
                });
                (drawn, observe(world, frame % 100 == 0))
            });
            blended += usize::from(on.0 != off.0);
            for (name, value) in &on.1 {
                assert_eq!(
                    Some(value),
                    off.1.get(name),
                    "{dim:?}, frame {frame}: {name}"
                );
            }
        }
        assert!(blended > frames * 9 / 10, "{blended} of {frames}");
    }
}

/// A plugin's `before_rendering` follows ours, and may do anything.
#[test]
fn a_game_may_delete_link_move_or_copy_nodes_during_a_frame() {
    let mut world = chaos(Dim::Three, 4);
    let mut screen = Screen::new(144.0);
    screen.run(&mut world, 0.3);
    let [doomed, linked, moved] =
        ["Game Foot", "Game crate 17", "Game Knee"].map(|it| world.find(it));
    let ball = world.find("Game ball");
    let (refreshed, mut copy) = screen.frame(&mut world, |world| {
        let copy = world.engine.scenes[world.scene].graph.clone();
        let graph = world.graph_mut();
        graph.remove_node(doomed);
        graph.link_nodes(linked, ball);
        graph[moved].set_position_xyz(700.0, 0.0, 0.0);
        graph.update_hierarchical_data_for_descendants(moved);
        (graph[moved].global_transform(), copy)
    });
    assert_eq!(world.graph()[moved].global_transform(), refreshed);
    copy.update_hierarchical_data();
    assert_eq!(copy[ball].global_position(), world.position(ball));

    // The new node takes the deleted one's slot.
    let heir = world.add_pivot(at("Heir", vec3(0.0, 50.0, 0.0)));
    screen.tick(&mut world, TICK);
    for place in screen.watch(&mut world, 0.1, |world| {
        world.graph()[heir].global_position()
    }) {
        assert_eq!(place, vec3(0.0, 50.0, 0.0));
    }
    screen.frame(&mut world, |world| world.replace_scene(Default::default()));
    screen.run(&mut world, 0.1);
}
