//! Facing, and clips.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationContainer, AnimationPlayer, AnimationPlayerBuilder},
        dim2::rectangle::RectangleBuilder,
    },
};
use motionkit::{player::PlayerCommand, ClockCommand};

#[test]
fn a_character_faces_every_way_that_it_goes_and_stays_upright() {
    let mut game = Game::on_floor(Kind::Capsule, 60.0);
    for degrees in [180, 0, 90, -90, 180]
        .into_iter()
        .chain((0..4000).step_by(97))
    {
        let (x, z) = (degrees as f32).to_radians().sin_cos();
        game.world
            .send(game.player, PlayerCommand::Steer(vec3(x, 0.0, z)));
        game.world.run(0.3);
        let rotation = game.world.pose(game.player).rotation;
        let errors = [
            rotation * Vector3::z() - vec3(x, 0.0, z),
            rotation * Vector3::y() - Vector3::y(),
        ];
        assert!(
            errors.iter().all(|it| it.norm() < 0.02),
            "{degrees} {errors:?}"
        );
    }
}

#[test]
fn a_sprite_is_mirrored_to_go_left_and_a_saved_game_knows_that() {
    let mut game = Game::on_floor(Kind::FlatCapsule, 60.0);
    let eye = RectangleBuilder::new(at("Eye", vec3(-0.2, 0.5, 0.0))).build(game.world.graph_mut());
    game.world.graph_mut().link_nodes(eye, game.player);
    let after_going = |game: &mut Game, way| {
        game.steer(way);
        game.world.run(0.2);
        let local = game.world.graph()[eye].local_transform();
        (local.position().x, local.scale().x)
    };
    assert_eq!(after_going(&mut game, -1.0), (-0.2, 1.0));
    assert_eq!(after_going(&mut game, 1.0), (0.2, -1.0));
    assert_eq!(after_going(&mut game, 0.0), (0.2, -1.0));
    game.world.save("data/player_mirrored.rgs");
    game.world = World::load("data/player_mirrored.rgs");
    assert_eq!(after_going(&mut game, 1.0), (0.2, -1.0));
    assert_eq!(after_going(&mut game, -1.0), (-0.2, 1.0));
}

#[test]
fn one_clip_plays_at_a_time_by_part_of_its_name() {
    for (names, wanted) in [
        (
            &[
                "2H_Melee_Idle",
                "Idle",
                "Jump_Full_Long",
                "Jump_Idle",
                "Running_A",
                "Walking_A",
            ][..],
            ["Idle", "Running_A", "Jump_Idle"],
        ),
        (&["die", "idle", "walk"], ["idle", "walk", "idle"]),
    ] {
        let mut game = Game::bare(Kind::Capsule, Vector3::zeros());
        game.add_ground(-60.0, 60.0, 0.0);
        let mut clips = AnimationContainer::new();
        for name in names {
            let mut clip = Animation::default();
            clip.set_name(name);
            clips.add(clip);
        }
        let node = AnimationPlayerBuilder::new(at("Clips", Vector3::zeros()))
            .with_animations(clips)
            .build(game.world.graph_mut());
        game.world.graph_mut().link_nodes(node, game.player);
        let playing = |game: &mut Game| -> Vec<String> {
            game.world.run(0.2);
            let clips = game.world.graph()[node]
                .cast::<AnimationPlayer>()
                .unwrap()
                .animations();
            let enabled = clips.iter().filter(|clip| clip.is_enabled());
            enabled.map(|clip| clip.name().to_owned()).collect()
        };
        assert_eq!(playing(&mut game), [wanted[0]]);
        game.steer(1.0);
        assert_eq!(playing(&mut game), [wanted[1]]);
        game.jump();
        assert_eq!(playing(&mut game), [wanted[2]]);
        game.world.sender().send_global(ClockCommand::Pause);
        assert_eq!(playing(&mut game), [""; 0]);

        game.set(|player| *player.clips.run = "sprint".into());
        let script = game
            .world
            .script::<motionkit::PlayerController>(game.player);
        let problems = script.problems(game.world.graph(), game.player);
        assert_eq!(
            problems.iter().map(|it| it.field).collect::<Vec<_>>(),
            ["clips.run"]
        );
    }
}
