use crate::support::*;
use motionkit::ghost::{
    Accuracy, Controls, CustomHud, Facing, GateKind, Ghost, GhostCommand, GhostEvent, GhostFile,
    GhostMove, GhostSource, Ghosts, HudMode, Playback, Race, RaceGate, StopReason, Trail,
};

fn gate_kind() {
    implements!(GateKind: Choice + Copy + Eq + PanicSafe);
    implements!(GateKind: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<GateKind>() {
        GateKind::StartFinish => {}
        GateKind::Start => {}
        GateKind::Checkpoint { order } => is::<u32>(order),
        GateKind::Finish => {}
        _ => {}
    }
    field_names!(GateKind: CHECKPOINT_ORDER);
}

fn race_gate() {
    implements!(RaceGate: ComponentProvider + ScriptTrait + Send);
    implements!(RaceGate: Setting + TypeUuidProvider + Unpin);
    let _: InheritableVariable<GateKind> = any::<RaceGate>().kind;
    let _: InheritableVariable<Vector2<f32>> = any::<RaceGate>().size;
    let _: InheritableVariable<Vector3<f32>> = any::<RaceGate>().direction;
    field_names!(RaceGate: KIND, SIZE, DIRECTION);
    let _: fn(&RaceGate, &Graph, Handle<Node>) -> Option<motionkit_core::Pose> = RaceGate::opening;
    let _: fn(&RaceGate, &Graph, Handle<Node>) -> Vec<motionkit::Problem> = RaceGate::problems;
    let _: fn(&RaceGate) -> Vector2<f32> = RaceGate::usable_size;
}

fn ghost_command() {
    implements!(GhostCommand: Clone + Debug + PanicSafe);
    implements!(GhostCommand: PartialEq + Portable + ScriptMessagePayload);
    match any::<GhostCommand>() {
        GhostCommand::Record => {}
        GhostCommand::Stop => {}
        GhostCommand::Play => {}
        GhostCommand::Pause => {}
        GhostCommand::Resume => {}
        GhostCommand::Seek(value) => is::<f64>(value),
        GhostCommand::SetSpeed(value) => is::<f32>(value),
        GhostCommand::Reverse => {}
        GhostCommand::Teleported => {}
        GhostCommand::AbandonLap => {}
        GhostCommand::SetChannel { name, value } => is::<(String, f32)>((name, value)),
        GhostCommand::Mark(value) => is::<String>(value),
        GhostCommand::SetRecording(value) => is::<motionkit_core::ghost::Ghost>(value),
        GhostCommand::SetBest(value) => is::<motionkit_core::ghost::Ghost>(value),
        _ => {}
    }
}

fn ghost_event() {
    implements!(GhostEvent: Clone + Debug + PartialEq + Portable + ScriptMessagePayload);
    match any::<GhostEvent>() {
        GhostEvent::Started { node, .. } => is::<Handle<Node>>(node),
        GhostEvent::Stopped {
            node,
            reason,
            recording,
            ..
        } => is::<(Handle<Node>, StopReason, motionkit_core::ghost::Ghost)>((
            node, reason, recording,
        )),
        GhostEvent::TimeUp { node, .. } => is::<Handle<Node>>(node),
        GhostEvent::LapStarted { node, elapsed, .. } => is::<(Handle<Node>, f64)>((node, elapsed)),
        GhostEvent::Split {
            node,
            index,
            time,
            gap,
            ..
        } => is::<(Handle<Node>, usize, f64, Option<f64>)>((node, index, time, gap)),
        GhostEvent::CheckpointMissed { node, .. } => is::<Handle<Node>>(node),
        GhostEvent::Lap { node, time, .. } => is::<(Handle<Node>, f64)>((node, time)),
        GhostEvent::NewBest {
            node,
            time,
            previous,
            ..
        } => is::<(Handle<Node>, f64, Option<f64>)>((node, time, previous)),
        GhostEvent::PlaybackStarted { node, .. } => is::<Handle<Node>>(node),
        GhostEvent::PlaybackFinished { node, time, .. } => is::<(Handle<Node>, f64)>((node, time)),
        GhostEvent::NothingToPlay { node, .. } => is::<Handle<Node>>(node),
        GhostEvent::Marker {
            node,
            ghost,
            name,
            time,
            ..
        } => is::<(Handle<Node>, Handle<Node>, String, f64)>((node, ghost, name, time)),
        GhostEvent::Channel {
            node,
            ghost,
            name,
            value,
            ..
        } => is::<(Handle<Node>, Handle<Node>, String, f32)>((node, ghost, name, value)),
        _ => {}
    }
}

fn ghost_source() {
    implements!(GhostSource: Clone + Copy + Debug + Eq + PanicSafe + PartialEq + Portable);
    match any::<GhostSource>() {
        GhostSource::Last => {}
        GhostSource::Best => {}
        GhostSource::File(value) => is::<usize>(value),
        _ => {}
    }
}

fn stop_reason() {
    implements!(StopReason: Clone + Copy + Debug + Eq + PanicSafe + PartialEq + Portable);
    match any::<StopReason>() {
        StopReason::Requested => {}
        StopReason::TimeUp => {}
        StopReason::Finished => {}
        StopReason::Abandoned => {}
        StopReason::TargetLost => {}
        _ => {}
    }
}

fn playback() {
    implements!(Playback: Clone + Copy + Debug + PanicSafe + PartialEq + Portable);
    let _: f64 = any::<Playback>().time;
    let _: f64 = any::<Playback>().duration;
    let _: f32 = any::<Playback>().speed;
    let _: bool = any::<Playback>().paused;
    let _: bool = any::<Playback>().finished;
}

fn ghost_move() {
    implements!(GhostMove: ComponentProvider + ScriptTrait + Send);
    implements!(GhostMove: Setting + TypeUuidProvider + Unpin);
    let _: InheritableVariable<f32> = any::<GhostMove>().record_cycle;
    let _: InheritableVariable<f32> = any::<GhostMove>().record_minutes;
    let _: InheritableVariable<Handle<Node>> = any::<GhostMove>().target;
    let _: InheritableVariable<Handle<Node>> = any::<GhostMove>().ghost;
    let _: Accuracy = any::<GhostMove>().accuracy;
    let _: Race = any::<GhostMove>().race;
    let _: Ghosts = any::<GhostMove>().ghosts;
    let _: Trail = any::<GhostMove>().trail;
    let _: Controls = any::<GhostMove>().controls;
    field_names!(GhostMove: RECORD_CYCLE, RECORD_MINUTES, TARGET, GHOST, ACCURACY, RACE, GHOSTS, TRAIL, CONTROLS);
    let _: fn(&GhostMove) -> Option<&motionkit_core::ghost::Ghost> = GhostMove::recording;
    let _: fn(&GhostMove) -> Option<&motionkit_core::ghost::Ghost> = GhostMove::best;
    let _: fn(&GhostMove) -> Option<f64> = GhostMove::recording_time;
    let _: fn(&GhostMove) -> Option<f64> = GhostMove::gap;
    let _: fn(&GhostMove) -> Option<Playback> = GhostMove::playback;
    fn ghost_nodes(value: &GhostMove) -> impl Iterator<Item = (GhostSource, Handle<Node>)> + '_ {
        GhostMove::ghost_nodes(value)
    }
    let _: fn(&GhostMove, &Graph, Handle<Node>) -> Vec<motionkit::Problem> = GhostMove::problems;
}

