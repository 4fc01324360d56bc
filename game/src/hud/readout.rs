//! What the HUD says of a script, as plain text.

use super::{
    results::Results,
    rival_list::RivalChoices,
    wording::{
        clock, color_of, gap_line, notice_text, signed, with_key, TextLine, NOTICE, PLAIN, QUIET,
        UNSAVED,
    },
};
use crate::{
    ghost::{
        Ghost, GhostCommand, GhostMove, GhostSource, HudMode, Playback, RacePhase, Rival, Session,
    },
    world::{control_name, InputAction},
};

pub(super) const SPLIT_LINES: usize = 4;

/// A button: what it says, and what it sends.
#[derive(Clone)]
pub(super) struct ButtonAction {
    pub label: String,
    pub command: GhostCommand,
}

pub(super) struct Readout {
    /// Of the lap or recording, or of what is being watched.
    pub time: TextLine,
    /// The lap of a race, as "2/3", and the race's time. Empty with no race.
    pub lap: String,
    pub total: String,
    pub gap: TextLine,
    /// Whom the gap and the splits are against, with its time, and its name alone.
    pub rival: TextLine,
    pub rival_name: String,
    pub best: TextLine,
    pub best_race: TextLine,
    /// Says that a best time will not be kept.
    pub unsaved: TextLine,
    /// The latest few.
    pub splits: Vec<TextLine>,
    pub notice: TextLine,
    pub countdown: String,
    /// The actions of the record key and of the play key.
    pub actions: [ButtonAction; 2],
    pub is_recording: bool,
    pub is_replay: bool,
    /// Whether the replay has more than one racer to follow.
    pub has_next_racer: bool,
    /// Whether the racer is at its start, and there is a best race.
    pub can_watch_best: bool,
    pub for_players: bool,
    /// `None` when playback cannot be controlled.
    pub playback: Option<Playback>,
    pub results: Option<Results>,
    /// `None` while the player is racing or watching.
    pub choices: Option<RivalChoices>,
}

impl Readout {
    /// `None` until the script has started.
    pub fn of(script: &GhostMove) -> Option<Self> {
        let session = script.session()?;
        let race = session.race().status();
        let replay_time = session.replay_time();
        let is_recording = session.is_recording();
        let watched = session.watched();
        let is_between_laps = race.phase == RacePhase::Racing && !session.is_in_lap();
        let is_on_grid = race.phase == RacePhase::Countdown && replay_time.is_none();
        let time = if is_between_laps || is_on_grid {
            race.lap_times.last().copied()
        } else {
            let watched_time = watched.map(|playback| playback.time);
            let last_time = script.recording().map(Ghost::duration);
            session.recording_time().or(watched_time).or(last_time)
        };
        let mut lap = String::new();
        let mut total = String::new();
        if race.laps > 0 {
            lap = lap_of(session);
            total = clock(replay_time.unwrap_or(race.time));
        }
        let is_replay = replay_time.is_some();
        let rival = rival_of(session);
        let rival = rival.as_ref();
        let lap_label = if race.laps > 0 { "Best lap" } else { "Best" };
        let is_at_start = matches!(race.phase, RacePhase::Ready | RacePhase::Countdown);
        let gap = script.gap().filter(|_| !is_replay);
        let is_idle = watched.is_none() && !is_recording;
        Some(Self {
            time: TextLine::new(clock(time.unwrap_or(0.0)), PLAIN),
            lap,
            total,
            gap: gap.map(gap_line).unwrap_or_default(),
            rival: rival
                .map(|it| rival_line(it, is_replay))
                .unwrap_or_default(),
            rival_name: rival.map(Rival::name).unwrap_or_default(),
            best: best_line(lap_label, script.best(), rival),
            best_race: best_line("Best race", script.best_race(), rival),
            unsaved: TextLine::new(
                if script.is_best_unsaved() {
                    UNSAVED
                } else {
                    ""
                },
                NOTICE,
            ),
            splits: splits(session),
            notice: TextLine::new(script.notice().map(notice_text).unwrap_or_default(), NOTICE),
            countdown: match race.countdown {
                0 if session.race().says_go() => "Go!".to_owned(),
                0 => String::new(),
                seconds => seconds.to_string(),
            },
            actions: actions(script, session),
            is_recording,
            is_replay,
            has_next_racer: session.replay_racers().count() > 1,
            can_watch_best: is_at_start && is_idle && script.best_race().is_some(),
            for_players: *script.controls.hud == HudMode::Player,
            playback: watched,
            results: Results::of(session).filter(|_| is_idle),
            choices: RivalChoices::of(script),
        })
    }

