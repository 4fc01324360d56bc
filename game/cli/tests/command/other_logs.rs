//! Logs from other programs: their names, units, angles, axes and flaws.

use crate::support::{circuit, csv, rows, Folder};
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

const IMPORT: &str = "import log.csv -o log.ghost --tolerance 0 --angle 0 --cycle 0.5";

/// The poses every half second, and the warnings.
#[track_caller]
fn import(text: impl AsRef<[u8]>, options: &str) -> (Vec<Vec<f64>>, String) {
    let folder = Folder::new();
    folder.write("log.csv", text);
    let warnings = folder.warnings(&format!("{IMPORT} {options}"));
    (rows(&folder.succeed("export log.ghost --rate 2")), warnings)
}

#[track_caller]
fn refusal(text: &str, options: &str) -> String {
    let folder = Folder::new();
    folder.write("log.csv", text);
    let error = folder.fail(&format!("{IMPORT} {options}"), 1);
    assert!(!folder.path("log.ghost").exists());
    error
}

/// From (1, 2, 3) to (4, 5, 6) in half a second, with the rotation `(0, y, 0, w)`.
#[track_caller]
fn assert_route(poses: &[Vec<f64>], y: f64, w: f64, what: &str) {
    let expected = [
        [0.0, 1.0, 2.0, 3.0, 0.0, y, 0.0, w],
        [0.5, 4.0, 5.0, 6.0, 0.0, y, 0.0, w],
    ];
    let mut pairs = poses.iter().flatten().zip(expected.as_flattened());
    assert!(
        poses.len() == 2 && pairs.all(|(a, b)| (a - b).abs() < 1e-4),
        "{what}: {poses:?}"
    );
}

#[test]
fn usual_names_and_units_need_no_option() {
    for text in [
        "time,pos_x,pos_y,pos_z\n0,1,2,3\n0.5,4,5,6",
        "TimestampMS,PositionX,PositionY,PositionZ\n1700000000000,1,2,3\n1700000000500,4,5,6",
        "t;X Pos;Y Pos;Z Pos\n0;1;2;3\n0,5;4;5;6",
        "Elapsed Time, Location.X, Location.Y, Location.Z\n7, 1, 2, 3\n7.5, 4, 5, 6",
        "time_us,x_cm,y_mm,z_km\n0,100,2000,0.003\n500000,400,5000,0.006",
        "Time/ms,x/m,y/m,z/m\n0,1,2,3\n500,4,5,6",
        "% time [µs] x [m] y [m] z [cm]\n0 1 2 300\n500000 4 5 600",
        "Time,X,Y,Z\nms,m,m,cm\n\n0,1,2,300\nTime,X,Y,Z\nms,m,m,cm\n500,4,5,600",
        "time,x,y,z\n-,m,m,cm\n0,1,2,300\n.5,4,5,600",
        "time,x,y,z\n,-,-,-\n0,1,2,3\n.5,4,5,6",
        "timestamp,px,py,pz\n1700000000.25,1,2,3\n1700000000.75,4,5,6",
    ] {
        let (poses, warnings) = import(text, "");
        assert_route(&poses, 0.0, 1.0, text);
        assert_eq!(warnings, "", "{text}");
    }
}

#[test]
fn usual_quaternions_need_no_option() {
    for text in [
        "# ground truth\n# timestamp tx ty tz qx qy qz qw\n9 1 2 3 0 .6 0 .8\n9.5 4 5 6 0 .6 0 .8",
        "#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []\n\
         1400000000000000000,1,2,3,.8,0,.6,0\n1400000000500000000,4,5,6,.8,0,.6,0",
        "time,x,y,z,rot_x,rot_y,rot_z,rot_w\n0,1,2,3,0,.6,0,.8\n.5,4,5,6,0,.6,0,.8",
        "Time,Position,Rotation\n0,\"(1, 2, 3)\",\"(0.0, 0.6, 0.0, 0.8)\"\n.5,\"(4, 5, 6)\",\"(0.0, 0.6, 0.0, 0.8)\"",
        "%time,a.pose.position.x,a.pose.position.y,a.pose.position.z,a.orientation.x,a.orientation.y,a.orientation.z,a.orientation.w\n\
         0,1,2,3,0,.6,0,.8\n.5,4,5,6,0,.6,0,.8",
    ] {
        let (poses, warnings) = import(text, "");
        assert_route(&poses, 0.6, 0.8, text);
        assert_eq!(warnings, "", "{text}");
    }
}

