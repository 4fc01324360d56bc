//! Puts a body back, and tells the scripts that watch it.

use super::{bodies::BodyTracker, progress::RespawnPoints};
use crate::{
    camera::CameraCommand,
    engine::{
        collider_pose, is_within, pose_in_world, readable, set_world_pose, upright, world_pose,
        Dimension, Physics, Sweep,
    },
    ghost::GhostCommand,
    platform::PlatformCommand,
    world::with_system,
    CameraMovement, GhostMove, RaceGate,
};
use fyrox::{
    core::{
        algebra::{Point3, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
    script::ScriptMessageSender,
};
use motionkit_core::Pose;

/// Metres beyond a gate at which a body respawns, so that it does not cross it again.
const PAST_GATE: f32 = 0.3;
/// Metres of air under a body that is lifted out of the ground.
const CLEARANCE: f32 = 0.02;

pub(super) fn set_point(graph: &mut Graph, body: Handle<Node>, point: Handle<Node>) {
    with_system(graph, |tracker: &mut BodyTracker, _| {
        if let Some(points) = tracker.points(body) {
            tracker.set_points(RespawnPoints { point, ..points });
        }
    });
}

pub(super) fn nearest_gate(graph: &Graph, body: Handle<Node>) -> Option<Handle<Node>> {
    let place = world_pose(graph, body)?.translation.vector.into();
    let dimension = Dimension::of(graph, body);
    let distances = graph.pair_iter().filter_map(|(handle, node)| {
        let gate = node.try_get_script::<RaceGate>()?;
        let local = gate
            .opening_for(dimension, graph, handle)?
            .inverse_transform_point(&place);
        let beyond = local.coords.abs() - gate.usable_size().push(0.0) / 2.0;
        let distance = beyond.sup(&Vector3::zeros()).norm();
        node.is_globally_enabled().then_some((handle, distance))
    });
    Some(distances.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

/// Returns whether there was such a body.
pub(super) fn respawn(
    graph: &mut Graph,
    sender: &ScriptMessageSender,
    body: Handle<Node>,
    to_start: bool,
) -> bool {
    if to_start {
        set_point(graph, body, Handle::NONE);
    }
    let moved = with_system(graph, |tracker: &mut BodyTracker, graph| {
        let points = tracker.points(body)?;
        let local = Pose::from_parts(points.position.into(), points.rotation);
        let start = pose_in_world(graph, points.parent, &local).unwrap_or(local);
        let at_point = pose_at_point(graph, body, points.point, &start);
        let shift = at_point.unwrap_or(start) * world_pose(graph, body)?.inverse();
        let parts = joined_bodies(graph, body).into_iter();
        let poses = parts.filter_map(|part| Some((part, shift * world_pose(graph, part)?)));
        for (part, mut pose) in poses.collect::<Vec<_>>() {
            pose.rotation = readable(pose.rotation);
            set_world_pose(graph, part, &pose);
            stop(graph, part);
            tracker.hold_at(part, pose);
            sender.send_global(PlatformCommand::EndRide(part));
        }
        Some(at_point.is_none())
    });
    let Some(is_at_start) = moved.flatten() else {
        return false;
    };
    tell_watchers(graph, sender, body, is_at_start);
    true
}

/// Upright at the point, facing along its +Z, and lifted out of a floor that the point lies on.
fn pose_at_point(
    graph: &Graph,
    body: Handle<Node>,
    point: Handle<Node>,
    start: &Pose,
) -> Option<Pose> {
    let (physics, _) = <dyn Physics>::of(graph.try_get_node(body).ok()?)?;
    let mut pose = match graph.try_get_node(point).ok()?.try_get_script::<RaceGate>() {
        Some(gate) => {
            gate.opening_for(physics.dimension(), graph, point)?
                * Pose::translation(0.0, 0.0, PAST_GATE)
        }
        None => world_pose(graph, point)?,
    };
    let ahead = pose.rotation * Vector3::z();
    pose.rotation = upright(ahead.x.atan2(ahead.z));
    if physics.dimension() == Dimension::Two {
        (pose.rotation, pose.translation.z) = (start.rotation, start.translation.z);
    }
    let shift = pose * world_pose(graph, body)?.inverse();
    let lifts = physics.solids(graph, body).filter_map(|solid| {
        let (shape, mut start) = (solid.shape?, shift * collider_pose(graph, solid.collider)?);
        let centre = (start * Point3::from(shape.centre())).y;
        let lowest = centre - shape.reach(&(start.rotation.inverse() * Vector3::y()));
        let most = (pose.translation.y - lowest).max(0.0) + PAST_GATE;
        start.translation.y += most;
        let travel = Vector3::y() * -most;
        let sweep = Sweep {
            shape,
            start,
            travel,
            solid,
        };
        let touch = physics.sweep(graph, &sweep, &|other| !is_within(graph, other, body))?;
        (touch.distance > 0.0).then_some(most - touch.distance + CLEARANCE)
    });
    pose.translation.y += lifts.fold(0.0, f32::max);
    Some(pose)
}

/// The body first, then the dynamic ones that joints tie to it, such as a car's wheels.
fn joined_bodies(graph: &Graph, body: Handle<Node>) -> Vec<Handle<Node>> {
    let joints: Vec<_> = graph
        .linear_iter()
        .filter_map(<dyn Physics>::joined_by)
        .collect();
    let is_dynamic = |node: Handle<Node>| {
        let found = graph.try_get_node(node).ok().and_then(<dyn Physics>::of);
        found.is_some_and(|(_, body)| body.kind == RigidBodyType::Dynamic)
    };
    let mut found = vec![body];
    let mut next = 0;
    while let Some(&known) = found.get(next) {
        for &other in joints.iter().filter(|ends| ends.contains(&known)).flatten() {
            if !found.contains(&other) && is_dynamic(other) {
                found.push(other);
            }
        }
        next += 1;
    }
    found
}

fn stop(graph: &mut Graph, body: Handle<Node>) {
    for node in graph.traverse_handle_iter(body).collect::<Vec<_>>() {
        if let Some((physics, _)) = <dyn Physics>::of(&graph[node]) {
            physics.set_velocity(&mut graph[node], Vector3::zeros());
            physics.set_spin(&mut graph[node], Vector3::zeros());
        }
    }
}

/// Only those that watch this body: a crate's respawn must not end the player's lap.
fn tell_watchers(
    graph: &Graph,
    sender: &ScriptMessageSender,
    body: Handle<Node>,
    is_at_start: bool,
) {
    for (handle, node) in graph.pair_iter() {
        if let Some(camera) = node.try_get_script::<CameraMovement>() {
            if is_target(graph, body, *camera.target, &camera.target_tag) {
                sender.send_to_target(handle, CameraCommand::Cut);
            }
        }
        if records(graph, handle, body) {
            sender.send_to_target(handle, GhostCommand::Teleported);
            if is_at_start {
                sender.send_to_target(handle, GhostCommand::AbandonLap);
            }
        }
    }
}

/// Forgets the respawn point of the body that `recorder` times.
pub(super) fn forget_racers_point(graph: &mut Graph, recorder: Handle<Node>) {
    with_system(graph, |tracker: &mut BodyTracker, graph| {
        let is_racer =
            |it: &&RespawnPoints| it.point.is_some() && records(graph, recorder, it.body);
        let found = tracker.all_points().find(is_racer).copied();
        if let Some(points) = found {
            tracker.set_points(RespawnPoints {
                point: Handle::NONE,
                ..points
            });
        }
    });
}

fn records(graph: &Graph, recorder: Handle<Node>, body: Handle<Node>) -> bool {
    let Ok(script) = graph.try_get_script_of::<GhostMove>(recorder) else {
        return false;
    };
    match (*script.target, script.target_tag.as_str()) {
        (target, "") if target.is_none() => is_within(graph, recorder, body),
        (target, tag) => is_target(graph, body, target, tag),
    }
}

/// Whether a script that names `target`, or with none looks for `tag`, finds a part of `body`.
fn is_target(graph: &Graph, body: Handle<Node>, target: Handle<Node>, tag: &str) -> bool {
    match target.is_some() {
        true => is_within(graph, target, body),
        false => graph.traverse_iter(body).any(|(_, node)| node.tag() == tag),
    }
}
