//! Ghosts and trails, as they are drawn between ticks.

use super::{rig::*, support::*, walker::*};
use fyrox::{core::algebra::Vector3, graph::SceneGraph};
use motionkit::ghost::GhostCommand::*;

#[test]
fn a_ghost_and_its_bones_move_evenly() {
    for rate in DISPLAY_RATES {
        let (mut rig, nodes) = walker("Strider");
        let clips = rig.find("Clips");
        rig.graph_mut().remove_node(clips);
        rig.drive(nodes[1], |context| {
            let turn = yaw(200.0 * context.elapsed_time);
            context.scene.graph[context.handle].set_rotation(turn);
        });
        rig.record(2.0, straight);
        rig.command(Play);
        let mut screen = Screen::new(rate);
        screen.run(&mut rig, 0.3);
        let ghost = rig.ghost();
        let boot = copy_of(&rig, "Boot");
        let places = screen.watch(&mut rig, 0.5, |world| {
            world.graph()[ghost].global_position()
        });
        assert!(unevenness(&steps_of(&places)) < 0.05, "{rate} Hz");

        // A recorded joint is only within a degree of the truth, so its own ticks set the pace.
        let toe = |world: &mut World| world.graph()[boot].look_vector().normalize();
        let frames = (0..60).map(|_| (screen.frame(&mut rig, toe), toe(&mut rig)));
        let (drawn, mut ticked): (Vec<_>, Vec<_>) = frames.unzip();
        ticked.dedup();
        let paces = steps_of(&ticked).into_iter().map(|step| step / TICK);
        let slowest = paces.clone().fold(f32::MAX, f32::min);
        let fastest = paces.fold(0.0, f32::max);
        assert!(slowest > 2.0, "{slowest}");
        for step in &steps_of(&drawn)[4..] {
            let pace = step * rate;
            assert!(
                (0.99 * slowest..1.01 * fastest).contains(&pace),
                "{rate} Hz: {pace}"
            );
        }
    }
}

#[test]
fn a_short_recorded_teleport_is_not_smeared() {
    let mut rig = Rig::new("Blinker", |_| {});
    rig.command(Record);
    rig.run(0.3);
    rig.teleport(vec3(0.5, 0.0, 0.0));
    rig.run(0.3);
    rig.command(Record);
    rig.command(Play);
    let ghost = rig.ghost();
    let frames = Screen::new(240.0).watch(&mut rig, 0.5, |world| {
        world.graph()[ghost].global_position().x
    });
    assert!(frames.iter().all(|x| *x < 0.02 || *x > 0.48), "{frames:?}");
    assert!(frames[5] < 0.02 && frames[frames.len() - 1] > 0.48);
}

/// How far along its ribbon the trail's shader stops drawing.
fn head(world: &World) -> f32 {
    let trail = world.graph()[world.find("Ghost trail")].as_mesh();
    let material = trail.surfaces()[0].material().data_ref();
    let properties = material.property_group_ref("properties").unwrap();
    let head = properties.property_ref("headDistance").unwrap();
    head.as_float().unwrap()
}

#[test]
fn the_trails_head_keeps_step_with_the_racer() {
    for speed in [1.0, 30.0] {
        let mut rig = Rig::new("Comet", |_| {});
        let racer = rig.racer;
        rig.command(Record);
        rig.drive(racer, move |context| {
            let transform = context.scene.graph[racer].local_transform_mut();
            transform.offset(Vector3::z() * speed * context.dt);
        });
        let mut screen = Screen::new(144.0);
        screen.run(&mut rig, 0.5);
        let behind = |world: &mut World| world.graph()[racer].global_position().z - head(world);
        for gap in screen.watch(&mut rig, 0.5, behind) {
            assert!((gap - 0.1).abs() < 1e-3, "{speed} m/s: {gap}");
        }
    }
}
