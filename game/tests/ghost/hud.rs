//! The HUD, with real widgets and real clicks.

use crate::{
    rig::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::{ApplicationLoopController, Engine},
    graph::SceneGraph,
    gui::{
        border::Border,
        button::ButtonBuilder,
        message::{ButtonState, KeyCode, MouseButton, OsEvent},
        text::{Text, TextBuilder},
        widget::WidgetBuilder,
        UserInterface,
    },
    plugin::{Plugin, PluginContext},
    scene::Scene,
};
use motionkit::{
    ghost::{CustomHud, GhostCommand::*, GhostFile, HudMode},
    MotionKit,
};
use std::cell::Cell;

/// An engine stepped by hand calls no plugin, so this does, as the executor would.
struct Game {
    rig: Rig,
    plugin: MotionKit,
}

impl Game {
    fn new(rig: Rig) -> Self {
        let plugin = MotionKit::default();
        let mut game = Self { rig, plugin };
        game.settle();
        game
    }

    /// Lets the HUD catch up, in no game time.
    fn settle(&mut self) {
        for _ in 0..12 {
            let engine: &mut Engine = &mut self.rig.world.engine;
            let running = Cell::new(true);
            let mut context = PluginContext {
                scenes: &mut engine.scenes,
                resource_manager: &engine.resource_manager,
                user_interfaces: &mut engine.user_interfaces,
                graphics_context: &mut engine.graphics_context,
                dt: TICK,
                lag: &mut 0.0,
                serialization_context: &engine.serialization_context,
                widget_constructors: &engine.widget_constructors,
                dyn_type_constructors: &engine.dyn_type_constructors,
                performance_statistics: &Default::default(),
                elapsed_time: 0.0,
                script_processor: &engine.script_processor,
                loop_controller: ApplicationLoopController::Headless { running: &running },
                task_pool: &mut engine.task_pool,
                input_state: &Default::default(),
            };
            assert!(self.plugin.update(&mut context).is_ok());
            let uis = context.user_interfaces.pair_iter().map(|(ui, _)| ui);
            for ui in uis.collect::<Vec<_>>() {
                while let Some(message) = context.user_interfaces[ui].poll_message() {
                    assert!(self
                        .plugin
                        .on_ui_message(&mut context, &message, ui)
                        .is_ok());
                }
            }
            self.rig.step(0.0);
        }
    }

