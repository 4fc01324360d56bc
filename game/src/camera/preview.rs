//! The arc, its tried places and the framing, for the editor.

use super::{
    bounds::{aabb_corners, box_corners},
    home::HomeSources,
    obstacles::{MeshCopies, NearObstacles, ObstacleFilter, Obstacles},
    orders::Orders,
    problems::{new_check, ValidSettings},
    script::CameraMovement,
    shots::ShotSelector,
    targets::Targets,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{ArcPreview, Group, Lens, ShotStack},
    geometry::{yaw_of, yaw_rotation},
    Pose,
};

/// What a camera would find if the game started now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPreview {
    /// The node that it would follow.
    pub target: Handle<Node>,
    /// Its arc, and each place that it would try.
    pub arc: ArcPreview,
    /// The corners of its view at the target, in order round it, on a 16:9 screen.
    pub view: [Vector3<f32>; 4],
    /// The corners of its dead zone. Bits 0, 1 and 2 of an index choose the side along X, Y and Z.
    pub dead_zone: Option<[Vector3<f32>; 8]>,
    /// The corners of its own bounds, in the same order.
    pub bounds: Option<[Vector3<f32>; 8]>,
}

/// What a preview keeps of the scene's colliders from one frame to the next.
#[derive(Debug, Default)]
pub struct ObstacleCache {
    meshes: MeshCopies,
    near: NearObstacles,
}

impl CameraMovement {
    /// Runs the game's own search for the camera at `node`, from the home that it would take. It
    /// needs no running game, but sees terrain and polyhedra only once physics has been stepped,
    /// as the editor does. `None` if there is no usable target.
    #[doc(hidden)]
    pub fn preview(&self, graph: &Graph, node: Handle<Node>) -> Option<CameraPreview> {
        self.preview_with(graph, node, &mut ObstacleCache::default())
    }

    /// For `motionkit-editor`, which previews on every frame and cannot copy meshes each time.
    #[doc(hidden)]
    pub fn preview_with(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        cache: &mut ObstacleCache,
    ) -> Option<CameraPreview> {
        let check = &mut new_check(graph, node);
        let settings = self.settings();
        let valid = ValidSettings::new(check, &settings);
        let mut targets = Targets::default();
        targets.read(check, &settings, &mut Orders::default())?;
        let target = targets.centred(&mut Group::default(), 0.0)?;
        let focus = target.pose.focus(&valid.rig);
        let mut rig = HomeSources::saved(self.home).rig(check, &target, &valid.rig);

        let filter = ObstacleFilter::new(settings.obstacles, &valid, node, targets.members());
        let ObstacleCache { meshes, near } = cache;
        meshes.begin_tick(graph);
        let mut obstacles = Obstacles::new(graph, filter, meshes, near, focus, Vector3::zeros());
        obstacles.include_unstepped(rig.home_distance());
        let arc = rig.preview_arc(&valid.rig, &mut obstacles);

        let mut shot = ShotSelector::default().own_shot(check, &settings, target.root());
        if let Some(fixed) = &mut shot.fixed {
            fixed.pose.rotation = rig.placed_rotation();
        }
        rig.shots_mut().show(ShotStack::OWN, 0.0, |_| Some(shot));
        targets.centred(rig.group_mut(), 0.0);
        let output = rig.update(&target.pose, &valid.rig, &mut obstacles, 0.0);

        let lens = Lens {
            size: output.size,
            ..valid.rig.lens
        };
        let depth = output.pose.inverse_transform_point(&focus.into()).z;
        let facing = yaw_rotation(yaw_of(&output.pose.rotation));
        let dead_zone_pose = Pose::from_parts(focus.into(), facing);
        let dead_zone_half = Some(valid.rig.dead_zone / 2.0).filter(|half| half.max() > 0.0);
        Some(CameraPreview {
            target: target.node,
            arc,
            view: lens.corners(&output.pose, depth),
            dead_zone: dead_zone_half.map(|half| box_corners(&dead_zone_pose, half)),
            bounds: shot.bounds.as_ref().map(aabb_corners),
        })
    }
}
