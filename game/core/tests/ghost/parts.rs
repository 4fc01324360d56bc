//! Moving parts: the bound in the world, what repeats save, and the limits.

use crate::figure::*;
use crate::motions::random_vector;
use motionkit_core::ghost::limits::MAX_PARTS;
use motionkit_core::ghost::parts::{match_parts, Part, SpriteFrame};
use motionkit_core::ghost::{RecordError, RecordSettings, Recorder};
use nalgebra::{UnitQuaternion, Vector3};

#[test]
fn a_clip_that_repeats_at_any_pace_is_stored_about_once() {
    let figure = Figure::new(5, 5);
    let pace = |time: f32| 6.0 * time + 2.0 * (0.4 * time).sin();
    let ticks = Figure::ticks(30, |time| figure.posed(pace(time)));
    let [short, long] = [&ticks[..120], &ticks].map(|ticks| figure.record(ticks, TOLERANCE));
    figure.assert_within(&long, &ticks, TOLERANCE);
    let [short, long] = [short, long].map(|ghost| ghost.moving_parts().unwrap().byte_count());
    assert!(long < 2 * short, "{short} bytes in 2 s, and {long} in 30");
}

#[test]
fn the_bound_holds_for_random_rigs_motions_ticks_and_tolerances() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let figure = Figure::new(random.usize(1..4), random.usize(1..7));
        let tolerance = [0.003, TOLERANCE, TOLERANCE, 0.2][random.usize(..4)];
        let unit = [0.01, 1.0, 1.0, 100.0][random.usize(..4)];
        let (mut phase, mut pace, mut shake) = (0.0, 0.1, 0.0);
        let mut ticks = Figure::ticks(4, |time| {
            if random.u8(..40) == 0 {
                pace = [0.0, 0.002, 0.1, -0.1, 0.7][random.usize(..5)];
                shake = [0.0, 0.0, 0.02, 3.0][random.usize(..4)];
            }
            phase += pace;
            let mut sample = figure.posed(phase);
            // Between the bones lie other units, a mirror, and a part that grows from nothing.
            sample.transforms[1].scale = Vector3::new(1.0, 1.0, -1.0) * unit;
            for (local, part) in sample.transforms.iter_mut().zip(&figure.parts) {
                if part.parent == 1 {
                    local.position /= unit;
                    local.scale = Vector3::new(1.5, 1.0, 1.0).map(|full| time.min(full)) / unit;
                }
            }
            let shaken = &mut sample.transforms[random.usize(2..figure.parts.len())];
            shaken.rotation *= UnitQuaternion::new(random_vector(&mut random) * shake);
            sample
        });
        let mut clock = 100.0;
        for tick in &mut ticks {
            let gaps = [1.0 / 60.0, 1.0 / 240.0, 1e-4 + random.f64() * 0.05];
            clock += gaps[seed as usize % 3];
            (tick.time, tick.cut) = (clock, random.u8(..100) == 0);
        }
        println!("seed {seed}");
        figure.assert_within(&figure.record(&ticks, tolerance), &ticks, tolerance);
    }
}

#[test]
fn the_bound_holds_for_a_part_that_flies_far_from_the_root() {
    let figure = Figure::new(1, 1);
    let ticks = Figure::ticks(5, |time| {
        let mut sample = figure.posed(0.0);
        sample.transforms[2].position.x = 20.0 * (time - 1.0).max(0.0);
        sample
    });
    figure.assert_within(&figure.record(&ticks, TOLERANCE), &ticks, TOLERANCE);
}

#[test]
fn parts_that_never_change_leave_the_file_as_it_is_without_them() {
    let figure = Figure::new(3, 3);
    let ticks = Figure::ticks(10, |_| figure.posed(1.0));
    let mut plain = Recorder::new(RecordSettings::default());
    for tick in &ticks {
        plain.push(tick.time, tick.root).unwrap();
    }
    let plain = plain.finish("", "").unwrap();
    assert_eq!(
        figure.record(&ticks, TOLERANCE).to_bytes(),
        plain.to_bytes()
    );
}

#[test]
fn parts_that_first_move_late_are_within_the_bound_before_that_too() {
    let figure = Figure::new(2, 8);
    let ticks = Figure::ticks(10, |time| figure.posed(5.0 * (time - 9.0).max(0.0)));
    let ghost = figure.record(&ticks, TOLERANCE);
    figure.assert_within(&ghost, &ticks, TOLERANCE);
    let parts = ghost.moving_parts().unwrap();
    assert!(!parts.changes(0) && parts.changes(1));
}

#[test]
fn parts_that_are_given_late_are_within_the_bound_from_then_on() {
    let figure = Figure::new(2, 4);
    let ticks = Figure::ticks(4, |time| figure.posed(5.0 * time));
    let mut recorder = Recorder::new(RecordSettings::default());
    for (index, tick) in ticks.iter().enumerate() {
        recorder.push_parts(tick.time, &tick.sample).unwrap();
        recorder.push(tick.time, tick.root).unwrap();
        if index == 30 {
            let (parts, boxes) = (figure.parts.clone(), &figure.boxes);
            let begun = recorder.begin_parts(parts, boxes, TOLERANCE, tick.time, &tick.sample);
            begun.unwrap();
        }
    }
    let ghost = recorder.finish("", "").unwrap();
    figure.assert_within_since(&ghost, 0.0, &ticks[30..], TOLERANCE);
    assert_eq!(ghost.position_tolerance(), 0.01);
}