    /// Every text that can be seen, joined by `|`.
    fn screen(&mut self) -> String {
        self.settle();
        let widgets = self.uis().flat_map(|ui| ui.nodes().iter());
        let visible = widgets.filter(|widget| widget.is_globally_visible());
        let texts = visible.filter_map(|widget| Some(widget.cast::<Text>()?.text()));
        texts.collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    fn assert_shows(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in {screen:?}");
    }

    fn uis(&self) -> impl Iterator<Item = &UserInterface> {
        self.rig.engine.user_interfaces.iter()
    }

    fn resize(&mut self, width: f32, height: f32) {
        for ui in self.rig.engine.user_interfaces.iter_mut() {
            ui.set_screen_size(Vector2::new(width, height));
        }
        self.settle();
    }

    /// The bottom right corner of all the panels.
    fn far_corner(&self) -> Vector2<f32> {
        let widgets = self.uis().flat_map(|ui| ui.nodes().iter());
        let plates = widgets.filter(|it| it.is_globally_visible() && it.cast::<Border>().is_some());
        let corners = plates.map(|plate| plate.screen_bounds().right_bottom_corner());
        corners.reduce(|a, b| a.sup(&b)).expect("a panel")
    }

    fn input(&mut self, event: OsEvent) {
        for ui in self.rig.engine.user_interfaces.iter_mut() {
            ui.process_os_event(&event);
        }
        self.settle();
    }

    fn point_at(&mut self, name: &str, across: f32) {
        let found = self.uis().find_map(|ui| ui.find_by_name_from_root(name));
        let bounds = found.expect("no such widget").1.screen_bounds();
        let position = bounds.position + Vector2::new(bounds.w() * across, bounds.h() / 2.0);
        self.input(OsEvent::CursorMoved { position });
    }

    fn mouse(&mut self, state: ButtonState) {
        let button = MouseButton::Left;
        self.input(OsEvent::MouseInput { button, state });
    }

    fn click(&mut self, name: &str) {
        self.point_at(name, 0.5);
        self.mouse(ButtonState::Pressed);
        self.mouse(ButtonState::Released);
    }

    fn press_space(&mut self) {
        self.input(OsEvent::KeyboardInput {
            button: KeyCode::Space,
            state: ButtonState::Pressed,
            text: " ".into(),
        });
    }

    fn add_host_ui(&mut self) -> Handle<UserInterface> {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        for (name, y) in [("Rec", 500.0), ("Go", 550.0)] {
            let widget = WidgetBuilder::new().with_name(name).with_width(80.0);
            let widget = widget.with_desired_position(Vector2::new(0.0, y));
            ButtonBuilder::new(widget.with_height(30.0)).build(&mut ui.build_ctx());
        }
        for name in ["Clock", "Status"] {
            TextBuilder::new(WidgetBuilder::new().with_name(name)).build(&mut ui.build_ctx());
        }
        self.rig.engine.user_interfaces.add(ui)
    }
}

#[test]
fn the_buttons_record_and_play_and_space_presses_neither() {
    let mut game = Game::new(Rig::new("Clicker", |_| {}));
    assert_eq!(game.screen(), "0:00.000|Record (R)|Play (P)");
    game.click("Play");
    game.assert_shows("Nothing to play");

    game.click("Record");
    game.rig.follow(4.5, straight);
    game.press_space();
    assert_eq!(game.screen(), "0:04.500|Stop (R)|Play (P)");
    game.click("Record");
    game.click("Play");
    game.rig.run(1.0);
    game.press_space();
    game.assert_shows("0:01.000");
    assert_near(&game.rig.ghost_pose(), &straight(1.0));
}

#[test]
fn playback_is_controlled_from_the_panel() {
    let mut game = Game::new(Rig::new("Director", |_| {}));
    game.rig.record(8.0, straight);
    game.click("Play");
    for (button, time) in [
        ("Speed", 2.0),
        ("Pause", 2.0),
        ("Seek", 4.0),
        ("Pause", 6.0),
        ("Reverse", 4.0),
    ] {
        game.click(button);
        game.rig.run(1.0);
        assert_time(game.rig.ghost_time(), time);
    }
    game.assert_shows("Pause|Forward|2×");

    game.point_at("Seek", 0.1);
    game.mouse(ButtonState::Pressed);
    game.point_at("Seek", 0.75);
    game.mouse(ButtonState::Released);
    game.point_at("Seek", 0.2);
    assert_time(game.rig.ghost_time(), 6.0);
}

#[test]
fn a_race_shows_the_best_the_splits_the_gap_and_time_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rival.ghost");
    motionkit_core::ghost::save(&path, &ghost_of("", 6, straight)).unwrap();
    let rig = Rig::new("Viewer", |s| s.ghosts.files.push(GhostFile::new(path)));
    let mut game = Game::new(rig);
    game.rig.add_sprint();
    game.assert_shows("To beat  0:06.000  [b]Rival");
    game.rig.sprint(10.0);
    game.assert_shows("New best  0:03.000");

    game.rig.go(vec3(0.0, 0.0, 16.0), 20.0);
    game.assert_shows("0:00.750|0.75 s ahead|Best  0:03.000");
    game.assert_shows("Split 1  0:00.500  -0.500");
    game.rig.run(2.0);
    game.assert_shows("1.25 s behind");
    *game.rig.settings().record_minutes = 0.05;
    game.rig.run(1.0);
    game.assert_shows("Time is up");
}

