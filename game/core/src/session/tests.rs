use super::{SessionCommand::*, *};
use crate::race::{GateId, GateState, Role};
use crate::Pose;
use nalgebra::Vector2;

const TICK: f64 = 1.0 / 60.0;

/// A racer on the Z axis.
#[derive(Default)]
struct Driver {
    session: Session,
    gates: Vec<GateState>,
    time: f64,
    z: f32,
}

impl Driver {
    fn on(course: &[(Role, f32)]) -> Self {
        let gate = |(&(role, z), id): (&(Role, f32), u64)| GateState {
            id: GateId(id),
            role,
            opening: Pose::translation(0.0, 0.0, z),
            home: Pose::translation(0.0, 0.0, z),
            moves: false,
            size: Vector2::repeat(10.0),
            enabled: true,
        };
        let mut driver = Self {
            gates: course.iter().zip(0..).map(gate).collect(),
            ..Self::default()
        };
        driver.tick(0.0, true, vec![]);
        driver
    }

    fn tick(&mut self, seconds: f64, teleported: bool, commands: Vec<SessionCommand>) {
        self.time += seconds;
        self.session.advance_playback(seconds);
        self.session.observe(
            &self.gates,
            Some(&TargetSample {
                time: self.time,
                lead: 0.0,
                pose: Pose::translation(0.0, 0.0, self.z),
                teleported,
            }),
        );
        self.session.run(commands);
    }

    fn send(&mut self, command: SessionCommand) {
        self.tick(0.0, false, vec![command]);
    }

    fn drive(&mut self, seconds: f64, speed: f32) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.z += speed * TICK as f32;
            self.tick(TICK, false, vec![]);
        }
    }

    fn respawn(&mut self, z: f32) {
        self.z = z;
        self.tick(TICK, true, vec![]);
    }

    /// The names of the events since the last call, but for those of every tick.
    fn story(&mut self) -> Vec<String> {
        let events = std::iter::from_fn(|| self.session.next_event());
        let events = events.filter(|event| !matches!(event, SessionEvent::Recorded(_)));
        let name = |text: String| text.chars().take_while(char::is_ascii_alphabetic).collect();
        events.map(|event| name(format!("{event:?}"))).collect()
    }

    fn best(&self) -> Option<f64> {
        Some(self.session.library().best(BestKind::Lap)?.duration())
    }
}

const SPRINT: [(Role, f32); 3] = [
    (Role::Start, 1.0),
    (Role::Checkpoint(1), 11.0),
    (Role::Finish, 21.0),
];

#[test]
fn a_lap_is_timed_split_and_kept() {
    let mut driver = Driver::on(&SPRINT);
    driver.drive(3.0, 8.0);
    let story = [
        "Started",
        "LapStarted",
        "LineUp",
        "Split",
        "Stopped",
        "Notice",
        "Lap",
        "NewBest",
    ];
    assert_eq!(driver.story(), story);
    assert!((driver.best().unwrap() - 2.5).abs() < 1e-4);
    assert!((driver.session.splits()[0].time - 1.25).abs() < 1e-4);
}

#[test]
fn the_next_lap_races_the_best_and_a_slower_one_leaves_it() {
    let mut driver = Driver::on(&SPRINT);
    driver.drive(3.0, 8.0);
    driver.respawn(0.0);
    driver.drive(2.25, 4.0);
    assert!((driver.session.playback().unwrap().time - 2.0).abs() < 1e-4);
    assert!((driver.session.gap().unwrap() - 1.0).abs() < 0.01);
    driver.story();
    driver.drive(4.0, 4.0);
    assert_eq!(driver.story(), ["Split", "Stopped", "Notice", "Lap"]);
    assert!((driver.best().unwrap() - 2.5).abs() < 1e-4);
}

#[test]
fn ticks_in_which_no_time_passes_are_no_part_of_a_lap() {
    let mut driver = Driver::on(&SPRINT);
    driver.drive(1.0, 8.0);
    (0..180).for_each(|_| driver.tick(0.0, false, vec![]));
    driver.drive(2.0, 8.0);
    assert!((driver.best().unwrap() - 2.5).abs() < 1e-4);
}

#[test]
fn a_recording_by_hand_plays_to_its_end_and_is_never_the_best() {
    let mut driver = Driver::on(&[]);
    driver.send(Play);
    assert_eq!(driver.story(), ["LineUp", "Notice"]);
    driver.send(Record);
    driver.drive(2.0, 3.0);
    driver.send(Record);
    driver.send(Play);
    let steps = [1.5, 1.5, 1.5].map(|seconds| driver.session.advance_playback(seconds));
    assert_eq!(
        steps.map(|step| Some(step?.finished)),
        [Some(false), Some(true), None]
    );
    assert_eq!(driver.best(), None);
}

#[test]
fn the_time_limit_cuts_within_the_tick() {
    let mut driver = Driver::on(&[]);
    driver.session.configure(SessionSettings {
        time_limit: 1.005,
        ..SessionSettings::default()
    });
    driver.send(Record);
    driver.drive(2.0, 3.0);
    let last = driver.session.library().last.as_ref().unwrap();
    assert!((last.duration() - 1.005).abs() < 1e-6);
}

#[test]
fn losing_the_target_ends_the_recording_and_refuses_the_next() {
    let mut driver = Driver::on(&[]);
    driver.send(Record);
    driver.drive(1.0, 3.0);
    driver.story();
    driver.session.observe(&[], None);
    driver.session.run(vec![Record]);
    assert_eq!(driver.story(), ["Stopped", "Notice", "Notice"]);
    assert!(!driver.session.is_recording());
}

#[test]
fn whatever_is_sent_a_finished_race_is_its_laps_and_more_and_its_replay_has_no_holes() {
    use crate::race::{RacePhase, RaceRules};
    let mut finished = 0;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut driver = Driver::on(&SPRINT);
        let race = RaceRules {
            laps: random.u32(1..4),
            countdown: f64::from(random.u8(0..2)),
            ..RaceRules::default()
        };
        driver.session.configure(SessionSettings {
            race,
            ..SessionSettings::default()
        });
        for _ in 0..120 {
            let commands = [
                Record,
                Stop,
                Play,
                Pause,
                Seek(1.0),
                Reverse,
                AbandonLap,
                ClearBest,
                Retry,
                WatchReplay,
            ];
            match random.u8(0..12) {
                0 => driver.send(random.choice(commands).unwrap()),
                1 => driver.respawn(random.f32() * 25.0),
                _ if driver.z > 21.0 => driver.respawn(0.0),
                _ => driver.drive(0.5, random.f32() * 30.0 - 3.0),
            }
            let status = driver.session.race().clone();
            if status.phase == RacePhase::Finished && !driver.session.is_recording() {
                finished += 1;
                assert_eq!(status.lap_times.len(), race.laps as usize, "seed {seed}");
                assert!(
                    status.time + 1e-6 >= status.lap_times.iter().sum(),
                    "seed {seed}"
                );
                driver.send(WatchReplay);
                driver.story();
                driver.session.advance_playback(1e6);
                let mut shown = 0.0;
                while let Some(event) = driver.session.next_event() {
                    if let SessionEvent::Played(step) = event {
                        shown += step.time;
                    }
                }
                assert!((shown - status.time).abs() < 1e-3, "seed {seed}");
                assert_eq!(driver.session.replay_time(), None);
            }
            if matches!(status.phase, RacePhase::Finished | RacePhase::GivenUp) {
                driver.z = 0.0;
                driver.tick(TICK, true, vec![Retry]);
            }
        }
    }
    assert!(finished > 100, "{finished}");
}
