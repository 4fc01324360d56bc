//! Fades the thin things that hide a camera's target, and the target's own model when it is close.
//!
//! Each tick decides how far each mesh is faded. `surfaces` applies that for the length of a frame.

mod mesh_box;
mod nearby;
mod shaders;
mod surfaces;

pub(crate) use surfaces::FadedSurfaces;

use super::target::CameraTarget;
use crate::engine::is_within;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use mesh_box::MeshBox;
use motionkit_core::{
    camera::{CameraOutput, RigSettings},
    geometry::CollisionWorld,
};
use nearby::NearbyMeshes;

/// The share of a thin thing's pixels that go. Enough stay to show that it is there.
const THIN_FADE: f32 = 0.75;
/// Seconds in which a thin thing fades, or comes back.
const FADE_TIME: f32 = 0.15;
/// Metres. A thin thing that is shorter than this hides nothing.
const SHORTEST_THIN: f32 = 0.5;
/// Metres. A mesh that is larger than this in two directions is a level, or a part of one.
const WIDEST_OBJECT: f32 = 6.0;
/// Metres from the lens at which the target's model starts to fade.
const NEAR_FADE_START: f32 = 0.8;
/// The share of that distance at which it is gone.
const NEAR_FADE_END: f32 = 0.25;
/// Metres from a line of sight within which a thing hides the smallest target, and the largest.
const SIGHT_RADII: [f32; 2] = [0.05, 0.4];
/// The most points at which a line of sight is tested against colliders, within one mesh.
const MOST_SAMPLES: f32 = 16.0;

/// What one tick's fading is decided from.
pub(super) struct FadeView<'a> {
    pub graph: &'a Graph,
    pub camera: Handle<Node>,
    pub output: &'a CameraOutput,
    pub settings: &'a RigSettings,
    pub targets: &'a [CameraTarget],
    /// How far from the focus the designer placed the camera.
    pub placed_distance: f32,
    pub thin_size: f32,
    pub dt: f32,
}

/// A line from the lens to a part of a target, and how near it a thing must be to hide that part.
#[derive(Clone, Copy, Debug)]
struct SightLine {
    from: Vector3<f32>,
    to: Vector3<f32>,
    radius: f32,
}

/// One camera's faded meshes.
#[derive(Clone, Debug, Default)]
pub(super) struct Fades {
    /// Each with the share of its pixels that are not drawn.
    thin: Vec<(Handle<Node>, f32)>,
    own: Vec<(Handle<Node>, f32)>,
    nearby: NearbyMeshes,
    /// These three are kept only for their capacity.
    model: Vec<(Handle<Node>, MeshBox)>,
    lines: Vec<SightLine>,
    hiding: Vec<Handle<Node>>,
}

impl Fades {
    pub fn update(&mut self, view: &FadeView, colliders: &mut dyn CollisionWorld) {
        self.own.clear();
        self.lines.clear();
        for target in view.targets {
            self.model.clear();
            read_model(view, target.root(), &mut self.model);
            self.fade_model(view);
            self.add_sight_lines(view, target);
        }

        let eye = view.output.pose.translation.vector;
        self.nearby.update(view.graph, eye, view.output.focus);
        self.hiding.clear();
        for mesh in self.nearby.meshes(view.graph) {
            let mut lines = self.lines.iter();
            if lines.any(|line| hides(view, mesh, line, colliders)) {
                self.hiding.push(mesh.handle());
            }
        }
        self.ease_thin(view);
    }

    pub fn clear(&mut self) {
        self.thin.clear();
        self.own.clear();
    }

