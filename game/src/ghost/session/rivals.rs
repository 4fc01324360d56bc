//! Who the player can race, which of them is the rival, and when the ghosts set off.

use super::{
    laps::Begun,
    library::{BestKind, Library},
    line_up::Entrant,
    output::{Notice, Output},
    playback::Show,
    Session,
};
use crate::ghost::{
    messages::{GhostEvent, GhostSource},
    rival::Rival,
};
use motionkit_core::{
    ghost::Ghost,
    race::{RacePhase, Refusal},
    saves::{Friend, MOST_FRIENDS},
};

impl Library {
    /// The player's own first, and then the others from the fastest.
    pub fn rivals(&self, kind: BestKind) -> Vec<Rival> {
        let own = [
            (GhostSource::Best, self.best(kind)),
            (GhostSource::Last, self.latest(kind)),
        ];
        let own = own.map(|(source, ghost)| Some(Rival::new(source, ghost?)));
        let mut others: Vec<Rival> = self.others(kind).collect();
        others.sort_by(|a, b| a.time().total_cmp(&b.time()));
        own.into_iter().flatten().chain(others).collect()
    }

    /// The one that was chosen, or else the slowest that is faster than the player's best.
    pub fn rival(&self, kind: BestKind) -> Option<Rival> {
        let chosen = self.chosen.filter(|_| kind == self.rival_kind());
        let chosen = chosen.and_then(|source| {
            let mut rivals = self.rivals(kind).into_iter();
            rivals.find(|rival| rival.source == source)
        });
        chosen.or_else(|| self.default_rival(kind))
    }

    fn default_rival(&self, kind: BestKind) -> Option<Rival> {
        let best = self.best(kind);
        let is_ahead = |rival: &Rival| {
            best.is_none_or(|best| rival.time() < best.duration())
                && (self.track_of(kind)).is_some_and(|track| track.is_completed_by(&rival.ghost))
        };
        let ahead = self.others(kind).filter(is_ahead);
        let next_to_beat = ahead.max_by(|a, b| a.time().total_cmp(&b.time()));
        next_to_beat
            .or_else(|| Some(Rival::new(GhostSource::Best, best?)))
            .or_else(|| self.others(kind).next())
    }

    /// The files, and then the friends.
    fn others(&self, kind: BestKind) -> impl Iterator<Item = Rival> + '_ {
        let friends = self.friends().filter(move |_| kind == self.rival_kind());
        let friends = friends.map(|it| Rival::new(GhostSource::Friend(it.id), &it.ghost));
        self.files_of(kind).chain(friends)
    }
}

impl Session {
    /// The ghosts that can be chosen as the rival.
    pub fn rivals(&self) -> Vec<Rival> {
        self.library().rivals(self.library().rival_kind())
    }

    /// The one of them that the next start will be against.
    pub fn rival(&self) -> Option<Rival> {
        self.library().rival(self.library().rival_kind())
    }

    /// Whom the gap and the splits are against. It stays after a finish, as they do.
    pub fn racing_against(&self) -> Option<&Rival> {
        self.run.rival.as_ref().map(|(rival, _)| rival)
    }

    /// The race that was just finished, or else the best race. With no races, the best lap, or else the
    /// last recording.
    pub fn ghost_to_share(&self) -> Option<Ghost> {
        let library = self.library();
        let best = library.best(library.rival_kind());
        let ghost = match library.rival_kind() {
            BestKind::Race => self.finished_race().or(best),
            BestKind::Lap => best.or(library.last.as_ref()),
        };
        Some(ghost?.clone().with_platforms(Vec::new()))
    }

    /// Takes the friends that were read from the store.
    pub(in crate::ghost) fn add_saved_friends(&mut self, friends: Vec<Friend>) {
        if !friends.is_empty() {
            for friend in friends {
                self.shared.library.add_friend(friend);
            }
            self.change_rivals();
        }
    }

    /// Makes a friend's ghost the rival, or says why not.
    pub(in crate::ghost) fn add_rival(&mut self, ghost: Ghost) {
        let friend = match Friend::new(ghost, self.library().rival_track()) {
            Ok(friend) => friend,
            Err(reason) => return self.refuse_rival(reason),
        };
        let rival = Rival::new(GhostSource::Friend(friend.id), &friend.ghost);
        self.shared.library.add_friend(friend.clone());
        while self.library().friends().count() > MOST_FRIENDS {
            let others = self.library().friends().filter(|it| it.id != friend.id);
            let slowest = others.max_by(|a, b| a.ghost.duration().total_cmp(&b.ghost.duration()));
            if let Some(id) = slowest.map(|it| it.id) {
                self.remove_rival(GhostSource::Friend(id));
            }
        }
        self.shared.emit(Output::SaveFriend(friend));
        self.choose_rival(Some(rival.source));
        let node = self.shared.node;
        self.shared.announce(GhostEvent::RivalAdded { node, rival });
        self.shared.notify(Notice::RivalAdded);
    }

