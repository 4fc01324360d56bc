//! What can be wrong with a trigger.

use super::{
    actions::{bodies_with_tag, body_of, ScriptCommand},
    effects::{Action, Effect},
    launch::{self, FASTEST_LAUNCH},
    scene_scripts::SceneScripts,
    settings::{TriggerSettings, When, DEFAULT_SIDE, LONGEST_WAIT},
};
use crate::{
    problem::{node_name, Problem, SettingsCheck},
    world::is_dynamic_body,
    CameraMovement, GhostMove, MovingPlatform, PlayerController,
};
use fyrox::{
    core::{pool::Handle, uuid, Uuid},
    graph::SceneGraph,
    gui::key::KeyBinding,
    scene::{graph::Graph, node::Node, sound::Sound},
};

/// Known here so that this file need not import the script.
pub(super) const SCRIPT_ID: Uuid = uuid!("9a47c3d0-1e6b-4b85-8f2a-5c73e0d9b600");

/// What a link must lead to.
#[derive(Clone, Copy)]
enum Need {
    Platform,
    Camera,
    Ghost,
    Player,
    Trigger,
    Sound,
}

impl Need {
    fn name(self) -> &'static str {
        match self {
            Self::Platform => "MovingPlatform",
            Self::Camera => "CameraMovement",
            Self::Ghost => "GhostMove",
            Self::Player => "PlayerController",
            Self::Trigger => "Trigger",
            Self::Sound => "Sound",
        }
    }

    fn is_met_by(self, node: &Node) -> bool {
        match self {
            Self::Platform => node.has_script::<MovingPlatform>(),
            Self::Camera => node.has_script::<CameraMovement>(),
            Self::Ghost => node.has_script::<GhostMove>(),
            Self::Player => node.has_script::<PlayerController>(),
            Self::Trigger => node.scripts().any(|script| script.id() == SCRIPT_ID),
            Self::Sound => node.cast::<Sound>().is_some(),
        }
    }

    fn is_missing_from(self, scripts: &SceneScripts) -> bool {
        match self {
            Self::Platform => !scripts.has_platform,
            Self::Camera => !scripts.has_camera,
            Self::Ghost => scripts.recorders.is_empty(),
            Self::Player => !scripts.has_player,
            Self::Trigger | Self::Sound => false,
        }
    }
}

/// Whether [`check`] looks at its `scripts`, which take a search of the whole scene.
pub(super) fn needs_other_scripts(settings: &TriggerSettings) -> bool {
    let is_for_all =
        |action: &Action| action.node.is_none() && command_need(&action.effect).is_some();
    source_need(settings.when).is_some() || settings.every_action().any(is_for_all)
}

/// Everything that is wrong.
pub(super) fn check(
    graph: &Graph,
    node: Handle<Node>,
    settings: &TriggerSettings,
    scripts: &SceneScripts,
) -> Vec<Problem> {
    let mut check = SettingsCheck::new(graph, node, "Trigger");
    check.problems = check_links(graph, node, settings);
    let name_if_missing = |need: Need| need.is_missing_from(scripts).then(|| need.name());
    if let Some(what) = source_need(settings.when).and_then(name_if_missing) {
        let advice = format!("waits for a {what}, but the scene has none. Add one.");
        check.report("when", advice);
    }
    for (field, index, action) in numbered(settings).filter(|it| it.2.node.is_none()) {
        if let Some(what) = command_need(&action.effect).and_then(name_if_missing) {
            let advice = format!("item {index} is for a {what}, but the scene has none. Add one.");
            check.report(field, advice);
        }
    }
    let takes_tagged = |action: &Action| match action.effect {
        Effect::Respawn | Effect::RespawnAtStart | Effect::Launch { .. } => action.node.is_none(),
        Effect::SetRespawnPoint => {
            !settings.sets_points_at_gates() || settings.when.source().is_none()
        }
        _ => false,
    };
    let is_for_any_player = matches!(settings.when, When::Player { node, .. } if node.is_none());
    let uses_tag =
        settings.when.uses_box() || is_for_any_player || settings.every_action().any(takes_tagged);
    let tag = settings.tag;
    if uses_tag && !tag.is_empty() && bodies_with_tag(graph, tag).is_empty() {
        let advice = format!(
            "is {tag:?}, but no dynamic or kinematic body has that tag yet. \
            Give a body the tag, or clear this to take any body."
        );
        check.report("tag", advice);
    }
    check.problems
}

