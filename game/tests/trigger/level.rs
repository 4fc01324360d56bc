//! A small level as a designer makes it: a floor, the menu's player, gates and a kill zone. It lies
//! along X, so that 2D is the same.

use super::rig::*;
use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{
        base::BaseBuilder, collider::ColliderShape, dim2, node::Node, rigidbody::RigidBodyType::*,
    },
};
use motionkit::{
    ghost::{GateKind, GhostCommand, RacePhase},
    player::PlayerCommand,
    trigger::*,
    GhostMove, MovingPlatform, PlayerController, RaceGate, Trigger,
};
use std::ops::{Deref, DerefMut};

/// Where the player's centre is when it stands at the origin.
pub const STANDING: Vector3<f32> = Vector3::new(0.0, 0.8, 0.0);

pub struct Level {
    pub world: World,
    pub dim: Dim,
    pub player: Handle<Node>,
    /// The node of the player's `GhostMove`.
    pub recorder: Handle<Node>,
}

impl Deref for Level {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Level {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Level {
    /// Only the player, at the origin.
    pub fn bare(dim: Dim) -> Self {
        let mut level = Self {
            world: World::new(),
            dim,
            player: NONE,
            recorder: NONE,
        };
        level.player = level.add_player(STANDING);
        level
    }

    /// A floor from x = -10 to 40, and a kill zone under it.
    pub fn with_floor(dim: Dim) -> Self {
        let mut level = Self::bare(dim);
        level.add_floor(-10.0, 40.0);
        level.add_kill_zone();
        level
    }

    /// The same with a start at x = 2 and a finish at x = 30. With no laps it is a time trial.
    pub fn course(dim: Dim, laps: u32, countdown: f32) -> Self {
        let mut level = Self::with_floor(dim);
        level.add_gate(GateKind::Start, 2.0);
        level.add_gate(GateKind::Finish, 30.0);
        level.recorder = level.add_recorder(level.player, laps, countdown);
        level
    }

    pub fn add_player(&mut self, place: Vector3<f32>) -> Handle<Node> {
        let base = at("Player", place).with_tag("Player".into());
        let base = base.with_script(PlayerController::default());
        if self.dim == Dim::Three {
            return self.add_body(base, Dynamic, ColliderShape::capsule_y(0.4, 0.4));
        }
        let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
            .with_shape(dim2::collider::ColliderShape::capsule_y(0.4, 0.4))
            .build(self.graph_mut());
        let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
        body.build(self.graph_mut()).to_base()
    }

    pub fn add_recorder(&mut self, racer: Handle<Node>, laps: u32, countdown: f32) -> Handle<Node> {
        let mut script = GhostMove::default();
        *script.target = racer;
        *script.race.save_best = false;
        *script.race.laps = laps;
        *script.race.countdown = countdown;
        self.add_pivot(at("Recorder", ORIGIN).with_script(script))
    }

    pub fn add_floor(&mut self, from: f32, to: f32) {
        self.add_slab(from, to, -1.0);
    }

    /// A static box, 1 m thick, whose underside is at `bottom`.
    pub fn add_slab(&mut self, from: f32, to: f32, bottom: f32) {
        let base = at("Slab", vec3((from + to) / 2.0, bottom + 0.5, 0.0));
        self.world
            .add_block(self.dim, base, Static, [to - from, 1.0]);
    }

    pub fn add_kill_zone(&mut self) -> Handle<Node> {
        let mut zone = doing(When::BodyEnters, Effect::Respawn, NONE);
        *zone.size = vec3(500.0, 4.0, 500.0);
        zone.tag.clear();
        self.add_trigger(vec3(0.0, -10.0, 0.0), zone)
    }

    /// Its centre is 4 m up, where the menu puts it.
    pub fn add_gate(&mut self, kind: GateKind, x: f32) -> Handle<Node> {
        let mut gate = RaceGate::default();
        *gate.kind = kind;
        *gate.direction = Vector3::x();
        self.add_pivot(at("Gate", vec3(x, 4.0, 0.0)).with_script(gate))
    }

    /// Makes each gate that the racer of `recorder` passes its respawn point.
    pub fn respawn_at_gates(&mut self, recorder: Handle<Node>) {
        let when = When::Race {
            event: RaceCondition::GatePassed,
            node: recorder,
        };
        self.add_trigger(ORIGIN, doing(when, Effect::SetRespawnPoint, NONE));
    }

