//! Which way a character faces, and which clip it plays.

use super::settings::ClipSettings;
use crate::engine::{angle_between, set_world_pose, upright, world_pose};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};
use motionkit_core::Pose;
use std::f32::consts::{PI, TAU};

/// Radians a second.
const TURN_SPEED: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    Idle,
    Run,
    Jump,
}

/// Turns a 3D body's +Z towards `heading`, for a tick of `seconds`, and returns its yaw. It goes on
/// from `last_yaw` if there is one, since the engine misreads a rotation now and then.
pub(super) fn turn(
    graph: &mut Graph,
    node: Handle<Node>,
    last_yaw: Option<f32>,
    heading: Vector3<f32>,
    seconds: f32,
) -> Option<f32> {
    let pose = world_pose(graph, node)?;
    let ahead = pose.rotation * Vector3::z();
    let from = last_yaw.unwrap_or(ahead.x.atan2(ahead.z));
    let error = (heading.x.atan2(heading.z) - from + PI).rem_euclid(TAU) - PI;
    let yaw = from + error.clamp(-TURN_SPEED * seconds, TURN_SPEED * seconds);
    let rotation = upright(yaw);
    if angle_between(&rotation, &pose.rotation) > 5e-3 {
        set_world_pose(graph, node, &Pose::from_parts(pose.translation, rotation));
    }
    Some(yaw % TAU)
}

/// Mirrors what is drawn of a 2D body, and not its colliders or a camera that it carries.
pub(super) fn mirror(graph: &mut Graph, node: Handle<Node>) {
    for child in graph[node].children().to_vec() {
        let has = |test: fn(&Node) -> bool| graph.traverse_iter(child).any(|(_, it)| test(it));
        if has(|it| it.is_rectangle() || it.is_mesh()) && !has(Node::is_camera) {
            let flip = |vector: &Vector3<f32>| Vector3::new(-vector.x, vector.y, vector.z);
            let local = graph[child].local_transform_mut();
            let position = flip(local.position());
            let scale = flip(local.scale());
            let turn = **local.rotation();
            let turn = UnitQuaternion::new_unchecked([turn.i, -turn.j, -turn.k, turn.w].into());
            local
                .set_position(position)
                .set_scale(scale)
                .set_rotation(turn);
        }
    }
}

/// The body's animation player, and the clip for each activity.
#[derive(Clone, Debug, Default)]
pub(super) struct Clips {
    player: Handle<Node>,
    clips: [Option<Handle<Animation>>; 3],
    playing: Option<Handle<Animation>>,
}

impl Clips {
    pub fn find(&mut self, graph: &Graph, node: Handle<Node>, names: &ClipSettings) {
        let found = find_player(graph, node);
        self.player = found.map_or(Handle::NONE, |it| it.handle());
        self.clips = found.map_or([None; 3], |player| find_clips(player, names));
    }

    /// `None` holds the present pose, for a pause.
    pub fn play(&mut self, graph: &mut Graph, activity: Option<Activity>) {
        if self.clips == [None; 3] {
            return;
        }
        let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(self.player) else {
            return;
        };
        let wanted = activity.and_then(|it| self.clips[it as usize].or(self.clips[0]));
        // An imported model has every clip enabled, and the last one wins.
        let clips = player.animations_mut().get_value_mut_silent();
        for (handle, clip) in clips.pair_iter_mut() {
            clip.set_enabled(Some(handle) == wanted);
            if Some(handle) == wanted && self.playing != wanted {
                clip.rewind();
            }
        }
        self.playing = wanted.or(self.playing);
    }
}

/// The fields, and their values, that were changed to a name which no clip has.
pub(super) fn missing_clips<'a>(
    graph: &Graph,
    node: Handle<Node>,
    names: &'a ClipSettings,
) -> Vec<(&'static str, &'a str)> {
    let Some(player) = find_player(graph, node) else {
        return Vec::new();
    };
    let usual = ClipSettings::default();
    let fields = [
        ("clips.idle", &names.idle, &usual.idle),
        ("clips.run", &names.run, &usual.run),
        ("clips.jump", &names.jump, &usual.jump),
    ];
    let is_missing = |name: &str| !name.is_empty() && find_clip(player, name).is_none();
    let fields = fields.into_iter();
    let missing = fields.filter(|(_, name, usual)| ***name != ***usual && is_missing(name));
    missing
        .map(|(field, name, _)| (field, name.as_str()))
        .collect()
}

/// `None` too if a state machine plays the clips.
fn find_player(graph: &Graph, node: Handle<Node>) -> Option<&AnimationPlayer> {
    graph.try_get_node(node).ok()?;
    let below = || graph.traverse_iter(node).map(|(_, it)| it);
    let has_machine = below().any(|it| it.cast::<AnimationBlendingStateMachine>().is_some());
    below().find_map(Node::cast).filter(|_| !has_machine)
}

fn find_clips(player: &AnimationPlayer, names: &ClipSettings) -> [Option<Handle<Animation>>; 3] {
    let walk = || find_clip(player, "walk").filter(|_| !names.run.is_empty());
    [
        find_clip(player, &names.idle),
        find_clip(player, &names.run).or_else(walk),
        find_clip(player, &names.jump),
    ]
}

fn find_clip(player: &AnimationPlayer, name: &str) -> Option<Handle<Animation>> {
    let name = Some(name.to_lowercase()).filter(|name| !name.is_empty())?;
    let clips = player.animations().pair_iter();
    let matching = clips.filter(|(_, clip)| clip.name().to_lowercase().contains(&name));
    Some(matching.min_by_key(|(_, clip)| clip.name().len())?.0)
}