    /// The notice, or while there is none, any word that a best time will not be kept.
    pub fn notice_or_unsaved(&self) -> &str {
        if self.notice.text.is_empty() {
            &self.unsaved.text
        } else {
            &self.notice.text
        }
    }

    /// Everything but the time, for a game's own text.
    pub fn status(&self) -> String {
        let lines = [
            &self.gap,
            &self.rival,
            &self.best,
            &self.best_race,
            &self.unsaved,
        ]
        .into_iter()
        .chain(&self.splits);
        let texts = lines.chain([&self.notice]).map(|line| line.text.as_str());
        let texts: Vec<_> = texts.filter(|text| !text.is_empty()).collect();
        texts.join("\n")
    }
}

/// A replay counts the laps of the race that it shows.
fn lap_of(session: &Session) -> String {
    let race = session.race().status();
    let replay = session.replayed_race().zip(session.replay_time());
    let done = replay.map_or(race.lap_times.len(), |(replayed, time)| {
        replayed.splits().partition_point(|end| *end <= time)
    });
    format!("{}/{}", (done + 1).min(race.laps as usize), race.laps)
}

/// Whom the gap and the splits are against, or will be. In a replay, whom the camera follows.
fn rival_of(session: &Session) -> Option<Rival> {
    let shown = session.followed_racer().or(session.racing_against());
    shown.cloned().or_else(|| session.rival())
}

fn rival_line(rival: &Rival, is_replay: bool) -> TextLine {
    let lead_in = if is_replay { "Watching" } else { "vs" };
    let text = format!("{lead_in} {}  {}", rival.name(), clock(rival.time()));
    TextLine::new(text, PLAIN)
}

/// Empty if the rival's line gives this time already.
fn best_line(label: &str, best: Option<&Ghost>, rival: Option<&Rival>) -> TextLine {
    let own = rival.filter(|rival| rival.source == GhostSource::Best);
    let best = best.filter(|best| own.is_none_or(|own| own.ghost != **best));
    let line =
        best.map(|best| TextLine::new(format!("{label}  {}", clock(best.duration())), QUIET));
    line.unwrap_or_default()
}

fn splits(session: &Session) -> Vec<TextLine> {
    let hidden = session.splits().len().saturating_sub(SPLIT_LINES);
    let splits = session.splits().iter().zip(1..).skip(hidden);
    let splits = splits.map(|(split, number)| {
        let text = format!("Split {number}  {}", clock(split.time));
        match split.gap {
            Some(gap) => TextLine::new(format!("{text}  {}", signed(gap)), color_of(gap)),
            None => TextLine::new(text, QUIET),
        }
    });
    splits.collect()
}

fn actions(script: &GhostMove, session: &Session) -> [ButtonAction; 2] {
    let [first, second] = script.controls.commands(session);
    let controls = &script.controls;
    let is_finished = session.race().status().phase == RacePhase::Finished;
    let shows_best = !is_finished && script.best_race().is_some();
    let retry = control_name(InputAction::Retry, &controls.record_key);
    let replay = control_name(InputAction::Replay, &controls.play_key);
    [(first, retry), (second, replay)].map(|(command, key)| {
        let label = match command {
            GhostCommand::Record if session.is_recording() => "Stop",
            GhostCommand::Record => "Record",
            GhostCommand::Retry => "Retry",
            GhostCommand::WatchReplay if shows_best => "Watch Best",
            GhostCommand::WatchReplay => "Watch Replay",
            GhostCommand::Stop if session.race().is_over() => "Results",
            GhostCommand::Stop => "Back",
            _ => "Play",
        };
        ButtonAction {
            label: with_key(label, key),
            command,
        }
    })
}
