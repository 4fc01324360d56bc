//! Levels that are one triangle mesh.

use super::{
    benchmark::{
        course::{Block, Course, Triangle},
        goals, meshes,
        play::{build, play, Contender},
        score::{Judge, Measure, Score},
    },
    stage::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, node::Node},
};
use motionkit::CameraMovement;

/// The courses must be of one kind. Returns CameraMovement's score.
fn assert_meets_its_goals(courses: &[&Course]) -> Score {
    let [mut ours, mut arm]: [Score; 2] = Default::default();
    for course in courses {
        let (mut world, judge) = (build(&course.scenery), Judge::new(course));
        for (contender, score) in [
            (Contender::CameraMovement, &mut ours),
            (Contender::SpringArm, &mut arm),
        ] {
            let frames = play(&mut world, course, contender);
            score.add(&judge.score(world.graph(), &frames));
        }
    }
    let goals = goals::of_view(courses[0].kind, &ours, &arm);
    assert!(goals.iter().all(|goal| goal.is_met()), "{goals:#?}");
    ours
}

#[test]
fn it_beats_a_spring_arm_indoors() {
    let houses = [1, 2].map(|seed| meshes::house(seed, 60.0));
    // The most bobs and degrees of tilt a minute, and percent High: in `Heading`, then in `World`.
    let bounds = [[21.0, 700.0, 7.0], [32.0, 1000.0, 25.0]];
    for (frame, most) in bounds.into_iter().enumerate() {
        let score = assert_meets_its_goals(&houses.each_ref().map(|courses| &courses[frame]));
        let found = [
            score.rate(Measure::Bobs),
            score.tilt_degrees_a_minute(),
            score.rate(Measure::High),
        ];
        let is_calm = found.iter().zip(most).all(|(it, most)| *it < most);
        assert!(is_calm, "{found:?}");
    }
}

#[test]
fn it_stays_level_behind_a_kart() {
    assert_meets_its_goals(&[&meshes::track(1, 60.0)[0]]);
}

fn triangles(blocks: impl IntoIterator<Item = (Vector3<f32>, Vector3<f32>)>) -> Vec<Triangle> {
    let block = |(foot, size)| Block::new(foot, 0.0, size).triangles();
    blocks.into_iter().flat_map(block).collect()
}

/// A level whose one wall is 3 m behind the start. Returns its collider and its mesh.
fn add_wall(stage: &mut Stage) -> [Handle<Node>; 2] {
    let wall = triangles([(vec3(0.0, 0.0, -3.15), vec3(8.0, 3.5, 0.3))]);
    let body = stage.world.add_triangles(&wall);
    [0, 1].map(|child| stage.world.graph()[body].children()[child])
}

#[test]
fn poles_inside_a_mesh_do_not_move_it() {
    for (thin_size, is_moved) in [(0.3, false), (0.0, true)] {
        let mut stage = Stage::new();
        stage.script().obstacles.thin_size = thin_size.into();
        let pole = |index| (vec3(2.0 * index as f32, 0.0, -3.0), vec3(0.2, 3.0, 0.2));
        let ground = (vec3(0.0, -1.0, 0.0), vec3(200.0, 1.0, 200.0));
        stage
            .world
            .add_triangles(&triangles((1..20).map(pole).chain([ground])));
        let highest = most(stage.walk(vec3(5.0, 0.0, 0.0), 6.0, Stage::pitch));
        assert_eq!(highest > 20.01, is_moved, "{highest}");
    }
}

#[test]
fn a_mesh_is_seen_on_the_first_tick_and_by_the_preview() {
    let mut stage = Stage::new();
    add_wall(&mut stage);
    let script = stage.script().clone();
    let chosen = script
        .preview(stage.world.graph(), stage.camera)
        .unwrap()
        .arc
        .chosen;
    stage.world.step(TICK);
    assert!(stage.pitch() > 38.0);
    assert_near(stage.eye(), chosen, 0.02);
}

