//! A model that was dropped on the player, and left as it fell.

use super::Mistake;
use crate::{
    bounds::drawn_box,
    open_scene::OpenScene,
    player_model::{models, stand_ins},
};
use fyrox::scene::{graph::Graph, node::Node};
use motionkit::{editor_support::standing_room, PlayerController};

pub(super) fn mistakes(open_scene: OpenScene<'_>) -> impl Iterator<Item = Mistake> + '_ {
    let graph = open_scene.graph;
    let players = open_scene.scripts::<PlayerController>();
    players.filter_map(move |(player, _)| misplaced_model(graph, &graph[player]))
}

/// A hat or a marker may be anywhere, so long as something else is drawn where the collider is.
fn misplaced_model(graph: &Graph, player: &Node) -> Option<Mistake> {
    let [feet, head] = standing_room(graph, player.handle())?;
    let height = (head - feet).norm();
    let middle = feet.lerp(&head, 0.5);
    let has_stand_in = stand_ins(graph, player).next().is_some();
    let measured: Vec<_> = models(graph, player)
        .filter_map(|model| Some((model, drawn_box(graph, model.handle())?)))
        .collect();
    let is_astray = measured.iter().all(|(_, drawn)| {
        let nearest = middle.sup(&drawn.min).inf(&drawn.max);
        (nearest - middle).norm() > height
    });
    let (model, drawn) = measured
        .iter()
        .max_by(|a, b| a.1.half_extents().y.total_cmp(&b.1.half_extents().y))?;
    let is_figure = model.is_resource_instance_root() || drawn.max.y - drawn.min.y > height / 2.0;
    let fault = if is_astray {
        "is away from the player's collider"
    } else if has_stand_in && is_figure {
        "is drawn as well as the stand-in"
    } else {
        return None;
    };
    Some(Mistake {
        node: model.handle(),
        text: format!(
            "PlayerController on {:?}: the model {:?} {fault}. \
            Select it, and choose MotionKit > Player > Use Selected Model.",
            player.name(),
            model.name()
        ),
    })
}
