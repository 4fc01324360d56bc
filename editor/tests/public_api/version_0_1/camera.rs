use crate::support::*;
use motionkit::camera::{
    AimSettings, CameraCommand, CameraEvent, CameraMovement, CameraPreview, FollowSettings,
    HeadingFrame, ObstacleSettings, OffsetFrame, OrbitMouse, OrbitSettings, Survey, TravelFrame,
    TriedPlace,
};

fn camera_command() {
    implements!(CameraCommand: Clone + Debug + PartialEq + Portable + ScriptMessagePayload);
    match any::<CameraCommand>() {
        CameraCommand::Follow {
            target,
            blend_seconds,
        } => is::<(Handle<Node>, f32)>((target, blend_seconds)),
        CameraCommand::Cut => {}
        CameraCommand::Shake { degrees, seconds } => is::<(f32, f32)>((degrees, seconds)),
        CameraCommand::Orbit {
            yaw_degrees,
            pitch_degrees,
            zoom,
        } => is::<(f32, f32, f32)>((yaw_degrees, pitch_degrees, zoom)),
        _ => {}
    }
}

fn camera_event() {
    implements!(CameraEvent: Clone + Debug + PartialEq + Portable + ScriptMessagePayload);
    match any::<CameraEvent>() {
        CameraEvent::TargetHidden { camera, target, .. } => {
            is::<(Handle<Node>, Handle<Node>)>((camera, target))
        }
        CameraEvent::TargetSeen { camera, target, .. } => {
            is::<(Handle<Node>, Handle<Node>)>((camera, target))
        }
        _ => {}
    }
}

fn survey() {
    implements!(Survey: Clone + Debug + PanicSafe + PartialEq + Portable);
    let _: Vector3<f32> = any::<Survey>().focus;
    let _: Vec<Vector3<f32>> = any::<Survey>().arc;
    let _: Vec<TriedPlace> = any::<Survey>().places;
    let _: Vector3<f32> = any::<Survey>().chosen;
}

fn tried_place() {
    implements!(TriedPlace: Clone + Copy + Debug + PanicSafe + PartialEq + Portable);
    let _: Vector3<f32> = any::<TriedPlace>().position;
    let _: bool = any::<TriedPlace>().sees_target;
}

fn camera_preview() {
    implements!(CameraPreview: Clone + Debug + PartialEq + Portable);
    let _: Handle<Node> = any::<CameraPreview>().target;
    let _: Survey = any::<CameraPreview>().survey;
}

fn camera_movement() {
    implements!(CameraMovement: ComponentProvider + ScriptTrait + Send);
    implements!(CameraMovement: Setting + TypeUuidProvider + Unpin);
    let _: InheritableVariable<Handle<Node>> = any::<CameraMovement>().target;
    let _: InheritableVariable<f32> = any::<CameraMovement>().smooth;
    let _: InheritableVariable<String> = any::<CameraMovement>().target_tag;
    let _: FollowSettings = any::<CameraMovement>().follow;
    let _: AimSettings = any::<CameraMovement>().aim;
    let _: ObstacleSettings = any::<CameraMovement>().obstacles;
    let _: OrbitSettings = any::<CameraMovement>().orbit;
    let _: InheritableVariable<bool> = any::<CameraMovement>().debug;
    let _: fn(&CameraMovement, &Graph, Handle<Node>) -> Option<CameraPreview> =
        CameraMovement::preview;
    field_names!(CameraMovement: TARGET, SMOOTH, TARGET_TAG, FOLLOW, AIM, OBSTACLES, ORBIT, DEBUG);
    let _: fn(&CameraMovement, &Graph, Handle<Node>) -> Vec<motionkit::Problem> =
        CameraMovement::problems;
    let _: fn(&CameraMovement) -> u32 = CameraMovement::casts;
}

