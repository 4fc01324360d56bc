//! Answers the motor's questions about the level.

use super::body::PlayerBody;
use crate::{
    engine::{cast_ray_from_body, is_bouncy, sweep_body, world_pose, Contact, Primitive, Sweep},
    platform::carried_velocity,
};
use fyrox::{
    core::{
        algebra::{Translation3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use motionkit_core::player::{Obstacle, Surroundings, SKIN};

pub(super) struct SceneSurroundings<'a> {
    graph: &'a Graph,
    body: &'a PlayerBody,
    feet: Vector3<f32>,
    /// The velocity that the player has from a deck.
    pub carried: Vector3<f32>,
}

impl<'a> SceneSurroundings<'a> {
    pub fn new(graph: &'a Graph, body: &'a PlayerBody) -> Self {
        Self {
            graph,
            body,
            feet: body.feet(),
            carried: carried_velocity(graph, body.node),
        }
    }

    fn hit(
        &self,
        body: Handle<Node>,
        normal: Vector3<f32>,
        gap: f32,
        point: Vector3<f32>,
    ) -> Option<Obstacle> {
        let graph = self.graph;
        let node = graph.try_get_node(body).ok()?;
        let other = self.body.physics.body(node)?;
        let mut velocity = Vector3::zeros();
        if other.kind != RigidBodyType::Static {
            let arm = self.feet + point - world_pose(graph, body)?.translation.vector;
            velocity = other.velocity + other.spin.cross(&arm) + carried_velocity(graph, body);
        }
        Some(Obstacle {
            normal,
            gap,
            point,
            velocity: velocity - self.carried,
            is_dynamic: other.kind == RigidBodyType::Dynamic,
            is_bouncy: is_bouncy(graph, node) || is_bouncy(graph, &graph[self.body.node]),
            body: body.encode_to_u128(),
        })
    }
}

impl Surroundings for SceneSurroundings<'_> {
    fn reach(&self, direction: &Vector3<f32>) -> f32 {
        self.body.reach(direction)
    }

    fn has_round_foot(&self) -> bool {
        matches!(self.body.shape, Primitive::Capsule { .. })
    }

    fn sweep(&self, from: Vector3<f32>, travel: Vector3<f32>) -> Option<Obstacle> {
        let body = self.body;
        let sweep = Sweep {
            shape: body.shape.shrunk(SKIN),
            start: Translation3::from(from) * body.pose,
            travel,
            solid: body.solid,
        };
        let touch = sweep_body(self.graph, body.node, &sweep)?;
        let moved = travel.normalize() * touch.distance;
        let normal = body.pose.rotation.inverse() * touch.normal;
        let skin = body.shape.reach(&normal) - sweep.shape.reach(&normal);
        // Only a round foot touches the ground anywhere but at its lowest.
        let rounding = match body.shape {
            Primitive::Capsule { radius, .. } => radius,
            _ => SKIN,
        };
        let point = from + moved + Vector3::y() * rounding - touch.normal * (rounding - SKIN);
        self.hit(
            touch.body,
            touch.normal,
            -moved.dot(&touch.normal) - skin,
            point,
        )
    }

    fn raycast(&self, from: Vector3<f32>, travel: Vector3<f32>) -> Option<Obstacle> {
        let body = self.body;
        let origin = self.feet + from;
        let touch = cast_ray_from_body(self.graph, body.node, &body.solid, origin, travel)?;
        let moved = travel.normalize() * touch.distance;
        self.hit(
            touch.body,
            touch.normal,
            -moved.dot(&touch.normal),
            from + moved,
        )
    }

    fn contact(&self, direction: &Vector3<f32>) -> Option<Obstacle> {
        let physics = self.body.physics;
        let mut found: Option<Contact> = None;
        for solid in physics.solids(self.graph, self.body.node) {
            physics.contacts(self.graph, solid.collider, &mut |contact| {
                if found
                    .is_none_or(|best| best.normal.dot(direction) < contact.normal.dot(direction))
                {
                    found = Some(contact);
                }
            });
        }
        let Contact { body, normal, .. } = found?;

        let point = Vector3::y() * self.reach(&Vector3::y()) - normal * self.reach(&normal);
        self.hit(body, normal, 0.0, point)
    }
}
