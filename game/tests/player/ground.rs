//! What it stands on, and how it comes down there.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector2, uuid::Uuid},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        rigidbody::RigidBodyType,
        tilemap::{
            tileset::*, TileCollider, TileDefinitionHandle, TileGridMap, TileMapBuilder, Tiles,
        },
    },
};

#[test]
fn it_jumps_out_of_a_ditch_and_a_crack() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER.into_iter().chain([Kind::Ball]) {
        for rate in RATES {
            for crack in [None, Some(0.7), Some(0.79)] {
                let mut game = Game::bare(kind, vec3(0.05, 1.0, 0.0));
                if let Some(width) = crack {
                    game.add_wall([-10.0, -3.0], [-width / 2.0, 0.0]);
                    game.add_wall([width / 2.0, -3.0], [10.0, 0.0]);
                } else {
                    game.add_slope(0.0, 55.0);
                    game.add_slope(0.0, -55.0);
                }
                game.run_at(rate, 1.2);
                let rest = game.feet().y;
                game.jump();
                let (_, highest) = game.run_at(rate, 0.6);
                checks.within((kind, rate, crack), highest - rest, 1.1..1.25);
            }
        }
    }
}

#[test]
fn no_jumping_climbs_a_slope_that_is_too_steep() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER.into_iter().chain([Kind::Ball]) {
        for degrees in [52.0, 70.0] {
            let mut game = Game::on_floor(kind, 60.0);
            game.add_slope(0.7, degrees);
            game.steer(1.0);
            let mut highest = 0.0_f32;
            for _ in 0..240 {
                game.jump();
                highest = highest.max(game.run_at(60.0, TICK).1);
            }
            // A ball also turns its 5 m/s into 1.3 m of height.
            let most = if kind == Kind::Ball { 2.5 } else { 1.8 };
            checks.within((kind, degrees), highest, ..most);
        }
    }
}

#[test]
fn it_stays_where_it_stops_past_a_ledge_or_on_stairs() {
    let mut checks = Checks::default();
    for kind in CHARACTERS {
        for stairs in [0, 4] {
            let mut game = Game::bare(kind, vec3(0.17, 0.0, 0.0));
            game.add_ground(-4.0, 0.0, 0.0);
            for step in (0..stairs).flat_map(|it| [it + 1, -it - 1]) {
                game.add_ground(-4.0, 0.28 * step as f32, -0.18 * step as f32);
            }
            game.place(vec3(0.17, if stairs > 0 { 0.3 } else { 0.0 }, 0.0));
            game.world.run(0.6);
            let rest = game.feet();
            game.world.run(10.0);
            checks.within(
                (kind, stairs, "creep"),
                (game.feet() - rest).norm(),
                ..0.002,
            );
            checks.within((kind, stairs, "height"), rest.y, -0.05..0.3);
        }
    }
}

/// A floor at y = 0, and a wall from x = 5.
fn add_tile_map(world: &mut World) {
    let layer = Uuid::from_u128(1);
    let mut tile = TileDefinition::default();
    tile.data.colliders.insert(layer, TileCollider::Rectangle);
    let mut page = TileGridMap::default();
    page.insert(Vector2::new(0, 0), tile);
    let mut set = TileSet::default();
    set.colliders.push(TileSetColliderLayer {
        uuid: layer,
        name: "Solid".into(),
        color: Default::default(),
    });
    let page = TileSetPage {
        icon: Default::default(),
        source: TileSetPageSource::Freeform(page),
    };
    set.insert_page(Vector2::new(0, 0), page);
    let mut tiles = Tiles::default();
    let floor = (-8..8).map(|x| Vector2::new(x, -1));
    for cell in floor.chain((0..4).map(|y| Vector2::new(-6, y))) {
        tiles.insert(cell, TileDefinitionHandle::new(0, 0, 0, 0));
    }
    let graph = world.graph_mut();
    let map = TileMapBuilder::new(BaseBuilder::new())
        .with_tile_set(TileSetResource::new_embedded(set))
        .with_tiles(&tiles)
        .build(graph);
    let shape = dim2::collider::ColliderShape::TileMap(dim2::collider::TileMapShape {
        tile_map: dim2::collider::GeometrySource(map.to_base()),
        layer_name: "Solid".into(),
    });
    let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .build(graph);
    let _ = dim2::rigidbody::RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
}

#[test]
fn it_stands_runs_and_lands_on_the_engines_tile_map() {
    let mut checks = Checks::default();
    for kind in [Kind::FlatCapsule, Kind::FlatBox, Kind::FlatBall] {
        for start in [0.0, 0.3, 0.5, 0.8] {
            let mut game = Game::bare(kind, vec3(start, 2.0, 0.0));
            add_tile_map(&mut game.world);
            checks.within(
                (kind, start, "stands"),
                game.run_at(60.0, 2.0).0,
                -0.02..0.01,
            );
            game.steer(1.0);
            checks.within((kind, start, "runs"), game.run_at(60.0, 1.3).0, -0.02..0.01);
            checks.within((kind, start, "wall"), game.feet().x, 4.45..4.62);
        }
    }
}

#[test]
fn its_feet_do_not_sink_on_landing_under_strong_gravity() {
    let mut checks = Checks::default();
    for kind in EVERY_CHARACTER.into_iter().chain([Kind::Ball]) {
        for rate in RATES {
            let mut game = Game::on_floor(kind, 60.0);
            game.set_gravity_scale(3.0);
            let mut lowest = 0.0_f32;
            for height in [1.2, 3.0, 3.3, 7.0] {
                game.place(vec3(0.0, height, 0.0));
                lowest = lowest.min(game.run_at(rate, 0.85).0);
            }
            checks.within((kind, rate), lowest, -0.03..);
        }
    }
}

#[test]
fn a_long_fall_has_a_top_speed_and_ends_on_a_mesh_floor() {
    let mut checks = Checks::default();
    for kind in [Kind::Ball, Kind::Capsule] {
        let mut game = Game::bare(kind, vec3(0.0, 0.0, 0.0));
        let corners = [[-9.0, -9.0], [-9.0, 9.0], [9.0, 9.0], [9.0, -9.0]];
        let [a, b, c, d] = corners.map(|[x, z]| vec3(x, 0.0, z));
        game.world.add_triangles(&[[a, b, c], [a, c, d]]);
        let mut lowest = 0.0_f32;
        for drop in 0..20 {
            game.place(vec3(1.0, 60.0 + 0.031 * drop as f32, 0.0));
            game.run_at(60.0, 3.3);
            let speed = -velocity_of(game.world.graph(), game.player).y;
            assert!((29.5..30.5).contains(&speed), "{kind:?} {speed}");
            lowest = lowest.min(game.run_at(60.0, 0.5).0);
        }
        checks.within(kind, lowest, -0.1..0.01);
    }
}

#[test]
fn it_can_jump_when_it_hangs_by_a_second_collider() {
    let mut game = Game::bare(Kind::Capsule, vec3(0.0, 0.0, 0.0));
    let arms = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(1.0, 0.1, 0.1))
        .build(game.world.graph_mut());
    game.world.graph_mut().link_nodes(arms, game.player);
    game.add_wall([-5.0, -3.0], [-0.6, 0.5]);
    game.add_wall([0.6, -3.0], [5.0, 0.5]);
    game.world.run(1.0);
    game.jump();
    let highest = game.highest(&[TICK]);
    assert!((highest - 1.0).abs() < 0.05, "{highest}");
}
