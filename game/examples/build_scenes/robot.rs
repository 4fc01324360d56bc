//! The walled circuit again, with a jointed robot whose ghost runs and jumps as it did.

use crate::ghost::circuit;
use crate::kit::{at, sized, vec3, Kit, AMBER, BRICK, WHITE};
use fyrox::{
    core::{
        algebra::Vector3,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    scene::{
        animation::prelude::*,
        collider::{ColliderBuilder, ColliderShape},
        mesh::surface::{CUBE, SPHERE},
        node::Node,
        rigidbody::RigidBodyBuilder,
        Scene,
    },
};
use motionkit::{CameraMovement, GhostMove, PlayerController};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const KEYS: u8 = 16;
/// A shoulder, an elbow, a hip and a knee.
type Side = [Handle<Node>; 4];

pub fn build() -> Scene {
    let mut kit = circuit();
    let (model, sides) = figure(&mut kit);
    let mut clips = AnimationContainer::new();
    let _ = clips.add(clip("Idle", 2.4, &sides, |phase| {
        [0.08 * phase.sin(), -0.25 + 0.1 * phase.sin(), 0.0, 0.0]
    }));
    let _ = clips.add(clip("Run", 0.6, &sides, |phase| {
        [
            0.9 * phase.sin(),
            -1.3,
            -0.8 * phase.sin() - 0.2,
            0.8 + 0.7 * phase.cos(),
        ]
    }));
    let _ = clips.add(clip("Jump", 0.9, &sides, |phase| {
        [
            -2.6 + 0.2 * phase.sin(),
            -0.3,
            -0.9 + 0.3 * phase.sin(),
            1.4,
        ]
    }));

    let graph = &mut kit.scene.graph;
    let clips = AnimationPlayerBuilder::new(at("Clips", Vector3::zeros())).with_animations(clips);
    let collider = ColliderBuilder::new(at("Collider", vec3(0.0, 0.8, 0.0)))
        .with_shape(ColliderShape::capsule_y(0.5, 0.3));
    let base = at("Robot", vec3(3.0, 0.0, -4.5))
        .with_tag("Player".into())
        .with_script(PlayerController::default())
        .with_script(GhostMove::default())
        .with_child(model)
        .with_child(clips.build(graph))
        .with_child(collider.build(graph));
    let body = RigidBodyBuilder::new(base).with_locked_rotations(true);
    let _ = body.with_can_sleep(false).build(graph);
    let camera = at("Camera", vec3(3.0, 5.5, -9.0)).with_script(CameraMovement::default());
    kit.camera(camera, vec3(3.0, 0.8, -4.5));
    kit.scene
}

fn figure(kit: &mut Kit) -> (Handle<Node>, [Side; 2]) {
    let shapes = [
        (
            "Chest",
            vec3(0.0, 1.02, 0.0),
            vec3(0.44, 0.52, 0.26),
            &CUBE,
            BRICK,
        ),
        (
            "Head",
            vec3(0.0, 1.47, 0.0),
            Vector3::repeat(0.18),
            &SPHERE,
            WHITE,
        ),
        (
            "Visor",
            vec3(0.0, 1.5, 0.13),
            vec3(0.26, 0.08, 0.12),
            &CUBE,
            AMBER,
        ),
    ];
    let shapes =
        shapes.map(|(name, at, size, shape, color)| kit.mesh(sized(name, at, size), shape, color));
    let model = kit.group("Model", &shapes);
    kit.scene.graph[model].set_rotation_y(-FRAC_PI_2);
    let sides = [("Left", 1.0), ("Right", -1.0)].map(|(side, x)| {
        let mut joint = |name: &str, parent, position, length: f32, color| {
            let size = vec3(0.13, length, 0.14);
            let limb = sized(
                &format!("{side} {name} limb"),
                vec3(0.0, -length / 2.0, 0.0),
                size,
            );
            let limb = kit.mesh(limb, &CUBE, color);
            let joint = kit.pivot(at(&format!("{side} {name}"), position).with_child(limb));
            kit.scene.graph.link_nodes(joint, parent);
            joint
        };
        let shoulder = joint("shoulder", model, vec3(0.29 * x, 1.24, 0.0), 0.28, WHITE);
        let elbow = joint("elbow", shoulder, vec3(0.0, -0.28, 0.0), 0.28, AMBER);
        let hip = joint("hip", model, vec3(0.12 * x, 0.76, 0.0), 0.38, WHITE);
        let knee = joint("knee", hip, vec3(0.0, -0.38, 0.0), 0.38, AMBER);
        [shoulder, elbow, hip, knee]
    });
    (model, sides)
}

/// `bends` gives a side's angles about X, at a phase. The other side is half a cycle behind.
fn clip(name: &str, seconds: f32, sides: &[Side; 2], bends: fn(f32) -> [f32; 4]) -> Animation {
    let mut animation = Animation::default();
    for (side, lag) in sides.iter().zip([0.0, PI]) {
        for (index, &joint) in side.iter().enumerate() {
            let keys = (0..=KEYS).map(|key| {
                let part = f32::from(key) / f32::from(KEYS);
                CurveKey::new(
                    part * seconds,
                    bends(part * TAU + lag)[index],
                    CurveKeyKind::Linear,
                )
            });
            let mut frames = TrackDataContainer::new(TrackValueKind::UnitQuaternionEuler);
            frames.curves_mut()[0] = Curve::from(keys.collect::<Vec<_>>());
            let track = Track::new(frames, ValueBinding::Rotation);
            animation.add_track_with_binding(TrackBinding::new(joint), track);
        }
    }
    animation.set_name(name);
    animation.set_time_slice(0.0..seconds);
    animation.set_loop(true).set_enabled(name == "Idle");
    animation
}
