//! The two scripts of the first release's samples, kept so that scenes saved with them still play.
//! A new scene uses `PlayerController` and `Trigger`.

mod marble;
mod rules;

pub use marble::{Marble, MarbleCommand};
pub use rules::Rules;

use fyrox::script::ScriptContext;

/// Seconds by which physics advances in this tick: zero in a pause, and less in slow motion.
fn physics_dt(context: &ScriptContext) -> f32 {
    let physics = &context.scene.graph.physics;
    if *physics.enabled {
        physics.integration_parameters.dt.unwrap_or(context.dt)
    } else {
        0.0
    }
}
