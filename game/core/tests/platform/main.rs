//! Routes and playheads, with no engine.

mod playhead;
mod route;

use motionkit_core::{
    platform::{Ending, Plan, Route},
    Pose,
};
use nalgebra::Vector3;

fn plan(points: &[[f32; 3]]) -> Plan {
    let mut plan = Plan::default();
    plan.waypoints = points.iter().map(|&p| Vector3::from(p).into()).collect();
    plan.speed = 2.0;
    plan
}

fn route(plan: Plan) -> Route {
    Route::new(plan, Pose::identity(), Pose::identity())
}

fn position(route: &Route, time: f64) -> Vector3<f32> {
    route.pose_at(time).translation.vector
}

/// Points whose spacing varies a thousandfold.
fn uneven_points(random: &mut fastrand::Rng, count: usize) -> Vec<[f32; 3]> {
    let mut point = Vector3::zeros();
    let next = |_| {
        let direction = Vector3::from_fn(|_, _| random.f32() - 0.5).normalize();
        point += direction * 0.02 * 1000f32.powf(random.f32());
        point.into()
    };
    (0..count).map(next).collect()
}

/// Any mixture of the timing settings.
fn random_plan(random: &mut fastrand::Rng) -> Plan {
    let count = random.usize(2..7);
    let mut plan = plan(&uneven_points(random, count));
    for waypoint in &mut plan.waypoints {
        waypoint.wait = [0.0, 0.0, 0.7][random.usize(..3)];
        waypoint.speed_factor = [1.0, 1.0, 0.5, 2.0][random.usize(..4)];
    }
    plan.looped = random.bool();
    plan.smooth = random.bool();
    plan.ease = [0.0, 0.8][random.usize(..2)];
    plan.start_offset = [0.0, random.f32()][random.usize(..2)];
    plan.ending = [Ending::KeepGoing, Ending::Stop, Ending::Restart][random.usize(..3)];
    plan
}
