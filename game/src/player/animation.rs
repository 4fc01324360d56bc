//! Plays a model's clips and fades between them, or informs the model's own state machine.
//!
//! An Animation Player cannot blend, so while there are clips to play they are applied from here.

use super::{
    clips::{find_machine, find_player, Clips},
    settings::ClipSettings,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{
            absm::prelude::{AnimationBlendingStateMachine, Parameter},
            prelude::{TrackValue, ValueBinding},
            Animation, AnimationContainer, AnimationPlayer, AnimationPose, AnimationPoseExt,
        },
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::player::Activity;

const FADE_SECONDS: f32 = 0.45;
/// Seconds before its end at which a clip that plays once is held, so that it does not wrap round.
const END_MARGIN: f32 = 1e-3;

/// What there is to show of one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    pub activity: Activity,
    pub has_jumped: bool,
    pub is_grounded: bool,
    /// Level and over the ground: in metres a second, and as a share of the top speed.
    pub speed: f32,
    pub speed_share: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    machine: Handle<Node>,
    player: Handle<Node>,
    clips: Clips,
    playing: Handle<Animation>,
    /// The clip for this landing has played to its end.
    has_landed: bool,
    /// The pose that the latest change of clip found, and the share of it that is left.
    fading: AnimationPose,
    fade_left: f32,
}

impl Animator {
    pub fn review(&mut self, graph: &mut Graph, node: Handle<Node>, names: &ClipSettings) {
        self.machine = find_machine(graph, node).map_or(Handle::NONE, |it| it.handle());
        let found = find_player(graph, node);
        let found = found.and_then(|it| Some((it.handle(), Clips::find(it, names)?)));
        let (player, clips) = found.unwrap_or_default();
        if player != self.player {
            self.release(graph);
        }
        self.player = player;
        self.clips = clips;
    }

    /// Lets the Animation Player apply its clips again.
    pub fn release(&mut self, graph: &mut Graph) {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.player) {
            player.set_auto_apply(self.machine.is_none());
        }
        self.playing = Handle::NONE;
    }

    /// Holds the present pose, for a pause.
    pub fn hold(&mut self, graph: &mut Graph) {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.player) {
            enable_only(player.animations_mut().get_value_mut_silent(), Handle::NONE);
        }
    }

    pub fn show(&mut self, graph: &mut Graph, motion: &Motion, dt: f32) {
        if let Ok(machine) = graph.try_get_mut_of_type(self.machine) {
            inform(machine, motion);
        }
        let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.player) else {
            return;
        };
        player.set_auto_apply(false);
        // The clips are held outside the graph while they change its nodes.
        let mut clips = std::mem::take(player.animations_mut().get_value_mut_silent());
        self.play(graph, &mut clips, motion, dt);
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.player) {
            *player.animations_mut().get_value_mut_silent() = clips;
        }
    }

    fn play(
        &mut self,
        graph: &mut Graph,
        clips: &mut AnimationContainer,
        motion: &Motion,
        dt: f32,
    ) {
        self.has_landed &= motion.activity == Activity::Land;
        let activity = if self.has_landed {
            Activity::Idle
        } else {
            motion.activity
        };
        let (kind, handle) = self.clips.showing(activity).unwrap_or_default();
        enable_only(clips, handle);
        let Ok(clip) = clips.try_get_mut(handle) else {
            return;
        };
        let plays_once = kind.plays_once();
        let begins = handle != self.playing || (plays_once && motion.has_jumped);
        if begins {
            clip.rewind();
        }
        // A clip gathers pace as it fades in, so that the two motions do not add up.
        let pace = 1.0 - self.fade_left.max(0.0);
        let mut seconds = dt * pace * kind.clip_rate(motion.speed_share);
        if plays_once && clip.speed() > 0.0 {
            let left = (clip.time_slice().end - END_MARGIN - clip.time_position()) / clip.speed();
            self.has_landed = kind == Activity::Land && left <= seconds;
            seconds = seconds.min(left.max(0.0));
        }
        clip.tick(seconds);
        if begins {
            // The first clip has only the model's rest pose before it, which nobody should see.
            self.fade_left = if self.playing.is_some() { 1.0 } else { 0.0 };
            self.fading = present_pose(graph, clip.pose());
            self.playing = handle;
        }
        clip.pose().apply(graph);
        self.fade_left -= dt / FADE_SECONDS;
        if self.fade_left > 0.0 {
            let mut blend = self.fading.clone();
            // The fade begins briskly, so that a jump is seen at once.
            blend.blend_with(clip.pose(), 1.0 - self.fade_left * self.fade_left);
            blend.apply(graph);
        }
    }
}

/// An imported model has every clip enabled.
fn enable_only(clips: &mut AnimationContainer, wanted: Handle<Animation>) {
    for (handle, clip) in clips.pair_iter_mut() {
        clip.set_enabled(handle == wanted);
    }
}

/// The present values of what `pose` moves. Other properties, such as a sprite's frame, do not fade.
fn present_pose(graph: &Graph, pose: &AnimationPose) -> AnimationPose {
    let mut present = pose.clone();
    for (&node, node_pose) in present.poses_mut() {
        let Ok(local) = graph.try_get_node(node).map(|it| it.local_transform()) else {
            continue;
        };
        node_pose.values.values.retain_mut(|bound| {
            bound.value = match bound.binding {
                ValueBinding::Position => TrackValue::Vector3(**local.position()),
                ValueBinding::Scale => TrackValue::Vector3(**local.scale()),
                ValueBinding::Rotation => TrackValue::UnitQuaternion(**local.rotation()),
                ValueBinding::Property { .. } => return false,
            };
            true
        });
    }
    present
}

fn inform(machine: &mut AnimationBlendingStateMachine, motion: &Motion) {
    let machine = machine.machine_mut().get_value_mut_silent();
    let speed = match machine.parameters().get("speed") {
        Some(Parameter::SamplingPoint(point)) => {
            Parameter::SamplingPoint([motion.speed, point.y].into())
        }
        _ => Parameter::Weight(motion.speed),
    };
    // A transition can only test a rule.
    let is_moving = matches!(motion.activity, Activity::Walk | Activity::Run);
    machine
        .set_parameter("speed", speed)
        .set_parameter("moving", Parameter::Rule(is_moving))
        .set_parameter("grounded", Parameter::Rule(motion.is_grounded));
}
