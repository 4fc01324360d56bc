//! A saved best belongs to the level that it was driven on, through small edits, and to no other.

use super::{
    plane::*,
    race::{circuit, drive, wait_for_go},
    rig::*,
    support::{at, vec3, World, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{dim2, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GateKind, Ghost, GhostCommand::*, GhostEvent, GhostFile},
    GhostMove, RaceGate,
};
use std::{fs, path::Path};
use tempfile::tempdir;

/// A static box: its centre and its size, each as metres aside and ahead.
pub type Block = [f32; 4];

/// Across the course, so that the way is round its end.
const LONG_WALL: Block = [0.0, 16.0, 24.0, 1.0];
const DETOUR: [(f32, f32); 4] = [(0.0, 3.0), (14.0, 10.0), (14.0, 22.0), (0.0, 29.0)];
/// On both sides of the course.
const LANE: [Block; 2] = [[-6.0, 16.0, 1.0, 40.0], [6.0, 16.0, 1.0, 40.0]];

pub fn add_block(world: &mut World, plane: Plane, block: Block) -> Handle<Node> {
    let [aside, ahead, width, length] = block;
    let base = at("Block", plane.point(aside, ahead));
    if plane == Plane::Ground {
        return world.add_box(base, RigidBodyType::Static, vec3(width, 3.0, length));
    }
    let shape = dim2::collider::ColliderShape::cuboid(length / 2.0, width / 2.0);
    let collider = dim2::collider::ColliderBuilder::new(at("Shape", Vector3::zeros()));
    let collider = collider.with_shape(shape).build(world.graph_mut());
    let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
    let body = body.with_body_type(RigidBodyType::Static);
    body.build(world.graph_mut()).to_base()
}

pub fn save_in(script: &mut GhostMove, folder: &Path) {
    *script.race.save_best = true;
    *script.race.save_folder = folder.to_str().unwrap().into();
}

/// A run of the game on a course from 1 m to 31 m, built by code.
struct Game {
    rig: Rig,
    plane: Plane,
    finish: Handle<Node>,
    blocks: Vec<Handle<Node>>,
}

impl Game {
    fn new(plane: Plane, folder: &Path, blocks: &[Block]) -> Self {
        Self::edited(plane, folder, blocks, |_| {})
    }

    fn edited(plane: Plane, folder: &Path, blocks: &[Block], edit: impl FnOnce(&mut Self)) -> Self {
        let mut rig = plane.rig("Matcher", |script| save_in(script, folder));
        if plane == Plane::Ground {
            let floor = at("Floor", vec3(0.0, -1.0, 0.0));
            rig.add_box(floor, RigidBodyType::Static, vec3(200.0, 1.0, 200.0));
        }
        plane.add_gate(&mut rig, GateKind::Start, 1.0);
        let finish = plane.add_gate(&mut rig, GateKind::Finish, 31.0);
        let blocks = blocks.iter().map(|&it| add_block(&mut rig, plane, it));
        let blocks = blocks.collect();
        let mut game = Self {
            rig,
            plane,
            finish,
            blocks,
        };
        edit(&mut game);
        game.rig.run(0.1);
        game
    }

    /// Through the finish by way of these points, and back to the start. Returns the lap's time.
    fn lap(&mut self, way: &[(f32, f32)], speed: f32) -> f64 {
        for &(aside, ahead) in way.iter().chain([&(0.0, 33.0)]) {
            self.rig.go(self.plane.point(aside, ahead), speed);
        }
        self.rig.teleport(Vector3::zeros());
        *lap_times(&self.rig.events.take()).last().expect("a lap")
    }

    fn move_finish(&mut self, aside: f32, ahead: f32) {
        self.rig.graph_mut()[self.finish].set_position(self.plane.point(aside, ahead));
    }

    fn best(&self) -> Option<f64> {
        self.rig.best_time()
    }
}

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn two_levels_with_the_same_gates_keep_their_own_bests() {
    let others: [&[Block]; 3] = [&[], &LANE, &[[-14.0, 16.0, 24.0, 1.0]]];
    for plane in PLANES {
        for other in others {
            let folder = tempdir().unwrap();
            let walled = || Game::new(plane, folder.path(), &[LONG_WALL]);
            let open = || Game::new(plane, folder.path(), other);
            let slow = walled().lap(&DETOUR, 4.6);
            assert_eq!(open().best(), None, "{plane:?}, {other:?}");
            open().lap(&[], 5.0);
            let fast = open().lap(&[], 10.0);
            assert_time(fast, 3.0);
            assert_eq!(walled().best(), Some(slow), "{plane:?}, {other:?}");
            assert_eq!(open().best(), Some(fast));
            assert_eq!(file_count(folder.path()), 2);

            open().rig.command(ClearBest);
            assert_eq!(open().best(), None);
            assert_eq!(walled().best(), Some(slow));
        }
    }
}

#[test]
fn walls_of_tiles_or_of_one_mesh_tell_levels_apart_too() {
    let folder = tempdir().unwrap();
    let tiles: Vec<Block> = (-12..=12).map(|it| [it as f32, 16.0, 1.0, 1.0]).collect();
    let slow = Game::new(Plane::Screen, folder.path(), &tiles).lap(&DETOUR, 10.0);
    assert_eq!(Game::new(Plane::Screen, folder.path(), &[]).best(), None);
    assert_eq!(
        Game::new(Plane::Screen, folder.path(), &[LONG_WALL]).best(),
        Some(slow)
    );

    let folder = tempdir().unwrap();
    let with_wall_at = |x: f32| {
        Game::edited(Plane::Ground, folder.path(), &[], |game| {
            let wall = [
                vec3(x, -9.0, -50.0),
                vec3(x, -9.0, 80.0),
                vec3(x, 30.0, 16.0),
            ];
            game.rig.add_triangles(&[wall]);
        })
    };
    let time = with_wall_at(4.0).lap(&[], 10.0);
    assert_eq!(with_wall_at(-4.0).best(), None);
    assert_eq!(with_wall_at(4.0).best(), Some(time));
}

#[test]
fn a_short_wall_across_the_route_of_a_best_makes_another_level() {
    for plane in PLANES {
        let folder = tempdir().unwrap();
        Game::new(plane, folder.path(), &[]).lap(&[], 10.0);
        assert_eq!(
            Game::new(plane, folder.path(), &[[0.0, 29.0, 4.0, 0.2]]).best(),
            None
        );
    }
}

#[test]
fn a_best_stands_through_small_edits_and_not_through_large_ones() {
    type Edit = fn(&mut Game);
    let edits: [(bool, Edit); 9] = [
        (true, |_| {}),
        (true, |game| {
            game.rig.script_mut::<RaceGate>(game.finish).size.x += 0.1
        }),
        (true, |game| game.move_finish(0.5, 31.5)),
        (true, |game| {
            _ = add_block(&mut game.rig, game.plane, [0.0, 12.0, 1.0, 1.0])
        }),
        (true, |game| {
            for ahead in 1..10 {
                let aside = if ahead % 2 == 0 { 3.0 } else { -2.0 };
                add_block(
                    &mut game.rig,
                    game.plane,
                    [aside, 3.5 * ahead as f32, 1.0, 1.0],
                );
            }
        }),
        (true, |game| {
            game.rig.graph_mut()[game.blocks[0]].set_position(game.plane.point(-6.5, 16.0));
        }),
        (false, |game| game.move_finish(0.0, 46.0)),
        (false, |game| game.move_finish(0.0, 16.0)),
        (false, |game| game.move_finish(15.0, 31.0)),
    ];
    for (plane, laps) in [(Plane::Ground, 0), (Plane::Screen, 0), (Plane::Ground, 1)] {
        let folder = tempdir().unwrap();
        let game = |edit: Edit| {
            Game::edited(plane, folder.path(), &LANE, |game| {
                *game.rig.settings().race.laps = laps;
                edit(game);
            })
        };
        let time = game(|_| {}).lap(&[], 10.0);
        for (index, (stands, edit)) in edits.into_iter().enumerate() {
            let game = game(edit);
            assert_eq!(
                game.best(),
                stands.then_some(time),
                "{plane:?}, edit {index}"
            );
            let has_race = game.rig.state().best_race().is_some();
            assert_eq!(has_race, stands && laps > 0, "edit {index}");
        }
    }
}

/// Earlier releases saved the ghost alone, under a hash of the gates.
#[test]
fn a_circuits_lap_and_race_with_no_sketch_stand_until_a_gate_moves_far() {
    for (plane, countdown) in PLANES.into_iter().zip([0.0, 0.5]) {
        let folder = tempdir().unwrap();
        let game = |is_saved: bool| {
            circuit(plane, "Veteran", |script| {
                save_in(script, folder.path());
                *script.race.save_best = is_saved;
                *script.race.laps = 2;
                *script.race.countdown = countdown;
            })
        };
        let bests = |rig: &Rig| [rig.state().best(), rig.state().best_race()].map(|it| it.cloned());
        let mut rig = game(false);
        wait_for_go(&mut rig);
        drive(&mut rig, plane, (0.0, 2.1), 1.0);
        let old = bests(&rig);
        for ghost in old.iter().map(|it| it.as_ref().unwrap()) {
            let name = format!("{}.ghost", ghost.track_id());
            fs::write(folder.path().join(name), ghost.to_bytes()).unwrap();
        }
        for (metres, stands) in [(0.0, true), (1.2, true), (40.0, false)] {
            for index in 0..2 {
                let mut rig = game(true);
                let gates = rig
                    .graph()
                    .linear_iter()
                    .filter(|node| node.name() == "Gate");
                let gate = gates.map(|node| node.handle()).nth(index).unwrap();
                let transform = rig.graph_mut()[gate].local_transform_mut();
                transform.offset(plane.point(metres, 0.0));
                rig.run(0.1);
                assert_eq!(bests(&rig), old.clone().map(|it| it.filter(|_| stands)));
            }
        }
    }
}

#[test]
fn a_faster_lap_on_an_edited_track_leaves_the_first_tracks_lap() {
    let folder = tempdir().unwrap();
    let game = |ahead: f32| {
        Game::edited(Plane::Ground, folder.path(), &[], |game| {
            game.move_finish(0.0, ahead)
        })
    };
    let first = game(29.5).lap(&[], 10.0);
    let second = game(31.0).lap(&[], 20.0);
    assert_eq!(game(29.5).best(), Some(second));
    assert_eq!(game(28.0).best(), Some(first));
}

#[test]
fn a_wall_that_opens_during_a_lap_is_no_other_level() {
    type Opening = fn(&mut Rig, Handle<Node>);
    let openings: [Opening; 2] = [
        |rig, door| _ = rig.graph_mut()[door].set_enabled(false),
        |rig, door| rig.graph_mut().remove_node(door),
    ];
    for (plane, open) in PLANES.into_iter().zip(openings) {
        let folder = tempdir().unwrap();
        let mut game = Game::new(plane, folder.path(), &[LONG_WALL]);
        game.lap(&DETOUR, 20.0);
        game.rig.go(plane.point(0.0, 5.0), 5.0);
        open(&mut game.rig, game.blocks[0]);
        let detour = game.best();
        game.lap(&[], 5.0);
        assert_eq!(game.best(), detour);
        let through_the_door = game.lap(&[], 30.0);
        drop(game);
        assert_eq!(
            Game::new(plane, folder.path(), &[LONG_WALL]).best(),
            Some(through_the_door)
        );
    }
}

#[test]
fn a_barrier_that_goes_as_a_race_begins_is_no_other_level() {
    let folder = tempdir().unwrap();
    let game = || {
        Game::edited(
            Plane::Ground,
            folder.path(),
            &[[0.0, 0.5, 24.0, 0.2]],
            |game| {
                *game.rig.settings().race.laps = 1;
                *game.rig.settings().race.countdown = 0.5;
            },
        )
    };
    let mut first = game();
    first.rig.run(0.6);
    first.rig.graph_mut()[first.blocks[0]].set_enabled(false);
    let time = first.lap(&[], 10.0);
    drop(first);
    let second = game();
    assert_eq!(second.best(), Some(time));
    assert!(second.rig.state().best_race().is_some());
}

#[test]
fn a_level_that_is_rebuilt_round_the_racer_has_its_own_best() {
    for is_saved in [true, false] {
        let folder = tempdir().unwrap();
        let mut game = Game::edited(Plane::Ground, folder.path(), &LANE, |game| {
            *game.rig.settings().race.save_best = is_saved;
        });
        let rebuild = |game: &mut Game, blocks: &[Block]| {
            for old in game.blocks.drain(..) {
                game.rig.graph_mut().remove_node(old);
            }
            for &block in blocks {
                game.blocks
                    .push(add_block(&mut game.rig, game.plane, block));
            }
            game.rig.run(0.1);
        };
        let fast = game.lap(&[], 10.0);
        rebuild(&mut game, &[LONG_WALL]);
        assert_eq!(game.best(), None);
        let slow = game.lap(&DETOUR, 10.0);
        assert_eq!(game.best(), Some(slow));
        rebuild(&mut game, &LANE);
        assert_eq!(game.best(), Some(fast));
    }
}

#[test]
fn a_lap_that_ends_as_the_origin_shifts_is_found_again() {
    let folder = tempdir().unwrap();
    let mut game = Game::new(Plane::Ground, folder.path(), &LANE);
    game.rig.go(vec3(0.0, 0.0, 30.9), 10.0);
    game.rig.put(vec3(0.0, 0.0, 31.07).into());
    let root = game.rig.graph().get_root();
    for node in game.rig.graph()[root].children().to_vec() {
        let transform = game.rig.graph_mut()[node].local_transform_mut();
        transform.offset(vec3(500.0, 0.0, 0.0));
    }
    game.rig.step(TICK);
    let time = game.best().unwrap();
    drop(game);
    assert_eq!(
        Game::new(Plane::Ground, folder.path(), &LANE).best(),
        Some(time)
    );
}

#[test]
fn a_best_is_cleared_by_a_command_in_the_first_tick() {
    let folder = tempdir().unwrap();
    Game::new(Plane::Ground, folder.path(), &LANE).lap(&[], 10.0);
    let mut game = Game::edited(Plane::Ground, folder.path(), &LANE, |game| {
        game.rig.queue(ClearBest)
    });
    assert_eq!(game.best(), None);
    game.lap(&[], 5.0);
    assert_time(game.best().unwrap(), 6.0);
}

#[test]
fn a_shipped_rival_still_runs_after_a_gate_is_nudged() {
    let folder = tempdir().unwrap();
    let mut game = Game::new(Plane::Ground, folder.path(), &[]);
    game.lap(&[], 10.0);
    let path = folder.path().join("rival.ghost");
    fs::write(&path, game.rig.state().best().unwrap().to_bytes()).unwrap();
    for (ahead, runs) in [(31.5, true), (46.0, false)] {
        let empty = tempdir().unwrap();
        let mut game = Game::edited(Plane::Ground, empty.path(), &[], |game| {
            game.move_finish(0.0, ahead);
            game.rig.settings().ghosts.files.push(GhostFile::new(&path));
        });
        game.rig.command(Play);
        let events = game.rig.events.take();
        assert_eq!(
            count!(events, GhostEvent::PlaybackStarted { .. }) == 1,
            runs
        );
    }
}

/// The lap of `frozen_level` as this release saved it. Its wall opened during the lap.
const FROZEN_LAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ghost/lap-with-sketch.ghost");

fn frozen_level(folder: &Path, lane: &[Block]) -> Game {
    Game::new(
        Plane::Ground,
        folder,
        &[&[[0.0, 16.0, 11.0, 1.0]], lane].concat(),
    )
}

#[test]
fn the_frozen_lap_belongs_to_its_level_and_to_no_other() {
    let folder = tempdir().unwrap();
    let bytes = fs::read(FROZEN_LAP).unwrap();
    let lap = Ghost::from_bytes(&bytes).unwrap();
    fs::write(
        folder.path().join(format!("{}.ghost", lap.track_id())),
        bytes,
    )
    .unwrap();
    assert_eq!(frozen_level(folder.path(), &LANE[..1]).best(), None);
    assert_eq!(frozen_level(folder.path(), &LANE[1..]).best(), None);

    // It is replaced only if every probe agrees, so this fails if the probes ever change.
    let mut game = frozen_level(folder.path(), &LANE);
    assert_eq!(game.rig.state().best(), Some(&lap));
    game.lap(&[], 20.0);
    drop(game);
    assert_eq!(file_count(folder.path()), 1);
}

#[test]
#[ignore = "writes the sample, once"]
fn freeze() {
    assert!(
        !Path::new(FROZEN_LAP).exists(),
        "a frozen lap is never written again"
    );
    let folder = tempdir().unwrap();
    let mut game = frozen_level(folder.path(), &LANE);
    game.rig.go(vec3(0.0, 0.0, 5.0), 10.0);
    game.rig.graph_mut()[game.blocks[0]].set_enabled(false);
    game.lap(&[], 10.0);
    drop(game);
    let saved = fs::read_dir(folder.path())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    fs::copy(saved.path(), FROZEN_LAP).unwrap();
}

#[test]
fn a_balls_best_is_not_a_walkers_and_stands_when_the_ball_is_resized() {
    use fyrox::scene::collider::ColliderShape;
    let folder = tempdir().unwrap();
    let game = |shape: ColliderShape| {
        let mut world = World::new();
        let mut script = script();
        save_in(&mut script, folder.path());
        let racer = at("Racer", Vector3::zeros()).with_script(script);
        let racer = world.add_body(racer, RigidBodyType::KinematicPositionBased, shape);
        let mut rig = Rig::around(world, racer);
        rig.add_sprint();
        rig.run(0.1);
        rig
    };
    let walker = || game(ColliderShape::capsule_y(0.4, 0.4));
    game(ColliderShape::ball(0.5)).sprint(15.0);
    assert_eq!(walker().best_time(), None);
    walker().sprint(30.0);
    assert_time(walker().best_time().unwrap(), 1.0);
    assert_time(game(ColliderShape::ball(0.7)).best_time().unwrap(), 2.0);
}
