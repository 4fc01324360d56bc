//! The pieces of a level: a player, a floor, a door, a lift, a kill zone and a plain trigger.

use super::{
    blocks::{to_world, Blocks, Offset, FLOOR, LIP, WHITE},
    ground::Ground,
};
use crate::player_model::SPRITE_DEPTH;
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        dim2,
        graph::Graph,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        mesh::surface::{CYLINDER, SPHERE},
        node::Node,
        rigidbody::RigidBodyType::{Dynamic, KinematicPositionBased, Static},
    },
};
use motionkit::{
    platform::{AtEnd, OnCrush, Start},
    trigger::{Action, Effect, When},
    MovingPlatform, PlayerController, Trigger,
};
use motionkit_core::Pose;

const GREEN: Color = Color::opaque(126, 190, 104);
const RED: Color = Color::opaque(232, 58, 72);
const AMBER: Color = Color::opaque(255, 190, 60);
const TEAL: Color = Color::opaque(48, 200, 190);
const BRICK: Color = Color::opaque(214, 116, 92);

/// Metres of floor behind a player that brings its own.
const RUN_UP: f32 = 4.0;
const LIFT_RISE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LevelObject {
    Character,
    Ball,
    Floor,
    Door,
    Lift,
    KillZone,
    Trigger,
}

/// The new nodes' roots, each with its world pose. The first is the piece itself.
pub(super) fn build(
    piece: LevelObject,
    graph: &mut Graph,
    ground: &Ground,
) -> Vec<(Handle<Node>, Pose)> {
    let is_2d = ground.is_2d;
    let spot = ground.spot;
    let blocks = &mut Blocks { graph, is_2d };
    let beside = |offset: Offset| Pose::from(spot + to_world(offset, is_2d));
    let mut parts = vec![match piece {
        LevelObject::Character => (character(blocks), beside([0.0, 0.8, 0.0])),
        LevelObject::Ball => (ball(blocks), beside([0.0, 0.5, 0.0])),
        LevelObject::Floor => {
            let centre = to_world([0.0, -FLOOR[1] / 2.0, FLOOR[2] / 2.0], is_2d);
            (floor(blocks), (ground.edge + centre).into())
        }
        LevelObject::Door => (door(blocks), beside([0.0, 0.0, 3.0])),
        LevelObject::Lift => (lift(blocks), beside([0.0, 0.0, 3.5])),
        LevelObject::KillZone => {
            let below = Vector3::new(spot.x, ground.lowest() - 8.0, spot.z);
            (kill_zone(blocks), below.into())
        }
        LevelObject::Trigger => {
            let base = blocks
                .at("Trigger", [0.0; 3])
                .with_script(Trigger::default());
            (blocks.pivot(base), beside([0.0, 1.0, 1.0]))
        }
    }];
    if matches!(piece, LevelObject::Character | LevelObject::Ball) && !ground.has_colliders {
        let centre = [0.0, -FLOOR[1] / 2.0, FLOOR[2] / 2.0 - RUN_UP];
        parts.push((floor(blocks), beside(centre)));
        if !is_2d && !ground.has_sun {
            let light =
                BaseLightBuilder::new(blocks.at("Sun", [0.0; 3])).with_scatter_enabled(false);
            let sun = DirectionalLightBuilder::new(light).build(blocks.graph);
            let slant = Pose::rotation(Vector3::new(-0.6, 0.0, -0.4));
            parts.push((sun.to_base(), beside([0.0, 10.0, 0.0]) * slant));
        }
    }
    parts
}

fn player(blocks: &Blocks, script: PlayerController) -> BaseBuilder {
    let base = blocks.at("Player", [0.0; 3]);
    base.with_tag("Player".into()).with_script(script)
}

fn character(blocks: &mut Blocks) -> Handle<Node> {
    let looks = if blocks.is_2d {
        vec![
            blocks.look([SPRITE_DEPTH, 0.0, 0.0], [1.0, 1.6, 0.8], RED),
            blocks.look([-0.2, 0.45, 0.2], [1.0, 0.2, 0.4], WHITE),
        ]
    } else {
        vec![
            blocks.mesh(&CYLINDER, [0.0, -0.4, 0.0], [0.4, 0.8, 0.4], RED),
            blocks.mesh(&SPHERE, [0.0, -0.4, 0.0], [0.4; 3], RED),
            blocks.mesh(&SPHERE, [0.0, 0.4, 0.0], [0.4; 3], RED),
            blocks.look([0.0, 0.45, 0.3], [0.5, 0.18, 0.25], WHITE),
        ]
    };
    let base = player(blocks, PlayerController::default());
    let base = looks.into_iter().fold(base, BaseBuilder::with_child);
    let planar = dim2::collider::ColliderShape::capsule_y(0.4, 0.4);
    blocks.body(base, Dynamic, (ColliderShape::capsule_y(0.4, 0.4), planar))
}

