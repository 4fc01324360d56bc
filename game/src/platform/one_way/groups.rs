//! Lets bodies through decks by their solver groups, since the engine has no contact hooks.
//!
//! While a body passes a deck, the deck is a member of one spare group alone. Each body near it has
//! that group in its filter only if it should meet the deck. All other bits are left as they are.

use super::side::DeckShape;
use crate::{
    engine::{set_solver_groups, solver_groups},
    problem::node_name,
    world::SettingsWatcher,
};
use fyrox::{
    core::{log::Log, pool::Handle, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, InteractionGroups},
        graph::Graph,
        node::Node,
    },
};

#[derive(Clone, Copy)]
pub(super) struct NearBody {
    pub body: Handle<Node>,
    pub passes: bool,
}

/// A collider whose solver groups are not the game's own at present.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub(in crate::platform) struct AlteredGroups {
    collider: Handle<Node>,
    own: InteractionGroups,
    written: InteractionGroups,
}

/// Gives colliders their own groups back, unless the game has set others since.
pub(in crate::platform) fn restore_groups(graph: &mut Graph, altered: &[AlteredGroups]) {
    for entry in altered {
        if groups_of(graph, entry.collider) == Some(entry.written) {
            set_solver_groups(&mut graph[entry.collider], entry.own);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct SolverGroups {
    altered: FxHashMap<Handle<Node>, AlteredGroups>,
    /// The groups to which the game gives no meaning.
    spare: u32,
    review: SettingsWatcher,
    has_warned: bool,
}

impl SolverGroups {
    pub fn altered(&self, collider: Handle<Node>) -> Option<AlteredGroups> {
        self.altered.get(&collider).copied()
    }

    /// `near_bodies` has a list for each of `decks`.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        decks: &[DeckShape],
        near_bodies: &[Vec<NearBody>],
    ) {
        // Groups that the game has set since the last tick are the collider's own from now on.
        self.altered
            .retain(|&collider, it| groups_of(graph, collider) == Some(it.written));
        let is_passed = |near: &[NearBody]| near.iter().any(|it| it.passes);
        if near_bodies.iter().any(|near| is_passed(near)) && self.review.needs_review(&[]) {
            self.spare = self.find_spare(graph);
        }
        let mut wanted = FxHashMap::default();
        // Decks share a group unless some body is near both.
        let mut taken: FxHashMap<Handle<Node>, u32> = FxHashMap::default();
        for (deck, near) in decks.iter().zip(near_bodies).filter(|it| is_passed(it.1)) {
            let taken_nearby = near.iter().filter_map(|it| taken.get(&it.body));
            let free = taken_nearby.fold(self.spare, |free, taken| free & !taken);
            let Some(highest) = free.checked_ilog2() else {
                self.warn(graph, deck.platform);
                continue;
            };
            let group = 1 << highest;
            for body in near {
                *taken.entry(body.body).or_default() |= group;
            }
            self.assign(graph, deck.collider, group, near, &mut wanted);
        }
        self.write(graph, wanted);
    }

    fn assign(
        &self,
        graph: &Graph,
        deck: Handle<Node>,
        group: u32,
        near: &[NearBody],
        wanted: &mut FxHashMap<Handle<Node>, InteractionGroups>,
    ) {
        let Some(deck_groups) = self.own_groups(graph, deck) else {
            return;
        };
        wanted.insert(
            deck,
            InteractionGroups::new(BitMask(group), deck_groups.filter),
        );
        for body in near {
            for &collider in graph[body.body].children() {
                let Some(own) = self.own_groups(graph, collider) else {
                    continue;
                };
                let filter = &mut wanted.entry(collider).or_insert(own).filter.0;
                if !body.passes && own.filter.0 & deck_groups.memberships.0 != 0 {
                    *filter |= group;
                } else {
                    *filter &= !group;
                }
            }
        }
    }

    fn write(&mut self, graph: &mut Graph, wanted: FxHashMap<Handle<Node>, InteractionGroups>) {
        let mut altered = FxHashMap::default();
        for (collider, written) in wanted {
            let own = self.own_groups(graph, collider).unwrap_or(written);
            if written == own {
                continue;
            }
            if groups_of(graph, collider) != Some(written) {
                set_solver_groups(&mut graph[collider], written);
            }
            self.altered.remove(&collider);
            let entry = AlteredGroups {
                collider,
                own,
                written,
            };
            altered.insert(collider, entry);
        }
        for unwanted in std::mem::replace(&mut self.altered, altered).into_values() {
            restore_groups(graph, &[unwanted]);
        }
    }

    fn own_groups(&self, graph: &Graph, collider: Handle<Node>) -> Option<InteractionGroups> {
        let altered = self.altered.get(&collider).map(|it| it.own);
        altered.or_else(|| groups_of(graph, collider))
    }

    /// A mask names a few groups, or all but a few. A group is spare if no mask is made that way.
    fn find_spare(&self, graph: &Graph) -> u32 {
        let named = |mask: BitMask| {
            if mask.0.count_ones() > 16 {
                !mask.0
            } else {
                mask.0
            }
        };
        let colliders = graph.linear_iter().filter(|it| solver_groups(it).is_some());
        let all_groups = colliders.filter_map(|it| self.own_groups(graph, it.handle()));
        let spare = all_groups.fold(u32::MAX, |spare, groups| {
            spare & !named(groups.memberships) & !named(groups.filter)
        });
        // The lowest is kept back, so that a filter of "all but a few" never runs empty.
        spare & spare.wrapping_sub(1)
    }

    fn warn(&mut self, graph: &Graph, platform: Handle<Node>) {
        if !std::mem::replace(&mut self.has_warned, true) {
            Log::warn(format!(
                "MovingPlatform on {}: `riders.one_way` has no spare solver group left, so the \
                 deck is solid for now. Put fewer one-way colliders in one place, or use fewer \
                 solver groups.",
                node_name(graph, platform),
            ));
        }
    }
}

fn groups_of(graph: &Graph, collider: Handle<Node>) -> Option<InteractionGroups> {
    solver_groups(graph.try_get_node(collider).ok()?)
}
