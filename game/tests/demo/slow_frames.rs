//! What the executors and the editor do when frames are slow.

use fyrox::{
    core::{algebra::Vector2, color::Color},
    resource::texture::TextureResource,
    scene::{skybox::SkyBox, Scene},
};
use motionkit_demo::slow_frames::{small_environment_map, FrameMonitor, QualityStep};

const SMALLEST_WINDOW: Vector2<f32> = Vector2::new(480.0, 270.0);
const WINDOW: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// The remedies for these frames, in a window that never changes.
fn remedies(
    frames: impl IntoIterator<Item = f32>,
    window: Option<Vector2<f32>>,
) -> Vec<QualityStep> {
    let mut monitor = FrameMonitor::default();
    let frames = frames.into_iter();
    frames
        .filter_map(|seconds| Some(monitor.observe(seconds, window)?.0))
        .collect()
}

/// A minute on a machine that takes `high` or `low` seconds for the whole window. Returns the
/// time of the last remedy, and the final window and frame time.
fn play(high: f32, low: f32) -> (f32, Vector2<f32>, f32) {
    let mut monitor = FrameMonitor::default();
    let (mut clock, mut settled, mut window, mut whole) = (0.0, 0.0, WINDOW, high);
    loop {
        let seconds = whole * window.product() / WINDOW.product();
        clock += seconds;
        match monitor.observe(seconds, Some(window)) {
            Some((QualityStep::LowerQuality, _)) => (whole, settled) = (low, clock),
            Some((QualityStep::ShrinkWindow(size), _)) => (window, settled) = (size, clock),
            None if clock > 60.0 => return (settled, window, seconds),
            None => {}
        }
    }
}

#[test]
fn a_slow_start_and_hitches_change_nothing() {
    let start = [8.0, 0.3, 0.2, 0.004];
    let hitches = [0.004, 5.0, 0.004, 0.4, 0.4, 0.1].repeat(100);
    assert_eq!(remedies(start.into_iter().chain(hitches), Some(WINDOW)), []);
    assert_eq!(remedies([0.1, f32::NAN, 0.0].repeat(100), Some(WINDOW)), []);
}

#[test]
fn the_window_shrinks_only_as_far_as_it_must() {
    assert_eq!(play(0.4, 0.12).1, WINDOW);
    for (high, low) in [(0.6, 0.2), (1.5, 0.5), (2.0, 0.7)] {
        let (settled, window, seconds) = play(high, low);
        assert!(
            settled < 6.0 && (0.11..=0.2).contains(&seconds),
            "{settled} {seconds}"
        );
        assert!((window.x / window.y - 16.0 / 9.0).abs() < 0.01, "{window}");
    }
    assert_eq!(play(9.0, 3.0).1, SMALLEST_WINDOW);
}

#[test]
fn a_size_that_the_user_or_the_desktop_chose_is_left_alone() {
    assert_eq!(remedies([1.0; 50], None), [QualityStep::LowerQuality]);
    let refused = remedies([1.0; 50], Some(WINDOW));
    assert!(matches!(
        refused[..],
        [QualityStep::LowerQuality, QualityStep::ShrinkWindow(_)]
    ));

    let mut monitor = FrameMonitor::default();
    monitor.observe(0.01, Some(WINDOW));
    let enlarged = (0..50).filter_map(|_| monitor.observe(1.0, Some(WINDOW * 1.5)));
    assert_eq!(
        enlarged.collect::<Vec<_>>(),
        [(QualityStep::LowerQuality, 1.0)]
    );
}

#[test]
fn the_small_environment_map_has_the_colours_of_the_sky() {
    let mut scene = Scene::new();
    let mean_of_each_face = |map: &TextureResource| -> Vec<usize> {
        let map = map.data_ref();
        let faces = map.data().chunks(map.data().len() / 6);
        faces
            .map(|face| face.iter().map(|&byte| usize::from(byte)).sum::<usize>() / face.len())
            .collect()
    };
    for sky in [
        scene.skybox_ref().cloned().unwrap(),
        SkyBox::from_single_color(Color::RED),
    ] {
        let whole = mean_of_each_face(sky.cubemap_ref().unwrap());
        scene.set_skybox(Some(sky));
        let small = mean_of_each_face(&small_environment_map(&scene).unwrap());
        assert!(
            whole.iter().zip(&small).all(|(a, b)| a.abs_diff(*b) <= 3),
            "{whole:?} {small:?}"
        );
    }
    scene.set_skybox(None);
    assert!(small_environment_map(&scene).is_none());
}
