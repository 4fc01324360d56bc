//! Three ways to move the same boxes, each in an engine of its own.

use crate::support::{at, vec3, World};
use fyrox::{
    core::{
        algebra::Vector3,
        math::curve::{Curve, CurveKey, CurveKeyKind},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    generic_animation::track::TrackBinding,
    plugin::error::GameResult,
    scene::{
        animation::prelude::*,
        base::BaseBuilder,
        collider::Collider,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};
use motionkit::MovingPlatform;

/// Short and slow enough that a crate stays on the deck even when nothing carries it.
const STROKE: f32 = 1.0;
const SPEED: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    /// A script that only makes the kinematic call.
    Floor,
    Platform,
    /// An `AnimationPlayer` for each deck, with one position track.
    Animation,
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1d7a0e-52b3-4f6e-8a55-6f0e2b9d41c3")]
struct Bare {
    home: Vector3<f32>,
    distance: f32,
}

impl ScriptTrait for Bare {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.distance = (self.distance + SPEED * context.dt) % (2.0 * STROKE);
        let along = STROKE - (self.distance - STROKE).abs();
        if let Some(body) = context.scene.graph[context.handle].cast_mut::<RigidBody>() {
            body.set_next_kinematic_translation(self.home + Vector3::x() * along);
        }
        Ok(())
    }
}

pub struct Field {
    pub world: World,
    /// Each deck, and its rider if it has one.
    pairs: Vec<(Handle<Node>, Option<Handle<Node>>)>,
}

impl Field {
    pub fn new(contender: Contender, count: usize, ridden: bool) -> Self {
        let mut world = World::new();
        let side = (count as f32).sqrt().ceil() as usize;
        let mut add = |index: usize| {
            let home = vec3((index % side) as f32, 0.0, (index / side) as f32) * 6.0;
            let deck = add_deck(&mut world, contender, home);
            let rider = ridden.then(|| {
                let base = at("Crate", home + vec3(0.0, 0.75, 0.0));
                let rider = world.add_box(base, RigidBodyType::Dynamic, Vector3::repeat(1.0));
                // Friction is all that the other two have to carry it with.
                for body in [deck, rider] {
                    let collider = world.graph()[body].children()[0];
                    let collider = world.graph_mut()[collider].cast_mut::<Collider>();
                    collider.expect("a collider").set_friction(1.0);
                }
                rider
            });
            (deck, rider)
        };
        let pairs = (0..count).map(&mut add).collect();
        Self { world, pairs }
    }

    pub fn last_deck(&self) -> Vector3<f32> {
        self.world.position(self.pairs[self.pairs.len() - 1].0)
    }

    /// Whether every crate is still on top of its deck.
    pub fn riders_are_aboard(&self) -> bool {
        self.pairs.iter().all(|&(deck, rider)| {
            rider.is_none_or(|rider| {
                (self.world.position(rider) - self.world.position(deck)).y > 0.7
            })
        })
    }
}

fn add_deck(world: &mut World, contender: Contender, home: Vector3<f32>) -> Handle<Node> {
    let base = at("Deck", home);
    let base = match contender {
        Contender::Floor => base.with_script(Bare {
            home,
            distance: 0.0,
        }),
        Contender::Platform => {
            let mut script = MovingPlatform::default();
            *script.speed = SPEED;
            script.waypoints[1].position.x = STROKE;
            base.with_script(script)
        }
        Contender::Animation => base,
    };
    let kind = RigidBodyType::KinematicPositionBased;
    let deck = world.add_box(base, kind, vec3(4.0, 0.5, 4.0));
    if contender == Contender::Animation {
        animate(world, deck, home);
    }
    deck
}

fn animate(world: &mut World, deck: Handle<Node>, home: Vector3<f32>) {
    let leg = STROKE / SPEED;
    let key = |time: f32, value: f32| CurveKey::new(time, value, CurveKeyKind::Linear);
    let mut frames = TrackDataContainer::new(TrackValueKind::Vector3);
    let there_and_back = [(0.0, 0.0), (leg, STROKE), (2.0 * leg, 0.0)];
    let keys = there_and_back.map(|(time, along)| key(time, home.x + along));
    frames.curves_mut()[0] = Curve::from(keys.to_vec());
    frames.curves_mut()[1] = Curve::from(vec![key(0.0, home.y)]);
    frames.curves_mut()[2] = Curve::from(vec![key(0.0, home.z)]);
    let mut animation = Animation::default();
    let track = Track::new(frames, ValueBinding::Position);
    animation.add_track_with_binding(TrackBinding::new(deck), track);
    animation.set_time_slice(0.0..2.0 * leg);
    animation.set_loop(true).set_enabled(true);
    let mut animations = AnimationContainer::new();
    let _ = animations.add(animation);
    let player = AnimationPlayerBuilder::new(BaseBuilder::new()).with_animations(animations);
    let _ = player.build(world.graph_mut());
}
