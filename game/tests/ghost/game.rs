//! A rig with the plugin, its real widgets and real clicks.

use super::{rig::*, support::TICK};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    event::Event,
    gui::{
        border::Border,
        button::ButtonBuilder,
        message::{ButtonState, KeyCode, MouseButton, OsEvent},
        text::{Text, TextBuilder},
        widget::WidgetBuilder,
        UserInterface,
    },
    plugin::{Plugin, PluginContext},
};
use motionkit::MotionKit;

/// An engine stepped by hand calls no plugin, so this does, as the executor would.
pub struct Game {
    pub rig: Rig,
    plugin: MotionKit,
}

impl Game {
    pub fn new(rig: Rig) -> Self {
        let plugin = MotionKit::default();
        let mut game = Self { rig, plugin };
        game.settle();
        game
    }

    /// Lets the HUD catch up, in no game time.
    pub fn settle(&mut self) {
        for _ in 0..17 {
            self.call_plugin(&mut 0.0, |plugin, mut context| {
                assert!(plugin.update(&mut context).is_ok());
                let uis = context.user_interfaces.pair_iter().map(|(ui, _)| ui);
                for ui in uis.collect::<Vec<_>>() {
                    while let Some(message) = context.user_interfaces[ui].poll_message() {
                        assert!(plugin.on_ui_message(&mut context, &message, ui).is_ok());
                    }
                }
            });
            self.rig.step(0.0);
        }
    }

    /// `backlog` is the executor's, in seconds.
    pub fn os_event(&mut self, event: Event<()>, backlog: &mut f32) {
        self.call_plugin(backlog, |plugin, context| {
            assert!(plugin.on_os_event(&event, context).is_ok());
        });
    }

    fn call_plugin(&mut self, backlog: &mut f32, call: impl FnOnce(&mut MotionKit, PluginContext)) {
        let world = &mut self.rig.world;
        world.as_plugin(TICK, &Default::default(), |context| {
            let context = PluginContext {
                lag: backlog,
                ..context
            };
            call(&mut self.plugin, context);
        });
    }

    /// Every text that can be seen, joined by `|`.
    pub fn screen(&mut self) -> String {
        self.settle();
        let widgets = self.uis().flat_map(|ui| ui.nodes().iter());
        let visible = widgets.filter(|widget| widget.is_globally_visible());
        let texts = visible.filter_map(|widget| Some(widget.cast::<Text>()?.text()));
        texts.collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    pub fn assert_shows(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no {text:?} in {screen:?}");
    }

    pub fn uis(&self) -> impl Iterator<Item = &UserInterface> {
        self.rig.engine.user_interfaces.iter()
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        for ui in self.rig.engine.user_interfaces.iter_mut() {
            ui.set_screen_size(Vector2::new(width, height));
        }
        self.settle();
    }

    /// The bottom right corner of all the panels.
    pub fn far_corner(&self) -> Vector2<f32> {
        let widgets = self.uis().flat_map(|ui| ui.nodes().iter());
        let plates = widgets.filter(|it| it.is_globally_visible() && it.cast::<Border>().is_some());
        let corners = plates.map(|plate| plate.screen_bounds().right_bottom_corner());
        corners.reduce(|a, b| a.sup(&b)).expect("a panel")
    }

    pub fn input(&mut self, event: OsEvent) {
        for ui in self.rig.engine.user_interfaces.iter_mut() {
            ui.process_os_event(&event);
        }
        self.settle();
    }

    pub fn point_at(&mut self, name: &str, across: f32) {
        let found = (self.uis().flat_map(|ui| ui.nodes().iter()))
            .find(|widget| widget.name() == name && widget.is_globally_visible());
        let bounds = found.expect("no such widget").screen_bounds();
        let position = bounds.position + Vector2::new(bounds.w() * across, bounds.h() / 2.0);
        self.input(OsEvent::CursorMoved { position });
    }

    pub fn mouse(&mut self, state: ButtonState) {
        let button = MouseButton::Left;
        self.input(OsEvent::MouseInput { button, state });
    }

    pub fn click(&mut self, name: &str) {
        self.point_at(name, 0.5);
        self.mouse(ButtonState::Pressed);
        self.mouse(ButtonState::Released);
    }

    pub fn press_space(&mut self) {
        self.input(OsEvent::KeyboardInput {
            button: KeyCode::Space,
            state: ButtonState::Pressed,
            text: " ".into(),
        });
    }

    pub fn add_host_ui(&mut self) -> Handle<UserInterface> {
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