#[test]
fn it_sees_the_mesh_that_physics_has_when_the_source_changes() {
    let mut stage = Stage::new();
    let [collider, mesh] = add_wall(&mut stage);
    stage.world.run(0.5);
    stage.world.graph_mut()[mesh].set_position(vec3(50.0, 0.0, 0.0));
    stage.world.run(4.0);
    assert!(stage.pitch() > 38.0, "physics keeps the old wall");
    let collider = stage
        .world
        .graph_mut()
        .try_get_mut_of_type::<Collider>(collider)
        .unwrap();
    collider.set_shape(collider.shape_value());
    stage.world.run(8.0);
    assert_near(stage.offset(), home(), 0.01);
}

#[test]
fn a_source_that_changed_before_the_camera_came_is_not_trusted() {
    let mut stage = Stage::new();
    let [_, mesh] = add_wall(&mut stage);
    stage.world.graph_mut()[stage.camera].set_enabled(false);
    stage.world.run(0.5);
    stage.world.graph_mut()[mesh].set_position(vec3(50.0, 0.0, 0.0));
    stage.world.graph_mut()[stage.camera].set_enabled(true);
    stage.world.run(3.0);
    assert!(stage.pitch() > 38.0);
}

#[test]
fn feet_that_have_sunk_into_a_mesh_floor_are_watched_from_above_it() {
    let mut stage = Stage::new();
    let floor = START + vec3(0.0, 0.03, 0.0);
    let corner = |x: f32, z: f32| floor + vec3(x, 0.0, z);
    stage
        .world
        .add_triangles(&[[corner(-90.0, -50.0), corner(90.0, -50.0), corner(0.0, 90.0)]]);
    stage.wait(1.0, |stage| assert_near(stage.offset(), home(), 1e-3));
}

/// The wall of [`add_wall`], as one sheet of 44,800 triangles. Physics has it, and no camera runs.
fn with_fine_wall() -> Stage {
    let mut stage = Stage::new();
    stage.remove(stage.camera);
    let corner = |x: usize, y: usize| vec3(0.05 * x as f32 - 4.0, 0.025 * y as f32, -3.0);
    let cell = |index: usize| {
        let [x, y] = [index % 160, index / 160];
        let [low, high] = [corner(x, y), corner(x + 1, y + 1)];
        [[low, corner(x + 1, y), high], [low, high, corner(x, y + 1)]]
    };
    let sheet: Vec<Triangle> = (0..160 * 140).flat_map(cell).collect();
    stage.world.add_triangles(&sheet);
    stage.world.run(0.1);
    stage
}

fn add_camera(stage: &mut Stage) {
    let mut script = CameraMovement::default();
    *script.target = stage.target;
    let base = at("Camera", START + home()).with_script(script);
    stage.camera = stage.world.add_pivot(base);
}

/// The bytes that each tick of the next two seconds leaves allocated.
fn bytes_kept(stage: &mut Stage) -> Vec<i64> {
    let tick = |_| allocation_counter::measure(|| stage.world.step(TICK)).bytes_current;
    (0..120).map(tick).collect()
}

#[test]
fn a_large_mesh_is_copied_over_many_ticks_and_once_for_all_cameras() {
    let mut stage = with_fine_wall();
    add_camera(&mut stage);
    let first = bytes_kept(&mut stage);
    let copy: i64 = first.iter().sum();
    assert!(copy > 44_800 * 100, "{copy}");
    assert!(first.iter().all(|bytes| *bytes < copy / 10), "{first:?}");

    add_camera(&mut stage);
    stage.script().obstacles.thin_size = 0.1.into();
    let second: i64 = bytes_kept(&mut stage).iter().sum();
    assert!(second < copy / 100, "{second} after {copy}");
    assert!(stage.pitch() > 38.0);
}

#[test]
fn the_camera_sees_over_a_mesh_from_its_first_tick_while_the_copy_is_built() {
    let mut stage = with_fine_wall();
    add_camera(&mut stage);
    let eyes = stage.wait(2.0, |stage| {
        assert!(stage.pitch() > 38.0, "{}", stage.pitch());
        stage.eye()
    });
    assert!(longest_step(&eyes) < 0.02, "{}", longest_step(&eyes));
}
