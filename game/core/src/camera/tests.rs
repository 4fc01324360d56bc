//! The rig alone, among balls. The engine's tests cover behaviour in levels.

use super::*;
use crate::{
    geometry::{CapsuleSweep, CollisionWorld, NearestSurface, SweepHit, Vec3},
    Pose,
};
use fastrand::Rng;
use nalgebra::UnitQuaternion;

/// Centres and radii, measured slowly and obviously.
struct Balls(Vec<(Vec3, f32)>);

impl Balls {
    fn scattered(rng: &mut Rng) -> Self {
        Self(
            (0..12)
                .map(|_| (point(rng, 9.0), 0.5 + 2.0 * rng.f32()))
                .collect(),
        )
    }

    fn gap(&self, [near, far]: [Vec3; 2]) -> NearestSurface {
        let along = far - near;
        let contacts = self.0.iter().map(|(centre, radius)| {
            let share = (centre - near).dot(&along) / along.norm_squared().max(1e-12);
            let away = near + along * share.clamp(0.0, 1.0) - centre;
            NearestSurface {
                distance: away.norm() - radius,
                normal: away.normalize(),
            }
        });
        contacts
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
            .unwrap()
    }
}

impl CollisionWorld for Balls {
    fn sweep(&mut self, sweep: &CapsuleSweep) -> Option<SweepHit> {
        let moved = |end: usize| (sweep.to[end] - sweep.from[end]).norm();
        let mut fraction = 0.0;
        while fraction <= 1.0 {
            let NearestSurface { distance, normal } = self.gap(sweep.ends_at(fraction));
            if distance - sweep.radius < 1e-3 {
                return Some(SweepHit { fraction, normal });
            }
            fraction += (distance - sweep.radius) / moved(0).max(moved(1));
        }
        None
    }

    fn nearest(&mut self, point: Vec3, within: f32) -> Option<NearestSurface> {
        Some(self.gap([point; 2])).filter(|contact| contact.distance < within)
    }

    fn touches_thin(&mut self, _: Vec3, _: f32) -> bool {
        false
    }
}

fn scripted(pose: Pose) -> TargetPose {
    TargetPose {
        pose,
        mover: Mover::Script,
    }
}

fn point(rng: &mut Rng, size: f32) -> Vec3 {
    Vec3::from_fn(|_, _| (2.0 * rng.f32() - 1.0) * size)
}

/// Each value is at an end of its range, or usual.
fn extreme_settings(rng: &mut Rng) -> RigSettings {
    let mut pick = |values: [f32; 3]| values[rng.usize(0..3)];
    RigSettings {
        smooth: pick([0.001, 1.5, 1e6]),
        frame: [Frame::World, Frame::Heading, Frame::Travel][pick([0.0, 1.0, 2.0]) as usize],
        turn_rate: pick([0.001, 3.0, 1e6]),
        min_speed: pick([0.0, 1.0, 1e6]),
        max_lag: pick([0.0, 1e-30, 3.0]),
        cut_distance: pick([0.0, 10.0, 1e6]),
        look_ahead: pick([0.0, 0.5, 1e6]),
        aim_rate: pick([0.001, 1.5, 1e6]),
        radius: pick([0.1, 0.3, 2.0]),
        places: pick([2.0, 5.0, 17.0]) as usize,
        anticipation: pick([0.0, 1.0, 5.0]),
        hold: pick([0.0, 0.8, 1e6]),
        return_rate: pick([0.001, 1.5, 1e6]),
        max_swing: pick([0.0, 0.5, 1.57]),
        max_climb: pick([0.0, 1.0, 1.58]),
        min_distance: pick([0.0, 0.5, 1e6]),
        avoidance_mode: [AvoidanceMode::Climb, AvoidanceMode::PullIn]
            [pick([0.0, 0.0, 1.0]) as usize],
        pitch_limits: [pick([-1.58, -0.2, 1.0]), pick([1.0, 1.4, 1.58])],
        ..RigSettings::default()
    }
}

