//! What a platform keeps in a running game, and what a saved game keeps of that.

mod changes;
mod motion;
mod race;
mod start;

use super::{
    attached::AttachedNodes,
    deck::Deck,
    nesting::ParentMotion,
    one_way::{restore_groups, AlteredGroups},
    outside_moves::OutsideMoves,
    path_follower::PathFollower,
    path_lines::PathLines,
    saved::{ProgressAtRaceStart, SavedProgress},
    settings::PlatformSettings,
    start_rule::StartRule,
};
use crate::{
    engine::{self, Dimension},
    problem::ProblemLog,
    world::{with_system, SettingsWatcher},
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
    attached: AttachedNodes,
    pub start_rule: StartRule,

    /// The motion that was planned last.
    pub motion: DeckMotion,
    /// The tick that planned that motion.
    pub tick: u64,
    /// That tick began with a jump.
    pub has_jumped: bool,
    /// What the platform above does in that tick.
    pub parent: ParentMotion,
    /// The playhead that goes with where physics has the platform, short of the planned motion.
    reached: Playhead,
    /// A command or an edit has changed the playhead since it was at `reached`.
    has_new_orders: bool,
    /// The game is paused, so the planned motion waits.
    is_paused: bool,
    /// A body is in the way.
    is_blocked: bool,

    /// Where the platform rests until its first motion, or while a replay shows it.
    start: Option<Pose>,
    /// Physics steps for which it must rest there.
    steps_to_hold: u8,
    /// Something other than time has moved the playhead, too far to travel.
    must_jump: bool,
    /// The sum of the teleports that the game has given the platform.
    pub shift: Vector3<f64>,
    /// The last tick in which it was teleported. Its lender may not have noticed by then.
    shifted_in: u64,

    /// What `speed` was before a message changed it.
    pub first_speed: Option<f32>,
    pub race_start: Option<ProgressAtRaceStart>,
    /// The last tick in which Retry took the platform back there.
    pub restored_in: u64,
    /// Seconds that the platform has yet to make up, to be in step with the lap.
    lag: f64,
    /// A trigger is holding the platform, so the next lap leaves it alone.
    pub skips_restart: bool,

    /// The riders that a one-way deck would crush in this tick, and so lets through.
    pub pinned_riders: Vec<Handle<Node>>,
    /// The solver groups that are altered for a one-way deck.
    pub altered_groups: Vec<AlteredGroups>,

    /// For the settings that decide who may ride.
    pub rider_rules: SettingsWatcher,
    line_is_stale: bool,
    log_is_stale: bool,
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
        let mut motion = motion.unwrap_or(DeckMotion::still(follower.frame.home));
        let is_paused = progress.is_some_and(|progress| progress.paused);
        if is_paused {
            // Its last motion is still to make. Riders are told of a like one that ended here.
            let before = motion.from * motion.to.inv_mul(&motion.from);
            motion.to = std::mem::replace(&mut motion.from, before);
        }
        let start = motion.to;
        if let Some(progress) = progress {
            restore_groups(graph, &progress.altered_groups);
        }
        let deck = Deck::new(graph, node, &start);
        Self {
            node,
            outside_moves: OutsideMoves::default(),
            motion,
            tick: 0,
            has_jumped: false,
            parent: ParentMotion::default(),
            shift: Vector3::zeros(),
            start: Some(start),
            must_jump: is_jump(&start, &follower.pose()),
            reached: follower.playhead,
            has_new_orders: false,
            is_paused: false,
            shifted_in: 0,
            steps_to_hold: 0,
            is_blocked: false,
            line_is_stale: true,
            log_is_stale: true,
            start_rule: StartRule::new(progress),
            first_speed: progress.and_then(|progress| progress.first_speed),
            race_start: progress.and_then(|progress| progress.race_start.clone()),
            restored_in: 0,
            lag: 0.0,
            skips_restart: false,
            pinned_riders: Vec::new(),
            altered_groups: Vec::new(),
            rider_rules: SettingsWatcher::default(),
            attached: AttachedNodes::new(*deck.drawn(&motion)),
            log: ProblemLog::default(),
            deck,
            follower,
        }
    }

    /// The physics world whose time the platform keeps.
    pub fn dimension(&self) -> Dimension {
        let own = self.deck.physics().map(|physics| physics.dimension());
        own.unwrap_or(self.follower.dimension())
    }

    pub fn time(&self) -> f64 {
        self.follower.time_of(self.playhead())
    }

    fn playhead(&self) -> &Playhead {
        if self.is_paused {
            &self.reached
        } else {
            &self.follower.playhead
        }
    }

    /// Where the platform was placed, in its parent's space.
    pub fn placed(&self) -> Pose {
        self.follower.frame.placed
    }

    pub fn progress(&self) -> SavedProgress {
        let PathFollower { frame, route, .. } = &self.follower;
        // The parent is saved as the coming step leaves it, unless that step waits.
        let mut parent = self.parent;
        if self.is_paused || !self.deck.is_solid() {
            parent = ParentMotion::default();
        }
        let from = parent.carry_back(&self.motion.from);
        let to = parent.carry_back(&self.motion.to);
        SavedProgress {
            placed: frame.placed.into(),
            bookmark: self.playhead().bookmark(route).to_numbers(),
            from: frame.to_parent(&from).into(),
            to: frame.to_parent(&to).into(),
            dt: self.motion.dt,
            ridden: self.start_rule.ridden,
            empty_for: self.start_rule.empty_for,
            paused: self.is_paused,
            first_speed: self.first_speed,
            parent_step: (self.motion.to.translation.vector - to.translation.vector).norm(),
            race_start: self.race_start.clone(),
            altered_groups: self.altered_groups.clone(),
            node: self.node,
        }
    }

    pub fn redraw_path(&mut self, settings: &PlatformSettings, graph: &mut Graph) {
        if !std::mem::take(&mut self.line_is_stale) {
            return;
        }
        with_system(graph, |lines: &mut PathLines, _| {
            if *settings.path.show {
                lines.show(
                    self.node,
                    self.follower.route.outline(),
                    *settings.path.color,
                );
            } else {
                lines.hide(self.node);
            }
        });
    }
}

fn is_jump(from: &Pose, to: &Pose) -> bool {
    is_further(from, to, NO_JUMP, NO_JUMP)
}

/// Whether two poses differ by more than so many metres, or radians.
fn is_further(from: &Pose, to: &Pose, distance: f32, angle: f32) -> bool {
    (to.translation.vector - from.translation.vector).norm() > distance
        || engine::angle_between(&to.rotation, &from.rotation) > angle
}
