//! The editor's frame time with 500 platforms, with the plugin and without it.

mod stopwatch;

use fyrox::{
    core::{algebra::Vector3, log::Log},
    event_loop::EventLoop,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::{
            surface::{SurfaceBuilder, CUBE},
            MeshBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        Scene,
    },
};
use fyroxed_base::{settings::Settings, Editor, Message, StartupData};
use motionkit::{MotionKit, MovingPlatform, Waypoint};
use motionkit_editor::MotionKitEditor;
use std::{env, error::Error, fs};
use stopwatch::Stopwatch;

const PLATFORMS: usize = 500;
const SCENE_FILE: &str = "data/platforms.rgs";

fn main() -> Result<(), Box<dyn Error>> {
    Log::enable_writing_to_stdout(false);
    let folder = tempfile::tempdir()?;
    env::set_current_dir(&folder)?;
    fs::create_dir("data")?;

    println!("{PLATFORMS} platforms, no window: everything but the rendering");
    editor(12, 10).run_headless();
    match EventLoop::new() {
        Ok(event_loop) => {
            println!("\n{PLATFORMS} platforms, in a window: whole frames");
            editor(5, 3).run(event_loop);
        }
        Err(_) => println!("\nThere is no display, so whole frames were not timed."),
    }
    Ok(())
}

fn editor(rounds: usize, frames_a_round: usize) -> Editor {
    let mut settings = Settings::default();
    settings.windows.window_size = [1280.0, 800.0].into();
    settings.windows.window_maximized = false;
    settings.general.keep_editor_active = true;
    let scene_settings = settings.scene_settings.entry(SCENE_FILE.into());
    let camera = &mut scene_settings.or_default().camera_settings;
    camera.position = Vector3::new(0.0, 85.0, -25.0);
    camera.pitch = 1.3;
    let startup = StartupData {
        working_directory: Default::default(),
        scenes: Vec::new(),
        named_objects: false,
    };
    let mut editor = Editor::new_with_settings(Some(startup), settings);
    editor.add_game_plugin(MotionKit::default());
    editor.add_editor_plugin(MotionKitEditor::default());
    editor.add_editor_plugin(Stopwatch::new(rounds, frames_a_round));
    let scene = scene();
    let path = SCENE_FILE.into();
    editor
        .message_sender
        .send(Message::AddScene { scene, path });
    editor
}

/// A grid of platforms, all in view, each on a loop of four waypoints. Every other loop is smooth.
fn scene() -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new())).build(graph);
    for index in 0..PLATFORMS {
        let mut script = MovingPlatform::default();
        let corners = [[0.0; 3], [2.0, 0.0, 0.0], [2.0, 1.0, 2.0], [0.0, 0.0, 2.0]];
        *script.waypoints = corners.map(|at| Waypoint::from(Vector3::from(at))).into();
        script.waypoints[2].wait = 1.0;
        *script.looped = true;
        *script.path.smooth = index % 2 == 0;
        let mesh = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
            .build(graph);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::cuboid(0.5, 0.5, 0.5))
            .build(graph);
        let cell = Vector3::new((index % 25) as f32 - 12.0, 0.0, (index / 25) as f32 - 10.0);
        let base = BaseBuilder::new()
            .with_name(format!("Platform {index}"))
            .with_local_transform(
                TransformBuilder::new()
                    .with_local_position(cell * 3.5)
                    .build(),
            )
            .with_script(script)
            .with_child(mesh)
            .with_child(collider);
        RigidBodyBuilder::new(base)
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .build(graph);
    }
    scene
}
