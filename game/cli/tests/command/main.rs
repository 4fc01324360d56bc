//! The `ghost` command, run as a user runs it.

mod ambiguous_logs;
mod codes;
mod csv_import;
mod flags;
mod other_logs;
mod outputs;
mod support;

use serde_json::{json, Value};
use support::{circuit, csv, Folder};

#[test]
fn export_gives_back_what_was_imported_within_the_tolerances() {
    let folder = Folder::new();
    folder.write("lap.csv", csv(10.0, circuit));
    for (options, metres, degrees) in [
        ("", 0.01, 1.0),
        ("--tolerance 0.001 --angle 0.1", 0.001, 0.1_f64),
    ] {
        folder.succeed(&format!("import lap.csv -o lap.ghost {options}"));
        let source = support::rows(&folder.read("lap.csv"));
        let exported = folder.export("lap.ghost");
        assert_eq!(exported.len(), source.len());
        for (a, b) in source.iter().zip(exported) {
            let apart = |columns: std::ops::Range<usize>| {
                columns
                    .map(|at| (a[at] - b[at]).powi(2))
                    .sum::<f64>()
                    .sqrt()
            };
            assert_eq!(a[0], b[0]);
            assert!(
                apart(1..4) <= metres && apart(4..8) <= degrees.to_radians() / 2.0,
                "{a:?} {b:?}"
            );
        }
    }
}

#[test]
fn export_writes_rows_at_the_rate_to_a_file_or_to_standard_output() {
    let folder = Folder::new();
    folder.import("lap", 1.1, circuit, "");
    let printed = folder.succeed("export lap.ghost --rate 4");
    let times: Vec<f64> = support::rows(&printed).iter().map(|row| row[0]).collect();
    assert_eq!(times, [0.0, 0.25, 0.5, 0.75, 1.0]);
    assert!(printed.starts_with("time,x,y,z,qx,qy,qz,qw\n"));
    assert_eq!(folder.succeed("export lap.ghost --rate 4 -o out.csv"), "");
    assert_eq!(folder.read("out.csv"), printed);
}

#[test]
fn info_describes_the_file() {
    let folder = Folder::new();
    let respawn = |time: f64| circuit(if time < 2.0 { time } else { time + 9.0 });
    folder.import(
        "lap",
        3.0,
        respawn,
        "--track quay --tolerance 0 --cycle 0.5",
    );
    let info: Value = serde_json::from_str(&folder.succeed("info lap.ghost --json")).unwrap();
    let bytes = folder.path("lap.ghost").metadata().unwrap().len();
    let expected = json!({ "name": "lap", "track_id": "quay", "duration": 3.0, "bytes": bytes,
        "position_tolerance": 0.0, "angle_tolerance": 1.0, "position_keys": 8, "splits": [] });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&info[key], value, "{key}");
    }
    let text = folder.succeed("info lap.ghost");
    assert!(
        text.contains("Duration  3.000 s") && text.contains("Cuts      2.000 s"),
        "{text}"
    );
}

#[test]
fn info_and_export_tell_of_moving_parts() {
    let folder = Folder::new();
    folder.write(
        "figure.ghost",
        include_bytes!("../../../core/tests/ghost/parts-1.ghost"),
    );
    let text = folder.succeed("info figure.ghost");
    assert!(text.contains("Parts     6 nodes"), "{text}");
    let info: Value = serde_json::from_str(&folder.succeed("info figure.ghost --json")).unwrap();
    assert_eq!(info["moving_parts"]["names"][0], "Hip");
    assert!(folder
        .warnings("export figure.ghost")
        .contains("moving parts"));
}

#[test]
fn compare_says_where_time_was_won_and_lost() {
    let folder = Folder::new();
    folder.import("a", 20.0, circuit, "");
    // Half speed from 2 to 4 s and from 8 to 9 s, and double speed from 14 to 16 s.
    let uneven = |time: f64| {
        let during = |from: f64, to: f64| time.clamp(from, to) - from;
        circuit(time - during(2.0, 4.0) / 2.0 - during(8.0, 9.0) / 2.0 + during(14.0, 16.0))
    };
    folder.import("b", 19.5, uneven, "");
    let report = folder.succeed("compare a.ghost b.ghost");
    assert!(report.contains("B is 0.500 s faster."), "{report}");
    let stretches: Vec<Vec<&str>> = report
        .lines()
        .skip(5)
        .map(|line| line.split_whitespace().collect())
        .collect();
    let expected = [
        (2.0, 4.0, "lost", 1.0),
        (8.0, 9.0, "lost", 0.5),
        (14.0, 16.0, "won", 2.0),
    ];
    assert_eq!(stretches.len(), expected.len(), "{report}");
    for (words, (from, to, verb, seconds)) in stretches.iter().zip(expected) {
        let near =
            |at: usize, expected: f64| (words[at].parse::<f64>().unwrap() - expected).abs() < 0.06;
        assert!(
            near(0, from) && near(2, to) && words[4] == verb && near(5, seconds),
            "{report}"
        );
    }
    assert!(folder
        .succeed("compare a.ghost a.ghost")
        .contains("The gap never changes"));
}

