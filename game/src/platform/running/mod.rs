//! What a platform keeps in a running game, and what a saved game keeps of that.

mod changes;
mod motion;
mod start;

use super::{
    attached::AttachedNodes, deck::Deck, outside_moves::OutsideMoves, path_follower::PathFollower,
    path_lines::PathLines, saved::SavedProgress, settings::PlatformSettings, start_rule::StartRule,
};
use crate::{
    engine::{self, Dimension, Subscriptions},
    problem::ProblemLog,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    platform::{DeckMotion, Playhead},
    Pose,
};

/// A command that moves the platform less than this, in metres or radians, is no jump.
const NO_JUMP: f32 = 0.01;

#[derive(Debug)]
pub(super) struct Running {
    node: Handle<Node>,
    pub deck: Deck,
    follower: PathFollower,
    outside_moves: OutsideMoves,
    /// The motion that was planned last, and the tick that planned it.
    pub motion: DeckMotion,
    pub tick: u64,
    /// That tick began with a jump.
    pub jumped: bool,
    /// The sum of the teleports that the game has given it.
    pub shift: Vector3<f64>,
    /// Where it rests until its first motion.
    start: Option<Pose>,
    /// Something other than time has moved the playhead, too far to travel.
    must_jump: bool,
    /// The playhead that goes with where physics has the platform, short of the planned motion.
    reached: Playhead,
    /// The game is paused, so that motion waits.
    is_held: bool,
    /// The last tick in which it was teleported. Its lender may not have noticed by then.
    shifted_in: u64,
    steps_to_hold: u8,
    blocked: bool,
    line_is_stale: bool,
    log_is_stale: bool,
    pub start_rule: StartRule,
    /// What `speed` was before a message changed it.
    pub first_speed: Option<f32>,
    pub subscriptions: Subscriptions,
    /// The collision groups and the hover that the rider system was last told of.
    pub registered: (u32, f32),
    attached: AttachedNodes,
    log: ProblemLog,
}

impl Running {
    /// `resumed` is a saved game's progress and its last motion. Call [`Self::arrive`] next.
    pub fn new(
        follower: PathFollower,
        resumed: Option<(SavedProgress, DeckMotion)>,
        graph: &mut Graph,
        node: Handle<Node>,
    ) -> Self {
        let progress = resumed.as_ref().map(|(progress, _)| progress);
        let motion = resumed.as_ref().map(|&(_, motion)| motion);
        let motion = motion.unwrap_or(DeckMotion::still(follower.frame.home));
        let is_paused = progress.is_some_and(|progress| progress.paused);
        let start = if is_paused { motion.from } else { motion.to };
        let deck = Deck::new(graph, node, &start);
        Self {
            node,
            outside_moves: OutsideMoves::default(),
            motion,
            tick: 0,
            jumped: false,
            shift: Vector3::zeros(),
            start: Some(start),
            must_jump: is_further(&start, &follower.pose(), [NO_JUMP; 2]),
            reached: follower.playhead,
            is_held: false,
            shifted_in: 0,
            steps_to_hold: 0,
            blocked: false,
            line_is_stale: true,
            log_is_stale: true,
            start_rule: StartRule::new(progress),
            first_speed: progress.and_then(|progress| progress.first_speed),
            subscriptions: Subscriptions::default(),
            registered: (0, 0.0),
            attached: AttachedNodes::new(*deck.drawn(&motion)),
            log: ProblemLog::default(),
            deck,
            follower,
        }
    }

    /// The physics world whose time it keeps.
    pub fn dimension(&self) -> Dimension {
        let own = self.deck.physics().map(|physics| physics.dimension());
        own.unwrap_or(self.follower.dimension())
    }

    pub fn time(&self) -> f64 {
        self.follower.time_of(self.playhead())
    }

    fn playhead(&self) -> &Playhead {
        match self.is_held {
            true => &self.reached,
            false => &self.follower.playhead,
        }
    }

    /// In its parent's space.
    pub fn placed(&self) -> Pose {
        self.follower.frame.placed
    }

    pub fn progress(&self) -> SavedProgress {
        let PathFollower { frame, route, .. } = &self.follower;
        SavedProgress {
            placed: frame.placed.into(),
            bookmark: self.playhead().bookmark(route).to_numbers(),
            from: frame.to_parent(&self.motion.from).into(),
            to: frame.to_parent(&self.motion.to).into(),
            dt: self.motion.dt,
            ridden: self.start_rule.ridden,
            empty_for: self.start_rule.empty_for,
            paused: self.is_held,
            first_speed: self.first_speed,
        }
    }

    pub fn redraw_path(&mut self, settings: &PlatformSettings, graph: &mut Graph) {
        if !std::mem::take(&mut self.line_is_stale) {
            return;
        }
        let (path, route) = (settings.path, &self.follower.route);
        crate::world::with_system(graph, |lines: &mut PathLines, _| match *path.show {
            true => lines.show(self.node, route.outline(), *path.color),
            false => lines.hide(self.node),
        });
    }
}

/// Whether two poses differ by more than so many metres, or radians.
fn is_further(from: &Pose, to: &Pose, [distance, angle]: [f32; 2]) -> bool {
    (to.translation.vector - from.translation.vector).norm() > distance
        || engine::angle_between(&to.rotation, &from.rotation) > angle
}
