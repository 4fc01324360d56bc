//! Plays a scene with motionkit and its demo.

mod frame_times;
mod samples;
mod scene_file;

use clap::Parser;
use fyrox::{
    core::{algebra::Vector2, log::Log},
    dpi::LogicalSize,
    engine::{executor::Executor, GraphicsContextParams},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use motionkit::MotionKit;
use motionkit_demo::{slow_frames, Demo};
use std::{path::PathBuf, process::ExitCode, time::Instant};

const WINDOW_SIZE: Vector2<u32> = Vector2::new(1280, 720);

/// Plays a scene with motionkit and its demo. Run it from the folder that holds `data`, or keep it there.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The scene to play [default: data/scene.rgs]
    #[arg(short, long, value_name = "FILE")]
    override_scene: Option<PathBuf>,
    /// List the samples, and ask which to play
    #[arg(long, conflicts_with = "override_scene")]
    samples: bool,
    /// Keep the graphics quality and the window's size, however slow the frames are
    #[arg(long)]
    keep_quality: bool,
    /// Print the mean time from one frame to the next, about once a second
    #[arg(long)]
    frame_times: bool,
}

fn main() -> ExitCode {
    match play(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn play(arguments: &Arguments) -> Result<(), String> {
    let named = arguments.override_scene.as_ref();
    // A scene that is named from here goes with the `data` folder that is here.
    if named.is_none_or(|path| scene_file::check_exists(path).is_err()) {
        motionkit::enter_export_folder();
    }
    let chosen = if arguments.samples {
        samples::choose()?
    } else {
        Some(named.map_or("data/scene.rgs".into(), PathBuf::clone))
    };
    let Some(path) = &chosen else {
        return Ok(());
    };
    let launch = Instant::now();
    scene_file::check_exists(path)?;
    Log::set_file_name("motionkit.log");
    explain_graphics_panics();
    let event_loop = EventLoop::new();
    // Even with no display the scene is read, so that a fault in it is the one reported.
    let display_error = event_loop.as_ref().err().map(ToString::to_string);
    let mut executor = Executor::from_params(event_loop.ok(), window());
    // Only the editor reads the watcher's events, and it would watch the build folder too.
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(MotionKit::default());
    executor.add_plugin(Demo::default());
    if arguments.frame_times {
        executor.add_plugin(frame_times::FrameTimes::since(launch));
    }
    let mut scene = scene_file::load(&executor, path, WINDOW_SIZE.cast())?;
    if let Some(cause) = display_error {
        return Err(format!(
            "there is no display to open a window on. Run this from a desktop session, or set \
             DISPLAY or WAYLAND_DISPLAY.\nCause: {cause}"
        ));
    }
    slow_frames::install(&mut executor, &mut scene, arguments.keep_quality);
    executor.scenes.add(scene);
    executor.run();
    Ok(())
}

fn window() -> GraphicsContextParams {
    GraphicsContextParams {
        window_attributes: WindowAttributes::default()
            .with_title("motionkit")
            .with_inner_size(LogicalSize::new(WINDOW_SIZE.x, WINDOW_SIZE.y)),
        vsync: true,
        ..Default::default()
    }
}

/// The engine panics when it has no OpenGL, and winit when a keyboard library is missing.
fn explain_graphics_panics() {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let cause = panic.payload_as_str().unwrap_or_default();
        if cause.contains("graphics context") || cause.contains("libxkbcommon") {
            eprintln!(
                "error: the window could not be opened. It needs OpenGL 3.3 and the desktop's \
                 libraries; on Debian or Ubuntu, scripts/play installs them.\nCause: {cause}"
            );
            std::process::exit(1);
        }
        usual_hook(panic);
    }));
}
