//! A racer with an animated leg, and a recording of it.

use super::{
    rig::*,
    support::{at, World, TICK},
};
use fyrox::{
    core::{
        algebra::Vector3,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{animation::prelude::*, node::Node},
};
use motionkit::ghost::{Ghost, GhostCommand::*};

pub const JOINTS: [&str; 5] = ["Model", "Hip", "Knee", "Foot", "Boot"];

/// A leg of three bones with a boot on it, in a model whose units are centimetres.
pub fn add_leg(world: &mut World, parent: Handle<Node>) -> [Handle<Node>; 5] {
    let mut above = parent;
    let nodes = JOINTS.map(|name| {
        let base = at(
            name,
            Vector3::y() * if above == parent { 0.0 } else { 40.0 },
        );
        let node = match name {
            "Model" | "Boot" => add_cube(world, base),
            _ => world.add_pivot(base),
        };
        world
            .graph_mut()
            .link_nodes(node, std::mem::replace(&mut above, node));
        node
    });
    world.graph_mut()[nodes[0]].set_uniform_scale(0.01);
    *world.graph_mut()[nodes[0]].as_mesh_mut().surfaces_mut()[0].bones = nodes[1..4].to_vec();
    nodes
}

/// The engine's own clip swings its joints.
pub fn walker(name: &str) -> (Rig, [Handle<Node>; 5]) {
    let mut world = World::new();
    let racer = world.add_pivot(at(name, Vector3::zeros()).with_script(script()));
    let nodes = add_leg(&mut world, racer);
    let mut clip = Animation::default();
    for (axis, &joint) in nodes[1..4].iter().enumerate() {
        let keys = [(0.0, -0.8), (0.3, 0.9), (0.7, -0.8)];
        let keys = keys.map(|(time, angle)| CurveKey::new(time, angle, CurveKeyKind::Linear));
        let mut frames = TrackDataContainer::new(TrackValueKind::UnitQuaternionEuler);
        frames.curves_mut()[axis % 2 * 2] = Curve::from(keys.to_vec());
        clip.add_track_with_binding(
            TrackBinding::new(joint),
            Track::new(frames, ValueBinding::Rotation),
        );
    }
    clip.set_time_slice(0.0..0.7);
    clip.set_loop(true).set_enabled(true);
    let mut clips = AnimationContainer::new();
    let _ = clips.add(clip);
    let player = AnimationPlayerBuilder::new(at("Clips", Vector3::zeros())).with_animations(clips);
    let _ = player.build(world.graph_mut());
    (Rig::around(world, racer), nodes)
}

/// Records `ticks` along a winding route, with `each` called before every one. The recording
/// takes a trip through its bytes.
pub fn record<T>(rig: &mut Rig, ticks: u16, mut each: impl FnMut(&mut Rig, u16) -> T) -> Vec<T> {
    let seen = (0..=ticks).map(|tick| {
        rig.put(winding(f64::from(tick) / 60.0));
        let seen = each(rig, tick);
        if tick % ticks == 0 {
            rig.queue(Record);
        }
        rig.step(TICK);
        seen
    });
    let seen = seen.collect();
    let bytes = rig.state().recording().unwrap().to_bytes();
    rig.command(SetRecording(Ghost::from_bytes(&bytes).unwrap()));
    seen
}

pub fn copy_of(rig: &Rig, name: &str) -> Handle<Node> {
    let found = rig
        .graph()
        .find_by_name(rig.ghost(), &format!("Ghost of {name}"));
    found.unwrap_or_else(|| panic!("{name} has no copy")).0
}
