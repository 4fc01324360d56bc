//! The demo's plugin: its scripts, its labels and the pause key.

use crate::{
    first_release::{Marble, Rules},
    kart::Kart,
    labels::{Contents, Labels},
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    gui::{key::KeyBinding, message::KeyCode, UserInterface},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use motionkit::{
    input::{Input, InputAction},
    ClockCommand,
};

const PAUSE_KEY: KeyBinding = KeyBinding::Some(KeyCode::Escape);

/// The demo's plugin. It goes beside [`motionkit::MotionKit`]; the executor loads the scene.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Demo {
    #[visit(skip)]
    #[reflect(hidden)]
    ui: Handle<UserInterface>,
    #[visit(skip)]
    #[reflect(hidden)]
    labels: Labels,
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Kart>("Kart");
        scripts.add::<Marble>("Demo Marble");
        scripts.add::<Rules>("Demo Rules");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        // The engine resizes it to the window on every tick.
        let mut ui = UserInterface::new(Vector2::repeat(1.0));
        self.labels = Labels::build(&mut ui.build_ctx());
        self.ui = context.user_interfaces.add(ui);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let input = Input::in_plugin(context);
        let mut scenes = context.scenes.iter();
        let is_paused = scenes.any(|scene| !*scene.graph.physics.enabled);
        if input.press_count(InputAction::Pause, &PAUSE_KEY) % 2 == 1 {
            let command = if is_paused {
                ClockCommand::Resume
            } else {
                ClockCommand::Pause
            };
            for scene in &context.script_processor.scripted_scenes {
                scene.message_sender.send_global(command.clone());
            }
        }
        let density = match &*context.graphics_context {
            GraphicsContext::Initialized(graphics) => graphics.window.scale_factor() as f32,
            GraphicsContext::Uninitialized(_) => 1.0,
        };
        let ui = context.user_interfaces.try_get(self.ui)?;
        let contents = Contents::new(input, is_paused, ui.screen_size(), density);
        self.labels.show(contents, ui);
        Ok(())
    }
}
