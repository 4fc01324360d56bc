//! What each message does to a running camera.

use super::{
    messages::CameraCommand,
    orders::NodeOrder,
    race::{RetryState, StandIn, Watching},
    state::CameraState,
};
use crate::{
    engine::is_within,
    world::{CameraCue, RespawnCue, ResultsCue, RetryCue},
};
use fyrox::{core::pool::Handle, scene::graph::Graph};
use motionkit_core::camera::Rig;

impl CameraState {
    pub fn obey(&mut self, command: &CameraCommand) {
        match *command {
            CameraCommand::Follow {
                target,
                blend_seconds,
            } => self.orders.follow = NodeOrder::new(target, blend_seconds),
            CameraCommand::Shot {
                node,
                blend_seconds,
            } => self.orders.shot = NodeOrder::new(node, blend_seconds),
            CameraCommand::Join(node) => self.orders.set_member(node, true),
            CameraCommand::Leave(node) => self.orders.set_member(node, false),
            CameraCommand::Recentre => self.input.is_recentre_asked = true,
            // It changes a setting, which the script holds.
            CameraCommand::MotionEffects(_) => {}
            CameraCommand::Cut => {
                self.orders.follow.blend = self.orders.follow.blend.map(|_| 0.0);
                self.with_rig(Rig::cut);
            }
            CameraCommand::Shake { degrees, seconds } => {
                self.with_rig(|rig| rig.shake(degrees.to_radians(), seconds));
            }
            CameraCommand::Orbit {
                yaw_degrees,
                pitch_degrees,
                zoom,
            } => {
                let yaw = yaw_degrees.to_radians();
                let pitch = pitch_degrees.to_radians();
                self.with_rig(|rig| rig.orbit(yaw, pitch, zoom));
            }
        }
    }

    pub fn hear_replay(&mut self, cue: &CameraCue, graph: &Graph) {
        let followed = self.leader.map_or(Handle::NONE, |leader| leader.node);
        let asked = self.orders.follow.node;
        let angles = self.rig.as_ref().map(Rig::view_angles).unwrap_or_default();
        let now = Watching {
            node: asked,
            angles,
        };
        if let Some(next) = self.stand_in.hear(cue, followed, now, graph) {
            self.orders.follow = NodeOrder::new(next.node, 0.0);
            self.with_rig(|rig| rig.restart(&next.angles));
        }
    }

    pub fn hear_results(&mut self, cue: ResultsCue, graph: &Graph) {
        let mut members = self.targets.members().iter();
        self.has_heard_results |= members.any(|member| is_within(graph, member.node, cue.racer));
    }

    /// Returns whether the view must change.
    pub fn hear_retry(&mut self, cue: RetryCue) -> bool {
        match cue {
            RetryCue::Remember => {
                self.retry_state = RetryState {
                    orders: self.orders.clone(),
                    angles: self.rig.as_ref().map(Rig::view_angles).unwrap_or_default(),
                };
                false
            }
            RetryCue::Restore => {
                let RetryState { orders, angles } = self.retry_state.clone();
                self.orders = orders;
                self.orders.follow.blend = Some(0.0);
                self.respawn = None;
                self.stand_in = StandIn::default();
                self.shots.forget_zones();
                self.with_rig(|rig| rig.restart(&angles));
                true
            }
        }
    }

    /// Returns whether the view must change.
    pub fn hear_respawn(&mut self, cue: RespawnCue, graph: &Graph) -> bool {
        let mut members = self.targets.members().iter();
        let index = members.position(|member| is_within(graph, member.node, cue.body));
        match index {
            Some(0) => self.respawn = Some(cue),
            // The view turns with the leader alone.
            Some(_) => self.with_rig(Rig::cut),
            None => {}
        }
        index.is_some()
    }

    /// A camera that has had no target yet has no view to change.
    fn with_rig(&mut self, act: impl FnOnce(&mut Rig)) {
        if let Some(rig) = &mut self.rig {
            act(rig);
        }
    }
}
