//! The oriented box round a mesh.

use crate::engine::{is_skinned, world_matrix, world_position};
use fyrox::{
    core::algebra::{Matrix3, Vector3},
    scene::{graph::Graph, mesh::Mesh, node::NodeTrait},
};
use motionkit_core::blend::axes_of;

#[derive(Clone, Copy, Debug)]
pub(super) struct MeshBox {
    centre: Vector3<f32>,
    /// Unit vectors in world space.
    axes: Matrix3<f32>,
    half: Vector3<f32>,
}

impl MeshBox {
    /// Where the mesh is about to be drawn. `None` if it is empty.
    pub fn of(graph: &Graph, mesh: &Mesh) -> Option<Self> {
        if is_skinned(mesh) {
            // The engine's AABB takes in the bones, but may be a tick old.
            let bounds = Some(mesh.world_bounding_box()).filter(|it| it.is_valid())?;
            let step = world_position(graph, mesh.handle()) - mesh.global_position();
            return Some(Self {
                centre: bounds.center() + step,
                axes: Matrix3::identity(),
                half: bounds.half_extents(),
            });
        }
        let bounds = Some(mesh.local_bounding_box()).filter(|it| it.is_valid())?;
        let transform = world_matrix(graph, mesh.handle());
        let mut axes = axes_of(&transform);
        let scale = Vector3::from_fn(|axis, _| axes.column_mut(axis).normalize_mut());
        let found = Self {
            centre: (transform * bounds.center().push(1.0)).xyz(),
            axes,
            half: bounds.half_extents().component_mul(&scale),
        };
        (found.centre.sum() + axes.sum())
            .is_finite()
            .then_some(found)
    }

    /// Its three lengths, the shortest first.
    pub fn sorted_size(&self) -> [f32; 3] {
        let mut size: [f32; 3] = (self.half * 2.0).into();
        size.sort_unstable_by(f32::total_cmp);
        size
    }

    /// The lowest and highest corners of its AABB.
    pub fn corners(&self) -> [Vector3<f32>; 2] {
        let reach = self.axes.abs() * self.half;
        [self.centre - reach, self.centre + reach]
    }

    /// Zero for a point inside.
    pub fn distance_to(&self, point: Vector3<f32>) -> f32 {
        let outside = self.local(point).abs() - self.half;
        outside.sup(&Vector3::zeros()).norm()
    }

    /// Where the segment enters and leaves the box, once that is grown by `margin`.
    pub fn clip(
        &self,
        from: Vector3<f32>,
        to: Vector3<f32>,
        margin: f32,
    ) -> Option<[Vector3<f32>; 2]> {
        let start = self.local(from);
        let travel = self.local(to) - start;
        let mut entry: f32 = 0.0;
        let mut exit: f32 = 1.0;
        for axis in 0..3 {
            // Dividing by no travel gives infinities, which compare as they should.
            let reach = self.half[axis] + margin;
            let low = (-reach - start[axis]) / travel[axis];
            let high = (reach - start[axis]) / travel[axis];
            entry = entry.max(low.min(high));
            exit = exit.min(low.max(high));
        }
        (entry <= exit).then(|| [from.lerp(&to, entry), from.lerp(&to, exit)])
    }

    fn local(&self, point: Vector3<f32>) -> Vector3<f32> {
        self.axes.tr_mul(&(point - self.centre))
    }
}
