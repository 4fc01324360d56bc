//! One tick of a running player: read the scene, ask the motor, write the body.

use super::{
    appearance::{self, Activity, Clips},
    body::PlayerBody,
    messages::PlayerCommand,
    problems,
    settings::PlayerSettings,
    steering::PlayerInput,
};
use crate::{
    engine::{body_gravity, prepare_character, subscribe},
    platform::{PlatformCommand, PlatformEvent},
    problem::ProblemLog,
    world::{begin_tick, RetryCue, SettingsWatcher, TeleportListener, World},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
    script::ScriptContext,
};
use motionkit_core::player::{Gait, Motor, MotorInput};

/// Metres ahead of the body, beyond one tick's move, at which it starts up a step.
const STEP_MARGIN: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct PlayerState {
    pub motor: Motor,
    pub steering: PlayerInput,
    gait: Option<Gait>,
    /// The way that it was last turned, while it is being steered.
    yaw: Option<f32>,
    /// It has just left a platform, and not for another.
    has_left_deck: bool,
    clips: Clips,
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
        subscribe::<PlatformEvent>(context);
        subscribe::<RetryCue>(context);
        self.review(settings, context);
        let gait = self.gait?;
        let node = context.handle;
        let body = PlayerBody::read(&context.scene.graph, node)?;
        let dt = begin_tick(context, body.physics.dimension()).step;
        self.follow_teleport(&context.scene.graph, node);
        let jump = self.steering.take_jump(settings.keys, context);
        let wants_down = jump && dt > 0.0 && PlayerInput::holds_down(settings.keys, context);
        let drops = wants_down && crate::platform::drop_through(&mut context.scene.graph, node);
        let jump = jump && !drops;
        if dt == 0.0 {
            self.clips.play(&mut context.scene.graph, None);
            return None;
        }
        let steering = (self.steering).direction(settings.keys, context, body.is_flat(), dt);
        let heading = steering.try_normalize(1e-3);

        let graph = &mut context.scene.graph;
        let (gravity, substeps) = body_gravity(graph, &graph[node]);
        let climbing = heading.filter(|_| self.motor.is_grounded() && !gait.rolls);
        let margin = STEP_MARGIN + gait.speed * dt;
        let input = MotorInput {
            velocity: body.state.velocity,
            steering,
            jump,
            footing: body.footing(graph),
            step_up: climbing.and_then(|heading| body.step_up(graph, heading, margin)),
            gravity,
            dt,
            substeps,
        };
        let velocity = self.motor.advance(&gait, &input);
        if !velocity.norm().is_finite() {
            return None;
        }
        body.physics.set_velocity(&mut graph[node], velocity);

        // A rider keeps a lift's speed until it touches ground, which taking a step may never do.
        if std::mem::take(&mut self.has_left_deck) && self.motor.is_grounded() {
            context
                .message_sender
                .send_global(PlatformCommand::EndRide(node));
        }

        let activity = match (self.motor.is_grounded(), heading) {
            (false, _) => Activity::Jump,
            (true, Some(_)) => Activity::Run,
            (true, None) => Activity::Idle,
        };
        self.clips.play(graph, Some(activity));
        if gait.rolls {
            if let Some(footing) = input.footing.filter(|_| self.motor.is_grounded()) {
                let spin = footing.contact.cross(&velocity) / body.reach(&Vector3::y());
                body.physics.set_spin(&mut graph[node], spin);
            }
            return None;
        }
        body.physics.set_spin(&mut graph[node], Vector3::zeros());
        if body.is_flat() {
            return Some(heading?.x > 0.0);
        }
        self.yaw = heading.and_then(|way| appearance::turn(graph, node, self.yaw, way, dt));
        None
    }

    pub fn hear(&mut self, event: &PlatformEvent, node: Handle<Node>) {
        match *event {
            PlatformEvent::RiderOn { rider, .. } if rider == node => self.has_left_deck = false,
            PlatformEvent::RiderOff { rider, .. } if rider == node => self.has_left_deck = true,
            _ => {}
        }
    }

    /// A jump that was allowed or wanted, and a turn under way, belong to the place that it left.
    fn follow_teleport(&mut self, graph: &Graph, node: Handle<Node>) {
        let world = World::of(graph);
        if world.is_some_and(|world| self.teleports.hears(&world.teleports, graph, node)) {
            self.motor = Motor::default();
            self.yaw = None;
            self.has_left_deck = false;
        }
    }

    fn review(&mut self, settings: &PlayerSettings, context: &mut ScriptContext) {
        let needs_review = self.watcher.needs_review(&[
            &settings.speed,
            &settings.jump_height,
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
        self.clips.find(graph, node, settings.clips);
    }
}
