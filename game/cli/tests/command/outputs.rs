//! What the command does to the files that it writes over, and what it says that it left out.

use crate::support::{circuit, Folder};
use motionkit_core::ghost::{self, RecordSettings, Recorder};
use motionkit_core::Pose;
use std::fs;

#[test]
fn text_is_never_written_over_a_ghost() {
    let folder = Folder::new();
    folder.import("a", 1.0, circuit, "");
    let whole = fs::read(folder.path("a.ghost")).unwrap();
    for (name, bytes) in [
        ("best.ghost", &whole[..]),
        ("best.backup", &whole[..]),
        ("damaged.csv", &whole[..30]),
    ] {
        folder.write(name, bytes);
        for command in ["export a.ghost -o", "compare a.ghost a.ghost --plot"] {
            let error = folder.fail(&format!("{command} {name}"), 1);
            assert!(
                error.contains(&format!("{name}: this is the name of a ghost")),
                "{error}"
            );
            assert_eq!(fs::read(folder.path(name)).unwrap(), bytes);
        }
    }
    folder.fail("export a.ghost -o new.ghost", 1);
    assert!(!folder.path("new.ghost").exists());
}

#[test]
fn a_file_that_is_in_the_way_is_set_aside() {
    let folder = Folder::new();
    folder.import("lap", 1.0, circuit, "");
    let log = folder.read("lap.csv");
    let warning = folder.warnings("export lap.ghost --rate 30 -o lap.csv");
    assert!(warning.contains("lap.csv.aside-1"), "{warning}");
    assert_eq!(folder.read("lap.csv.aside-1"), log);

    // Writing the same again loses nothing, so it keeps nothing.
    assert_eq!(folder.warnings("export lap.ghost --rate 30 -o lap.csv"), "");
    let exported = folder.read("lap.csv");
    folder.succeed("compare lap.ghost lap.ghost --plot lap.csv");
    assert_eq!(folder.read("lap.csv.aside-1"), log);
    assert_eq!(folder.read("lap.csv.aside-2"), exported);

    let ghost = fs::read(folder.path("lap.ghost")).unwrap();
    folder.import("lap", 2.0, circuit, "");
    assert_eq!(fs::read(folder.path("lap.ghost.aside-1")).unwrap(), ghost);
}

/// A limit on the size of files fails a write halfway, as a full disk does, or kills the process.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_keeps_the_old_file() {
    let folder = Folder::new();
    folder.import("a", 10.0, circuit, "");
    folder.write("old.txt", "precious");
    let files = || fs::read_dir(folder.path("")).unwrap().count();
    for command in [
        "export a.ghost -o old.txt",
        "compare a.ghost a.ghost --plot old.txt",
    ] {
        let before = files();
        assert_eq!(
            folder.run_limited("trap '' XFSZ; ulimit -f 4", command),
            Some(1)
        );
        assert_eq!(files(), before);
        assert_eq!(folder.run_limited("ulimit -f 4", command), None);
        assert_eq!(folder.read("old.txt"), "precious");
    }
}

#[cfg(unix)]
#[test]
fn links_permissions_and_pipes_stay_what_they_are() {
    use std::os::unix::fs::{symlink, PermissionsExt};
    let folder = Folder::new();
    folder.import("a", 1.0, circuit, "");
    let expected = folder.succeed("export a.ghost");
    let real = folder.path("real.csv");
    folder.write("real.csv", "old");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.succeed("export a.ghost -o link.csv");
    assert_eq!(folder.read("real.csv"), expected);
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.succeed("export a.ghost -o /dev/stdout"), expected);
}

#[test]
fn what_is_left_out_is_said() {
    let folder = Folder::new();
    folder.import("plain", 1.0, circuit, "");
    let mut recorder = Recorder::new(RecordSettings::default());
    recorder.push(0.0, Pose::identity()).unwrap();
    recorder.split(0.0).unwrap();
    recorder.mark(0.0, "boost").unwrap();
    ghost::save(
        &folder.path("rich.ghost"),
        &recorder.finish("", "").unwrap(),
    )
    .unwrap();

    assert_eq!(folder.warnings("export plain.ghost"), "");
    let long_name = format!("import plain.csv -o a.ghost --name {}", "n".repeat(300));
    for (command, warning) in [
        ("export rich.ghost", "not the ghost's splits or markers"),
        ("compare plain.ghost rich.ghost", "A has 0 and B has 1"),
        (&long_name, "the name was stored as"),
    ] {
        let warnings = folder.warnings(command);
        assert!(warnings.contains(warning), "{warnings}");
    }
}
