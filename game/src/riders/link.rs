//! What ties a rider to its carrier.

use super::{
    carrier::{CarrierHandle, Surface},
    context::RideContext,
    ground::GroundContact,
    index::CarriedBy,
};
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit_core::platform::DeckMotion;

/// Two riders that fall off leaning on each other each seem to stand on the other, ever higher.
const TALLEST_STACK: u8 = 48;

/// The carrier that a body rides, or has jumped from.
#[derive(Clone, Copy, Debug)]
pub(super) struct CarrierLink {
    pub carrier: CarrierHandle,
    /// As it was last read.
    pub surface: Surface,
    /// `None` in the air, where the body still has the velocity that it left with.
    pub level: Option<u8>,
}

impl CarrierLink {
    /// The carrier that `footing` puts a body on, if it may ride there. `current` is the one that it
    /// is aboard, and `can_board` judges the motion of any other.
    pub fn find(
        context: &RideContext,
        current: Option<&Self>,
        footing: &GroundContact,
        can_board: impl FnOnce(&DeckMotion) -> bool,
    ) -> Option<Self> {
        let support = footing.support?;
        let below = context.index.carried_by(support.body)?;
        let level = Some(below.level + 1).filter(|&level| level <= TALLEST_STACK)?;
        let (carrier, surface) = match current {
            Some(link) if link.carrier.node == below.carrier => (link.carrier, link.surface),
            _ => {
                let carrier = context.index.carrier(below.carrier)?;
                let surface = carrier.surface(context.graph);
                let surface = surface.filter(|it| !it.jumped && can_board(&it.motion))?;
                (carrier, surface)
            }
        };
        let link = Self {
            carrier,
            surface,
            level: Some(level),
        };
        let is_admitted = surface.rules.admit(footing.groups, support.gap);
        is_admitted.then_some(link)
    }

    pub fn in_air(mut self) -> Self {
        self.level = None;
        self
    }

    /// Puts this link in `slot`, and tells the index and the carriers of any change.
    pub fn store(self, slot: &mut Option<Self>, rider: Handle<Node>, context: &mut RideContext) {
        let old = slot.replace(self);
        let (was, is) = (old.as_ref().and_then(Self::carried_by), self.carried_by());
        if was == is {
            return;
        }
        context.index.record(rider, is);
        if was.map(|it| it.carrier) == is.map(|it| it.carrier) {
            return;
        }
        for (link, aboard) in [(old, false), (Some(self), true)] {
            if let Some(link) = link.filter(|link| link.level.is_some()) {
                context.report_rider(link.carrier, rider, aboard);
            }
        }
    }

    fn carried_by(&self) -> Option<CarriedBy> {
        let carrier = self.carrier.node;
        self.level.map(|level| CarriedBy { carrier, level })
    }
}
