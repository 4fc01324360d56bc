//! Plays sounds to their end, even if they are part of a pick-up that is then disabled.

use crate::{
    engine::{finish_detached, is_enabled_now},
    world::{with_system, SceneSystem, SystemContext},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        sound::{Sound, Status},
    },
};

/// The sounds that triggers have started, and that will end by themselves.
#[derive(Debug, Default)]
struct PlayingSounds(Vec<Handle<Node>>);

pub(super) fn play(graph: &mut Graph, node: Handle<Node>) {
    let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else {
        return;
    };
    sound.set_playback_time(0.0);
    sound.play();
    with_system(graph, |playing: &mut PlayingSounds, _| {
        if !playing.0.contains(&node) {
            playing.0.push(node);
        }
    });
}

impl SceneSystem for PlayingSounds {
    fn after_messages(&mut self, context: &mut SystemContext) {
        let graph = &mut context.scene.graph;
        self.0.retain(|&node| {
            // Disabling the Sound node itself is the way to cut it short.
            let goes_on = graph.try_get_of_type::<Sound>(node).is_ok_and(|sound| {
                sound.status() == Status::Playing && !sound.is_looping() && sound.is_enabled()
            });
            let is_silenced = goes_on && !is_enabled_now(graph, node);
            if is_silenced {
                finish_detached(graph, node);
            }
            goes_on && !is_silenced
        });
    }
}
