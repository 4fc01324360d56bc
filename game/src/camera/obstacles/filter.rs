//! Which colliders count.

use crate::{
    camera::{problems::ValidSettings, settings::ObstacleSettings, target::CameraTarget},
    engine::is_within,
};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        graph::Graph,
        node::Node,
    },
};

#[derive(Clone, Copy)]
pub(in crate::camera) struct ObstacleFilter<'a> {
    /// Nothing under the camera blocks it, nor under the nodes of the next three fields.
    pub camera: Handle<Node>,
    /// A target that the camera is blending away from, or that a replay has hidden.
    pub former_target: Handle<Node>,
    /// Each with its body.
    pub targets: &'a [CameraTarget],
    pub ignored: &'a [Handle<Node>],
    pub blocking_groups: BitMask,
    pub thin_size: f32,
    /// The fraction of its velocity that a body covers: less in slow motion, and 0 in a pause.
    pub time_scale: f32,
}

impl<'a> ObstacleFilter<'a> {
    pub fn new(
        settings: &'a ObstacleSettings,
        valid: &ValidSettings,
        camera: Handle<Node>,
        targets: &'a [CameraTarget],
    ) -> Self {
        Self {
            thin_size: valid.thin_size,
            time_scale: valid.rig.time_scale,
            ..Self::for_rays(settings, camera, targets)
        }
    }

    /// For the engine's own rays, to which nothing is thin and nothing moves.
    pub fn for_rays(
        settings: &'a ObstacleSettings,
        camera: Handle<Node>,
        targets: &'a [CameraTarget],
    ) -> Self {
        Self {
            camera,
            former_target: Handle::NONE,
            targets,
            ignored: &settings.ignore,
            blocking_groups: *settings.groups,
            thin_size: 0.0,
            time_scale: 0.0,
        }
    }

    pub fn groups(&self) -> InteractionGroups {
        InteractionGroups::new(BitMask::all(), self.blocking_groups)
    }

    pub fn blocks(&self, graph: &Graph, collider: &Collider) -> bool {
        let groups = collider.collision_groups();
        let targets = self.targets.iter().map(CameraTarget::root);
        let mut exempt = [self.camera, self.former_target]
            .into_iter()
            .chain(self.ignored.iter().copied())
            .chain(targets)
            .filter(|root| root.is_some());
        !collider.is_sensor()
            && collider.is_globally_enabled()
            && groups.memberships & self.blocking_groups != BitMask::none()
            && groups.filter != BitMask::none()
            && !exempt.any(|root| is_within(graph, collider.handle(), root))
    }
}
