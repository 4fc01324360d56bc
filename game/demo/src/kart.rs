//! An arcade kart. It only drives: motionkit times it, carries it, respawns it and films it.
//!
//! The script goes on a dynamic body with locked rotation, whose origin is where the wheels touch
//! the road. The body hovers on one ray, so its collider meets walls but not the road's seams.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        graph::{physics::RayCastOptions, Graph},
        node::Node,
        rigidbody::RigidBody,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::{
    ghost::GhostEvent,
    input::{InputAction, MoveInput},
    player::KeySettings,
    trigger::TriggerEvent,
};
use std::f32::consts::TAU;

// Rates in 1/s: higher is quicker.
const STEERING_RATE: f32 = 10.0;
const ENGINE_RATE: f32 = 0.9;
const COASTING_RATE: f32 = 0.4;
const BOOST_RATE: f32 = 4.0;
const GRIP_RATE: f32 = 12.0;
const DRIFT_GRIP_RATE: f32 = 4.0;
const SUSPENSION_RATE: f32 = 15.0;
const LEAN_RATE: f32 = 12.0;
// Multiples of the top speed.
const REVERSE_SPEED: f32 = 0.5;
const SLOWEST_DRIFT: f32 = 0.4;
const BOOST_SPEED: f32 = 1.35;
/// How many times faster it turns in a drift.
const DRIFT_TURN: f32 = 1.6;
/// Seconds of drifting at full lock that earn a boost.
const CHARGE_SECONDS: f32 = 0.5;
const BOOST_SECONDS: f32 = 0.8;
/// Metres above and below the wheels within which the road holds them.
const REACH_UP: f32 = 0.8;
const REACH_DOWN: f32 = 0.25;

/// Drives by keys, gamepad or touch. Holding jump drifts, and a long drift ends in a boost.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7b1f4c52-93de-4a68-b0c7-5e2d8a61f934")]
#[visit(optional)]
pub struct Kart {
    /// In metres a second, without a boost.
    pub top_speed: InheritableVariable<f32>,
    /// In degrees a second, at full lock.
    pub turn_speed: InheritableVariable<f32>,
    /// The keys and the gamepad that drive it.
    pub keys: KeySettings,
    /// A child that is tilted to match the road.
    pub model: InheritableVariable<Handle<Node>>,
    /// Shown once a drift has earned a boost.
    pub sparks: InheritableVariable<Handle<Node>>,
    /// Shown above the top speed.
    pub flames: InheritableVariable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: KartState,
}

#[derive(Clone, Debug, Default)]
struct KartState {
    input: MoveInput,
    /// Radians about +Y, from +Z.
    heading: f32,
    /// From -1 for left to 1 for right.
    steering: f32,
    /// Seconds of this drift at full lock.
    charge: f32,
    /// Seconds of boost that are left.
    boost: f32,
}

/// The road under the wheels.
struct Road {
    normal: Vector3<f32>,
    /// Metres from the wheels down to it.
    gap: f32,
}

impl Default for Kart {
    fn default() -> Self {
        Self {
            top_speed: 20.0.into(),
            turn_speed: 80.0.into(),
            keys: KeySettings::default(),
            model: Handle::NONE.into(),
            sparks: Handle::NONE.into(),
            flames: Handle::NONE.into(),
            state: KartState::default(),
        }
    }
}

impl ScriptTrait for Kart {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let dispatcher = &mut context.message_dispatcher;
        dispatcher.subscribe_to::<GhostEvent>(context.handle);
        dispatcher.subscribe_to::<TriggerEvent>(context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let physics = &context.scene.graph.physics;
        if !*physics.enabled {
            return Ok(()); // The game is paused.
        }
        let dt = physics.integration_parameters.dt.unwrap_or(context.dt);
        let controls = self.state.input.drive(context, &self.keys);
        let wants_drift = self
            .keys
            .input(context)
            .held(InputAction::Jump, &self.keys.jump);

        let graph = &mut context.scene.graph;
        let road = find_road(graph, context.handle);
        let body = graph.try_get_mut_of_type::<RigidBody>(context.handle)?;
        // On a MovingPlatform this is relative to the deck, so the kart drives as on firm ground.
        let mut velocity = body.lin_vel();
        let is_drifting = wants_drift && velocity.xz().norm() > SLOWEST_DRIFT * *self.top_speed;
        self.steer(body, controls, is_drifting, dt);
        self.charge_boost(is_drifting, dt);
        if let Some(road) = &road {
            velocity = self.drive(velocity, controls.y, is_drifting, dt);
            velocity.y = road.climb_speed(velocity);
            body.set_lin_vel(velocity);
        }
        self.animate(graph, road, velocity, dt);
        Ok(())
    }

    /// Retry and a respawn put the body back and stop it. What the script remembers is ours to clear.
    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        let is_retry = matches!(message.downcast_ref(), Some(GhostEvent::RaceReset { .. }));
        let is_respawn = matches!(
            message.downcast_ref(),
            Some(TriggerEvent::Respawned { body, .. }) if *body == context.handle
        );
        if is_retry || is_respawn {
            self.state = KartState::default();
        }
        Ok(())
    }
}

