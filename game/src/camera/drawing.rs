//! What a camera does between ticks: it answers the mouse at once, and stays on whole pixels.
//!
//! The rest of the scene is drawn up to a tick late. So that the mouse is not, the turn that it
//! gave in the last tick is not interpolated, and what it has given since is added to each frame.

use super::{obstacles::ObstacleFilter, script::CameraMovement, state::CameraState};
use crate::{
    engine::cast_ray,
    world::{system, with_system, SceneSystem},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Unit, UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use motionkit_core::{
    blend::{axes_of, position_of},
    camera::{CameraOutput, Lens, RigSettings},
    Pose,
};

#[derive(Debug, Default)]
struct Cameras(Vec<Handle<Node>>);

impl SceneSystem for Cameras {}

/// Call in every tick, for a node that has a [`CameraMovement`].
pub(super) fn enlist(graph: &mut Graph, camera: Handle<Node>) {
    if system::<Cameras>(graph).is_none_or(|known| !known.0.contains(&camera)) {
        with_system(graph, |cameras: &mut Cameras, graph| {
            cameras.0.retain(|&node| graph.is_valid_handle(node));
            cameras.0.push(camera);
        });
    }
}

/// The enabled nodes that have a [`CameraMovement`].
pub(crate) fn running_cameras(
    graph: &Graph,
) -> impl Iterator<Item = (Handle<Node>, &CameraMovement)> {
    let known = system::<Cameras>(graph).into_iter();
    known.flat_map(|known| &known.0).filter_map(|&handle| {
        let node = graph.try_get_node(handle).ok()?;
        let script = node.try_get_script()?;
        node.is_globally_enabled().then_some((handle, script))
    })
}

/// What the frames after a tick need of it.
#[derive(Clone, Debug)]
pub(super) struct LastView {
    /// The point that the camera orbits, in the camera's space.
    pivot: Vector3<f32>,
    lens: Lens,
    settings: RigSettings,
}

impl LastView {
    pub fn new(output: &CameraOutput, settings: &RigSettings) -> Self {
        let pivot = output.pose.inverse_transform_point(&output.focus.into());
        Self {
            pivot: pivot.coords,
            lens: Lens {
                size: output.size,
                ..settings.lens
            },
            settings: settings.clone(),
        }
    }

    /// `view`, taken round the pivot by a yaw and a pitch.
    fn orbited(&self, view: Matrix4<f32>, turn: Vector2<f32>) -> Matrix4<f32> {
        let rotation = rotation_of(&view);
        let pivot = position_of(&view) + rotation * self.pivot;
        let sideways: Unit<Vector3<f32>> = rotation * Vector3::x_axis();
        let orbit = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), turn.x)
            * UnitQuaternion::from_axis_angle(&sideways, turn.y);
        Pose::rotation_wrt_point(orbit, pivot.into()).to_homogeneous() * view
    }

    /// The nearest position to `view`'s that is whole pixels from `snapped`.
    fn on_whole_pixels(&self, view: &Matrix4<f32>, snapped: Vector3<f32>) -> Option<Vector3<f32>> {
        let is_wanted = self.settings.pixel_snap && self.lens.is_orthographic;
        let pixels = Vector2::from(self.lens.pixels.filter(|_| is_wanted)?).cast::<f32>();
        let pixel = 2.0 * self.lens.half_view(0.0).component_div(&pixels);
        let rotation = rotation_of(view);
        let step = rotation.inverse() * (position_of(view) - snapped);
        let whole = step
            .xy()
            .zip_map(&pixel, |step, pixel| (step / pixel).round() * pixel);
        Some(snapped + rotation * whole.push(step.z))
    }
}

impl CameraMovement {
    /// The view of the tick `before` the last, turned as the mouse turned it in the last.
    pub(crate) fn with_last_look(&self, before: Matrix4<f32>, now: &Matrix4<f32>) -> Matrix4<f32> {
        // A view that has not changed had no update, as when the scripts wait for a resource.
        match self.last_view().filter(|_| before != *now) {
            Some((state, last)) if state.input.looked != Vector2::zeros() => {
                last.orbited(before, state.input.looked)
            }
            _ => before,
        }
    }

    /// The view to draw for `node`, given the interpolated one.
    pub(crate) fn finish_view(
        &self,
        graph: &Graph,
        node: &Node,
        mut view: Matrix4<f32>,
    ) -> Matrix4<f32> {
        let Some((state, last)) = self.last_view() else {
            return view;
        };
        let ticked = node.global_position();
        let turn = state.rig.as_ref().map_or(Vector2::zeros(), |rig| {
            rig.allowed_look(state.input.pending_look(), &last.settings)
        });
        if turn != Vector2::zeros() {
            view = last.orbited(view, turn);
        }
        let mut position = position_of(&view);
        let is_looking = turn != Vector2::zeros() || state.input.looked != Vector2::zeros();
        if is_looking && last.settings.avoids_obstacles() {
            let members = state.targets.members();
            let filter = ObstacleFilter::for_rays(&self.obstacles, node.handle(), members);
            position = short_of_walls(graph, &filter, ticked, position, last.settings.radius);
        }
        position = last.on_whole_pixels(&view, ticked).unwrap_or(position);
        view.set_column(3, &position.push(1.0));
        view
    }

    fn last_view(&self) -> Option<(&CameraState, &LastView)> {
        let state = self.state.as_deref()?;
        Some((state, state.last_view.as_ref()?))
    }
}

/// Goes from a place that is clear towards `to`, and stops half of `radius` from a wall.
fn short_of_walls(
    graph: &Graph,
    filter: &ObstacleFilter,
    from: Vector3<f32>,
    to: Vector3<f32>,
    radius: f32,
) -> Vector3<f32> {
    let Some((direction, length)) = Unit::try_new_and_get(to - from, 1e-4) else {
        return to;
    };
    // The ray goes further, to find a wall that the camera nears at a slant.
    let travel = *direction * (length + 2.0 * radius);
    let blocks = |collider: &Collider| filter.blocks(graph, collider);
    cast_ray(graph, from, travel, filter.groups(), blocks).map_or(to, |hit| {
        let margin = 0.5 * radius / hit.normal.dot(&direction).abs().max(0.25);
        from + *direction * (hit.distance - margin).clamp(0.0, length)
    })
}

fn rotation_of(view: &Matrix4<f32>) -> UnitQuaternion<f32> {
    let axes = axes_of(view);
    UnitQuaternion::face_towards(&axes.column(2), &axes.column(1))
}