fn aim_settings() {
    implements!(AimSettings: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<Vector3<f32>> = any::<AimSettings>().look_offset;
    let _: InheritableVariable<f32> = any::<AimSettings>().look_ahead;
    let _: InheritableVariable<f32> = any::<AimSettings>().rate;
    field_names!(AimSettings: LOOK_OFFSET, LOOK_AHEAD, RATE);
}

fn follow_settings() {
    implements!(FollowSettings: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<OffsetFrame> = any::<FollowSettings>().frame;
    let _: InheritableVariable<f32> = any::<FollowSettings>().max_lag;
    let _: InheritableVariable<f32> = any::<FollowSettings>().cut_distance;
    field_names!(FollowSettings: FRAME, MAX_LAG, CUT_DISTANCE);
}

fn heading_frame() {
    implements!(HeadingFrame: PanicSafe + PartialEq + Portable + Setting);
    let _: f32 = any::<HeadingFrame>().turn_rate;
    field_names!(HeadingFrame: TURN_RATE);
}

fn obstacle_settings() {
    implements!(ObstacleSettings: PartialEq + Send + Setting + Unpin);
    let _: InheritableVariable<bool> = any::<ObstacleSettings>().avoid;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().radius;
    let _: InheritableVariable<u32> = any::<ObstacleSettings>().places;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().anticipation;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().hold;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().return_rate;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().max_swing;
    let _: InheritableVariable<f32> = any::<ObstacleSettings>().thin_size;
    let _: InheritableVariable<BitMask> = any::<ObstacleSettings>().groups;
    let _: InheritableVariable<Vec<Handle<Node>>> = any::<ObstacleSettings>().ignore;
    field_names!(ObstacleSettings: AVOID, RADIUS, PLACES, ANTICIPATION, HOLD, RETURN_RATE, MAX_SWING, THIN_SIZE, GROUPS, IGNORE);
}

fn offset_frame() {
    implements!(OffsetFrame: Choice + PanicSafe + PartialEq);
    implements!(OffsetFrame: Portable + Setting + TypeUuidProvider);
    match any::<OffsetFrame>() {
        OffsetFrame::World => {}
        OffsetFrame::Heading(value) => is::<HeadingFrame>(value),
        OffsetFrame::Travel(value) => is::<TravelFrame>(value),
        _ => {}
    }
    field_names!(OffsetFrame: HEADING_F_0, TRAVEL_F_0);
}

fn orbit_mouse() {
    implements!(OrbitMouse: Choice + Copy + PanicSafe);
    implements!(OrbitMouse: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<OrbitMouse>() {
        OrbitMouse::Off => {}
        OrbitMouse::RightButton => {}
        OrbitMouse::LeftButton => {}
        OrbitMouse::MiddleButton => {}
        OrbitMouse::Always => {}
        _ => {}
    }
}

fn orbit_settings() {
    implements!(OrbitSettings: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<bool> = any::<OrbitSettings>().enabled;
    let _: InheritableVariable<OrbitMouse> = any::<OrbitSettings>().mouse;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().mouse_speed;
    let _: InheritableVariable<bool> = any::<OrbitSettings>().invert_y;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().key_speed;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().min_pitch;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().max_pitch;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().min_zoom;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().max_zoom;
    let _: InheritableVariable<f32> = any::<OrbitSettings>().return_after;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().left_key;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().right_key;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().up_key;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().down_key;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().zoom_in_key;
    let _: InheritableVariable<KeyBinding> = any::<OrbitSettings>().zoom_out_key;
    field_names!(OrbitSettings: ENABLED, MOUSE, MOUSE_SPEED, INVERT_Y, KEY_SPEED, MIN_PITCH, MAX_PITCH, MIN_ZOOM, MAX_ZOOM, RETURN_AFTER, LEFT_KEY, RIGHT_KEY, UP_KEY, DOWN_KEY, ZOOM_IN_KEY, ZOOM_OUT_KEY);
}

fn travel_frame() {
    implements!(TravelFrame: PanicSafe + PartialEq + Portable + Setting);
    let _: f32 = any::<TravelFrame>().turn_rate;
    let _: f32 = any::<TravelFrame>().min_speed;
    field_names!(TravelFrame: TURN_RATE, MIN_SPEED);
}
