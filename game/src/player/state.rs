//! One tick of a running player: read the scene, ask the motor, write the body.

use super::{
    animation::{Animator, Motion},
    body::PlayerBody,
    facing,
    messages::{PlayerCommand, PlayerEvent},
    problems,
    settings::PlayerSettings,
    sprite::SpriteAnimator,
    steering::PlayerInput,
    surroundings::SceneSurroundings,
};
use crate::{
    engine::{announce, body_gravity, prepare_character, subscribe},
    platform::drop_through,
    problem::ProblemLog,
    world::{begin_tick, Foothold, RespawnCue, RetryCue, SettingsWatcher, TeleportListener, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use motionkit_core::player::{ActivityTracker, Gait, Motor, MotorInput, MotorOutput};

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerState {
    pub motor: Motor,
    pub steering: PlayerInput,
    pub animator: Animator,
    sprite: SpriteAnimator,
    gait: Option<Gait>,
    /// The way that it was last turned, while it is being steered.
    yaw: Option<f32>,
    activity: ActivityTracker,
    teleports: TeleportListener,
    watcher: SettingsWatcher,
    log: ProblemLog,
}

impl PlayerState {
    /// For a 2D character that is being steered, returns whether that is towards +X.
    pub fn update(
        &mut self,
        settings: &PlayerSettings,
        context: &mut ScriptContext,
    ) -> Option<bool> {
        subscribe::<PlayerCommand>(context);
        subscribe::<RespawnCue>(context);
        subscribe::<RetryCue>(context);
        self.review(settings, context);
        let gait = self.gait?;
        let node = context.handle;
        let body = PlayerBody::read(&context.scene.graph, node)?;
        let dt = begin_tick(context, body.physics.dimension()).step;
        self.follow_teleport(&context.scene.graph, node);
        let jump = self.steering.take_jump(settings.keys, context);
        let wants_down = jump && dt > 0.0 && PlayerInput::holds_down(settings.keys, context);
        let drops = wants_down && drop_through(&mut context.scene.graph, node);
        let jump = jump && !drops;
        if dt == 0.0 {
            self.animator.hold(&mut context.scene.graph);
            return None;
        }
        let steering = (self.steering).direction(settings.keys, context, body.is_flat());
        let holds_jump = self.steering.holds_jump(settings.keys, context);

        let graph = &mut context.scene.graph;
        let (gravity, substeps) = body_gravity(graph, &graph[node]);
        // The physics engine must never be asked about a place that is not finite.
        if !(body.state.velocity + gravity).norm().is_finite() {
            return None;
        }
        let surroundings = SceneSurroundings::new(graph, &body);
        let input = MotorInput {
            velocity: body.state.velocity,
            carried: surroundings.carried,
            steering,
            jump,
            holds_jump,
            gravity,
            dt,
            substeps,
        };
        let output = self.motor.advance(&gait, &input, &surroundings);
        if !output.velocity.norm().is_finite() {
            self.forget_motion();
            return None;
        }
        body.physics.set_velocity(&mut graph[node], output.velocity);
        let motion = self.follow_motion(&gait, &input, &output);
        self.animator.show(graph, &motion, dt);
        self.sprite.show(graph, settings.sprites, &motion, dt);
        announce_events(context, &output);
        self.turn(&mut context.scene.graph, &body, &gait, &input, &output)
    }

    pub fn foothold(&self) -> Foothold {
        let ground = self.motor.ground();
        Foothold(ground.map(|(body, _)| Handle::decode_from_u128(body)))
    }

    /// A jump that was allowed or wanted, and a turn under way, belong to the place that it left.
    pub fn forget_motion(&mut self) {
        self.motor = Motor::default();
        self.activity = ActivityTracker::default();
        self.yaw = None;
    }

    fn follow_teleport(&mut self, graph: &Graph, node: Handle<Node>) {
        let world = World::of(graph);
        if world.is_some_and(|world| self.teleports.hears(&world.teleports, graph, node)) {
            self.forget_motion();
        }
    }

    fn follow_motion(&mut self, gait: &Gait, input: &MotorInput, output: &MotorOutput) -> Motion {
        let is_grounded = self.motor.is_grounded();
        let speed = input.velocity.xz().norm();
        let speed_share = speed / gait.speed.max(0.1);
        Motion {
            activity: (self.activity).advance(output, is_grounded, speed_share, input.dt),
            has_jumped: output.has_jumped,
            is_grounded,
            speed,
            speed_share,
        }
    }

    /// Spins a ball, or turns a character. The result is that of [`Self::update`].
    fn turn(
        &mut self,
        graph: &mut Graph,
        body: &PlayerBody,
        gait: &Gait,
        input: &MotorInput,
        output: &MotorOutput,
    ) -> Option<bool> {
        let node = body.node;
        if gait.rolls {
            let (_, normal) = self.motor.ground()?;
            let spin = normal.cross(&output.velocity) / body.reach(&Vector3::y());
            body.physics.set_spin(&mut graph[node], spin);
            return None;
        }
        body.physics.set_spin(&mut graph[node], Vector3::zeros());
        let heading = input.steering.try_normalize(1e-3);
        if body.is_flat() {
            return Some(heading?.x > 0.0);
        }
        self.yaw = heading
            .and_then(|way| facing::turn(graph, body, self.yaw, way, output.travel, input.dt));
        None
    }

    fn review(&mut self, settings: &PlayerSettings, context: &mut ScriptContext) {
        let needs_review = self.watcher.needs_review(&[
            &settings.speed,
            &settings.jump_height,
            &settings.air_jumps,
            &settings.acceleration,
            settings.clips,
        ]);
        if !needs_review {
            return;
        }
        let graph = &mut context.scene.graph;
        let node = context.handle;
        let (usable, problems) = problems::check(graph, node, settings);
        self.log.update(problems);
        let gait = usable.map(|(_, gait)| gait);
        if let (None, Some(gait)) = (self.gait, gait) {
            prepare_character(graph, node, gait.rolls);
        }
        self.gait = gait;
        self.animator.review(graph, node, settings.clips);
        self.sprite.review(graph, node);
    }
}

fn announce_events(context: &ScriptContext, output: &MotorOutput) {
    let player = context.handle;
    if output.has_jumped {
        announce(context.message_sender, PlayerEvent::Jumped { player });
    }
    if let Some(speed) = output.landing_speed {
        announce(
            context.message_sender,
            PlayerEvent::Landed { player, speed },
        );
    }
}
