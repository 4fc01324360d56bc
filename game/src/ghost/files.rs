//! The ghosts of `ghosts.files`.

use super::{
    context::GhostContext,
    session::{BestKind, Session},
    settings::GhostFile,
};
use crate::storage::{FileLoad, Loaded};
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::{self, plain_text, Ghost},
    race::Track,
};
use std::{fs, path::PathBuf, time::Duration};

/// How long `Play` may wait for a file, so that the ghosts are out in the same tick.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// For how many seconds it may then be put off. After that the ghosts go without the file.
const LONGEST_DELAY: f32 = 10.0;

/// The track for single laps, and that for whole races if there are any.
pub(super) type Tracks<'a> = (&'a Track, Option<&'a Track>);

enum Content {
    Loading(FileLoad),
    Ghost(Ghost),
    Unusable,
}

struct Entry {
    file: GhostFile,
    content: Content,
    /// A game may switch between tracks on every lap, and one refusal says it all.
    was_refused: bool,
    was_awaited: bool,
}

#[derive(Default)]
pub(super) struct GhostFiles {
    entries: Vec<Entry>,
    /// The track that they were checked against.
    track_id: String,
    is_loading: bool,
    /// Since the list last changed.
    seconds_loading: f32,
}

impl GhostFiles {
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Whether a file is loading, and is not yet overdue.
    pub fn is_expected(&self) -> bool {
        self.is_loading && self.seconds_loading < LONGEST_DELAY
    }

    pub fn is_of_another_track(&self, session: &Session) -> bool {
        self.track_id != session.library().rival_track().id()
    }

    /// Starts to load whatever the settings now name, and hands the session those that fit its track.
    pub fn review(&mut self, session: &mut Session, context: &GhostContext) {
        let wanted = &*context.settings.ghosts.files;
        let paths = self.entries.iter().map(|it| it.file.path.as_os_str());
        if !paths.eq(wanted.iter().map(|it| it.path.as_os_str())) {
            self.seconds_loading = 0.0;
            let mut known = std::mem::take(&mut self.entries);
            for (index, file) in wanted.iter().enumerate() {
                let entry = match known.iter().position(|it| it.file.path == file.path) {
                    Some(place) => known.remove(place),
                    None => Self::start(index, file, context),
                };
                let file = file.clone();
                self.entries.push(Entry { file, ..entry });
            }
        } else if !self.is_of_another_track(session) {
            return;
        }
        self.hand_over(session, context);
    }

    /// Takes in the files that have arrived. Call it in every tick while any is loading.
    pub fn update(&mut self, session: &mut Session, context: &GhostContext) {
        self.seconds_loading += context.dt;
        let tick_length = Duration::try_from_secs_f32(context.dt).unwrap_or_default();
        for entry in &mut self.entries {
            if let Content::Loading(load) = &mut entry.content {
                load.allow(tick_length.min(LONGEST_WAIT));
            }
        }
        self.collect(session, context);
    }

    /// Like [`Self::update`], but waits a moment where that is possible, once for each file.
    pub fn wait(&mut self, session: &mut Session, context: &GhostContext) {
        for entry in self.entries.iter_mut().filter(|it| !it.was_awaited) {
            if let Content::Loading(load) = &mut entry.content {
                load.allow(LONGEST_WAIT);
                entry.was_awaited = true;
            }
        }
        self.collect(session, context);
    }

    fn start(index: usize, file: &GhostFile, context: &GhostContext) -> Entry {
        let content = match location(index, file) {
            Ok(path) => Content::Loading(FileLoad::start(path, context.resources)),
            Err(advice) => unusable(advice, context),
        };
        Entry {
            file: file.clone(),
            content,
            was_refused: false,
            was_awaited: false,
        }
    }

    /// In the order of the list, so that the log and the ghosts' order are the same in every run.
    fn collect(&mut self, session: &mut Session, context: &GhostContext) {
        let mut has_news = false;
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if let Content::Loading(load) = &entry.content {
                let Some(loaded) = load.take() else { break };
                entry.content = match loaded {
                    Ok(ghost) => Content::Ghost(ghost),
                    Err(reason) => unusable(left_out(index, reason), context),
                };
                has_news = true;
            }
        }
        if has_news {
            self.hand_over(session, context);
        }
    }

    fn hand_over(&mut self, session: &mut Session, context: &GhostContext) {
        session
            .library()
            .rival_track()
            .id()
            .clone_into(&mut self.track_id);
        let is_loading = |entry: &Entry| matches!(entry.content, Content::Loading(_));
        self.is_loading = self.entries.iter().any(is_loading);
        let fitting = self.entries.iter_mut().enumerate().map(|(index, entry)| {
            let Content::Ghost(ghost) = &entry.content else {
                return None;
            };
            let library = session.library();
            let tracks = (library.track(), library.track_of(BestKind::Race));
            let advice = match check_track(index, &entry.file, ghost, tracks) {
                Ok(kind) => return Some((kind, ghost.clone())),
                Err(advice) => advice,
            };
            if !entry.was_refused {
                entry.was_refused = true;
                report(advice, context);
            }
            None
        });
        let fitting = fitting.collect();
        session.set_files(fitting);
    }
}

/// Reads entry `index` from disk, for the set-up check. The error is advice for a problem of that field.
pub(super) fn check_file(index: usize, file: &GhostFile, tracks: Tracks) -> Result<(), String> {
    let path = location(index, file)?;
    let loaded: Loaded = ghost::load(&path).map_err(|error| error.to_string());
    let ghost = loaded.map_err(|reason| left_out(index, reason))?;
    check_track(index, file, &ghost, tracks)?;
    if is_exported(file) {
        return Ok(());
    }
    Err(format!(
        "entry {index}, {}, is outside the `data` folder, so an export leaves it behind. \
         Move it there, and pick it again.",
        shown(file)
    ))
}

/// Whether another machine finds it in the `data` folder of an export.
fn is_exported(file: &GhostFile) -> bool {
    let path = file.within_data().unwrap_or_else(|| file.path.clone());
    let is_same = fs::canonicalize(&path).ok() == fs::canonicalize(file.location()).ok();
    let mut parts = path.iter().skip_while(|part| *part == ".");
    is_same && parts.next().is_some_and(|it| it == "data") && parts.all(|it| it != "..")
}

fn location(index: usize, file: &GhostFile) -> Result<PathBuf, String> {
    if file.path.as_os_str().is_empty() {
        return Err(format!(
            "has no path in entry {index}. Pick a .ghost file, or remove it."
        ));
    }
    Ok(file.location())
}

/// Whether the file holds a lap of the track or a whole race of it.
fn check_track(
    index: usize,
    file: &GhostFile,
    ghost: &Ghost,
    (laps, races): Tracks,
) -> Result<BestKind, String> {
    // One with no id fits any track, and is taken for a lap.
    if !ghost.track_id().is_empty() && races.is_some_and(|races| races.admit(ghost).is_ok()) {
        return Ok(BestKind::Race);
    }
    let refusal = |wrong| left_out(index, format!("{}: {wrong}", shown(file)));
    laps.check(ghost).map(|()| BestKind::Lap).map_err(refusal)
}

fn shown(file: &GhostFile) -> String {
    plain_text(&file.location().to_string_lossy())
}

fn left_out(index: usize, reason: String) -> String {
    format!("entry {index} is left out; mend or remove it. {reason}")
}

fn unusable(advice: String, context: &GhostContext) -> Content {
    report(advice, context);
    Content::Unusable
}

fn report(advice: String, context: &GhostContext) {
    Log::warn(context.problem("ghosts.files", advice).to_string());
}
