//! Creates a working set-up around the selected node, as one undo step.

mod blocks;
mod cameras;
mod gates;
mod ground;
mod level;
mod parts;
mod spawn_place;

pub(crate) use cameras::CameraKind;

use crate::open_scene::{scene_mut, OpenScene};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{Command, CommandGroup, SetPropertyCommand},
    scene::{
        commands::{graph::AddModelCommand, ChangeSelectionCommand, GameSceneContext},
        Selection,
    },
    world::selection::GraphSelection,
    Editor,
};
use ground::Ground;
pub(crate) use level::LevelObject;
use motionkit::editor_support::set_world_pose;
use spawn_place::SpawnPlace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Preset {
    Platform,
    Camera(CameraKind),
    CameraZone,
    Recorder,
    Gate,
    /// A start and a finish.
    Course,
    Level(LevelObject),
}

pub(crate) fn add(preset: Preset, editor: &mut Editor) {
    let Some(open_scene) = OpenScene::of(editor) else {
        return;
    };
    let spawn_place = SpawnPlace::find(open_scene);
    let root = open_scene.root;
    let ground = Ground::find(open_scene, &spawn_place);
    let next_gate = gates::next_gate(open_scene, &spawn_place, &ground);
    let mut commands = match preset {
        Preset::Camera(_) => turn_off_cameras(open_scene),
        _ => Vec::new(),
    };
    let Some(graph) = scene_mut(editor).map(|scene| &mut scene.graph) else {
        return;
    };
    let mut parts = match preset {
        Preset::Platform => vec![parts::platform(graph, &spawn_place)],
        Preset::Camera(kind) => vec![cameras::camera(graph, &spawn_place, kind)],
        Preset::CameraZone => vec![cameras::zone(graph, &spawn_place)],
        Preset::Recorder => vec![parts::recorder(graph, &spawn_place, spawn_place.subject)],
        Preset::Gate => vec![gates::gate(graph, &ground, &next_gate)],
        Preset::Course => gates::finish_and_start(graph, &ground),
        Preset::Level(piece) => level::build(piece, graph, &ground),
    };
    // Gates time nobody until the scene has a recorder.
    let makes_gates = matches!(preset, Preset::Gate | Preset::Course);
    if makes_gates && !spawn_place.has_recorder && spawn_place.racer.is_some() {
        parts.push(parts::recorder(graph, &spawn_place, spawn_place.racer));
    }
    let created = parts[0].0;
    let name = format!("Create {}", graph[created].name());
    for (node, pose) in parts {
        let named = graph
            .traverse_iter(node)
            .filter(|(it, found)| *it == node || found.script_count() > 0);
        for named in named.map(|(handle, _)| handle).collect::<Vec<_>>() {
            number_if_taken(graph, named);
        }
        graph.link_nodes(node, root);
        set_world_pose(graph, node, &pose);
        let nodes = graph.take_reserve_sub_graph(node);
        commands.push(Command::new(AddModelCommand::new(nodes)));
    }
    let selection = Selection::new(GraphSelection::single_or_empty(created));
    commands.push(Command::new(ChangeSelectionCommand::new(selection)));
    let step = CommandGroup::from(commands).with_custom_name(name);
    editor.message_sender.do_command(step);
}

/// Messages name the node at fault, so two must not share a name.
fn number_if_taken(graph: &mut Graph, node: Handle<Node>) {
    let plain = graph[node].name_owned();
    let mut name = plain.clone();
    let mut number = 1;
    while graph
        .linear_iter()
        .any(|other| other.handle() != node && other.name() == name)
    {
        number += 1;
        name = format!("{plain} {number}");
    }
    graph[node].set_name(name);
}

/// Cameras that fill the window draw over each other. Split screens and render targets stay on.
fn turn_off_cameras(open_scene: OpenScene) -> Vec<Command> {
    let fills_window = |camera: &Camera| {
        let viewport = camera.viewport().size;
        camera.is_enabled() && camera.render_target().is_none() && viewport.min() >= 1.0
    };
    let others = open_scene
        .nodes()
        .filter(|(_, node)| node.cast().is_some_and(fills_window));
    let commands = others.map(|(handle, node)| {
        let name = node.name();
        Log::info(format!(
            "The camera {name:?} is turned off, so that the new one is seen."
        ));
        switch_off(handle, "enabled")
    });
    commands.collect()
}

/// Clears the node's flag at `path`.
pub(crate) fn switch_off(node: Handle<Node>, path: &str) -> Command {
    Command::new(SetPropertyCommand::new(
        path.to_owned(),
        Box::new(false),
        move |context| {
            let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
            Some(graph.try_get_node_mut(node).ok()? as &mut dyn Reflect)
        },
    ))
}
