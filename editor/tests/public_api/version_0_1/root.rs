use crate::support::*;
use motionkit::{
    register, CameraMovement, GhostMove, MotionKit, MovingPlatform, Problem, RaceGate, Waypoint,
};

fn motion_kit() {
    implements!(MotionKit: Debug + Default + Plugin + Portable + Reflect + Visit);
}

fn problem() {
    implements!(Problem: Clone + Debug + Display + PartialEq + Portable);
    let _: Handle<Node> = any::<Problem>().node;
    let _: &'static str = any::<Problem>().field;
}

fn other_items() {
    let _: fn(CameraMovement) -> motionkit::camera::CameraMovement = identity;
    let _: fn(GhostMove) -> motionkit::ghost::GhostMove = identity;
    let _: fn(RaceGate) -> motionkit::ghost::RaceGate = identity;
    let _: fn(MovingPlatform) -> motionkit::platform::MovingPlatform = identity;
    let _: fn(Waypoint) -> motionkit::platform::Waypoint = identity;
    let _: fn(&ScriptConstructorContainer) = register;
}
