//! A scratch folder to run the command in, and laps to give it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// x, y, z, qx, qy, qz, qw on a circuit that crosses itself.
pub fn circuit(time: f64) -> [f64; 7] {
    let angle = time * 0.3;
    let (sine, cosine) = (angle / 2.0).sin_cos();
    [
        60.0 * angle.cos(),
        angle.sin(),
        25.0 * (2.0 * angle).sin(),
        0.0,
        sine,
        0.0,
        cosine,
    ]
}

pub fn csv(seconds: f64, pose: impl Fn(f64) -> [f64; 7]) -> String {
    let row = |tick: u32| {
        let time = f64::from(tick) / 60.0;
        format!(
            "{time:.6},{}\n",
            pose(time).map(|cell| format!("{cell:.6}")).join(",")
        )
    };
    let rows: String = (0..=(seconds * 60.0).round() as u32).map(row).collect();
    format!("time,x,y,z,qx,qy,qz,qw\n{rows}")
}

pub fn rows(csv: &str) -> Vec<Vec<f64>> {
    let row = |line: &str| line.split(',').map(|cell| cell.parse().unwrap()).collect();
    csv.lines().skip(1).map(row).collect()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ghost"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// Standard output.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Standard error, of a command that must succeed.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{arguments}: {warnings}");
        warnings
    }

    /// Runs the command after `set_up` in a shell, and returns its exit status.
    #[cfg(unix)]
    pub fn run_limited(&self, set_up: &str, arguments: &str) -> Option<i32> {
        let script = format!("ulimit -c 0; {set_up}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_ghost")])
            .current_dir(&self.0);
        shell.output().unwrap().status.code()
    }

    /// Standard error.
    #[track_caller]
    pub fn fail(&self, arguments: &str, status: i32) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Makes `name`.csv and `name`.ghost.
    pub fn import(&self, name: &str, seconds: f64, pose: impl Fn(f64) -> [f64; 7], options: &str) {
        self.write(&format!("{name}.csv"), csv(seconds, pose));
        self.succeed(&format!("import {name}.csv -o {name}.ghost {options}"));
    }

    pub fn export(&self, ghost: &str) -> Vec<Vec<f64>> {
        rows(&self.succeed(&format!("export {ghost}")))
    }
}
