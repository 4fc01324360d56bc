//! The actions that scripts are listening for. The touch controls and the hints show only these.

use super::{action::InputAction, key_name};
use fyrox::gui::key::KeyBinding;

/// Which of several keys a shared button stands for: the earliest here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    /// The key works only where the player is standing.
    InReach,
    Usual,
    /// A Trigger's key that has no button of its own.
    Spare,
}

/// An action that a script listens for, and its keys.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Offer {
    pub action: InputAction,
    /// Only moving has more than the first.
    pub keys: [KeyBinding; 4],
    pub has_arrows: bool,
    pub claim: Claim,
}

impl Offer {
    pub fn new(action: InputAction, key: &KeyBinding, claim: Claim) -> Self {
        let mut keys = [const { KeyBinding::NotSet }; 4];
        keys[0] = key.clone();
        Self {
            action,
            keys,
            has_arrows: false,
            claim,
        }
    }

    /// Such as "Space", or "WASD or arrows".
    pub fn key_names(&self) -> Option<String> {
        let names: Vec<String> = self.keys.iter().filter_map(key_name).collect();
        let are_letters = names.iter().all(|name| name.len() == 1);
        let own = names.join(if are_letters { "" } else { ", " });
        let arrows = if self.has_arrows { " or arrows" } else { "" };
        (!own.is_empty()).then(|| own + arrows)
    }
}

#[derive(Debug, Default)]
pub(super) struct Offers {
    this_tick: Vec<Offer>,
    last_tick: Vec<Offer>,
}

impl Offers {
    pub fn begin_tick(&mut self) {
        self.last_tick.clear();
        self.last_tick.append(&mut self.this_tick);
    }

    pub fn add(&mut self, offer: Offer) {
        if !self.this_tick.contains(&offer) {
            self.this_tick.push(offer);
        }
    }

    /// The strongest claim on the action in the last tick, which every script has had its turn in.
    pub fn best(&self, action: InputAction) -> Option<&Offer> {
        let offers = self.last_tick.iter().filter(|it| it.action == action);
        offers.min_by_key(|offer| offer.claim)
    }
}
