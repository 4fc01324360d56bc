use crate::support::*;
use motionkit::platform::{
    AlongPath, AtEnd, Facing, FromWaypoints, MovingPlatform, OnCrush, OnLeave, PathSettings,
    PlatformCommand, PlatformEvent, RiderSettings, RotationSettings, Route, Start, TimingSettings,
    Waypoint, WhenRidden,
};

fn platform_command() {
    implements!(PlatformCommand: Clone + Copy + Debug);
    implements!(PlatformCommand: PanicSafe + PartialEq + Portable + ScriptMessagePayload);
    match any::<PlatformCommand>() {
        PlatformCommand::Start => {}
        PlatformCommand::Pause => {}
        PlatformCommand::Reverse => {}
        PlatformCommand::SetSpeed(value) => is::<f32>(value),
        PlatformCommand::GoTo(value) => is::<usize>(value),
        PlatformCommand::Restart => {}
        PlatformCommand::Seek(value) => is::<f64>(value),
        _ => {}
    }
}

fn platform_event() {
    implements!(PlatformEvent: Clone + Copy + Debug + PartialEq + Portable + ScriptMessagePayload);
    match any::<PlatformEvent>() {
        PlatformEvent::WaypointReached {
            platform, waypoint, ..
        } => is::<(Handle<Node>, usize)>((platform, waypoint)),
        PlatformEvent::Finished { platform, .. } => is::<Handle<Node>>(platform),
        PlatformEvent::RiderOn {
            platform, rider, ..
        } => is::<(Handle<Node>, Handle<Node>)>((platform, rider)),
        PlatformEvent::RiderOff {
            platform, rider, ..
        } => is::<(Handle<Node>, Handle<Node>)>((platform, rider)),
        PlatformEvent::Blocked { platform, body, .. } => {
            is::<(Handle<Node>, Handle<Node>)>((platform, body))
        }
        _ => {}
    }
}

fn route() {
    implements!(Route: Clone + Debug + PanicSafe + Portable);
    let _: fn(&Route, f64) -> motionkit_core::Pose = Route::pose_at;
    let _: fn(&Route) -> f32 = Route::length;
    let _: fn(&Route) -> f64 = Route::period;
    fn waypoints(value: &Route) -> impl ExactSizeIterator<Item = Vector3<f32>> + '_ {
        Route::waypoints(value)
    }
    fn waits(value: &Route) -> impl ExactSizeIterator<Item = f32> + '_ {
        Route::waits(value)
    }
    let _: fn(&Route) -> usize = Route::segment_count;
    let _: fn(&Route, usize, f32) -> Vector3<f32> = Route::point_on_segment;
    fn outline(value: &Route) -> impl Iterator<Item = Vector3<f32>> + '_ {
        Route::outline(value)
    }
    let _: fn(&Route, Vector3<f32>) -> Vector3<f32> = Route::waypoint_to_world;
    let _: fn(&Route, Vector3<f32>) -> Vector3<f32> = Route::world_to_waypoint;
}

fn moving_platform() {
    implements!(MovingPlatform: ComponentProvider + ScriptTrait + Send);
    implements!(MovingPlatform: Setting + TypeUuidProvider + Unpin);
    let _: InheritableVariable<f32> = any::<MovingPlatform>().speed;
    let _: InheritableVariable<Vec<Waypoint>> = any::<MovingPlatform>().waypoints;
    let _: InheritableVariable<bool> = any::<MovingPlatform>().looped;
    let _: PathSettings = any::<MovingPlatform>().path;
    let _: TimingSettings = any::<MovingPlatform>().timing;
    let _: RotationSettings = any::<MovingPlatform>().rotation;
    let _: RiderSettings = any::<MovingPlatform>().riders;
    field_names!(MovingPlatform: SPEED, WAYPOINTS, LOOPED, PATH, TIMING, ROTATION, RIDERS);
    let _: fn(&MovingPlatform, &Graph, Handle<Node>) -> Route = MovingPlatform::route;
    let _: fn(&MovingPlatform, &Graph, Handle<Node>) -> Handle<Node> = MovingPlatform::path_owner;
    let _: fn(&MovingPlatform) -> f64 = MovingPlatform::time;
    let _: fn(&MovingPlatform, &Graph, Handle<Node>) -> Vec<motionkit::Problem> =
        MovingPlatform::problems;
}

fn along_path() {
    implements!(AlongPath: Copy + PanicSafe + PartialEq + Portable + Setting);
    let _: bool = any::<AlongPath>().upright;
    let _: f32 = any::<AlongPath>().corner;
    field_names!(AlongPath: UPRIGHT, CORNER);
}

