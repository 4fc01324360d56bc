//! A process to itself, for a test that sets the working directory or an environment variable, or
//! that reads the process's memory use.

use std::{env, process::Command, thread};

/// Set in the child process.
const IS_CHILD: &str = "MOTIONKIT_TEST_CHILD";

/// Runs the calling test again, alone in a new process, and fails if that run fails. Returns true
/// in the parent, which has nothing left to do, and false in the child, which runs the test's body.
#[must_use]
pub fn rerun_in_own_process() -> bool {
    if env::var_os(IS_CHILD).is_some() {
        return false;
    }
    let thread = thread::current();
    let test = thread.name().expect("a test's thread has the test's name");
    let output = Command::new(env::current_exe().unwrap())
        .args([test, "--exact", "--include-ignored", "--nocapture"])
        .env(IS_CHILD, "1")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    print!("{report}");
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{test} failed in its own process");
    assert!(report.contains(" 1 passed"), "{test} did not run");
    true
}
