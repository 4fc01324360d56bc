use crate::{plan, position, random_plan, route, uneven_points};
use motionkit_core::platform::{
    Bookmark, Ending,
    Milestone::{self, Finished, Jumped, Waypoint},
    Playhead, Route, TurnRule,
};
use nalgebra::Vector3;

const FLOORS: [[f32; 3]; 4] = [[0.0; 3], [0.0, 2.0, 0.0], [0.0, 4.0, 0.0], [0.0, 6.0, 0.0]];

fn started(route: &Route) -> Playhead {
    let mut playhead = Playhead::new(route);
    playhead.start(route);
    playhead
}

fn advance(playhead: &mut Playhead, route: &Route, dt: f32) -> Vec<Milestone> {
    let mut milestones = Vec::new();
    playhead.advance(route, dt, |milestone| milestones.push(milestone));
    milestones
}

fn place(playhead: &Playhead, route: &Route) -> Vector3<f32> {
    playhead.pose(route).translation.vector
}

fn command(playhead: &mut Playhead, route: &Route, random: &mut fastrand::Rng) {
    match random.u8(..6) {
        0 => playhead.pause(),
        1 => playhead.reverse(route),
        2 => drop(playhead.go_to(route, random.usize(..7))),
        3 => playhead.go_home(route),
        _ => playhead.start(route),
    }
}

pub fn command_at_random(route: &Route, random: &mut fastrand::Rng, ticks: &[f32]) {
    let mut playhead = started(route);
    for &dt in ticks {
        command(&mut playhead, route, random);
        playhead.advance(route, dt, |_| {});
        playhead = Playhead::resume(route, &playhead.bookmark(route));
        let matrix = playhead.pose(route).to_homogeneous();
        assert!(matrix.iter().all(|value| value.is_finite()), "{playhead:?}");
    }
}

#[test]
fn left_to_run_it_agrees_with_the_pure_function_whatever_the_ticks() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..300 {
        let route = route(random_plan(&mut random));
        let mut stepped = started(&route);
        let sign = if case % 3 == 0 { -1.0 } else { 1.0 };
        if sign < 0.0 {
            stepped.reverse(&route);
        }
        let (mut at_once, mut time, mut heard) = (stepped, 0.0, Vec::new());
        for _ in 0..200 {
            let dt = f32::from(random.u8(1..)) / 256.0;
            time += dt;
            heard.extend(advance(&mut stepped, &route, dt));
            let expected = position(&route, sign * f64::from(time));
            assert!((place(&stepped, &route) - expected).norm() < 1e-4);
        }
        let heard_at_once = advance(&mut at_once, &route, time);
        assert!(heard.ends_with(&heard_at_once), "{case}");
        // Only the last thousand cycles of a tick are reported.
        assert!(heard_at_once.len() == heard.len() || f64::from(time) > route.period() * 1024.0);
    }
}

#[test]
fn one_long_tick_reports_every_waypoint_in_order() {
    let reported = |ending| {
        let mut plan = plan(&FLOORS);
        plan.ending = ending;
        let route = route(plan);
        advance(&mut started(&route), &route, 4.5)
    };
    let up = [Waypoint(1), Waypoint(2), Waypoint(3)];
    let then = |rest: &[Milestone]| [&up, rest].concat();
    assert_eq!(reported(Ending::KeepGoing), then(&[Waypoint(2)]));
    assert_eq!(reported(Ending::Stop), then(&[Finished]));
    assert_eq!(
        reported(Ending::Restart),
        then(&[Jumped, Waypoint(0), Waypoint(1)])
    );
}

#[test]
fn a_call_skips_the_waits_and_is_answered_once() {
    let mut plan = plan(&FLOORS);
    plan.waypoints
        .iter_mut()
        .for_each(|waypoint| waypoint.wait = 5.0);
    let route = route(plan);
    let mut lift = Playhead::new(&route);
    assert!(!lift.go_to(&route, 4));
    assert!(lift.go_to(&route, 2));
    let answer = [Waypoint(1), Waypoint(2), Finished];
    assert_eq!(advance(&mut lift, &route, 2.0), answer);
    assert_eq!(advance(&mut lift, &route, 60.0), []);
    assert_eq!(place(&lift, &route).y, 4.0);
    lift.go_to(&route, 2);
    assert_eq!(advance(&mut lift, &route, 0.1), answer[1..]);
}

