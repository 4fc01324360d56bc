//! Puts the user's model or sprite into the player, in place of the stand-in, as one undo step.

use crate::{bounds::drawn_box_in, create::switch_off, open_scene::OpenScene};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        log::Log,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
    },
    graph::{SceneGraph, SceneGraphNode},
    scene::{graph::Graph, node::Node, transform::Transform},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::{
        commands::{
            graph::{DeleteSubGraphCommand, SetGraphNodeChildPosition},
            ChangeSelectionCommand, GameSceneContext,
        },
        Selection,
    },
    world::selection::GraphSelection,
    Editor,
};
use motionkit::{editor_support::standing_room, PlayerController};
use std::mem;

/// The name of each plain shape that the menu draws its pieces with.
pub(crate) const STAND_IN: &str = "Look";
/// Metres from the level's plane to a 2D player's sprite, which is drawn in front of the level.
pub(crate) const SPRITE_DEPTH: f32 = -0.1;

pub(crate) fn use_selected(editor: &Editor) {
    match OpenScene::of(editor).map(plan) {
        Some(Ok(step)) => editor.message_sender.do_command(step),
        Some(Err(advice)) => Log::warn(format!("Use Selected Model: {advice}")),
        None => {}
    }
}

/// The stand-in's shapes that are still on show.
pub(crate) fn stand_ins<'a>(graph: &'a Graph, player: &'a Node) -> impl Iterator<Item = &'a Node> {
    let children = player.children().iter().map(move |&child| &graph[child]);
    children.filter(|child| is_stand_in(child) && child.visibility())
}

/// The player's children that draw something of the user's.
pub(crate) fn models<'a>(graph: &'a Graph, player: &'a Node) -> impl Iterator<Item = &'a Node> {
    let children = player.children().iter().map(move |&child| &graph[child]);
    children.filter(move |child| is_model(graph, child))
}

fn is_stand_in(node: &Node) -> bool {
    let is_shape = node.is_mesh() || node.is_rectangle();
    is_shape && node.name() == STAND_IN && node.children().is_empty()
}

fn is_model(graph: &Graph, node: &Node) -> bool {
    let parts = || graph.traverse_iter(node.handle()).map(|(_, part)| part);
    !is_stand_in(node)
        && parts().any(|part| part.is_mesh() || part.is_rectangle())
        && !parts().any(|part| part.is_rigid_body() || part.is_rigid_body2d())
}

/// The undo step, or what the user must do first.
fn plan(open_scene: OpenScene) -> Result<CommandGroup, &'static str> {
    let graph = open_scene.graph;
    let player = find_player(open_scene).ok_or("there is no player. Create one first.")?;
    let model = find_model(open_scene, player)
        .ok_or("select a model or a sprite first. It must have no rigid body of its own.")?;
    let room = standing_room(graph, player.handle())
        .ok_or("give the player a capsule, ball, box or cylinder collider first.")?;
    let transform = fit(graph, model, player, room)
        .ok_or("the selection has no height. Give it and the player a scale above 0.")?;

    let selection = Selection::new(GraphSelection::single_or_empty(model.handle()));
    let mut commands = vec![
        Command::new(ChangeSelectionCommand::new(selection)),
        Command::new(Relink {
            node: model.handle(),
            parent: player.handle(),
            index: 0,
            transform,
        }),
    ];
    let others = player.children().iter().filter(|&&it| it != model.handle());
    let mut last_index = others.count();
    for stand_in in stand_ins(graph, player) {
        let child = stand_in.handle();
        if stand_in.resource().is_some() {
            // A prefab would bring a deleted node back when the scene is loaded.
            commands.push(switch_off(child, "base.visibility"));
            continue;
        }
        // An undone deletion puts the node last, and undoing this puts it back in its place.
        commands.push(Command::new(SetGraphNodeChildPosition {
            node: player.handle(),
            child,
            position: last_index,
        }));
        commands.push(Command::new(DeleteSubGraphCommand::new(child)));
        last_index -= 1;
    }
    Ok(CommandGroup::from(commands).with_custom_name("Use Selected Model"))
}

