//! A platform's pose as a pure function of time.

use super::{
    facing::{slerp, PathRotations},
    motion::from_rotation_vector,
    path::Path,
    plan::{Plan, TurnRule},
    timetable::Timetable,
};
use crate::Pose;
use nalgebra::{Point3, UnitQuaternion, Vector3};
use std::f64::consts::TAU;

/// A platform's path and timetable, in world space. Building one takes time in proportion to its
/// waypoints; [`Route::pose_at`] allocates nothing and takes logarithmic time.
#[derive(Clone, Debug)]
pub struct Route {
    pub(super) plan: Plan,
    pub(super) timetable: Timetable,
    /// Radians a second, about `spin_axis`.
    pub(super) spin_rate: f64,
    /// How many times faster than the timetable a playhead travels.
    pub(super) pace: f64,
    spin_axis: Vector3<f32>,
    path: Path,
    path_rotations: PathRotations,
    frame: Pose,
    placed: Pose,
}

impl Route {
    /// The waypoints are relative to `frame`. `placed` is the platform's own pose before it moves,
    /// which is the same as `frame` unless it borrows another's path.
    #[doc(hidden)]
    pub fn new(plan: Plan, frame: Pose, placed: Pose) -> Self {
        let plan = plan.sanitized();
        let path = Path::new(&plan);
        Self {
            timetable: Timetable::new(&plan, &path),
            path_rotations: match plan.facing {
                TurnRule::Path { upright, corner } => {
                    PathRotations::new(&plan, &path, upright, corner)
                }
                _ => PathRotations::default(),
            },
            spin_rate: plan.spin.cast::<f64>().norm(),
            spin_axis: plan.spin.try_normalize(0.0).unwrap_or_default(),
            pace: 1.0,
            plan,
            path,
            frame,
            placed,
        }
    }

    /// Moves the whole route, as when the platform's parent moves. See [`Route::new`].
    #[doc(hidden)]
    pub fn relocate(&mut self, frame: Pose, placed: Pose) {
        self.frame = frame;
        self.placed = placed;
    }

    /// Has playheads travel at `speed`, in constant time. Until the route is built again, easing
    /// and turning are as much faster, and times are still those of the old speed. Returns false,
    /// and does nothing, if either speed would halt the platform.
    #[doc(hidden)]
    pub fn set_pace_for(&mut self, speed: f32) -> bool {
        let travels = self.travels() && speed > 0.0 && Plan::is_usable(speed);
        if travels {
            self.pace = f64::from(speed) / f64::from(self.plan.speed);
        }
        travels
    }

    /// The same route with a timetable for `speed`.
    #[doc(hidden)]
    pub fn with_speed(&self, speed: f32) -> Self {
        let mut plan = self.plan.clone();
        plan.speed = speed;
        Self::new(plan, self.frame, self.placed)
    }

    /// The pose, `time` seconds after the start, of a platform that is left to run. Negative times
    /// go backwards.
    pub fn pose_at(&self, time: f64) -> Pose {
        let time = if time.is_finite() { time } else { 0.0 };
        let station = self.timetable.station_at(self.cycle_time(time));
        self.pose(station, self.spin_rate * time)
    }

    /// Metres from the first waypoint to the last, or all the way round a loop.
    pub fn length(&self) -> f32 {
        self.path.length() as f32
    }

    /// Seconds for one cycle, waits included: there and back, one lap, or the single passage. For a
    /// platform that only spins, one turn. Zero if it does not move.
    pub fn period(&self) -> f64 {
        if self.travels() {
            self.timetable.period
        } else if self.spin_rate > 0.0 {
            TAU / self.spin_rate
        } else {
            0.0
        }
    }

    /// Each waypoint's position, in order.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Vector3<f32>> + '_ {
        let waypoints = self.plan.waypoints.iter();
        waypoints.map(|waypoint| self.waypoint_to_world(waypoint.position))
    }

    /// The seconds waited at each waypoint, in order.
    pub fn waits(&self) -> impl ExactSizeIterator<Item = f32> + '_ {
        self.plan.waypoints.iter().map(|waypoint| waypoint.wait)
    }

    /// How many segments there are. Segment `i` leads from waypoint `i` to the next.
    pub fn segment_count(&self) -> usize {
        self.timetable.segment_count()
    }

    /// The point `share` of the way along a segment, by distance, from 0 to 1.
    pub fn point_on_segment(&self, segment: usize, share: f32) -> Vector3<f32> {
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        let distance = self.path.distance(segment as f64 + f64::from(share));
        self.waypoint_to_world(self.path.point(distance))
    }

    /// Points that draw the path when joined by straight lines. A loop ends where it began.
    pub fn outline(&self) -> impl Iterator<Item = Vector3<f32>> + '_ {
        let starts = self.path.pieces.iter().map(|piece| piece.start);
        starts
            .chain([self.path.length()])
            .map(|distance| self.waypoint_to_world(self.path.point(distance)))
    }

    /// Where a waypoint with this position lies in the world.
    pub fn waypoint_to_world(&self, position: Vector3<f32>) -> Vector3<f32> {
        (self.frame * Point3::from(position)).coords
    }

    /// The position to give a waypoint so that it lies at this point of the world.
    pub fn world_to_waypoint(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.frame.inverse_transform_point(&point.into()).coords
    }

    pub(super) fn travels(&self) -> bool {
        self.plan.speed > 0.0 && self.timetable.period > 0.0
    }

    pub(super) fn cycle_time(&self, time: f64) -> f64 {
        let travelled = if self.travels() { time } else { 0.0 };
        self.timetable
            .wrap(&self.plan, self.timetable.start + travelled)
    }

    /// The waypoint at a whole station, which on a loop may be laps away.
    pub(super) fn waypoint_at(&self, station: f64) -> usize {
        (station as i64).rem_euclid(self.plan.waypoints.len() as i64) as usize
    }

    pub(super) fn pose(&self, station: f64, spin_angle: f64) -> Pose {
        let distance = self.path.distance(station);
        let mut position = self.waypoint_to_world(self.path.point(distance));
        if self.plan.planar {
            // In 2D, depth is the drawing order.
            position.z = self.placed.translation.z;
        }
        let turned = match self.plan.facing {
            TurnRule::Fixed => None,
            TurnRule::Path { .. } => self.path_rotations.at(distance),
            TurnRule::Waypoints { .. } => Some(self.waypoint_rotation(station)),
        };
        let mut rotation = turned.map_or(self.placed.rotation, |turn| self.frame.rotation * turn);
        if spin_angle != 0.0 && spin_angle.is_finite() {
            rotation *= from_rotation_vector(self.spin_axis * (spin_angle % TAU) as f32);
        }
        Pose::from_parts(position.into(), rotation)
    }

    fn waypoint_rotation(&self, station: f64) -> UnitQuaternion<f32> {
        let (from, to) = self.plan.ends(self.waypoint_at(station));
        slerp(&from.rotation, &to.rotation, station.fract() as f32)
    }
}
