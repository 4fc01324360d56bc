//! Chooses a camera's shot: its own, a zone's, or one that a message asked for.

use super::{
    bounds::NodeBounds,
    framing_settings::CameraBounds,
    overwritten::Overwritten,
    settings::{AimMode, CameraSettings},
    zone::{view_from, zone_bounds, zone_check, CameraZone, ZoneList},
};
use crate::{engine::pose_in_world, problem::SettingsCheck, world::with_system};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{Bounds, FixedView, Lens, Rig, Shot, ShotStack, ZoneChoice, ZoneReading},
    Pose,
};

/// How long the move back takes, when the node of a shot that was asked for is deleted.
const LOST_BLEND_SECONDS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct ShotSelector {
    /// The camera's position in its parent's space, for one that only turns.
    pub stand: Overwritten<Vector3<f32>>,
    zones: ZoneChoice,
    measured: NodeBounds,
    /// The node whose shot a message asked for.
    asked: Handle<Node>,
    asked_blend: Option<f32>,
}

/// Names a node for the solver.
pub(super) fn key_of(node: Handle<Node>) -> u64 {
    u64::from(node.generation()) << 32 | u64::from(node.index())
}

fn node_of(key: u64) -> Handle<Node> {
    Handle::new(key as u32, (key >> 32) as u32)
}

impl ShotSelector {
    pub fn ask(&mut self, node: Handle<Node>, blend_seconds: f32) {
        (self.asked, self.asked_blend) = (node, Some(blend_seconds));
    }

    /// The shot that the camera's own settings give. Call it once a tick.
    pub fn own_shot(
        &mut self,
        check: &mut SettingsCheck,
        settings: &CameraSettings,
        target: Handle<Node>,
    ) -> Shot {
        self.measured.begin_tick(target);
        let bounds = match settings.bounds {
            CameraBounds::None => None,
            CameraBounds::Node(it) => self.measured.checked(check, it.node, zone_bounds),
            CameraBounds::Box(it)
                if it.size.min() >= 0.0 && (it.centre + it.size).norm().is_finite() =>
            {
                let half = it.size / 2.0;
                Some(Bounds::around(&[it.centre - half, it.centre + half], 0.0))
            }
            CameraBounds::Box(_) => {
                let advice = "is not a usable box, so it bounds nothing. \
                    Set its centre to numbers, and each part of its size to 0 or more.";
                check.report("bounds", advice);
                None
            }
        };
        let camera = check.graph.try_get_node(check.node).ok();
        let fixed = match camera.filter(|_| *settings.aim.mode == AimMode::TurnOnly) {
            Some(camera) => {
                let stand = self.stand.own(**camera.local_transform().position());
                pose_in_world(check.graph, camera.parent(), &stand.into())
            }
            None => {
                self.stand = Overwritten::default();
                None
            }
        };
        Shot {
            bounds,
            fixed: fixed.map(|pose| FixedView {
                pose,
                size: None,
                turns: true,
            }),
            ..Shot::default()
        }
    }

    /// Tells `rig` this tick's shots, for a target at `focus`.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        rig: &mut Rig,
        mut own: Shot,
        lens: &Lens,
        focus: Vector3<f32>,
    ) {
        if let Some(fixed) = &mut own.fixed {
            fixed.pose.rotation = rig.placed_rotation;
        }
        let is_flat = lens.is_orthographic && (rig.placed_rotation * Vector3::z()).z.abs() > 0.99;
        let in_zone = with_system(graph, |list: &mut ZoneList, graph| {
            list.0.retain(|&node| zone_on(graph, node).is_some());
            let read = |&node: &Handle<Node>| read_zone(graph, node, focus, is_flat);
            self.zones.choose(list.0.iter().filter_map(read))
        });
        let (mut key, seconds) = in_zone.unwrap_or((ShotStack::OWN, 0.0));
        if graph.is_valid_handle(self.asked) {
            key = key_of(self.asked);
        } else if std::mem::take(&mut self.asked).is_some() {
            self.asked_blend = Some(LOST_BLEND_SECONDS);
        }
        let seconds = self.asked_blend.take().unwrap_or(seconds);
        let depth = rig.placed_depth();
        let rotation = rig.placed_rotation;
        rig.shots.show(key, seconds, |key| {
            if key == ShotStack::OWN {
                return Some(own);
            }
            let node = node_of(key);
            let mut shot = match zone_on(graph, node) {
                Some(zone) => {
                    zone.shot(&mut zone_check(graph, node), &own, lens, &mut self.measured)
                }
                None => Shot {
                    fixed: Some(view_from(graph, node, lens)?),
                    ..own
                },
            };
            // A marker in a flat scene lies among the sprites, which a camera there would clip.
            if let Some(fixed) = shot.fixed.as_mut().filter(|_| is_flat) {
                let mut position = fixed.pose.translation.vector;
                position.z = focus.z - (rotation * Vector3::z()).z * depth;
                fixed.pose = Pose::from_parts(position.into(), rotation);
            }
            Some(shot)
        });
    }
}

fn zone_on(graph: &Graph, node: Handle<Node>) -> Option<&CameraZone> {
    graph.try_get_node(node).ok()?.try_get_script()
}

fn read_zone(
    graph: &Graph,
    node: Handle<Node>,
    point: Vector3<f32>,
    is_flat: bool,
) -> Option<ZoneReading> {
    let zone = zone_on(graph, node).filter(|_| graph[node].is_globally_enabled())?;
    let (pose, half) = zone.placed_box(graph, node)?;
    let beyond = pose.inverse_transform_point(&point.into()).coords.abs() - half;
    let axes = if is_flat { 2 } else { 3 };
    Some(ZoneReading {
        key: key_of(node),
        outside: beyond.rows(0, axes).max(),
        priority: *zone.priority,
        volume: half.rows(0, axes).product(),
        blend_seconds: zone.blend_seconds(&mut zone_check(graph, node)),
    })
}
