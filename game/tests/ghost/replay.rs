//! The replay of a whole race, and what a race does to cameras and platforms.

use super::{
    plane::*,
    race::*,
    rig::*,
    support::{at, vec3, TICK},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    scene::{dim2, node::Node, rigidbody::RigidBodyType},
};
use motionkit::{
    ghost::{GhostCommand::*, GhostEvent, GhostSource, RacePhase},
    platform::{PlatformCommand, Start},
    CameraMovement, MovingPlatform,
};

pub fn add_platform(
    rig: &mut Rig,
    plane: Plane,
    configure: impl FnOnce(&mut MovingPlatform),
) -> Handle<Node> {
    let mut script = MovingPlatform::default();
    *script.timing.restart_with_lap = false;
    configure(&mut script);
    let base = at("Ferry", vec3(0.0, -50.0, 0.0)).with_script(script);
    let kind = RigidBodyType::KinematicPositionBased;
    if plane == Plane::Ground {
        return rig.add_box(base, kind, vec3(2.0, 0.2, 2.0));
    }
    let collider = dim2::collider::ColliderBuilder::new(at("Deck", Vector3::zeros()));
    let collider = collider.build(rig.graph_mut());
    let body = dim2::rigidbody::RigidBodyBuilder::new(base.with_child(collider));
    body.with_body_type(kind).build(rig.graph_mut()).to_base()
}

pub fn add_camera(rig: &mut Rig, target: Handle<Node>) -> Handle<Node> {
    let mut script = CameraMovement::default();
    (*script.target, *script.smooth) = (target, 30.0);
    let place = rig.position(target) + vec3(0.0, 2.0, -3.0);
    rig.add_pivot(at("Camera", place).with_script(script))
}

#[test]
fn the_replay_shows_the_racer_and_every_platform_as_they_were_drawn() {
    for plane in PLANES {
        let mut rig = circuit(plane, "Star", |script| {
            (*script.race.laps, *script.race.countdown) = (2, 0.5)
        });
        let ferry = add_platform(&mut rig, plane, |_| {});
        let lift = add_platform(&mut rig, plane, |lift| {
            *lift.timing.start = Start::OnMessage
        });
        let synced = add_platform(&mut rig, plane, |it| *it.timing.restart_with_lap = true);
        let mut unsynced = MovingPlatform::default();
        *unsynced.timing.restart_with_lap = false;
        let sign = rig.add_pivot(at("Sign", Vector3::zeros()).with_script(unsynced));
        let platforms = [ferry, lift, synced, sign];
        wait_for_go(&mut rig);
        let mut drawn = Vec::new();
        while status(&rig).phase == RacePhase::Racing {
            let tick = drawn.len() + 1;
            if let Some(command) = [
                (100, PlatformCommand::GoTo(1)),
                (300, PlatformCommand::GoTo(0)),
            ]
            .iter()
            .find(|it| it.0 == tick)
            {
                rig.send(lift, command.1);
            }
            let place = on_circuit(plane, (tick as f32 + 0.4) * TICK / LAP);
            rig.put(place.into());
            rig.step(TICK);
            drawn.push((place, platforms.map(|node| rig.position(node))));
        }
        drawn.pop();
        rig.run(1.3);
        let parked = rig.position(lift);

        rig.command(WatchReplay);
        let ghost = rig.ghost();
        let check = |rig: &Rig, index: usize| {
            assert_eq!(
                (rig.sources(), rig.ghost()),
                (vec![GhostSource::Replay], ghost)
            );
            assert!(
                (rig.position(ghost) - drawn[index].0).norm() < 0.012,
                "tick {index}"
            );
            for (at, node) in platforms.into_iter().enumerate() {
                let (was, next) = (drawn[index].1[at], drawn.get(index + 1).map(|it| it.1[at]));
                // A restart falls between two pictures, and the replay shows it in the first.
                if next.is_some_and(|next| (next - was).norm() > 0.05) {
                    assert_eq!(node, synced);
                    continue;
                }
                let off = (rig.position(node) - was).norm();
                assert!(off < 0.012, "{node} is {off} m out in tick {index}");
            }
        };
        for index in 0..400 {
            rig.step(TICK);
            check(&rig, index);
        }
        rig.command(Pause);
        rig.command(Seek(151.0 * f64::from(TICK)));
        check(&rig, 150);
        rig.run(0.5);
        check(&rig, 150);
        rig.command(Resume);
        for index in 151..drawn.len() {
            rig.step(TICK);
            check(&rig, index);
        }

        rig.run(0.2);
        assert_eq!((rig.state().playback(), rig.sources()), (None, vec![]));
        assert_eq!(count!(rig.events.take(), GhostEvent::ReplayEnded { .. }), 1);
        assert!((rig.position(lift) - parked).norm() < 1e-3);
        let before = rig.position(ferry);
        rig.run(0.25);
        assert!((rig.position(ferry) - before).norm() > 0.01);
    }
}