#[test]
fn a_call_on_a_loop_takes_the_quicker_way() {
    let mut plan = plan(&[[0.0; 3], [2.0, 0.0, 0.0], [2.0, 0.0, 2.0], [0.0, 0.0, 2.0]]);
    plan.looped = true;
    let route = route(plan);
    let mut playhead = Playhead::new(&route);
    playhead.go_to(&route, 3);
    assert_eq!(advance(&mut playhead, &route, 1.0), [Waypoint(3), Finished]);
}

#[test]
fn start_sends_a_finished_passage_back_with_no_wait() {
    let mut plan = plan(&FLOORS[..2]);
    plan.ending = Ending::Stop;
    let route = route(plan);
    let mut door = Playhead::new(&route);
    for end in [1, 0, 1] {
        door.start(&route);
        assert_eq!(advance(&mut door, &route, 1.0), [Waypoint(end), Finished]);
    }
}

#[test]
fn no_command_or_change_of_timing_makes_it_jump() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..1000 {
        let mut plan = random_plan(&mut random);
        let mut current = route(plan.clone());
        let mut playhead = started(&current);
        for _ in 0..60 {
            let before = place(&playhead, &current);
            command(&mut playhead, &current, &mut random);
            if random.bool() {
                let saved = playhead.bookmark(&current).to_numbers();
                plan.speed = 0.5 + random.f32() * 8.0;
                plan.ease = random.f32();
                let was_waiting = playhead.is_waiting();
                current = route(plan.clone());
                playhead = Playhead::resume(&current, &Bookmark::from_numbers(&saved));
                if was_waiting && plan.start_offset > 0.0 {
                    // Its starting place is a share of a cycle that has just changed.
                    continue;
                }
            }
            let now = place(&playhead, &current);
            assert!(
                (now - before).norm() < 1e-3,
                "{case}: {playhead:?} {plan:?}"
            );
            let dt = random.f32();
            let jumped = advance(&mut playhead, &current, dt).contains(&Jumped);
            let step = (place(&playhead, &current) - now).norm();
            let homed = playhead.is_waiting() && plan.start_offset > 0.0;
            assert!(
                jumped || homed || step <= 2.0 * plan.speed * dt * 1.001 + 1e-4,
                "{case}: {playhead:?} {plan:?}"
            );
        }
    }
}

#[test]
fn a_bookmark_resumes_exactly() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..2000 {
        let route = route(random_plan(&mut random));
        let mut original = started(&route);
        for _ in 0..4 {
            command(&mut original, &route, &mut random);
            advance(&mut original, &route, random.f32() * 4.0);
        }
        let saved = original.bookmark(&route).to_numbers();
        let mut loaded = Playhead::resume(&route, &Bookmark::from_numbers(&saved));
        for _ in 0..5 {
            let heard = advance(&mut original, &route, 1.1);
            assert_eq!(advance(&mut loaded, &route, 1.1), heard, "{case}");
            assert!((place(&original, &route) - place(&loaded, &route)).norm() < 1e-3);
        }
    }
}

#[test]
fn following_a_route_allocates_nothing() {
    let mut plan = plan(&uneven_points(&mut fastrand::Rng::with_seed(6), 500));
    (plan.smooth, plan.ease, plan.spin) = (true, 1.0, Vector3::y());
    plan.facing = TurnRule::Path {
        upright: false,
        corner: 1.0,
    };
    let route = route(plan);
    let mut playhead = started(&route);
    let allocations = allocation_counter::measure(|| {
        for step in 0..1000 {
            playhead.advance(&route, 3.0, |_| {});
            std::hint::black_box((playhead.pose(&route), route.pose_at(step.into())));
        }
    });
    assert_eq!(allocations.count_total, 0);
}
