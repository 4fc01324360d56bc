//! What an exported game needs before the engine starts.

use fyrox::core::log::Log;
use std::env;

/// Lets an exported game be started from any folder. Call it first in the executor's `main`.
///
/// The engine looks for `data` in the working directory. If there is a `data` folder beside the
/// program, as there is in an export, this makes the program's folder the working directory.
pub fn enter_export_folder() {
    let program = env::current_exe().unwrap_or_default();
    if let Some(folder) = program.parent().filter(|it| it.join("data").is_dir()) {
        Log::verify(env::set_current_dir(folder));
    }
}
