//! What ties the demo's scripts together.

use super::{marble::MarbleCommand, physics_dt};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::{ghost::GhostEvent, platform::PlatformCommand};

/// Seconds in which to read the lap time.
const WAIT_AFTER_FINISH: f32 = 3.0;

/// Restarts the platforms with each lap, so that the ghosts still ride them, and sends the marble
/// back to the start after the finish.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e2a95c07-81b4-4d3f-b6c8-7f10d4a3295e")]
#[visit(optional)]
pub struct Rules {
    #[visit(skip)]
    #[reflect(hidden)]
    respawn_in: Option<f32>,
}

impl ScriptTrait for Rules {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context
            .message_dispatcher
            .subscribe_to::<GhostEvent>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let dt = physics_dt(context);
        self.respawn_in = self.respawn_in.map(|seconds| seconds - dt);
        if self.respawn_in.take_if(|seconds| *seconds <= 0.0).is_some() {
            context.message_sender.send_global(MarbleCommand::Respawn);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<GhostEvent>() {
            Some(GhostEvent::LapStarted { .. }) => {
                self.respawn_in = None;
                context.message_sender.send_global(PlatformCommand::Restart);
            }
            Some(GhostEvent::Lap { .. }) => self.respawn_in = Some(WAIT_AFTER_FINISH),
            _ => {}
        }
        Ok(())
    }
}
