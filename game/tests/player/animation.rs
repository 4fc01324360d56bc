//! Which clip plays when, and the fades between them.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{
        algebra::Vector3,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{
        animation::{
            absm::prelude::{
                AnimationBlendingStateMachine, AnimationBlendingStateMachineBuilder, Parameter,
            },
            prelude::*,
        },
        dim2::rectangle::RectangleBuilder,
        node::Node,
    },
};

const CLIPS: [&str; 6] = [
    "Idle",
    "Walking",
    "Running",
    "Jump_Start",
    "Falling",
    "Jump_Land",
];

/// Clip number N lasts 0.4 s, in which it takes `target` from x = N to N + 0.4.
fn add_clips(game: &mut Game, target: Handle<Node>, names: &[&str]) -> Handle<Node> {
    let mut clips = AnimationContainer::new();
    for (number, name) in names.iter().enumerate() {
        let key = |time: f32| CurveKey::new(time, number as f32 + time, CurveKeyKind::Linear);
        let mut track = Track::new_position();
        track.data_container_mut().curves_mut()[0] = Curve::from(vec![key(0.0), key(0.4)]);
        let mut clip = Animation::default();
        clip.set_name(name);
        clip.add_track_with_binding(TrackBinding::new(target), track);
        clip.set_time_slice(0.0..0.4);
        clip.set_loop(true);
        let _ = clips.add(clip);
    }
    let graph = game.world.graph_mut();
    let node = AnimationPlayerBuilder::new(at("Clips", Vector3::zeros()))
        .with_animations(clips)
        .build(graph);
    graph.link_nodes(node, game.player);
    graph.link_nodes(target, game.player);
    node.to_base()
}

fn with_limb(names: &[&str]) -> (Game, Handle<Node>, Handle<Node>) {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    let limb = game.world.add_pivot(at("Limb", Vector3::zeros()));
    let clips = add_clips(&mut game, limb, names);
    game.world.run(0.3);
    (game, limb, clips)
}

fn limb_place(game: &Game, limb: Handle<Node>) -> f32 {
    game.world.graph()[limb].local_transform().position().x
}

#[test]
fn a_sprite_goes_through_every_state_and_holds_the_last_frame_of_a_jump() {
    let mut game = Game::on_floor(Kind::FlatCapsule, 60.0);
    let sprite =
        RectangleBuilder::new(at("Sprite", Vector3::zeros())).build(game.world.graph_mut());
    game.world.graph_mut().link_nodes(sprite, game.player);
    game.set(|player| {
        let it = &mut player.sprites;
        let sheets = [
            &mut it.idle,
            &mut it.walk,
            &mut it.run,
            &mut it.jump,
            &mut it.fall,
            &mut it.land,
        ];
        for (row, sheet) in (0..).zip(sheets) {
            sheet.frames_mut().set_size([2, 8].into());
            sheet.add_frame([0, row].into());
            sheet.add_frame([1, row].into());
        }
    });
    game.world.run(0.3);
    let mut shown: Vec<(&str, f32)> = Vec::new();
    let mut watch = |game: &mut Game, seconds: f32| {
        game.world.run_watching(seconds, |world| {
            let frame = world.graph()[sprite].uv_rect().position;
            shown.push((CLIPS[(frame.y * 8.0) as usize], frame.x * 2.0));
        });
    };
    game.jump();
    watch(&mut game, 2.0);
    game.steer(0.3);
    watch(&mut game, 0.5);
    game.steer(1.0);
    watch(&mut game, 0.5);
    shown.dedup();
    let frames_of = |name: &str| shown.iter().filter(|it| it.0 == name).count();
    assert!(
        frames_of("Jump_Start") == 2 && frames_of("Falling") > 2,
        "{shown:?}"
    );
    let mut states: Vec<&str> = shown.iter().map(|it| it.0).collect();
    states.dedup();
    assert_eq!(states, [0, 3, 4, 5, 0, 1, 2].map(|it| CLIPS[it]));
}

#[test]
fn clips_fade_into_each_other_and_a_jump_plays_once() {
    let (mut game, limb, _) = with_limb(&["Idle", "Run", "Jump"]);
    game.jump();
    let mut last = limb_place(&game, limb);
    for tick in 0..70 {
        game.world.step(TICK);
        let place = limb_place(&game, limb);
        assert!((place - last).abs() < 0.35, "{tick}: {last} to {place}");
        assert!(
            !(38..58).contains(&tick) || (place - 2.4).abs() < 0.01,
            "{tick}: {place}"
        );
        last = place;
    }
}

#[test]
fn a_run_is_played_as_fast_as_the_ground_goes_by() {
    for (steering, wall, rate) in [(1.0, 50.0, 1.0), (0.6, 50.0, 0.6), (1.0, 0.5, 0.0)] {
        let (mut game, limb, _) = with_limb(&["Idle", "Run"]);
        game.add_ground(wall, 60.0, 3.0);
        game.steer(steering);
        game.world.run(0.7);
        let before = limb_place(&game, limb);
        game.world.run(0.1);
        let played = (limb_place(&game, limb) - before).rem_euclid(0.4) / 0.1;
        let is_running = before >= 1.0;
        assert_eq!(is_running, rate > 0.0, "{steering} {wall}");
        assert!(
            !is_running || (played - rate).abs() < 0.01,
            "{steering} {played}"
        );
    }
}

#[test]
fn clips_are_given_back_when_their_names_are_emptied() {
    let (mut game, limb, clips) = with_limb(&["Idle", "Walk"]);
    game.set(|player| {
        player.clips.idle.clear();
        player.clips.run.clear();
        player.clips.jump.clear();
    });
    let player = game.world.graph_mut()[clips].cast_mut::<AnimationPlayer>();
    for clip in player.unwrap().animations_mut().iter_mut() {
        clip.set_enabled(true);
    }
    game.world.run(0.1);
    assert!(limb_place(&game, limb) >= 1.0);
}

#[test]
fn a_state_machine_is_given_the_speed_and_whether_it_stands() {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    let graph = game.world.graph_mut();
    let machine =
        AnimationBlendingStateMachineBuilder::new(at("States", Vector3::zeros())).build(graph);
    graph.link_nodes(machine, game.player);
    let read = |game: &Game| {
        let machine: &AnimationBlendingStateMachine = &game.world.graph()[machine];
        ["speed", "moving", "grounded"].map(|name| match machine.machine().parameters().get(name) {
            Some(Parameter::Weight(speed)) => speed.round(),
            Some(Parameter::Rule(true)) => 1.0,
            Some(Parameter::Rule(false)) => 0.0,
            other => panic!("{name} is {other:?}"),
        })
    };
    game.steer(1.0);
    game.world.run(0.5);
    assert_eq!(read(&game), [5.0, 1.0, 1.0]);
    game.steer(0.0);
    game.jump();
    game.world.run(0.5);
    assert_eq!(read(&game), [0.0, 0.0, 0.0]);
}

#[test]
fn a_model_plays_its_fall_and_land_clips() {
    let (mut game, _, clips) = with_limb(&CLIPS);
    let mut played: Vec<String> = Vec::new();
    game.jump();
    game.world.run_watching(2.0, |world| {
        let player = world.graph()[clips].cast::<AnimationPlayer>().unwrap();
        let enabled = player.animations().iter().filter(|clip| clip.is_enabled());
        played.extend(enabled.map(|clip| clip.name().to_owned()));
    });
    played.dedup();
    assert_eq!(played, [0, 3, 4, 5, 0].map(|it| CLIPS[it]));
}
