//! Shows a camera shot for a while. The scene keeps the time, since the trigger may disable itself.

use super::actions::send;
use crate::{
    camera::CameraCommand,
    engine::Dimension,
    world::{with_system, SceneSystem, SystemContext},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

#[derive(Clone, Copy, Debug)]
pub(super) struct TimedShot {
    /// With none, every camera.
    pub camera: Handle<Node>,
    pub blend_seconds: f32,
    /// Until the camera begins its way back.
    pub seconds_left: f32,
}

/// A camera goes back to the shot that it had when the race began, and so must its timer.
#[derive(Debug, Default)]
pub(super) struct TimedShots {
    running: Vec<TimedShot>,
    at_race_start: Vec<TimedShot>,
}

impl TimedShot {
    /// It takes over from any shot that the same camera is showing.
    pub fn show(self, view: Handle<Node>, graph: &mut Graph, sender: &ScriptMessageSender) {
        self.order(view, sender);
        with_system(graph, |shots: &mut TimedShots, _| {
            let is_of_other = |it: &Self| self.camera.is_some() && it.camera != self.camera;
            shots.running.retain(is_of_other);
            shots.running.push(self);
        });
    }

    fn order(self, node: Handle<Node>, sender: &ScriptMessageSender) {
        let blend_seconds = self.blend_seconds;
        send(
            sender,
            self.camera,
            CameraCommand::Shot {
                node,
                blend_seconds,
            },
        );
    }
}

impl TimedShots {
    pub fn remember(&mut self) {
        self.at_race_start = self.running.clone();
    }

    pub fn restore(&mut self) {
        self.running = self.at_race_start.clone();
    }
}

impl SceneSystem for TimedShots {
    fn after_scripts(&mut self, context: &mut SystemContext) {
        let times = Dimension::BOTH.map(|it| context.world.clock.time(it).advance);
        let seconds = times[0].min(times[1]);
        self.running.retain_mut(|shot| {
            shot.seconds_left -= seconds;
            if shot.seconds_left <= 0.0 {
                shot.order(Handle::NONE, context.sender);
            }
            shot.seconds_left > 0.0
        });
    }
}