fn ball(blocks: &mut Blocks) -> Handle<Node> {
    let looks = if blocks.is_2d {
        [
            blocks.look([SPRITE_DEPTH, 0.0, 0.0], [1.0, 0.9, 0.45], RED),
            blocks.look([-0.2, 0.0, 0.0], [1.0, 0.45, 0.9], RED),
        ]
    } else {
        [
            blocks.mesh(&SPHERE, [0.0; 3], [0.5; 3], RED),
            blocks.mesh(&CYLINDER, [0.0, -0.07, 0.0], [0.505, 0.14, 0.505], WHITE),
        ]
    };
    let mut script = PlayerController::default();
    *script.acceleration = 16.0;
    let base = looks
        .into_iter()
        .fold(player(blocks, script), BaseBuilder::with_child);
    let planar = dim2::collider::ColliderShape::ball(0.5);
    blocks.body(base, Dynamic, (ColliderShape::ball(0.5), planar))
}

fn floor(blocks: &mut Blocks) -> Handle<Node> {
    blocks.solid(blocks.at("Floor", [0.0; 3]), Static, FLOOR, GREEN)
}

/// A platform that waits for a trigger, and backs off from whoever is under it.
fn rising(height: f32, speed: f32) -> MovingPlatform {
    let mut script = MovingPlatform::default();
    *script.speed = speed;
    *script.waypoints = vec![Vector3::zeros().into(), (Vector3::y() * height).into()];
    *script.timing.start = Start::OnMessage;
    *script.timing.at_end = AtEnd::Stop;
    *script.riders.on_crush = OnCrush::Reverse;
    script
}

fn go_to(waypoint: u32, platform: Handle<Node>) -> Action {
    Action::new(Effect::PlatformGoTo { waypoint }, platform)
}

/// A trigger whose box stands on a coloured patch of the floor at `place`.
fn plate(
    blocks: &mut Blocks,
    name: &str,
    [left, up, ahead]: Offset,
    [width, length]: [f32; 2],
    mut trigger: Trigger,
) -> Handle<Node> {
    *trigger.size = blocks.size([width, 2.0, length]);
    let depth = if blocks.is_2d { -0.05 } else { 0.0 };
    let look = blocks.look(
        [depth, -1.05 + LIP / 2.0, 0.0],
        [width, 0.1 + LIP, length],
        AMBER,
    );
    let base = blocks.at(name, [left, up + 1.0, ahead]).with_child(look);
    blocks.pivot(base.with_script(trigger))
}

/// The plate reaches to both sides, so that the door stays open until the player is through.
fn door(blocks: &mut Blocks) -> Handle<Node> {
    let panel = blocks
        .at("Door Panel", [0.0, 1.5, 0.0])
        .with_script(rising(3.0, 8.0));
    let panel = blocks.solid(panel, KinematicPositionBased, [FLOOR[0], 3.0, 0.4], BRICK);
    let on_release = vec![go_to(0, panel)];
    let mut held = Trigger::new(When::Held { on_release }, [go_to(1, panel)]);
    held.tag.clear();
    let plate = plate(blocks, "Pressure Plate", [0.0; 3], [3.0, 6.0], held);
    blocks.pivot(
        blocks
            .at("Door", [0.0; 3])
            .with_child(panel)
            .with_child(plate),
    )
}

/// A deck with a landing beyond it. A button at each end calls it, and its middle sends it off.
fn lift(blocks: &mut Blocks) -> Handle<Node> {
    let mut script = rising(LIFT_RISE, 2.5);
    *script.timing.ease = 0.3;
    let depth = if blocks.is_2d { -0.05 } else { 0.0 };
    let deck = blocks
        .at("Lift Deck", [depth, LIP - 0.2, 0.0])
        .with_script(script);
    let deck = blocks.solid(deck, KinematicPositionBased, [3.0, 0.4, 3.0], TEAL);
    let mut go = Trigger::new(When::BodyEnters, [Action::new(Effect::PlatformStart, deck)]);
    *go.size = blocks.size([2.0, 3.0, 1.4]);
    *go.delay = 0.7;
    let go = blocks.pivot(blocks.at("Lift Start", [0.0, 1.7, 0.0]).with_script(go));
    blocks.graph.link_nodes(go, deck);

    let landing = blocks.at("Landing", [0.0, LIFT_RISE / 2.0, 3.55]);
    let landing = blocks.solid(landing, Static, [4.0, LIFT_RISE, 4.0], GREEN);
    let call = |waypoint| Trigger::new(When::BodyEnters, [go_to(waypoint, deck)]);
    let below = plate(blocks, "Call Down", [0.0, 0.0, -3.0], [2.0, 1.0], call(0));
    let above = plate(
        blocks,
        "Call Up",
        [0.0, LIFT_RISE, 3.0],
        [2.0, 1.0],
        call(1),
    );
    let parts = [deck, landing, below, above].into_iter();
    blocks.pivot(parts.fold(blocks.at("Lift", [0.0; 3]), BaseBuilder::with_child))
}

fn kill_zone(blocks: &mut Blocks) -> Handle<Node> {
    let mut zone = Trigger::new(
        When::BodyEnters,
        [Action::new(Effect::Respawn, Handle::NONE)],
    );
    *zone.size = Vector3::new(1000.0, 4.0, 1000.0);
    zone.tag.clear();
    blocks.pivot(blocks.at("Kill Zone", [0.0; 3]).with_script(zone))
}
