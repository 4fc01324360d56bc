use super::{driver::EditorDriver, placement::with_player, scenes::*};
use crate::{bounds::drawn_box, triggers::TRIGGER};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    engine::{executor::Executor, ApplicationLoopController},
    graph::SceneGraph,
    gui::message::KeyCode,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2::{self, rectangle::RectangleBuilder},
        rigidbody::RigidBodyBuilder,
        Scene,
    },
};
use motionkit::{
    platform::Start,
    player::PlayerCommand,
    trigger::{Action, Effect, When},
    GhostMove, Trigger,
};
use motionkit_test_support::rerun_in_own_process;
use std::cell::Cell;

/// The edited scene, running in an engine of its own.
struct PlayedScene {
    engine: Executor,
    scene: Handle<Scene>,
}

impl PlayedScene {
    fn of(mut scene: Scene) -> Self {
        for node in scene.graph.linear_iter_mut() {
            if let Some(recorder) = node.try_get_script_mut::<GhostMove>() {
                *recorder.race.save_best = false;
            }
        }
        let mut engine = Executor::new(None);
        let scene = engine.scenes.add(scene);
        engine.register_scripted_scene(scene);
        Self { engine, scene }
    }

    fn place(&self, name: &str) -> Vector3<f32> {
        let graph = &self.engine.scenes[self.scene].graph;
        graph
            .find_by_name_from_root(name)
            .unwrap()
            .1
            .global_position()
    }

    #[track_caller]
    fn go(&mut self, way: Vector3<f32>, done: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            let scripts = &self.engine.script_processor.scripted_scenes[0];
            scripts
                .message_sender
                .send_global(PlayerCommand::Steer(way));
            let running = &Cell::new(true);
            let controller = ApplicationLoopController::Headless { running };
            self.engine
                .update(1.0 / 60.0, controller, &mut 0.0, Default::default());
            if done(self) {
                return;
            }
        }
        panic!("the player is stuck at {}", self.place("Player"));
    }
}

#[test]
fn six_clicks_make_a_level_that_can_be_played() {
    if rerun_in_own_process() {
        return;
    }
    for (flat, player) in [(false, "Player"), (false, "Ball Player"), (true, "Player")] {
        let mut scene = Scene::new();
        if flat {
            RectangleBuilder::new(at("Sky", v(0.0, 0.0, 5.0))).build(&mut scene.graph);
        }
        let driver = EditorDriver::with(scene);
        driver.menu("Check Set-up");
        for piece in [
            player,
            "Door with Plate",
            "Lift with Buttons",
            "Start and Finish",
            "Race Gate",
            "Kill Zone",
        ] {
            let count = || driver.look(|open_scene| open_scene.nodes().count());
            let before = count();
            driver.menu(&format!("Create {piece}"));
            driver.control(KeyCode::KeyZ);
            assert_eq!(count(), before);
            driver.control(KeyCode::KeyY);
            assert!(driver.shows("No mistakes found."), "{piece}");
        }

        let [start, checkpoint, finish] =
            ["Start", "Race Gate", "Finish"].map(|name| driver.find(name));
        let middle = driver.place(start).lerp(&driver.place(finish), 0.5);
        assert_near(driver.place(checkpoint), middle);
        let line = driver
            .look(move |it| drawn_box(it.graph, checkpoint))
            .unwrap();
        let floor =
            driver.place(driver.find("Player")).y - if player == "Player" { 0.8 } else { 0.5 };
        assert!(line.min.y < floor + 0.01 && line.max.y > floor);

        let game = &mut PlayedScene::of(driver.copy_of_scene());
        let ahead = if flat {
            v(-1.0, 0.0, 0.0)
        } else {
            v(0.0, 0.0, 1.0)
        };
        let still = Vector3::zeros();
        game.go(still, |_| true);
        let [start, door, deck] = ["Player", "Door Panel", "Lift Deck"].map(|it| game.place(it));
        let past = |game: &PlayedScene, name| (game.place("Player") - game.place(name)).dot(&ahead);
        let risen = |game: &PlayedScene, name, from: Vector3<f32>| (game.place(name) - from).y;
        for _ in 0..2 {
            game.go(ahead, |game| past(game, "Call Down") > -0.9);
            game.go(still, |game| risen(game, "Lift Deck", deck).abs() < 0.001);
            game.go(still, |game| risen(game, "Door Panel", door) < 0.001);
            game.go(ahead, |game| past(game, "Lift Deck") > -0.5);
            game.go(still, |game| risen(game, "Player", start) > 4.02);
            game.go(ahead, |game| risen(game, "Player", start) < -5.0);
            game.go(still, |game| (game.place("Player") - start).norm() < 0.05);
        }
        let mut nodes = game.engine.scenes[game.scene].graph.linear_iter();
        assert!(nodes
            .find_map(|it| it.try_get_script::<GhostMove>())
            .unwrap()
            .best()
            .is_some());
    }
}

