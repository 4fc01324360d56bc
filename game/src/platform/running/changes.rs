//! Takes in what the game does to a running platform: edits, commands and teleports.

use super::{is_further, is_jump, Running, NO_JUMP};
use crate::{
    engine,
    platform::{
        messages::PlatformCommand, outside_moves::ExpectedPose, path_follower::Change,
        path_source::PathSource, problems, settings::PlatformSettings,
    },
    problem::Problem,
    world::GameTime,
};
use fyrox::{
    core::{algebra::Vector3, log::Log},
    scene::graph::Graph,
};
use motionkit_core::{platform::Playhead, teleport::is_teleport};

/// Metres a second. An edit that would take riders along any faster leaves them behind.
const FASTEST_EDIT: f32 = 25.0;
/// The same in radians a second.
const FASTEST_EDITED_TURN: f32 = 12.0;

impl Running {
    /// Catches up with whatever has moved the path, and with the settings.
    pub fn follow_scene(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
    ) {
        self.follow_outside_moves(settings, graph, time);
        let source = PathSource::of(*settings, graph, self.node);
        self.follow_settings(settings, source.as_ref(), graph, time);
    }

    /// Catches up with the settings, and with the lender's frame.
    pub fn follow_settings(
        &mut self,
        settings: &PlatformSettings,
        source: Option<&PathSource>,
        graph: &Graph,
        time: &GameTime,
    ) {
        let change = self.follower.look(settings, source);
        let borrowed = source.map_or(self.follower.frame.borrowed, |it| it.lender_frame);
        if change == Change::Speed {
            self.log_is_stale |= self.follower.apply(change, settings);
        }
        if change == Change::Other {
            let before = self.follower.pose();
            self.follower.frame.borrowed = borrowed;
            self.follower.apply(change, settings);
            let distance = NO_JUMP.max(FASTEST_EDIT * time.step);
            let angle = NO_JUMP.max(FASTEST_EDITED_TURN * time.step);
            self.must_jump |= is_further(&before, &self.follower.pose(), distance, angle);
            self.log_is_stale = true;
            self.line_is_stale = true;
            self.reached = self.follower.playhead;
        } else if borrowed != self.follower.frame.borrowed && self.shifted_in != time.tick {
            let before = self.follower.pose();
            self.follower.frame.borrowed = borrowed;
            self.relocate(settings);
            let step = self.follower.pose().translation.vector - before.translation.vector;
            let last_step = self.motion.to.translation.vector - self.motion.from.translation.vector;
            self.must_jump |= is_teleport(step, &[last_step], time.orders.step);
        }
        if change != Change::Nothing {
            self.has_new_orders = true;
        }
        if std::mem::take(&mut self.log_is_stale) {
            self.log
                .update(problems::find(settings, source, graph, self.node));
        }
    }

    pub fn obey(&mut self, command: PlatformCommand, settings: &PlatformSettings, graph: &Graph) {
        let sets_time = matches!(command, PlatformCommand::Seek(_) | PlatformCommand::Restart);
        if sets_time {
            self.follower.build_for_speed();
        }
        let before = self.follower.pose();
        let playhead = &mut self.follower.playhead;
        let route = &self.follower.route;
        self.start_rule
            .start_if_automatic(&settings.timing.start, playhead, route);
        match command {
            PlatformCommand::Start => playhead.start(route),
            PlatformCommand::Pause => playhead.pause(),
            PlatformCommand::Reverse => playhead.reverse(route),
            PlatformCommand::Seek(time) => playhead.seek(route, time),
            PlatformCommand::Restart => {
                *playhead = Playhead::new(route);
                self.start_rule.ridden = false;
            }
            PlatformCommand::GoTo(index) => {
                let exists = playhead.go_to(route, index);
                if !exists {
                    self.report_missing_waypoint(index, graph);
                }
            }
            PlatformCommand::SetSpeed(_) | PlatformCommand::EndRide(_) => {}
        }
        if sets_time {
            self.reached = self.follower.playhead;
        }
        self.lag = 0.0;
        self.has_new_orders = true;
        self.must_jump |= is_jump(&before, &self.follower.pose());
    }

    /// Catches up with bodies that were added below the platform, or removed.
    pub fn find_parts(&mut self, graph: &mut Graph) {
        let pose = engine::world_pose(graph, self.node).unwrap_or(self.motion.to);
        self.deck.find_parts(graph, &pose);
        self.deck.unsettle();
        self.log_is_stale = true;
    }

    pub fn may_have_moved(&self, graph: &Graph) -> bool {
        let node = &graph[self.node];
        !self.outside_moves.is_where_left(node) || self.follower.frame.has_parent_moved(graph, node)
    }

    /// Takes the path along with a parent that moves, or with a teleport of the node.
    pub(super) fn follow_outside_moves(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
    ) {
        let has_parent_jumped = std::mem::take(&mut self.parent.has_jumped);
        let has_stepped = self.tick != time.tick && time.last_step.is_some();
        let is_from_physics = has_stepped && self.deck.is_own_body();
        let pose = match self.start {
            Some(start) => start,
            None if is_from_physics => self.motion.to,
            None => *self.deck.drawn(&self.motion),
        };
        let expected = ExpectedPose {
            pose,
            is_from_physics,
        };
        let frame = &mut self.follower.frame;
        let moves = &mut self.outside_moves;
        let Some(shift) = moves.follow(frame, graph, self.node, expected, time) else {
            return;
        };
        if has_parent_jumped {
            self.must_jump = true;
        } else if shift != Vector3::zeros() {
            self.shift_by(&shift, graph, time);
        }
        self.relocate(settings);
    }

    fn shift_by(&mut self, shift: &Vector3<f32>, graph: &mut Graph, time: &GameTime) {
        let borrowed = self.follower.frame.borrowed.iter_mut();
        for pose in borrowed.chain(&mut self.start) {
            pose.translation.vector += shift;
        }
        self.motion.shift_by(shift);
        self.attached.shift_by(shift);
        self.shift += shift.cast::<f64>();
        self.shifted_in = time.tick;
        engine::teleport_now(graph, self.node);
        self.deck.forget_rotations();
    }

    fn relocate(&mut self, settings: &PlatformSettings) {
        self.follower.relocate();
        self.deck.unsettle();
        self.line_is_stale |= *settings.path.show;
    }

    fn report_missing_waypoint(&self, index: usize, graph: &Graph) {
        let advice = format!(
            "has no point {index}, so a GoTo message was ignored. They count from 0 to {}.",
            self.follower.route.waypoints().len() - 1
        );
        let problem = Problem::new(graph, self.node, problems::SCRIPT, "waypoints", advice);
        Log::warn(problem.to_string());
    }
}
