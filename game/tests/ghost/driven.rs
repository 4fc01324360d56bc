//! Only a lap that was driven counts.

use super::{
    plane::*,
    rig::*,
    support::{World, TICK},
};
use fyrox::core::algebra::Vector3;
use motionkit::ghost::{GateKind, GhostCommand::*, GhostEvent};
use motionkit_core::Pose;
use std::f32::consts::TAU;

const RADIUS: f32 = 25.0;
const LAP: f32 = TAU * RADIUS;

/// A circuit of 157 m, driven at 10 m/s, with its line at 0 m.
struct Circuit {
    rig: Rig,
    plane: Plane,
    announces: bool,
    metres: f32,
}

impl Circuit {
    /// In 2D and 3D, announced and not, with a checkpoint halfway and with none.
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|case| {
            let plane = PLANES[case & 1];
            let mut rig = plane.rig("Circler", |_| {});
            plane.add_gate(&mut rig, GateKind::StartFinish, 0.0);
            if case & 4 == 0 {
                let far = plane.add_gate(&mut rig, GateKind::Checkpoint { order: 1 }, 0.0);
                rig.graph_mut()[far].set_position(plane.point(2.0 * RADIUS, 0.0));
                *rig.script_mut::<motionkit::RaceGate>(far).direction = plane.point(0.0, -1.0);
            }
            rig.teleport(on_circle(plane, -2.0));
            Self {
                rig,
                plane,
                announces: case & 2 == 0,
                metres: -2.0,
            }
        })
    }

    fn drive_to(&mut self, to: f32) {
        let (plane, from) = (self.plane, std::mem::replace(&mut self.metres, to));
        let speed = 10.0_f32.copysign(to - from);
        self.rig.follow(f64::from((to - from) / speed), |time| {
            on_circle(plane, from + speed * time as f32).into()
        });
    }

    fn respawn_at(&mut self, metres: f32) {
        self.metres = metres;
        self.rig.put(on_circle(self.plane, metres).into());
        if self.announces {
            self.rig.queue(Teleported);
        }
        self.rig.step(TICK);
    }

    fn laps(&self) -> Vec<f64> {
        lap_times(&self.rig.events.take())
    }
}

fn on_circle(plane: Plane, metres: f32) -> Vector3<f32> {
    let (sin, cos) = (metres / RADIUS).sin_cos();
    plane.point(RADIUS - RADIUS * cos, RADIUS * sin)
}

#[test]
fn a_respawn_further_on_is_no_lap_and_the_next_lap_counts() {
    for to in [LAP - 3.0, LAP - 0.05, LAP, LAP - 30.0, 88.0] {
        for mut circuit in Circuit::all() {
            circuit.drive_to(85.0);
            circuit.respawn_at(to);
            circuit.drive_to(LAP + 10.0);
            assert_eq!(circuit.laps(), [0.0; 0], "to {to}");
            circuit.drive_to(3.0 * LAP + 1.0);
            assert_time(circuit.rig.best_time().unwrap(), f64::from(LAP) / 10.0);
        }
    }
}

#[test]
fn a_respawn_just_past_the_line_and_a_turn_back_over_it_is_no_lap() {
    for mut circuit in Circuit::all() {
        circuit.drive_to(85.0);
        circuit.respawn_at(3.0);
        circuit.drive_to(-3.0);
        circuit.drive_to(10.0);
        assert_eq!(circuit.laps(), [0.0; 0]);
    }
}

#[test]
fn a_respawn_further_back_costs_its_time_and_the_lap_counts() {
    for (from, to) in [
        (120.0, 100.0),
        (120.0, LAP / 2.0),
        (120.0, 70.0),
        (155.0, 150.0),
        (40.0, 1.0),
    ] {
        for mut circuit in Circuit::all() {
            circuit.drive_to(from);
            circuit.respawn_at(to);
            circuit.drive_to(LAP + 1.0);
            let laps = circuit.laps();
            assert_eq!(laps.len(), 1, "{from} to {to}");
            assert_time(laps[0], f64::from((LAP + from - to) / 10.0 + TICK));
        }
    }
}

