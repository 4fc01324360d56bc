//! What is done to all of a scene's triggers at once, the disabled ones too: on loading a saved
//! game, and when a race or a new try begins.

use super::{laps, plates, respawn::Respawns, script::Trigger, shots::TimedShots, switches};
use crate::{
    race::{racers, LevelCue},
    world::{system, with_system},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
    script::ScriptMessageSender,
};

pub(super) fn on_cue(graph: &mut Graph, sender: &ScriptMessageSender, cue: LevelCue) {
    load_once(graph, None);
    match cue {
        LevelCue::Remember => remember(graph),
        LevelCue::Restore { racer } => restore(graph, racer),
        LevelCue::BeforeLap => laps::keep_held_platforms(graph, sender),
        LevelCue::AfterLap => laps::agree_with_platforms(graph, sender),
    }
}

/// Gives the scene what its triggers have saved. `running` is the one that is out of its node.
pub(super) fn load_once(graph: &mut Graph, running: Option<&mut Trigger>) {
    if system::<Respawns>(graph).is_some() {
        return;
    }
    let mut tables = Vec::new();
    let mut old_points = Vec::new();
    let mut switched = Vec::new();
    let mut read = |trigger: &mut Trigger| {
        tables.extend(trigger.history.respawn_table.clone());
        old_points.append(&mut trigger.progress.respawn_points);
        switched.extend_from_slice(&trigger.history.switches);
    };
    running.into_iter().for_each(&mut read);
    for_each_trigger(graph, read);
    switches::reset(graph, &switched);
    let latest = tables.into_iter().max_by_key(|table| table.version);
    with_system(graph, |respawns: &mut Respawns, graph| {
        respawns.load(graph, latest.unwrap_or_default(), &old_points);
    });
}

fn remember(graph: &mut Graph) {
    with_system(graph, |shots: &mut TimedShots, _| shots.remember());
    for_each_trigger(graph, |trigger| {
        trigger.history.at_race_start = trigger.progress.clone();
        trigger.history.switches.clear();
    });
    switches::reset(graph, &[]);
    with_system(graph, |respawns: &mut Respawns, _| {
        respawns.remember_points()
    });
}

fn restore(graph: &mut Graph, racer: Handle<Node>) {
    with_system(graph, |shots: &mut TimedShots, _| shots.restore());
    let mut switched = Vec::new();
    for_each_trigger(graph, |trigger| {
        trigger.progress = trigger.history.at_race_start.clone();
        trigger.state.restart();
        switched.append(&mut trigger.history.switches);
    });
    switches::undo(graph, &switched);
    switches::reset(graph, &[]);
    plates::forget_holds(graph);
    let racers = racers(graph).to_vec();
    with_system(graph, |respawns: &mut Respawns, _| {
        respawns.restore_points(|body| body != racer && racers.contains(&body));
    });
}

fn for_each_trigger(graph: &mut Graph, mut act: impl FnMut(&mut Trigger)) {
    for (handle, node) in graph.pair_iter_mut() {
        for trigger in node.try_get_scripts_mut::<Trigger>() {
            trigger.claim(handle);
            act(trigger);
        }
    }
}
