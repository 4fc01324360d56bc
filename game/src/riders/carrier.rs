//! What the rider system needs from a script that carries.

use crate::world::Clock;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::{ScriptMessageSender, ScriptTrait},
};
use motionkit_core::platform::DeckMotion;

/// Metres. Character controllers keep a small gap, and things are placed by eye.
pub(crate) const USUAL_HOVER: f32 = 0.1;

/// Metres by which a gap may exceed what is allowed, since a sweep is not exact.
pub(super) const GAP_ERROR: f32 = 0.005;

/// How much of a deck's velocity a rider takes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeptVelocity {
    All,
    Upward,
    None,
}

impl KeptVelocity {
    pub(super) fn of(self, velocity: Vector3<f32>, up: &Vector3<f32>) -> Vector3<f32> {
        match self {
            Self::All => velocity,
            Self::Upward => up * velocity.dot(up).max(0.0),
            Self::None => Vector3::zeros(),
        }
    }
}

/// Who may ride, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RiderRules {
    /// A rider is a member of one of these collision groups.
    pub groups: u32,
    /// How far above the deck it may be, in metres.
    pub hover: f32,
    pub kept: KeptVelocity,
}

impl RiderRules {
    /// Whether a member of these groups rides, this far above the deck.
    pub(super) fn admit(&self, groups: u32, gap: f32) -> bool {
        self.groups & groups != 0 && self.allows_gap(gap)
    }

    pub(super) fn allows_gap(&self, gap: f32) -> bool {
        gap <= self.hover + GAP_ERROR
    }
}

/// A carrier, as its riders see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    /// The latest that was planned.
    pub motion: DeckMotion,
    /// The tick that planned it.
    pub tick: u64,
    /// That tick began with a jump, which leaves the riders behind.
    pub jumped: bool,
    /// The sum of the teleports that the game has given it. It may have moved the riders too.
    pub shift: Vector3<f64>,
    pub rules: RiderRules,
}

/// What a carrier may read and change when the rider system calls it.
pub(crate) struct CarrierContext<'a> {
    pub graph: &'a mut Graph,
    pub node: Handle<Node>,
    pub sender: &'a ScriptMessageSender,
    pub clock: &'a Clock,
}

/// A script that moves kinematic bodies, its decks. It must provide a `CarrierMarker`, and register
/// when it starts and when its bodies or rules change.
pub(crate) trait Carrier {
    /// `None` while it is not running.
    fn surface(&self) -> Option<Surface>;
    /// Plans this tick's motion ahead of its `on_update`, for a rider that must know it sooner.
    fn plan_motion(&mut self, context: &mut CarrierContext);
    /// Whether its node may have been moved since it last looked.
    fn may_have_moved(&self, graph: &Graph) -> bool;
    /// Takes in such a move, or a new length of the coming step.
    fn revise_motion(&mut self, context: &mut CarrierContext);
    /// Looks again for its decks, and returns them.
    fn find_decks(&mut self, context: &mut CarrierContext) -> Vec<Handle<Node>>;
    /// Goes from where it was placed to where it starts, unless it has set off already.
    fn go_to_start(&mut self, context: &mut CarrierContext);
    /// A rider has boarded or left.
    fn rider_changed(&mut self, aboard: bool);
    /// Tells the game so. The carrier may have been deleted by then.
    fn announce_rider(
        sender: &ScriptMessageSender,
        carrier: Handle<Node>,
        rider: Handle<Node>,
        aboard: bool,
    ) where
        Self: Sized;
}

type CarrierEdit<'a> = &'a mut dyn FnMut(&mut dyn Carrier, &mut CarrierContext);

/// Leads to a carrier, whatever its type.
#[derive(Clone, Copy, Debug)]
pub(super) struct CarrierHandle {
    pub node: Handle<Node>,
    pub announce: fn(&ScriptMessageSender, Handle<Node>, Handle<Node>, bool),
    read: fn(&Node) -> Option<&dyn Carrier>,
    change: fn(&mut CarrierContext, CarrierEdit),
}

impl CarrierHandle {
    pub fn new<T: Carrier + ScriptTrait + Default>(node: Handle<Node>) -> Self {
        Self {
            node,
            announce: T::announce_rider,
            read: |node| Some(node.try_get_script::<T>()?),
            change: change::<T>,
        }
    }

    /// `None` if it has gone, or is disabled.
    pub fn get<'a>(&self, graph: &'a Graph) -> Option<&'a dyn Carrier> {
        let node = graph.try_get_node(self.node).ok()?;
        (self.read)(node).filter(|_| node.is_globally_enabled())
    }

    pub fn surface(&self, graph: &Graph) -> Option<Surface> {
        self.get(graph)?.surface()
    }

    pub fn change(&self, context: &mut CarrierContext, change: CarrierEdit) {
        (self.change)(context, change);
    }
}

/// Holds the script outside the graph for a moment, as the engine does.
fn change<T: Carrier + ScriptTrait + Default>(context: &mut CarrierContext, change: CarrierEdit) {
    fn find<'a, T: ScriptTrait>(context: &'a mut CarrierContext) -> Option<&'a mut T> {
        let node = context.graph.try_get_node_mut(context.node).ok()?;
        node.try_get_script_mut()
    }
    if let Some(mut script) = find::<T>(context).map(std::mem::take) {
        change(&mut script, context);
        if let Some(slot) = find::<T>(context) {
            *slot = script;
        }
    }
}
