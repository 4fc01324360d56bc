//! One-way decks, which are solid only for a body whose feet are above them.
//!
//! In each tick, `side` says on which side of a deck each body near it is, and `groups` has physics
//! let those that are not above it through.

mod groups;
mod side;

pub(super) use groups::{restore_groups, AlteredGroups};

use super::{nesting::platform_mut, problems::usable_hover, system::with_platforms};
use crate::{engine::refresh_contacts, world::World};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{graph::Graph, node::Node},
};
use groups::{NearBody, SolverGroups};
use side::{BodyShape, DeckShape, Side};

/// Seconds for which a body that drops is let through, though its feet are still above the deck.
const DROP_TIME: f32 = 0.3;

/// A deck's collider, and a body.
type Pair = (Handle<Node>, Handle<Node>);

#[derive(Debug, Default)]
pub(super) struct OneWayDecks {
    /// For each body near a deck, as the last step began.
    sides: FxHashMap<Pair, Side>,
    /// The seconds that are left of each drop.
    drops: FxHashMap<Pair, f32>,
    groups: SolverGroups,
}

/// Lets `body` fall through the one-way decks that it stands on. Returns false if there are none.
pub(crate) fn drop_through(graph: &mut Graph, body: Handle<Node>) -> bool {
    let mut drops = false;
    with_platforms(graph, |system| drops = system.one_way.drop_through(body));
    drops
}

impl OneWayDecks {
    /// Call when every pose is final, with all the scene's platforms.
    pub fn update(&mut self, graph: &mut Graph, world: &World, platforms: &[Handle<Node>]) {
        let decks = self.find_decks(graph, platforms);
        if decks.is_empty() && self.sides.is_empty() {
            return;
        }
        let moving = world.bodies.moving();
        let bodies: Vec<BodyShape> = moving.filter_map(|it| BodyShape::of(graph, it)).collect();
        let last_sides = std::mem::take(&mut self.sides);
        let mut near_bodies = Vec::new();
        for deck in &decks {
            let time = world.clock.time(deck.dimension);
            let mut near = Vec::new();
            for body in &bodies {
                let pair = (deck.collider, body.node);
                let last = || last_sides.get(&pair).copied();
                let Some(mut side) = deck.side_of(body, last, time.orders.step) else {
                    continue;
                };
                if let Some(seconds) = self.drops.get_mut(&pair) {
                    *seconds -= time.step;
                    side = Side::Passing;
                }
                if body.is_dynamic && side != Side::Passing && last() == Some(Side::Passing) {
                    refresh_contacts(graph, body.node, deck.inward_from(body));
                }
                self.sides.insert(pair, side);
                near.push(NearBody {
                    body: body.node,
                    passes: side == Side::Passing,
                });
            }
            near_bodies.push(near);
        }
        self.drops
            .retain(|pair, seconds| *seconds > 0.0 && self.sides.contains_key(pair));
        self.groups.update(graph, &decks, &near_bodies);
        self.hand_over_for_saving(graph, platforms, &decks, &near_bodies);
    }

    fn drop_through(&mut self, body: Handle<Node>) -> bool {
        let mut drops = false;
        for (&pair, &side) in &self.sides {
            if pair.1 == body && side == Side::Standing {
                self.drops.insert(pair, DROP_TIME);
                drops = true;
            }
        }
        drops
    }

    /// Also drops the riders that those decks would crush.
    fn find_decks(&mut self, graph: &mut Graph, platforms: &[Handle<Node>]) -> Vec<DeckShape> {
        let mut decks = Vec::new();
        for &platform in platforms {
            let script = platform_mut(graph, platform).filter(|it| *it.riders.one_way);
            let Some((settings, running)) = script.and_then(|it| it.split()) else {
                continue;
            };
            let hover = usable_hover(settings.riders);
            let motion = running.motion;
            let bodies = running.deck.bodies();
            for rider in std::mem::take(&mut running.pinned_riders) {
                self.drop_through(rider);
            }
            for body in bodies {
                decks.extend(DeckShape::all_of(graph, platform, body, &motion, hover));
            }
        }
        decks
    }

    /// The scene's systems are not saved, so each platform keeps what was altered for its decks.
    fn hand_over_for_saving(
        &self,
        graph: &mut Graph,
        platforms: &[Handle<Node>],
        decks: &[DeckShape],
        near_bodies: &[Vec<NearBody>],
    ) {
        let mut altered: FxHashMap<Handle<Node>, Vec<AlteredGroups>> = FxHashMap::default();
        for (deck, near) in decks.iter().zip(near_bodies) {
            let children = near.iter().flat_map(|it| graph[it.body].children());
            let colliders = children.copied().chain([deck.collider]);
            let list = altered.entry(deck.platform).or_default();
            list.extend(colliders.filter_map(|it| self.groups.altered(it)));
        }
        for platform in platforms {
            let script = platform_mut(graph, *platform);
            if let Some(running) = script.and_then(|it| it.state.running_mut()) {
                running.altered_groups = altered.remove(platform).unwrap_or_default();
            }
        }
    }
}
