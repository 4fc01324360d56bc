//! What gates and the countdown do to a run: they begin and finish its laps and its race.

use super::{
    library::BestKind,
    output::{Notice, Output},
    run::{
        RecordingKind::{self, Timed},
        Run,
    },
    shared::Shared,
};
use crate::{
    ghost::messages::{GhostEvent, StopReason},
    race::gate_node,
};
use motionkit_core::race::{
    GateCrossing, GateState, LapOutcome, LapProgress, Moment, RaceProgress, Split, Step, Track,
};

/// What a step has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Begun {
    Lap,
    /// A race, and with no countdown its first lap too.
    Race,
}

impl Run {
    /// Deals with one step: first the gates on the way, then its end.
    pub fn follow(&mut self, step: Step, shared: &mut Shared) -> Option<Begun> {
        let now = step.moment;
        for (name, value) in step.channels {
            self.set_channel(name, value);
        }
        let mut begun = None;
        let meets_gates = !now.teleported && shared.settings.use_gates;
        if let Some(before) = self.followed.filter(|_| meets_gates) {
            for crossed in &step.crossings {
                if !self.race.uses_gates() {
                    break;
                }
                let at_gate = before.towards(&now, crossed.crossing.fraction);
                self.record(at_gate, shared);
                begun = begun.max(self.pass(crossed, at_gate, shared));
            }
        }
        self.record(now, shared);
        begun.max(self.count_down(now.time, shared))
    }

    /// Ends whatever is under way, and makes ready for a race under the present rules.
    pub fn reset_race(&mut self, shared: &mut Shared) {
        self.stop_all(StopReason::Abandoned, shared);
        self.race = RaceProgress::new(shared.settings.race);
        self.is_start_called_off = false;
        self.splits.clear();
    }

    /// Ends the lap without counting it. A race goes on.
    pub fn abandon_lap(&mut self, shared: &mut Shared) {
        self.stop(Timed, StopReason::Abandoned, shared);
        self.record_way_to_start(shared);
    }

    /// Begins a recording if a race is on and no lap is.
    fn record_way_to_start(&mut self, shared: &mut Shared) {
        if self.race.is_on() && self.recording(Timed).is_none() {
            self.begin(Timed, shared);
        }
    }

    /// Counts from this tick's sample, as the first try does, so that the level is in step with it.
    pub fn begin_countdown(&mut self, shared: &mut Shared) {
        if let Some(now) = self.followed {
            self.count_down(now.time, shared);
        }
    }

    fn count_down(&mut self, time: f64, shared: &mut Shared) -> Option<Begun> {
        if self.is_start_called_off {
            return None;
        }
        let seconds = self.race.count_down(time)?;
        if seconds > 0 {
            let node = shared.node;
            shared.announce(GhostEvent::Countdown { node, seconds });
            return None;
        }
        self.start_race(time, shared);
        self.record_way_to_start(shared);
        Some(Begun::Race)
    }

    fn start_race(&mut self, time: f64, shared: &mut Shared) {
        self.race
            .begin(time, shared.settings.record, &self.channels);
        self.rival = None;
        self.update_rival(shared);
        if self.race.is_on() {
            shared.emit(Output::RecordParts(RecordingKind::Race));
        }
        shared.announce(GhostEvent::RaceStarted { node: shared.node });
    }

    fn pass(
        &mut self,
        crossed: &GateCrossing,
        at_gate: Moment,
        shared: &mut Shared,
    ) -> Option<Begun> {
        let node = shared.node;
        let gate = crossed.gate;
        let is_first = !self.crossed.contains(&gate.id);
        if is_first {
            self.crossed.push(gate.id);
        }
        if !crossed.crossing.forwards {
            shared.announce(GhostEvent::WrongWay {
                node,
                gate: gate_node(gate.id),
            });
            shared.notify(Notice::WrongWay {
                gate: gate.id,
                is_first,
            });
        }
        let lap = self.lap.as_mut();
        match lap.map_or(LapOutcome::None, |lap| {
            lap.cross(crossed, at_gate, &shared.course)
        }) {
            LapOutcome::None => {}
            LapOutcome::Split => self.split(&gate, shared),
            LapOutcome::Finished => self.finish_lap(shared),
            LapOutcome::Fault(fault) => {
                shared.announce(GhostEvent::CheckpointMissed { node });
                shared.notify(Notice::LapFault(fault));
            }
        }
        let lap_begins =
            crossed.crossing.forwards && gate.role.begins_a_lap() && self.race.uses_gates();
        let begun = lap_begins.then(|| self.begin_lap(gate, at_gate, shared));
        self.record_way_to_start(shared);
        begun
    }

    fn begin_lap(&mut self, gate: GateState, at_gate: Moment, shared: &mut Shared) -> Begun {
        self.stop(Timed, StopReason::Abandoned, shared);
        let mut begun = Begun::Lap;
        if self.race.starts_at_line() {
            self.start_race(at_gate.time, shared);
            begun = Begun::Race;
        }
        shared.course.mark_passed(gate.id);
        self.splits.clear();
        self.lap = Some(LapProgress::new(gate, at_gate, shared.library.known_lap()));
        self.begin_rival_lap(shared);
        self.begin(Timed, shared);
        shared.announce(GhostEvent::LapStarted {
            node: shared.node,
            gate: gate_node(gate.id),
            elapsed: shared.now.map_or(0.0, |now| now.time - at_gate.time),
        });
        begun
    }

    fn split(&mut self, gate: &GateState, shared: &mut Shared) {
        let Some(recording) = &mut self.recordings[Timed as usize] else {
            return;
        };
        shared.course.mark_passed(gate.id);
        recording.split();
        let split = Split {
            time: recording.elapsed,
            gap: self.split_rival(shared),
        };
        shared.announce(GhostEvent::Split {
            node: shared.node,
            gate: gate_node(gate.id),
            index: self.splits.len(),
            time: split.time,
            gap: split.gap,
        });
        self.splits.push(split);
    }

    fn finish_lap(&mut self, shared: &mut Shared) {
        let Some(lap) = self.stop(Timed, StopReason::Finished, shared) else {
            return;
        };
        let node = shared.node;
        let time = lap.duration();
        let previous = shared.library.best_time(BestKind::Lap);
        shared.notify(Notice::Lap {
            time,
            best_before: previous,
        });
        shared.announce(GhostEvent::Lap { node, time });
        if shared.library.offer(BestKind::Lap, &lap) {
            shared.announce(GhostEvent::NewBest {
                node,
                time,
                previous,
            });
            shared.emit(Output::SaveBestLap(lap.clone()));
        }
        let is_last = self.race.count_lap(&lap);
        self.end_rival_lap(is_last);
        if is_last {
            self.finish_race(shared);
        }
    }

    fn finish_race(&mut self, shared: &mut Shared) {
        let id = shared
            .library
            .track_of(BestKind::Race)
            .map_or("", Track::id);
        let best = shared.library.best_time(BestKind::Race);
        let Some(race) = self.race.finish(id, &shared.settings.player_name, best) else {
            return;
        };
        let status = self.race.status();
        self.opponents = shared.library.opponents(BestKind::Race, &shared.settings);
        shared.library.keep_race(&race);
        if status.is_best {
            shared.library.offer(BestKind::Race, &race);
        }
        shared.emit(Output::KeepRace {
            is_best: status.is_best,
        });
        shared.announce(GhostEvent::RaceFinished {
            node: shared.node,
            time: status.time,
            medal: status.medal,
            is_best: status.is_best,
        });
    }
}
