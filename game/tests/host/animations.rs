//! A game's nodes that the engine advances by itself: clips, state machines, particles and sounds.

use crate::support::{at, vec3, World};
use fyrox::{
    core::{
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    scene::{
        animation::{absm::prelude::*, prelude::*},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        particle_system::{
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
            ParticleSystemBuilder,
        },
        sound::{SoundBuilder, Status},
    },
};

pub fn named(name: &str) -> BaseBuilder {
    at(name, vec3(0.0, 0.0, 0.0))
}

/// Ten seconds in which `node` rises at 1 m/s.
pub fn rising_clip(node: Handle<Node>) -> Animation {
    let mut frames = TrackDataContainer::new(TrackValueKind::Vector3);
    let keys = [0.0, 10.0].map(|time| CurveKey::new(time, time, CurveKeyKind::Linear));
    frames.curves_mut()[1] = Curve::from(keys.to_vec());
    let mut clip = Animation::default();
    let track = Track::new(frames, ValueBinding::Position);
    clip.add_track_with_binding(TrackBinding::new(node), track);
    clip.set_time_slice(0.0..10.0);
    clip.set_enabled(true);
    clip
}

/// An animation player named `name`, and the node that it raises, named "`name` pivot".
pub fn add_clip(world: &mut World, name: &str) -> Handle<Node> {
    let mut clips = AnimationContainer::new();
    clips.add(rising_clip(
        world.add_pivot(named(&format!("{name} pivot"))),
    ));
    AnimationPlayerBuilder::new(named(name))
        .with_animations(clips)
        .build(world.graph_mut())
}

/// The same, played through a state machine.
pub fn add_state_machine(world: &mut World, name: &str) {
    let player = add_clip(world, name);
    let (clip, _) = clips_of(world.graph_mut(), player)
        .pair_iter()
        .next()
        .unwrap();
    let mut machine = Machine::new();
    let layer = &mut machine.layers_mut()[0];
    let pose = layer.add_node(PoseNode::make_play_animation(clip));
    let state = layer.add_state(State::new("Rising", pose));
    layer.set_entry_state(state);
    AnimationBlendingStateMachineBuilder::new(named(&format!("{name} machine")))
        .with_machine(machine)
        .with_animation_player(player.transmute())
        .build(world.graph_mut());
}

pub fn clips_of(graph: &mut Graph, player: Handle<Node>) -> &mut AnimationContainer {
    let player = graph[player].cast_mut::<AnimationPlayer>().unwrap();
    player.animations_mut().get_value_mut_silent()
}

pub fn add_particles(world: &mut World, name: &str) -> Handle<Node> {
    let emitter = SphereEmitterBuilder::new(BaseEmitterBuilder::new().with_spawn_rate(100));
    ParticleSystemBuilder::new(named(name))
        .with_emitters(vec![emitter.build()])
        .build(world.graph_mut())
        .to_base()
}

/// A sound that is playing. With no audio device it never ends.
pub fn add_sound(world: &mut World, name: &str) -> Handle<Node> {
    SoundBuilder::new(named(name))
        .with_status(Status::Playing)
        .build(world.graph_mut())
        .to_base()
}

/// Makes a sound loop, with no place.
pub fn make_music(graph: &mut Graph, sound: Handle<Node>) {
    let sound = graph[sound].as_sound_mut();
    sound.set_looping(true);
    sound.set_spatial_blend(0.0);
}

/// The value that the mixer has in this field, for each sound. Only its debug text shows that.
pub fn in_mixer(graph: &Graph, field: &str) -> Vec<String> {
    let text = format!("{:?}", graph.sound_context);
    let label = format!(" {field}: ");
    let values = text.split(&label).skip(1);
    values
        .map(|rest| rest.split(',').next().unwrap().to_owned())
        .collect()
}

/// The inheritable fields that are marked as modified, which no longer follow their prefab.
pub fn modified_fields(node: &Node) -> Vec<String> {
    let mut modified = Vec::new();
    (node as &dyn fyrox::core::reflect::Reflect).enumerate_fields_recursively(
        &mut |path, _, value| {
            value.as_inheritable_variable(&mut |variable| {
                if variable.is_some_and(|variable| variable.is_modified()) {
                    modified.push(path.to_owned());
                }
            });
        },
        &[std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>()],
    );
    modified
}

/// Makes a node like a fresh instance of a prefab.
pub fn mark_unmodified(node: &mut Node) {
    let resources = [std::any::TypeId::of::<fyrox::asset::untyped::UntypedResource>()];
    fyrox::core::variable::mark_inheritable_properties_non_modified(node, &resources);
}
