//! A game with our plugins, which are called as the executor would call them.

use crate::support::*;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    event::{DeviceId, Event, Touch, TouchPhase, WindowEvent},
    gui::{text::Text, UiNode},
    keyboard::KeyCode,
    plugin::Plugin,
    scene::{camera::CameraBuilder, node::Node, rigidbody::RigidBodyType},
    utils::translate_event,
    window::WindowId,
};
use motionkit::{
    ghost::{GateKind, HudMode, RacePhase},
    input_support::{hear_key, hear_pad, KeyChange, PadButton, PadState},
    trigger::{Action, Effect, TriggerEvent, When},
    CameraMovement, GhostMove, MotionKit, PlayerController, RaceGate, Trigger,
};
use motionkit_demo::{Demo, Kart};

pub const UPRIGHT: Vector2<f32> = Vector2::new(390.0, 844.0);
pub const SIDEWAYS: Vector2<f32> = Vector2::new(844.0, 390.0);

pub struct Game {
    pub world: World,
    pub window: Vector2<f32>,
    plugins: Vec<Box<dyn Plugin>>,
    dim: Dim,
}

pub fn stick(x: f32, y: f32) -> PadState {
    PadState {
        left_stick: Vector2::new(x, y),
        ..PadState::default()
    }
}

pub fn button(button: PadButton) -> PadState {
    PadState {
        buttons: vec![button],
        ..PadState::default()
    }
}

impl Game {
    /// A bare floor.
    pub fn new(dim: Dim) -> Self {
        let mut world = World::new();
        let floor = at("Floor", vec3(0.0, -0.5, 0.0));
        world.add_block(dim, floor, RigidBodyType::Static, [400.0, 1.0]);
        Self {
            world,
            window: SIDEWAYS,
            plugins: vec![Box::new(MotionKit::default())],
            dim,
        }
    }

    /// A player with the players' HUD, two metres before a race of four metres.
    pub fn race(window: Vector2<f32>) -> (Self, Handle<Node>) {
        let mut game = Self::new(Dim::Three);
        game.add_demo(window);
        for (kind, z) in [(GateKind::Start, 2.0), (GateKind::Finish, 6.0)] {
            let mut gate = RaceGate::default();
            *gate.kind = kind;
            game.world
                .add_pivot(at("Gate", vec3(0.0, 1.0, z)).with_script(gate));
        }
        let mut ghost = GhostMove::default();
        *ghost.race.laps = 1;
        *ghost.race.countdown = 0.0;
        *ghost.race.save_best = false;
        *ghost.controls.hud = HudMode::Player;
        let player = game.add_player(0.0, |_| {});
        game.world.graph_mut()[player].add_script(ghost);
        game.run(0.5);
        (game, player)
    }

    /// One of the shipped scenes.
    pub fn sample(path: &str, window: Vector2<f32>) -> Self {
        let mut game = Self::new(Dim::Three);
        let context = &game.world.engine.serialization_context;
        context.script_constructors.add::<Kart>("Kart");
        game.world.replace_scene(game.world.read_scene(path));
        game.add_demo(window);
        game
    }

    fn add_demo(&mut self, window: Vector2<f32>) {
        self.window = window;
        let mut demo = Demo::default();
        self.world.as_plugin(TICK, &Default::default(), |context| {
            assert!(demo.init(None, context).is_ok());
        });
        self.plugins.push(Box::new(demo));
    }

    pub fn add_player(&mut self, x: f32, set: impl FnOnce(&mut PlayerController)) -> Handle<Node> {
        let mut script = PlayerController::default();
        set(&mut script);
        let base = at("Player", vec3(x, 0.8, 0.0)).with_tag("Player".to_owned());
        let base = base.with_script(script);
        let kind = RigidBodyType::Dynamic;
        let player = self.world.add_block(self.dim, base, kind, [0.8, 1.6]);
        self.run(0.5);
        player
    }

    /// A camera that can be orbited, behind `target`.
    pub fn add_camera(&mut self, target: Handle<Node>) -> Handle<Node> {
        let mut script = CameraMovement::default();
        *script.target = target;
        *script.orbit.enabled = true;
        *script.orbit.return_after = 0.0;
        let place = self.world.position(target) + vec3(0.0, 2.0, -6.0);
        let camera = CameraBuilder::new(at("Camera", place).with_script(script));
        let camera = camera.build(self.world.graph_mut()).to_base();
        self.run(0.5);
        camera
    }