/// The player that the selection is in, or else the scene's.
fn find_player(open_scene: OpenScene<'_>) -> Option<&Node> {
    let selected = open_scene.selected::<PlayerController>().next();
    let any = || open_scene.scripts::<PlayerController>().next();
    let player = selected
        .map(|(node, _)| node)
        .or_else(|| open_scene.player())
        .or_else(|| Some(any()?.0))?;
    Some(&open_scene.graph[player])
}

/// A click in the viewport selects one mesh, which stands for the whole model.
fn find_model<'a>(open_scene: OpenScene<'a>, player: &'a Node) -> Option<&'a Node> {
    let graph = open_scene.graph;
    let above = || {
        let selected = open_scene.selection.first().copied().unwrap_or_default();
        let lineage = open_scene.lineage(selected);
        lineage.take_while(|node| node.handle() != open_scene.root)
    };
    let is_in_player = above().any(|node| node.handle() == player.handle());
    let mut wholes = above().filter(|node| {
        node.parent() == player.handle() || (!is_in_player && node.is_resource_instance_root())
    });
    let whole = wholes.next().or(above().next())?;
    if is_model(graph, whole) {
        Some(whole)
    } else {
        models(graph, player).next().filter(|_| is_in_player)
    }
}

/// The transform below the player that makes the model as tall as the collider, standing where it
/// stands and facing the way that it faces.
fn fit(
    graph: &Graph,
    model: &Node,
    player: &Node,
    [feet, head]: [Vector3<f32>; 2],
) -> Option<Transform> {
    let to_player = player.global_transform().try_inverse()?;
    let [feet, head] = [feet, head].map(|point| to_player.transform_point(&point.into()).coords);
    let to_model = model.global_transform().try_inverse()?;
    let measure = |transform: &Transform| {
        drawn_box_in(graph, model.handle(), &(transform.matrix() * to_model))
    };

    let mut transform = model.local_transform().clone();
    transform.set_position(Vector3::zeros());
    if let Some(rotation) = authored_rotation(model) {
        transform.set_rotation(rotation);
    }
    let drawn = measure(&transform)?;
    let factor = (head - feet).norm() / (drawn.max.y - drawn.min.y);
    if !factor.is_normal() {
        return None;
    }
    let scale = **transform.scale() * factor;
    transform.set_scale(scale);
    let mut position = feet - standing_point(&measure(&transform)?);
    if player.is_rigid_body2d() {
        position.z = SPRITE_DEPTH;
    }
    transform.set_position(position);
    Some(transform)
}

/// The rotation that a model has in its own file. One that is dropped on a player who has been
/// turned keeps its rotation in the world, and so would run sideways.
fn authored_rotation(model: &Node) -> Option<UnitQuaternion<f32>> {
    let resource = model.resource()?;
    let data = resource.data_ref();
    let graph = &data.as_loaded_ref()?.get_scene().graph;
    let original = graph.try_get_node(model.original_handle_in_resource());
    Some(**original.ok()?.local_transform().rotation())
}

/// Where a model's feet are. An origin near the middle is trusted, since a sword or a tail pulls
/// the box to one side.
fn standing_point(drawn: &AxisAlignedBoundingBox) -> Vector3<f32> {
    let mut point = drawn
        .center()
        .zip_map(&drawn.half_extents(), |centre, half| {
            if centre.abs() <= 0.8 * half {
                0.0
            } else {
                centre
            }
        });
    point.y = drawn.min.y;
    point
}

/// Gives a node a parent and a local transform. The editor's own command keeps the world pose by
/// way of a matrix, so undoing it does not restore the rotation exactly.
#[derive(Debug)]
struct Relink {
    node: Handle<Node>,
    parent: Handle<Node>,
    /// Its place among the parent's children. Sprite sheets play on the first rectangle.
    index: usize,
    transform: Transform,
}

impl CommandTrait for Relink {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Relink Node".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let old_parent = graph[self.node].parent();
        let old_index = graph[old_parent].child_position(self.node);
        graph.link_nodes(self.node, self.parent);
        graph[self.parent].set_child_position(self.node, self.index);
        mem::swap(graph[self.node].local_transform_mut(), &mut self.transform);
        self.parent = old_parent;
        self.index = old_index.unwrap_or_default();
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