#[test]
fn any_use_leaves_the_camera_finite_and_outside_with_nothing_allocated() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = Balls::scattered(rng);
        let mut settings = extreme_settings(rng);
        let mut target = scripted(Pose::identity());
        let placed = [point(rng, 8.0), Vec3::y(), -Vec3::y() * 5.0][rng.usize(0..3)];
        let home = Home::placed(&Pose::from(placed), Vec3::zeros()).unwrap();
        let mut rig = Rig::new(home, &target, &settings);
        let mut velocity = Vec3::zeros();
        let allocations = allocation_counter::measure(|| {
            for tick in 0..300 {
                match rng.u32(0..100) {
                    0 => rig.cut(),
                    1 => rig.change_target(rng.f32()),
                    2 => rig.shake(rng.f32(), rng.f32()),
                    3 => settings = extreme_settings(rng),
                    4 => target.pose = Pose::from(point(rng, 9.0)),
                    5..=8 => rig.orbit(6.0 * rng.f32() - 3.0, rng.f32() - 0.5, 2.0 * rng.f32()),
                    13..=15 => rig.look(point(rng, 2.0).xy()),
                    16 => rig.recentre(target.heading(), &settings),
                    9..=12 => velocity = point(rng, 8.0) - target.pose.translation.vector,
                    _ => {}
                }
                let seconds = [0.0, 0.004, 0.016, 0.016, 0.016, 0.3][rng.usize(0..6)];
                target.pose.translation.vector += velocity * seconds;
                target.pose.rotation *= UnitQuaternion::from_scaled_axis(point(rng, 0.2));
                let view = rig.update(&target, &settings, &mut world, seconds);
                assert!(view.pose.to_homogeneous().norm().is_finite(), "seed {seed}");
                let gap = world.gap([view.pose.translation.vector; 2]).distance;
                assert!(gap > 0.0, "seed {seed}, tick {tick}: {gap}");
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn a_climb_takes_the_same_course_at_any_tick_length() {
    // Where it is at each half second of the climb, before it starts back down.
    let course = |ticks_a_second: usize, max_swing: f32| {
        let mut world = Balls(vec![(Vec3::new(10.0, 0.0, -3.0), 2.0)]);
        let settings = RigSettings {
            max_swing,
            ..RigSettings::default()
        };
        let at = |seconds: f32| scripted(Pose::translation(4.0 * seconds, 0.0, 0.0));
        let mut rig = Rig::new(Home::default(), &at(0.0), &settings);
        let tick = 1.0 / ticks_a_second as f32;
        let views = (0..4 * ticks_a_second)
            .map(|index| rig.update(&at(index as f32 * tick), &settings, &mut world, tick));
        let samples = views.step_by(ticks_a_second / 2).skip(4);
        Vec::from_iter(samples.map(|view| view.pose.translation.vector))
    };
    for max_swing in [0.0, RigSettings::default().max_swing] {
        let usual = course(60, max_swing);
        assert!(usual[3].y > 3.0, "it must still be up: {usual:?}");
        for other in [30, 240] {
            for (place, usual) in course(other, max_swing).iter().zip(&usual) {
                assert!(
                    (place - usual).norm() < 0.15,
                    "{other}: {place:?} {usual:?}"
                );
            }
        }
    }
}

#[test]
fn a_damaged_bookmark_is_refused() {
    let target = scripted(Pose::identity());
    let settings = RigSettings::default();
    let sound = Rig::new(Home::default(), &target, &settings).bookmark();
    let resume = |bookmark| Rig::resume(bookmark, &target, &settings).map(|rig| rig.bookmark());
    assert_eq!(resume(sound), Some(sound));
    assert_eq!(resume([0.0; 5]), None);
    for index in 0..sound.len() {
        for damage in [f32::NAN, f32::NEG_INFINITY, f32::MAX] {
            let mut bookmark = sound;
            bookmark[index] = damage;
            assert_eq!(resume(bookmark), None, "{bookmark:?}");
        }
    }
}
