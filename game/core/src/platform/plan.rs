//! A platform's settings, as plain values.

use nalgebra::{UnitQuaternion, Vector3};

/// A waypoint of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlanWaypoint {
    /// Metres, in the route's frame.
    pub position: Vector3<f32>,
    /// Used by [`TurnRule::Waypoints`], in the route's frame.
    pub rotation: UnitQuaternion<f32>,
    /// Seconds to stand here.
    pub wait: f32,
    /// Multiplies the speed on the segment to the next waypoint.
    pub speed_factor: f32,
}

impl From<Vector3<f32>> for PlanWaypoint {
    fn from(position: Vector3<f32>) -> Self {
        Self {
            position,
            rotation: UnitQuaternion::identity(),
            wait: 0.0,
            speed_factor: 1.0,
        }
    }
}

/// What follows the last waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    /// Round again if the path is looped, and otherwise back the way it came.
    #[default]
    KeepGoing,
    /// Nothing: the platform stops.
    Stop,
    /// A jump to the first waypoint.
    Restart,
}

/// How the platform is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TurnRule {
    /// As it was placed.
    #[default]
    Fixed,
    /// With +Z along the path, or +X if the plan is planar.
    Path {
        /// Turn about the vertical only.
        upright: bool,
        /// Metres either side of a corner over which the turn is spread.
        corner: f32,
    },
    /// From each waypoint's rotation to the next.
    Waypoints {
        /// The fastest turn, in radians a second. Zero is no limit.
        turn_speed: f32,
    },
}

/// Everything that decides a [`Route`](super::Route). Any values are safe: see [`Plan::is_usable`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The waypoints, in order.
    pub waypoints: Vec<PlanWaypoint>,
    /// The last waypoint joins the first.
    pub looped: bool,
    /// A centripetal Catmull-Rom curve joins the waypoints, instead of straight segments.
    pub smooth: bool,
    /// Metres a second. The platform stands still unless this is above zero.
    pub speed: f32,
    /// Seconds to reach full speed from a standstill, and to brake to one.
    pub ease: f32,
    /// What follows the last waypoint.
    pub ending: Ending,
    /// The part of a cycle that is already done at time zero.
    pub start_offset: f32,
    /// How the platform is turned.
    pub facing: TurnRule,
    /// A steady turn about the platform's own axes, in radians a second.
    pub spin: Vector3<f32>,
    /// A 2D platform: it moves in the XY plane and turns about Z.
    pub planar: bool,
}

impl Plan {
    /// Beyond this many metres, or seconds, a number is a mistake, and its square would overflow.
    pub const LARGEST: f32 = 1e12;

    /// Whether a number can be used. A route replaces one that cannot with a neutral value, and
    /// such a position with that of the waypoint before it.
    pub fn is_usable(value: f32) -> bool {
        value.abs() <= Self::LARGEST
    }

    /// The same plan, with only usable numbers and at least one waypoint.
    pub(super) fn sanitized(mut self) -> Self {
        let usable = |vector: &Vector3<f32>| vector.iter().copied().all(Self::is_usable);
        let mut positions = self.waypoints.iter().map(|waypoint| waypoint.position);
        let mut previous = positions.find(usable).unwrap_or_default();
        if self.waypoints.is_empty() {
            self.waypoints.push(previous.into());
        }
        for waypoint in &mut self.waypoints {
            if !usable(&waypoint.position) {
                waypoint.position = previous;
            }
            previous = waypoint.position;
            waypoint.wait = positive_or(waypoint.wait, 0.0);
            waypoint.speed_factor = positive_or(waypoint.speed_factor, 1.0);
            waypoint.rotation = match positive_or(waypoint.rotation.norm(), 0.0) {
                0.0 => UnitQuaternion::identity(),
                norm => UnitQuaternion::new_unchecked(waypoint.rotation.into_inner() / norm),
            };
            if self.planar {
                waypoint.position.z = 0.0;
                waypoint.rotation = super::motion::twist(&waypoint.rotation, &Vector3::z());
            }
        }
        self.speed = positive_or(self.speed, 0.0);
        self.ease = positive_or(self.ease, 0.0);
        self.start_offset = positive_or(self.start_offset, 0.0);
        match &mut self.facing {
            TurnRule::Fixed => {}
            TurnRule::Path { corner: value, .. } | TurnRule::Waypoints { turn_speed: value } => {
                *value = positive_or(*value, 0.0);
            }
        }
        if !usable(&self.spin) {
            self.spin = Vector3::zeros();
        } else if self.planar {
            self.spin = Vector3::z() * self.spin.z;
        }
        self
    }

    pub(super) fn segment_count(&self) -> usize {
        match self.waypoints.len() {
            0 | 1 => 0,
            count if self.looped => count,
            count => count - 1,
        }
    }

    /// The waypoints at the two ends of a segment.
    pub(super) fn ends(&self, segment: usize) -> (&PlanWaypoint, &PlanWaypoint) {
        let next = (segment + 1) % self.waypoints.len();
        (&self.waypoints[segment], &self.waypoints[next])
    }
}

fn positive_or(value: f32, fallback: f32) -> f32 {
    if value > 0.0 && Plan::is_usable(value) {
        value
    } else {
        fallback
    }
}
