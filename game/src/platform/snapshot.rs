//! Turns settings into a [`Plan`], and notices when they change.

use super::{AtEnd, Facing, MovingPlatform, Start, Waypoint};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use motionkit_core::platform::{self as core, Ending, Plan, Stop};

/// A longer chain of borrowed paths is taken for a circle.
const MOST_LENDERS: usize = 32;
/// How many waypoints are compared at a time, so that a long path costs no more than a short one.
const WAYPOINTS_A_LOOK: usize = 8;
const TICKS_BETWEEN_LOOKS: u8 = 32;

/// The platform whose waypoints are followed.
pub(crate) struct PathSource<'a> {
    pub node: Handle<Node>,
    pub script: &'a MovingPlatform,
}

impl<'a> PathSource<'a> {
    /// `None` if the path is borrowed from something that has none to lend.
    pub fn find(script: &'a MovingPlatform, graph: &'a Graph, node: Handle<Node>) -> Option<Self> {
        let mut source = Self { node, script };
        for _ in 0..MOST_LENDERS {
            let lender = *source.script.path.borrow_from;
            if lender.is_none() {
                return Some(source);
            }
            source = Self {
                node: lender,
                script: MovingPlatform::of(graph, lender).filter(|_| lender != node)?,
            };
        }
        None
    }

    pub fn or_own(script: &'a MovingPlatform, graph: &'a Graph, node: Handle<Node>) -> Self {
        Self::find(script, graph, node).unwrap_or(Self { node, script })
    }
}

/// A copy of the settings that a route is built from.
#[derive(Debug, Default)]
pub(crate) struct SettingsSnapshot {
    /// As bits, so that a NaN equals itself.
    numbers: [u32; 12],
    looped: bool,
    smooth: bool,
    waypoints: Vec<Waypoint>,
    /// Where the waypoints were stored: assigning a new list leaves no other trace.
    address: usize,
    next: usize,
    ticks: u8,
}

impl SettingsSnapshot {
    pub fn new(script: &MovingPlatform, source: &MovingPlatform) -> Self {
        Self {
            numbers: numbers(script),
            looped: *source.looped,
            smooth: *source.path.smooth,
            waypoints: source.waypoints.to_vec(),
            address: source.waypoints.as_ptr() as usize,
            next: 0,
            ticks: 0,
        }
    }

    /// Catches up with the settings, and returns whether they had changed. With no `source`, it
    /// keeps the path that it has.
    pub fn refresh(&mut self, script: &MovingPlatform, source: Option<&MovingPlatform>) -> bool {
        // Reads and clears the flag that any edit sets.
        let edited = script.waypoints.try_sync_model(drop);
        let borrowed = script.path.borrow_from.is_some();
        if let Some(source) = source.filter(|source| !self.has_path_of(source, edited, borrowed)) {
            *self = Self::new(script, source);
            return true;
        }
        let numbers = numbers(script);
        std::mem::replace(&mut self.numbers, numbers) != numbers
    }

    fn has_path_of(&mut self, source: &MovingPlatform, edited: bool, borrowed: bool) -> bool {
        let list = source.waypoints.as_slice();
        let shape = (*source.looped, *source.path.smooth, list.len());
        let address = list.as_ptr() as usize;
        let replaced = std::mem::replace(&mut self.address, address) != address;
        if shape != (self.looped, self.smooth, self.waypoints.len()) {
            return false;
        }
        // A lender clears its own flag, and a silent edit sets none: they rely on this slow round.
        let start = if self.next < list.len() { self.next } else { 0 };
        self.ticks = self.ticks.wrapping_add(1);
        let mut range = if edited || replaced {
            0..list.len()
        } else if borrowed || self.ticks.is_multiple_of(TICKS_BETWEEN_LOOKS) {
            self.next = list.len().min(start + WAYPOINTS_A_LOOK);
            start..self.next
        } else {
            return true;
        };
        range.all(|index| bits(&self.waypoints[index]) == bits(&list[index]))
    }

    pub fn plan(&self, script: &MovingPlatform, planar: bool) -> Plan {
        let stop = |waypoint: &Waypoint| {
            let mut stop = Stop::from(waypoint.position);
            stop.rotation = waypoint.rotation;
            stop.wait = waypoint.wait;
            stop.speed_factor = waypoint.speed_factor;
            stop
        };
        let mut plan = Plan::default();
        plan.stops = self.waypoints.iter().map(stop).collect();
        plan.looped = self.looped;
        plan.smooth = self.smooth;
        plan.speed = *script.speed;
        plan.ease = *script.timing.ease;
        plan.start_offset = *script.timing.start_offset;
        plan.ending = match *script.timing.at_end {
            AtEnd::KeepGoing => Ending::KeepGoing,
            AtEnd::Stop => Ending::Stop,
            AtEnd::Restart => Ending::Restart,
        };
        plan.facing = match *script.rotation.facing {
            Facing::Fixed => core::TurnRule::Fixed,
            Facing::AlongPath(along) => core::TurnRule::Path {
                upright: along.upright,
                corner: along.corner,
            },
            Facing::FromWaypoints(turning) => core::TurnRule::Waypoints {
                turn_speed: turning.turn_speed.to_radians(),
            },
        };
        plan.spin = script.rotation.spin.map(f32::to_radians);
        plan.planar = planar;
        plan
    }
}

fn numbers(script: &MovingPlatform) -> [u32; 12] {
    let (facing, turn) = match *script.rotation.facing {
        Facing::Fixed => (0, 0.0),
        Facing::AlongPath(along) => (1 + u8::from(along.upright), along.corner),
        Facing::FromWaypoints(turning) => (3, turning.turn_speed),
    };
    let (start, delay) = match *script.timing.start {
        Start::WhenRidden(ridden) => (1, ridden.return_delay),
        _ => (0, 0.0),
    };
    let (spin, color) = (*script.rotation.spin, *script.path.color);
    let (ending, shown) = (*script.timing.at_end as u8, u8::from(*script.path.show));
    [
        script.speed.to_bits(),
        script.timing.ease.to_bits(),
        script.timing.start_offset.to_bits(),
        delay.to_bits(),
        turn.to_bits(),
        spin.x.to_bits(),
        spin.y.to_bits(),
        spin.z.to_bits(),
        script.path.borrow_from.index(),
        script.path.borrow_from.generation(),
        u32::from_le_bytes([facing, start, ending, shown]),
        u32::from_le_bytes([color.r, color.g, color.b, color.a]),
    ]
}

fn bits(waypoint: &Waypoint) -> [u32; 9] {
    let ([x, y, z], [i, j, k, w]) = (waypoint.position.into(), waypoint.rotation.coords.into());
    [x, y, z, waypoint.wait, waypoint.speed_factor, i, j, k, w].map(f32::to_bits)
}
