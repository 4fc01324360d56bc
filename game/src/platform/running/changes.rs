//! Takes in what the game does to a running platform: edits, commands and teleports.

use super::{is_further, Running, NO_JUMP};
use crate::{
    engine,
    platform::{
        messages::PlatformCommand,
        outside_moves::is_teleport,
        problems,
        settings::PlatformSettings,
        snapshot::{Change, PathSource},
    },
    problem::Problem,
    world::GameTime,
};
use fyrox::{
    core::{algebra::Vector3, log::Log},
    scene::graph::Graph,
};
use motionkit_core::platform::Playhead;

/// An edit that moves it faster than this, in metres and in radians a second, is one.
const FASTEST_EDIT: [f32; 2] = [25.0, 12.0];

impl Running {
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
        let moves_frame = borrowed != self.follower.frame.borrowed
            && (change == Change::Other || self.shifted_in != time.tick);
        if change == Change::Speed {
            self.log_is_stale |= self.follower.apply(change, settings);
        }
        if change == Change::Other || moves_frame {
            let before = self.follower.pose();
            self.follower.frame.borrowed = borrowed;
            if change == Change::Other {
                self.follower.apply(change, settings);
                let limits = FASTEST_EDIT.map(|speed| NO_JUMP.max(speed * time.step));
                self.must_jump |= is_further(&before, &self.follower.pose(), limits);
                (self.log_is_stale, self.line_is_stale) = (true, true);
                self.reached = self.follower.playhead;
            } else {
                self.relocate(settings);
                let moved = self.follower.pose().translation.vector - before.translation.vector;
                self.must_jump |= is_teleport(moved.norm(), time);
            }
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
        let (playhead, route) = (&mut self.follower.playhead, &self.follower.route);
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
            PlatformCommand::GoTo(index) if !playhead.go_to(route, index) => {
                let advice = format!(
                    "has no point {index}, so a GoTo message was ignored. They count from 0 to {}.",
                    route.waypoints().len() - 1
                );
                let problem = Problem::new(graph, self.node, problems::SCRIPT, "waypoints", advice);
                Log::warn(problem.to_string());
            }
            _ => {}
        }
        if sets_time {
            self.reached = self.follower.playhead;
        }
        self.must_jump |= is_further(&before, &self.follower.pose(), [NO_JUMP; 2]);
    }

    /// Catches up with bodies that were added below it, or removed.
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
    pub fn follow_outside_moves(
        &mut self,
        settings: &PlatformSettings,
        graph: &mut Graph,
        time: &GameTime,
    ) {
        let has_arrived = self.tick != time.tick && time.last_step.is_some();
        let expected = match self.deck.is_own_body() && has_arrived {
            true => &self.motion.to,
            false => self.deck.drawn(&self.motion),
        };
        let expected = self.start.as_ref().unwrap_or(expected);
        let frame = &mut self.follower.frame;
        let Some(shift) = self
            .outside_moves
            .follow(frame, graph, self.node, expected, time)
        else {
            return;
        };
        if shift != Vector3::zeros() {
            for pose in frame.borrowed.iter_mut().chain(&mut self.start) {
                pose.translation.vector += shift;
            }
            self.motion.shift_by(&shift);
            self.attached.shift_by(&shift);
            (self.shift, self.shifted_in) = (self.shift + shift.cast(), time.tick);
            engine::teleport_now(graph, self.node);
            self.deck.forget_rotations();
        }
        self.relocate(settings);
    }

    fn relocate(&mut self, settings: &PlatformSettings) {
        self.follower.relocate();
        self.deck.unsettle();
        self.line_is_stale |= *settings.path.show;
    }
}
