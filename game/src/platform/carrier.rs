//! A platform, as the rider system sees it.

use super::{
    messages::PlatformEvent,
    problems::usable_hover,
    script::{follow_scene, MovingPlatform},
    settings::OnLeave,
};
use crate::{
    engine,
    riders::{Carrier, CarrierContext, KeptVelocity, RiderRules, Surface},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

impl Carrier for MovingPlatform {
    fn surface(&self) -> Option<Surface> {
        let running = self.state.running()?;
        Some(Surface {
            motion: running.motion,
            tick: running.tick,
            jumped: running.jumped,
            shift: running.shift,
            rules: RiderRules {
                groups: self.riders.groups.0,
                hover: usable_hover(&self.riders),
                kept: match *self.riders.on_leave {
                    OnLeave::KeepAll => KeptVelocity::All,
                    OnLeave::KeepUpward => KeptVelocity::Upward,
                    OnLeave::KeepNone => KeptVelocity::None,
                },
            },
        })
    }

    fn plan_motion(&mut self, context: &mut CarrierContext) {
        let time = context.clock.time(self.dimension());
        self.step(context.graph, context.node, time, context.sender);
    }

    fn may_have_moved(&self, graph: &Graph) -> bool {
        let running = self.state.running();
        running.is_some_and(|running| running.may_have_moved(graph))
    }

    fn revise_motion(&mut self, context: &mut CarrierContext) {
        if let Some((settings, running)) = self.split() {
            let time = context.clock.time(running.dimension());
            running.revise_motion(&settings, context.graph, time);
        }
    }

    fn find_decks(&mut self, context: &mut CarrierContext) -> Vec<Handle<Node>> {
        self.state.running_mut().map_or_else(Vec::new, |running| {
            running.find_parts(context.graph);
            running.deck.bodies()
        })
    }

    fn go_to_start(&mut self, context: &mut CarrierContext) {
        let time = context.clock.time(self.dimension());
        if let Some((settings, running)) = self.split() {
            follow_scene(running, &settings, context.graph, context.node, time);
            running.go_to_start(&settings, context.graph);
        }
    }

    fn rider_changed(&mut self, aboard: bool) {
        if let Some(running) = self.state.running_mut() {
            let riders = &mut running.start_rule.riders;
            *riders = riders.saturating_add_signed(if aboard { 1 } else { -1 });
        }
    }

    fn announce_rider(
        sender: &ScriptMessageSender,
        platform: Handle<Node>,
        rider: Handle<Node>,
        aboard: bool,
    ) {
        let event = match aboard {
            true => PlatformEvent::RiderOn { platform, rider },
            false => PlatformEvent::RiderOff { platform, rider },
        };
        engine::announce(sender, event);
    }
}