#[test]
fn a_crate_that_is_pushed_along_the_floor_stops() {
    if rerun_in_own_process() {
        return;
    }
    for (is_2d, ahead) in [(false, v(0.0, 0.0, 1.0)), (true, v(-1.0, 0.0, 0.0))] {
        let driver = with_player(is_2d);
        let start = driver.place(driver.selected()) + ahead * 2.0 - v(0.0, 0.3, 0.0);
        let mut scene = driver.copy_of_scene();
        let graph = &mut scene.graph;
        let base = at("Crate", start);
        if is_2d {
            let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
                .with_shape(dim2::collider::ColliderShape::cuboid(0.5, 0.5))
                .build(graph);
            dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider)).build(graph);
        } else {
            let collider = ColliderBuilder::new(BaseBuilder::new())
                .with_shape(ColliderShape::cuboid(0.5, 0.5, 0.5))
                .build(graph);
            RigidBodyBuilder::new(base.with_child(collider)).build(graph);
        }
        let game = &mut PlayedScene::of(scene);
        let travelled = |game: &PlayedScene| (game.place("Crate") - start).dot(&ahead);
        game.go(ahead, |game| travelled(game) > 2.0);
        let mut after_seconds = |seconds: usize| {
            for _ in 0..60 * seconds {
                game.go(Vector3::zeros(), |_| true);
            }
            travelled(game)
        };
        let rest = after_seconds(2);
        assert!(rest < 6.0, "it slid to {rest} m");
        assert!((after_seconds(1) - rest).abs() < 0.001);
    }
}

#[test]
fn a_box_and_its_links_are_drawn_and_named_when_it_is_selected() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let ferry = ferry(&mut scene, v(4.0, 0.0, 0.0));
    let mut trigger = Trigger::new(
        When::BodyEnters,
        [Action::new(Effect::PlatformPause, ferry)],
    );
    *trigger.size = v(2.0, 4.0, 6.0);
    let button = pivot(
        &mut scene,
        at("Button", v(-2.0, 0.0, 0.0)).with_script(trigger),
    );
    let driver = EditorDriver::with(scene);
    let ends = driver.line_ends(TRIGGER);
    for wanted in [v(-3.0, -2.0, -3.0), v(-1.0, 2.0, 3.0), v(4.0, 0.0, 0.0)] {
        assert!(ends.contains(&wanted), "{ends:?}");
    }
    assert_eq!(driver.labels(), [""; 0]);
    driver.select(button);
    driver.key(KeyCode::ShiftLeft);
    assert_eq!(driver.labels(), ["PlatformPause"]);
}

#[test]
fn the_check_finds_a_dead_link_and_a_platform_that_nothing_starts() {
    if rerun_in_own_process() {
        return;
    }
    let mut scene = Scene::new();
    let door = ferry(&mut scene, v(4.0, 0.0, 0.0));
    *script(&mut scene, door).timing.start = Start::OnMessage;
    let trigger = Trigger::new(When::GameStarts, [Action::new(Effect::PlatformStart, door)]);
    let button = pivot(
        &mut scene,
        at("Button", v(0.0, 0.0, 0.0)).with_script(trigger),
    );
    let driver = EditorDriver::with(scene);
    driver.menu("Check Set-up");
    driver.act(|editor| editor.settings.general.show_node_removal_dialog = false);
    for (deleted, message) in [(door, "has been deleted"), (button, "no Trigger starts it")] {
        assert!(driver.shows("No mistakes found."));
        driver.select(deleted);
        driver.key(KeyCode::Delete);
        assert!(driver.shows(message), "{message}");
        driver.control(KeyCode::KeyZ);
    }
}
