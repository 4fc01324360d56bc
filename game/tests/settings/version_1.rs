//! What `frozen/version_1.rgs` holds: every field away from its default, and every variant. This
//! is also code written against version 1, so it must compile unchanged for ever.

use crate::support::vec3;
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector2},
        color::Color,
        pool::Handle,
    },
    gui::{key::KeyBinding, message::KeyCode},
    scene::collider::BitMask,
    script::Script,
};
use motionkit::{
    camera::{HeadingFrame, OffsetFrame, OrbitMouse, TravelFrame},
    ghost::{self, CustomHud, GateKind, GhostFile, HudMode},
    platform::{AlongPath, AtEnd, Facing, FromWaypoints, OnCrush, OnLeave, Start, WhenRidden},
    CameraMovement, GhostMove, MovingPlatform, RaceGate, Waypoint,
};

pub fn scripts() -> Vec<Script> {
    let mut scripts = Vec::new();
    scripts.extend(platforms().map(Script::new));
    scripts.extend(cameras().map(Script::new));
    scripts.extend(ghosts().map(Script::new));
    scripts.extend(gates().map(Script::new));
    scripts
}

fn platforms() -> [MovingPlatform; 3] {
    let mut waypoint = Waypoint::from(vec3(1.0, 2.0, 3.0)).with_wait(0.75);
    waypoint.speed_factor = 1.5;
    waypoint.rotation = UnitQuaternion::new_unchecked(Quaternion::new(0.5, 0.5, -0.5, 0.5));
    let mut ridden = WhenRidden::default();
    (ridden.return_when_empty, ridden.return_delay) = (false, 3.5);
    let mut along = AlongPath::default();
    (along.upright, along.corner) = (false, 2.5);
    let mut turned = FromWaypoints::default();
    turned.turn_speed = 45.0;

    // The defaults of its day.
    let mut c = MovingPlatform::default();
    *c.riders.on_crush = OnCrush::PushOn;
    *c.timing.restart_with_lap = false;
    let mut a = c.clone();
    let mut b = c.clone();
    *a.speed = 3.25;
    *a.waypoints = vec![
        waypoint,
        vec3(-4.0, 0.5, 6.0).into(),
        vec3(7.0, 8.0, 9.0).into(),
    ];
    *a.looped = true;
    *a.path.smooth = true;
    *a.path.borrow_from = Handle::new(2, 1);
    *a.path.show = true;
    *a.path.color = Color::from_rgba(1, 2, 3, 4);
    *a.timing.start = Start::WhenRidden(ridden);
    *a.timing.at_end = AtEnd::Stop;
    *a.timing.ease = 0.5;
    *a.timing.start_offset = 0.25;
    *a.rotation.facing = Facing::AlongPath(along);
    *a.rotation.spin = vec3(10.0, 20.0, 30.0);
    *a.riders.groups = BitMask(0b101);
    *a.riders.on_leave = OnLeave::KeepUpward;
    *a.riders.on_crush = OnCrush::Stop;
    *a.riders.attached = vec![Handle::new(3, 1)];
    *b.timing.start = Start::OnMessage;
    *b.timing.at_end = AtEnd::Restart;
    *b.rotation.facing = Facing::FromWaypoints(turned);
    *b.riders.on_leave = OnLeave::KeepNone;
    *b.riders.on_crush = OnCrush::Reverse;
    [a, b, c]
}

