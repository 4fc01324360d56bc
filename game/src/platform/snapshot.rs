//! Turns settings into a [`Plan`], and notices when they change.

use super::settings::{AtEnd, Facing, PlatformSettings, Start, Waypoint};
use fyrox::{core::pool::Handle, scene::node::Node};
use motionkit_core::{
    platform::{Ending, Plan, PlanWaypoint, TurnRule},
    Pose,
};

/// How many waypoints are compared at a time, so that a long path costs no more than a short one.
const WAYPOINTS_A_LOOK: usize = 8;
const TICKS_BETWEEN_LOOKS: u8 = 32;

/// The platform whose waypoints are followed.
#[derive(Clone, Copy)]
pub(super) struct PathSource<'a> {
    pub node: Handle<Node>,
    pub settings: PlatformSettings<'a>,
    /// Where it was placed, if it is another platform.
    pub lender_frame: Option<Pose>,
}

/// What has changed since the last look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Nothing,
    Speed,
    /// Something else, and perhaps the speed too.
    Other,
}

/// A copy of the settings that a route is built from.
#[derive(Debug, Default)]
pub(super) struct SettingsSnapshot {
    /// As bits, so that a NaN equals itself.
    numbers: [u32; 12],
    speed: u32,
    looped: bool,
    smooth: bool,
    waypoints: Vec<Waypoint>,
    /// Where the waypoints were stored: assigning a new list leaves no other trace.
    address: usize,
    next: usize,
    ticks: u8,
}

impl SettingsSnapshot {
    pub fn new(settings: &PlatformSettings, source: &PlatformSettings) -> Self {
        Self {
            numbers: numbers(settings),
            speed: settings.speed.to_bits(),
            looped: source.looped,
            smooth: *source.path.smooth,
            waypoints: source.waypoints.to_vec(),
            address: source.waypoints.as_ptr() as usize,
            next: 0,
            ticks: 0,
        }
    }

    /// Catches up with the settings. With no `source`, it keeps the path that it has.
    pub fn refresh(
        &mut self,
        settings: &PlatformSettings,
        source: Option<&PlatformSettings>,
    ) -> Change {
        // Reads and clears the flag that any edit sets.
        let edited = settings.waypoints.try_sync_model(drop);
        let borrowed = settings.path.borrow_from.is_some();
        if let Some(source) = source.filter(|source| !self.has_path_of(source, edited, borrowed)) {
            *self = Self::new(settings, source);
            return Change::Other;
        }
        let (numbers, speed) = (numbers(settings), settings.speed.to_bits());
        let has_other_speed = std::mem::replace(&mut self.speed, speed) != speed;
        let differences = numbers.iter().zip(&self.numbers).map(|(a, b)| a ^ b);
        if differences.fold(0, |all, it| all | it) != 0 {
            self.numbers = numbers;
            Change::Other
        } else if has_other_speed {
            Change::Speed
        } else {
            Change::Nothing
        }
    }

    fn has_path_of(&mut self, source: &PlatformSettings, edited: bool, borrowed: bool) -> bool {
        let list = source.waypoints.as_slice();
        let shape = (source.looped, *source.path.smooth, list.len());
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

    pub fn plan(&self, settings: &PlatformSettings, planar: bool) -> Plan {
        let stop = |waypoint: &Waypoint| {
            let mut stop = PlanWaypoint::from(waypoint.position);
            stop.rotation = waypoint.rotation;
            stop.wait = waypoint.wait;
            stop.speed_factor = waypoint.speed_factor;
            stop
        };
        let mut plan = Plan::default();
        plan.waypoints = self.waypoints.iter().map(stop).collect();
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

fn numbers(settings: &PlatformSettings) -> [u32; 12] {
    let (facing, turn) = match *settings.rotation.facing {
        Facing::Fixed => (0, 0.0),
        Facing::AlongPath(along) => (1 + u8::from(along.upright), along.corner),
        Facing::FromWaypoints(turning) => (3, turning.turn_speed),
    };
    let (start, delay) = match *settings.timing.start {
        Start::WhenRidden(ridden) => (1, ridden.return_delay),
        _ => (0, 0.0),
    };
    let (spin, color) = (*settings.rotation.spin, *settings.path.color);
    let (ending, shown) = (*settings.timing.at_end as u8, u8::from(*settings.path.show));
    [
        settings.riders.hover.to_bits(),
        settings.timing.ease.to_bits(),
        settings.timing.start_offset.to_bits(),
        delay.to_bits(),
        turn.to_bits(),
        spin.x.to_bits(),
        spin.y.to_bits(),
        spin.z.to_bits(),
        settings.path.borrow_from.index(),
        settings.path.borrow_from.generation(),
        u32::from_le_bytes([facing, start, ending, shown]),
        u32::from_le_bytes([color.r, color.g, color.b, color.a]),
    ]
}

fn bits(waypoint: &Waypoint) -> [u32; 9] {
    let ([x, y, z], [i, j, k, w]) = (waypoint.position.into(), waypoint.rotation.coords.into());
    [x, y, z, waypoint.wait, waypoint.speed_factor, i, j, k, w].map(f32::to_bits)
}
