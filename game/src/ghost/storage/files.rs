//! The ghosts of `ghosts.files`.

use crate::ghost::{context::GhostContext, settings::GhostFile};
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::{self, plain_text, Ghost},
    session::Session,
};
use std::path::PathBuf;

struct Entry {
    path: PathBuf,
    /// `None` for a file that cannot be read.
    ghost: Option<Ghost>,
    /// A game may switch between tracks on every lap, and one refusal says it all.
    was_refused: bool,
}

#[derive(Default)]
pub(in crate::ghost) struct GhostFiles {
    entries: Vec<Entry>,
    /// The track that they were checked against.
    track_id: String,
}

impl GhostFiles {
    pub fn is_of_another_track(&self, session: &Session) -> bool {
        self.track_id != session.library().track_id()
    }

    /// Loads whatever the settings now name, and hands the session those that fit its track.
    pub fn review(&mut self, session: &mut Session, tick: &GhostContext) {
        let report = |advice| Log::warn(tick.problem("ghosts.files", advice).to_string());
        let wanted = &*tick.settings.ghosts.files;
        let mut changed = self.entries.len() > wanted.len() || self.is_of_another_track(session);
        self.entries.truncate(wanted.len());
        for (index, file) in wanted.iter().enumerate() {
            let known = self.entries.get(index);
            if known.is_some_and(|entry| entry.path.as_os_str() == file.path.as_os_str()) {
                continue;
            }
            changed = true;
            let entry = Entry {
                path: file.path.clone(),
                ghost: load(index, file).map_err(report).ok(),
                was_refused: false,
            };
            match self.entries.get_mut(index) {
                Some(slot) => *slot = entry,
                None => self.entries.push(entry),
            }
        }
        if !changed {
            return;
        }
        session.library().track_id().clone_into(&mut self.track_id);
        let fitting = self.entries.iter_mut().enumerate().map(|(index, entry)| {
            let fit = check_track(index, &wanted[index], entry.ghost.clone()?, session);
            let refuse =
                |advice| (!std::mem::replace(&mut entry.was_refused, true)).then(|| report(advice));
            fit.map_err(refuse).ok()
        });
        let fitting = fitting.collect();
        session.set_files(fitting);
    }
}

/// Reads entry `index` for the session's track. The error is advice for a problem of that field.
pub(in crate::ghost) fn read_file(
    index: usize,
    file: &GhostFile,
    session: &Session,
) -> Result<Ghost, String> {
    check_track(index, file, load(index, file)?, session)
}

fn load(index: usize, file: &GhostFile) -> Result<Ghost, String> {
    if file.path.as_os_str().is_empty() {
        return Err(format!(
            "has no path in entry {index}. Pick a .ghost file, or remove it."
        ));
    }
    ghost::load(&file.location()).map_err(|error| left_out(index, error.to_string()))
}

fn check_track(
    index: usize,
    file: &GhostFile,
    ghost: Ghost,
    session: &Session,
) -> Result<Ghost, String> {
    session
        .check_track(&ghost)
        .map(|()| ghost)
        .map_err(|wrong| {
            let path = plain_text(&file.location().to_string_lossy());
            left_out(index, format!("{path}: {wrong}"))
        })
}

fn left_out(index: usize, reason: String) -> String {
    format!("entry {index} is left out; mend or remove it. {reason}")
}
