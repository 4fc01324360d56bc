//! The arc, its tried places and the framing, for the editor.

use super::{
    bounds::box_corners,
    home::HomeSources,
    obstacles::{ObstacleCache, ObstacleFilter, Obstacles},
    problems::{new_check, ValidSettings},
    roster::Roster,
    script::CameraMovement,
    shots::ShotSelector,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{yaw_of, Lens, ShotStack, Survey},
    Pose,
};

/// What a camera would find if the game started now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPreview {
    /// The node that it would follow.
    pub target: Handle<Node>,
    /// Its arc, and each place that it would try.
    pub survey: Survey,
    /// The corners of its view at the target, in order round it, on a 16:9 screen.
    pub view: [Vector3<f32>; 4],
    /// The corners of its dead zone, ordered as [`CameraZone::corners`](super::CameraZone::corners).
    pub dead_zone: Option<[Vector3<f32>; 8]>,
    /// The corners of its own bounds, in the same order.
    pub bounds: Option<[Vector3<f32>; 8]>,
}

impl CameraMovement {
    /// Runs the game's own search for the camera at `node`, from the home that it would take. It
    /// needs no running game, but sees terrain and polyhedra only once physics has been stepped,
    /// as the editor does. `None` if there is no usable target.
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
        let (check, settings) = (&mut new_check(graph, node), self.settings());
        let valid = ValidSettings::new(check, &settings);
        let (tuning, mut roster) = (&valid.tuning, Roster::default());
        roster.read(check, &settings)?;
        let target = roster.centred(&mut Default::default(), 0.0)?;
        let mut rig = HomeSources::saved(self.home).rig(check, &target, tuning);
        let filter = ObstacleFilter::new(settings.obstacles, &valid, node, roster.members());
        let focus = target.subject.focus(tuning);
        let mut obstacles = Obstacles::new(graph, filter, cache, focus, None);
        obstacles.include_unstepped(rig.home_distance());
        let survey = rig.survey(tuning, &mut obstacles);

        let mut shot = ShotSelector::default().own_shot(check, &settings, target.root());
        if let Some(fixed) = &mut shot.fixed {
            fixed.pose.rotation = rig.placed_rotation;
        }
        rig.shots.show(ShotStack::OWN, 0.0, |_| Some(shot));
        roster.centred(&mut rig.group, 0.0);
        let view = rig.update(&target.subject, tuning, &mut obstacles, 0.0);
        let (size, depth) = (
            view.size,
            view.pose.inverse_transform_point(&focus.into()).z,
        );
        let facing =
            UnitQuaternion::from_axis_angle(&Vector3::y_axis(), yaw_of(&view.pose.rotation));
        let dead_zone = Some(tuning.dead_zone / 2.0).filter(|half| half.max() > 0.0);
        Some(CameraPreview {
            target: target.node,
            survey,
            view: Lens {
                size,
                ..tuning.lens
            }
            .corners(&view.pose, depth),
            dead_zone: dead_zone
                .map(|half| box_corners(&Pose::from_parts(focus.into(), facing), half)),
            bounds: (shot.bounds).map(|it| box_corners(&it.centre().into(), it.size() / 2.0)),
        })
    }
}
