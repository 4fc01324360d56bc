//! The same bodies in either physics world. Everything lies in the XY plane.

use super::World;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    engine::ApplicationLoopController,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderShape, InteractionGroups},
        dim2,
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dim {
    Two,
    Three,
}

pub const DIMS: [Dim; 2] = [Dim::Three, Dim::Two];

/// Runs `$act` on a node that is either `$solid` or `$planar`.
macro_rules! either {
    ($node:expr, $solid:ty, $planar:ty, |$it:ident| $three:expr, $two:expr) => {{
        let node: &mut Node = $node;
        if let Some($it) = node.cast_mut::<$solid>() {
            $three;
        } else {
            let $it = node.cast_mut::<$planar>().expect("the wrong kind of node");
            $two;
        }
    }};
}

impl World {
    /// A box of this width and height. In 3D it is as deep as it is wide.
    pub fn add_block(
        &mut self,
        dim: Dim,
        base: BaseBuilder,
        kind: RigidBodyType,
        [width, height]: [f32; 2],
    ) -> Handle<Node> {
        if dim == Dim::Three {
            return self.add_box(base, kind, Vector3::new(width, height, width));
        }
        let shape = dim2::collider::ColliderShape::cuboid(width / 2.0, height / 2.0);
        let collider = dim2::collider::ColliderBuilder::new(BaseBuilder::new())
            .with_shape(shape)
            .build(self.graph_mut());
        let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
        body.with_body_type(kind).build(self.graph_mut()).to_base()
    }

    /// One tick, as a game's own loop can take it.
    pub fn step_with(&mut self, seconds: f32, switches: GraphUpdateSwitches) {
        let running = Cell::new(true);
        let controller = ApplicationLoopController::Headless { running: &running };
        let switches = [(self.scene, switches)].into_iter().collect();
        self.engine.update(seconds, controller, &mut 0.0, switches);
    }

    pub fn set_solver_groups(&mut self, body: Handle<Node>, groups: InteractionGroups) {
        let collider = self.graph()[body].children()[0];
        either!(
            &mut self.graph_mut()[collider],
            Collider,
            dim2::collider::Collider,
            |it| it.set_solver_groups(groups),
            it.set_solver_groups(groups)
        );
    }

    pub fn make_sensor(&mut self, body: Handle<Node>) {
        let collider = self.graph()[body].children()[0];
        either!(
            &mut self.graph_mut()[collider],
            Collider,
            dim2::collider::Collider,
            |it| it.set_is_sensor(true),
            it.set_is_sensor(true)
        );
    }

    pub fn make_round(&mut self, body: Handle<Node>, radius: f32) {
        let collider = self.graph()[body].children()[0];
        either!(
            &mut self.graph_mut()[collider],
            Collider,
            dim2::collider::Collider,
            |it| it.set_shape(ColliderShape::ball(radius)),
            it.set_shape(dim2::collider::ColliderShape::ball(radius))
        );
    }

    pub fn set_grip(&mut self, body: Handle<Node>, friction: f32) {
        let collider = self.graph()[body].children()[0];
        either!(
            &mut self.graph_mut()[collider],
            Collider,
            dim2::collider::Collider,
            |it| it.set_friction(friction),
            it.set_friction(friction)
        );
    }
}

pub fn velocity_of(graph: &Graph, body: Handle<Node>) -> Vector3<f32> {
    match graph[body].cast::<dim2::rigidbody::RigidBody>() {
        Some(planar) => planar.lin_vel().push(0.0),
        None => graph[body].as_rigid_body().lin_vel(),
    }
}

pub fn set_velocity(graph: &mut Graph, body: Handle<Node>, velocity: Vector3<f32>) {
    either!(
        &mut graph[body],
        RigidBody,
        dim2::rigidbody::RigidBody,
        |it| it.set_lin_vel(velocity),
        it.set_lin_vel(velocity.xy())
    );
}

pub fn apply_force(graph: &mut Graph, body: Handle<Node>, force: Vector3<f32>) {
    either!(
        &mut graph[body],
        RigidBody,
        dim2::rigidbody::RigidBody,
        |it| {
            it.apply_force(force);
            it.wake_up()
        },
        {
            it.apply_force(force.xy());
            it.wake_up()
        }
    );
}

/// Orders a kinematic body to go `step` from where its node is.
pub fn order_step(graph: &mut Graph, body: Handle<Node>, step: Vector3<f32>) {
    let goal = world_position(graph, body) + step;
    either!(
        &mut graph[body],
        RigidBody,
        dim2::rigidbody::RigidBody,
        |it| it.set_next_kinematic_translation(goal),
        it.set_next_kinematic_translation(goal.xy())
    );
}

/// For a node whose ancestors are neither turned nor scaled.
pub fn world_position(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    let own = **graph[node].local_transform().position();
    match graph[node].parent() {
        parent if parent.is_some() => own + world_position(graph, parent),
        _ => own,
    }
}

pub fn switch_physics(graph: &mut Graph, on: bool) {
    *graph.physics.enabled = on;
    *graph.physics2d.enabled = on;
}

pub fn force_step(graph: &mut Graph, step: Option<f32>) {
    graph.physics.integration_parameters.dt = step;
    graph.physics2d.integration_parameters.dt = step;
}