#[test]
fn a_reset_on_the_spot_or_beside_the_route_keeps_the_lap() {
    for plane in PLANES {
        for (aside, ahead) in [
            (0.0, 25.0),
            (1.0, 25.0),
            (-4.0, 24.0),
            (9.0, 22.0),
            (4.0, 21.0),
        ] {
            let mut rig = plane.sprint_rig("Reset");
            rig.go(plane.point(0.0, 25.0), 10.0);
            rig.teleport(plane.point(aside, ahead));
            rig.go(plane.point(0.0, 29.0), 10.0);
            rig.go(plane.point(0.0, 32.0), 10.0);
            assert!(
                rig.best_time().is_some_and(|time| time > 2.999),
                "{aside}, {ahead}"
            );
        }
    }
}

#[test]
fn ground_that_was_skipped_can_be_driven_after_all() {
    for plane in PLANES {
        let mut rig = plane.sprint_rig("Penitent");
        rig.go(plane.point(0.0, 13.0), 10.0);
        rig.teleport(plane.point(0.0, 19.0));
        rig.go(plane.point(0.0, 32.0), 10.0);
        assert_eq!(
            count!(rig.events.take(), GhostEvent::CheckpointMissed { .. }),
            2
        );
        assert_eq!(rig.best_time(), None);
        rig.go(plane.point(0.0, 12.0), 10.0);
        rig.go(plane.point(0.0, 32.0), 10.0);
        assert_time(rig.best_time().unwrap(), 6.4);
    }
}

#[test]
fn teleports_in_a_row_cross_no_gate() {
    let rows: [&[f32]; 5] = [
        &[18.0, 32.0],
        &[18.0, 18.0, 32.0],
        &[32.0, 60.0],
        &[15.0, 6.0, 25.0, 32.0],
        &[8.0, 32.0, 35.0],
    ];
    for (plane, row) in PLANES
        .into_iter()
        .flat_map(|plane| rows.map(|row| (plane, row)))
    {
        let mut rig = plane.sprint_rig("Blinker");
        rig.go(plane.point(0.0, 5.0), 10.0);
        for &ahead in row {
            rig.put(plane.point(0.0, ahead).into());
            rig.step(TICK);
        }
        rig.run(1.0);
        assert_eq!(
            count!(rig.events.take(), GhostEvent::Split { .. }),
            0,
            "{row:?}"
        );
        rig.command(Stop);
        let cuts = rig.state().recording().unwrap().cuts().len();
        let moves = 1 + row.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert_eq!(cuts, moves, "{row:?}");
    }
}

#[test]
fn a_racer_that_moves_only_in_some_ticks_is_timed() {
    let patterns: [&[u32]; 5] = [&[2], &[3], &[6], &[2, 3, 1, 4], &[2, 2, 2, 2, 2, 2, 12]];
    for (plane, gaps) in PLANES
        .into_iter()
        .flat_map(|plane| patterns.map(|it| (plane, it)))
    {
        let mut rig = plane.sprint_rig("Remote");
        let mut ticks = 0;
        for &gap in gaps.iter().cycle().take(40) {
            (1..gap).for_each(|_| rig.step(TICK));
            ticks += gap;
            rig.put(plane.point(0.0, 40.0 * TICK * ticks as f32).into());
            rig.step(TICK);
        }
        let best = rig.state().best().unwrap_or_else(|| panic!("{gaps:?}"));
        let longest = f64::from(*gaps.iter().max().unwrap()) / 60.0;
        assert!((best.duration() - 0.75).abs() < longest, "{gaps:?}");
        assert_eq!(best.cuts(), [0.0; 0]);
    }
}

#[test]
fn ground_covered_while_the_clock_stands_is_not_driven() {
    for teleport in [0.0, 1.0] {
        let mut rig = Rig::new("Sneak", |script| *script.accuracy.teleport = teleport);
        rig.add_sprint();
        rig.go(Vector3::z() * 5.0, 10.0);
        rig.sender().send_global(motionkit::ClockCommand::Pause);
        rig.go(Vector3::z() * 29.0, 10.0);
        rig.sender().send_global(motionkit::ClockCommand::Resume);
        rig.go(Vector3::z() * 40.0, 10.0);
        assert_eq!(rig.best_time(), None);
    }
}

#[test]
fn a_gate_that_is_put_behind_the_racer_is_not_crossed() {
    let mut rig = Rig::new("Statue", |script| *script.race.track_id = "fixed".into());
    rig.add_gate(GateKind::Start, 1.0);
    let finish = rig.add_gate(GateKind::Finish, 90.0);
    rig.step(TICK);
    rig.go(Vector3::z() * 5.0, 10.0);
    rig.graph_mut()[finish].set_position(Vector3::z() * 3.0);
    rig.run(1.0);
    assert_eq!(rig.best_time(), None);
}

