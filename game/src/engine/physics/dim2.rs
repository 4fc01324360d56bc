//! [`Physics`] for 2D bodies.

use super::{
    primitive::Primitive,
    world::{interact, middle, Body, Contact, Physics, Solid, Sweep, Touch},
};
use crate::engine::dimension::Dimension;
use fyrox::{
    core::{
        algebra::{UnitComplex, UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{
        dim2::{
            collider::{Collider, ColliderShape},
            physics::{Intersection, PhysicsWorld, RayCastOptions},
            rigidbody::RigidBody,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use parry2d::{
    query::Ray,
    shape::{Capsule, Cuboid, Shape},
};
use std::{cell::RefCell, mem::swap};

/// Metres between the rays of a sweep, unless the shape is very wide.
const RAY_SPACING: f32 = 0.15;
const MOST_RAYS_A_SIDE: f32 = 32.0;

#[derive(Debug)]
pub(super) struct Dim2;

fn change(node: &mut Node, edit: impl FnOnce(&mut RigidBody)) {
    node.cast_mut::<RigidBody>().map(edit);
}

fn solid_collider(graph: &Graph, collider: Handle<Node>) -> Option<&Collider> {
    let found = graph.try_get_node(collider).ok()?.cast::<Collider>();
    found.filter(|collider| !collider.is_sensor())
}

fn flat(rotation: UnitQuaternion<f32>) -> UnitComplex<f32> {
    UnitComplex::new(2.0 * rotation.k.atan2(rotation.w))
}

impl Physics for Dim2 {
    fn dimension(&self) -> Dimension {
        Dimension::Two
    }

    fn gravity(&self, graph: &Graph) -> Vector3<f32> {
        graph.physics2d.gravity.push(0.0)
    }

    fn fixed_step(&self, graph: &Graph) -> Option<f32> {
        graph.physics2d.integration_parameters.dt
    }

    fn body(&self, node: &Node) -> Option<Body> {
        node.cast::<RigidBody>().map(|body| Body {
            kind: body.body_type(),
            velocity: body.lin_vel().push(0.0),
            spin: Vector3::z() * body.ang_vel(),
            damping: [body.lin_damping(), body.ang_damping()],
            upright: body.is_rotation_locked(),
        })
    }

    fn make_kinematic(&self, node: &mut Node) {
        change(node, |body| {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        });
    }

    fn set_velocity(&self, node: &mut Node, velocity: Vector3<f32>) {
        change(node, |body| {
            body.set_lin_vel(velocity.xy());
        });
    }

    fn set_spin(&self, node: &mut Node, spin: Vector3<f32>) {
        change(node, |body| {
            body.set_ang_vel(spin.z);
        });
    }

    fn move_to(&self, node: &mut Node, position: Vector3<f32>) {
        change(node, |body| {
            body.set_next_kinematic_translation(position.xy());
        });
    }

    fn turn_to(&self, node: &mut Node, rotation: UnitQuaternion<f32>) {
        change(node, |body| {
            body.set_next_kinematic_rotation(flat(rotation));
        });
    }

    fn refresh_quietly(&self, graph: &mut Graph, node: Handle<Node>) {
        thread_local!(static EMPTY: RefCell<PhysicsWorld> = RefCell::default());
        EMPTY.with_borrow_mut(|empty| {
            swap(&mut graph.physics2d, empty);
            graph.update_hierarchical_data_for_descendants(node);
            swap(&mut graph.physics2d, empty);
        });
    }

    fn solid(&self, graph: &Graph, collider: Handle<Node>) -> Option<Solid> {
        let found = solid_collider(graph, collider)?;
        let shape = match found.shape() {
            ColliderShape::Ball(ball) => Some(Primitive::ball(ball.radius)),
            ColliderShape::Capsule(capsule) => Some(Primitive::Capsule {
                ends: [capsule.begin.push(0.0), capsule.end.push(0.0)],
                radius: capsule.radius,
            }),
            ColliderShape::Cuboid(cuboid) => Some(Primitive::Block {
                centre: Vector3::zeros(),
                half: cuboid.half_extents.push(0.0),
            }),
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
        for pair in subject.active_contacts(&graph.physics2d) {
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
                let points = manifold.points.iter().map(|point| {
                    let own = if first {
                        point.local_p1
                    } else {
                        point.local_p2
                    };
                    (point.dist, own.push(0.0))
                });
                let (body, normal) = if first {
                    (manifold.rigid_body2.to_base(), -manifold.normal)
                } else {
                    (manifold.rigid_body1.to_base(), manifold.normal)
                };
                if let Some(point) = middle(points) {
                    found(Contact {
                        body,
                        normal: normal.push(0.0),
                        point,
                        has_friction,
                    });
                }
            }
        }
    }

    /// By a comb of rays: the engine's 2D shape cast panics if it is given a predicate, and with
    /// none it hits the body that is being swept.
    fn sweep(
        &self,
        graph: &Graph,
        sweep: &Sweep,
        accepts: &dyn Fn(Handle<Node>) -> bool,
    ) -> Option<Touch> {
        let shape: &dyn Shape = match sweep.shape {
            Primitive::Capsule { ends, radius } => {
                let half = (ends[1] - ends[0]).xy() / 2.0;
                &Capsule::new((-half).into(), half.into(), radius)
            }
            Primitive::Block { half, .. } => &Cuboid::new(half.xy().into()),
            Primitive::Cylinder { .. } => return None,
        };
        let length = Some(sweep.travel.xy().norm()).filter(|length| length.is_normal())?;
        let rotation = flat(sweep.start.rotation);
        let centre = sweep.start.translation.vector.xy() + rotation * sweep.shape.centre().xy();
        let ahead = rotation.inverse() * sweep.travel.xy() / length;
        let across = Vector2::new(-ahead.y, ahead.x);
        let [depth, width] = [ahead, across].map(|way| sweep.shape.reach(&way.push(0.0)));
        let gaps = (width / RAY_SPACING).ceil().clamp(1.0, MOST_RAYS_A_SIDE) as i32;
        let mut hits: Vec<Intersection> = Vec::new();
        let cast = |index: i32| {
            // From the shape's front edge, which a ray from beyond it finds, back to its middle.
            let beyond =
                across * (width * 0.999 * index as f32 / gaps as f32) + ahead * depth * 2.0;
            let back = Ray::new(beyond.into(), (-ahead).into());
            let edge = beyond - ahead * shape.cast_local_ray(&back, f32::MAX, true)?;
            let forth = Ray::new((beyond - ahead * depth * 4.0).into(), ahead.into());
            let rear = shape.cast_local_ray(&forth, f32::MAX, true)? - depth * 2.0;
            // A ray that started outside the shape would find what lies behind it.
            let depth = (edge.dot(&ahead) - rear) / 2.0;
            let ray = RayCastOptions {
                ray_origin: (centre + rotation * (edge - ahead * depth)).into(),
                ray_direction: sweep.travel.xy(),
                max_len: depth + length,
                groups: sweep.solid.groups,
                sort_results: true,
            };
            graph.physics2d.cast_ray(ray, &mut hits);
            hits.iter().filter(|hit| hit.toi > 0.0).find_map(|hit| {
                let found = solid_collider(graph, hit.collider.to_base())?;
                let body = found.parent();
                let groups = found.solver_groups();
                (interact(sweep.solid.solver_groups, groups) && accepts(body)).then(|| Touch {
                    collider: hit.collider.to_base(),
                    body,
                    distance: (hit.toi - depth).max(0.0),
                    normal: hit.normal.push(0.0),
                })
            })
        };
        (-gaps..=gaps)
            .filter_map(cast)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
