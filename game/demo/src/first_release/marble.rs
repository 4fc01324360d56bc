//! The player: a ball that rolls, jumps, and comes back when it falls.

use super::physics_dt;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2, Vector3},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::{key::KeyBinding, message::KeyCode},
    plugin::error::GameResult,
    scene::{
        camera::Camera,
        collider::{Collider, ColliderShape},
        graph::{physics::QueryFilter, Graph},
        node::Node,
        rigidbody::RigidBody,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use motionkit::{
    ghost::GhostCommand,
    input::{Input, InputAction, MoveInput},
    player::KeySettings,
};
use parry3d::shape::Ball;

const RESTART: KeyBinding = KeyBinding::Some(KeyCode::Backspace);

/// The share of `acceleration` that steers the marble in the air.
const AIR_CONTROL: f32 = 0.4;
/// Seconds after a jump in which the ground, still near, does not count.
const JUMP_COOLDOWN: f32 = 0.25;

/// Plays the marble without a keyboard.
#[derive(Clone, Debug)]
pub enum MarbleCommand {
    /// Keeps rolling along this world direction; a length of 1 is full speed. Keys override it.
    Steer(Vector3<f32>),
    /// Jumps, if it is on the ground.
    Jump,
    /// Goes back to the start.
    Respawn,
}

impl ScriptMessagePayload for MarbleCommand {}

/// The demo's player. It goes on a dynamic rigid body that has a ball collider.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d4a1f2-3c58-4e69-a0d7-52e8c91f6b34")]
#[visit(optional)]
pub struct Marble {
    /// Top rolling speed, in metres a second. At zero it cannot roll.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How quickly it speeds up and brakes, in metres a second squared. At zero it coasts.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub acceleration: InheritableVariable<f32>,
    /// Upward speed of a jump, in metres a second. At zero it cannot jump.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub jump_speed: InheritableVariable<f32>,
    /// It respawns this many metres below its start. At zero it never does.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub fall_limit: InheritableVariable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: MarbleState,
}

#[derive(Clone, Debug, Default)]
struct MarbleState {
    /// The local position and rotation that it respawns at.
    start: (Vector3<f32>, UnitQuaternion<f32>),
    /// The world height of the start.
    start_height: f32,
    steering: Vector3<f32>,
    jump_wanted: bool,
    respawn_wanted: bool,
    jump_cooldown: f32,
    movement: MoveInput,
    /// The set-up mistake that was logged last, so that it is logged once.
    mistake: Option<String>,
}

impl Default for Marble {
    fn default() -> Self {
        Self {
            speed: 6.0.into(),
            acceleration: 16.0.into(),
            jump_speed: 5.0.into(),
            fall_limit: 5.0.into(),
            state: MarbleState::default(),
        }
    }
}

impl Marble {
    /// The ball's radius, or the set-up mistake that stops it from rolling.
    fn checked_radius(&self, graph: &Graph, node: Handle<Node>) -> Result<f32, String> {
        let settings = [
            ("speed", *self.speed),
            ("acceleration", *self.acceleration),
            ("jump_speed", *self.jump_speed),
            ("fall_limit", *self.fall_limit),
        ];
        for (field, value) in settings {
            if !(0.0..=1e4).contains(&value) {
                return Err(format!(
                    "`{field}` is {value}, so the marble takes no input. Set it from 0 to 10000."
                ));
            }
        }
        let advice = "it needs a rigid body with a ball collider to roll. Move the script to one.";
        ball_radius(graph, node).ok_or_else(|| advice.to_owned())
    }

    fn roll(&mut self, context: &mut ScriptContext, radius: f32, dt: f32) {
        let keys = KeySettings::default();
        let pushed = self.state.movement.walk(context, &keys);
        let is_jump_pressed = keys.input(context).pressed(InputAction::Jump, &keys.jump);
        let graph = &mut context.scene.graph;
        let keys = key_direction(pushed, graph);
        let steering = keys.unwrap_or(self.state.steering);
        self.state.jump_cooldown -= dt;
        let grounded =
            self.state.jump_cooldown <= 0.0 && is_grounded(graph, context.handle, radius);
        let jump = std::mem::take(&mut self.state.jump_wanted) || is_jump_pressed;
        let grip = if grounded {
            1.0
        } else if steering == Vector3::zeros() {
            0.0
        } else {
            AIR_CONTROL
        };
        let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(context.handle) else {
            return;
        };
        // Its spin gives its speed over the ground, even where the ground is a moving deck.
        let rolling = body.ang_vel().cross(&Vector3::y()) * radius;
        let mut change =
            (steering * *self.speed - rolling).cap_magnitude(*self.acceleration * grip * dt);
        body.set_ang_vel(body.ang_vel() + Vector3::y().cross(&change) / radius);
        if jump && grounded {
            change.y += *self.jump_speed;
            self.state.jump_cooldown = JUMP_COOLDOWN;
        }
        body.set_lin_vel(body.lin_vel() + change);
    }

    fn respawn(&mut self, context: &mut ScriptContext) {
        let graph = &mut context.scene.graph;
        let (position, rotation) = self.state.start;
        graph[context.handle]
            .local_transform_mut()
            .set_position(position)
            .set_rotation(rotation);
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(context.handle) {
            body.set_lin_vel(Vector3::zeros());
            body.set_ang_vel(Vector3::zeros());
        }
        context.message_sender.send_global(GhostCommand::Teleported);
        context.message_sender.send_global(GhostCommand::AbandonLap);
    }
}

impl ScriptTrait for Marble {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &context.scene.graph;
        let local = graph[context.handle].local_transform();
        self.state = MarbleState {
            start: (**local.position(), **local.rotation()),
            start_height: world_position(graph, context.handle).y,
            ..MarbleState::default()
        };
        let dispatcher = &mut context.message_dispatcher;
        dispatcher.subscribe_to::<MarbleCommand>(context.handle);
        // The engine logs a warning for each message that has no subscriber.
        dispatcher.subscribe_to::<GhostCommand>(Handle::NONE);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let dt = physics_dt(context);
        if dt == 0.0 {
            self.state.jump_wanted = false;
            return Ok(());
        }
        let graph = &context.scene.graph;
        let radius = match self.checked_radius(graph, context.handle) {
            Ok(radius) => radius,
            Err(mistake) => {
                if self.state.mistake.as_ref() != Some(&mistake) {
                    let name = graph[context.handle].name();
                    Log::warn(format!("Marble on {name:?}: {mistake}"));
                    self.state.mistake = Some(mistake);
                }
                return Ok(());
            }
        };
        let depth = self.state.start_height - world_position(graph, context.handle).y;
        if std::mem::take(&mut self.state.respawn_wanted)
            || Input::of(context).was_pressed(&RESTART)
            || (*self.fall_limit > 0.0 && depth > *self.fall_limit)
        {
            self.respawn(context);
        } else {
            self.roll(context, radius, dt);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        match message.downcast_ref::<MarbleCommand>() {
            Some(MarbleCommand::Steer(direction)) if direction.norm().is_finite() => {
                self.state.steering =
                    Vector3::new(direction.x, 0.0, direction.z).cap_magnitude(1.0);
            }
            Some(MarbleCommand::Jump) => self.state.jump_wanted = true,
            Some(MarbleCommand::Respawn) => self.state.respawn_wanted = true,
            _ => {}
        }
        Ok(())
    }
}

/// The world direction of a push to the right and ahead, as the player sees it.
fn key_direction(keys: Vector2<f32>, graph: &Graph) -> Option<Vector3<f32>> {
    if keys == Vector2::zeros() {
        return None;
    }
    // From the camera's side, which stays level even when it looks straight down.
    let left = graph
        .find_component::<Camera>(graph.get_root())
        .map_or(Vector3::x(), |(_, camera)| camera.side_vector());
    let forward = left.cross(&Vector3::y());
    let way = forward * keys.y - Vector3::y().cross(&forward) * keys.x;
    Some(way.try_normalize(1e-6)? * keys.norm())
}

fn ball_radius(graph: &Graph, node: Handle<Node>) -> Option<f32> {
    let body = graph.try_get_of_type::<RigidBody>(node).ok()?;
    body.children().iter().find_map(|&child| {
        match graph.try_get_of_type::<Collider>(child).ok()?.shape() {
            ColliderShape::Ball(ball) if ball.radius > 0.0 => Some(ball.radius),
            _ => None,
        }
    })
}

/// A body's own `global_position` is a tick old, but its local position is current.
fn world_position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    let local = **graph[node].local_transform().position();
    match graph.try_get_node(graph[node].parent()) {
        Ok(parent) => {
            parent
                .global_transform()
                .transform_point(&local.into())
                .coords
        }
        Err(_) => local,
    }
}

fn is_grounded(graph: &Graph, node: Handle<Node>, radius: f32) -> bool {
    // The probe is narrower than the marble, so that a wall beside it is not ground.
    let probe = Ball::new(radius * 0.8);
    let position = world_position(graph, node);
    let is_ground =
        |_: Handle<Node>, collider: &Collider| !collider.is_sensor() && collider.parent() != node;
    let filter = QueryFilter {
        predicate: Some(&is_ground),
        ..Default::default()
    };
    let down = -Vector3::y();
    let hit = graph.physics.cast_shape(
        graph,
        &probe,
        &position.into(),
        &down,
        radius * 0.4,
        true,
        filter,
    );
    hit.is_some()
}