#[test]
fn compare_takes_two_automatic_ids_for_one_course_if_the_routes_agree() {
    let folder = Folder::new();
    folder.import("a", 10.0, circuit, "--track course-0000000a");
    folder.import("nudged", 10.0, circuit, "--track course-0000000b");
    let straight = |time: f64| [0.0, 50.0, time, 0.0, 0.0, 0.0, 1.0];
    folder.import("other", 10.0, straight, "--track course-0000000c");
    assert!(folder
        .succeed("compare a.ghost nudged.ghost")
        .contains("the same time"));
    assert!(folder
        .fail("compare a.ghost other.ghost", 1)
        .contains("course-0000000c"));
}

#[test]
fn names_stay_plain_text_in_the_terminal_and_the_plot() {
    let folder = Folder::new();
    folder.import("a", 2.0, circuit, "--name <b>&\x1b[2J</text>");
    folder.import("dot", 0.0, circuit, "");
    assert!(!folder.succeed("info a.ghost").contains('\x1b'));
    assert!(!folder
        .succeed("compare a.ghost dot.ghost --plot gap.svg")
        .contains('\x1b'));
    let svg = folder.read("gap.svg");
    assert!(
        svg.starts_with("<svg") && svg.contains("&lt;b&gt;&amp;[2J&lt;/text&gt;"),
        "{svg}"
    );
    folder.succeed("compare dot.ghost dot.ghost --plot gap.svg");
}

#[test]
fn bad_input_exits_with_1_and_names_the_file() {
    let folder = Folder::new();
    folder.import("quay", 1.0, circuit, "--track quay");
    folder.import("dunes", 1.0, circuit, "--track dunes");
    folder.write(
        "cut.ghost",
        &std::fs::read(folder.path("quay.ghost")).unwrap()[..30],
    );
    for (command, message) in [
        ("info absent.ghost", "absent.ghost: "),
        ("import absent.csv -o a.ghost", "absent.csv: "),
        ("info quay.csv", "quay.csv: this is not a ghost file"),
        (
            "export cut.ghost -o out.csv",
            "cut.ghost: this ghost is damaged",
        ),
        ("import quay.ghost -o a.ghost", "quay.ghost: no header"),
        ("import quay.csv -o absent/a.ghost", "absent/a.ghost: "),
        ("import quay.csv -o ./quay.csv", "also the input"),
        ("export quay.ghost -o quay.ghost", "also the input"),
        (
            "compare quay.ghost quay.ghost --plot quay.ghost",
            "also the input",
        ),
        (
            "compare quay.ghost dunes.ghost",
            "track \"dunes\", not on \"quay\"",
        ),
    ] {
        let error = folder.fail(command, 1);
        assert!(error.contains(message), "{command}: {error}");
    }
    assert!(!folder.path("a.ghost").exists() && !folder.path("out.csv").exists());
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    for command in [
        "",
        "replay a.ghost",
        "import a.csv",
        "import a.csv -o a.ghost --tolerance -1",
        "import a.csv -o a.ghost --tolerance inf",
        "import a.csv -o a.ghost --angle NaN",
        "import a.csv -o a.ghost --cycle 0",
        "export a.ghost --rate 0",
        "compare a.ghost",
    ] {
        folder.fail(command, 2);
    }
}

/// A limit of zero on the size of files fails every write, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_crash_keeps_the_previous_file() {
    let folder = Folder::new();
    folder.import("best", 1.0, circuit, "");
    folder.write("next.csv", csv(2.0, circuit));
    let before = std::fs::read(folder.path("best.ghost")).unwrap();
    for (signal, status) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        let script =
            format!("{signal} ulimit -c 0; ulimit -f 0; exec \"$0\" import next.csv -o best.ghost");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_ghost")])
            .current_dir(folder.path(""));
        assert_eq!(shell.output().unwrap().status.code(), status);
        assert_eq!(std::fs::read(folder.path("best.ghost")).unwrap(), before);
    }
}
