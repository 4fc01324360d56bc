//! Where a dragged waypoint goes.

use fyrox::core::{
    algebra::Vector3,
    math::{plane::Plane, ray::Ray},
};
use fyroxed_base::{
    interaction::plane::PlaneKind, settings::move_mode::MoveInteractionModeSettings,
};

/// A drag of one waypoint. Positions and the pointer's rays are in the waypoints' own frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct WaypointDrag {
    start: Vector3<f32>,
    /// One for each axis that may change, and zero for the others.
    free: Vector3<f32>,
    plane: Plane,
    grabbed: Vector3<f32>,
}

impl WaypointDrag {
    /// `part` is the part of the gizmo that was grabbed. Its centre slides in whichever of the
    /// three planes faces the pointer best. A `flat` waypoint keeps its depth.
    pub fn new(start: Vector3<f32>, part: PlaneKind, pointer: &Ray, flat: bool) -> Option<Self> {
        let part = match part {
            PlaneKind::SMART if flat => PlaneKind::XY,
            PlaneKind::SMART => [PlaneKind::YZ, PlaneKind::ZX, PlaneKind::XY][pointer.dir.iamax()],
            part => part,
        };
        let normal = part.make_plane_from_view(pointer.dir)?.normal;
        let plane = Plane::from_normal_and_point(&normal, &start)?;
        Some(Self {
            start,
            free: part.project_point(Vector3::new(1.0, 1.0, if flat { 0.0 } else { 1.0 })),
            plane,
            grabbed: pointer.plane_intersection_point(&plane)?,
        })
    }

    /// `None` while the pointer misses the plane. Only the axes that are dragged snap.
    pub fn position(
        &self,
        pointer: &Ray,
        grid: &MoveInteractionModeSettings,
    ) -> Option<Vector3<f32>> {
        let loose = self.start + pointer.plane_intersection_point(&self.plane)? - self.grabbed;
        let steps = [grid.x_snap_step, grid.y_snap_step, grid.z_snap_step];
        let position = Vector3::from_fn(|axis, _| {
            if self.free[axis] == 0.0 {
                self.start[axis]
            } else if grid.grid_snapping && steps[axis] > 0.0 {
                (loose[axis] / steps[axis]).round() * steps[axis]
            } else {
                loose[axis]
            }
        });
        position.norm().is_finite().then_some(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Vector3<f32> = Vector3::new(1.1, 2.2, 3.3);

    /// From high above, through the point `offset` from the waypoint.
    fn pointer(offset: [f32; 3]) -> Ray {
        let eye = START + Vector3::new(0.0, 10.0, -4.0);
        Ray::new(eye, (START + Vector3::from(offset) - eye) * 10.0)
    }

    fn dragged(part: PlaneKind, flat: bool, to: [f32; 3], step: Option<f32>) -> Vector3<f32> {
        let grid = MoveInteractionModeSettings {
            grid_snapping: step.is_some(),
            x_snap_step: step.unwrap_or(1.0),
            ..Default::default()
        };
        let waypoint_drag = WaypointDrag::new(START, part, &pointer([0.0; 3]), flat).unwrap();
        waypoint_drag.position(&pointer(to), &grid).unwrap()
    }

    #[test]
    fn an_arrow_changes_and_snaps_its_own_axis_alone() {
        let along_x = |step| dragged(PlaneKind::X, false, [2.3, 0.0, 0.0], step);
        assert!((along_x(None).x - 3.4).abs() < 1e-4);
        assert_eq!(along_x(Some(0.5)), Vector3::new(3.5, START.y, START.z));
        assert_eq!(along_x(Some(0.0)), along_x(None));
    }

    #[test]
    fn the_centre_slides_in_the_plane_that_faces_the_pointer() {
        let moved = dragged(PlaneKind::SMART, false, [2.0, 0.0, 1.0], None) - START;
        assert!((moved - Vector3::new(2.0, 0.0, 1.0)).norm() < 1e-4);
    }

    #[test]
    fn a_flat_waypoint_keeps_its_depth() {
        for part in [PlaneKind::SMART, PlaneKind::Z, PlaneKind::ZX] {
            assert_eq!(dragged(part, true, [2.0, 0.0, -1.0], None).z, START.z);
        }
    }

    #[test]
    fn a_pointer_above_the_horizon_gives_no_position() {
        let waypoint_drag =
            WaypointDrag::new(START, PlaneKind::ZX, &pointer([0.0; 3]), false).unwrap();
        let sky = pointer([0.0, 11.0, 0.0]);
        assert_eq!(waypoint_drag.position(&sky, &Default::default()), None);
    }
}
