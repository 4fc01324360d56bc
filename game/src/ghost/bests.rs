//! Keeps a session's best lap, best race and friends in step with the saved ones.

use super::{
    context::GhostContext,
    messages::GhostEvent,
    session::{BestKind, Session},
};
use crate::{
    engine::Dimension,
    race::LevelWatcher,
    storage::{open_store, report, Saver, SAVE_FAILURE},
};
use fyrox::core::log::Log;
use motionkit_core::{
    ghost::Ghost,
    race::Role,
    saves::{BestLaps, ByteStore, Friend},
};
use std::sync::{
    atomic::{AtomicBool, Ordering},
    Arc,
};

#[derive(Default)]
pub(super) struct Bests {
    /// In the order of [`BestKind::BOTH`].
    saved: [BestLaps; 2],
    /// The `save_folder` that is open. `None` if laps are not saved.
    folder: Option<String>,
    store: Option<Arc<dyn ByteStore>>,
    /// The session's count of changes to its track, when the saved laps were last judged.
    track_edition: u64,
    level: LevelWatcher,
    saver: Saver,
    /// Whether the latest best could not be written.
    is_unsaved: Arc<AtomicBool>,
    /// `ClearBest` came before it could be known which laps are this level's.
    is_clear_due: bool,
}

impl Bests {
    /// Whether the latest best will be lost when the game is closed.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved.load(Ordering::Relaxed)
    }

    /// Call as each tick begins. Which laps are this level's is known once physics has the level.
    pub fn update(&mut self, dimension: Dimension, session: &mut Session, context: &GhostContext) {
        if self.level.settles(
            context.graph,
            dimension,
            session.origin(),
            session.is_in_lap(),
        ) {
            self.judge_afresh(session, context);
        }
    }

    /// Follows a change of the folder or of the track.
    pub fn review(&mut self, session: &mut Session, context: &GhostContext) {
        let race = context.settings.race;
        let library = session.library();
        let is_saved = *race.save_best && library.track_of(BestKind::Lap).is_some();
        let folder = is_saved.then_some(race.save_folder.as_str());
        if folder == self.folder.as_deref() && library.track_edition == self.track_edition {
            return;
        }
        self.track_edition = library.track_edition;
        if folder != self.folder.as_deref() {
            self.open(folder, context);
        }
        self.judge_afresh(session, context);
        if let Some(store) = &self.store {
            let library = session.library();
            let known: Vec<u32> = library.friends().map(|friend| friend.id).collect();
            let friends = Friend::load_all(&**store, library.rival_track(), &known);
            session.add_saved_friends(friends);
        }
    }

    /// Call before the session runs, if a start or a finish was crossed: the best must be fresh.
    pub fn refresh_at_line(&mut self, session: &mut Session, context: &GhostContext) {
        // What has changed during a race, or a lap that is being finished, is a door or the like.
        let is_finishing = session.lines_crossed().any(|role| role != Role::Start);
        let is_under_way = session.race().is_on() || (session.is_in_lap() && is_finishing);
        if self.scan(session, context) && !is_under_way {
            self.saved.iter_mut().for_each(BestLaps::forget_verdicts);
        }
        self.refresh(session, context);
    }

    /// Notes what `event` means for the level: whatever changes in a lap or a race is a part of it.
    pub fn hear(&mut self, event: &GhostEvent, session: &mut Session, context: &GhostContext) {
        match event {
            GhostEvent::RaceStarted { .. } if self.scan(session, context) => {
                self.saved.iter_mut().for_each(BestLaps::forget_verdicts);
                self.refresh(session, context);
            }
            GhostEvent::LapStarted { .. } => self.level.is_timed_since_scan = true,
            GhostEvent::Lap { .. } => self.level.is_timed_since_scan = session.is_timed(),
            // Retry puts back whatever the race has changed.
            GhostEvent::RaceReset { .. } => self.level.is_timed_since_scan = false,
            _ => {}
        }
    }

    /// Takes a new best, and writes it without holding up the game.
    pub fn save(
        &mut self,
        kind: BestKind,
        best: Ghost,
        session: &mut Session,
        context: &GhostContext,
    ) {
        let Some(track) = session.library().track_of(kind) else {
            return;
        };
        let level = self.level.view(context.graph);
        let job = self.saved[kind as usize].add(best, track, &level);
        self.refresh(session, context);
        let Some(job) = job else {
            return;
        };
        let failure = context.problem("race.save_folder", SAVE_FAILURE.into());
        let is_unsaved = self.is_unsaved.clone();
        let started = self.saver.run(move || {
            let outcome = job.run();
            is_unsaved.store(outcome.is_err(), Ordering::Relaxed);
            if let Err(error) = outcome {
                report(format!("{failure} {error}"));
            }
        });
        if let Err(error) = started {
            self.is_unsaved.store(true, Ordering::Relaxed);
            context.warn(format!("the best lap was not saved: {error}."));
        }
    }

    /// Writes a ghost that was received, without holding up the game.
    pub fn save_friend(&mut self, friend: Friend, session: &Session, context: &GhostContext) {
        let Some(store) = self.store.clone() else {
            return;
        };
        let track = session.library().rival_track().clone();
        let failure = context.signed("a friend's ghost will not be kept for the next run.");
        let started = self.saver.run(move || {
            if let Err(error) = friend.save(&*store, &track) {
                report(format!("{failure} {error}"));
            }
        });
        if let Err(error) = started {
            context.warn(format!("a friend's ghost was not saved: {error}."));
        }
    }

    pub fn delete_friend(&mut self, id: u32, session: &Session, context: &GhostContext) {
        let Some(store) = &self.store else {
            return;
        };
        self.saver.finish();
        if let Err(error) = Friend::delete(id, &**store, session.library().rival_track()) {
            report(context.signed(format!("a friend's ghost was not deleted. {error}")));
        }
    }

    /// Deletes every saved lap and race of this track.
    pub fn clear(&mut self, session: &mut Session, context: &GhostContext) {
        self.saver.finish();
        self.is_unsaved.store(false, Ordering::Relaxed);
        self.is_clear_due = self.level.is_waiting();
        let level = self.level.view(context.graph);
        for kind in BestKind::BOTH {
            if let Some(track) = session.library().track_of(kind) {
                self.saved[kind as usize].clear(track, &level);
            }
        }
        self.refresh(session, context);
    }

    fn open(&mut self, folder: Option<&str>, context: &GhostContext) {
        self.folder = folder.map(str::to_owned);
        let store = folder.and_then(open_store);
        let has_no_place = folder.is_some() && store.is_none();
        self.is_unsaved.store(has_no_place, Ordering::Relaxed);
        if has_no_place {
            let advice =
                "has no user's data folder to go in, so laps are not saved. Make it absolute.";
            Log::warn(
                context
                    .problem("race.save_folder", advice.into())
                    .to_string(),
            );
        }
        for saved in &mut self.saved {
            saved.set_store(store.clone());
        }
        self.store = store.map(|(store, _)| store);
    }

    fn judge_afresh(&mut self, session: &mut Session, context: &GhostContext) {
        if session.library().track_of(BestKind::Lap).is_none() {
            return;
        }
        self.scan(session, context);
        self.saved.iter_mut().for_each(BestLaps::forget_verdicts);
        if self.is_clear_due {
            self.clear(session, context);
        } else {
            self.refresh(session, context);
        }
    }

    /// Returns whether the level has changed.
    fn scan(&mut self, session: &Session, context: &GhostContext) -> bool {
        let has_changed = self
            .level
            .scan(context.graph, context.target(), session.origin());
        self.level.is_timed_since_scan = session.is_timed();
        has_changed
    }

    /// Tells the session what is saved now.
    fn refresh(&mut self, session: &mut Session, context: &GhostContext) {
        let level = self.level.view(context.graph);
        for kind in BestKind::BOTH {
            let saved = &mut self.saved[kind as usize];
            let best = session
                .library()
                .track_of(kind)
                .and_then(|track| saved.best(track, &level));
            session.set_saved_best(kind, best);
            for fault in saved.take_faults() {
                report(context.signed(fault));
            }
        }
    }
}
