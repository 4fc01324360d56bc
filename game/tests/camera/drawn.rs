//! The view, as it is drawn between ticks.

use super::stage::*;
use crate::{ghost::rig::add_cube, support::*};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    event::{DeviceEvent, DeviceId, ElementState, Event, MouseButton, WindowEvent},
    graph::SceneGraph,
    scene::{camera::Projection, node::Node},
    script::ScriptTrait,
    window::WindowId,
};
use motionkit::{
    camera::{CameraCommand, OrbitMouse},
    CameraMovement,
};
use std::sync::{Arc, Mutex};

fn keep_walking(stage: &mut Stage, velocity: Vector3<f32>) {
    stage.world.step(TICK);
    stage.world.drive(stage.target, move |context| {
        let transform = context.scene.graph[context.handle].local_transform_mut();
        transform.offset(velocity * context.dt);
    });
}

/// Where the renderer takes the camera to be, and the way that it looks.
fn view(world: &World, camera: Handle<Node>) -> (Vector3<f32>, Vector3<f32>) {
    let inverse = world.graph()[camera].as_camera().inv_view_matrix().unwrap();
    (inverse.column(3).xyz(), -inverse.column(2).xyz())
}

/// Gives a camera's script events between ticks. Only a tick has the context that they need, so
/// the script visits another engine for one.
struct Mouse {
    engine: World,
    visit: Arc<Mutex<(CameraMovement, Vec<Event<()>>)>>,
}

impl Mouse {
    /// With the button that orbits held down.
    fn dragging(stage: &mut Stage) -> Self {
        *stage.script().orbit.enabled = true;
        *stage.script().orbit.mouse = OrbitMouse::RightButton;
        let mut mouse = Self {
            engine: World::new(),
            visit: Arc::default(),
        };
        let visit = mouse.visit.clone();
        let root = mouse.engine.graph().get_root();
        mouse.engine.drive(root, move |context| {
            let (script, events) = &mut *visit.lock().unwrap();
            for event in events.drain(..) {
                assert!(script.on_os_event(&event, context).is_ok());
            }
        });
        stage.world.run(0.2);
        let event = WindowEvent::MouseInput {
            device_id: DeviceId::dummy(),
            state: ElementState::Pressed,
            button: MouseButton::Right,
        };
        let window_id = WindowId::dummy();
        mouse.send(stage, Event::WindowEvent { window_id, event });
        mouse
    }

    fn slide(&mut self, stage: &mut Stage, delta: (f64, f64)) {
        let event = DeviceEvent::MouseMotion { delta };
        let device_id = DeviceId::dummy();
        self.send(stage, Event::DeviceEvent { device_id, event });
    }

    fn send(&mut self, stage: &mut Stage, event: Event<()>) {
        *self.visit.lock().unwrap() = (std::mem::take(stage.script()), vec![event]);
        self.engine.step(TICK);
        *stage.script() = std::mem::take(&mut self.visit.lock().unwrap().0);
    }
}

#[test]
fn the_mouse_turns_the_very_next_frame_by_all_of_its_move() {
    for delta in [(6.0, 0.0), (0.0, 2.0)] {
        let mut stage = Stage::new();
        let camera = stage.camera;
        let mut mouse = Mouse::dragging(&mut stage);
        let degrees = (delta.0 + delta.1) as f32 * *stage.script().orbit.mouse_speed;
        let mut screen = Screen::new(165.0);
        screen.run(&mut stage.world, 0.2);
        let mut last = view(&stage.world, camera).1;
        // Still, moving and still again, so that each way of meeting a tick comes up.
        for frame in 0..60 {
            let moves = frame % 20 < 13;
            if moves {
                mouse.slide(&mut stage, delta);
            }
            let (eye, ahead) = screen.frame(&mut stage.world, |world| view(world, camera));
            let turned = (ahead - last).norm().to_degrees();
            let across = if delta.0 > 0.0 {
                ahead.xz().norm()
            } else {
                1.0
            };
            let expected = if moves { degrees * across } else { 0.0 };
            assert!(
                (turned - expected).abs() < 0.05 * degrees,
                "{frame}: {turned}°, not {expected}°"
            );
            assert_near(eye + ahead * 6.0, START, 0.01);
            last = ahead;
        }
    }
}