fn at_end() {
    implements!(AtEnd: Choice + Copy + PanicSafe);
    implements!(AtEnd: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<AtEnd>() {
        AtEnd::KeepGoing => {}
        AtEnd::Stop => {}
        AtEnd::Restart => {}
        _ => {}
    }
}

fn facing() {
    implements!(Facing: Choice + Copy + PanicSafe);
    implements!(Facing: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<Facing>() {
        Facing::Fixed => {}
        Facing::AlongPath(value) => is::<AlongPath>(value),
        Facing::FromWaypoints(value) => is::<FromWaypoints>(value),
        _ => {}
    }
    field_names!(Facing: ALONG_PATH_F_0, FROM_WAYPOINTS_F_0);
}

fn from_waypoints() {
    implements!(FromWaypoints: Copy + PanicSafe + PartialEq + Portable + Setting);
    let _: f32 = any::<FromWaypoints>().turn_speed;
    field_names!(FromWaypoints: TURN_SPEED);
}

fn on_crush() {
    implements!(OnCrush: Choice + Copy + PanicSafe);
    implements!(OnCrush: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<OnCrush>() {
        OnCrush::PushOn => {}
        OnCrush::Stop => {}
        OnCrush::Reverse => {}
        _ => {}
    }
}

fn on_leave() {
    implements!(OnLeave: Choice + Copy + PanicSafe);
    implements!(OnLeave: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<OnLeave>() {
        OnLeave::KeepAll => {}
        OnLeave::KeepUpward => {}
        OnLeave::KeepNone => {}
        _ => {}
    }
}

fn path_settings() {
    implements!(PathSettings: PartialEq + Send + Setting + Unpin);
    let _: InheritableVariable<bool> = any::<PathSettings>().smooth;
    let _: InheritableVariable<Handle<Node>> = any::<PathSettings>().borrow_from;
    let _: InheritableVariable<bool> = any::<PathSettings>().show;
    let _: InheritableVariable<Color> = any::<PathSettings>().color;
    field_names!(PathSettings: SMOOTH, BORROW_FROM, SHOW, COLOR);
}

fn rider_settings() {
    implements!(RiderSettings: PartialEq + Send + Setting + Unpin);
    let _: InheritableVariable<BitMask> = any::<RiderSettings>().groups;
    let _: InheritableVariable<OnLeave> = any::<RiderSettings>().on_leave;
    let _: InheritableVariable<OnCrush> = any::<RiderSettings>().on_crush;
    let _: InheritableVariable<Vec<Handle<Node>>> = any::<RiderSettings>().attached;
    field_names!(RiderSettings: GROUPS, ON_LEAVE, ON_CRUSH, ATTACHED);
}

fn rotation_settings() {
    implements!(RotationSettings: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<Facing> = any::<RotationSettings>().facing;
    let _: InheritableVariable<Vector3<f32>> = any::<RotationSettings>().spin;
    field_names!(RotationSettings: FACING, SPIN);
}

fn start() {
    implements!(Start: Choice + Copy + PanicSafe);
    implements!(Start: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<Start>() {
        Start::AtOnce => {}
        Start::WhenRidden(value) => is::<WhenRidden>(value),
        Start::OnMessage => {}
        _ => {}
    }
    field_names!(Start: WHEN_RIDDEN_F_0);
}

fn timing_settings() {
    implements!(TimingSettings: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<Start> = any::<TimingSettings>().start;
    let _: InheritableVariable<AtEnd> = any::<TimingSettings>().at_end;
    let _: InheritableVariable<f32> = any::<TimingSettings>().ease;
    let _: InheritableVariable<f32> = any::<TimingSettings>().start_offset;
    field_names!(TimingSettings: START, AT_END, EASE, START_OFFSET);
}

fn waypoint() {
    implements!(Waypoint: Copy + From<Vector3<f32>> + PanicSafe);
    implements!(Waypoint: PartialEq + Portable + Setting + TypeUuidProvider);
    let _: Vector3<f32> = any::<Waypoint>().position;
    let _: f32 = any::<Waypoint>().wait;
    let _: f32 = any::<Waypoint>().speed_factor;
    let _: UnitQuaternion<f32> = any::<Waypoint>().rotation;
    field_names!(Waypoint: POSITION, WAIT, SPEED_FACTOR, ROTATION);
    let _: fn(Waypoint, f32) -> Waypoint = Waypoint::with_wait;
}

fn when_ridden() {
    implements!(WhenRidden: Copy + PanicSafe + PartialEq + Portable + Setting);
    let _: bool = any::<WhenRidden>().return_when_empty;
    let _: f32 = any::<WhenRidden>().return_delay;
    field_names!(WhenRidden: RETURN_WHEN_EMPTY, RETURN_DELAY);
}