#[test]
fn skipping_the_first_checkpoint_of_a_circuit_is_reported() {
    let mut rig = Rig::new("Infield", |_| {});
    rig.add_gate(GateKind::StartFinish, 1.0);
    rig.add_gate(GateKind::Checkpoint { order: 1 }, 50.0);
    rig.step(TICK);
    for (x, z) in [(0.0, 5.0), (9.0, 5.0), (9.0, -5.0), (0.0, -5.0), (0.0, 5.0)] {
        rig.go(Plane::Ground.point(x, z), 20.0);
    }
    assert_eq!(
        count!(rig.events.take(), GhostEvent::CheckpointMissed { .. }),
        1
    );
}

#[test]
fn a_finished_lap_outlasts_the_stub_of_the_next() {
    for (ending, mut circuit) in [Stop, AbandonLap, Record].into_iter().zip(Circuit::all()) {
        circuit.drive_to(LAP + 40.0);
        circuit.rig.command(ending);
        assert_time(circuit.rig.state().recording().unwrap().duration(), 15.708);
        circuit.rig.command(Play);
        assert_eq!(circuit.rig.sources().len(), 1);
    }
}

/// Moves the racer, the gates and whatever else hangs from the root, or the root itself.
fn shift_origin(world: &mut World, by: Vector3<f32>, by_the_root: bool) {
    let root = world.graph().get_root();
    let mut nodes = world.graph()[root].children().to_vec();
    if by_the_root {
        nodes = vec![root];
    }
    for node in nodes {
        world.graph_mut()[node].local_transform_mut().offset(by);
    }
}

#[test]
fn a_floating_origin_changes_neither_the_lap_nor_its_ghost() {
    for (plane, case) in PLANES
        .into_iter()
        .flat_map(|plane| [0, 1, 2].map(|it| (plane, it)))
    {
        let mut rig = plane.five_second_lap(World::new(), "Floater");
        let mut origin = Vector3::zeros();
        // The second falls in the tick that crosses the checkpoint.
        for (ticks, aside, ahead) in [(60, 0.0, -1000.0), (190, 300.0, 40.0), (20, 0.0, -8.0)] {
            (0..ticks).for_each(|_| rig.step(TICK));
            shift_origin(&mut rig, plane.point(aside, ahead), false);
            origin += plane.point(aside, ahead);
            if case == 1 {
                rig.queue(Teleported);
            }
        }
        rig.run(1.0);
        let best = rig.state().best().expect("a lap").clone();
        // Physics rounds each step a kilometre out.
        assert!((best.duration() - 5.0).abs() < 5e-3, "{best:?}");
        assert_eq!(best.cuts(), [0.0; 0]);
        assert!((best.position_at(5.0) - plane.point(0.0, 52.0)).norm() < 0.02);

        rig.teleport(origin);
        rig.run(1.0);
        if case == 2 {
            rig.command(Pause);
        }
        let before = rig.position(rig.ghost());
        shift_origin(&mut rig, -origin, false);
        rig.step(0.0);
        assert!((rig.position(rig.ghost()) - (before - origin)).norm() < 0.01);
        assert!((before - origin - rig.position(rig.racer)).norm() < 0.03);
        assert_near(&rig.pose(rig.find("Ghost trail")), &Pose::identity());
        assert_eq!(rig.state().best(), Some(&best));
    }
}

#[test]
fn a_floating_origin_may_move_the_root_of_a_course_of_one_gate() {
    for mut circuit in Circuit::all() {
        circuit.drive_to(60.0);
        shift_origin(&mut circuit.rig, circuit.plane.point(-500.0, 200.0), true);
        circuit.drive_to(LAP + 20.0);
        let rig = &circuit.rig;
        assert_time(rig.best_time().unwrap(), f64::from(LAP) / 10.0);
        assert!((rig.position(rig.ghost()) - rig.position(rig.racer)).norm() < 0.03);
        let trail = rig.position(rig.find("Ghost trail"));
        assert!((trail - circuit.plane.point(-500.0, 200.0)).norm() < 0.01);
    }
}
