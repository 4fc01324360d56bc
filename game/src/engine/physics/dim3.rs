//! [`Physics`] for 3D bodies.

use super::{
    primitive::Primitive,
    sweep_check::check_by_ray,
    world::{interact, middle, Body, Contact, Physics, Solid, Sweep, Touch},
};
use crate::engine::dimension::Dimension;
use crate::engine::{cast::cast_shape, pose::world_matrix};
use fyrox::{
    core::{
        algebra::{Translation3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::{physics::PhysicsWorld, Graph},
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::shape::{Capsule, Cuboid, Cylinder, Shape};
use std::{cell::RefCell, mem::swap};

#[derive(Debug)]
pub(super) struct Dim3;

fn change(node: &mut Node, edit: impl FnOnce(&mut RigidBody)) {
    node.cast_mut::<RigidBody>().map(edit);
}

fn solid_collider(graph: &Graph, collider: Handle<Node>) -> Option<&Collider> {
    let found = graph.try_get_node(collider).ok()?.cast::<Collider>();
    found.filter(|collider| !collider.is_sensor())
}

impl Physics for Dim3 {
    fn dimension(&self) -> Dimension {
        Dimension::Three
    }

    fn gravity(&self, graph: &Graph) -> Vector3<f32> {
        *graph.physics.gravity
    }

    fn fixed_step(&self, graph: &Graph) -> Option<f32> {
        graph.physics.integration_parameters.dt
    }

    fn body(&self, node: &Node) -> Option<Body> {
        node.cast::<RigidBody>().map(|body| Body {
            kind: body.body_type(),
            velocity: body.lin_vel(),
            spin: body.ang_vel(),
            damping: [body.lin_damping(), body.ang_damping()],
            upright: body.is_x_rotation_locked() || body.is_z_rotation_locked(),
        })
    }

    fn make_kinematic(&self, node: &mut Node) {
        change(node, |body| {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        });
    }

    fn set_velocity(&self, node: &mut Node, velocity: Vector3<f32>) {
        change(node, |body| {
            body.set_lin_vel(velocity);
        });
    }

    fn set_spin(&self, node: &mut Node, spin: Vector3<f32>) {
        change(node, |body| {
            body.set_ang_vel(spin);
        });
    }

    fn move_to(&self, node: &mut Node, position: Vector3<f32>) {
        change(node, |body| body.set_next_kinematic_translation(position));
    }

    fn turn_to(&self, node: &mut Node, rotation: UnitQuaternion<f32>) {
        change(node, |body| body.set_next_kinematic_rotation(rotation));
    }

    fn refresh_quietly(&self, graph: &mut Graph, node: Handle<Node>) {
        thread_local!(static EMPTY: RefCell<PhysicsWorld> = RefCell::default());
        EMPTY.with_borrow_mut(|empty| {
            swap(&mut graph.physics, empty);
            graph.update_hierarchical_data_for_descendants(node);
            swap(&mut graph.physics, empty);
        });
    }

    fn solid(&self, graph: &Graph, collider: Handle<Node>) -> Option<Solid> {
        let found = solid_collider(graph, collider)?;
        let cylinder = |half_height, radius| Primitive::Cylinder {
            half_height,
            radius,
        };
        let shape = match found.shape() {
            ColliderShape::Ball(ball) => Some(Primitive::ball(ball.radius)),
            ColliderShape::Capsule(capsule) => Some(Primitive::Capsule {
                ends: [capsule.begin, capsule.end],
                radius: capsule.radius,
            }),
            ColliderShape::Cuboid(cuboid) => Some(Primitive::Block {
                centre: Vector3::zeros(),
                half: cuboid.half_extents,
            }),
            ColliderShape::Cylinder(shape) => Some(cylinder(shape.half_height, shape.radius)),
            ColliderShape::Cone(shape) => Some(cylinder(shape.half_height, shape.radius)),
            ColliderShape::Polyhedron(hull) => bounds(graph, hull.geometry_source.0, collider),
            _ => None,
        };
        Some(Solid {
            collider,
            shape,
            groups: found.collision_groups(),
            solver_groups: found.solver_groups(),
            density: found.density().unwrap_or(1.0),
        })
    }

    fn contacts(&self, graph: &Graph, collider: Handle<Node>, found: &mut dyn FnMut(Contact)) {
        let Some(subject) = solid_collider(graph, collider) else {
            return;
        };
        for pair in subject.active_contacts(&graph.physics) {
            let first = pair.collider1.to_base() == collider;
            let other = if first {
                pair.collider2
            } else {
                pair.collider1
            };
            let other = solid_collider(graph, other.to_base());
            if !other.is_some_and(|other| interact(subject.solver_groups(), other.solver_groups()))
            {
                continue;
            }
            let has_friction =
                subject.friction() > 0.0 || other.is_some_and(|it| it.friction() > 0.0);
            for manifold in &pair.manifolds {
                let points = manifold.points.iter();
                let points = points.map(|p| (p.dist, if first { p.local_p1 } else { p.local_p2 }));
                let (body, normal) = if first {
                    (manifold.rigid_body2.to_base(), -manifold.normal)
                } else {
                    (manifold.rigid_body1.to_base(), manifold.normal)
                };
                if let Some(point) = middle(points) {
                    found(Contact {
                        body,
                        normal,
                        point,
                        has_friction,
                    });
                }
            }
        }
    }

    fn sweep(
        &self,
        graph: &Graph,
        sweep: &Sweep,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<Touch> {
        let mut start = sweep.start;
        let shape: &dyn Shape = match sweep.shape {
            Primitive::Capsule { ends, radius } => {
                &Capsule::new(ends[0].into(), ends[1].into(), radius)
            }
            Primitive::Block { centre, half } => {
                start *= Translation3::from(centre);
                &Cuboid::new(half.into())
            }
            Primitive::Cylinder {
                half_height,
                radius,
            } => &Cylinder::new(half_height, radius),
        };
        let accepts = |collider: &Collider| {
            interact(sweep.solid.solver_groups, collider.solver_groups())
                && accepts(collider.parent())
        };
        let groups = sweep.solid.groups;
        let hit = cast_shape(graph, shape, &start, sweep.travel, groups, accepts);
        let hit = check_by_ray(graph, sweep, hit, accepts)?;

        Some(Touch {
            collider: hit.collider,
            body: graph.try_get_node(hit.collider).ok()?.parent(),
            distance: hit.distance,
            normal: hit.normal,
        })
    }
}

/// The box round a mesh, in a collider's space as the engine takes it: with no scale.
fn bounds(graph: &Graph, mesh: Handle<Node>, collider: Handle<Node>) -> Option<Primitive> {
    let into_collider = graph.isometric_global_transform(collider).try_inverse()?;
    let local = graph.try_get_node(mesh).ok()?.local_bounding_box();
    let bounds = local.transform(&(into_collider * world_matrix(graph, mesh)));
    local.is_valid().then(|| Primitive::Block {
        centre: bounds.center(),
        half: bounds.half_extents(),
    })
}