#[test]
fn a_game_can_hand_it_its_own_widgets() {
    let mut names = CustomHud::default();
    (names.time_text, names.status_text) = ("Clock".into(), "Status".into());
    (names.record_button, names.play_button) = ("Rec".into(), "Go".into());
    let mode = HudMode::Custom(names.clone());
    let mut game = Game::new(Rig::new("Stylist", |s| *s.controls.hud = mode));
    game.add_host_ui();
    game.settle();

    game.click("Go");
    game.click("Rec");
    game.rig.follow(1.5, straight);
    game.press_space();
    assert_eq!(game.screen(), "0:01.500|Nothing to play yet: record first");
    assert!(game.rig.state().recording_time().is_some());
    assert_eq!(game.uis().count(), 1);

    names.play_button = "Clock".into();
    *game.rig.settings().controls.hud = HudMode::Custom(names);
    (0..50).for_each(|_| game.settle());
    assert_eq!(
        game.rig.log.warnings("\"Stylist\": `controls.hud`").len(),
        1
    );
}

#[test]
fn a_host_interface_added_later_is_still_the_first_and_may_clear_ours() {
    let mut game = Game::new(Rig::new("Guest", |_| {}));
    game.add_host_ui();
    let first = game.rig.engine.user_interfaces.first();
    assert!(first.find_by_name_from_root("Clock").is_some());

    game.rig.engine.user_interfaces.clear();
    let hosts = [game.add_host_ui(), game.add_host_ui()];
    game.assert_shows("Record (R)");
    *game.rig.settings().controls.hud = HudMode::Off;
    game.settle();
    let left = game.rig.engine.user_interfaces.pair_iter();
    assert!(left.map(|(ui, _)| ui).eq(hosts));
}

#[test]
fn each_scene_has_its_panel_which_goes_with_it() {
    let mut game = Game::new(Rig::new("One", |_| {}));
    let (first, racer) = (game.rig.scene, game.rig.racer);
    game.rig.scene = Handle::NONE;
    game.rig.replace_scene(Scene::new());
    let two = at("Two", vec3(0.0, 0.0, 0.0)).with_script(script());
    assert_eq!(game.rig.add_pivot(two), racer);
    game.rig.command(Record);
    game.assert_shows("One|0:00.000|Record (R)|Play (P)|Two|0:00.000|Stop (R)");

    game.rig.engine.scenes.remove(first);
    assert_eq!(game.screen(), "0:00.000|Stop (R)|Play (P)");
    game.click("Record");
    assert!(game.rig.state().recording().is_some());
    game.rig.graph_mut().remove_node(racer);
    game.settle();
    assert_eq!(game.uis().count(), 0);
}

#[test]
fn the_games_interface_is_the_first_whenever_it_is_added() {
    let is_the_games = |game: &Game| {
        let first = game.rig.engine.user_interfaces.first();
        first.find_by_name_from_root("Clock").is_some()
    };
    let switch = |game: &mut Game, mode| {
        *game.rig.settings().controls.hud = mode;
        game.settle();
    };
    let mut game = Game::new(Rig::new("Lodger", |_| {}));
    switch(&mut game, HudMode::Off);
    let menu = game.add_host_ui();
    switch(&mut game, HudMode::BuiltIn);
    assert!(is_the_games(&game));

    let level = game.add_host_ui();
    game.rig.engine.user_interfaces.remove(menu);
    game.assert_shows("Record (R)");
    assert!(is_the_games(&game));

    game.rig.engine.user_interfaces.remove(level);
    switch(&mut game, HudMode::Off);
    switch(&mut game, HudMode::BuiltIn);
    game.add_host_ui();
    assert!(is_the_games(&game));
}

#[test]
fn the_panels_fit_a_small_window_and_can_still_be_clicked() {
    for panels in [1, 4] {
        let mut game = Game::new(Rig::new("Pocket", |_| {}));
        for _ in 1..panels {
            let other = at("Other", vec3(50.0, 0.0, 0.0)).with_script(script());
            game.rig.add_pivot(other);
        }
        game.rig.add_sprint();
        game.rig.sprint(10.0);
        game.rig.sprint(20.0);
        game.rig.command(Play);
        game.resize(640.0, 360.0);
        game.assert_shows("Split 2");
        let corner = game.far_corner();
        assert!(corner.x <= 640.0 && corner.y <= 360.0, "{corner}");
        assert!(panels > 1 || corner.x < 640.0 / 3.0, "{corner}");
        game.click("Record");
        assert!(game.rig.state().recording_time().is_some());
    }
}