    pub fn add_trigger(&mut self, x: f32, when: When, effects: &[Effect]) -> Handle<Node> {
        let actions = effects
            .iter()
            .map(|it| Action::new(it.clone(), Handle::NONE));
        let script = Trigger::new(when, actions.collect::<Vec<_>>());
        let base = at("Switch", vec3(x, 1.0, 0.0)).with_script(script);
        let trigger = self.world.add_pivot(base);
        self.run(0.2);
        trigger
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK).round() as usize {
            self.tick();
        }
    }

    pub fn tick(&mut self) {
        for ui in self.world.engine.user_interfaces.iter_mut() {
            ui.set_screen_size(self.window);
        }
        let plugins = &mut self.plugins;
        self.world
            .as_plugin(TICK, &Default::default(), |mut context| {
                for plugin in plugins.iter_mut() {
                    assert!(plugin.update(&mut context).is_ok());
                }
                let uis = context.user_interfaces.pair_iter().map(|(ui, _)| ui);
                for ui in uis.collect::<Vec<_>>() {
                    while let Some(message) = context.user_interfaces[ui].poll_message() {
                        assert!(plugins[0].on_ui_message(&mut context, &message, ui).is_ok());
                    }
                }
            });
        self.world.step(TICK);
    }

    /// The plugins hear it first, and then the interfaces.
    pub fn window_event(&mut self, event: WindowEvent) {
        let for_interfaces = translate_event(&event);
        let window_id = WindowId::dummy();
        let event = Event::WindowEvent { window_id, event };
        for plugin in &mut self.plugins {
            self.world.as_plugin(TICK, &Default::default(), |context| {
                assert!(plugin.on_os_event(&event, context).is_ok());
            });
        }
        if let Some(event) = for_interfaces {
            for ui in self.world.engine.user_interfaces.iter_mut() {
                ui.process_os_event(&event);
            }
        }
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, place: Vector2<f32>) {
        self.window_event(WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: (place.x, place.y).into(),
            force: None,
            id,
        }));
    }

    pub fn tap_at(&mut self, place: Vector2<f32>) {
        self.touch(9, TouchPhase::Started, place);
        self.touch(9, TouchPhase::Ended, place);
        self.run(0.1);
    }

    pub fn tap(&mut self, name: &str) {
        self.tap_at(self.middle_of(name));
    }

    /// Down and up between two ticks, as in a slow frame.
    pub fn press(&mut self, pad: usize, pressed: PadButton) {
        hear_pad(pad, Some(button(pressed)));
        hear_pad(pad, Some(PadState::default()));
        self.run(0.1);
    }

    pub fn press_key(&mut self, place: KeyCode) {
        for is_down in [true, false] {
            let change = KeyChange {
                place,
                typed: None,
                is_down,
                was_down: false,
            };
            hear_key(change, self.world.engine.elapsed_time());
        }
        self.run(0.1);
    }

    /// Once it has settled.
    pub fn velocity(&mut self, body: Handle<Node>) -> Vector3<f32> {
        self.run(0.5);
        velocity_of(self.world.graph(), body)
    }

    /// Degrees to the left of +Z, and below the horizon.
    pub fn view(&self, camera: Handle<Node>) -> Vector2<f32> {
        let look = self.world.pose(camera).rotation * Vector3::z();
        Vector2::new(look.x.atan2(look.z), -look.y.asin()).map(f32::to_degrees)
    }

    pub fn phase(&self, racer: Handle<Node>) -> RacePhase {
        let script = self.world.script::<GhostMove>(racer);
        script.race_status().unwrap().phase
    }

    pub fn run_to_finish(&mut self, racer: Handle<Node>) {
        for _ in 0..600 {
            self.tick();
            if self.phase(racer) == RacePhase::Finished {
                return;
            }
        }
        panic!("no finish, at {}", self.world.position(racer));
    }

    pub fn widgets(&self) -> impl Iterator<Item = &UiNode> {
        let uis = self.world.engine.user_interfaces.iter();
        let widgets = uis.flat_map(|ui| ui.nodes().iter());
        widgets.filter(|widget| widget.is_globally_visible())
    }

    pub fn middle_of(&self, name: &str) -> Vector2<f32> {
        let mut named = self.widgets().filter(|widget| widget.name() == name);
        let widget = named.find(|widget| widget.cast::<Text>().is_none());
        let widget = widget.unwrap_or_else(|| panic!("no {name:?} in {}", self.screen()));
        widget.screen_bounds().center()
    }

    pub fn touch_controls(&self) -> Vec<&str> {
        let names = self.widgets().map(|widget| widget.name());
        names.filter_map(|it| it.strip_prefix("Touch ")).collect()
    }

    /// Every text that can be seen, joined by `|`.
    pub fn screen(&self) -> String {
        let texts = self
            .widgets()
            .filter_map(|it| Some(it.cast::<Text>()?.text()));
        texts.collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in {screen:?}");
    }
}

/// The triggers that have fired since the last call.
pub fn fired(events: &Heard<TriggerEvent>) -> Vec<Handle<Node>> {
    let triggers = events.take().into_iter().filter_map(|event| match event {
        TriggerEvent::Fired { trigger, .. } => Some(trigger),
        _ => None,
    });
    triggers.collect()
}