impl Kart {
    /// `controls` is the steering, to the right, and the throttle.
    fn steer(&mut self, body: &mut RigidBody, controls: Vector2<f32>, is_drifting: bool, dt: f32) {
        let state = &mut self.state;
        let forward = **body.local_transform().rotation() * Vector3::z();
        // More than a rounding error means that something else, such as a respawn, has turned it.
        if forward.angle(&direction(state.heading)) > 0.02 {
            state.heading = forward.x.atan2(forward.z);
        }
        state.steering += (controls.x - state.steering) * blend(STEERING_RATE, dt);
        // The throttle counts too, so that a kart with its nose against a wall can turn away.
        let rolling = (body.lin_vel().dot(&forward) / 4.0 + controls.y).clamp(-1.0, 1.0);
        let tightness = if is_drifting { DRIFT_TURN } else { 1.0 };
        let turn = state.steering * rolling * tightness * self.turn_speed.to_radians();
        state.heading = (state.heading - turn * dt) % TAU;
        body.set_rotation(motionkit::upright(state.heading));
    }

    fn charge_boost(&mut self, is_drifting: bool, dt: f32) {
        let state = &mut self.state;
        state.boost = (state.boost - dt).max(0.0);
        if is_drifting {
            state.charge += state.steering.abs() * dt;
        } else if std::mem::take(&mut state.charge) >= CHARGE_SECONDS {
            state.boost = BOOST_SECONDS;
        }
    }

    /// The level velocity after a tick of the tyres' grip and the engine's push.
    fn drive(
        &self,
        velocity: Vector3<f32>,
        throttle: f32,
        is_drifting: bool,
        dt: f32,
    ) -> Vector3<f32> {
        let forward = direction(self.state.heading);
        let level = Vector3::new(velocity.x, 0.0, velocity.z);
        let speed = level.norm().copysign(level.dot(&forward));
        let (goal, rate) = if throttle < 0.0 {
            (throttle * REVERSE_SPEED, ENGINE_RATE)
        } else if self.state.boost > 0.0 {
            (BOOST_SPEED, BOOST_RATE)
        } else if throttle > 0.0 {
            (throttle, ENGINE_RATE)
        } else {
            (0.0, COASTING_RATE)
        };
        let push = (goal * *self.top_speed - speed) * blend(rate, dt);
        let grip = if is_drifting {
            DRIFT_GRIP_RATE
        } else {
            GRIP_RATE
        };
        level.lerp(&(forward * speed), blend(grip, dt)) + forward * push
    }

    /// Ghosts and replays show all this too, with no more code.
    fn animate(&self, graph: &mut Graph, road: Option<Road>, velocity: Vector3<f32>, dt: f32) {
        if let (Ok(model), Some(road)) = (graph.try_get_node_mut(*self.model), road) {
            let forward = direction(self.state.heading);
            let pitch = road.normal.dot(&forward).asin();
            let goal = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), pitch);
            let tilt = model.local_transform().rotation();
            let tilt = tilt.nlerp(&goal, blend(LEAN_RATE, dt));
            model.set_rotation(tilt);
        }
        if let Ok(sparks) = graph.try_get_node_mut(*self.sparks) {
            sparks.set_visibility(self.state.charge >= CHARGE_SECONDS);
        }
        if let Ok(flames) = graph.try_get_node_mut(*self.flames) {
            flames.set_visibility(velocity.xz().norm() > 1.1 * *self.top_speed);
        }
    }
}

impl Road {
    /// The upward speed that follows the slope and closes the gap.
    fn climb_speed(&self, velocity: Vector3<f32>) -> f32 {
        -self.normal.xz().dot(&velocity.xz()) / self.normal.y - self.gap * SUSPENSION_RATE
    }
}

fn find_road(graph: &Graph, kart: Handle<Node>) -> Option<Road> {
    // A body's global position is a tick old, so this takes the kart to be a child of the root.
    let wheels = **graph[kart].local_transform().position();
    let ray = RayCastOptions {
        ray_origin: (wheels + Vector3::y() * REACH_UP).into(),
        ray_direction: -Vector3::y(),
        max_len: REACH_UP + REACH_DOWN,
        groups: Default::default(),
        sort_results: true,
    };
    let mut hits = Vec::new();
    graph.physics.cast_ray(ray, &mut hits);
    let hit = hits.iter().find(|hit| {
        let collider = graph.try_get(hit.collider);
        hit.normal.y > 0.7 && collider.is_ok_and(|it| it.parent() != kart && !it.is_sensor())
    })?;
    Some(Road {
        normal: hit.normal,
        gap: hit.toi - REACH_UP,
    })
}

fn direction(heading: f32) -> Vector3<f32> {
    Vector3::new(heading.sin(), 0.0, heading.cos())
}

/// The share of a difference that is closed in `dt` seconds, the same at any tick rate.
fn blend(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}
