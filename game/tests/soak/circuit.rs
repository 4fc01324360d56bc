//! A round course of four gates, and a racer that never goes faster than its top speed.

use crate::support::{at, set_velocity, vec3, world_position, Dim, World};
use fastrand::Rng;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};
use motionkit::{
    ghost::{GateKind, GhostCommand},
    GhostMove, RaceGate,
};
use std::f32::consts::{FRAC_PI_2, SQRT_2, TAU};

const RADIUS: f32 = 20.0;
const GATE_SIZE: f32 = 2.0;
const TOP_SPEED: f32 = 20.0;
/// Seconds for straight lines between the gates' inner edges.
pub const SHORTEST_LAP: f32 = 4.0 * SQRT_2 * (RADIUS - GATE_SIZE) / TOP_SPEED;

/// Steers along the circle round `centre`, in the XY plane.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e0d5f0a-91c4-4f57-b6a1-52f1c7d08e12")]
pub struct Driver {
    centre: Handle<Node>,
    speed: f32,
}

impl ScriptTrait for Driver {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let arm = world_position(graph, node) - world_position(graph, self.centre);
        let goal = on_circle(arm.y.atan2(arm.x) + 0.05_f32.copysign(self.speed));
        set_velocity(graph, node, (goal - arm).normalize() * self.speed.abs());
        Ok(())
    }
}

fn on_circle(angle: f32) -> Vector3<f32> {
    vec3(angle.cos(), angle.sin(), 0.0) * RADIUS
}

pub struct Circuit {
    centre: Handle<Node>,
    racer: Handle<Node>,
    timer: Handle<Node>,
}

impl Circuit {
    pub fn new(world: &mut World, dim: Dim, middle: Vector3<f32>) -> Self {
        let centre = world.add_pivot(at("Centre", middle));
        for order in 0..4_u8 {
            let (angle, mut gate) = (f32::from(order) * FRAC_PI_2, RaceGate::default());
            *gate.kind = match order {
                0 => GateKind::StartFinish,
                _ => GateKind::Checkpoint {
                    order: order.into(),
                },
            };
            *gate.direction = on_circle(angle + FRAC_PI_2).map(f32::round).normalize();
            gate.size.fill(GATE_SIZE);
            world.add_pivot(at("Gate", middle + on_circle(angle)).with_script(gate));
        }
        let speed = TOP_SPEED;
        let base = at("Racer", middle + on_circle(-0.3)).with_script(Driver { centre, speed });
        let racer = world.add_block(dim, base, RigidBodyType::KinematicVelocityBased, [1.0; 2]);
        let timer = world.add_pivot(at("Timer", middle).with_script(lap_timer(racer)));
        Self {
            centre,
            racer,
            timer,
        }
    }

    /// Does one thing, and says what.
    pub fn act(&self, world: &mut World, random: &mut Rng) -> String {
        match random.u32(..20) {
            0..=5 => {
                // Half of them just short of a gate, where a respawn gains most.
                let before_gate = f32::from(random.u8(..4)) * FRAC_PI_2 - random.f32() * 0.2;
                let angle = [before_gate, random.f32() * TAU][random.usize(..2)];
                let place = world.position(self.centre) + on_circle(angle);
                world.graph_mut()[self.racer].set_position(place);
                let announced = random.bool();
                if announced {
                    world.send(self.timer, GhostCommand::Teleported);
                }
                format!("the racer's respawn at {angle}, announced: {announced}")
            }
            6 => {
                let timer = &mut world.graph_mut()[self.timer];
                timer.remove_all_scripts();
                timer.add_script(lap_timer(self.racer));
                "a new GhostMove".into()
            }
            choice => {
                let share = [-0.5, 0.0, 0.5].get(choice as usize - 7).unwrap_or(&1.0);
                world.script_mut::<Driver>(self.racer).speed = share * TOP_SPEED;
                format!("racing at {share} of top speed")
            }
        }
    }
}

fn lap_timer(racer: Handle<Node>) -> GhostMove {
    let mut script = GhostMove::default();
    (*script.target, *script.race.save_best) = (racer, false);
    script
}
