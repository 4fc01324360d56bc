//! Where a platform should be: its route, kept up with its settings, and its place on that.

use super::{
    deck,
    path_frame::PathFrame,
    path_source::{PathShape, PathSource},
    saved::SavedProgress,
    settings::PlatformSettings,
};
use crate::{engine::Dimension, world::SettingsWatcher};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    platform::{Bookmark, DeckMotion, Playhead, Route},
    Pose,
};

/// A route with more waypoints than this is too slow to rebuild for each change of speed.
const LONG_PATH: usize = 32;
/// Such a route is rebuilt once the speed has held for this many ticks.
const TICKS_TO_SETTLE: u8 = 30;

/// What has changed in the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Nothing,
    Speed,
    /// Something else, and perhaps the speed too.
    Other,
}

/// Whether the platform keeps to the XY plane. Only with no body can sprites leave it.
pub(super) fn is_planar(graph: &Graph, node: Handle<Node>, path: &PlatformSettings) -> bool {
    let is_flat = || {
        !deck::bodies(graph, node).is_empty()
            || graph.try_get_node(node).is_ok_and(Node::is_rectangle)
            || path.waypoints.iter().all(|it| it.position.z == 0.0)
    };
    Dimension::of(graph, node) == Dimension::Two && is_flat()
}

#[derive(Debug)]
pub(super) struct PathFollower {
    pub frame: PathFrame,
    pub route: Route,
    pub playhead: Playhead,
    shape: PathShape,
    shape_watcher: SettingsWatcher,
    speed_watcher: SettingsWatcher,
    /// For all the other settings.
    watcher: SettingsWatcher,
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
        let shape = PathShape::of(path);
        let planar = is_planar(graph, node, path);
        let route = Route::new(shape.plan(settings, planar), frame.origin(), frame.home);
        let playhead = match progress.filter(|_| resumed.is_some()) {
            Some(saved) => Playhead::resume(&route, &Bookmark::from_numbers(&saved.bookmark)),
            None => Playhead::new(&route),
        };
        let mut follower = Self {
            frame,
            route,
            playhead,
            shape,
            shape_watcher: SettingsWatcher::default(),
            speed_watcher: SettingsWatcher::default(),
            watcher: SettingsWatcher::default(),
            planar,
            new_speed: None,
        };
        follower.look(settings, source);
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
        // A platform whose lender is deleted stays on the path that it had.
        let own = self.frame.borrowed.is_none().then_some(settings);
        let mut has_changed = false;
        if let Some(path) = source.map(|source| &source.settings).or(own) {
            let watcher = &mut self.shape_watcher;
            if watcher.has_changed(&[path.waypoints, &path.looped, &*path.path.smooth]) {
                self.shape = PathShape::of(path);
                has_changed = true;
            }
        }
        has_changed |= self.watcher.has_changed(&[
            &source.map(|source| source.node),
            settings.path,
            settings.timing,
            settings.rotation,
            settings.riders,
        ]);
        let has_other_speed = self.speed_watcher.has_changed(&[&settings.speed]);
        if has_changed {
            Change::Other
        } else if has_other_speed {
            Change::Speed
        } else {
            Change::Nothing
        }
    }

    /// Keeps the platform's place on the path. Returns false if that took only a change of pace.
    pub fn apply(&mut self, change: Change, settings: &PlatformSettings) -> bool {
        let is_long = self.route.waypoints().len() > LONG_PATH;
        if change == Change::Speed && is_long && self.route.set_pace_for(settings.speed) {
            self.new_speed = Some((settings.speed, 0));
            return false;
        }
        let plan = self.shape.plan(settings, self.planar);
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
        self.route = route;
        self.new_speed = None;
    }
}
