//! The engine silences a sound as soon as a node above it is disabled.

use super::pose::{set_world_pose, world_pose};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        sound::{Sound, SoundBuilder, Status},
    },
};

/// Seconds by which a copy may outlast its clip. With no audio device, a clip never ends.
const SPARE_LIFETIME: f32 = 1.0;

/// Stops a sound, and has a copy under the root play the rest of it and then delete itself.
pub(crate) fn finish_detached(graph: &mut Graph, node: Handle<Node>) {
    let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else {
        return;
    };
    let Some(seconds) = clip_seconds(sound) else {
        return;
    };
    let base = BaseBuilder::new()
        .with_name(sound.name())
        .with_lifetime(seconds + SPARE_LIFETIME);
    let copy = SoundBuilder::new(base)
        .with_buffer(sound.buffer())
        .with_status(Status::Playing)
        .with_play_once(true)
        .with_gain(sound.gain())
        .with_panning(sound.panning())
        .with_pitch(sound.pitch())
        .with_radius(sound.radius())
        .with_max_distance(sound.max_distance())
        .with_rolloff_factor(sound.rolloff_factor())
        .with_audio_bus(sound.audio_bus().to_owned());
    let spatial_blend = sound.spatial_blend();
    let playback_time = sound.playback_time();
    sound.stop();
    let copy = copy.build(graph);
    graph[copy].set_playback_time(playback_time);
    // The engine passes on a blend only if it was set after the node was built.
    graph[copy].set_spatial_blend(spatial_blend);
    if let Some(pose) = world_pose(graph, node) {
        set_world_pose(graph, copy.to_base(), &pose);
    }
}

/// `None` if it has no clip that is loaded.
fn clip_seconds(sound: &Sound) -> Option<f32> {
    let buffer = sound.buffer()?;
    let seconds = buffer.state().data()?.duration().as_secs_f32();
    Some(seconds / (sound.pitch().abs() as f32).max(0.01))
}
