//! What makes a whole race out of laps, and how it stands.

/// The settings of a whole race. The default is none: endless laps, each for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RaceRules {
    /// With 0 there is no race.
    pub laps: u32,
    /// Seconds for which the racer is held before the clock starts. With 0 the line starts it.
    pub countdown: f64,
    /// The total time that wins each of [`Medal::ALL`], in seconds. 0 leaves that medal out.
    pub medals: [f64; 3],
}

impl RaceRules {
    /// Whether the racer is held before the clock starts.
    pub fn has_countdown(&self) -> bool {
        self.countdown > 0.0
    }

    /// What a race's id has before its track's. Never change it: saved races go by it.
    pub(super) fn id_prefix(&self) -> String {
        let start = if self.has_countdown() {
            "standing"
        } else {
            "rolling"
        };
        format!("race-{}-{start}-", self.laps)
    }

    /// The track's own part of a race's id. Any other id is returned whole.
    pub(super) fn strip_id_prefix(id: &str) -> &str {
        let rest = id
            .strip_prefix("race-")
            .and_then(|rest| rest.split_once('-'));
        let track = rest.and_then(|(_, rest)| {
            (rest.strip_prefix("standing-")).or(rest.strip_prefix("rolling-"))
        });
        track.unwrap_or(id)
    }

    /// The best medal that `time` wins. Times are compared as they are shown, to the millisecond.
    pub fn medal_for(&self, time: f64) -> Option<Medal> {
        let is_won = |target: f64| (time * 1000.0).round() <= (target * 1000.0).round();
        self.targets().find(|it| is_won(it.1)).map(|it| it.0)
    }

    /// The nearest medal that is better than `won`, and its time.
    pub fn medal_after(&self, won: Option<Medal>) -> Option<(Medal, f64)> {
        self.targets().take_while(|it| Some(it.0) != won).last()
    }

    fn targets(&self) -> impl Iterator<Item = (Medal, f64)> {
        let all = Medal::ALL.into_iter().zip(self.medals);
        all.filter(|(_, target)| *target > 0.0)
    }
}

/// What a race's total time has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medal {
    /// The best.
    Gold,
    /// The second.
    Silver,
    /// The third.
    Bronze,
}

impl Medal {
    /// The best first.
    pub const ALL: [Self; 3] = [Self::Gold, Self::Silver, Self::Bronze];
}

/// How far a race has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RacePhase {
    /// The racer is free, and no race is being timed.
    #[default]
    Ready,
    /// The racer is held at its start.
    Countdown,
    /// The clock runs.
    Racing,
    /// Every lap is driven. Gates count for nothing until the next try.
    Finished,
    /// A race that needs a countdown ended early. Gates count for nothing until the next try.
    GivenUp,
}

/// How a race stands. Times are in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RaceStatus {
    /// How far it has got.
    pub phase: RacePhase,
    /// How many laps it has.
    pub laps: u32,
    /// The whole seconds that are left of the countdown, rounded up. 0 outside it.
    pub countdown: u32,
    /// The total time so far, or at the finish.
    pub time: f64,
    /// The times of the laps that have counted.
    pub lap_times: Vec<f64>,
    /// The total time at the end of each of those.
    pub lap_ends: Vec<f64>,
    /// What it won, once it is finished.
    pub medal: Option<Medal>,
    /// The next medal up and its time, once it is finished.
    pub next_medal: Option<(Medal, f64)>,
    /// The best total before it, once it is finished.
    pub best_before: Option<f64>,
    /// Whether it is finished, and became the best race.
    pub is_best: bool,
}

#[cfg(test)]
mod tests {
    use super::{Medal::*, *};

    #[test]
    fn a_time_wins_the_best_medal_that_it_meets_as_it_is_shown() {
        let medals = [f64::from(10.2_f32), 0.0, 30.0];
        let rules = RaceRules {
            medals,
            ..RaceRules::default()
        };
        let won = [10.2004, 10.2006, 30.0, 30.001].map(|time| rules.medal_for(time));
        assert_eq!(won, [Some(Gold), Some(Bronze), Some(Bronze), None]);
        let next = won.map(|won| rules.medal_after(won).map(|it| it.0));
        assert_eq!(next, [None, Some(Gold), Some(Gold), Some(Bronze)]);
    }
}
