//! Which gamepad drives which player.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::node::Node,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A player's gamepad. Pads are numbered as they are first used, and the touch screen goes with the first.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6b1f0c52-8d3e-4a97-b5c4-2f7e91d0a368")]
#[non_exhaustive]
pub enum Pad {
    /// Any pad for a lone player. Several players take one each, in the order of their nodes.
    #[default]
    Auto,
    /// No pad, and no touch controls.
    Off,
    /// The first pad.
    First,
    /// The second pad.
    Second,
    /// The third pad.
    Third,
    /// The fourth pad.
    Fourth,
}

impl Pad {
    /// From zero. `None` unless it names one pad.
    pub(crate) fn number(self) -> Option<usize> {
        let numbered = [Self::First, Self::Second, Self::Third, Self::Fourth];
        numbered.iter().position(|&pad| pad == self)
    }
}

/// The pads that a script hears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadFilter {
    All,
    Only(usize),
    Nothing,
}

impl PadFilter {
    pub fn accepts(self, number: usize) -> bool {
        self == Self::All || self == Self::Only(number)
    }
}

#[derive(Debug)]
struct Player {
    node: Handle<Node>,
    pad: Pad,
    has_read: bool,
}

/// The nodes that have read a player's input in this tick or the last.
#[derive(Debug, Default)]
pub(super) struct Players(Vec<Player>);

impl Players {
    pub fn begin_tick(&mut self) {
        self.0
            .retain_mut(|player| std::mem::take(&mut player.has_read));
    }

    pub fn join(&mut self, node: Handle<Node>, pad: Pad) {
        self.0.retain(|player| player.node != node);
        self.0.push(Player {
            node,
            pad,
            has_read: true,
        });
    }

    /// `None` if the node is no player.
    pub fn pads_of(&self, node: Handle<Node>) -> Option<PadFilter> {
        let pad = self.0.iter().find(|player| player.node == node)?.pad;
        if pad != Pad::Auto {
            return Some(pad.number().map_or(PadFilter::Nothing, PadFilter::Only));
        }
        let others = || self.0.iter().filter(|player| player.node != node);
        if others().all(|other| other.pad == Pad::Off) {
            return Some(PadFilter::All);
        }
        let is_ahead =
            |other: &&Player| other.pad == Pad::Auto && other.node.index() < node.index();
        let is_free = |number: &usize| others().all(|other| other.pad.number() != Some(*number));
        let turn = others().filter(is_ahead).count();
        (0..).filter(is_free).nth(turn).map(PadFilter::Only)
    }
}
