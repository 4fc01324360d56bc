//! Each mistake gets one message, and the camera carries on.

use super::{
    picture::boxed,
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::core::{algebra::Vector3, pool::Handle, variable::InheritableVariable};
use motionkit::{
    camera::{CameraBounds, OffsetFrame},
    CameraMovement,
};

/// The log is shared between tests, so each names its camera.
fn named(name: &str) -> Stage {
    let mut stage = Stage::new();
    stage.world.graph_mut()[stage.camera].set_name(name);
    stage
}

#[track_caller]
fn assert_one_warning(stage: &mut Stage, words: &[&str]) {
    let name = format!("{:?}", stage.world.graph()[stage.camera].name());
    let warnings = stage.world.log.warnings(&name);
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(
        words.iter().all(|word| warnings[0].contains(word)),
        "{warnings:?}"
    );
}

#[test]
fn a_bad_number_is_reported_once_replaced_and_kept() {
    type Field = fn(&mut CameraMovement) -> &mut InheritableVariable<f32>;
    let fields: [(&str, bool, Field); 26] = [
        ("lens.motion_effects", true, |it| {
            &mut it.lens.motion_effects
        }),
        ("lens.speed_fov", true, |it| &mut it.lens.speed_fov),
        ("lens.full_speed", false, |it| &mut it.lens.full_speed),
        ("group.margin", true, |it| &mut it.group.margin),
        ("group.min_zoom", false, |it| &mut it.group.min_zoom),
        ("group.max_zoom", false, |it| &mut it.group.max_zoom),
        ("smooth", false, |it| &mut it.smooth),
        ("follow.max_lag", true, |it| &mut it.follow.max_lag),
        ("follow.cut_distance", true, |it| {
            &mut it.follow.cut_distance
        }),
        ("aim.look_ahead", true, |it| &mut it.aim.look_ahead),
        ("aim.rate", true, |it| &mut it.aim.rate),
        ("obstacles.max_climb", true, |it| {
            &mut it.obstacles.max_climb
        }),
        ("obstacles.min_distance", true, |it| {
            &mut it.obstacles.min_distance
        }),
        ("obstacles.radius", false, |it| &mut it.obstacles.radius),
        ("obstacles.anticipation", true, |it| {
            &mut it.obstacles.anticipation
        }),
        ("obstacles.hold", true, |it| &mut it.obstacles.hold),
        ("obstacles.return_rate", false, |it| {
            &mut it.obstacles.return_rate
        }),
        ("obstacles.max_swing", true, |it| {
            &mut it.obstacles.max_swing
        }),
        ("obstacles.thin_size", true, |it| {
            &mut it.obstacles.thin_size
        }),
        ("orbit.mouse_speed", true, |it| &mut it.orbit.mouse_speed),
        ("orbit.key_speed", true, |it| &mut it.orbit.key_speed),
        ("orbit.min_pitch", true, |it| &mut it.orbit.min_pitch),
        ("orbit.max_pitch", true, |it| &mut it.orbit.max_pitch),
        ("orbit.min_zoom", false, |it| &mut it.orbit.min_zoom),
        ("orbit.max_zoom", false, |it| &mut it.orbit.max_zoom),
        ("orbit.return_after", true, |it| &mut it.orbit.return_after),
    ];
    let play = |stage: &mut Stage| {
        stage.wall(3.0, 3.5);
        stage.walk(vec3(3.0, 0.0, -1.0), 0.5, Stage::assert_outside);
        stage.eye()
    };
    let usual = play(&mut Stage::new());
    for (name, zero_is_fine, field) in fields {
        for value in [0.0, -100.0, f32::NAN, f32::INFINITY] {
            let mut stage = named(&format!("{name} at {value}"));
            *field(stage.script()) = value.into();
            let eye = play(&mut stage);
            if value == 0.0 && zero_is_fine {
                let script = stage.world.script::<CameraMovement>(stage.camera);
                assert_eq!(script.problems(stage.world.graph(), stage.camera), []);
                continue;
            }
            assert_eq!(eye, usual, "{name}");
            assert_one_warning(&mut stage, &[&format!("`{name}` is {value}"), "Set it"]);
            assert_eq!(field(stage.script()).to_bits(), value.to_bits());
        }
    }
}

#[test]
fn the_other_bad_values_are_reported_too() {
    type Spoil = fn(&mut CameraMovement);
    let cases: [(&str, Spoil); 8] = [
        ("follow.dead_zone", |it| it.follow.dead_zone.x = -1.0),
        ("follow.axis_rates", |it| it.follow.axis_rates.z = f32::NAN),
        ("group.others", |it| it.group.others.push(Handle::NONE)),
        ("bounds.node", |it| {
            *it.bounds = CameraBounds::Node(Default::default())
        }),
        ("bounds", |it| {
            *it.bounds = boxed(vec3(f32::NAN, 0.0, 0.0), START)
        }),
        ("obstacles.places", |it| it.obstacles.places = 0.into()),
        ("aim.look_offset", |it| {
            it.aim.look_offset = vec3(0.0, f32::NAN, 0.0).into()
        }),
        ("follow.frame.turn_rate", |it| {
            let mut heading = motionkit::camera::HeadingFrame::default();
            heading.turn_rate = f32::NAN;
            it.follow.frame = OffsetFrame::Heading(heading).into();
        }),
    ];
    for (field, spoil) in cases {
        let mut stage = named(&format!("Spoilt {field}"));
        stage.world.run(0.1);
        spoil(stage.script());
        stage.world.run(0.5);
        assert_near(stage.offset(), home(), 1e-3);
        assert_one_warning(&mut stage, &[field]);
    }
}

#[test]
fn with_no_tagged_node_it_waits_for_one() {
    let mut stage = named("Untagged");
    stage.script().target = Handle::NONE.into();
    let script = stage.world.script::<CameraMovement>(stage.camera);
    let problems = script.problems(stage.world.graph(), stage.camera);
    stage.world.run(0.5);
    assert_one_warning(
        &mut stage,
        &["target_tag", "Player", &problems[0].to_string()],
    );
    stage.world.graph_mut()[stage.target].set_tag("Player".into());
    stage.walk(vec3(1.0, 0.0, 0.0), 1.0, |_| ());
    assert!(stage.eye().x > 0.4);
}

#[test]
fn with_two_tagged_nodes_it_follows_the_first() {
    let mut stage = named("Twice tagged");
    stage.script().target = Handle::NONE.into();
    stage.world.graph_mut()[stage.target].set_tag("Player".into());
    stage
        .world
        .add_pivot(at("Twin", vec3(9.0, 1.0, 0.0)).with_tag("Player".into()));
    stage.world.run(0.5);
    assert_one_warning(&mut stage, &["2 nodes", "\"Target\""]);
    assert_near(stage.on_screen(), Vector3::zeros(), 1e-4);
}

#[test]
fn it_stands_still_when_its_target_is_deleted_and_takes_up_a_new_one() {
    for by_tag in [false, true] {
        let mut stage = named(&format!("Bereft {by_tag}"));
        if by_tag {
            stage.script().target = Handle::NONE.into();
            stage.world.graph_mut()[stage.target].set_tag("Player".into());
        }
        stage.walk(vec3(4.0, 0.0, 0.0), 1.0, |_| ());
        let last = stage.eye();
        stage.remove(stage.target);
        stage.world.run(0.5);
        assert_eq!(stage.eye(), last);

        let respawned = at("Respawned", vec3(-3.0, 1.0, 2.0)).with_tag("Player".into());
        stage.target = stage.world.add_pivot(respawned);
        if !by_tag {
            stage.script().target = stage.target.into();
        }
        stage.world.step(TICK);
        assert_near(stage.offset(), home(), 1e-3);
        assert_one_warning(&mut stage, &["stands still"]);
    }
}

#[test]
fn it_will_not_follow_itself_or_a_position_that_is_not_a_number() {
    let mut stage = named("Narcissus");
    stage.script().target = stage.camera.into();
    stage.world.run(0.2);
    assert_one_warning(&mut stage, &["the camera itself"]);

    let mut stage = named("Lost");
    stage.world.run(0.2);
    stage.put_target(vec3(f32::NAN, 0.0, 0.0));
    stage.world.run(0.2);
    assert_near(stage.eye(), START + home(), 1e-3);
    assert_one_warning(&mut stage, &["not a usable number"]);
}

#[test]
fn a_camera_placed_on_its_target_steps_back() {
    let mut stage = named("On top");
    stage.world.graph_mut()[stage.camera].set_position(START);
    stage.world.run(0.2);
    assert_near(stage.offset(), home(), 1e-3);
    assert_one_warning(&mut stage, &["same place"]);
}

#[test]
fn ticks_of_no_length_and_of_great_length_are_survived() {
    let mut stage = Stage::new();
    stage.wall(3.0, 3.5);
    for seconds in [TICK, 0.0, TICK, 0.0, 0.0, 2.0, 1e-7, TICK, 5.0, TICK] {
        stage.step(vec3(2.0, 0.0, 0.0), seconds);
        stage.assert_sound();
        let (miss, distance) = (stage.on_screen().norm(), stage.distance());
        assert!(
            miss < 0.3 && distance > 5.9,
            "{miss} {distance} after {seconds} s"
        );
    }
}
