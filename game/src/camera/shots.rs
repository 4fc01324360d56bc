//! Chooses a camera's shot: its own, a zone's, or one that a message asked for.

use super::{
    bounds::NodeBounds,
    framing_settings::{BoundsBox, CameraBounds},
    orders::NodeOrder,
    overwritten::Overwritten,
    settings::{AimMode, CameraSettings},
    zone::{view_from, zone_bounds, zone_check, zone_on, ZoneList},
    zone_settings::ZoneBounds,
};
use crate::{engine::pose_in_world, problem::SettingsCheck, world::with_system};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    camera::{
        FixedView, Lens, Rig, RigSettings, Shot, ShotStack, Tracking, ZoneChoice, ZoneReading,
    },
    geometry::{aabb_around, Aabb},
    Pose,
};

/// How long the move to another target or shot takes, where no command or zone says.
pub(super) const DEFAULT_BLEND_SECONDS: f32 = 1.0;

#[derive(Clone, Debug, Default)]
pub(super) struct ShotSelector {
    /// The camera's position in its parent's space, for a camera that only turns.
    pub stand: Overwritten<Vector3<f32>>,
    zones: ZoneChoice,
    /// The zones whose shots were last used because the target was inside, and not by order.
    entered: Vec<Handle<Node>>,
    measured: NodeBounds,
}

/// Names a node for the rig.
pub(super) fn key_of(node: Handle<Node>) -> u64 {
    u64::from(node.generation()) << 32 | u64::from(node.index())
}

fn node_of(key: u64) -> Handle<Node> {
    Handle::new(key as u32, (key >> 32) as u32)
}

impl ShotSelector {
    /// Forgets which zones the target is in, and in which order it entered them.
    pub fn forget_zones(&mut self) {
        self.zones = ZoneChoice::default();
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
            CameraBounds::Node(given) => self.measured.checked(check, given.node, zone_bounds),
            CameraBounds::Box(given) => checked_box(check, given),
        };
        Shot {
            bounds,
            fixed: self.standing_view(check, settings),
            ..Shot::default()
        }
    }

    /// Tells `rig` this tick's shots, for a target at `centre`.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        rig: &mut Rig,
        order: &mut NodeOrder,
        mut own: Shot,
        settings: &RigSettings,
        centre: Vector3<f32>,
    ) {
        let lens = &settings.lens;
        let rotation = rig.placed_rotation();
        let forward = rotation * Vector3::z();
        if let Some(fixed) = &mut own.fixed {
            fixed.pose.rotation = rotation;
        }
        let is_flat = lens.is_orthographic && forward.z.abs() > 0.99;
        let flat_z = centre.z - forward.z * rig.placed_depth();
        let (key, seconds) = self.choose(graph, order, centre, is_flat);
        rig.shots_mut().show(key, seconds, |key| {
            if key == ShotStack::OWN {
                return Some(own);
            }
            let node = node_of(key);
            let mut shot = self.shot_of(graph, node, &own, lens)?;
            if settings.tracking == Tracking::Slide && self.is_entered_room(graph, node) {
                shot.bounds = shot.bounds.map(|room| stretched_to(room, centre));
            }
            // A marker in a flat scene lies among the sprites, which a camera there would clip.
            if let Some(fixed) = shot.fixed.as_mut().filter(|_| is_flat) {
                let position = fixed.pose.translation.vector.xy().push(flat_z);
                fixed.pose = Pose::from_parts(position.into(), rotation);
            }
            Some(shot)
        });
    }

    /// The key of the shot to use, and the seconds of the blend to it if it is new.
    fn choose(
        &mut self,
        graph: &mut Graph,
        order: &mut NodeOrder,
        centre: Vector3<f32>,
        is_flat: bool,
    ) -> (u64, f32) {
        let in_zone = with_system(graph, |list: &mut ZoneList, graph| {
            list.0.retain(|&node| zone_on(graph, node).is_some());
            let read = |&node: &Handle<Node>| read_zone(graph, node, centre, is_flat);
            self.zones.choose(list.0.iter().filter_map(read))
        });
        let (mut key, zone_blend) = in_zone.unwrap_or((ShotStack::OWN, 0.0));
        if graph.is_valid_handle(order.node) {
            key = key_of(order.node);
        } else if order.node.is_some() {
            *order = NodeOrder::new(Handle::NONE, DEFAULT_BLEND_SECONDS);
        }
        let chosen = node_of(key);
        self.entered
            .retain(|&zone| zone != chosen && graph.is_valid_handle(zone));
        if key != ShotStack::OWN && order.node.is_none() {
            self.entered.push(chosen);
        }
        (key, order.blend.take().unwrap_or(zone_blend))
    }

    /// Whether `node` is a zone that bounds the view by its own box, and that the target has been
    /// in.
    fn is_entered_room(&self, graph: &Graph, node: Handle<Node>) -> bool {
        let is_room = zone_on(graph, node).is_some_and(|zone| *zone.bounds == ZoneBounds::ThisZone);
        is_room && self.entered.contains(&node)
    }

    /// A zone's shot, or any other node's view.
    fn shot_of(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        own: &Shot,
        lens: &Lens,
    ) -> Option<Shot> {
        Some(match zone_on(graph, node) {
            Some(zone) => zone.shot(&mut zone_check(graph, node), own, lens, &mut self.measured),
            None => Shot {
                fixed: Some(view_from(graph, node, lens)?),
                ..*own
            },
        })
    }

    /// The view of a camera that only turns, from where the designer or the game put it.
    fn standing_view(
        &mut self,
        check: &SettingsCheck,
        settings: &CameraSettings,
    ) -> Option<FixedView> {
        if *settings.aim.mode != AimMode::TurnOnly {
            self.stand = Overwritten::default();
            return None;
        }
        let camera = check.graph.try_get_node(check.node).ok()?;
        let stand = self.stand.own(**camera.local_transform().position());
        Some(FixedView {
            pose: pose_in_world(check.graph, camera.parent(), &stand.into())?,
            size: None,
            turns: true,
        })
    }
}

/// A room's bounds outlast the target's stay by the length of a blend. Meanwhile they stretch after
/// the target, which would otherwise be off the screen.
fn stretched_to(mut room: Aabb, target: Vector3<f32>) -> Aabb {
    /// Metres beyond the target. The margin grows from zero at the room's edge, so nothing jumps.
    const MARGIN: f32 = 1.0;
    let nearest = target.sup(&room.mins.into()).inf(&room.maxs.into());
    let margin = (target - nearest).cap_magnitude(MARGIN);
    room.take_point((target + margin).into());
    room
}

fn checked_box(check: &mut SettingsCheck, given: &BoundsBox) -> Option<Aabb> {
    if given.size.min() >= 0.0 && (given.centre + given.size).norm().is_finite() {
        let half = given.size / 2.0;
        return Some(aabb_around(&[given.centre - half, given.centre + half]));
    }
    let advice = "is not a usable box, so it bounds nothing. \
        Set its centre to numbers, and each part of its size to 0 or more.";
    check.report("bounds", advice);
    None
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
