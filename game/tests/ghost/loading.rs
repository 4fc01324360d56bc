//! Ghost files come through the engine's file access, however slow it is, and go with an export.

use super::{
    rig::*,
    support::{enter_scratch_folder, vec3},
};
use fyrox::{
    asset::io::{ResourceIo, ResourceIoFuture},
    core::{
        futures::{
            channel::oneshot,
            future::{ready, FutureExt, Shared},
        },
        io::FileError,
    },
};
use motionkit::ghost::{GhostCommand::*, GhostFile, GhostSource};
use motionkit_core::ghost::save;
use std::{ffi::OsStr, fs, path::Path, sync::Arc};

const PACKED: &str = "data/only-in-the-pack.ghost";

type Done<'a> = ResourceIoFuture<'a, Result<(), FileError>>;

/// Read-only, like a web server. It holds one ghost, and answers once it is told to.
struct Pack(Shared<oneshot::Receiver<()>>);

impl ResourceIo for Pack {
    fn load_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, Result<Vec<u8>, FileError>> {
        Box::pin(self.0.clone().map(|_| match self.exists_sync(path) {
            true => Ok(ghost_of("", 8, straight).to_bytes()),
            false => Ok(b"<h1>404</h1>".to_vec()),
        }))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        path == PACKED
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn write_file<'a>(&'a self, path: &'a Path, _: Vec<u8>) -> Done<'a> {
        self.delete_file(path)
    }

    fn write_file_sync(&self, path: &Path, _: &[u8]) -> Result<(), FileError> {
        self.delete_file_sync(path)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        self.delete_file_sync(path)
    }

    fn move_file<'a>(&'a self, path: &'a Path, _: &'a Path) -> Done<'a> {
        self.delete_file(path)
    }

    fn copy_file<'a>(&'a self, path: &'a Path, _: &'a Path) -> Done<'a> {
        self.delete_file(path)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Done<'a> {
        Box::pin(ready(self.delete_file_sync(path)))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Err("read-only".into())
    }
}

/// A racer whose file is on its way. It arrives when the sender is dropped.
fn waiting_for(name: &str, path: &str) -> (Rig, oneshot::Sender<()>) {
    let mut rig = Rig::new(name, |_| {});
    let (release, released) = oneshot::channel();
    let pack = Arc::new(Pack(released.shared()));
    rig.engine.resource_manager.state().set_resource_io(pack);
    rig.settings().ghosts.files.push(GhostFile::new(path));
    (rig, release)
}

#[test]
fn a_file_that_arrives_in_mid_lap_joins_it_at_the_lap_time() {
    let (mut rig, release) = waiting_for("Early", PACKED);
    rig.add_sprint();
    rig.go(vec3(0.0, 0.0, 5.0), 10.0);
    assert!(rig.state().recording_time().is_some());
    assert_eq!(rig.sources(), []);
    drop(release);
    rig.run(3.0);
    assert_eq!(rig.sources(), [GhostSource::File(0)]);
    let time = rig.state().playback().unwrap().time;
    assert!((time - rig.state().recording_time().unwrap()).abs() < 0.02);
    assert_near(&rig.ghost_pose(), &straight(time));
}

#[test]
fn play_and_what_follows_it_wait_for_the_file() {
    let (mut rig, release) = waiting_for("Eager", PACKED);
    for command in [Play, Seek(2.0), Pause] {
        rig.command(command);
    }
    assert_eq!(rig.sources(), []);
    drop(release);
    rig.run(5.0);
    assert_near(&rig.ghost_pose(), &straight(2.0));
    assert_eq!(rig.log.warnings("\"Eager\""), [""; 0]);
}

#[test]
fn stop_calls_off_a_play_that_is_waiting() {
    let (mut rig, release) = waiting_for("Fickle", PACKED);
    rig.command(Play);
    rig.command(Stop);
    drop(release);
    rig.run(5.0);
    assert_eq!(rig.sources(), []);
    rig.command(Play);
    assert_eq!(rig.sources(), [GhostSource::File(0)]);
}

#[test]
fn a_file_that_never_comes_holds_play_back_only_for_a_while() {
    let (mut rig, _never) = waiting_for("Stranded", PACKED);
    rig.command(SetRecording(ghost_of("", 60, straight)));
    rig.command(Play);
    assert_eq!(rig.sources(), []);
    rig.step(11.0);
    assert_eq!(rig.sources(), [GhostSource::Last]);
}

#[test]
fn an_error_page_is_reported_as_a_missing_file() {
    let (mut rig, _) = waiting_for("Astray", "data/gone.ghost");
    rig.run(5.0);
    let warnings = rig.log.warnings("\"Astray\"");
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains("data/gone.ghost: there is no such file"));
}

#[test]
fn the_check_flags_each_file_that_an_export_would_leave_behind() {
    enter_scratch_folder();
    let here = std::env::current_dir().unwrap();
    for path in ["data/kept.ghost", "left.ghost", "other/data/kept.ghost"] {
        fs::create_dir_all(here.join(path).parent().unwrap()).unwrap();
        save(Path::new(path), &ghost_of("", 1, straight)).unwrap();
    }
    let absolute = |path| here.join(path).display().to_string();
    for (path, is_flagged) in [
        ("data/kept.ghost".into(), false),
        ("./data/kept.ghost".into(), false),
        (r"data\kept.ghost".into(), false),
        (absolute("data/kept.ghost"), false),
        ("left.ghost".into(), true),
        ("data/../left.ghost".into(), true),
        ("other/data/kept.ghost".into(), true),
        (absolute("left.ghost"), true),
    ] {
        let mut rig = Rig::new("Packer", |it| it.ghosts.files.push(GhostFile::new(&path)));
        let problems = rig.state().problems(rig.graph(), rig.racer);
        let flags = problems.iter().map(|it| it.to_string().contains("export"));
        assert!(flags.eq(is_flagged.then_some(true)), "{path}: {problems:?}");
        rig.command(Play);
        assert_eq!(rig.sources().len(), 1, "{path}");
    }
}