#[test]
fn a_flick_of_the_mouse_is_not_drawn_from_inside_a_wall() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.block(vec3(6.0, 5.0, 0.0), vec3(10.0, 10.0, 40.0));
    let mut mouse = Mouse::dragging(&mut stage);
    let mut screen = Screen::new(240.0);
    screen.run(&mut stage.world, 0.2);
    let steps = f64::from(8.0 / *stage.script().orbit.mouse_speed);
    let mut nearest = f32::MIN;
    for _ in 0..12 {
        mouse.slide(&mut stage, (steps, 0.0));
        let (eye, _) = screen.frame(&mut stage.world, |world| view(world, camera));
        nearest = nearest.max(eye.x);
    }
    assert!(
        (0.5..0.9).contains(&nearest),
        "the wall is at 1 m: {nearest}"
    );
}

#[test]
fn a_cut_is_not_smeared_even_if_the_camera_only_turns() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    let node = stage.world.add_pivot(at("View", START + home()));
    stage.world.graph_mut()[node].set_rotation(yaw(70.0));
    let mut screen = Screen::new(240.0);
    screen.run(&mut stage.world, 0.2);
    let before = view(&stage.world, camera).1;
    stage.send(CameraCommand::Shot {
        node,
        blend_seconds: 0.0,
    });
    let frames = screen.watch(&mut stage.world, 0.1, |world| view(world, camera).1);
    let after = frames[frames.len() - 1];
    assert!((after - before).norm() > 0.5);
    for ahead in frames {
        assert!((ahead - before).norm().min((ahead - after).norm()) < 1e-3);
    }
}

#[test]
fn a_teleported_target_and_its_camera_jump_in_the_same_frame() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    let target = stage.target;
    let mut screen = Screen::new(240.0);
    screen.run(&mut stage.world, 0.2);
    stage.put_target(START + vec3(40.0, 0.0, 0.0));
    let frames = screen.watch(&mut stage.world, 0.1, |world| {
        (
            view(world, camera).0,
            world.graph()[target].global_position(),
        )
    });
    for (eye, place) in &frames {
        assert_near(eye - place, home(), 1e-3);
        assert!([0.0, 40.0].contains(&place.x));
    }
    assert_eq!(frames[frames.len() - 1].1.x, 40.0);
}

#[test]
fn the_field_of_view_and_the_orthographic_size_change_evenly() {
    for mut stage in [Stage::new(), Stage::new().side_on()] {
        let camera = stage.camera;
        stage.world.drive(camera, |context| {
            let camera = context.scene.graph[context.handle].as_camera_mut();
            match camera.projection_mut() {
                Projection::Perspective(it) => it.fov = 1.0 + 0.2 * context.elapsed_time,
                Projection::Orthographic(it) => it.vertical_size = 5.0 + context.elapsed_time,
            }
        });
        let mut screen = Screen::new(144.0);
        screen.run(&mut stage.world, 0.2);
        let sizes = screen.watch(&mut stage.world, 0.3, |world| {
            let projection = world.graph()[camera].as_camera().projection_matrix();
            Vector3::x() / projection[(1, 1)]
        });
        assert!(unevenness(&steps_of(&sizes)) < 0.05);
    }
}

#[test]
fn a_snapped_view_is_on_whole_pixels_in_every_frame() {
    let mut stage = Stage::new().side_on();
    let camera = stage.camera;
    *stage.script().lens.pixel_snap = true;
    keep_walking(&mut stage, vec3(7.0, 1.0, 0.0));
    let mut screen = Screen::new(144.0);
    screen.run(&mut stage.world, 4.0);
    // The view is 10 m high, in 720 pixels.
    let path = screen.watch(&mut stage.world, 0.5, |world| view(world, camera).0 * 72.0);
    for pixels in &path {
        assert!(
            (pixels.xy() - pixels.xy().map(f32::round)).norm() < 0.01,
            "{pixels:?}"
        );
    }
    let steps = steps_of(&path);
    assert!(
        steps.iter().all(|step| (2.0..5.2).contains(step)),
        "{steps:?}"
    );
}

#[test]
fn what_the_camera_carries_stays_before_it_and_is_culled_where_it_is_drawn() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    let sight = add_cube(&mut stage.world, at("Sight", Vector3::z()));
    stage.world.graph_mut().link_nodes(sight, camera);
    keep_walking(&mut stage, vec3(30.0, 0.0, 0.0));
    let mut screen = Screen::new(144.0);
    screen.run(&mut stage.world, 0.5);
    screen.watch(&mut stage.world, 0.3, |world| {
        let (eye, ahead) = view(world, camera);
        let sight = &world.graph()[sight];
        assert_near(sight.global_position(), eye + ahead, 1e-3);
        assert_near(sight.world_bounding_box().center(), eye + ahead, 1e-3);
    });
}