fn accuracy() {
    implements!(Accuracy: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<f32> = any::<Accuracy>().position;
    let _: InheritableVariable<f32> = any::<Accuracy>().angle;
    let _: InheritableVariable<f32> = any::<Accuracy>().channels;
    let _: InheritableVariable<f32> = any::<Accuracy>().teleport;
    field_names!(Accuracy: POSITION, ANGLE, CHANNELS, TELEPORT);
}

fn controls() {
    implements!(Controls: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<KeyBinding> = any::<Controls>().record_key;
    let _: InheritableVariable<KeyBinding> = any::<Controls>().play_key;
    let _: InheritableVariable<HudMode> = any::<Controls>().hud;
    field_names!(Controls: RECORD_KEY, PLAY_KEY, HUD);
}

fn custom_hud() {
    implements!(CustomHud: PanicSafe + PartialEq + Portable + Setting);
    let _: String = any::<CustomHud>().time_text;
    let _: String = any::<CustomHud>().status_text;
    let _: String = any::<CustomHud>().record_button;
    let _: String = any::<CustomHud>().play_button;
    field_names!(CustomHud: TIME_TEXT, STATUS_TEXT, RECORD_BUTTON, PLAY_BUTTON);
}

fn facing() {
    implements!(Facing: Choice + Copy + Eq + PanicSafe);
    implements!(Facing: PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<Facing>() {
        Facing::Recorded => {}
        Facing::Travel => {}
        _ => {}
    }
}

fn ghost_file() {
    implements!(GhostFile: PanicSafe + PartialEq + Portable + Setting + TypeUuidProvider);
    let _: PathBuf = any::<GhostFile>().path;
    let _: Color = any::<GhostFile>().color;
    field_names!(GhostFile: PATH, COLOR);
    fn new(path: impl Into<PathBuf>) -> GhostFile {
        GhostFile::new(path)
    }
    let _: fn(&GhostFile) -> PathBuf = GhostFile::location;
}

fn ghosts() {
    implements!(Ghosts: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<bool> = any::<Ghosts>().show_best;
    let _: InheritableVariable<Color> = any::<Ghosts>().best_color;
    let _: InheritableVariable<bool> = any::<Ghosts>().show_last;
    let _: InheritableVariable<Color> = any::<Ghosts>().last_color;
    let _: InheritableVariable<Vec<GhostFile>> = any::<Ghosts>().files;
    let _: InheritableVariable<Facing> = any::<Ghosts>().facing;
    let _: InheritableVariable<f32> = any::<Ghosts>().fade_distance;
    field_names!(Ghosts: SHOW_BEST, BEST_COLOR, SHOW_LAST, LAST_COLOR, FILES, FACING, FADE_DISTANCE);
}

fn hud_mode() {
    implements!(HudMode: Choice + PanicSafe + PartialEq + Portable + Setting + TypeUuidProvider);
    match any::<HudMode>() {
        HudMode::BuiltIn => {}
        HudMode::Off => {}
        HudMode::Custom(value) => is::<CustomHud>(value),
        _ => {}
    }
    field_names!(HudMode: CUSTOM_F_0);
}

fn race() {
    implements!(Race: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<bool> = any::<Race>().use_gates;
    let _: InheritableVariable<String> = any::<Race>().track_id;
    let _: InheritableVariable<String> = any::<Race>().player_name;
    let _: InheritableVariable<bool> = any::<Race>().save_best;
    let _: InheritableVariable<String> = any::<Race>().save_folder;
    field_names!(Race: USE_GATES, TRACK_ID, PLAYER_NAME, SAVE_BEST, SAVE_FOLDER);
}

fn trail() {
    implements!(Trail: PartialEq + Send + Setting + Unpin + UnwindSafe);
    let _: InheritableVariable<bool> = any::<Trail>().show;
    let _: InheritableVariable<f32> = any::<Trail>().width;
    let _: InheritableVariable<Color> = any::<Trail>().color;
    let _: InheritableVariable<f32> = any::<Trail>().height;
    field_names!(Trail: SHOW, WIDTH, COLOR, HEIGHT);
}

fn other_items() {
    let _: fn(Ghost) -> motionkit_core::ghost::Ghost = identity;
}