#[test]
fn sprite_frames_and_visibility_are_exact() {
    let figure = Figure::new(1, 2);
    let ticks = Figure::ticks(10, |time| {
        let mut sample = figure.posed(0.0);
        sample.appearances[1].sprite = Some(SpriteFrame {
            sheet: u128::MAX - (time / 3.0) as u128,
            rectangle: [(time * 12.0 % 7.0).floor() / 7.0, 0.0, 1.0 / 7.0, 1.0],
            flip_x: time % 2.0 > 1.0,
            flip_y: time > 8.0,
        });
        sample.appearances[3].hidden = (time * 60.0).round() % 50.0 == 0.0;
        sample
    });
    let ghost = figure.record(&ticks, TOLERANCE);
    figure.assert_within(&ghost, &ticks, TOLERANCE);
    assert_eq!(ghost.moving_parts().unwrap().posture_count(), 1);
}

#[test]
fn a_cut_and_a_mirroring_have_no_way_between_their_ticks() {
    let figure = Figure::new(1, 3);
    let mut ticks = Figure::ticks(3, |time| {
        let mut sample = figure.posed(if time < 0.99 { 0.0 } else { 2.0 });
        sample.transforms[0].scale.x = if time < 1.99 { 1.0 } else { -1.0 };
        sample
    });
    ticks[60].cut = true;
    let mut replay = replay_of(&figure.record(&ticks, TOLERANCE));
    let mut at = |time: f64| {
        replay.seek(time);
        (replay.transform(2), replay.transform(0).scale.x.round())
    };
    assert_eq!(at(0.999), at(0.9));
    assert_ne!(at(0.999), at(1.0));
    assert_eq!([1.992, 1.999, 2.0].map(|time| at(time).1), [1.0, 1.0, -1.0]);
}

#[test]
fn the_posture_depends_on_the_time_alone_and_seeking_allocates_nothing() {
    let figure = Figure::new(2, 3);
    let ghost = figure.record(&Figure::ticks(5, |t| figure.posed(7.0 * t)), TOLERANCE);
    let mut random = fastrand::Rng::with_seed(1);
    let mut replay = replay_of(&ghost);
    let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    for time in (0..200).map(|_| random.f64() * 7.0 - 1.0).chain(odd) {
        let mut fresh = replay_of(&ghost);
        fresh.seek(time);
        assert_eq!(
            allocation_counter::measure(|| replay.seek(time)).count_total,
            0
        );
        assert_eq!(replay.transform(4), fresh.transform(4));
    }
}

#[test]
fn a_part_with_a_bad_transform_holds_still_and_the_others_go_on() {
    let figure = Figure::new(2, 1);
    let mut ticks = Figure::ticks(1, |time| figure.posed(5.0 * time));
    let mut recorder = figure.recorder(&ticks[0], TOLERANCE);
    let held = ticks[0].sample.transforms[3];
    for (tick, bad) in ticks[1..].iter_mut().zip([f32::NAN, 1e30].iter().cycle()) {
        tick.sample.transforms[3].position.x = *bad;
        let result = recorder.push_parts(tick.time, &tick.sample);
        assert_eq!(result, Err(RecordError::BadPart));
        recorder.push(tick.time, tick.root).unwrap();
        tick.sample.transforms[3] = held;
    }
    figure.assert_within(&recorder.finish("", "").unwrap(), &ticks, TOLERANCE);
}

#[test]
fn too_many_parts_are_refused_and_the_root_is_still_recorded() {
    let figure = Figure::new(1, MAX_PARTS);
    let mut recorder = Recorder::new(RecordSettings::default());
    let sample = figure.posed(0.0);
    let result = recorder.begin_parts(figure.parts, &figure.boxes, TOLERANCE, 0.0, &sample);
    assert_eq!(result, Err(RecordError::TooManyParts));
    recorder.push(0.0, Default::default()).unwrap();
    assert!(recorder.finish("", "").unwrap().moving_parts().is_none());
}

#[test]
fn parts_that_fill_up_stop_and_leave_a_readable_file_with_the_whole_route() {
    let figure = Figure::new(MAX_PARTS - 2, 1);
    let ticks = Figure::ticks(17, |time| {
        let mut sample = figure.posed(0.0);
        let blink = |look: &mut motionkit_core::ghost::parts::Appearance| {
            look.hidden = (time * 60.0).round() % 2.0 == 0.0
        };
        sample.appearances.iter_mut().for_each(blink);
        sample
    });
    let (mut recorder, mut last) = (figure.recorder(&ticks[0], TOLERANCE), Ok(()));
    for tick in &ticks[1..] {
        last = recorder.push_parts(tick.time, &tick.sample);
        recorder.push(tick.time, tick.root).unwrap();
    }
    assert_eq!(last, Err(RecordError::PartsFull));
    let bytes = recorder.finish("", "").unwrap().to_bytes();
    let ghost = motionkit_core::ghost::Ghost::from_bytes(&bytes).unwrap();
    assert_eq!(ghost.duration(), 17.0);
}

#[test]
fn parts_are_found_again_by_name_in_a_changed_model() {
    let model = |parts: &[(&str, usize)]| -> Vec<Part> {
        let part = |&(name, parent): &(&str, usize)| Part {
            name: name.into(),
            parent,
            numbers: Vec::new(),
        };
        parts.iter().map(part).collect()
    };
    let recorded = [
        ("", 0),
        ("Left", 0),
        ("Tyre", 1),
        ("Right", 0),
        ("Tyre", 3),
        ("Flag", 0),
    ];
    let changed = [("", 0), ("Right", 0), ("Tyre", 1), ("Mast", 0), ("Flag", 3)];
    assert_eq!(
        match_parts(&model(&recorded), &model(&changed)),
        [Some(0), None, None, Some(1), Some(2), Some(4)]
    );
}