fn cameras() -> [CameraMovement; 5] {
    let mut heading = HeadingFrame::default();
    heading.turn_rate = 7.5;
    let mut travel = TravelFrame::default();
    (travel.turn_rate, travel.min_speed) = (8.5, 2.25);

    // The default of its day.
    let mut old = CameraMovement::default();
    *old.obstacles.max_swing = 0.0;
    let [mut a, mut b, mut c, mut d, e]: [_; 5] = std::array::from_fn(|_| old.clone());
    *a.target = Handle::new(1, 1);
    *a.smooth = 2.75;
    *a.target_tag = "Hero".into();
    *a.follow.frame = OffsetFrame::Heading(heading);
    *a.follow.max_lag = 6.5;
    *a.follow.cut_distance = 12.5;
    *a.aim.look_offset = vec3(0.25, 1.5, -0.5);
    *a.aim.look_ahead = 0.375;
    *a.aim.rate = 9.5;
    *a.obstacles.avoid = false;
    *a.obstacles.radius = 0.625;
    *a.obstacles.places = 9;
    *a.obstacles.anticipation = 0.875;
    *a.obstacles.hold = 1.375;
    *a.obstacles.return_rate = 3.125;
    *a.obstacles.max_swing = 40.0;
    *a.obstacles.thin_size = 0.125;
    *a.obstacles.groups = BitMask(0b110);
    *a.obstacles.ignore = vec![Handle::new(2, 1), Handle::new(3, 1)];
    *a.orbit.enabled = true;
    *a.orbit.mouse = OrbitMouse::Off;
    *a.orbit.mouse_speed = 0.75;
    *a.orbit.invert_y = true;
    *a.orbit.key_speed = 77.0;
    *a.orbit.min_pitch = -33.0;
    *a.orbit.max_pitch = 66.0;
    *a.orbit.min_zoom = 0.375;
    *a.orbit.max_zoom = 4.5;
    *a.orbit.return_after = 5.5;
    *a.orbit.left_key = KeyBinding::Some(KeyCode::Digit1);
    *a.orbit.right_key = KeyBinding::Some(KeyCode::Digit2);
    *a.orbit.up_key = KeyBinding::Some(KeyCode::Digit3);
    *a.orbit.down_key = KeyBinding::Some(KeyCode::Digit4);
    *a.orbit.zoom_in_key = KeyBinding::Some(KeyCode::Digit5);
    *a.orbit.zoom_out_key = KeyBinding::Some(KeyCode::Digit6);
    *a.debug = true;
    *b.follow.frame = OffsetFrame::Travel(travel);
    *b.orbit.mouse = OrbitMouse::LeftButton;
    *c.orbit.mouse = OrbitMouse::MiddleButton;
    *d.orbit.mouse = OrbitMouse::Always;
    [a, b, c, d, e]
}

fn ghosts() -> [GhostMove; 3] {
    let mut file = GhostFile::new("data/friend.ghost");
    file.color = Color::from_rgba(5, 6, 7, 8);
    let mut widgets = CustomHud::default();
    widgets.time_text = "Clock".into();
    widgets.status_text = "Status".into();
    widgets.record_button = "Tape".into();
    widgets.play_button = "Watch".into();

    let [mut a, mut b, c]: [GhostMove; 3] = Default::default();
    *a.record_cycle = 0.25;
    *a.record_minutes = 7.5;
    *a.target = Handle::new(1, 1);
    *a.ghost = Handle::new(2, 1);
    *a.accuracy.position = 0.125;
    *a.accuracy.angle = 2.5;
    *a.accuracy.channels = 0.375;
    *a.accuracy.teleport = 4.5;
    *a.race.use_gates = false;
    *a.race.track_id = "Île \"nord\"".into();
    *a.race.player_name = "Player two".into();
    *a.race.save_best = false;
    *a.race.save_folder = "my-game".into();
    *a.ghosts.show_best = false;
    *a.ghosts.best_color = Color::from_rgba(9, 10, 11, 12);
    *a.ghosts.show_last = true;
    *a.ghosts.last_color = Color::from_rgba(13, 14, 15, 16);
    *a.ghosts.files = vec![file];
    *a.ghosts.facing = ghost::Facing::Travel;
    *a.ghosts.fade_distance = 6.5;
    *a.trail.show = false;
    *a.trail.width = 0.625;
    *a.trail.color = Color::from_rgba(17, 18, 19, 20);
    *a.trail.height = -0.25;
    *a.controls.record_key = KeyBinding::Some(KeyCode::F5);
    *a.controls.play_key = KeyBinding::NotSet;
    *a.controls.hud = HudMode::Custom(widgets);
    *b.controls.hud = HudMode::Off;
    [a, b, c]
}

fn gates() -> [RaceGate; 4] {
    let [mut a, mut b, mut c, d]: [RaceGate; 4] = Default::default();
    *a.kind = GateKind::Checkpoint { order: 7 };
    *a.size = Vector2::new(3.5, 4.5);
    *a.direction = vec3(1.0, 0.0, 0.0);
    *b.kind = GateKind::Start;
    *c.kind = GateKind::Finish;
    [a, b, c, d]
}