    pub(in crate::ghost) fn refuse_rival(&mut self, reason: Refusal) {
        let node = self.shared.node;
        self.shared
            .announce(GhostEvent::RivalRefused { node, reason });
        self.shared.notify(Notice::RivalRefused(reason));
    }

    pub(super) fn remove_rival(&mut self, source: GhostSource) {
        let GhostSource::Friend(id) = source else {
            return (self.shared)
                .warn(format!("{source:?} was not removed. Only a friend can be."));
        };
        self.shared.library.remove_friend(id);
        self.shared.emit(Output::DeleteFriend(id));
        self.change_rivals();
    }

    /// A file that has yet to arrive may be chosen: the default stands in for it until then.
    pub(super) fn choose_rival(&mut self, source: Option<GhostSource>) {
        self.shared.library.chosen = source;
        self.change_rivals();
    }

    /// Call when the library has changed, or the race has moved on. A result keeps its rival.
    pub(super) fn change_rivals(&mut self) {
        if !self.race().is_over() {
            self.run.update_rival(&self.shared);
        }
        let due = self.rivals_due();
        let out = self.playback.show();
        // A clock that has run out cannot tell a newcomer the time.
        let has_run_out = self.playback().is_some_and(|now| now.finished);
        let needs_new_clock = |kind: BestKind| {
            out != Some(Show::Rivals(kind))
                || (has_run_out && self.line_up(kind) != self.playback.line_up())
        };
        match (out, due) {
            (Some(Show::Replay), _) | (None, None) => {}
            (Some(Show::Recordings), _) => {
                let line_up = self.library().recordings(&self.shared.settings);
                self.playback.swap(line_up, &mut self.shared);
            }
            (_, Some(kind)) if needs_new_clock(kind) => self.launch_rivals(kind, false),
            (Some(Show::Rivals(kind)), _) if !self.race().is_over() => {
                self.playback.swap(self.line_up(kind), &mut self.shared);
            }
            _ => {}
        }
    }

    pub(super) fn start_rivals(&mut self, begun: Begun) {
        match self.rivals_due() {
            Some(BestKind::Race) if begun == Begun::Lap => self.change_rivals(),
            Some(kind) => {
                self.playback.speed = 1.0;
                self.launch_rivals(kind, true);
            }
            None => {}
        }
    }

    /// What should be out against the player now. A race has laps for ghosts only while it has no race.
    fn rivals_due(&self) -> Option<BestKind> {
        let phase = self.race().status().phase;
        let is_under_way = matches!(phase, RacePhase::Countdown | RacePhase::Racing);
        if is_under_way && self.library().rival(BestKind::Race).is_some() {
            Some(BestKind::Race)
        } else {
            self.is_in_lap().then_some(BestKind::Lap)
        }
    }

    fn line_up(&self, kind: BestKind) -> Vec<Entrant> {
        let mut line_up = self.library().opponents(kind, &self.shared.settings);
        if kind == BestKind::Race {
            let lap_start = self.run.lap_start();
            line_up.extend(self.library().pacemakers(lap_start.as_slice()));
        }
        line_up
    }

    /// Sends the ghosts off, level with the picture that this tick draws. In a countdown they wait on
    /// the grid. Only those that leave `from_start` pass the markers on the way.
    fn launch_rivals(&mut self, kind: BestKind, from_start: bool) {
        let line_up = self.line_up(kind);
        let began = match kind {
            BestKind::Lap => self.run.lap_began(),
            BestKind::Race => self.race().began(),
        };
        let running = self.shared.now.zip(began);
        let time = running.map_or(0.0, |(now, began)| now.time - began + now.lead);
        let shared = &mut self.shared;
        self.playback.launch(Show::Rivals(kind), line_up, shared);
        self.playback.set_paused(began.is_none());
        self.playback.step(shared, |clock| {
            let advanced = from_start.then(|| clock.advance(time)).flatten();
            advanced.or_else(|| Some(clock.jump_to(time)))
        });
    }
}
