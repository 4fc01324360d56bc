//! Keeps a run's gap against the right rival, on the right clock.

use super::{
    library::BestKind,
    run::{RecordingKind, Run},
    shared::Shared,
};
use motionkit_core::race::{CheckpointIndex, Moment, RivalGap};

impl Run {
    /// The racer's time at the start of the lap under way.
    pub fn lap_began(&self) -> Option<f64> {
        self.lap.as_ref()?;
        Some(self.recording(RecordingKind::Timed)?.began)
    }

    /// The race's time at the start of the lap under way.
    pub fn lap_start(&self) -> Option<f64> {
        Some(self.lap_began()? - self.race.began()?)
    }

    /// Takes the library's rival: a race in a race, or with none, a lap in a lap.
    pub fn update_rival(&mut self, shared: &Shared) {
        let library = &shared.library;
        if let Some(lap) = &mut self.lap {
            lap.known_lap = library.known_lap();
        }
        let race = library.rival(BestKind::Race).filter(|_| self.race.is_on());
        let laps_done = race.as_ref().map(|_| self.race.status().lap_times.len());
        let lap = || library.rival(BestKind::Lap).filter(|_| self.lap.is_some());
        let wanted = race.or_else(lap);
        if wanted.as_ref() == self.rival.as_ref().map(|(rival, _)| rival) {
            return;
        }
        for split in &mut self.splits {
            split.gap = None;
        }
        let elapsed = self.elapsed(laps_done.is_some());
        self.rival = wanted.map(|rival| {
            let gap = RivalGap::new(rival.ghost.clone(), laps_done, elapsed);
            (rival, gap)
        });
    }

    /// A lap has begun. The gap to a race goes on, and that to a lap begins afresh.
    pub fn begin_rival_lap(&mut self, shared: &Shared) {
        self.rival.take_if(|(_, gap)| !gap.is_race());
        self.update_rival(shared);
        if let Some((gap, time)) = self.running_gap() {
            gap.begin_lap(time, shared.course.checkpoint_count());
        }
    }

    pub fn follow_rival(&mut self, now: &Moment, shared: &Shared) {
        let due = self.lap.as_ref().map(|lap| lap.due(&shared.course));
        if let Some((gap, time)) = self.running_gap() {
            gap.follow(time, now.position(), due);
        }
    }

    /// The gap at the checkpoint that has just counted.
    pub fn split_rival(&mut self, shared: &Shared) -> Option<f64> {
        let mut passed: CheckpointIndex = self.lap.as_ref()?.due(&shared.course);
        passed.index = passed.index.saturating_sub(1);
        let (gap, time) = self.running_gap()?;
        gap.split(time, passed)
    }

    /// A lap of the race has counted.
    pub fn end_rival_lap(&mut self, is_last: bool) {
        if let Some((_, gap)) = &mut self.rival {
            gap.end_lap(self.race.status().time, is_last);
        }
    }

    /// The gap and the time on its clock. `None` between the laps of a rival that is a lap.
    fn running_gap(&mut self) -> Option<(&mut RivalGap, f64)> {
        let is_race = self.rival.as_ref()?.1.is_race();
        let time = self.elapsed(is_race);
        let (_, gap) = self.rival.as_mut()?;
        (is_race || self.lap.is_some()).then_some((gap, time))
    }

    /// The time of the race, or else of the lap.
    fn elapsed(&self, of_race: bool) -> f64 {
        if of_race {
            return self.race.status().time;
        }
        let lap = self.recording(RecordingKind::Timed);
        lap.map_or(0.0, |recording| recording.elapsed)
    }
}