#[test]
fn options_map_any_other_columns_and_units() {
    for (text, options) in [
        (
            "Clock,East,Up,North\n0,1,2,3\n.5,4,5,6",
            "--columns time=clock,x=East,y=Up,z=North",
        ),
        (
            "Lap 3\nc_ms,a,b,d\n0,1,2,3\n500,4,5,6",
            "--columns time=1,x=2 --columns y=3,z=4",
        ),
        (
            "a,b,c,d\nms,m,m,m\n0,1,2,3\n500,4,5,6",
            "--columns time=1,x=2,y=3,z=4",
        ),
        (
            "3 2 1 0\n6 5 4 500",
            "--columns time=4,x=3,y=2,z=1 --time-unit ms",
        ),
        (
            "Run of 2 May\n\n0;1;2;3\n0,5;4;5;6",
            "--columns time=1,x=2,y=3,z=4",
        ),
        (
            "0,\"(1, 2, 3)\"\n.5,\"(4, 5, 6)\"",
            "--columns time=1,x=2,y=2,z=2",
        ),
        (
            "time,Kart\n0,(1, 2, 3)\n.5,(4, 5, 6)",
            "--columns x=kart,y=kart,z=kart",
        ),
        ("x,y,z\n1,2,3\nx,y,z\n4,5,6", "--rate 2"),
        (
            "frame,x,y,z\n30,1,2,3\n60,4,5,6",
            "--columns time=frame --time-unit 1/60",
        ),
        (
            "time,x (yd),y (yd),z (yd)\n0,2,4,6\n.5,8,10,12",
            "--length-unit 0.5",
        ),
        (
            "t,x,y,z\n1700000000000000000,1,2,3\n1700000000500000000,4,5,6",
            "--time-unit ns",
        ),
        ("time,x,y,z\n0,1,-3,2\n.5,4,-6,5", "--axes x,z,-y"),
        ("time,x,y,z\n0,-1,2,3\n.5,-4,5,6", "--axes -x,y,z"),
        (
            "time,x,y,z,qx,qy,qz,qw\n0,1,2,3,0,0,0,0\n.5,4,5,6,0,0,0,0",
            "--columns qw=none",
        ),
    ] {
        assert_route(&import(text, options).0, 0.0, 1.0, text);
    }
    let text = "time,x,y,z\n0,1,2,3\n.5,4,5,6";
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_route(&import(unmarked, "--encoding utf-16le").0, 0.0, 1.0, text);
    let (flat, _) = import("time,x,y\n0,1,2\n.5,4,5", "--columns z=none");
    assert_eq!(flat[1][..4], [0.5, 4.0, 5.0, 0.0]);
}

#[test]
fn angles_turn_in_the_order_and_unit_that_are_given() {
    let about = |axis: usize, degrees: f64| {
        UnitQuaternion::from_axis_angle(&Vector3::ith_axis(axis), degrees.to_radians())
    };
    let y_up = about(1, 30.0) * about(0, 20.0) * about(2, 10.0);
    let z_up = UnitQuaternion::from_euler_angles(0.1, 0.2, 0.3);
    for (names, angles, options, expected) in [
        (
            "rot_x,rot_y,rot_z",
            "20,30,10",
            "--euler yxz --angle-unit deg",
            y_up,
        ),
        (
            "Yaw,Pitch,Roll",
            "30,20,10",
            "--euler YXZ --angle-unit deg",
            y_up,
        ),
        (
            "eulerAngles",
            "\"(20, 30, 10)\"",
            "--euler yxz --angle-unit deg",
            y_up,
        ),
        ("roll (°),pitch_deg,YawDeg", "10,20,30", "--euler yxz", y_up),
        (
            "roll,pitch,yaw",
            ".1,.2,.3",
            "--euler zyx --angle-unit rad",
            z_up,
        ),
        (
            "a,b,c",
            ".1,.2,.3",
            "--euler zyx --angle-unit rad --columns rx=a,ry=b,rz=7",
            z_up,
        ),
        (
            "heading",
            "30",
            "--euler yxz --angle-unit deg",
            about(1, 30.0),
        ),
        (
            "yaw",
            "30",
            "--euler zyx --angle-unit deg --axes x,z,-y",
            about(1, 30.0),
        ),
        (
            "yaw",
            "30",
            "--euler yxz --angle-unit deg --axes -x,y,z",
            about(1, -30.0),
        ),
    ] {
        let (poses, _) = import(format!("time,x,y,z,{names}\n0,0,0,0,{angles}"), options);
        let [x, y, z, w] = poses[0][4..] else {
            panic!()
        };
        let found = UnitQuaternion::from_quaternion(Quaternion::new(w, x, y, z));
        assert!(
            found.angle_to(&expected) < 1e-3,
            "{names} {options}: {found}"
        );
    }
}

