//! What the executor says when it cannot play.

use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

/// A folder whose `data` holds the demo scene.
fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data/scene.rgs");
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::copy(demo, folder.path().join("data/scene.rgs")).unwrap();
    folder
}

/// Runs it with no display, expects `status` and no panic, and returns its standard error.
fn refusal(folder: &TempDir, arguments: &[&str], status: i32) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_executor"))
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(!message.contains("panicked"), "{message}");
    message
}

#[test]
fn a_missing_data_folder_is_named_and_not_created() {
    let empty = TempDir::new().unwrap();
    assert!(refusal(&empty, &[], 1).contains("no `data` folder"));
    assert_eq!(fs::read_dir(&empty).unwrap().count(), 0);
}

#[test]
fn a_missing_scene_is_named() {
    for path in ["data/nowhere.rgs", "../nowhere.rgs", "data"] {
        let message = refusal(&project(), &["--override-scene", path], 1);
        assert!(
            message.contains(&format!("no scene at {path}")),
            "{message}"
        );
    }
}

#[test]
fn an_unknown_argument_is_refused() {
    assert!(refusal(&project(), &["--fullscreen"], 2).contains("--fullscreen"));
}

// Other systems always have a display, and would open a window.
#[cfg(target_os = "linux")]
mod with_no_display {
    use super::*;

    #[test]
    fn a_damaged_scene_is_named() {
        let folder = project();
        let whole = fs::read(folder.path().join("data/scene.rgs")).unwrap();
        for damaged in [
            &b""[..],
            b"not a scene",
            &whole[..40],
            &whole[..whole.len() / 2],
        ] {
            fs::write(folder.path().join("data/damaged.rgs"), damaged).unwrap();
            let message = refusal(&folder, &["-o", "data/damaged.rgs"], 1);
            assert!(
                message.contains("data/damaged.rgs is not a scene"),
                "{message}"
            );
        }
    }

    #[test]
    fn the_samples_are_listed_and_the_chosen_one_is_opened() {
        let folder = project();
        fs::write(folder.path().join("data/mine.rgs"), "not a scene").unwrap();
        for (answer, status, message) in [
            ("", 0, ""),
            ("1\n", 1, "no display"),
            (" mine\n", 1, "data/mine.rgs is not a scene"),
            ("3\n", 1, "no sample 3"),
        ] {
            let typed = folder.path().join("answer");
            fs::write(&typed, answer).unwrap();
            let output = Command::new(env!("CARGO_BIN_EXE_executor"))
                .arg("--samples")
                .current_dir(&folder)
                .env_clear()
                .stdin(fs::File::open(typed).unwrap())
                .output()
                .unwrap();
            let [listed, error] =
                [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
            assert!(
                listed.starts_with(" 1  scene ") && listed.contains(" 2  mine"),
                "{listed}"
            );
            assert!(
                output.status.code() == Some(status) && error.contains(message),
                "{error}"
            );
        }
    }

    #[test]
    fn an_export_finds_its_data_from_any_folder() {
        let export = project();
        let elsewhere = TempDir::new().unwrap();
        let program = export.path().join("executor");
        // Another process copies it: a file that this one has open for writing cannot be run.
        let copy = Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_executor"))
            .arg(&program)
            .status();
        assert!(copy.unwrap().success());
        for arguments in [&[][..], &["-o", "data/scene.rgs"]] {
            let mut command = Command::new(&program);
            command.args(arguments).current_dir(&elsewhere).env_clear();
            let message = command.output().unwrap().stderr;
            assert!(String::from_utf8_lossy(&message).contains("no display"));
        }
        assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 0);
    }

    #[test]
    fn a_good_scene_gets_as_far_as_the_window() {
        let folder = project();
        let absolute = folder.path().join("data/scene.rgs");
        for arguments in [&[][..], &["--override-scene", absolute.to_str().unwrap()]] {
            assert!(refusal(&folder, arguments, 1).contains("no display"));
        }
    }
}

/// With `--override-scene` and `-o` above, these are the flags of version 0.1.
#[test]
fn help_and_version_are_printed() {
    for flag in ["-h", "--help", "-V", "--version"] {
        let mut executor = Command::new(env!("CARGO_BIN_EXE_executor"));
        let output = executor.arg(flag).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && printed.contains("executor"),
            "{flag}"
        );
    }
}
