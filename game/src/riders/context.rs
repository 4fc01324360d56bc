//! What a ride may read and change, and how it reaches its carrier.

use super::{
    carrier::{Carrier, CarrierContext, CarrierHandle, Surface},
    index::BodyIndex,
};
use crate::{
    engine::Dimension,
    world::{Clock, GameTime},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

pub(super) struct RideContext<'a> {
    pub graph: &'a mut Graph,
    pub index: &'a mut BodyIndex,
    pub sender: &'a ScriptMessageSender,
    pub clock: &'a Clock,
    /// Bodies that may be riders.
    pub found: Vec<Handle<Node>>,
}

impl RideContext<'_> {
    /// Does nothing if the carrier has gone.
    pub fn change(
        &mut self,
        carrier: CarrierHandle,
        mut change: impl FnMut(&mut dyn Carrier, &mut CarrierContext),
    ) {
        let mut context = CarrierContext {
            graph: self.graph,
            node: carrier.node,
            sender: self.sender,
            clock: self.clock,
        };
        carrier.change(&mut context, &mut change);
    }

    pub fn report_rider(&mut self, carrier: CarrierHandle, rider: Handle<Node>, aboard: bool) {
        self.change(carrier, |carrier, _| carrier.rider_changed(aboard));
        (carrier.announce)(self.sender, carrier.node, rider, aboard);
    }

    pub fn time(&self, dimension: Dimension) -> &GameTime {
        self.clock.time(dimension)
    }

    /// The carrier's surface with this tick's motion, which is planned now if need be.
    pub fn planned_surface(&mut self, carrier: CarrierHandle) -> Option<Surface> {
        let surface = carrier.surface(self.graph)?;
        if surface.tick == self.time(Dimension::Three).tick {
            return Some(surface);
        }
        self.change(carrier, |carrier, context| carrier.plan_motion(context));
        carrier.surface(self.graph)
    }

    /// The carrier's surface, once it has taken in any move that the game has made of its node.
    pub fn revised_surface(&mut self, handle: CarrierHandle) -> Option<Surface> {
        let carrier = handle.get(self.graph)?;
        if !carrier.may_have_moved(self.graph) {
            return carrier.surface();
        }
        self.change(handle, |carrier, context| carrier.revise_motion(context));
        handle.surface(self.graph)
    }
}
