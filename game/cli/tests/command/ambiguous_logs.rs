//! Logs that would make a wrong ghost: each is refused, with a remedy that gives the right one.

use crate::support::{rows, Folder};

const IMPORT: &str = "import log.csv -o log.ghost";

/// A folder with a log of `count` rows.
fn log(header: &str, count: u32, row: impl Fn(f64) -> String) -> Folder {
    let lines: Vec<String> = (0..count).map(|index| row(index.into())).collect();
    let folder = Folder::new();
    folder.write("log.csv", format!("{header}\n{}\n", lines.join("\n")));
    folder
}

#[track_caller]
fn refusal(folder: &Folder, options: &str) -> String {
    let error = folder.fail(&format!("{IMPORT} {options}"), 1);
    assert!(!folder.path("log.ghost").exists());
    error
}

/// The ghost's poses, at `rate` a second.
#[track_caller]
fn import(folder: &Folder, options: &str, rate: f64) -> Vec<Vec<f64>> {
    folder.succeed(&format!("{IMPORT} {options}"));
    rows(&folder.succeed(&format!("export log.ghost --rate {rate}")))
}

#[test]
fn frames_in_unnamed_milliseconds_are_refused_and_a_boat_is_not() {
    for (step, metres) in [(16.0, 0.3), (16.667, 0.0), (8.0, 0.5), (100.0, 3.0)] {
        let folder = log("time,x,y,z", 600, |row| {
            format!("{},{},0,0", row * step, row * metres)
        });
        let error = refusal(&folder, "");
        assert!(
            error.contains("no unit of time") && error.contains("--time-unit ms"),
            "{error}"
        );
        assert_eq!(import(&folder, "--time-unit ms", 1000.0 / step).len(), 600);
    }
    for (step, speed) in [(5.0, 3.0), (5.0, 0.5), (30.0, 5.0)] {
        let boat = log("time,x,y,z", 600, |row| {
            format!("{},{},0,0", row * step, row * step * speed)
        });
        assert_eq!(import(&boat, "--tolerance 0.1", 1.0 / step).len(), 600);
    }
}

#[test]
fn a_clock_that_does_not_count_from_1970_gets_no_wrong_advice() {
    // The ticks of .NET and of Windows files: 100 ns each, from the years 1 and 1601.
    for start in [638_400_000_000_000_000_u64, 133_500_000_000_000_000] {
        let folder = log("timestamp,x,y,z", 601, |row| {
            format!("{},{},0,0", start + row as u64 * 166_667, row / 10.0)
        });
        let error = refusal(&folder, "");
        assert!(error.trim_end().ends_with("with --time-unit"), "{error}");
        let poses = import(&folder, "--time-unit 1e-7", 1.0);
        assert_eq!(poses.len(), 11);
        assert!((poses[10][1] - 60.0).abs() < 0.01);
    }
}

#[test]
fn map_coordinates_are_refused_until_they_are_given_an_origin() {
    let route = |x: f64, y: f64| {
        log("time,x,y,z", 600, |row| {
            format!("{},{},{},0", row / 50.0, x + row / 100.0, y + row / 100.0)
        })
    };
    let folder = route(500_000.0, 4_100_000.0);
    for options in ["", "--tolerance 0"] {
        let error = refusal(&folder, options);
        assert!(error.contains("--origin 500000,4100000,0"), "{error}");
    }
    for (row, pose) in import(&folder, "--origin 500000,4100000,0", 50.0)
        .iter()
        .enumerate()
    {
        let wanted = row as f64 / 100.0;
        assert!(
            (pose[1] - wanted).hypot(pose[2] - wanted) <= 0.01,
            "{pose:?}"
        );
    }
    // Here rounding is over a tenth of the tolerance, but the route is within all of it.
    for (row, pose) in import(&route(40_000.0, 0.0), "", 50.0).iter().enumerate() {
        assert!(
            (pose[1] - 40_000.0 - row as f64 / 100.0).abs() <= 0.01,
            "{pose:?}"
        );
    }
}

#[test]
fn a_log_of_several_objects_is_refused_by_its_column_and_one_can_be_chosen() {
    // Each order gives a row's time and its car, from 0.
    type Order = fn(f64) -> (f64, f64);
    let alternating: Order = |row| (row / 100.0, row % 2.0);
    let same_times: Order = |row| ((row / 2.0).floor() / 50.0, row % 2.0);
    let in_tens: Order = |row| (row / 100.0, (row / 10.0).floor() % 2.0);
    let one_after_the_other: Order = |row| (row % 100.0 / 50.0, (row / 100.0).floor());
    for (name, order, apart) in [
        ("id", alternating, 30.0),
        ("id", alternating, 0.1),
        ("id", same_times, 30.0),
        ("Car_ID", one_after_the_other, 30.0),
        ("colour", alternating, 30.0),
        ("colour", in_tens, 30.0),
    ] {
        let folder = log(&format!("time,{name},x,y,z"), 200, |row| {
            let (time, car) = order(row);
            format!("{time},{car},{},0,{}", time * 20.0, car * apart)
        });
        for options in ["", "--skip-bad-rows"] {
            let error = refusal(&folder, options);
            assert!(
                error.contains(&format!("column 2 \"{name}\"")) && error.contains("--only"),
                "{error}"
            );
        }
        assert!(refusal(&folder, "--only 2=7").contains("no row has"));
        let poses = import(&folder, &format!("--only {name}=1"), 50.0);
        assert!(poses.len() > 90 && poses.iter().all(|pose| (pose[3] - apart).abs() <= 0.01));
    }
}

#[test]
fn labels_that_change_along_one_route_are_not_objects() {
    let folder = log("id,time,x,y,z,gear,odd,name,sector", 2000, |row| {
        // The racer goes back to the start after every 100 rows.
        let along = row % 100.0;
        let gear = (row / 7.0).floor() % 3.0;
        let clip = if row % 50.0 < 40.0 { "run" } else { "jump" };
        let sector = (along / 50.0).floor();
        format!(
            "{row},{},{along},0,0,{gear},{},{clip},{sector}",
            row / 10.0,
            row % 2.0
        )
    });
    assert_eq!(import(&folder, "", 10.0).len(), 2000);
}
