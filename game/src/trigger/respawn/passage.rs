//! Where a racer went through a gate, and the ground that it last stood on.

use super::floor::{Floor, Silhouette, FLOOR_SEARCH};
use crate::{
    engine::{world_pose, Dimension},
    race::racers,
    world::{is_moving_body, origin},
    RaceGate,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::Pose;

/// Metres beyond a gate at which a body respawns, so that it does not cross it again.
const PAST_GATE: f32 = 0.3;
/// Metres between the places of a racer's track, and so the least run-up to an edge.
const STRIDE: f32 = 1.0;
/// Metres below the ground that it jumped from, beyond which a floor is the bottom of a pit.
const PIT_DEPTH: f32 = 1.0;
/// A racer that has been in the air for longer than this, in seconds, is flying.
const LONGEST_JUMP: f32 = 3.0;

/// Positions are in the space of the gate's opening, so that they move with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub(in crate::trigger) struct Passage {
    pub gate: Handle<Node>,
    pub(super) position: Vector3<f32>,
    /// Metres below the body within which a floor counts.
    pub(super) depth: f32,
    /// For when there is none: where the racer last stood on ground that does not move.
    pub(super) last_ground: Option<Vector3<f32>>,
}

impl Passage {
    /// Where `body` is in the opening, or the middle if it is elsewhere. `None` if `gate` is none.
    pub fn through(graph: &Graph, gate: Handle<Node>, body: Handle<Node>) -> Option<Self> {
        let half_size = graph
            .try_get_script_of::<RaceGate>(gate)
            .ok()?
            .usable_size()
            / 2.0;
        let centre = world_pose(graph, body)?.translation.vector.into();
        let local = opening(graph, gate, body)?.inverse_transform_point(&centre);
        let is_in_opening = local.x.abs() <= half_size.x && local.y.abs() <= half_size.y;
        let mut position = Vector3::z() * PAST_GATE;
        if is_in_opening {
            position += local.coords.xy().push(0.0);
        }
        Some(Self {
            gate,
            position,
            depth: FLOOR_SEARCH,
            last_ground: None,
        })
    }
}

pub(super) fn opening(graph: &Graph, gate: Handle<Node>, body: Handle<Node>) -> Option<Pose> {
    let script = graph.try_get_script_of::<RaceGate>(gate).ok()?;
    script.opening_for(Dimension::of(graph, body), graph, gate)
}

/// Positions are the racer's own, less the origin's offset.
#[derive(Clone, Copy, Debug, Default)]
struct GroundTrack {
    racer: Handle<Node>,
    seconds_in_air: f32,
    /// Its height when it last stood on anything.
    height: Option<f32>,
    /// Two places on ground that does not move, a stride apart. The older is first.
    places: Option<[Vector3<f32>; 2]>,
}

/// The ground that each racer has been over.
#[derive(Clone, Debug, Default)]
pub(in crate::trigger) struct GroundTracks(Vec<GroundTrack>);

impl GroundTracks {
    pub fn update(&mut self, graph: &Graph, seconds: f32) {
        let tracks = racers(graph).iter().map(|&racer| {
            let mut track = self.of(racer).unwrap_or_default();
            track.racer = racer;
            track.update(graph, seconds);
            track
        });
        self.0 = tracks.collect();
    }

    /// For a racer that has just passed `gate`.
    pub fn passage(
        &self,
        graph: &Graph,
        gate: Handle<Node>,
        racer: Handle<Node>,
    ) -> Option<Passage> {
        let mut passage = Passage::through(graph, gate, racer)?;
        let track = self.of(racer).unwrap_or_default();
        if track.seconds_in_air > LONGEST_JUMP {
            passage.depth = 0.0;
            return Some(passage);
        }
        let offset = origin(graph).offset();
        if let Some(height) = track.height {
            let rise = world_pose(graph, racer)?.translation.y - offset.y - height;
            passage.depth = rise.max(0.0) + PIT_DEPTH;
        }
        let opening = opening(graph, gate, racer)?;
        let in_gate =
            |place: Vector3<f32>| opening.inverse_transform_point(&(place + offset).into());
        passage.last_ground = track.places.map(|[older, _]| in_gate(older).coords);
        Some(passage)
    }

    fn of(&self, racer: Handle<Node>) -> Option<GroundTrack> {
        self.0.iter().find(|track| track.racer == racer).copied()
    }
}

impl GroundTrack {
    fn update(&mut self, graph: &Graph, seconds: f32) {
        self.seconds_in_air += seconds;
        let Some((position, floor)) = standing_on(graph, self.racer) else {
            return;
        };
        let position = position - origin(graph).offset();
        self.seconds_in_air = 0.0;
        self.height = Some(position.y);
        if graph.try_get_node(floor.body).is_ok_and(is_moving_body) {
            return;
        }
        let [_, newer] = *self.places.get_or_insert([position; 2]);
        if (position - newer).norm() >= STRIDE {
            // After a jump or a teleport, the place before is no longer just behind.
            let is_on_its_way = (position - newer).norm() < 3.0 * STRIDE;
            let older = if is_on_its_way { newer } else { position };
            self.places = Some([older, position]);
        }
    }
}

fn standing_on(graph: &Graph, body: Handle<Node>) -> Option<(Vector3<f32>, Floor)> {
    let pose = world_pose(graph, body)?;
    let floor = Silhouette::at(graph, body, &pose)?.floor(graph, 0.0)?;
    Some((pose.translation.vector, floor))
}
