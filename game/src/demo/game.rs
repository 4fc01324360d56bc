//! The demo's plugin: its scripts, its labels and the pause key.

use super::{labels, marble::Marble, rules::Rules};
use crate::{plugin::add_script, world::ClockCommand, PlayerController};
use fyrox::{
    core::{pool::ErasedHandle, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    gui::{widget::WidgetMessage, UiNode, UserInterface},
    keyboard::NamedKey,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
    script::constructor::ScriptConstructorContainer,
};

/// Registers the scripts that older demo scenes use.
pub fn register(scripts: &ScriptConstructorContainer) {
    add_script::<Marble>(scripts, "Demo Marble");
    add_script::<Rules>(scripts, "Demo Rules");
}

/// The demo's plugin. It goes beside [`crate::MotionKit`]; the executor loads the scene.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
#[non_exhaustive]
pub struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    pause: Pause,
}

/// The handles are erased because typed ones would cost `Game` its `UnwindSafe`.
#[derive(Default, Debug)]
struct Pause {
    /// Escape has been pressed an odd number of times since the last tick.
    toggle: bool,
    is_shown: bool,
    ui: ErasedHandle,
    label: ErasedHandle,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register(&context.serialization_context.script_constructors);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let (ui, label) = labels::build(context.scenes.iter().any(has_player));
        self.pause = Pause {
            ui: context.user_interfaces.add(ui).into(),
            label: label.into(),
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
        if std::mem::replace(&mut pause.is_shown, is_paused) != is_paused {
            let ui = context
                .user_interfaces
                .try_get(Handle::<UserInterface>::from(pause.ui))?;
            ui.send(
                Handle::<UiNode>::from(pause.label),
                WidgetMessage::Visibility(is_paused),
            );
        }
        Ok(())
    }
}

fn has_player(scene: &Scene) -> bool {
    let mut nodes = scene.graph.linear_iter();
    nodes.any(|node| node.has_script::<PlayerController>() || node.has_script::<Marble>())
}