    /// It blocks the way until it is sent to waypoint 1, which is 3 m up.
    pub fn add_barrier(&mut self, x: f32, restarts_with_laps: bool) -> Handle<Node> {
        let base = at("Barrier", vec3(x, 1.5, 0.0));
        let mut door = waiting_platform(3.0, 8.0);
        *door.timing.restart_with_lap = restarts_with_laps;
        let base = base.with_script(door);
        self.world
            .add_block(self.dim, base, KinematicPositionBased, [0.4, 3.0])
    }

    pub fn is_open(&self, barrier: Handle<Node>) -> bool {
        self.position(barrier).y > 4.49
    }

    pub fn is_shut(&self, barrier: Handle<Node>) -> bool {
        self.position(barrier).y < 1.51
    }

    pub fn add_switch(&mut self, x: f32, barrier: Handle<Node>) -> Handle<Node> {
        let mut switch = Trigger::new(When::BodyEnters, [go_to(1, barrier)]);
        *switch.once = true;
        self.add_trigger(vec3(x, 1.0, 0.0), switch)
    }

    /// As the menu's: any body holds it.
    pub fn add_plate(&mut self, x: f32, barrier: Handle<Node>) -> Handle<Node> {
        let on_release = vec![go_to(0, barrier)];
        let mut plate = Trigger::new(When::Held { on_release }, [go_to(1, barrier)]);
        plate.tag.clear();
        self.add_trigger(vec3(x, 1.0, 0.0), plate)
    }

    pub fn add_coin(&mut self, x: f32) -> Handle<Node> {
        let coin = doing(When::BodyEnters, Effect::Disable, NONE);
        self.add_trigger(vec3(x, 1.0, 0.0), coin)
    }

    pub fn add_crate(&mut self, x: f32) -> Handle<Node> {
        let base = at("Crate", vec3(x, 0.5, 0.0));
        self.world.add_block(self.dim, base, Dynamic, [1.0; 2])
    }

    pub fn is_enabled(&self, node: Handle<Node>) -> bool {
        self.graph()[node].is_enabled()
    }

    pub fn steer(&self, x: f32) {
        self.send(self.player, PlayerCommand::Steer(vec3(x, 0.0, 0.0)));
    }

    /// Walks on until the player is past `x`, and brakes.
    pub fn walk_to(&mut self, x: f32) {
        self.steer(1.0);
        self.run_until(|level| level.position(level.player).x >= x);
        self.steer(0.0);
        self.run(0.3);
    }

    pub fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            self.step(TICK);
            if is_done(self) {
                return;
            }
        }
        panic!("{:?} is stuck at {}", self.dim, self.position(self.player));
    }

    /// Walks to the end of the race, and returns its time.
    pub fn finish(&mut self) -> f64 {
        let status = |level: &Self| {
            let recorder = level.script::<GhostMove>(level.recorder);
            recorder.race_status().unwrap().clone()
        };
        self.steer(1.0);
        self.run_until(|level| status(level).phase == RacePhase::Finished);
        status(self).time
    }

    pub fn retry(&mut self) {
        self.send(self.recorder, GhostCommand::Retry);
        self.step(TICK);
    }

    /// Drops `body` into the kill zone, and returns where it is put.
    pub fn kill(&mut self, body: Handle<Node>) -> Vector3<f32> {
        let below = self.position(body) - vec3(0.0, 10.5, 0.0);
        self.put(body, below);
        self.run_until(|level| level.position(body).y > -5.0);
        self.position(body)
    }

    pub fn kill_player(&mut self) -> Vector3<f32> {
        self.kill(self.player)
    }

    /// Saves a clone of the scene, as a game that saves in the background does, and loads it.
    pub fn save_and_load(&mut self, name: &str) {
        let copy = self.engine.scenes[self.scene].clone();
        self.replace_scene(copy);
        let path = format!("data/level_{name}_{:?}.rgs", self.dim);
        self.save(&path);
        self.world = World::load(&path);
    }

    pub fn set_speed(&mut self, platform: Handle<Node>, speed: f32) {
        *self.script_mut::<MovingPlatform>(platform).speed = speed;
    }

    #[track_caller]
    pub fn assert_near(&self, place: Vector3<f32>, wanted: Vector3<f32>, tolerance: f32) {
        let dim = self.dim;
        let error = (place - wanted).norm();
        assert!(error < tolerance, "{dim:?}: {place:?} is not {wanted:?}");
    }

    #[track_caller]
    pub fn assert_at(&self, node: Handle<Node>, wanted: Vector3<f32>) {
        self.assert_near(self.position(node), wanted, 0.01);
    }
}

pub fn go_to(waypoint: u32, platform: Handle<Node>) -> Action {
    Action::new(Effect::PlatformGoTo { waypoint }, platform)
}
