//! Whose waypoints a platform follows, and the [`Plan`] that they make with its other settings.

use super::{
    script::MovingPlatform,
    settings::{AtEnd, Facing, PlatformSettings, Waypoint},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::{
    platform::{Ending, Plan, PlanWaypoint, TurnRule},
    Pose,
};

/// A longer chain of borrowed paths is taken for a circle.
const MAX_LENDERS: usize = 32;

/// The platform whose waypoints are followed.
#[derive(Clone, Copy)]
pub(super) struct PathSource<'a> {
    pub node: Handle<Node>,
    pub settings: PlatformSettings<'a>,
    /// Where that platform was placed, if it is a lender.
    pub lender_frame: Option<Pose>,
}

impl<'a> PathSource<'a> {
    /// `None` if the path is borrowed from something that has none to lend.
    pub fn of(
        settings: PlatformSettings<'a>,
        graph: &'a Graph,
        node: Handle<Node>,
    ) -> Option<Self> {
        let mut lender = *settings.path.borrow_from;
        if lender.is_none() {
            return Some(Self {
                node,
                settings,
                lender_frame: None,
            });
        }
        for _ in 0..MAX_LENDERS {
            let found = graph.try_get_node(lender).ok().filter(|_| lender != node)?;
            let script = found.try_get_script::<MovingPlatform>()?;
            if script.path.borrow_from.is_none() {
                return Some(Self {
                    node: lender,
                    settings: script.settings(),
                    lender_frame: Some(script.placed(graph, lender)),
                });
            }
            lender = *script.path.borrow_from;
        }
        None
    }
}

/// The settings that can be borrowed. A platform keeps this copy, to outlive its lender.
#[derive(Debug)]
pub(super) struct PathShape {
    waypoints: Vec<Waypoint>,
    looped: bool,
    smooth: bool,
}

impl PathShape {
    pub fn of(source: &PlatformSettings) -> Self {
        Self {
            waypoints: source.waypoints.clone(),
            looped: source.looped,
            smooth: *source.path.smooth,
        }
    }

    pub fn plan(&self, settings: &PlatformSettings, planar: bool) -> Plan {
        let convert = |waypoint: &Waypoint| PlanWaypoint {
            position: waypoint.position,
            rotation: waypoint.rotation,
            wait: waypoint.wait,
            speed_factor: waypoint.speed_factor,
        };
        let mut plan = Plan::default();
        plan.waypoints = self.waypoints.iter().map(convert).collect();
        plan.looped = self.looped;
        plan.smooth = self.smooth;
        plan.speed = settings.speed;
        plan.ease = *settings.timing.ease;
        plan.start_offset = *settings.timing.start_offset;
        plan.ending = match *settings.timing.at_end {
            AtEnd::KeepGoing => Ending::KeepGoing,
            AtEnd::Stop => Ending::Stop,
            AtEnd::Restart => Ending::Restart,
        };
        plan.facing = match *settings.rotation.facing {
            Facing::Fixed => TurnRule::Fixed,
            Facing::AlongPath(along) => TurnRule::Path {
                upright: along.upright,
                corner: along.corner,
            },
            Facing::FromWaypoints(turning) => TurnRule::Waypoints {
                turn_speed: turning.turn_speed.to_radians(),
            },
        };
        plan.spin = settings.rotation.spin.map(f32::to_radians);
        plan.planar = planar;
        plan
    }
}
