//! Which of a script's fields have an effect, given its other fields.

use fyrox::script::Script;
use motionkit::{camera::OrbitMouse, platform::Facing, CameraMovement, GhostMove, MovingPlatform};

/// `path` is like `path.color` or `waypoints[2].wait`.
pub(super) fn applies(script: &Script, path: &str) -> bool {
    let (group, field) = path.split_once('.').unwrap_or(("", path));
    let place = (group.split('[').next().unwrap_or(group), field);
    (script.cast().is_none_or(|it| to_platform(it, place)))
        && script.cast().is_none_or(|it| to_camera(it, place))
        && script.cast().is_none_or(|it| to_ghost(it, place))
}

fn to_platform(script: &MovingPlatform, place: (&str, &str)) -> bool {
    match place {
        ("", "waypoints" | "looped") | ("path", "smooth") => script.path.borrow_from.is_none(),
        ("waypoints", "rotation") => matches!(*script.rotation.facing, Facing::FromWaypoints(_)),
        ("path", "color") => *script.path.show,
        _ => true,
    }
}

fn to_camera(script: &CameraMovement, place: (&str, &str)) -> bool {
    let orbit = &script.orbit;
    match place {
        ("obstacles", "avoid") | ("orbit", "enabled") => true,
        ("obstacles", _) => *script.obstacles.avoid,
        ("orbit", "mouse_speed") => *orbit.enabled && *orbit.mouse != OrbitMouse::Off,
        // An `Orbit` message obeys the limits even while orbiting is off.
        ("orbit", "min_pitch" | "max_pitch" | "min_zoom" | "max_zoom" | "return_after") => true,
        ("orbit", _) => *orbit.enabled,
        _ => true,
    }
}

fn to_ghost(script: &GhostMove, place: (&str, &str)) -> bool {
    match place {
        ("race", "use_gates" | "player_name") | ("trail", "show") | ("parts", "enabled") => true,
        ("race", "medals") => *script.race.use_gates && *script.race.laps > 0,
        ("parts", _) => *script.parts.enabled,
        ("ghosts", "tint_own") => script.ghost.is_some(),
        ("race", "save_folder") => *script.race.use_gates && *script.race.save_best,
        ("race", _) => *script.race.use_gates,
        ("ghosts", "best_color") => *script.ghosts.show_best,
        ("trail", _) => *script.trail.show,
        _ => true,
    }
}
