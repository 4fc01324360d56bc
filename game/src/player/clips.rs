//! Finds a model's clips by their names.

use super::settings::ClipSettings;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        graph::Graph,
        node::{Node, NodeTrait},
    },
};
use motionkit_core::player::Activity;

/// The clip for each activity, where the model has one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clips([Option<Handle<Animation>>; 6]);

impl Clips {
    /// `None` if there is nothing to play.
    pub fn find(player: &AnimationPlayer, names: &ClipSettings) -> Option<Self> {
        let is_off = [&names.idle, &names.run, &names.jump].map(|name| name.is_empty());
        let mut clips = fields(names).map(|(_, name)| find_clip(player, name, &[]));
        // "Jump_Land" is no jump.
        let others = [Activity::Fall, Activity::Land].map(|it| clips[it as usize]);
        let jump = &mut clips[Activity::Jump as usize];
        *jump = find_clip(player, &names.jump, &others).or(*jump);
        (is_off != [true; 3] && clips != [None; 6]).then_some(Self(clips))
    }

    /// The clip that best shows `activity`, and the activity that it was made for.
    pub fn showing(&self, activity: Activity) -> Option<(Activity, Handle<Animation>)> {
        let mut choices = activity.choices().into_iter();
        choices.find_map(|it| Some((it, self.0[it as usize]?)))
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
    let is_missing = |name: &str| !name.is_empty() && find_clip(player, name, &[]).is_none();
    let pairs = fields(names).into_iter().zip(fields(&usual));
    let missing = pairs.filter(|((_, name), (_, usual))| name != usual && is_missing(name));
    missing.map(|(field, _)| field).collect()
}

/// `None` too if a state machine plays the clips.
pub(super) fn find_player(graph: &Graph, node: Handle<Node>) -> Option<&AnimationPlayer> {
    find_below(graph, node).filter(|_| find_machine(graph, node).is_none())
}

pub(super) fn find_machine(
    graph: &Graph,
    node: Handle<Node>,
) -> Option<&AnimationBlendingStateMachine> {
    find_below(graph, node)
}

pub(super) fn find_below<T: NodeTrait>(graph: &Graph, node: Handle<Node>) -> Option<&T> {
    graph.try_get_node(node).ok()?;
    graph.traverse_iter(node).find_map(|(_, it)| it.cast())
}

/// In the order of [`Activity`].
fn fields(names: &ClipSettings) -> [(&'static str, &str); 6] {
    [
        ("clips.idle", names.idle.as_str()),
        ("clips.walk", names.walk.as_str()),
        ("clips.run", names.run.as_str()),
        ("clips.jump", names.jump.as_str()),
        ("clips.fall", names.fall.as_str()),
        ("clips.land", names.land.as_str()),
    ]
}

fn find_clip(
    player: &AnimationPlayer,
    name: &str,
    taken: &[Option<Handle<Animation>>],
) -> Option<Handle<Animation>> {
    let name = Some(name.to_lowercase()).filter(|name| !name.is_empty())?;
    let clips = player.animations().pair_iter();
    let free = clips.filter(|(handle, _)| !taken.contains(&Some(*handle)));
    let matching = free.filter(|(_, clip)| clip.name().to_lowercase().contains(&name));
    Some(matching.min_by_key(|(_, clip)| clip.name().len())?.0)
}