    /// Each faded mesh, with the share of its pixels that are not drawn.
    fn faded(&self) -> impl Iterator<Item = (Handle<Node>, f32)> + '_ {
        self.thin.iter().chain(&self.own).copied()
    }

    fn fade_model(&mut self, view: &FadeView) {
        let eye = view.output.pose.translation.vector;
        let focus = view.output.focus;
        let backwards = view.output.pose.rotation * -Vector3::z();
        let outwards = (eye - focus).try_normalize(1e-3).unwrap_or(backwards);
        let gap_at = |point: Vector3<f32>| {
            let gaps = self.model.iter().map(|(_, it)| it.distance_to(point));
            gaps.fold(f32::INFINITY, f32::min)
        };
        // A camera that was placed close to the model, or in its cockpit, is meant to see it.
        let placed_gap = gap_at(focus + outwards * view.placed_distance);
        let start = NEAR_FADE_START.min(0.6 * placed_gap);
        let gap = gap_at(eye);
        if gap < start && !view.settings.lens.is_orthographic {
            let amount = ((1.0 - gap / start) / (1.0 - NEAR_FADE_END)).min(1.0);
            let meshes = self.model.iter().map(|&(mesh, _)| (mesh, amount));
            self.own.extend(meshes);
        }
    }

    /// Adds lines to the middle of the model, and to its upper and lower parts.
    fn add_sight_lines(&mut self, view: &FadeView, target: &CameraTarget) {
        let boxes = self.model.iter().map(|(_, it)| it.corners());
        let whole = boxes.reduce(|[low, high], [min, max]| [low.inf(&min), high.sup(&max)]);
        let (centre, half) = match whole {
            Some([low, high]) => ((low + high) / 2.0, (high - low) / 2.0),
            None => (target.pose.pose.translation.vector, Vector3::repeat(0.3)),
        };
        let pose = &view.output.pose;
        let forward = pose.rotation * Vector3::z();
        let radius = (0.5 * half.min()).clamp(SIGHT_RADII[0], SIGHT_RADII[1]);
        for height in [-0.4, 0.0, 0.6] {
            let point = centre + Vector3::y() * (height * half.y);
            let mut from = pose.translation.vector;
            if view.settings.lens.is_orthographic {
                from = point - forward * (point - from).dot(&forward);
            }
            // The line ends short, so that a post beside or behind the target stays.
            let to = point - (point - from).cap_magnitude(half.xz().min() + radius);
            self.lines.push(SightLine { from, to, radius });
        }
    }

    fn ease_thin(&mut self, view: &FadeView) {
        for &mesh in &self.hiding {
            if self.thin.iter().all(|&(known, _)| known != mesh) {
                self.thin.push((mesh, 0.0));
            }
        }
        let step = if view.output.is_cut {
            THIN_FADE
        } else {
            THIN_FADE * view.dt / FADE_TIME
        };
        self.thin.retain_mut(|(mesh, amount)| {
            let is_hiding = self.hiding.contains(mesh);
            *amount = (*amount + if is_hiding { step } else { -step }).min(THIN_FADE);
            *amount > 0.0
        });
    }
}

/// Adds the visible meshes at and below `node`, but none that the camera carries.
fn read_model(view: &FadeView, node: Handle<Node>, model: &mut Vec<(Handle<Node>, MeshBox)>) {
    let found = view.graph.try_get_node(node).ok();
    let is_shown = |it: &&Node| it.visibility() && it.is_enabled();
    let Some(found) = found.filter(is_shown).filter(|_| node != view.camera) else {
        return;
    };
    let mesh_box = found.cast().and_then(|mesh| MeshBox::of(view.graph, mesh));
    model.extend(mesh_box.map(|it| (node, it)));
    for &child in found.children() {
        read_model(view, child, model);
    }
}

/// Whether `mesh` is a thin thing on the line, or an object that has a thin collider there.
fn hides(
    view: &FadeView,
    mesh: &Mesh,
    line: &SightLine,
    colliders: &mut dyn CollisionWorld,
) -> bool {
    if !nearby::may_touch(mesh, line) {
        return false;
    }
    let Some(mesh_box) = MeshBox::of(view.graph, mesh) else {
        return false;
    };
    let Some([entry, exit]) = mesh_box.clip(line.from, line.to, line.radius) else {
        return false;
    };
    let targets = view.targets.iter().map(CameraTarget::root);
    let mut owners = targets.chain([view.camera]);
    if owners.any(|owner| is_within(view.graph, mesh.handle(), owner)) {
        return false;
    }
    let [_, width, length] = mesh_box.sorted_size();
    if width < view.thin_size {
        return length >= SHORTEST_THIN;
    }
    // A mesh that surrounds the target is its room, whatever rails the room has.
    let is_room = mesh_box.distance_to(view.output.focus) == 0.0;
    if is_room || width > WIDEST_OBJECT || !view.settings.avoids_obstacles() {
        return false;
    }
    let count = ((exit - entry).norm() / line.radius).ceil();
    let count = count.clamp(1.0, MOST_SAMPLES);
    (0..=count as u32).any(|index| {
        let point = entry.lerp(&exit, index as f32 / count);
        colliders.touches_thin(point, line.radius)
    })
}