/// Only what is quick to check.
pub(super) fn check_links(
    graph: &Graph,
    node: Handle<Node>,
    settings: &TriggerSettings,
) -> Vec<Problem> {
    let mut check = SettingsCheck::new(graph, node, "Trigger");
    check.number("delay", settings.delay, 0.0..=LONGEST_WAIT, 0.0);
    if settings.when.uses_box() && settings.usable_size() != settings.size {
        let [x, y, z] = settings.size.into();
        let advice = format!("so {DEFAULT_SIDE} m is used instead. Set every side above 0.");
        check.report("size", format!("is {x} by {y} by {z}, {advice}"));
    }
    if let When::Key {
        key: KeyBinding::NotSet,
    }
    | When::KeyInBox {
        key: KeyBinding::NotSet,
    } = settings.when
    {
        check.report("when", "has no key, so it never fires. Choose one.");
    }
    let source = Some(settings.when.source()).filter(|source| source.is_some());
    if let Some(fault) = source.and_then(|it| link_fault(graph, it, source_need(settings.when))) {
        check.report(
            "when",
            format!("{fault}, so it never fires. Choose another node."),
        );
    }
    for (field, index, action) in numbered(settings) {
        if let Some(advice) = value_fault(&action.effect) {
            check.report(field, format!("item {index} {advice}"));
        } else if let Some(fault) = action_fault(graph, node, action) {
            check.report(
                field,
                format!("item {index} {fault}, so it does nothing. Choose another."),
            );
        }
    }
    check.problems
}

/// Each action, with its field and its place in that list.
fn numbered<'a>(
    settings: &TriggerSettings<'a>,
) -> impl Iterator<Item = (&'static str, usize, &'a Action)> {
    let lists = [
        ("actions", settings.actions),
        ("on_release", settings.release_actions()),
    ];
    lists.into_iter().flat_map(|(field, list)| {
        let items = list.iter().enumerate();
        items.map(move |(index, action)| (field, index, action))
    })
}

/// What is wrong with an effect's own fields, and the remedy.
fn value_fault(effect: &Effect) -> Option<String> {
    let is_time = |seconds: &f32| (0.0..=LONGEST_WAIT).contains(seconds);
    match effect {
        Effect::Launch { velocity } if !launch::is_usable(velocity) => Some(format!(
            "launches at {} m/s, so it does nothing. Keep it within {FASTEST_LAUNCH}.",
            velocity.norm()
        )),
        Effect::CameraShot { view, .. } if view.is_none() => {
            Some("has no view, so it does nothing. Choose the node to watch from.".to_owned())
        }
        Effect::CameraShot { seconds, blend, .. } => {
            let wrong = [seconds, blend].into_iter().find(|it| !is_time(it))?;
            Some(format!(
                "has a time of {wrong}, so 0 is used. Set it from 0 to {LONGEST_WAIT}."
            ))
        }
        Effect::LoadScene { path } if path.as_os_str().is_empty() => {
            Some("has no path, so it does nothing. Pick an .rgs file.".to_owned())
        }
        _ => None,
    }
}

fn action_fault(graph: &Graph, trigger: Handle<Node>, action: &Action) -> Option<String> {
    let node = Some(action.node).filter(|node| node.is_some());
    let need: Option<Need> = match action.effect {
        Effect::PlaySound => return link_fault(graph, action.node_or(trigger), Some(Need::Sound)),
        // A running script is taken out of its node.
        Effect::Fire if action.node == trigger => None,
        Effect::Fire => Some(Need::Trigger),
        Effect::CameraFollow { target, .. } | Effect::CameraShot { view: target, .. }
            if target.is_some() && !graph.is_valid_handle(target) =>
        {
            return link_fault(graph, target, None);
        }
        _ => command_need(&action.effect),
    };
    let node = node?;
    link_fault(graph, node, need).or_else(|| match action.effect {
        Effect::PlatformGoTo { waypoint } => {
            let own = graph[node].try_get_script::<MovingPlatform>()?;
            let lender = graph.try_get_script_of::<MovingPlatform>(*own.path.borrow_from);
            let count = lender.unwrap_or(own).waypoints.len();
            let name = node_name(graph, node);
            (waypoint as usize >= count).then(|| {
                format!("names waypoint {waypoint}, but {name} has {count}, numbered from 0")
            })
        }
        Effect::Launch { .. }
            if !body_of(graph, node).is_some_and(|it| is_dynamic_body(&graph[it])) =>
        {
            let name = node_name(graph, node);
            Some(format!("names {name}, which is no dynamic body"))
        }
        Effect::Respawn | Effect::RespawnAtStart if body_of(graph, node).is_none() => {
            let name = node_name(graph, node);
            Some(format!(
                "names {name}, which is no dynamic or kinematic body"
            ))
        }
        _ => None,
    })
}

fn link_fault(graph: &Graph, node: Handle<Node>, need: Option<Need>) -> Option<String> {
    let Ok(found) = graph.try_get_node(node) else {
        return Some("names a node that has been deleted".to_owned());
    };
    let what = need.filter(|need| !need.is_met_by(found))?.name();
    Some(format!(
        "names {}, which is no {what}",
        node_name(graph, node)
    ))
}

fn source_need(when: &When) -> Option<Need> {
    match when {
        When::Platform { .. } => Some(Need::Platform),
        When::Race { .. } => Some(Need::Ghost),
        When::Camera { .. } => Some(Need::Camera),
        When::Player { .. } => Some(Need::Player),
        _ => None,
    }
}

fn command_need(effect: &Effect) -> Option<Need> {
    if let Effect::CameraShot { .. } = effect {
        return Some(Need::Camera);
    }
    Some(match ScriptCommand::of(effect)? {
        ScriptCommand::Platform(_) => Need::Platform,
        ScriptCommand::Camera(_) => Need::Camera,
        ScriptCommand::Ghost(_) => Need::Ghost,
    })
}
