//! Keeps doors and their switches in agreement when a lap restarts the platforms.
//!
//! A plate that is held keeps its door as it is. A trigger that is used up, and so could not open
//! its door again, is given back if it fired in a lap. If it fired before the line, where the racer
//! will not pass again, its platform commands are repeated.

use super::{
    actions::ScriptCommand, effects::Effect, progress::TriggerProgress, script::Trigger,
    settings::When, switches,
};
use crate::{
    engine::is_enabled_now, platform::PlatformCommand, world::PlatformCue, MovingPlatform,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

pub(super) fn keep_held_platforms(graph: &Graph, sender: &ScriptMessageSender) {
    for (node, _, trigger) in triggers(graph) {
        if is_holding(graph, node, trigger) {
            for (platform, _) in undone_commands(graph, trigger) {
                sender.send_to_target(platform, PlatformCue::SkipRestart);
            }
        }
    }
}

pub(super) fn agree_with_platforms(graph: &mut Graph, sender: &ScriptMessageSender) {
    let holders = triggers(graph).filter(|&(node, _, trigger)| is_holding(graph, node, trigger));
    let held = holders.flat_map(|(_, _, trigger)| undone_commands(graph, trigger));
    let held: Vec<Handle<Node>> = held.map(|(platform, _)| platform).collect();
    let mut to_give_back = Vec::new();
    for (node, index, trigger) in triggers(graph) {
        if !is_used_up(graph, node, trigger) || is_holding(graph, node, trigger) {
            continue;
        }
        let commands = undone_commands(graph, trigger);
        if trigger.progress.fired_in_lap {
            if !commands.is_empty() {
                to_give_back.push((node, index));
            }
        } else if trigger.progress.waiting.is_empty() && !is_plate(trigger) {
            for (platform, command) in commands {
                if !held.contains(&platform) {
                    sender.send_to_target(platform, command);
                }
            }
        }
    }
    for (node, index) in to_give_back {
        give_back(graph, node, index);
    }
}

fn give_back(graph: &mut Graph, node: Handle<Node>, index: usize) {
    let Some(trigger) = graph[node].try_get_scripts_mut::<Trigger>().nth(index) else {
        return;
    };
    trigger.progress = TriggerProgress::default();
    let switched = trigger.history.switches.clone();
    switches::undo(graph, &switched);
}

/// Each with its node, and its place among that node's triggers.
fn triggers(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, usize, &Trigger)> {
    graph.pair_iter().flat_map(|(handle, node)| {
        let own = node.try_get_scripts::<Trigger>().enumerate();
        own.map(move |(index, trigger)| (handle, index, trigger))
    })
}

fn is_plate(trigger: &Trigger) -> bool {
    matches!(*trigger.when, When::Held { .. })
}

fn is_holding(graph: &Graph, node: Handle<Node>, trigger: &Trigger) -> bool {
    trigger.progress.is_pressed() && is_enabled_now(graph, node)
}

fn is_used_up(graph: &Graph, node: Handle<Node>, trigger: &Trigger) -> bool {
    let fires_once = *trigger.once || *trigger.when == When::GameStarts;
    trigger.progress.has_fired && (fires_once || !is_enabled_now(graph, node))
}

/// The commands that a trigger gives to platforms which restart with laps, by itself or through
/// the triggers that it fires.
fn undone_commands(graph: &Graph, trigger: &Trigger) -> Vec<(Handle<Node>, PlatformCommand)> {
    let restarts = |node: &&Node| {
        let platform = node.try_get_script::<MovingPlatform>();
        platform.is_some_and(|platform| *platform.timing.restart_with_lap)
    };
    let mut commands = Vec::new();
    let mut pending = vec![trigger];
    let mut fired = Vec::new();
    while let Some(trigger) = pending.pop() {
        for action in trigger.actions.iter() {
            let named = graph.try_get_node(action.node).ok();
            if let Some(ScriptCommand::Platform(command)) = ScriptCommand::of(&action.effect) {
                let everything = action.node.is_none().then(|| graph.linear_iter());
                let nodes = named.into_iter().chain(everything.into_iter().flatten());
                commands.extend(nodes.filter(restarts).map(|it| (it.handle(), command)));
            } else if action.effect == Effect::Fire && !fired.contains(&action.node) {
                fired.push(action.node);
                pending.extend(named.iter().flat_map(|it| it.try_get_scripts::<Trigger>()));
            }
        }
    }
    commands
}
