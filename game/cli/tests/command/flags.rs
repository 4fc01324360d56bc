//! Every flag of version 0.1, in each spelling. Frozen: scripts that use them must go on working.

use crate::support::{circuit, csv, rows, Folder};
use serde_json::{json, Value};

#[test]
fn the_flags_of_version_0_1_keep_their_meaning_and_defaults() {
    let folder = Folder::new();
    let respawn = |time: f64| circuit(if time < 2.0 { time } else { time + 9.0 });
    folder.write("lap.csv", csv(3.0, respawn));
    let describes = |ghost: &str, expected: Value| {
        let info: Value =
            serde_json::from_str(&folder.succeed(&format!("info {ghost} --json"))).unwrap();
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&info[key], value, "{key} of {ghost}");
        }
        for key in ["bytes", "position_keys", "rotation_keys"] {
            assert!(info[key].is_u64(), "{key}");
        }
    };

    folder.succeed("import lap.csv -o a.ghost");
    describes(
        "a.ghost",
        json!({ "name": "lap", "track_id": "", "duration": 3.0, "position_tolerance": 0.01,
            "angle_tolerance": 1.0, "splits": [], "numbers": [], "markers": [] }),
    );
    assert!(folder.succeed("info a.ghost").contains("Cuts      2.000 s"));
    folder.succeed("import lap.csv --output b.ghost --tolerance 0 --angle 2 --cycle 0.25 --teleport 0 --track quay --name Best");
    describes(
        "b.ghost",
        json!({ "name": "Best", "track_id": "quay", "position_tolerance": 0.0,
            "angle_tolerance": 2.0, "position_keys": 13, "cuts": [] }),
    );

    assert_eq!(folder.export("a.ghost").len(), 181);
    for flag in ["-o", "--output"] {
        folder.succeed(&format!("export a.ghost --rate 2 {flag} out{flag}.csv"));
        assert_eq!(rows(&folder.read(&format!("out{flag}.csv"))).len(), 7);
    }
    folder.succeed("compare a.ghost b.ghost --plot gap.svg");
    assert!(folder.read("gap.svg").starts_with("<svg"));
    for flag in ["-h", "--help", "help", "help import", "-V", "--version"] {
        assert!(folder.succeed(flag).contains("ghost"), "{flag}");
    }
}