#[test]
fn whatever_is_left_out_or_doubtful_gets_a_warning() {
    let with =
        |names: &str, cells: &str| format!("time,x,y,z,{names}\n0,1,2,3,{cells}\n.5,4,5,6,{cells}");
    let between = |row: &str| format!("time,x,y,z\n0,1,2,3\n{row}\n.5,4,5,6");
    for (text, options, warning) in [
        (
            with("rot_x,rot_y,rot_z", "1,2,3"),
            "",
            "--euler yxz --angle-unit deg",
        ),
        (
            with("Yaw,Pitch,Roll", "1,2,3"),
            "",
            "the ghost has no rotation",
        ),
        (with("quat_x,quat_y", "1,2"), "", "no column named qz or qw"),
        (with("q0,q1", "1,2"), "", "not read: 5 \"q0\", 6 \"q1\""),
        (
            with("timestamp,pos_x", "1,2"),
            "",
            "not read: 5 \"timestamp\", 6 \"pos_x\"",
        ),
        (
            with("yaw", "0"),
            "--euler yxz --angle-unit rad",
            "no column for roll",
        ),
        (
            between("0,1,2,3"),
            "",
            "left out 1 row with the time and pose",
        ),
        (
            between("0,9,9,9"),
            "",
            "line 3, column 1 (time): line 2 gives another pose",
        ),
        (
            between(".2,NaN,,\n-1,0,0,0"),
            "--skip-bad-rows",
            "left out 2 rows that could not be used; the first is line 3",
        ),
        (
            format!("-1,0,0,0\n{}", between("")),
            "",
            "line 1 looks like data",
        ),
    ] {
        let (poses, warnings) = import(&text, options);
        assert_route(&poses, 0.0, 1.0, &text);
        assert!(warnings.contains(warning), "{text}: {warnings}");
    }
    let (_, warnings) = import("time_ms,x,y,z\n0,0,0,0\n0.05,0,0,0", "");
    assert!(warnings.contains("20000 rows a second"), "{warnings}");
    let (_, warnings) = import("time_ms,x,y,z\n1700000000,0,0,0\n1700000000.25,0,0,0", "");
    assert!(warnings.contains("4000 rows a second"), "{warnings}");
    let (_, warnings) = import("time,x,y,z\n0,0,0,0\n16,0,0,0\n33,0,0,0", "");
    assert!(
        warnings.contains("16.5 s apart") && warnings.contains("--time-unit"),
        "{warnings}"
    );
}

#[test]
fn nothing_is_guessed_and_a_refusal_gives_the_cause_and_the_remedy() {
    for (text, options, message) in [
        ("Clock,East,Up,North\n0,1,2,3", "", "the columns are 1 \"Clock\", 2 \"East\", 3 \"Up\", 4 \"North\". Choose with --columns time="),
        ("0 1 2 3 4\n", "", "the rows have 5 columns. Choose with --columns"),
        ("time,x,y\n0,1,2", "", "--columns z=none"),
        ("x,y,z\n0,1,2", "", "--rate"),
        ("t,timestamp,x,y,z\n0,0,1,2,3", "", "choose between 1 \"t\", 2 \"timestamp\""),
        ("time,x,y,z\n0,1,2,3", "--columns x=East", "for x is not there; the columns are 1 \"time\""),
        ("time,x,y,z\n0,1,2,3", "--columns x=9", "for x is not there"),
        ("time,x,y,z\n0,1,2,3", "--columns x=y", "cannot be both x and y"),
        ("time,x,y,z\n1700000000000,1,2,3", "", "milliseconds since 1970, add --time-unit ms"),
        ("time,x,y,z\n1700000000000000,1,2,3", "", "--time-unit us"),
        ("time,x,y,z\n1700000000000000000,1,2,3", "", "--time-unit ns"),
        ("time,x,y,z\n0,1,2,3\n16000000,1,2,3", "", "if the unit of time is wrong"),
        ("time,x,y,z,yaw\n0,1,2,3,4", "--euler yxz", "add --angle-unit"),
        ("time,x,y,z\n0,1,2,3", "--euler yxz", "--euler needs the columns"),
        ("time,x,y,z,yaw,rot_x\n0,1,2,3,4,5", "--euler yxz", "two sets of angles"),
        ("time,x,y,z\n0,1,2,3\n0,2,2,3\n0,3,2,3\n1,4,2,3", "", "save times with more decimals"),
        ("time,x,y,z\n0,a,2,3", "--skip-bad-rows", "no other row can be read"),
        ("time,x,y,z,n\n0,1,2,3,\"a\n1,1,2,3,\n2,1,2,3,b\"\n", "", "line 2: a quotation mark is never closed"),
    ] {
        let error = refusal(text, options);
        assert!(error.contains(message), "{text}: {error}");
    }
    for options in [
        "--columns speed=2",
        "--columns x=0",
        "--columns x",
        "--time-unit 0",
        "--length-unit 1/0",
        "--euler xxy",
        "--angle-unit deg",
        "--axes x,y",
        "--axes xy,,z",
        "--rate 60 --time-unit ms",
        "--encoding klingon",
        "--origin 1,2",
        "--only id",
    ] {
        Folder::new().fail(&format!("{IMPORT} {options}"), 2);
    }
}

#[test]
fn one_repeated_time_in_20_000_rows_is_a_warning() {
    let text = csv(20_000.0 / 60.0, circuit).replace("\n100.016667,", "\n100.000000,");
    let (poses, warnings) = import(text, "");
    assert_eq!(poses.len(), 667);
    assert!(
        warnings.contains("left out 1 row") && warnings.contains("line 6003"),
        "{warnings}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_is_imported_in_less_memory_than_its_size() {
    let folder = Folder::new();
    let text = csv(2000.0, circuit);
    folder.write("log.csv", &text);
    let limit = format!("ulimit -d {}", text.len() / 1024);
    assert_eq!(
        folder.run_limited(&limit, "import log.csv -o log.ghost"),
        Some(0)
    );
}