#[test]
fn each_marker_of_a_race_is_passed_once_either_way() {
    let mut rig = circuit(Plane::Ground, "Marked", |script| *script.race.laps = 3);
    for (index, stretch) in [(0.0, 1.04), (1.04, 1.06), (1.06, 2.5)]
        .into_iter()
        .enumerate()
    {
        drive(&mut rig, Plane::Ground, stretch, 1.0);
        rig.command(Mark(index.to_string()));
    }
    drive(&mut rig, Plane::Ground, (2.5, 3.1), 1.0);
    rig.events.take();
    rig.command(WatchReplay);
    rig.command(SetSpeed(660.0));
    rig.step(TICK);
    rig.command(Reverse);
    rig.step(TICK);
    let names = rig
        .events
        .take()
        .into_iter()
        .filter_map(|event| match event {
            GhostEvent::Marker { name, .. } => Some(name),
            _ => None,
        });
    assert_eq!(names.collect::<String>(), "012210");
}

#[test]
fn the_racers_camera_follows_the_ghost_and_comes_back_however_the_replay_ends() {
    let endings: [fn(&mut Rig); 4] = [
        |rig| rig.run(8.0),
        |rig| rig.queue(Stop),
        |rig| rig.queue(Retry),
        |rig| {
            let racer = rig.racer;
            rig.graph_mut()[racer].remove_script(0);
        },
    ];
    for end in endings {
        let mut rig = circuit(Plane::Ground, "Filmed", |script| *script.race.laps = 2);
        let (racer, other) = (rig.racer, rig.add_pivot(at("Other", vec3(90.0, 0.0, 0.0))));
        let [camera, bystander] = [racer, other].map(|target| add_camera(&mut rig, target));
        rig.step(TICK);
        drive(&mut rig, Plane::Ground, (0.0, 2.5), 1.0);
        let is_near =
            |rig: &Rig, camera, node| (rig.position(camera) - rig.position(node)).norm() < 5.0;
        rig.command(WatchReplay);
        for _ in 0..300 {
            rig.step(TICK);
            assert!(is_near(&rig, camera, rig.ghost()) && is_near(&rig, bystander, other));
        }
        end(&mut rig);
        rig.run(0.1);
        assert!(is_near(&rig, camera, racer));
    }
}

#[test]
fn a_platform_that_restarts_with_each_lap_is_where_the_ghost_found_it() {
    for plane in PLANES {
        let mut rig = circuit(plane, "Rider", |_| {});
        let synced = add_platform(&mut rig, plane, |it| *it.timing.restart_with_lap = true);
        let free = add_platform(&mut rig, plane, |it| *it.speed = 0.1);
        rig.run(0.73);
        for (lap, pace) in [(0.0, 0.93), (1.0, 1.17), (2.0, 0.71)] {
            drive(&mut rig, plane, (lap, lap + 0.2), pace);
            let age = rig.state().recording_time().unwrap() as f32;
            assert!(
                (rig.position(synced).x - 2.0 * age).abs() < 2e-3,
                "lap {lap}"
            );
            assert!(rig.position(free).x > 0.1 + 0.3 * lap);
            drive(&mut rig, plane, (lap + 0.2, lap + 1.0), pace);
        }
    }
}

#[test]
fn the_check_asks_for_restarts_where_there_are_laps() {
    let mut rig = Rig::new("Checked", |_| {});
    let [first, second] = [0; 2].map(|_| add_platform(&mut rig, Plane::Ground, |_| {}));
    let faulted = |rig: &Rig| {
        [first, second].map(|node| {
            let problems = rig
                .script::<MovingPlatform>(node)
                .problems(rig.graph(), node);
            problems
                .iter()
                .any(|it| it.field == "timing.restart_with_lap")
        })
    };
    let tick_box = |rig: &mut Rig, is_on| {
        *rig.script_mut::<MovingPlatform>(second)
            .timing
            .restart_with_lap = is_on
    };
    assert_eq!(faulted(&rig), [false, false]);
    tick_box(&mut rig, true);
    assert_eq!(faulted(&rig), [false, false]);
    rig.add_sprint();
    assert_eq!(faulted(&rig), [false, false]);
    tick_box(&mut rig, false);
    assert_eq!(faulted(&rig), [true, false]);
}
