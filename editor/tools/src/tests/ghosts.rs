use super::{driver::EditorDriver, preview::seek, scenes::*};
use crate::{
    gates::GATE,
    ghosts::{FAST, SLOW},
    painter::Mark,
};
use fyrox::{core::algebra::Vector2, scene::Scene};
use motionkit::{
    ghost::{GateKind, GhostFile},
    GhostMove, RaceGate,
};
use motionkit_core::{
    ghost::{RecordSettings, Recorder},
    Pose,
};
use motionkit_test_support::rerun_in_own_process;
use std::fs;

/// Two seconds along X: at 1 m/s, and then at `speed` from a place 3 m to the side.
fn write_ghost(speed: f32) {
    let mut recorder = Recorder::new(RecordSettings::default());
    for tick in 0..=120 {
        let time = tick as f32 / 60.0;
        if tick == 61 {
            recorder.cut();
        }
        let pose = if tick <= 60 {
            Pose::translation(time - 1.0, 0.0, 0.0)
        } else {
            Pose::translation((time - 1.0) * speed, 0.0, 3.0)
        };
        recorder.push(time.into(), pose).unwrap();
    }
    let ghost = recorder.finish("", "Lap").unwrap();
    fs::write("data/lap.ghost", ghost.to_bytes()).unwrap();
}

#[test]
fn a_ghost_file_is_a_route_coloured_by_speed_with_a_marker_on_the_slider() {
    if rerun_in_own_process() {
        return;
    }
    let mut script = GhostMove::default();
    *script.ghosts.files = ["data/none.ghost", "data/lap.ghost"]
        .map(GhostFile::new)
        .into();
    let marker = script.ghosts.files[1].color.to_opaque();
    let mut scene = Scene::new();
    let recorder = pivot(
        &mut scene,
        at("Recorder", v(0.0, 0.0, 0.0)).with_script(script),
    );
    let driver = EditorDriver::with(scene);
    write_ghost(4.0);
    driver.select(recorder);

    assert!(driver.shows("Ghosts: 2.00 s. Blue is 1.0 m/s, red is 4.0 m/s"));
    let colors = driver.marks().into_iter().filter_map(|mark| match mark {
        Mark::Line { color, .. } => Some(color.as_frgb()),
        _ => None,
    });
    let colors: Vec<_> = colors.collect();
    assert!((colors[0] - SLOW.as_frgb()).norm() < 0.05);
    assert!((colors[colors.len() - 1] - FAST.as_frgb()).norm() < 0.05);

    seek(&driver, 0.75);
    assert!((driver.dots(marker)[0] - driver.screen(v(2.0, 0.0, 3.0))).norm() < 1.5);
    assert_eq!(driver.labels(), ["lap, 4.0 m/s"]);

    driver.act(|editor| editor.focused = false);
    write_ghost(2.0);
    driver.act(|editor| editor.focused = true);
    assert_eq!(driver.labels(), ["lap, 2.0 m/s"]);
}

#[test]
fn gates_show_their_size_direction_and_order() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    for (x, kind) in [
        (0.0, GateKind::StartFinish),
        (3.0, GateKind::Checkpoint { order: 7 }),
    ] {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.size = Vector2::new(6.0, 2.0);
        *gate.direction = v(-1.0, 0.0, 0.0);
        pivot(&mut scene, at("Gate", v(x, 0.0, 0.0)).with_script(gate));
    }
    let driver = EditorDriver::with(scene);

    let mut labels = driver.labels();
    labels.sort();
    assert_eq!(labels, ["Checkpoint 7", "Start and finish"]);
    let ends = driver.line_ends(GATE);
    let corner = v(3.0, 1.0, 3.0);
    let opposite = v(3.0, -1.0, -3.0);
    let tip = v(2.0, 0.0, 0.0);
    for point in [corner, opposite, tip] {
        assert!(ends.iter().any(|end| (end - point).norm() < 1e-3));
    }
}
