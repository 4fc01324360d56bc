//! The demo game: a marble to roll, and its controls on screen. A game that adopts motionkit does
//! not need this module.

mod controls_text;
mod marble;
mod rules;
mod runner;

pub use marble::{Marble, MarbleCommand};
pub use rules::Rules;
#[doc(hidden)]
pub use runner::Runner;

use crate::plugin::add_script;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
    script::constructor::ScriptConstructorContainer,
};

/// Registers the demo's own scripts.
pub fn register(scripts: &ScriptConstructorContainer) {
    add_script::<Marble>(scripts, "Demo Marble");
    add_script::<Rules>(scripts, "Demo Rules");
    add_script::<Runner>(scripts, "Demo Runner");
}

/// The demo's plugin. It goes beside [`crate::MotionKit`]; the executor loads the scene.
#[derive(Default, Debug, Visit, Reflect)]
#[reflect(non_cloneable)]
#[non_exhaustive]
pub struct Game {}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register(&context.serialization_context.script_constructors);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        if context.scenes.iter().any(has_marble) {
            context.user_interfaces.add(controls_text::build());
        }
        Ok(())
    }
}

fn has_marble(scene: &Scene) -> bool {
    let mut nodes = scene.graph.linear_iter();
    nodes.any(|node| node.has_script::<Marble>())
}
