//! The scripts that the two races share.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
};
use motionkit::{
    ghost::HudMode,
    platform::{AtEnd, OnCrush, Start},
    trigger::{Action, Effect, RaceCondition, When},
    GhostMove, MovingPlatform, Trigger, Waypoint,
};

/// One lap after a countdown. `medals` are the seconds for gold, silver and bronze.
pub fn recorder(target: Handle<Node>, track_id: &str, medals: [f32; 3]) -> GhostMove {
    let mut ghost = GhostMove::default();
    *ghost.target = target;
    *ghost.controls.hud = HudMode::Player;
    let race = &mut ghost.race;
    (*race.track_id, *race.save_folder) = (track_id.into(), "motionkit-demo".into());
    (*race.laps, *race.countdown) = (1, 3.0);
    [*race.medals.gold, *race.medals.silver, *race.medals.bronze] = medals;
    ghost
}

pub fn respawn_at_gates() -> Trigger {
    let when = When::Race {
        event: RaceCondition::GatePassed,
        node: Handle::NONE,
    };
    Trigger::new(when, [Action::new(Effect::SetRespawnPoint, Handle::NONE)])
}

/// It restarts with each lap, so that the ghosts still ride it.
pub fn along(waypoints: &[Waypoint]) -> MovingPlatform {
    let mut platform = MovingPlatform::default();
    *platform.speed = 3.0;
    *platform.waypoints = waypoints.to_vec();
    *platform.timing.restart_with_lap = true;
    platform
}

/// It waits for a trigger to send it this far down, to waypoint 1.
pub fn sinking(depth: f32, speed: f32) -> MovingPlatform {
    let mut platform = along(&[0.0, -depth].map(|y| (Vector3::y() * y).into()));
    *platform.speed = speed;
    (*platform.timing.start, *platform.timing.at_end) = (Start::OnMessage, AtEnd::Stop);
    *platform.riders.on_crush = OnCrush::Reverse;
    platform
}

/// Sends a platform to a waypoint when the player enters the box.
pub fn button(platform: Handle<Node>, waypoint: u32, size: Vector3<f32>, delay: f32) -> Trigger {
    let mut trigger = Trigger::new(When::BodyEnters, [go_to(platform, waypoint)]);
    (*trigger.size, *trigger.delay) = (size, delay);
    trigger
}

/// Holds a door at waypoint 1 while the player is in the box.
pub fn plate(door: Handle<Node>, size: Vector3<f32>) -> Trigger {
    let on_release = vec![go_to(door, 0)];
    let mut trigger = Trigger::new(When::Held { on_release }, [go_to(door, 1)]);
    *trigger.size = size;
    trigger
}

fn go_to(platform: Handle<Node>, waypoint: u32) -> Action {
    Action::new(Effect::PlatformGoTo { waypoint }, platform)
}
