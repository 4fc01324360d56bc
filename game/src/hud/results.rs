//! What the HUD says of a race that is over.

use super::wording::{clock, color_of, medal_line, signed, TextLine, NOTICE, PLAIN, QUIET};
use crate::ghost::{BestKind, GhostSource, RacePhase, RaceStatus, Session};

/// A longer race lists its fastest laps.
pub(super) const LAP_LINES: usize = 8;

pub(super) struct Results {
    /// Whether this race or the best one can be watched.
    pub has_replay: bool,
    pub heading: TextLine,
    pub total: TextLine,
    pub medal: TextLine,
    pub next_medal: TextLine,
    pub record: TextLine,
    /// The gap to a rival other than the best race, which `record` has.
    pub versus: TextLine,
    /// In the order driven.
    pub laps: Vec<TextLine>,
}

impl Results {
    /// `None` unless the race is over.
    pub fn of(session: &Session) -> Option<Self> {
        let race = session.race().status();
        let (is_finished, heading, total) = match race.phase {
            RacePhase::Finished => (true, "Finished", clock(race.time)),
            RacePhase::GivenUp => (false, "Not finished", String::new()),
            _ => return None,
        };
        let next_medal = race.next_medal.map(|(medal, time)| {
            TextLine::new(
                format!("{} at {}", medal_line(medal).text, clock(time)),
                QUIET,
            )
        });
        Some(Self {
            has_replay: is_finished || session.library().best(BestKind::Race).is_some(),
            heading: TextLine::new(heading, QUIET),
            total: TextLine::new(total, PLAIN),
            medal: race.medal.map(medal_line).unwrap_or_default(),
            next_medal: next_medal.unwrap_or_default(),
            record: record(race),
            versus: versus(session).unwrap_or_default(),
            laps: laps(&race.lap_times),
        })
    }
}

fn record(race: &RaceStatus) -> TextLine {
    match race.best_before.map(|best| (best, race.time - best)) {
        None if race.is_best => TextLine::new("New best race", NOTICE),
        None => TextLine::default(),
        Some((_, gap)) if race.is_best => {
            TextLine::new(format!("New best race  {}", signed(gap)), NOTICE)
        }
        Some((best, gap)) => TextLine::new(
            format!("Best race  {}  {}", clock(best), signed(gap)),
            color_of(gap),
        ),
    }
}

fn versus(session: &Session) -> Option<TextLine> {
    let rival = session.racing_against()?;
    let gap = session
        .gap()
        .filter(|_| rival.source != GhostSource::Best)?;
    let text = format!("vs {}  {}", rival.name(), signed(gap));
    Some(TextLine::new(text, color_of(gap)))
}

fn laps(times: &[f64]) -> Vec<TextLine> {
    let mut listed: Vec<(usize, f64)> = (1..).zip(times.iter().copied()).collect();
    listed.sort_by(|a, b| a.1.total_cmp(&b.1));
    listed.truncate(LAP_LINES);
    let fastest = listed.first().copied().filter(|_| times.len() > 1);
    listed.sort_by_key(|(number, _)| *number);
    let lines = listed.into_iter().map(|lap| {
        let color = if Some(lap) == fastest { NOTICE } else { PLAIN };
        TextLine::new(format!("Lap {}  {}", lap.0, clock(lap.1)), color)
    });
    lines.collect()
}
