//! Where a platform should be: its route, kept up with its settings, and its place on that.

use super::{
    deck,
    path_frame::PathFrame,
    saved::SavedProgress,
    settings::PlatformSettings,
    snapshot::{Change, PathSource, SettingsSnapshot},
};
use crate::engine::Dimension;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    platform::{Bookmark, DeckMotion, Playhead, Route},
    Pose,
};

/// A route with more waypoints than this is not rebuilt for each change of speed...
const LONG_PATH: usize = 32;
/// ...but once the speed has held for this many ticks.
const TICKS_TO_SETTLE: u8 = 30;

/// Whether the platform keeps to the XY plane. Only with no body can sprites leave it.
pub(super) fn is_planar(graph: &Graph, node: Handle<Node>, path: &PlatformSettings) -> bool {
    let is_bound = || {
        !deck::bodies(graph, node).is_empty()
            || graph.try_get_node(node).is_ok_and(Node::is_rectangle)
            || path.waypoints.iter().all(|it| it.position.z == 0.0)
    };
    Dimension::of(graph, node) == Dimension::Two && is_bound()
}

#[derive(Debug)]
pub(super) struct PathFollower {
    pub frame: PathFrame,
    pub route: Route,
    pub playhead: Playhead,
    snapshot: SettingsSnapshot,
    /// Whose waypoints it follows. `None` if `borrow_from` leads nowhere.
    owner: Option<Handle<Node>>,
    planar: bool,
    /// A speed that the route is not yet built for, and for how many ticks it has held.
    new_speed: Option<(f32, u8)>,
}

impl PathFollower {
    /// Also gives the motion to resume from, if `progress` holds.
    pub fn new(
        settings: &PlatformSettings,
        source: Option<&PathSource>,
        graph: &Graph,
        node: Handle<Node>,
        progress: Option<&SavedProgress>,
    ) -> (Self, Option<DeckMotion>) {
        let (mut frame, resumed) = PathFrame::new(graph, node, progress);
        frame.borrowed = source.and_then(|source| source.lender_frame);
        let path = source.map_or(settings, |source| &source.settings);
        let snapshot = SettingsSnapshot::new(settings, path);
        let planar = is_planar(graph, node, path);
        let route = Route::new(snapshot.plan(settings, planar), frame.origin(), frame.home);
        let playhead = match progress.filter(|_| resumed.is_some()) {
            Some(saved) => Playhead::resume(&route, &Bookmark::from_numbers(&saved.bookmark)),
            None => Playhead::new(&route),
        };
        let follower = Self {
            frame,
            route,
            playhead,
            snapshot,
            owner: source.map(|source| source.node),
            planar,
            new_speed: None,
        };
        (follower, resumed)
    }

    pub fn dimension(&self) -> Dimension {
        if self.planar {
            Dimension::Two
        } else {
            Dimension::Three
        }
    }

    pub fn pose(&self) -> Pose {
        self.playhead.pose(&self.route)
    }

    /// The time of `playhead`, on the route that the settings now give.
    pub fn time_of(&self, playhead: &Playhead) -> f64 {
        let Some((speed, _)) = self.new_speed else {
            return playhead.time();
        };
        let bookmark = playhead.bookmark(&self.route);
        Playhead::resume(&self.route.with_speed(speed), &bookmark).time()
    }

    /// What has changed in the settings. Pass that to [`Self::apply`].
    pub fn look(&mut self, settings: &PlatformSettings, source: Option<&PathSource>) -> Change {
        let owner = source.map(|source| source.node);
        let has_other_owner = std::mem::replace(&mut self.owner, owner) != owner;
        // One whose lender is deleted stays on the path that it had.
        let own = self.frame.borrowed.is_none().then_some(settings);
        let path = source.map(|source| &source.settings).or(own);
        match self.snapshot.refresh(settings, path) {
            _ if has_other_owner => Change::Other,
            change => change,
        }
    }

    /// Keeps the platform's place on the path. Returns false if that took only a change of pace.
    pub fn apply(&mut self, change: Change, settings: &PlatformSettings) -> bool {
        let is_long = self.route.waypoints().len() > LONG_PATH;
        if change == Change::Speed && is_long && self.route.set_pace_for(settings.speed) {
            self.new_speed = Some((settings.speed, 0));
            return false;
        }
        let plan = self.snapshot.plan(settings, self.planar);
        self.replace_route(Route::new(plan, self.frame.origin(), self.frame.home));
        true
    }

    /// Call once a tick.
    pub fn settle_speed(&mut self) {
        if let Some((_, ticks)) = &mut self.new_speed {
            *ticks += 1;
            if *ticks > TICKS_TO_SETTLE {
                self.build_for_speed();
            }
        }
    }

    /// Makes the route's times true.
    pub fn build_for_speed(&mut self) {
        if let Some((speed, _)) = self.new_speed {
            self.replace_route(self.route.with_speed(speed));
        }
    }

    /// Moves the route to where `frame` now has it.
    pub fn relocate(&mut self) {
        self.route.relocate(self.frame.origin(), self.frame.home);
    }

    fn replace_route(&mut self, route: Route) {
        self.playhead = Playhead::resume(&route, &self.playhead.bookmark(&self.route));
        (self.route, self.new_speed) = (route, None);
    }
}
