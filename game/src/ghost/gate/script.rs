//! A gate's hooks into the engine.

use super::{messages::GateAdded, settings::RaceGate};
use crate::{
    problem::ProblemLog,
    scene::{allow_unheard, announce},
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

impl ScriptTrait for RaceGate {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.checked = None;
        self.log = ProblemLog::default();
        allow_unheard::<GateAdded>(context);
        announce(context.message_sender, GateAdded(context.handle));
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (size, direction) = (
            self.size.map(f32::to_bits),
            self.direction.map(f32::to_bits),
        );
        let settings = Some((*self.kind, size, direction));
        if std::mem::replace(&mut self.checked, settings) != settings {
            let problems = self.problems(&context.scene.graph, context.handle);
            self.log.update(problems);
        }
        Ok(())
    }
}
