//! A camera that keeps its rotation, and follows by sliding.

use super::{
    confine::Confinement,
    ease::{decay, soft_cap, trail_by_axis},
    lens::View,
    tracker::TargetMotion,
    tuning::Tuning,
    vector::{yaw_of, Vec3},
};

/// The share of the way from the middle of the view to its edge that the target may go.
const MOST_OFF_CENTRE: f32 = 0.9;
/// The longest lead, in half widths of the view.
const MOST_LEAD: f32 = 0.7;

#[derive(Clone, Debug, Default)]
pub(super) struct Slide {
    /// From travel, before any limit.
    lag: Vec3,
    /// From short jumps. No limit applies to it, since that would make the camera jump too.
    jolt: Vec3,
    lead: Vec3,
    /// From where the camera would rest to where it is, bounds aside.
    departure: Vec3,
}

impl Slide {
    pub fn departure(&self) -> Vec3 {
        self.departure
    }

    /// The camera's position. `rest` is its view of a target that has always stood at `focus`, and
    /// `followed` the motion of the point that is `slack` from there.
    pub fn advance(
        &mut self,
        rest: &View,
        focus: Vec3,
        slack: Vec3,
        followed: &TargetMotion,
        confinement: &Confinement,
        tuning: &Tuning,
    ) -> Vec3 {
        let (seconds, placed) = (followed.seconds, rest.local(focus));
        let mut velocity = followed.velocity;
        velocity.y *= f32::from(tuning.is_height_ground);
        let most_lead = MOST_LEAD * rest.lens.half_view(placed.z).x.max(1e-3);
        let lead = soft_cap(velocity * tuning.look_ahead, most_lead);
        let lead = lead.lerp(&self.lead, decay(tuning.aim_rate, seconds));
        let moved = followed.moved + lead - std::mem::replace(&mut self.lead, lead);

        // It trails a goal that is inside the bounds, and so comes to a gentle stop at them.
        let confined = |position: Vec3| confinement.of_view(&rest.at(position), focus + slack);
        let free = rest.position() + slack + lead;
        let cut_off = |back: Vec3| confined(free - back) - (free - back);
        let (now, before) = (cut_off(Vec3::zeros()), cut_off(moved));
        let jumped = followed.jumped + before - cut_off(moved + followed.jumped);
        let yaw = yaw_of(&rest.pose.rotation);
        self.jolt = (self.jolt - jumped) * decay(tuning.smooth, seconds);
        self.lag = trail_by_axis(self.lag, moved + now - before, tuning.rates(), yaw, seconds);
        let lag = if tuning.max_lag > 0.0 {
            soft_cap(self.lag, tuning.max_lag)
        } else {
            self.lag
        };
        self.departure = slack + lead + lag;

        let view = rest.at(free + now + lag);
        let seen = view.local(focus);
        let half = rest.lens.half_view(seen.z);
        let most = (half * MOST_OFF_CENTRE).sup(&placed.xy().abs().inf(&half));
        let beyond = seen.xy() - seen.xy().sup(&-most).inf(&most);
        confined(view.position() + view.pose.rotation * beyond.push(0.0) + self.jolt)
    }
}
