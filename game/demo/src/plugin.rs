//! The demo's plugin: its scripts, its labels and the pause key.

use crate::{
    first_release::{Marble, Rules},
    labels,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    gui::{widget::WidgetMessage, UiNode, UserInterface},
    keyboard::NamedKey,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
};
use motionkit::{ClockCommand, PlayerController};

/// The demo's plugin. It goes beside [`motionkit::MotionKit`]; the executor loads the scene.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Demo {
    #[visit(skip)]
    #[reflect(hidden)]
    pause: Pause,
}

#[derive(Default, Debug)]
struct Pause {
    /// Escape has been pressed an odd number of times since the last tick.
    toggle: bool,
    is_shown: bool,
    ui: Handle<UserInterface>,
    label: Handle<UiNode>,
}

impl Plugin for Demo {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts.add::<Marble>("Demo Marble");
        scripts.add::<Rules>("Demo Rules");
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let (ui, label) = labels::build(context.scenes.iter().any(has_player));
        self.pause = Pause {
            ui: context.user_interfaces.add(ui),
            label,
            ..Pause::default()
        };
        Ok(())
    }

    /// The engine's own key state would count two presses within one slow frame as one.
    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Event::WindowEvent {
            event:
                WindowEvent::KeyboardInput {
                    event: key,
                    is_synthetic: false,
                    ..
                },
            ..
        } = event
        {
            self.pause.toggle ^=
                key.logical_key == NamedKey::Escape && key.state.is_pressed() && !key.repeat;
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let pause = &mut self.pause;
        let is_paused = context
            .scenes
            .iter()
            .any(|scene| !*scene.graph.physics.enabled);
        if std::mem::take(&mut pause.toggle) {
            let command = if is_paused {
                ClockCommand::Resume
            } else {
                ClockCommand::Pause
            };
            for scene in &context.script_processor.scripted_scenes {
                scene.message_sender.send_global(command.clone());
            }
        }
        if pause.is_shown != is_paused {
            pause.is_shown = is_paused;
            let ui = context.user_interfaces.try_get(pause.ui)?;
            ui.send(pause.label, WidgetMessage::Visibility(is_paused));
        }
        Ok(())
    }
}

fn has_player(scene: &Scene) -> bool {
    let mut nodes = scene.graph.linear_iter();
    nodes.any(|node| node.has_script::<PlayerController>() || node.has_script::<Marble>())
}
